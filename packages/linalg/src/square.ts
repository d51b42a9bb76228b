// Validation of square and symmetric matrices.
import { type Matrix, type Points, toMatrix } from "@knnkit/core";
import { createRangeError } from "@knnkit/core/internal";

/** The relative error that an input matrix may have: enough for one that was computed in float32. */
export const INPUT_TOLERANCE = 1e-6;

/** Validates a square matrix. */
export function validateSquare(parameter: string, points: Points): Matrix {
  const matrix = toMatrix(points, { name: parameter });
  if (matrix.rows !== matrix.cols)
    throw createRangeError("dimension-mismatch", `${parameter} must be square; got ${matrix.rows} × ${matrix.cols}`, {
      parameter,
    });
  return matrix;
}

/** Validates a matrix that is symmetric apart from rounding. Callers read its lower triangle. */
export function validateSymmetric(parameter: string, points: Points): Matrix {
  const matrix = validateSquare(parameter, points);
  const { data, cols } = matrix;
  const roots = Float64Array.from({ length: cols }, (_, i) => Math.sqrt(Math.abs(data[i * cols + i])));
  for (let i = 0; i < cols; i++) {
    for (let j = 0; j < i; j++) {
      const lowerValue = data[i * cols + j];
      const upperValue = data[j * cols + i];
      if (Math.abs(lowerValue - upperValue) > INPUT_TOLERANCE * Math.max(Math.abs(lowerValue), roots[i] * roots[j])) {
        throw createRangeError(
          "not-symmetric",
          `${parameter} must be symmetric; got ${lowerValue} in row ${i}, column ${j} and ${upperValue} in row ${j}, column ${i}`,
          { parameter, row: i, column: j },
        );
      }
    }
  }
  return matrix;
}
