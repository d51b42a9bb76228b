// Permutation importance: the increase of the held-out squared error when the values of one feature are permuted. For
// classes it is the error of the votes, which is less noisy than accuracy.
import { createRandom, type Label } from "@knnkit/core";
import { takeItems } from "../arrays";
import type { TuningOptions } from "../options";
import type { TablePredictor } from "../prediction/table-predictor";
import { type TrainingSet, takeSubset } from "../schema/training-set";

/** The rows that are predicted for all features together, and the least and the most for each. */
const SAMPLE_SIZE = { total: 4000, min: 80, max: 1000 };
const MAX_FEATURE_COUNT = 100;

/** A model, and rows that it was not fitted on. */
export interface FittedFold {
  readonly predictor: TablePredictor;
  readonly testSet: TrainingSet;
}

/** Returns the squared error of each of `rows`. */
async function computeSquaredErrors(
  predictor: TablePredictor,
  rows: TrainingSet["rows"],
  getTarget: (row: number) => Label,
  options: TuningOptions,
): Promise<number[]> {
  const { predictions, votes } = await predictor.predictRowsAsync(rows, { includeVotes: true }, options);
  return rows.map((_, row) =>
    votes
      ? predictor.classes.reduce<number>(
          (sum, label, i) => sum + (votes.data[row * votes.cols + i] - Number(label === getTarget(row))) ** 2,
          0,
        )
      : ((predictions[row] as number) - (getTarget(row) as number)) ** 2,
  );
}

/** Returns the importance of each feature, or undefined if there are too many features. */
export async function computeImportances(
  folds: readonly FittedFold[],
  options: TuningOptions,
): Promise<number[] | undefined> {
  const featureCount = folds[0].testSet.featureTypes.length;
  if (featureCount > MAX_FEATURE_COUNT) return undefined;
  const { total, min, max } = SAMPLE_SIZE;
  const sampleSize = Math.ceil(Math.min(max, Math.max(min, total / featureCount)) / folds.length);
  const random = createRandom(options.seed);
  const increases = new Array<number>(featureCount).fill(0);
  let rowCount = 0;
  for (const { predictor, testSet } of folds) {
    const { rows, targets } = takeSubset(testSet, random.sample(testSet.rows.length, sampleSize));
    // Every feature gets the same permutation, so the order of the columns does not affect the result.
    const permutedRows = takeItems(rows, random.permutation(rows.length));
    const variants = increases.flatMap((_, feature) =>
      rows.map((row, i) => row.with(feature, permutedRows[i][feature])),
    );
    const errors = await computeSquaredErrors(
      predictor,
      [...variants, ...rows],
      (row) => targets[row % rows.length],
      options,
    );
    for (let i = 0; i < variants.length; i++)
      increases[Math.floor(i / rows.length)] += errors[i] - errors[variants.length + (i % rows.length)];
    rowCount += rows.length;
  }
  return increases.map((increase) => Math.max(0, increase / rowCount));
}
