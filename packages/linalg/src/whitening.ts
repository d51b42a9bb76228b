// With D the standard deviations and Vᵀ·Λ·V the correlation matrix, W = Λ^−½·V·D⁻¹. Using the correlations
// means that the columns' units do not decide which directions are dropped.
import { createMatrix, type Matrix, type Points } from "@knnkit/core";
import { checkNoOptions, createRangeError } from "@knnkit/core/internal";
import { computeEigenpairs } from "./eigen";
import { INPUT_TOLERANCE, validateSymmetric } from "./square";

/** Directions with at most this fraction of the largest eigenvalue are only rounding error. */
const MIN_EIGENVALUE_RATIO = 1e-12;

/**
 * The rank × d matrix W with W·Σ·Wᵀ = I, so that ‖W(a − b)‖ is the Mahalanobis distance. It ignores constant
 * columns, and eigenvalues of the correlation matrix up to 1e-12 of the largest, so Σ may be singular.
 */
export function whitening(covariance: Points): Matrix<Float64Array>;
export function whitening(covariance: Points, ...extraArguments: unknown[]): Matrix<Float64Array> {
  checkNoOptions("whitening", extraArguments);
  const { data, cols } = validateSymmetric("covariance", covariance);
  const deviations = Float64Array.from({ length: cols }, (_, j) => {
    if (data[j * cols + j] < 0) throw createIndefiniteError(`column ${j} has the variance ${data[j * cols + j]}`);
    return Math.sqrt(data[j * cols + j]);
  });
  const varyingColumns = Array.from(deviations.keys()).filter((j) => deviations[j] > 0);
  for (let i = 0; i < cols; i++) {
    for (let j = 0; j < i; j++) {
      if (Math.abs(data[i * cols + j]) > 1.01 * deviations[i] * deviations[j]) {
        throw createIndefiniteError(
          `row ${i}, column ${j} is ${data[i * cols + j]}, which is more than their variances allow`,
        );
      }
    }
  }
  const varyingCount = varyingColumns.length;
  const correlations = createMatrix(varyingCount, varyingCount);
  varyingColumns.forEach((row, i) => {
    for (let j = 0; j < i; j++) {
      correlations.data[i * varyingCount + j] =
        data[row * cols + varyingColumns[j]] / deviations[row] / deviations[varyingColumns[j]];
    }
    correlations.data[i * varyingCount + i] = 1;
  });
  const { values, vectors } = computeEigenpairs(correlations);
  if (values[varyingCount - 1] < -INPUT_TOLERANCE * values[0]) {
    throw createIndefiniteError(`its correlation matrix has the eigenvalue ${values[varyingCount - 1]}`);
  }
  const result = createMatrix(values.filter((value) => value > MIN_EIGENVALUE_RATIO * values[0]).length, cols);
  for (let i = 0; i < result.rows; i++) {
    const root = Math.sqrt(values[i]);
    for (let j = 0; j < varyingCount; j++) {
      result.data[i * cols + varyingColumns[j]] =
        vectors.data[i * varyingCount + j] / root / deviations[varyingColumns[j]];
    }
  }
  return result;
}

function createIndefiniteError(reason: string): Error {
  return createRangeError("not-positive-definite", `covariance must be positive semidefinite; ${reason}`, {
    parameter: "covariance",
  });
}
