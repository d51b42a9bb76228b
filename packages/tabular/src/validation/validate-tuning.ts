// Scores the whole tuning procedure on rows that it did not use, and fits the final model. "nested" holds out each fold in
// turn, and "holdout" only one. The held-out rows then calibrate the final model's probabilities or intervals.
import { createRandom, type Label } from "@knnkit/core";
import { compareLabels, yieldIfDue } from "@knnkit/core/internal";
import type { Fold } from "@knnkit/models";
import { computeMean } from "../arrays";
import { computeScore, concatPredictions, type PredictedTargets, predictBaseline } from "../evaluation/scores";
import type { OptionChoice, TrainTableOptions } from "../options";
import { type TrainingSet, takeSubset } from "../schema/training-set";
import { type FittedModel, fitBlendModel, fitPlainModel, shouldBlend } from "../tuning/fit-model";
import { type CalibrationResult, calibrateIntervals, calibrateProbabilities } from "./calibrate";
import { createFolds } from "./folds";
import { concatHeldOutRows, type HeldOutRows, predictHeldOutRows, takeHeldOutRows } from "./held-out";
import { computeImportances, type FittedFold } from "./importance";

const MAX_NESTED_ROW_COUNT = 1000;
const HOLDOUT_SUBSET_COUNT = 5;
/** A larger held-out fold is sampled: a blend's to this many rows, and any to this many class votes. */
const SCORED_LIMITS = { blendRowCount: 5000, voteCount: 20_000_000 };
/** With fewer held-out rows, the coverage of a 90% interval has a standard deviation above 1.5%, so more folds are held out. */
const MIN_INTERVAL_ROW_COUNT = 400;
/** The progress of each fit is reported in this many steps. */
const STEPS_PER_FIT = 6;

/** The final model, and the held-out performance of the procedure that gave it. */
export interface ValidationResult extends CalibrationResult {
  readonly model: FittedModel;
  readonly scoring: OptionChoice<"scoring">;
  /** The predictions for the held-out rows. */
  readonly heldOut: PredictedTargets;
  readonly score: number;
  /** The standard deviation of the score between the folds, or between fifths of the held-out rows. */
  readonly scoreStandardDeviation: number;
  readonly baselineScore: number;
  /** The permutation importance of each feature. */
  readonly importances?: number[];
}

interface FoldResult extends FittedFold {
  readonly heldOut: HeldOutRows;
  readonly baseline: PredictedTargets;
}

/** Splits the rows of one fold into subsets: consecutive periods, or else random ones that keep each group whole. */
function splitHoldout({ testSet, heldOut }: FoldResult, seed?: number): HeldOutRows[] {
  const { times, rows } = testSet;
  if (rows.length < 2) return [heldOut];
  if (times) {
    const order = Uint32Array.from(times.keys()).sort((a, b) => times[a] - times[b]);
    const count = Math.max(1, Math.min(HOLDOUT_SUBSET_COUNT, Math.floor(rows.length / 3)));
    return Array.from({ length: count }, (_, i) =>
      takeHeldOutRows(heldOut, order.slice((i * rows.length) / count, ((i + 1) * rows.length) / count)),
    );
  }
  const groups = new Set(testSet.groups).size > 1 ? testSet.groups : undefined;
  const folds = createFolds({ ...testSet, groups }, { folds: HOLDOUT_SUBSET_COUNT, seed });
  return folds.map(({ test }) => takeHeldOutRows(heldOut, test));
}

/** Returns the first folds that hold out `minRowCount` rows, or all of them. */
function takeFolds(folds: readonly Fold[], minRowCount: number): Fold[] {
  let rowCount = 0;
  return folds.filter(({ test }) => {
    rowCount += test.length;
    return rowCount - test.length < minRowCount;
  });
}

/** Returns a function that reports a number of fits, which may be fractional, as done, and throws if training is aborted. */
function createProgressReporter(
  fitCount: number,
  { onProgress, signal }: TrainTableOptions,
): (doneCount: number) => void {
  let lastDone = -1;
  return (doneCount) => {
    const done = Math.round(doneCount * STEPS_PER_FIT);
    if (done > lastDone) onProgress?.({ done, total: fitCount * STEPS_PER_FIT });
    lastDone = done;
    signal?.throwIfAborted();
  };
}

/** Tunes and fits a model of `trainingSet`, and estimates its score on new rows. */
export async function validateTuning(trainingSet: TrainingSet, options: TrainTableOptions): Promise<ValidationResult> {
  const { task, rows, targets, times } = trainingSet;
  const { scoring = rows.length <= MAX_NESTED_ROW_COUNT ? "nested" : "holdout", k, weights, metric, seed } = options;
  const isNested = scoring === "nested";
  const classes: Label[] = task === "regression" ? [] : [...new Set(targets)].sort(compareLabels);
  const minHeldOutCount = isNested ? Infinity : task === "regression" ? MIN_INTERVAL_ROW_COUNT : 1;
  const folds = takeFolds(createFolds(trainingSet, options), minHeldOutCount);
  const isBlended = shouldBlend(trainingSet, Math.min(...folds.map(({ train }) => train.length)), options);
  const maxTestSize = Math.min(
    isBlended ? SCORED_LIMITS.blendRowCount : rows.length,
    Math.ceil(SCORED_LIMITS.voteCount / classes.length),
  );
  // The last step is the importances and the calibration.
  const reportProgress = createProgressReporter(folds.length + 2, options);
  let fitCount = 0;
  let firstModel: FittedModel | undefined;
  async function fitModel(fittingSet: TrainingSet): Promise<FittedModel> {
    reportProgress(fitCount);
    await yieldIfDue();
    const onProgress = (fraction: number): void => reportProgress(fitCount + fraction);
    // Under "holdout", plain k-NN keeps the hyperparameters that were scored. A blend's belong to its learned metrics.
    const model = await (isBlended
      ? fitBlendModel(fittingSet, options, onProgress)
      : fitPlainModel(fittingSet, options, onProgress, isNested ? undefined : firstModel?.tuning));
    fitCount++;
    firstModel ??= model;
    return model;
  }

  const results: FoldResult[] = [];
  for (const { train, test } of folds) {
    const fittingSet = takeSubset(trainingSet, train);
    const testSet = takeSubset(
      trainingSet,
      createRandom(seed)
        .sample(test.length, maxTestSize)
        .map((i) => test[i]),
    );
    const { predictor } = await fitModel(fittingSet);
    const heldOut = await predictHeldOutRows(predictor, testSet, classes, options);
    results.push({ predictor, testSet, heldOut, baseline: predictBaseline(task, fittingSet.targets, testSet.targets) });
  }
  const model = await fitModel(trainingSet);
  const scored = isNested ? results : results.slice(0, 1);
  const importances = await computeImportances(scored, options);
  const subsets = scored.length > 1 ? scored.map(({ heldOut }) => heldOut) : splitHoldout(scored[0], seed);
  const calibrationResult =
    task === "regression"
      ? calibrateIntervals(
          subsets,
          results.slice(scored.length).map(({ heldOut }) => heldOut),
        )
      : calibrateProbabilities(subsets, classes, {
          isCalibrated: !(k && weights && metric),
          isBalanced: options.balanced === true,
        });
  reportProgress(folds.length + 2);

  const computeScores = (parts: readonly PredictedTargets[]): Float64Array =>
    Float64Array.from(parts, (part) => computeScore(task, part));
  // Pooled periods would credit R² with the differences between their means, which no forecast predicted.
  const combineScores = (parts: readonly PredictedTargets[]): number =>
    times ? computeMean(computeScores(parts)) : computeScore(task, concatPredictions(parts));
  const scores = computeScores(subsets);
  const meanScore = computeMean(scores);
  return {
    ...calibrationResult,
    model,
    scoring,
    heldOut: concatHeldOutRows(subsets),
    score: combineScores(scored.map(({ heldOut }) => heldOut)),
    scoreStandardDeviation: Math.sqrt(computeMean(scores.map((score) => (score - meanScore) ** 2))),
    baselineScore: combineScores(scored.map(({ baseline }) => baseline)),
    importances,
  };
}
