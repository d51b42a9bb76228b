// The centroids of a `NearestCentroid`, and the sums that let `partialFit` update them.
import { checkInteger, createMatrix, isSparse, type Label, type Matrix, takeRows } from "@knnkit/core";
import { computeQuantiles, getCanonicalOrder } from "@knnkit/core/internal";
import { covariance } from "@knnkit/linalg";
import type { Metric, MetricOption } from "@knnkit/metrics";
import { resolveMetric } from "@knnkit/metrics/internal";
import { getMetricName } from "../neighbors/index-option";
import { createRange, type ValidatedRows } from "../neighbors/rows";
import type { SavedCentroids } from "../serialization/schemas";
import { type EncodedLabels, encodeClasses, sortClasses } from "../targets";
import { sumSquaredDeviations } from "./centroid-discriminant";
import { appendLabels } from "./partial-fit";

/** Centroids are dense, also those of sparse rows. This many values take 2 GiB. */
const MAX_CENTROID_VALUE_COUNT = 2 ** 28;

/** The centroid of `size` rows. */
interface Centroid {
  readonly values: Float64Array;
  size: number;
}

/** `partialFit` updates it in place. */
export interface CentroidState {
  /** In order of arrival. */
  labels: readonly Label[];
  /** One for each label. */
  readonly centroids: Centroid[];
  readonly isSparse: boolean;
  /** For "mahalanobis": the mean of all rows, and the sums of products of their deviations from it. */
  readonly moments?: { readonly mean: Centroid; readonly scatter: Matrix<Float64Array> };
  /** For "mahalanobis" without `moments`. */
  readonly fixedMetric?: Metric;
  /** See `ClassStatistics`. Only "euclidean" has them, and format 1 lacks them. */
  readonly squaredDeviations?: Float64Array;
}

/** Moves `mean` to the mean of its own rows and those of `added`. */
function mergeMeans(mean: Centroid, added: Centroid): void {
  mean.size += added.size;
  const fraction = added.size / mean.size;
  for (let j = 0; j < mean.values.length; j++) mean.values[j] += fraction * (added.values[j] - mean.values[j]);
}

/** The mean of the rows of all `centroids`. */
export function computeOverallMean(centroids: readonly Centroid[]): Centroid {
  const mean = { values: new Float64Array(centroids[0].values.length), size: 0 };
  for (const centroid of centroids) mergeMeans(mean, centroid);
  return mean;
}

/** Sums the rows in `order`. */
function computeClassMeans(rows: ValidatedRows, { labels, codes }: EncodedLabels, order: Uint32Array): Centroid[] {
  const { cols } = rows;
  const means = labels.map(() => ({ values: new Float64Array(cols), size: 0 }));
  for (const row of order) {
    const { values } = means[codes[row]];
    means[codes[row]].size++;
    if (isSparse(rows))
      for (let i = rows.offsets[row]; i < rows.offsets[row + 1]; i++) values[rows.indices[i]] += rows.values[i];
    else for (let j = 0, { data } = rows; j < cols; j++) values[j] += data[row * cols + j];
  }
  return means.map(({ values, size }) => ({ values: values.map((sum) => sum / size), size }));
}

function computeClassMedians({ data, cols }: Matrix, { labels, codes }: EncodedLabels): Centroid[] {
  const rowsByClass = labels.map((): number[] => []);
  for (const [row, code] of codes.entries()) rowsByClass[code].push(row);
  return rowsByClass.map((rows) => {
    const column = new Float64Array(rows.length);
    const computeMedian = (j: number): number =>
      computeQuantiles(
        column.map((_, i) => data[rows[i] * cols + j]),
        [0.5],
      )[0];
    return { values: new Float64Array(cols).map((_, j) => computeMedian(j)), size: rows.length };
  });
}

function computeScatter(rows: Matrix): Matrix<Float64Array> {
  const matrix = covariance(rows);
  return { ...matrix, data: matrix.data.map((value) => value * (rows.rows - 1)) };
}

/** Adds rows with the mean `added` and the scatter `addedScatter` to `moments` (Chan, Golub and LeVeque, 1979). */
function mergeMoments(
  { mean, scatter }: NonNullable<CentroidState["moments"]>,
  added: Centroid,
  addedScatter: Matrix,
): void {
  const { data, cols } = scatter;
  const shift = added.values.map((value, j) => value - mean.values[j]);
  const weight = (mean.size * added.size) / (mean.size + added.size);
  for (let i = 0; i < data.length; i++)
    data[i] += addedScatter.data[i] + weight * (shift[Math.floor(i / cols)] * shift[i % cols]);
  mergeMeans(mean, added);
}

/** The classes in ascending order, and their centroids as rows. */
export function sortCentroids({
  labels,
  centroids,
}: CentroidState): Pick<SavedCentroids, "labels" | "centroids" | "classSizes"> {
  const sorted = sortClasses({ labels, codes: createRange(0, labels.length) });
  const matrix = createMatrix(labels.length, centroids[0].values.length);
  const classSizes = new Float64Array(labels.length);
  sorted.codes.forEach((rank, code) => {
    matrix.data.set(centroids[code].values, rank * matrix.cols);
    classSizes[rank] = centroids[code].size;
  });
  return { labels: sorted.labels, centroids: matrix, classSizes };
}

/** Validates `labels`, and computes the centroids of `rows`. */
export function fitCentroids(
  rows: ValidatedRows,
  labels: ArrayLike<Label>,
  metric: MetricOption | undefined,
): CentroidState {
  const classes = encodeClasses(labels, rows.rows);
  checkInteger("classes × columns", classes.labels.length * rows.cols, 1, MAX_CENTROID_VALUE_COUNT);
  const denseRows = isSparse(rows) ? undefined : rows;
  if (denseRows && metric !== "mahalanobis") resolveMetric(metric, denseRows);
  const metricName = getMetricName(metric);
  const order = getCanonicalOrder(rows, { data: classes.codes, rows: rows.rows, cols: 1 });
  const centroids =
    denseRows && metricName === "manhattan"
      ? computeClassMedians(denseRows, classes)
      : computeClassMeans(rows, classes, order);
  const moments =
    denseRows && metric === "mahalanobis"
      ? { mean: computeOverallMean(centroids), scatter: computeScatter(takeRows(denseRows, order)) }
      : undefined;
  const squaredDeviations =
    metricName === "euclidean" ? sumSquaredDeviations(rows, classes.codes, centroids, order) : undefined;
  return { labels: classes.labels, centroids, isSparse: !denseRows, moments, squaredDeviations };
}

/** Adds the rows that `added` summarizes to `state`. */
export function mergeCentroids(state: CentroidState, added: CentroidState): void {
  const { centroids, squaredDeviations, moments } = state;
  checkInteger("classes × columns", state.labels.length * centroids[0].values.length, 1, MAX_CENTROID_VALUE_COUNT);
  const { labels, codes } = appendLabels(state.labels, added.labels);
  state.labels = labels;
  added.squaredDeviations?.forEach((sum, j) => {
    if (squaredDeviations) squaredDeviations[j] += sum;
  });
  codes.forEach((code, i) => {
    const [centroid, addedCentroid] = [centroids[code], added.centroids[i]];
    if (!centroid) {
      centroids.push(addedCentroid);
      return;
    }
    const weight = (centroid.size * addedCentroid.size) / (centroid.size + addedCentroid.size);
    for (let j = 0; squaredDeviations && j < squaredDeviations.length; j++)
      squaredDeviations[j] += weight * (addedCentroid.values[j] - centroid.values[j]) ** 2;
    mergeMeans(centroid, addedCentroid);
  });
  if (moments && added.moments) mergeMoments(moments, added.moments.mean, added.moments.scatter);
}
