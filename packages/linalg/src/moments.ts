// Means and variances of columns. Sums run over differences, first from row 0 and then from a mean, so a large offset
// loses no precision, and a constant column has its own value as mean and exactly 0 as variance.
import { type Matrix, type NumericTypedArray, type Points, rowOf, takeRows, toMatrix } from "@knnkit/core";
import { checkNoOptions, createRangeError, formatLocation } from "@knnkit/core/internal";
import type { Scatter } from "./integer-scatter";
import { computeRowProducts } from "./product";

/** The number of evenly spaced rows whose mean centers the single pass over all rows. */
const SAMPLE_SIZE = 256;

/** The mean of each column. */
export function mean(points: Points): Float64Array;
export function mean(points: Points, ...extraArguments: unknown[]): Float64Array {
  checkNoOptions("mean", extraArguments);
  return computeColumnMeans(validateNonEmpty(points));
}

/** The mean of each column, and its variance with divisor n. */
export function meanAndVariance(points: Points): { mean: Float64Array; variance: Float64Array };
export function meanAndVariance(
  points: Points,
  ...extraArguments: unknown[]
): { mean: Float64Array; variance: Float64Array } {
  checkNoOptions("meanAndVariance", extraArguments);
  const matrix = validateNonEmpty(points, true);
  const { rows } = matrix;
  const sampleSize = Math.min(rows, SAMPLE_SIZE);
  const sample = takeRows(
    matrix,
    new Uint32Array(sampleSize).map((_, i) => (i * rows) / sampleSize),
  );
  const center = computeUncheckedMeans(sample);
  const { sums, squares } = sumDifferences(matrix, center);
  checkSums(matrix, squares);
  return {
    mean: sums.map((sum, j) => center[j] + sum / rows),
    variance: sums.map((sum, j) => Math.max(0, squares[j] - sum * (sum / rows)) / rows),
  };
}

/** The covariance of each pair of columns, with divisor n − 1. A single row gives zeros. */
export function covariance(points: Points): Matrix<Float64Array>;
export function covariance(points: Points, ...extraArguments: unknown[]): Matrix<Float64Array> {
  checkNoOptions("covariance", extraArguments);
  return computeMeanAndCovariance(validateNonEmpty(points, true)).covariance;
}

/** Computes the means and the covariance of `matrix`, and validates its values. `scatter` is used if it is given. */
export function computeMeanAndCovariance(
  matrix: Matrix,
  scatter?: Scatter,
): { mean: Float64Array; covariance: Matrix<Float64Array> } {
  const mean = scatter?.mean ?? computeColumnMeans(matrix);
  const columns = { ...matrix, center: mean, transposed: true };
  const covariance = scatter?.products ?? computeRowProducts(columns, columns);
  const { data, cols } = covariance;
  checkSums(
    matrix,
    mean.map((_, j) => data[j * cols + j]),
  );
  for (let index = 0; index < data.length; index++) data[index] /= Math.max(1, matrix.rows - 1);
  return { mean, covariance };
}

/** Validates `points`, which must have at least one row. */
export function validateNonEmpty(points: Points, shapeOnly = false): Matrix {
  const matrix = toMatrix(points, { shapeOnly });
  if (matrix.rows === 0)
    throw createRangeError("empty-input", "points must have at least 1 row; got 0", { parameter: "points" });
  return matrix;
}

/** Computes the mean of each column of `matrix`, and validates its values. */
export function computeColumnMeans(matrix: Matrix): Float64Array {
  const means = computeUncheckedMeans(matrix);
  checkSums(matrix, means);
  return means;
}

function computeUncheckedMeans(matrix: Matrix): Float64Array {
  const firstRow = new Float64Array(rowOf(matrix, 0));
  return sumDifferences(matrix, firstRow).sums.map((sum, j) => firstRow[j] + sum / matrix.rows);
}

/** For each column, the sums of its differences from `center` and of their squares. */
function sumDifferences({ data, cols }: Matrix, center: Float64Array): { sums: Float64Array; squares: Float64Array } {
  const sums = new Float64Array(cols);
  const squares = new Float64Array(cols);
  let index = 0;
  // Four rows share each load and store of a sum.
  for (; index + 4 * cols <= data.length; index += 4 * cols) addFourRows(sums, squares, data, index, center);
  for (; index < data.length; index++) {
    const difference = data[index] - center[index % cols];
    sums[index % cols] += difference;
    squares[index % cols] += difference * difference;
  }
  return { sums, squares };
}

function addFourRows(
  sums: Float64Array,
  squares: Float64Array,
  data: NumericTypedArray,
  index: number,
  center: Float64Array,
): void {
  const cols = sums.length;
  for (let j = 0; j < cols; j++) {
    const columnCenter = center[j];
    const a = data[index + j] - columnCenter;
    const b = data[index + cols + j] - columnCenter;
    const c = data[index + 2 * cols + j] - columnCenter;
    const d = data[index + 3 * cols + j] - columnCenter;
    sums[j] += a + b + (c + d);
    squares[j] += a * a + b * b + (c * c + d * d);
  }
}

/** Throws if a sum is not finite: for the value that is not finite if there is one, and otherwise for overflow. */
function checkSums(matrix: Matrix, sums: Float64Array): void {
  const column = sums.findIndex((sum) => !Number.isFinite(sum));
  if (column < 0) return;
  toMatrix(matrix);
  throw createRangeError("overflow", (location) => `the sums of ${formatLocation(location)} overflow float64`, {
    parameter: "points",
    column,
  });
}
