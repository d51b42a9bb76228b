import type { Matrix, Points } from "@knnkit/core";
import { checkNoOptions, createRangeError } from "@knnkit/core/internal";
import { validateSymmetric } from "./square";
import { withWorkspace } from "./workspace";

/** The lower triangular L with L·Lᵀ = `matrix`, which must be symmetric and positive definite. */
export function cholesky(matrix: Points): Matrix<Float64Array>;
export function cholesky(matrix: Points, ...extraArguments: unknown[]): Matrix<Float64Array> {
  checkNoOptions("cholesky", extraArguments);
  const { data, cols: n } = validateSymmetric("matrix", matrix);
  return withWorkspace(n * n, (lower, { computeDot }) => {
    for (let i = 0; i < n; i++) {
      for (let j = 0; j < i; j++) lower[i * n + j] = (data[i * n + j] - computeDot(i * n, j * n, j)) / lower[j * n + j];
      const pivot = data[i * n + i] - computeDot(i * n, i * n, i);
      // A pivot within the rounding of that subtraction is indistinguishable from 0.
      if (!(pivot > n * Number.EPSILON * Math.abs(data[i * n + i]))) {
        const message = `matrix must be positive definite; its first ${i + 1} rows and columns are not`;
        throw createRangeError("not-positive-definite", message, { parameter: "matrix" });
      }
      lower[i * n + i] = Math.sqrt(pivot);
    }
    return { data: lower.slice(), rows: n, cols: n };
  });
}
