// Statistics that show whether nearest neighbors are meaningful in a data set.

import { checkInteger, checkNumber, checkOptions, createRandom, isSparse, type Points, rowOf } from "@knnkit/core";
import { checkNoOptions, computeQuantile } from "@knnkit/core/internal";
import { meanAndVariance } from "@knnkit/linalg";
import { type MetricOption, pairwise } from "@knnkit/metrics";
import { resolveMetric } from "@knnkit/metrics/internal";
import { buildIndex, checkDistanceMetric } from "./neighbors/index-option";
import { type Rows, selectRows, type ValidatedRows, validateNonEmptyRows } from "./neighbors/rows";

/** The options of `distanceContrast`. */
export interface ContrastOptions {
  /** The distance between points. Default: "euclidean". */
  readonly metric?: MetricOption;
  /** The number of randomly sampled points from which distances are measured. Default: 100; 1,000 for the dimension. */
  readonly sample?: number;
  /** The same seed draws the same points. */
  readonly seed?: number;
}

/** The options of `intrinsicDimension`. */
export interface DimensionOptions extends ContrastOptions {
  /** The number of neighbors of each sampled point. Default: 20. */
  readonly k?: number;
}

/** A column that dominates the distance. */
export interface DominantColumn {
  /** Its index. */
  readonly column: number;
  /** Its fraction of the mean squared Euclidean distance between points. */
  readonly share: number;
}

/** The options of `dominantColumns`. */
export interface DominanceOptions {
  /** A column dominates if its standard deviation is this many times the median one's, or more. Default: 5. */
  readonly ratio?: number;
}

/** The distances that a scan holds at once, unless a few rows need more. */
const CHUNK_DISTANCE_COUNT = 1_000_000;

/** Passes to `consume` the distances from each sampled point to its `k` nearest points, or to all points in any order. */
function sampleDistances(
  rows: ValidatedRows,
  k: number,
  options: ContrastOptions,
  defaultSampleSize: number,
  consume: (distances: Float64Array) => void,
): void {
  const { metric, sample = defaultSampleSize, seed } = options;
  checkDistanceMetric(metric);
  const sampledRows = createRandom(seed).sample(rows.rows, checkInteger("sample", sample, 1));
  const chunkSize = Math.max(4, Math.floor(CHUNK_DISTANCE_COUNT / k));
  // For all points, a search would spend most of its time on sorting.
  const scan = k < rows.rows || isSparse(rows) ? undefined : { points: rows, metric: resolveMetric(metric, rows) };
  const index = scan ? undefined : buildIndex(rows, { metric });
  for (let start = 0; start < sampledRows.length; start += chunkSize) {
    const queries = selectRows(rows, sampledRows.subarray(start, start + chunkSize)) as Points;
    const matrix = scan && pairwise(queries, scan.points, { metric: scan.metric });
    for (let row = 0; matrix && row < matrix.rows; row++) consume(rowOf(matrix, row));
    for (const { distances } of index?.searchBatch(queries, k) ?? []) consume(distances);
  }
}

/** The minimum, the maximum and the count of the distances that are above 0. */
function summarizePositiveDistances(distances: Float64Array): { min: number; max: number; count: number } {
  let [min, max, count] = [Infinity, 0, 0];
  for (let i = 0; i < distances.length; i++) {
    if (distances[i] <= 0) continue;
    if (distances[i] < min) min = distances[i];
    if (distances[i] > max) max = distances[i];
    count++;
  }
  return { min, max, count };
}

/** The median. Of an even number of values it is the lower of the middle two, without interpolation. */
function computeLowerMedian(values: ArrayLike<number>): number {
  return computeQuantile(values, 0.5 - 0.25 / values.length);
}

/**
 * (farthest − nearest) / nearest, among the distances from a point to those that differ from it: the median over a
 * sample of the points. Near 0, all points are about equally far apart, and neighbors carry little information.
 */
export function distanceContrast(points: Rows, options: ContrastOptions = {}): number {
  checkOptions("distanceContrast", options, ["metric", "sample", "seed"]);
  const rows = validateNonEmptyRows(points, undefined, 2);
  const contrasts: number[] = [];
  sampleDistances(rows, rows.rows, options, 100, (distances) => {
    const { min, max, count } = summarizePositiveDistances(distances);
    if (count > 0) contrasts.push((max - min) / min);
  });
  return contrasts.length > 0 ? computeLowerMedian(contrasts) : 0;
}

/** The edge, share^(1/dimensions), of the cube that holds `share` of the unit cube's volume. */
export function cubeEdge(share: number, dimensions: number, ...extraArguments: []): number {
  checkNoOptions("cubeEdge", extraArguments);
  return checkNumber("share", share, 0, 1) ** (1 / checkNumber("dimensions", dimensions, Number.MIN_VALUE));
}

/**
 * The intrinsic dimension of the points, estimated from the growth of the distances to their neighbors: the
 * maximum-likelihood estimate of Levina and Bickel, pooled over a sample of the points. It is 0 if no distances grow.
 */
export function intrinsicDimension(points: Rows, options: DimensionOptions = {}): number {
  checkOptions("intrinsicDimension", options, ["k", "metric", "sample", "seed"]);
  const rows = validateNonEmptyRows(points, undefined, 3);
  const k = checkInteger("k", options.k ?? Math.min(20, rows.rows - 1), 2, rows.rows - 1, "the other rows");
  let [nearerCount, logRatioSum] = [0, 0];
  sampleDistances(rows, k + 1, options, 1000, (distances) => {
    const { max, count } = summarizePositiveDistances(distances);
    nearerCount += Math.max(count - 1, 0);
    for (const distance of distances) if (distance > 0) logRatioSum += Math.log(max / distance);
  });
  return logRatioSum > 0 ? nearerCount / logRatioSum : 0;
}

/** The columns whose variance far exceeds that of the median nonconstant column, largest first. */
export function dominantColumns(points: Points, options: DominanceOptions = {}): DominantColumn[] {
  checkOptions("dominantColumns", options, ["ratio"]);
  const ratio = checkNumber("ratio", options.ratio ?? 5, 1);
  const { variance } = meanAndVariance(points);
  const total = variance.reduce((sum, value) => sum + value, 0);
  const minVariance = ratio * ratio * computeLowerMedian(variance.filter((value) => value > 0));
  return Array.from(variance.keys())
    .filter((column) => variance[column] >= minVariance)
    .map((column) => ({ column, share: variance[column] / total }))
    .sort((a, b) => b.share - a.share);
}
