// One-sided Jacobi: rotate pairs of rows of A until all are orthogonal, and the rows of U = I along with them. Then
// B = U·A has the singular values as the lengths of its rows, and A⁺ = Σ bᵢ·uᵢᵀ / ‖bᵢ‖². Decomposing AᵀA would be
// faster, but would lose every singular value below 1e-8 of the largest.
//
//   workspace:  | b₀ u₀ | b₁ u₁ | ...     with A transposed if it is tall, so that there are few rows
import { createMatrix, type Matrix, type Points, toMatrix } from "@knnkit/core";
import { checkNoOptions, createError } from "@knnkit/core/internal";
import { computeRowProducts } from "./product";
import { computeMaxAbs, computeUnitScale } from "./scaling";
import { type VectorOperations, withWorkspace } from "./workspace";

/** Convergence is quadratic, and takes 5 to 30 sweeps. */
const MAX_SWEEPS = 100;

/** The Moore–Penrose inverse of any matrix. Singular values up to max(rows, cols) × 2⁻⁵² of the largest count as 0. */
export function pseudoInverse(matrix: Points): Matrix<Float64Array>;
export function pseudoInverse(matrix: Points, ...extraArguments: unknown[]): Matrix<Float64Array> {
  checkNoOptions("pseudoInverse", extraArguments);
  const { data, rows, cols } = toMatrix(matrix, { name: "matrix" });
  const isTall = rows > cols;
  const count = Math.min(rows, cols);
  const length = Math.max(rows, cols);
  const stride = length + count;
  const scale = computeUnitScale(computeMaxAbs(data));
  const scaledRows = createMatrix(count, length);
  const rotations = createMatrix(count, count);
  withWorkspace(count * stride, (workspace, operations) => {
    for (let i = 0; i < count; i++) {
      for (let j = 0; j < length; j++) workspace[i * stride + j] = scale * data[isTall ? j * cols + i : i * cols + j];
      workspace[i * stride + length + i] = 1;
    }
    const squares = orthogonalizeRows(operations, count, length);
    const cutoff = length * Number.EPSILON * Math.sqrt(computeMaxAbs(squares));
    squares.forEach((square, i) => {
      if (Math.sqrt(square) <= cutoff) return;
      for (let j = 0; j < length; j++) scaledRows.data[i * length + j] = (workspace[i * stride + j] / square) * scale;
      rotations.data.set(workspace.subarray(i * stride + length, (i + 1) * stride), i * count);
    });
  });
  const [left, right] = isTall ? [rotations, scaledRows] : [scaledRows, rotations];
  return computeRowProducts({ ...left, transposed: true }, { ...right, transposed: true });
}

/** Returns the squared lengths of the rows of B. */
function orthogonalizeRows(
  { computeDot, rotateVectors }: VectorOperations,
  count: number,
  length: number,
): Float64Array {
  const stride = length + count;
  const squares = Float64Array.from({ length: count }, (_, i) => computeDot(i * stride, i * stride, length));
  const tolerance = 2 * Math.sqrt(length) * Number.EPSILON;
  // The largest singular value is at least 1, so a row this short is far below the cutoff.
  const negligibleSquare = (Number.EPSILON * Number.EPSILON) / count;
  for (let sweep = 0; sweep < MAX_SWEEPS; sweep++) {
    let hasConverged = true;
    for (let i = 0; i < count; i++) {
      for (let j = i + 1; j < count; j++) {
        if (Math.min(squares[i], squares[j]) < negligibleSquare) continue;
        const dotProduct = computeDot(i * stride, j * stride, length);
        if (Math.abs(dotProduct) <= tolerance * Math.sqrt(squares[i] * squares[j])) continue;
        const ratio = (squares[i] - squares[j]) / (2 * dotProduct);
        const tangent = (ratio < 0 ? -1 : 1) / (Math.abs(ratio) + Math.sqrt(1 + ratio * ratio));
        const cosine = 1 / Math.sqrt(1 + tangent * tangent);
        rotateVectors(i * stride, j * stride, stride, cosine, cosine * tangent);
        squares[i] = computeDot(i * stride, i * stride, length);
        squares[j] = computeDot(j * stride, j * stride, length);
        hasConverged = false;
      }
    }
    if (hasConverged) return squares;
  }
  throw createError("no-convergence", "the singular values did not converge");
}
