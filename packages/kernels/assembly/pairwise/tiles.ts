// Distances between all pairs of rows, in tiles of 4 × 4 sums that stay in eight registers. Both operands are packed as
// in product/tiles.ts. Each lane is one pair and adds its terms in order, so it has the bits of the metric's function.
import { finishDistances } from "../measure/distances";
import { COSINE, EUCLIDEAN, FLOAT64, MANHATTAN } from "../shared/constants";
import { computeMainTerms } from "../shared/formulas";
import { packRowGroups } from "../shared/row-groups";

const STEP_BYTES: usize = 32;

/**
 * Packs `rowCount` float64 rows, and writes their squared norms to `squares`. `zeros` holds `dimension` + 1 zeros. Every
 * array is padded to whole groups, and `target` by a further 32 bytes.
 */
export function packRows(target: usize, squares: usize, source: usize, rowCount: i32, dimension: i32, zeros: usize): void {
  packRowGroups(FLOAT64, target, source, rowCount, dimension, zeros, 1);
  for (let row = 0; row < rowCount; row += 4, squares += STEP_BYTES) {
    let low = f64x2.splat(0);
    let high = low;
    for (let term = 0; term < dimension; term++, target += STEP_BYTES) {
      low = addTerms(COSINE, low, v128.load(target), v128.load(target));
      high = addTerms(COSINE, high, v128.load(target, 16), v128.load(target, 16));
    }
    v128.store(squares, low);
    v128.store(squares, high, 16);
  }
}

/** Returns `sums` plus the formula's terms. */
@inline
function addTerms(formula: i32, sums: v128, left: v128, right: v128): v128 {
  return f64x2.add(sums, computeMainTerms(formula, left, right));
}

/** Writes one row of a tile as distances. */
@inline
function storeDistances(formula: i32, target: usize, low: v128, high: v128, leftSquare: usize, rightSquares: usize): void {
  v128.store(target, finishDistances(formula, low, v128.load(rightSquares), 0, load<f64>(leftSquare)));
  v128.store(target, finishDistances(formula, high, v128.load(rightSquares, 16), 0, load<f64>(leftSquare)), 16);
}

/** Writes 4 rows of distances, `stride` bytes each, from the packed group `left` to the packed rows `right`. */
@inline
function computeTiles(
  formula: i32,
  target: usize,
  stride: usize,
  left: usize,
  leftSquares: usize,
  right: usize,
  rightSquares: usize,
  dimension: i32,
): void {
  const leftEnd = left + dimension * STEP_BYTES;
  for (const end = target + stride; target < end; target += STEP_BYTES, rightSquares += STEP_BYTES) {
    let low0 = f64x2.splat(0), low1 = low0, low2 = low0, low3 = low0;
    let high0 = low0, high1 = low0, high2 = low0, high3 = low0;
    let step = left;
    do {
      const low = v128.load(right);
      const high = v128.load(right, 16);
      let value = v128.load64_splat(step);
      low0 = addTerms(formula, low0, value, low);
      high0 = addTerms(formula, high0, value, high);
      value = v128.load64_splat(step, 8);
      low1 = addTerms(formula, low1, value, low);
      high1 = addTerms(formula, high1, value, high);
      value = v128.load64_splat(step, 16);
      low2 = addTerms(formula, low2, value, low);
      high2 = addTerms(formula, high2, value, high);
      value = v128.load64_splat(step, 24);
      low3 = addTerms(formula, low3, value, low);
      high3 = addTerms(formula, high3, value, high);
      step += STEP_BYTES;
      right += STEP_BYTES;
    } while (step < leftEnd);
    storeDistances(formula, target, low0, high0, leftSquares, rightSquares);
    storeDistances(formula, target + stride, low1, high1, leftSquares + 8, rightSquares);
    storeDistances(formula, target + 2 * stride, low2, high2, leftSquares + 16, rightSquares);
    storeDistances(formula, target + 3 * stride, low3, high3, leftSquares + 24, rightSquares);
  }
}

// Each formula has its own function: the optimizer merges branches of one function into a loop that tests the formula.

/** `computeTiles` for the Euclidean distance. */
export function computeEuclideanRows(target: usize, stride: usize, left: usize, leftSquares: usize, right: usize, rightSquares: usize, dimension: i32): void {
  computeTiles(EUCLIDEAN, target, stride, left, leftSquares, right, rightSquares, dimension);
}

/** `computeTiles` for the Manhattan distance. */
export function computeManhattanRows(target: usize, stride: usize, left: usize, leftSquares: usize, right: usize, rightSquares: usize, dimension: i32): void {
  computeTiles(MANHATTAN, target, stride, left, leftSquares, right, rightSquares, dimension);
}

/** `computeTiles` for the cosine distance, which is NaN if a norm is not safe to multiply. */
export function computeCosineRows(target: usize, stride: usize, left: usize, leftSquares: usize, right: usize, rightSquares: usize, dimension: i32): void {
  computeTiles(COSINE, target, stride, left, leftSquares, right, rightSquares, dimension);
}
