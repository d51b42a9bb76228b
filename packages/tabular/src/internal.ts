// What the command builds on: the stages of training, and prediction in batches. It may change in any release.
export { takeItems } from "./arrays";
export { createDiagnosticReport, type Finding } from "./diagnostics/diagnostic";
export { FindingCounter } from "./diagnostics/query-checks";
export { computeProbabilityCharts } from "./evaluation/charts";
export { Evaluator } from "./evaluation/evaluator";
export { computeClassRecalls, computeScore, type PredictedTargets, type SecondaryScores } from "./evaluation/scores";
export { formatCount, formatNumber } from "./format-number";
export type { TableModelState } from "./model-state";
export { OPTION_CHOICES } from "./options";
export { BatchPredictor, type PredictionBatch } from "./prediction/batch-predictor";
export { isIdentifierColumn } from "./schema/infer-column";
export { toInputTable } from "./schema/input";
export { prepareDataset } from "./schema/prepare-dataset";
export { takeSubset } from "./schema/training-set";
export { readTableModel, writeTableModel } from "./serialization/container";
export { runTraining, type TrainingRun } from "./train-table-model";
