// The cross-validation folds of tuning and scoring.
import { type Fold, kFolds, stratifiedFolds, timeSeriesFolds } from "@knnkit/models";
import { createGroupedFolds } from "@knnkit/models/internal";
import type { TuningOptions } from "../options";
import type { TrainingSet } from "../schema/training-set";

const DEFAULT_FOLD_COUNT = 5;
/** R² requires variance among the rows of a test fold. */
const MIN_TEST_ROW_COUNT = { classification: 1, regression: 3 };
const MIN_TEST_TIME_COUNT = 3;
const MAX_FORWARD_FOLD_COUNT = 100;
/** The first forward fold trains on this many periods, so that its model is not much worse than the final one. */
const MIN_TRAINING_PERIOD_COUNT = 3;

function createForwardFolds(times: readonly number[], maxFoldCount: number): Fold[] {
  const timeCount = new Set(times).size;
  const folds = Math.max(
    1,
    Math.min(maxFoldCount, MAX_FORWARD_FOLD_COUNT, Math.floor(timeCount / MIN_TEST_TIME_COUNT) - 1),
  );
  const testSize = Math.max(
    timeCount / (folds + MIN_TRAINING_PERIOD_COUNT),
    Math.min(MIN_TEST_TIME_COUNT, timeCount / 2),
  );
  return timeSeriesFolds(times, { folds, testSize: Math.floor(testSize) }).reverse();
}

/** Creates forward folds, latest first, if the rows have times. Others are shuffled, and keep groups and class ratios. */
export function createFolds(
  { task, targets, groups, times }: TrainingSet,
  { folds = DEFAULT_FOLD_COUNT, seed }: TuningOptions,
): Fold[] {
  if (times) return createForwardFolds(times, folds);
  const maxFoldCount = Math.min(
    groups ? new Set(groups).size : Infinity,
    Math.floor(targets.length / MIN_TEST_ROW_COUNT[task]),
  );
  const options = { folds: Math.max(2, Math.min(folds, maxFoldCount)), seed };
  if (groups) return createGroupedFolds(groups, options, task === "regression" ? undefined : targets);
  return task === "regression" ? kFolds(targets.length, options) : stratifiedFolds(targets, options);
}
