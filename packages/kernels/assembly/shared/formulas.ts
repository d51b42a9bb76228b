// The distance formulas in float64, for four rows at a time.
//
// Invariant: each result has the same bits as the function in @knnkit/metrics. Floating-point addition is not
// associative, so a lane is one row, and it takes that row's terms one by one from the first column to the last.
// Terms are computed two columns at a time and then transposed:
//
//   row 0: (t0, t1)   ┐    sums += (t0, u0)
//   row 1: (u0, u1)   ┘    sums += (t1, u1)
import { CHEBYSHEV, COSINE, EUCLIDEAN, HAMMING, INNER_PRODUCT, JACCARD } from "./constants";
import { getByteLength, interleaveHighLanes, loadPair, interleaveLowLanes } from "./elements";

/** 1 in the lanes where `mask` is set. */
@inline
function maskToOnes(mask: v128): v128 {
  return v128.and(mask, f64x2.splat(1));
}

/** All ones in the nonzero lanes. */
@inline
function maskNonzero(pair: v128): v128 {
  return f64x2.ne(pair, f64x2.splat(0));
}

/** The terms of the formula's main sum. */
@inline
export function computeMainTerms(formula: i32, query: v128, row: v128): v128 {
  if (formula === COSINE || formula === INNER_PRODUCT) return f64x2.mul(query, row);
  if (formula === HAMMING) return maskToOnes(f64x2.ne(query, row));
  if (formula === JACCARD) return maskToOnes(v128.xor(maskNonzero(query), maskNonzero(row)));
  const difference = f64x2.sub(row, query);
  return formula === EUCLIDEAN ? f64x2.mul(difference, difference) : f64x2.abs(difference);
}

/** The terms of the sum that cosine and Jaccard divide by. */
@inline
function computeDivisorTerms(formula: i32, query: v128, row: v128): v128 {
  return formula === COSINE ? f64x2.mul(row, row) : maskToOnes(v128.or(maskNonzero(query), maskNonzero(row)));
}

/** Adds the terms of two rows to their sums: the first column's, and the second's if `hasSecond`. */
@inline
function accumulateTerms(formula: i32, sums: v128, a: v128, b: v128, hasSecond: bool): v128 {
  const firstTerms = interleaveLowLanes(a, b);
  const first = formula === CHEBYSHEV ? f64x2.pmax(sums, firstTerms) : f64x2.add(sums, firstTerms);
  if (!hasSecond) return first;
  const secondTerms = interleaveHighLanes(a, b);
  return formula === CHEBYSHEV ? f64x2.pmax(first, secondTerms) : f64x2.add(first, secondTerms);
}

/** Accumulates the main terms of the columns at two addresses. */
@inline
function accumulateMain(formula: i32, type: i32, sums: v128, query: v128, a: usize, b: usize, hasSecond: bool): v128 {
  const first = computeMainTerms(formula, query, loadPair(type, a));
  return accumulateTerms(formula, sums, first, computeMainTerms(formula, query, loadPair(type, b)), hasSecond);
}

/** Accumulates the divisor's terms of the columns at two addresses. */
@inline
function accumulateDivisor(formula: i32, type: i32, sums: v128, query: v128, a: usize, b: usize, hasSecond: bool): v128 {
  if (formula !== COSINE && formula !== JACCARD) return sums;
  const first = computeDivisorTerms(formula, query, loadPair(type, a));
  return accumulateTerms(formula, sums, first, computeDivisorTerms(formula, query, loadPair(type, b)), hasSecond);
}

/** The main sums of the first two rows that `sumFour` was given. */
export let sums01: v128 = f64x2(0, 0);
/** The main sums of the last two rows. */
export let sums23: v128 = f64x2(0, 0);
/** The divisor's sums of the first two rows. */
export let divisors01: v128 = f64x2(0, 0);
/** The divisor's sums of the last two rows. */
export let divisors23: v128 = f64x2(0, 0);

/** Sums the formula's terms between a float64 query and the rows at four addresses. */
@inline
export function sumFour(
  formula: i32,
  type: i32,
  query: usize,
  dimension: i32,
  a: usize,
  b: usize,
  c: usize,
  d: usize,
): void {
  let main01 = f64x2.splat(0);
  let main23 = main01;
  let divisor01 = main01;
  let divisor23 = main01;
  let offset: usize = 0;
  let column = query;
  for (const end = query + ((dimension >> 1) << 4); column < end; column += 16) {
    const pair = v128.load(column);
    main01 = accumulateMain(formula, type, main01, pair, a + offset, b + offset, true);
    main23 = accumulateMain(formula, type, main23, pair, c + offset, d + offset, true);
    divisor01 = accumulateDivisor(formula, type, divisor01, pair, a + offset, b + offset, true);
    divisor23 = accumulateDivisor(formula, type, divisor23, pair, c + offset, d + offset, true);
    offset += getByteLength(type, 2);
  }
  if (dimension & 1) {
    const pair = v128.load(column);
    main01 = accumulateMain(formula, type, main01, pair, a + offset, b + offset, false);
    main23 = accumulateMain(formula, type, main23, pair, c + offset, d + offset, false);
    divisor01 = accumulateDivisor(formula, type, divisor01, pair, a + offset, b + offset, false);
    divisor23 = accumulateDivisor(formula, type, divisor23, pair, c + offset, d + offset, false);
  }
  sums01 = main01;
  sums23 = main23;
  if (formula === COSINE || formula === JACCARD) {
    divisors01 = divisor01;
    divisors23 = divisor23;
  }
}
