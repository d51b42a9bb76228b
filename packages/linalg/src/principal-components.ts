// Principal components are the eigenvectors of the covariance. Where that matrix is too large, they are sought within
// a subspace from `principalDirections`: the points' full span if it is small, which is still exact.
import { checkInteger, checkVector, createRandom, type Matrix, type Points, rowOf, toMatrix } from "@knnkit/core";
import { checkNoOptions } from "@knnkit/core/internal";
import { computeEigenpairs } from "./eigen";
import { computeIntegerScatter, type Scatter } from "./integer-scatter";
import { computeMeanAndCovariance, meanAndVariance, validateNonEmpty } from "./moments";
import { principalDirections } from "./principal-directions";
import { computeRowProducts, multiply } from "./product";
import { computeMaxAbs } from "./scaling";

/** The largest dimension that is decomposed exactly, which takes several seconds. */
const MAX_EXACT_DIMENSION = 2048;
const ITERATIONS = 7;
/** Entries this close in relative magnitude count as equal, so that rounding does not decide the sign of a component. */
const SIGN_TOLERANCE = 1e-9;

/** The directions of maximum variance. */
export interface PrincipalComponents {
  /** The mean of each column. */
  readonly mean: Float64Array;
  /** Orthonormal rows, by descending variance, each with the first of its largest entries positive. */
  readonly components: Matrix<Float64Array>;
  /** The variance along each, with divisor n − 1. */
  readonly variances: Float64Array;
  /** The sum of the columns' variances. */
  readonly totalVariance: number;
}

/**
 * The first `count` principal components; points that span fewer dimensions may give fewer. They are exact unless
 * rows and columns both exceed 2,048, and then come from subspace iteration.
 */
export function principalComponents(points: Points, count: number, seed?: number): PrincipalComponents;
export function principalComponents(
  points: Points,
  count: number,
  seed?: number,
  ...extraArguments: unknown[]
): PrincipalComponents {
  checkNoOptions("principalComponents", extraArguments);
  checkInteger("count", count, 1);
  // The exact method needs no random numbers, but an invalid seed is an error for every shape.
  createRandom(seed);
  return computePrincipalComponents(validateNonEmpty(points, true), count, seed);
}

/** How to make the result independent of the row order, where the sums are not exact anyway. */
export interface RowOrderStrategy {
  /** Returns an order-independent scatter, or undefined to use `reorderRows`. */
  computeScatter(matrix: Matrix): Scatter | undefined;
  /** Returns the rows in the order in which to sum them. */
  reorderRows(matrix: Matrix): Matrix;
}

/** `principalComponents` for validated arguments. */
export function computePrincipalComponents(
  matrix: Matrix,
  count: number,
  seed: number | undefined,
  strategy?: RowOrderStrategy,
): PrincipalComponents {
  const { rows, cols } = matrix;
  const isWide = cols > Math.min(MAX_EXACT_DIMENSION, 2 * rows);
  const scatter = isWide ? undefined : (computeIntegerScatter(matrix) ?? strategy?.computeScatter(matrix));
  const ordered = scatter || !strategy ? matrix : strategy.reorderRows(matrix);
  const result = isWide
    ? computeSubspaceComponents(ordered, count, seed)
    : computeExactComponents(ordered, count, scatter);
  for (let i = 0; i < result.components.rows; i++) {
    const row = rowOf(result.components, i);
    const minMagnitude = (1 - SIGN_TOLERANCE) * computeMaxAbs(row);
    if (row[row.findIndex((value) => Math.abs(value) >= minMagnitude)] < 0) row.set(row.map((value) => -value));
  }
  return result;
}

function computeExactComponents(matrix: Matrix, count: number, scatter?: Scatter): PrincipalComponents {
  const { mean, covariance } = computeMeanAndCovariance(matrix, scatter);
  const { values, vectors } = computeEigenpairs(covariance, count);
  const variances = values.map((value) => Math.max(0, value));
  const totalVariance = variances.reduce((sum, variance) => sum + variance);
  return { mean, components: vectors, variances: variances.slice(0, count), totalVariance };
}

function computeSubspaceComponents(matrix: Matrix, count: number, seed: number | undefined): PrincipalComponents {
  const { rows, cols } = matrix;
  const { mean, variance } = meanAndVariance(matrix);
  const basisSize = Math.min(rows, cols) <= MAX_EXACT_DIMENSION ? rows : 2 * count + 20;
  const basis = principalDirections(matrix, basisSize, { iterations: basisSize >= rows ? 1 : ITERATIONS, seed });
  if (basis.rows === 0) return { mean, components: basis, variances: new Float64Array(0), totalVariance: 0 };
  const { components, variances } = computeExactComponents(project(matrix, basis, mean), count);
  const totalVariance = (variance.reduce((sum, value) => sum + value) * rows) / (rows - 1);
  return { mean, components: multiply(components, basis), variances, totalVariance };
}

/** The coordinates of each point along each row of `directions`, measured from `origin`. */
export function project(points: Points, directions: Points, origin: Float64Array): Matrix<Float64Array>;
export function project(
  points: Points,
  directions: Points,
  origin: Float64Array,
  ...extraArguments: unknown[]
): Matrix<Float64Array> {
  checkNoOptions("project", extraArguments);
  checkVector("origin", origin);
  const cols = origin.length;
  const matrix = toMatrix(points, { cols, shapeOnly: true });
  const result = computeRowProducts({ ...matrix, center: origin }, toMatrix(directions, { name: "directions", cols }));
  // A value that is not finite reaches every coordinate of its row, so one coordinate validates the row.
  let nonFiniteFlag = result.cols === 0 ? Number.NaN : 0;
  for (let index = 0; index < result.data.length; index += result.cols) nonFiniteFlag += result.data[index] * 0;
  if (nonFiniteFlag !== 0) toMatrix(matrix);
  return result;
}
