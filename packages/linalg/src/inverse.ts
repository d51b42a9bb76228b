// Gaussian elimination with partial pivoting on the rows of [A | I]. Rows and columns are first scaled to about 1, so
// that "singular" means the same in any units.
import { createMatrix, type Matrix, type Points, rowOf } from "@knnkit/core";
import { checkNoOptions, createRangeError } from "@knnkit/core/internal";
import { computeMaxAbs, computeUnitScale } from "./scaling";
import { validateSquare } from "./square";
import { type VectorOperations, withWorkspace } from "./workspace";

/** The inverse of a square matrix. One that is singular to float64's precision is refused: see `pseudoInverse`. */
export function inverse(matrix: Points): Matrix<Float64Array>;
export function inverse(matrix: Points, ...extraArguments: unknown[]): Matrix<Float64Array> {
  checkNoOptions("inverse", extraArguments);
  const square = validateSquare("matrix", matrix);
  const { data, cols: n } = square;
  const rowScales = Float64Array.from({ length: n }, (_, i) => computeUnitScale(computeMaxAbs(rowOf(square, i))));
  const columnScales = rowScales.map((_, j) =>
    computeUnitScale(computeMaxAbs(rowScales.map((scale, i) => scale * data[i * n + j]))),
  );
  return withWorkspace(2 * n * n, (workspace, operations) => {
    const rowStarts = Array.from({ length: n }, (_, i) => 2 * n * i);
    rowStarts.forEach((start, i) => {
      for (let j = 0; j < n; j++) workspace[start + j] = data[i * n + j] * rowScales[i] * columnScales[j];
      workspace[start + n + i] = 1;
    });
    eliminateRows(workspace, operations, rowStarts);
    const result = createMatrix(n, n);
    rowStarts.forEach((start, i) => {
      for (let j = 0; j < n; j++) {
        const value = workspace[start + n + j] / workspace[start + i];
        // Rounding can leave a singular matrix with nonzero pivots, but its computed inverse is then huge.
        if (!(Math.abs(value) * n * Number.EPSILON < 1)) throw createSingularError();
        result.data[i * n + j] = value * columnScales[i] * rowScales[j];
      }
    });
    return result;
  });
}

/** Makes the left half diagonal. Rows are exchanged by exchanging their `rowStarts`. */
function eliminateRows(workspace: Float64Array, { addScaled }: VectorOperations, rowStarts: number[]): void {
  const n = rowStarts.length;
  for (let j = 0; j < n; j++) {
    let pivotRow = j;
    for (let i = j + 1; i < n; i++)
      if (Math.abs(workspace[rowStarts[i] + j]) > Math.abs(workspace[rowStarts[pivotRow] + j])) pivotRow = i;
    [rowStarts[j], rowStarts[pivotRow]] = [rowStarts[pivotRow], rowStarts[j]];
    const pivot = rowStarts[j] + j;
    if (workspace[pivot] === 0) throw createSingularError();
    for (let i = j + 1; i < n; i++)
      addScaled(rowStarts[i] + j, pivot, 2 * n - j, -workspace[rowStarts[i] + j] / workspace[pivot]);
  }
  for (let j = n - 1; j > 0; j--) {
    const pivot = workspace[rowStarts[j] + j];
    for (let i = 0; i < j; i++) addScaled(rowStarts[i] + n, rowStarts[j] + n, n, -workspace[rowStarts[i] + j] / pivot);
  }
}

function createSingularError(): Error {
  return createRangeError("singular-matrix", "matrix is singular to float64's precision; use pseudoInverse", {
    parameter: "matrix",
  });
}
