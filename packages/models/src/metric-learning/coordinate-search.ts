// Column weights by coordinate search on the leave-one-out score of a k-NN vote.
import { checkInteger, type OnProgress } from "@knnkit/core";
import { computeDefaultScore } from "../scoring/scorers";
import { predictForEachK } from "../voting/predict";
import type { NeighborLists, Weights } from "../voting/weights";
import { PairTable } from "./pair-table";
import type { TrainingSample } from "./training-sample";

const FACTORS = [0, 0.5, 2, 4];
/** A smaller gain is rounding error. */
const MIN_GAIN = 1e-12;
/** Two passes of `FACTORS` cannot offset a higher ratio between the standard deviations of two columns. */
const MAX_DEVIATION_RATIO = 64;

/** The options of the search. See `ColumnWeightsOptions`. */
export interface SearchSettings {
  readonly k?: number;
  readonly weights?: Weights;
  readonly metric?: "euclidean" | "manhattan";
  readonly passes?: number;
  readonly onProgress?: OnProgress;
}

/** Scales the largest magnitude to about 1 by a power of 2, which changes no neighbor and keeps squares in range. */
function scaleToUnitMagnitude(data: Float64Array, deviations: Float64Array): Float64Array {
  const maxMagnitude = data.reduce((max, value) => Math.max(max, Math.abs(value)), 2 ** -1000);
  const scale = 2 ** -Math.ceil(Math.log2(maxMagnitude));
  for (let index = 0; index < data.length; index++) data[index] *= scale;
  return deviations.map((deviation) => deviation * scale);
}

/** Returns a weight for each column, whose standard deviations are `columnDeviations`. It may rescale the sample. */
export function searchColumnWeights(
  { points, targets }: TrainingSample,
  columnDeviations: Float64Array,
  settings: SearchSettings,
): Float64Array {
  const { k = Math.min(5, points.rows - 1), weights = "distance", metric = "euclidean", passes = 2 } = settings;
  checkInteger("k", k, 1, points.rows - 1, "the other rows in the sample");
  // A caller's weight function must receive distances in their original units.
  const deviations =
    typeof weights === "function" ? columnDeviations : scaleToUnitMagnitude(points.data, columnDeviations);
  const computeScore = (lists: NeighborLists): number =>
    computeDefaultScore(targets, predictForEachK({ targets }, lists, [k], { weights })[0]);
  const createTable = (initialWeights: Float64Array): PairTable =>
    new PairTable(points, deviations, initialWeights, k, metric === "euclidean" ? 2 : 1);

  let table = createTable(new Float64Array(points.cols).fill(1));
  const maxDeviation = deviations.reduce((max, deviation) => Math.max(max, deviation));
  if (deviations.some((deviation) => deviation > 0 && deviation * MAX_DEVIATION_RATIO < maxDeviation)) {
    const standardized = createTable(columnDeviations.map((deviation) => 1 / (deviation || 1)));
    if (computeScore(standardized.neighbors) > computeScore(table.neighbors)) table = standardized;
  }
  let score = computeScore(table.neighbors);
  const total = passes * points.cols;
  for (let done = 0, lastChange = 0; done < total; done++) {
    const column = done % points.cols;
    const contributions = table.computeContributions();
    const canChange = contributions[column] > 0 && contributions.some((value, j) => value > 0 && j !== column);
    // After a whole pass without a change, every further evaluation would repeat an earlier one.
    if (canChange && done - lastChange <= points.cols) {
      const lists = table.evaluateFactors(column, FACTORS);
      const scores = lists.map(computeScore);
      const best = scores.indexOf(Math.max(...scores));
      if (scores[best] > score + MIN_GAIN) {
        table.applyFactor(column, FACTORS[best], lists[best]);
        [score, lastChange] = [scores[best], done];
      }
    }
    settings.onProgress?.({ done: done + 1, total });
  }
  return table.weights;
}
