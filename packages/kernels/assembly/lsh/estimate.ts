// Two estimates of a point's distance from the query: a coarse one from its signature, and a fine one from its codes.
//
// Both are bound by memory latency. So each first reads the cache lines of several points, whose misses then overlap, and
// stores what it loaded where a result will go, which keeps those loads from being optimized away.
import { sumFloat32Lanes } from "../shared/float32-lanes";
import { SIGNATURE_BYTES } from "./constants";
import { featuresPerCoordinate, getRowCodes, hammingDistanceTable, paddedDimension, SIGNATURE_WEIGHT, signatures } from "./layout";
import { CANDIDATE_ESTIMATE } from "./select";

const PREFETCHED_SIGNATURE_COUNT = 128;
const PREFETCHED_CODE_COUNT = 16;

/** The Hamming distance between one 64-bit word of two signatures. */
@inline
function compareWord(a: usize, b: usize, word: i32): u64 {
  return popcnt(load<u64>(a + (word << 3)) ^ load<u64>(b + (word << 3)));
}

/** The Hamming distance between the 480 sign bits of two signatures. */
@inline
function compareSignatures(a: usize, b: usize): u32 {
  const front = compareWord(a, b, 0) + compareWord(a, b, 1) + compareWord(a, b, 2) + compareWord(a, b, 3);
  const back = compareWord(a, b, 4) + compareWord(a, b, 5) + compareWord(a, b, 6);
  return ((front + back) as u32) + popcnt(load<u32>(a, 56) ^ load<u32>(b, 56));
}

/** Writes a float32 estimate, which rises with the distance, for each of `rows` from index `start` up to `end`. */
export function estimateBySignatures(querySignature: usize, rows: usize, start: i32, end: i32, estimates: usize): void {
  const firstSignature = signatures;
  const squaredChords = hammingDistanceTable;
  for (let groupStart = start; groupStart < end; groupStart += PREFETCHED_SIGNATURE_COUNT) {
    const groupEnd = min(groupStart + PREFETCHED_SIGNATURE_COUNT, end);
    let prefetched = 0;
    for (let i = groupStart; i < groupEnd; i++) {
      prefetched ^= load<i32>(firstSignature + load<u32>(rows + (i << 2)) * SIGNATURE_BYTES);
    }
    store<i32>(estimates + (groupStart << 2), prefetched);
    for (let i = groupStart; i < groupEnd; i++) {
      const signature = firstSignature + load<u32>(rows + (i << 2)) * SIGNATURE_BYTES;
      const squaredChord = load<f32>(squaredChords + (compareSignatures(querySignature, signature) << 2));
      store<f32>(estimates + (i << 2), squaredChord * load<f32>(signature, SIGNATURE_WEIGHT));
    }
  }
}

/** The squared or absolute differences between four scaled coordinates and four int32 codes. */
@inline
function computeTerms(isEuclidean: bool, coordinates: v128, codes: v128, stepSizes: v128): v128 {
  const differences = f32x4.sub(f32x4.mul(f32x4.convert_i32x4_s(codes), stepSizes), coordinates);
  return isEuclidean ? f32x4.mul(differences, differences) : f32x4.abs(differences);
}

/** The squared Euclidean or the Manhattan distance from a scaled query to a row's codes. */
@inline
function computeCodeDistance(isEuclidean: bool, scaledQuery: usize, rowCodes: usize): f32 {
  const end = rowCodes + paddedDimension;
  const stepSizes = v128.load32_splat(end);
  let lowSums = f32x4.splat(0);
  let highSums = lowSums;
  for (let address = rowCodes, query = scaledQuery; address < end; address += 8, query += 32) {
    const codes = v128.load8x8_s(address);
    lowSums = f32x4.add(lowSums, computeTerms(isEuclidean, v128.load(query), i32x4.extend_low_i16x8_s(codes), stepSizes));
    highSums = f32x4.add(highSums, computeTerms(isEuclidean, v128.load(query, 16), i32x4.extend_high_i16x8_s(codes), stepSizes));
  }
  return sumFloat32Lanes(f32x4.add(lowSums, highSums));
}

/** Replaces each candidate's estimate with the one from its codes, and its index in `rows` with its row. */
export function estimateByCodes(scaledQuery: usize, rows: usize, candidates: usize, count: i32): void {
  const end = candidates + (count << 3);
  for (let groupStart = candidates; groupStart < end; groupStart += PREFETCHED_CODE_COUNT << 3) {
    const groupEnd = min(groupStart + (PREFETCHED_CODE_COUNT << 3), end);
    let prefetched = 0;
    for (let candidate = groupStart; candidate < groupEnd; candidate += 8) {
      const row = load<u32>(rows + (load<u32>(candidate) << 2));
      const rowCodes = getRowCodes(row);
      store<u32>(candidate, row);
      for (let line = 0; line < paddedDimension; line += 64) prefetched ^= load<i32>(rowCodes + line);
      prefetched ^= load<i32>(rowCodes + paddedDimension);
    }
    store<i32>(groupStart, prefetched, CANDIDATE_ESTIMATE);
    for (let candidate = groupStart; candidate < groupEnd; candidate += 8) {
      const rowCodes = getRowCodes(load<u32>(candidate));
      const estimate =
        featuresPerCoordinate === 1
          ? computeCodeDistance(true, scaledQuery, rowCodes)
          : computeCodeDistance(false, scaledQuery, rowCodes);
      store<f32>(candidate, estimate, CANDIDATE_ESTIMATE);
    }
  }
}
