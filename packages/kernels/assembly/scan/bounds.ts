// The tests by which a tile prunes a point, and their proofs. A point contributes two terms, which its code block stores,
// and a query the STATE_* fields.
//
// Let q and x be the vectors that two records represent, e and f their errors, and t = radius + e. By encode.ts, the
// point is outside the radius if distance(q, x) > t + f.
//
// Dot products. With scales r and s, magnitudes m and n, and D the dot product of the codes, that is
//
//   m + n − 2rsD > t² + 2tf + f²,  which follows, as f ≤ cs with c = errorRatio, from
//   (n − f²) − s × (2r × D + 2tc) > t² − m.
//
// The terms are s and n − f², the factor is 2r, the allowance 2tc and the threshold t² − m. D is exact, and the rest is
// float32. No operand passes through more than five roundings, fused or not, so their total is below 2⁻²¹ of
// (2rs|D| + 2tcs + n + |t² − m|), and 2rs|D| ≤ m + n with four roundings at most. Each of m, n, f² and t is moved by 2⁻²⁰ of
// itself in the direction that keeps the point. An operand that overflows to infinity keeps the point too.
//
// Manhattan codes. Σ|q − x| = |Σq − Σx| + 2(min(Σq, Σx) − Σmin(q, x)), and the last bracket is not negative. The 16-bit
// accumulator gives it modulo 2¹⁶, which never exceeds it; if 32 bits wrap too, the distance is lower still. The terms are
// Σx and f, the factor is 1 and the threshold t.
//
// Chebyshev codes, hashes and Hamming bits use the same test: their accumulators are lower bounds too.
//
// Jaccard bits. With X the bits that differ, and m and n the bits set, the distance is 2X / (m + n + X). It exceeds t when
// X − gn > gm, where g = t / (2 − t). The second term is n, the factor g and the threshold gm.
import { JACCARD } from "../shared/constants";
import { BLOCK_ROW_BYTES, CHEBYSHEV_CODES, MANHATTAN_CODES } from "./constants";
import {
  codeType,
  errorRatio,
  inputScale,
  isDotProduct,
  norm,
  RECORD_ERROR,
  RECORD_MAGNITUDE,
  RECORD_SCALE,
  STATE_ALLOWANCE,
  STATE_FACTOR,
  STATE_RADIUS,
  STATE_RECORD,
  STATE_START,
  STATE_THRESHOLD,
} from "./layout";

/** 2⁻²⁰: the relative margin that covers the rounding of a float32 test. */
export const ROUNDING_MARGIN: f64 = 1.0 / 1_048_576;

/** Writes the two terms of the point with this tile record. `terms` is the address of the first, in a block's footer. */
export function writeTerms(record: usize, terms: usize): void {
  const magnitude = load<f64>(record, RECORD_MAGNITUDE);
  const error = load<f32>(record, RECORD_ERROR) as f64;
  if (isDotProduct(codeType)) {
    const lowerMagnitude = magnitude * (1 - ROUNDING_MARGIN) - error * error * (1 + ROUNDING_MARGIN);
    store<f32>(terms, load<f32>(record, RECORD_SCALE));
    store<f32>(terms, lowerMagnitude as f32, BLOCK_ROW_BYTES);
  } else {
    store<i32>(terms, magnitude as i32);
    store<f32>(terms, (norm === JACCARD ? magnitude : error) as f32, BLOCK_ROW_BYTES);
  }
}

/** Makes the tile prune the points farther than `distance` from an encoded query. A negative distance prunes all. */
export function updatePruningTest(state: usize, distance: f64): void {
  const magnitude = load<f64>(state + STATE_RECORD, RECORD_MAGNITUDE);
  const radius = distance * inputScale;
  const t = (radius + load<f32>(state + STATE_RECORD, RECORD_ERROR)) * (1 + ROUNDING_MARGIN);
  let factor: f64 = 1;
  let threshold = t;
  if (isDotProduct(codeType)) {
    factor = 2.0 * load<f32>(state + STATE_RECORD, RECORD_SCALE);
    threshold = t * t - magnitude * (1 - ROUNDING_MARGIN);
    store<f32>(state, (radius < 0 ? 0 : 2 * t * errorRatio) as f32, STATE_ALLOWANCE);
  } else if (norm === JACCARD) {
    factor = t < 1 ? t / (2 - t) : 1;
    // X is an integer, so 0.25 covers all rounding and admits no other X.
    threshold = factor * magnitude + 0.25;
  }
  store<f64>(state, radius, STATE_RADIUS);
  store<f32>(state, factor as f32, STATE_FACTOR);
  store<f32>(state, (radius < 0 ? -Infinity : threshold) as f32, STATE_THRESHOLD);
}

/** A lower bound on the distance between the codes of a query and of four points, from their accumulator. */
@inline
function computeCodeDistance(type: i32, sums: v128, state: usize, terms: usize): v128 {
  const lowHalfMask = i32x4.splat(0xffff);
  if (type === CHEBYSHEV_CODES) return i32x4.max_u(v128.and(sums, lowHalfMask), i32x4.shr_u(sums, 16));
  const total = i32x4.extadd_pairwise_i16x8_u(sums);
  if (type !== MANHATTAN_CODES) return total;
  const querySum = v128.load32_splat(state, STATE_START);
  const bracket = v128.and(i32x4.sub(i32x4.min_s(querySum, v128.load(terms)), total), lowHalfMask);
  return i32x4.add(i32x4.abs(i32x4.sub(querySum, v128.load(terms))), i32x4.shl(bracket, 1));
}

/** All ones in the lanes of the four points that may be within the query's radius. `terms` addresses their first terms. */
@inline
export function testPoints(type: i32, sums: v128, state: usize, terms: usize): v128 {
  const factor = v128.load32_splat(state, STATE_FACTOR);
  const threshold = v128.load32_splat(state, STATE_THRESHOLD);
  const secondTerms = v128.load(terms, BLOCK_ROW_BYTES);
  if (!isDotProduct(type)) {
    const distances = f32x4.convert_i32x4_s(computeCodeDistance(type, sums, state, terms));
    return f32x4.le(f32x4.sub(distances, f32x4.mul(factor, secondTerms)), threshold);
  }
  const dots = f32x4.convert_i32x4_s(sums);
  const allowance = v128.load32_splat(state, STATE_ALLOWANCE);
  if (ASC_FEATURE_RELAXED_SIMD) {
    const bracket = f32x4.relaxed_madd(dots, factor, allowance);
    return f32x4.le(f32x4.relaxed_nmadd(bracket, v128.load(terms), secondTerms), threshold);
  }
  const bracket = f32x4.add(f32x4.mul(dots, factor), allowance);
  return f32x4.le(f32x4.sub(secondTerms, f32x4.mul(bracket, v128.load(terms))), threshold);
}
