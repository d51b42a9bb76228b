// Exact float64 distances from one query to many stored rows.
import {
  BIT_HAMMING,
  CHEBYSHEV,
  COSINE,
  EUCLIDEAN,
  FLOAT32,
  FLOAT64,
  HAMMING,
  INNER_PRODUCT,
  JACCARD,
  MANHATTAN,
  SAFE_SQUARE_MAX,
  SAFE_SQUARE_MIN,
  UINT8,
} from "../shared/constants";
import { getByteLength, loadElement } from "../shared/elements";
import { divisors01, divisors23, sumFour, sums01, sums23 } from "../shared/formulas";

/** All ones in the lanes whose squared norm is safe to multiply. */
@inline
function maskSafeSquares(squares: v128): v128 {
  return v128.and(f64x2.ge(squares, f64x2.splat(SAFE_SQUARE_MIN)), f64x2.le(squares, f64x2.splat(SAFE_SQUARE_MAX)));
}

/** Converts sums to distances. `querySquare` is a·a, for cosine. */
@inline
export function finishDistances(formula: i32, sums: v128, divisors: v128, dimension: i32, querySquare: f64): v128 {
  const zero = f64x2.splat(0);
  if (formula === EUCLIDEAN) return f64x2.sqrt(sums);
  if (formula === HAMMING) return f64x2.div(sums, f64x2.splat(dimension));
  if (formula === JACCARD) return f64x2.div(sums, f64x2.pmax(divisors, f64x2.splat(1)));
  if (formula === INNER_PRODUCT) return f64x2.sub(zero, sums);
  if (formula !== COSINE) return sums;
  const squares = f64x2.splat(querySquare);
  const distances = f64x2.sub(f64x2.splat(1), f64x2.div(sums, f64x2.sqrt(f64x2.mul(squares, divisors))));
  const clamped = f64x2.pmin(f64x2.pmax(distances, zero), f64x2.splat(2));
  return v128.bitselect(clamped, f64x2.splat(NaN), v128.and(maskSafeSquares(squares), maskSafeSquares(divisors)));
}

/** The address of listed row `i`, or of listed row `last` if `i` is greater. */
@inline
function getRowAddress(rows: usize, stride: usize, rowIndices: usize, i: i32, last: i32): usize {
  const index = min(i, last);
  return rows + ((rowIndices ? load<i32>(rowIndices + (index << 2)) : index) as usize) * stride;
}

/** `measure`, inlined for one formula. */
@inline
function computeDistances(
  formula: i32,
  type: i32,
  query: usize,
  dimension: i32,
  rows: usize,
  rowIndices: usize,
  count: i32,
  target: usize,
): void {
  const stride = getByteLength(type, dimension);
  const last = count - 1;
  let querySquare: f64 = 0;
  for (let j = 0; formula === COSINE && j < dimension; j++) {
    const value = load<f64>(query + (j << 3));
    querySquare += value * value;
  }
  for (let i = 0; i < count; i += 4) {
    const a = getRowAddress(rows, stride, rowIndices, i, last);
    const b = getRowAddress(rows, stride, rowIndices, i + 1, last);
    const c = getRowAddress(rows, stride, rowIndices, i + 2, last);
    sumFour(formula, type, query, dimension, a, b, c, getRowAddress(rows, stride, rowIndices, i + 3, last));
    v128.store(target + (i << 3), finishDistances(formula, sums01, divisors01, dimension, querySquare));
    v128.store(target + (i << 3), finishDistances(formula, sums23, divisors23, dimension, querySquare), 16);
  }
}

/** The `BIT_HAMMING` distance to one row. Its integer sum does not depend on the order of its terms. */
function countUnequalBits(type: i32, query: usize, dimension: i32, row: usize): f64 {
  let bitCount = 0;
  for (let j = 0; j < dimension; j++) {
    const queryBits = load<f64>(query + (j << 3)) as u32;
    const address = row + getByteLength(type, j);
    bitCount += popcnt(queryBits ^ (type === UINT8 ? load<u8>(address) : (loadElement(type, address) as u32)));
  }
  return bitCount;
}

/**
 * Writes to `target` the float64 distances from `query` to `count` rows: those whose uint32 indices are at `rowIndices`,
 * or the first `count` if that is 0. The capacity of `target` must be `count` rounded up to a multiple of 4.
 */
export function measure(
  formula: i32,
  type: i32,
  query: usize,
  dimension: i32,
  rows: usize,
  rowIndices: usize,
  count: i32,
  target: usize,
): void {
  // The most frequent cases are specialized for their element type. The others test it in the loop, to keep the module small.
  if (formula === BIT_HAMMING) {
    for (let i = 0; i < count; i++) {
      const row = getRowAddress(rows, getByteLength(type, dimension), rowIndices, i, i);
      store<f64>(target + (i << 3), countUnequalBits(type, query, dimension, row));
    }
  } else if (formula === COSINE && type === FLOAT32) {
    computeDistances(COSINE, FLOAT32, query, dimension, rows, rowIndices, count, target);
  } else if (formula === EUCLIDEAN) {
    if (type === FLOAT64) computeDistances(EUCLIDEAN, FLOAT64, query, dimension, rows, rowIndices, count, target);
    else if (type === FLOAT32) computeDistances(EUCLIDEAN, FLOAT32, query, dimension, rows, rowIndices, count, target);
    else computeDistances(EUCLIDEAN, type, query, dimension, rows, rowIndices, count, target);
  } else if (formula === MANHATTAN) computeDistances(MANHATTAN, type, query, dimension, rows, rowIndices, count, target);
  else if (formula === CHEBYSHEV) computeDistances(CHEBYSHEV, type, query, dimension, rows, rowIndices, count, target);
  else if (formula === HAMMING) computeDistances(HAMMING, type, query, dimension, rows, rowIndices, count, target);
  else if (formula === JACCARD) computeDistances(JACCARD, type, query, dimension, rows, rowIndices, count, target);
  else if (formula === COSINE) computeDistances(COSINE, type, query, dimension, rows, rowIndices, count, target);
  else computeDistances(INNER_PRODUCT, type, query, dimension, rows, rowIndices, count, target);
}
