export type { Diagnostic, DiagnosticCode } from "./diagnostics/diagnostic";
export type { TableEvaluation } from "./evaluation/evaluator";
export type { ClassRecall, IntervalScores, SecondaryScores } from "./evaluation/scores";
export type { ColumnSummary, ModelDescription, TableSummary } from "./evaluation/summary";
export type { CellOptions, ExecutionOptions, TablePredictOptions, TrainTableOptions } from "./options";
export type { PredictorDescription } from "./prediction/table-predictor";
export type { TableInput } from "./schema/input";
export {
  type ClassProbability,
  type TableExplanation,
  TableModel,
  type TableNeighbor,
  type TablePrediction,
} from "./table-model";
export { type TrainedTableModel, trainTableModel } from "./train-table-model";
export type { ValidationPlan } from "./validation/validation-plan";
