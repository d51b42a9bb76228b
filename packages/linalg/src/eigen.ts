// Eigenvectors of a symmetric matrix A: Householder reflections make it tridiagonal, and implicit QR steps with
// Wilkinson's shift make that diagonal. Both are applied to the rows of Z, which keeps Z·A·Zᵀ equal to the reduced
// matrix, so those rows end as the eigenvectors. Only + − × ÷ and √ are used, which every engine rounds alike.
// If few eigenvectors are needed, the rotations are recorded, and applied in reverse to only those rows.
//
//   workspace:  | A, lower triangle (n × n) | Z (n × n) | one vector (n) |
import { createMatrix, type Matrix, type Points } from "@knnkit/core";
import { checkNoOptions, createError } from "@knnkit/core/internal";
import { computeMaxAbs, computeUnitScale } from "./scaling";
import { validateSymmetric } from "./square";
import { type VectorOperations, withWorkspace } from "./workspace";

/** In a matrix scaled to about 1, a sum of squares below this is negligible, and dividing by it is unsafe. */
const NEGLIGIBLE_SQUARE = 1e-200;

/** Below this size, computing all eigenvectors costs too little to avoid. */
const MIN_PARTIAL_SIZE = 64;

/** The eigenvalues and eigenvectors of a symmetric matrix. */
export interface Eigenpairs {
  /** The eigenvalues, descending. */
  readonly values: Float64Array;
  /** Row i is the unit eigenvector of `values[i]`, with its largest component positive. */
  readonly vectors: Matrix<Float64Array>;
}

interface Tridiagonal {
  readonly diagonal: Float64Array;
  /** Entry i couples rows i and i + 1. */
  readonly offDiagonal: Float64Array;
  /** Reflection i is I − v·vᵀ / divisors[i], where v replaces the part of row i that it clears; 0 means none. */
  readonly divisors: Float64Array;
}

/** Receives a rotation of the rows `row` and `row` + 1. */
type RotationHandler = (row: number, cosine: number, sine: number) => void;

/** The eigenvalues, descending, and the eigenvectors, as rows, of a symmetric matrix. */
export function symmetricEigen(matrix: Points): Eigenpairs;
export function symmetricEigen(matrix: Points, ...extraArguments: unknown[]): Eigenpairs {
  checkNoOptions("symmetricEigen", extraArguments);
  return computeEigenpairs(validateSymmetric("matrix", matrix));
}

/** Computes the first `count` eigenvectors, and all eigenvalues, of a validated matrix, from its lower triangle. */
export function computeEigenpairs({ data, cols: n }: Matrix, count: number = n): Eigenpairs {
  const scale = computeUnitScale(computeMaxAbs(data));
  return withWorkspace(2 * n * n + n, (workspace, operations) => {
    for (let index = 0; index < n * n; index++) workspace[index] = data[index] * scale;
    const reduced = tridiagonalize(workspace, operations, n);
    const vectors = createMatrix(Math.min(count, n), n);
    const vectorRows =
      n >= MIN_PARTIAL_SIZE && count <= n / 4
        ? computeLeadingVectors(workspace, operations, reduced, count)
        : computeAllVectors(workspace, operations, reduced);
    for (let i = 0; i < vectors.rows; i++) {
      const vector = workspace.subarray((n + vectorRows[i]) * n, (n + vectorRows[i] + 1) * n);
      const sign = vector.includes(computeMaxAbs(vector)) ? 1 : -1;
      for (let j = 0; j < n; j++) vectors.data[i * n + j] = sign * vector[j];
    }
    return {
      values: Float64Array.from(orderDescending(reduced.diagonal), (row) => reduced.diagonal[row] / scale),
      vectors,
    };
  });
}

function orderDescending(values: Float64Array): number[] {
  return Array.from(values.keys()).sort((i, j) => values[j] - values[i]);
}

/** Diagonalizes `reduced`, and returns the row of Z that holds each eigenvector, by descending eigenvalue. */
function computeAllVectors(workspace: Float64Array, operations: VectorOperations, reduced: Tridiagonal): number[] {
  const n = reduced.diagonal.length;
  // Taken in this order, reflection i touches only the first i rows and columns of Z.
  for (let i = 0; i < n; i++) {
    workspace[(n + i) * n + i] = 1;
    reflectRows(operations, reduced, i, i);
  }
  const { rotateVectors } = operations;
  diagonalize(reduced, (row, cosine, sine) => rotateVectors((n + row) * n, (n + row + 1) * n, n, cosine, sine));
  return orderDescending(reduced.diagonal);
}

/** Like `computeAllVectors`, for the first `count` ≤ n / 2. They are rotated as columns, behind their rows of Z. */
function computeLeadingVectors(
  workspace: Float64Array,
  operations: VectorOperations,
  reduced: Tridiagonal,
  count: number,
): number[] {
  const n = reduced.diagonal.length;
  let rotations = new Float64Array(3 * n * n);
  let length = 0;
  diagonalize(reduced, (row, cosine, sine) => {
    if (length === rotations.length) rotations = new Float64Array(rotations.buffer.transfer(2 * rotations.byteLength));
    rotations[length++] = row;
    rotations[length++] = cosine;
    rotations[length++] = sine;
  });
  const columns = (n + count) * n;
  const order = orderDescending(reduced.diagonal);
  for (let i = 0; i < count; i++) workspace[columns + order[i] * count + i] = 1;
  for (let index = length - 3; index >= 0; index -= 3) {
    const start = columns + rotations[index] * count;
    operations.rotateVectors(start, start + count, count, rotations[index + 1], -rotations[index + 2]);
  }
  for (let i = 0; i < count; i++)
    for (let j = 0; j < n; j++) workspace[(n + i) * n + j] = workspace[columns + j * count + i];
  for (let i = 0; i < n; i++) reflectRows(operations, reduced, i, count);
  return Array.from({ length: count }, (_, i) => i);
}

/** Applies reflection `i` to the first `rowCount` rows of Z. */
function reflectRows(
  { computeDot, addScaled }: VectorOperations,
  { divisors }: Tridiagonal,
  i: number,
  rowCount: number,
): void {
  const n = divisors.length;
  if (divisors[i] === 0) return;
  for (let z = n * n; z < (n + rowCount) * n; z += n) addScaled(z, i * n, i, -computeDot(z, i * n, i) / divisors[i]);
}

function tridiagonalize(workspace: Float64Array, operations: VectorOperations, n: number): Tridiagonal {
  const { computeDot } = operations;
  const diagonal = new Float64Array(n);
  const offDiagonal = new Float64Array(n);
  const divisors = new Float64Array(n);
  for (let i = n - 1; i >= 0; i--) {
    const v = i * n;
    diagonal[i] = workspace[v + i];
    if (i === 0) break;
    const last = workspace[v + i - 1];
    const remainingSquare = computeDot(v, v, i - 1);
    offDiagonal[i - 1] = last;
    if (remainingSquare < NEGLIGIBLE_SQUARE) continue;
    const square = remainingSquare + last * last;
    offDiagonal[i - 1] = last > 0 ? -Math.sqrt(square) : Math.sqrt(square);
    divisors[i] = square - last * offDiagonal[i - 1];
    workspace[v + i - 1] -= offDiagonal[i - 1];
    applyReflection(workspace, operations, n, i, divisors[i]);
  }
  return { diagonal, offDiagonal, divisors };
}

/** Reflects the first `size` rows and columns of A on both sides: A ← A − v·wᵀ − w·vᵀ. */
function applyReflection(
  workspace: Float64Array,
  { computeDot, addScaled }: VectorOperations,
  n: number,
  size: number,
  divisor: number,
): void {
  const v = size * n;
  const w = 2 * n * n;
  for (let i = 0; i < size; i++) {
    workspace[w + i] = computeDot(i * n, v, i + 1) / divisor;
    addScaled(w, i * n, i, workspace[v + i] / divisor);
  }
  addScaled(w, v, size, -computeDot(v, w, size) / (2 * divisor));
  for (let i = size - 1; i >= 0; i--) {
    addScaled(i * n, w, i + 1, -workspace[v + i]);
    addScaled(i * n, v, i + 1, -workspace[w + i]);
  }
}

function diagonalize(reduced: Tridiagonal, onRotation: RotationHandler): void {
  const { diagonal, offDiagonal } = reduced;
  const n = diagonal.length;
  const tolerance = (Number.EPSILON / 2) * Math.max(computeMaxAbs(diagonal), computeMaxAbs(offDiagonal));
  // Wilkinson's shift always converges, in about two steps for each eigenvalue.
  for (let last = n - 1, steps = 0; last > 0; steps++) {
    if (steps > 50 * n) throw createError("no-convergence", "the eigenvalues did not converge");
    let first = last;
    while (first > 0 && Math.abs(offDiagonal[first - 1]) > tolerance) first--;
    if (first === last) last--;
    else chaseBulge(reduced, onRotation, first, last);
  }
}

/** One implicit QR step on the rows `first..last`. */
function chaseBulge(
  { diagonal, offDiagonal }: Tridiagonal,
  onRotation: RotationHandler,
  first: number,
  last: number,
): void {
  const halfDifference = (diagonal[last - 1] - diagonal[last]) / 2;
  const square = offDiagonal[last - 1] * offDiagonal[last - 1];
  const shift =
    diagonal[last] -
    square / (halfDifference + (halfDifference < 0 ? -1 : 1) * Math.sqrt(halfDifference * halfDifference + square));
  let leading = diagonal[first] - shift;
  let bulge = offDiagonal[first];
  for (let i = first; i < last; i++) {
    const squaredLength = leading * leading + bulge * bulge;
    if (squaredLength < NEGLIGIBLE_SQUARE) return;
    const length = Math.sqrt(squaredLength);
    const cosine = leading / length;
    const sine = bulge / length;
    if (i > first) offDiagonal[i - 1] = length;
    const correction = sine * (diagonal[i + 1] - diagonal[i]) + 2 * cosine * offDiagonal[i];
    diagonal[i] += sine * correction;
    diagonal[i + 1] -= sine * correction;
    leading = offDiagonal[i] = cosine * correction - offDiagonal[i];
    if (i + 1 < last) {
      bulge = sine * offDiagonal[i + 1];
      offDiagonal[i + 1] *= cosine;
    }
    onRotation(i, cosine, sine);
  }
}
