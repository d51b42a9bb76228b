// Folds that validate forward in time: every training row precedes every held-out row.
import { checkInteger, checkOptions } from "@knnkit/core";
import { createRange } from "../neighbors/rows";
import { toNumericTargets } from "../targets";
import type { Fold } from "./folds";

const DEFAULT_FOLD_COUNT = 5;
/** Each fold lists its training rows, so memory is proportional to rows × folds. */
const MAX_FOLD_COUNT = 100;

/** The options of `timeSeriesFolds`. Sizes count rows or, if times are given, distinct times. */
export interface TimeSeriesFoldOptions {
  /** The number of folds, at most 100. Default: 5. */
  readonly folds?: number;
  /** The size of each held-out period. Default: the total size divided by `folds` + 1, rounded down. */
  readonly testSize?: number;
  /** The size of the unused period between the training rows and the held-out rows. Default: 0. */
  readonly gap?: number;
}

/** Returns the rank of each time among the distinct times, and their count. */
export function rankTimes(times: ArrayLike<number>): { ranks: Uint32Array; timeCount: number } {
  const { data } = toNumericTargets(times, times?.length, "times");
  const rankByTime = new Map<number, number>();
  for (const time of data.toSorted()) if (!rankByTime.has(time)) rankByTime.set(time, rankByTime.size);
  return { ranks: Uint32Array.from(data, (time) => rankByTime.get(time) as number), timeCount: rankByTime.size };
}

/**
 * Folds that hold out consecutive periods at the end of a series, and train on all earlier rows, as scikit-learn's
 * `TimeSeriesSplit` does. `times` is the number of rows, if they are in time order, or else the time of each row. Rows
 * with the same time are never separated.
 */
export function timeSeriesFolds(times: number | ArrayLike<number>, options: TimeSeriesFoldOptions = {}): Fold[] {
  checkOptions("timeSeriesFolds", options, ["folds", "testSize", "gap"]);
  const { ranks, timeCount } =
    typeof times === "number"
      ? { ranks: createRange(0, checkInteger("times", times, 2)), timeCount: times }
      : rankTimes(times);
  checkInteger("the number of distinct times", timeCount, 2);
  const { folds = DEFAULT_FOLD_COUNT, testSize = Math.floor(timeCount / (folds + 1)), gap = 0 } = options;
  const reason = "so that the first fold has a training row";
  checkInteger("folds", folds, 1, Math.min(MAX_FOLD_COUNT, timeCount - 1));
  checkInteger("testSize", testSize, 1, Math.floor((timeCount - 1) / folds), reason);
  checkInteger("gap", gap, 0, timeCount - 1 - folds * testSize, reason);
  const rows = createRange(0, ranks.length);
  return Array.from({ length: folds }, (_, foldId) => {
    const start = timeCount - (folds - foldId) * testSize;
    return {
      train: rows.filter((row) => ranks[row] < start - gap),
      test: rows.filter((row) => ranks[row] >= start && ranks[row] < start + testSize),
    };
  });
}
