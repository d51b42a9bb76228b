// Training in two stages: `prepareDataset` and `runTraining`. The command calls them one by one, so that it prints warnings
// about the data before tuning.

import { findUnpredictedClasses } from "./diagnostics/training-checks";
import { computeOutOfDistributionThreshold, hashTrainingRows } from "./diagnostics/training-rows";
import { computeClassRecalls } from "./evaluation/scores";
import { createSummary, type TableSummary, type TrainingRecord } from "./evaluation/summary";
import { describeModel, type TableModelState } from "./model-state";
import type { TrainTableOptions } from "./options";
import type { TableInput } from "./schema/input";
import { type PreparedDataset, prepareDataset } from "./schema/prepare-dataset";
import { TableModel } from "./table-model";
import { type ValidationResult, validateTuning } from "./validation/validate-tuning";

/** The result of training. */
export interface TrainingRun {
  readonly dataset: PreparedDataset;
  readonly validation: ValidationResult;
  readonly model: TableModelState;
  readonly summary: TableSummary;
}

/** A model from `trainTableModel`, whose summary has every field. */
export type TrainedTableModel = TableModel & { readonly summary: TableSummary };

/** Tunes, scores and fits a model of `dataset`. */
export async function runTraining(dataset: PreparedDataset, options: TrainTableOptions): Promise<TrainingRun> {
  const { trainingSet, schema, source, columnPlans, validationPlan, findings } = dataset;
  const validation = await validateTuning(trainingSet, options);
  const { score, scoreStandardDeviation, baselineScore, scoring, importances, heldOut, calibration, intervalModel } =
    validation;
  const { predictor, scale, columnWeights } = validation.model;
  const isClassification = trainingSet.task === "classification";
  const training: TrainingRecord = {
    ...{
      score,
      scoreStandardDeviation,
      baselineScore,
      scoring,
      scale,
      columnWeights,
      columnPlans,
      importances,
      validationPlan,
    },
    secondaryScores: validation.scores,
    scoredRowCount: heldOut.actual.length,
    impute: options.impute ?? "median",
    classRecalls: isClassification ? computeClassRecalls(heldOut) : undefined,
    findings: [
      ...findings,
      ...(isClassification && !options.balanced ? findUnpredictedClasses(heldOut, schema.target.name) : []),
    ],
  };
  const model: TableModelState = {
    ...{ schema, predictor, source, calibration, intervalModel, training },
    outOfDistributionThreshold: await computeOutOfDistributionThreshold(predictor, trainingSet.rows, options),
    rowHashes: hashTrainingRows(trainingSet.rows),
  };
  return { dataset, validation, model, summary: createSummary(describeModel(model), training) };
}

/**
 * Trains a model that predicts the column `options.target` from the others. It infers the type of each column, tunes the
 * hyperparameters that `options` does not fix, scores the result on held-out rows, and fits it on all rows.
 * A cell may be a number, a boolean, a date, null, or a string as a form or a CSV file gives it.
 */
export async function trainTableModel(records: TableInput, options: TrainTableOptions): Promise<TrainedTableModel> {
  const { model } = await runTraining(prepareDataset(records, options), options);
  return new TableModel(model) as TrainedTableModel;
}
