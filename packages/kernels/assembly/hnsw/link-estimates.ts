// Estimates the distances from a query to all the neighbors of a node, from codes that are stored with that node. This is
// the layout of SymphonyQG (Gou, Gao, Xu and Long 2025), with the estimator of RaBitQ (Gao and Long 2024).
//
// For a node c and its neighbor n = c + r, let s be the signs of the first `signBitCount` coordinates of r. After a random
// rotation, r·x ≈ f (s·x) with f = |r|² / (s·r), which is exact for x along r. So for a query q,
//
//   |q − n|² = |q − c|² + |r|² − 2 r·(q − c) ≈ |q − c|² + offset − factor (s·q),   offset = |r|² + factor (s·c),  factor = 2f
//
// and s·q is a sum of entries of lookup tables: one shuffle reads a table for sixteen links.
//
//   link group:  | node u32 × 32 | terms u32 × 32 | for each eight coordinates: sign bits u8 × 32 |
//   terms:       | offset bfloat16 | factor bfloat16 |     from the high bits down
import { LINK_GROUP_HEADER_BYTES, LINK_GROUP_SIZE } from "./constants";
import { linkEstimates, lookupTables, scaledVector, signBitCount } from "./layout";

/** Offset in a link group: the terms. */
export const GROUP_TERMS = 4 * LINK_GROUP_SIZE;
/** Table entries are in 0..2 × this, so four of them add up in a byte. */
const TABLE_BIAS = 31;

/** The value of one step of a table entry. */
let tableStepSize: f32 = 0;

/** The bytes of a link group. */
@inline
export function getLinkGroupStride(): usize {
  return LINK_GROUP_HEADER_BYTES + ((signBitCount * LINK_GROUP_SIZE) >> 3);
}

/** The sum of the magnitudes of the four float32 at `address`, in every lane. */
@inline
function sumMagnitudes(address: usize): v128 {
  const magnitudes = f32x4.abs(v128.load(address));
  const pairs = f32x4.add(magnitudes, v128.shuffle<f32>(magnitudes, magnitudes, 2, 3, 0, 1));
  return f32x4.add(pairs, v128.shuffle<f32>(pairs, pairs, 1, 0, 3, 2));
}

/** Fills the lookup tables from `scaledVector`. A set bit is a negative sign. */
export function writeLookupTables(): void {
  const byteLength: usize = signBitCount << 2;
  const query = scaledVector;
  const tables = lookupTables;
  let maxima = f32x4.splat(1e-18);
  for (let offset: usize = 0; offset < byteLength; offset += 16) maxima = f32x4.pmax(maxima, sumMagnitudes(query + offset));
  tableStepSize = f32x4.extract_lane(maxima, 0) / (TABLE_BIAS as f32);
  const factors = f32x4.splat(1 / tableStepSize);
  // Adding 1.5 × 2²³ rounds to an integer, and leaves it in the low bits.
  const rounder = f32x4.splat((TABLE_BIAS as f32) + 12_582_912);
  const byteMask = i32x4.splat(255);
  for (let offset: usize = 0; offset < byteLength; offset += 16) {
    const values = f32x4.mul(v128.load(query + offset), factors);
    const first = f32x4.mul(v128.shuffle<f32>(values, values, 0, 0, 0, 0), f32x4(1, -1, 1, -1));
    const firstTwo = f32x4.add(first, f32x4.mul(v128.shuffle<f32>(values, values, 1, 1, 1, 1), f32x4(1, 1, -1, -1)));
    const third = v128.shuffle<f32>(values, values, 2, 2, 2, 2);
    const fourth = v128.shuffle<f32>(values, values, 3, 3, 3, 3);
    const sum = f32x4.add(fourth, third);
    const difference = f32x4.sub(fourth, third);
    const low = i16x8.narrow_i32x4_s(
      v128.and(f32x4.add(f32x4.add(firstTwo, sum), rounder), byteMask),
      v128.and(f32x4.add(f32x4.add(firstTwo, difference), rounder), byteMask),
    );
    const high = i16x8.narrow_i32x4_s(
      v128.and(f32x4.add(f32x4.sub(firstTwo, difference), rounder), byteMask),
      v128.and(f32x4.add(f32x4.sub(firstTwo, sum), rounder), byteMask),
    );
    v128.store(tables + offset, i8x16.narrow_i16x8_u(low, high));
  }
}

/** Reads `table` at sixteen indices below 16. Both instructions then give the same result. */
@inline
function lookUp(table: v128, indices: v128): v128 {
  if (ASC_FEATURE_RELAXED_SIMD) return i8x16.relaxed_swizzle(table, indices);
  return i8x16.swizzle(table, indices);
}

/** For sixteen links, the sum of the entries of two tables that the two nibbles of their sign `bits` select. */
@inline
function lookUpByte(lowTable: v128, highTable: v128, bits: v128, nibbleMask: v128): v128 {
  const lowEntries = lookUp(lowTable, v128.and(bits, nibbleMask));
  return i8x16.add(lowEntries, lookUp(highTable, v128.and(i16x8.shr_u(bits, 4), nibbleMask)));
}

/** Writes the estimates of four links from their int32 table `sums`. Returns a bit for each that is below `thresholds`. */
@inline
function estimateFour(sums: v128, terms: usize, nodeDistances: v128, thresholds: v128, output: usize): i32 {
  const products = f32x4.mul(f32x4.convert_i32x4_s(sums), f32x4.splat(tableStepSize));
  const offsets = v128.load(terms);
  const estimates = f32x4.sub(f32x4.add(nodeDistances, offsets), f32x4.mul(i32x4.shl(offsets, 16), products));
  v128.store(output, estimates);
  return i32x4.bitmask(f32x4.lt(estimates, thresholds));
}

/**
 * The same for sixteen links. `wordSums` has the sums of their bytes as 16-bit words, and `oddSums` those of the high bytes.
 */
@inline
function estimateSixteen(wordSums: v128, oddSums: v128, terms: usize, distances: v128, thresholds: v128, output: usize): i32 {
  const biases = i16x8.splat((TABLE_BIAS * (signBitCount >> 2)) as i16);
  const even = i16x8.sub(i16x8.sub(wordSums, i16x8.shl(oddSums, 8)), biases);
  const odd = i16x8.sub(oddSums, biases);
  const low = v128.shuffle<i16>(even, odd, 0, 8, 1, 9, 2, 10, 3, 11);
  const high = v128.shuffle<i16>(even, odd, 4, 12, 5, 13, 6, 14, 7, 15);
  return (
    estimateFour(i32x4.extend_low_i16x8_s(low), terms, distances, thresholds, output) |
    (estimateFour(i32x4.extend_high_i16x8_s(low), terms + 16, distances, thresholds, output + 16) << 4) |
    (estimateFour(i32x4.extend_low_i16x8_s(high), terms + 32, distances, thresholds, output + 32) << 8) |
    (estimateFour(i32x4.extend_high_i16x8_s(high), terms + 48, distances, thresholds, output + 48) << 12)
  );
}

/**
 * Writes to `linkEstimates` the estimated squared distances to the nodes of a link `group`, whose own node is at
 * `nodeDistance`. Returns a bit for each estimate that is below `threshold`.
 */
export function estimateLinkGroup(group: usize, nodeDistance: f32, threshold: f32): i32 {
  // The second term is 0. It keeps the mask in a register, where V8 would rebuild a constant in each iteration.
  const nibbleMask = i8x16.splat((15 + (signBitCount & 15)) as i8);
  let lowWordSums = i16x8.splat(0);
  let lowOddSums = lowWordSums;
  let highWordSums = lowWordSums;
  let highOddSums = lowWordSums;
  let tables = lookupTables;
  let signs = group + LINK_GROUP_HEADER_BYTES;
  const end = group + getLinkGroupStride();
  do {
    const first = v128.load(tables);
    const second = v128.load(tables, 16);
    let low = lookUpByte(first, second, v128.load(signs), nibbleMask);
    let high = lookUpByte(first, second, v128.load(signs, 16), nibbleMask);
    const third = v128.load(tables, 32);
    const fourth = v128.load(tables, 48);
    low = i8x16.add(low, lookUpByte(third, fourth, v128.load(signs, 32), nibbleMask));
    high = i8x16.add(high, lookUpByte(third, fourth, v128.load(signs, 48), nibbleMask));
    lowWordSums = i16x8.add(lowWordSums, low);
    lowOddSums = i16x8.add(lowOddSums, i16x8.shr_u(low, 8));
    highWordSums = i16x8.add(highWordSums, high);
    highOddSums = i16x8.add(highOddSums, i16x8.shr_u(high, 8));
    tables += 64;
    signs += 64;
  } while (signs < end);
  const distances = f32x4.splat(nodeDistance);
  const thresholds = f32x4.splat(threshold);
  const terms = group + GROUP_TERMS;
  const output = linkEstimates;
  return (
    estimateSixteen(lowWordSums, lowOddSums, terms, distances, thresholds, output) |
    (estimateSixteen(highWordSums, highOddSums, terms + 64, distances, thresholds, output + 64) << 16)
  );
}
