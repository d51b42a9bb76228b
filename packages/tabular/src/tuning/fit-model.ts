// Chooses between a blend and plain k-NN, and tunes and fits either.
import { createRangeError } from "@knnkit/core/internal";
import type { OptionChoice, TuningOptions } from "../options";
import { BlendPredictor } from "../prediction/blend-predictor";
import { PlainPredictor } from "../prediction/plain-predictor";
import type { TablePredictor } from "../prediction/table-predictor";
import type { TrainingSet } from "../schema/training-set";
import { MAX_ROUND_COUNT, type TuningResult, tuneHyperparameters } from "./tune";

/** A blend learns dozens of weights, which needs this many rows, and its time grows fastest with the coordinates. */
const BLEND_LIMITS = { minRowCount: 50, minFoldRowCount: 10, maxCoordinateCount: 256 };
/** These describe one k-NN model, so any of them selects plain k-NN. */
const PLAIN_OPTION_NAMES = ["k", "weights", "metric", "scale", "columnWeights"] as const;

/** A tuned model, fitted on the rows that it was tuned on. */
export interface FittedModel {
  readonly predictor: TablePredictor;
  readonly scale: OptionChoice<"scale">;
  readonly columnWeights: boolean;
  /** For plain k-NN: its hyperparameters. */
  readonly tuning?: TuningResult;
}

/** Whether to blend. `minFoldRowCount` is the least number of rows that a fold trains on. */
export function shouldBlend(
  { task, featureTypes, targets }: TrainingSet,
  minFoldRowCount: number,
  options: TuningOptions,
): boolean {
  const plainOptionName = PLAIN_OPTION_NAMES.find((name) => options[name] !== undefined);
  if (options.blend && plainOptionName) {
    throw createRangeError(
      "conflicting-options",
      ({ parameter }) => `${parameter} applies only to plain k-NN, and not to a blend`,
      {
        parameter: plainOptionName,
      },
    );
  }
  const classCount = task === "regression" ? 1 : new Set(targets).size;
  const encodingCount = classCount > 2 ? classCount : 1;
  const coordinateCount = featureTypes.reduce(
    (count, type) => count + (type === "category" ? encodingCount : 1),
    encodingCount,
  );
  return (
    options.blend ??
    (!plainOptionName &&
      targets.length >= BLEND_LIMITS.minRowCount &&
      minFoldRowCount >= BLEND_LIMITS.minFoldRowCount &&
      coordinateCount <= BLEND_LIMITS.maxCoordinateCount)
  );
}

/** Fits a blend. `onProgress` receives the fraction that is done. */
export async function fitBlendModel(
  trainingSet: TrainingSet,
  options: TuningOptions,
  onProgress: (fraction: number) => void,
): Promise<FittedModel> {
  const predictor = await BlendPredictor.fit(trainingSet, options, ({ done, total }) => onProgress(done / total));
  return { predictor, scale: predictor.description.metric === "manhattan" ? "rank" : "standard", columnWeights: true };
}

/** Fits plain k-NN, with the hyperparameters `fixedTuning` or else with those that it tunes. */
export async function fitPlainModel(
  trainingSet: TrainingSet,
  options: TuningOptions,
  onProgress: (fraction: number) => void,
  fixedTuning?: TuningResult,
): Promise<FittedModel> {
  let roundCount = 0;
  const tuning =
    fixedTuning ?? (await tuneHyperparameters(trainingSet, options, () => onProgress(++roundCount / MAX_ROUND_COUNT)));
  return {
    predictor: PlainPredictor.fit(trainingSet, tuning),
    scale: tuning.scale,
    columnWeights: tuning.columnWeights,
    tuning,
  };
}
