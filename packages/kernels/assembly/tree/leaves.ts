// Searches a leaf: computes the reduced distances of its rows (see bounds.ts), and keeps those within the threshold.
//
// The speculative pass keeps the smallest keys. A key is a reduced distance with the row index in its lowest bits, and
// the threshold is the k-th key, rounded up. A few keys beyond k hold near ties; if there are more ties, the reported
// threshold falls below the k-th distance, and JavaScript runs an exact pass. The exact pass appends rows to the
// candidate buffer, and flushes it when it is full.
//
//   scratch: | reduced distances: LEAF_CHUNK_ROW_COUNT × f64 | key blocks | float32 query |
import { EUCLIDEAN, FLOAT32, FLOAT64 } from "../shared/constants";
import { LEAF_CHUNK_ROW_COUNT, NODE_COUNT, NODE_TYPE, NODE_START, DUPLICATE_LEAF } from "./constants";
import { selectMinimum } from "../shared/elements";
import { flush } from "../shared/host";
import {
  KEY_BLOCK_BYTES,
  KEY_BLOCK_LENGTH,
  countKeyBlocks,
  clearKeys,
  insertKeys,
  getKeyOffset,
  listTags,
} from "../shared/top-k-buffer";
import {
  getCandidateCount,
  getPruningThreshold,
  getCandidateRows,
  setCandidateCount,
  setPruningThreshold,
} from "../shared/candidate-buffer";
import {
  preparePrefilterQuery,
  prefilterFloat32,
  getPrefilterScratchBytes,
  supportsPrefilter,
} from "./float32-prefilter";
import { dimension, computeNormDistances, norm, rowCount, getRowAddress, elementType } from "./layout";
import { computeSquaredDistances } from "./squared-distances";

/** The minimum number of keys that the speculative pass keeps beyond the k-th. */
const EXTRA_KEY_COUNT = 2;
/**
 * Slightly above the rounding tolerance that JavaScript adds to a distance, so that a correct threshold is confirmed.
 */
const THRESHOLD_FACTOR: f64 = 1.000001;

/** Scratch: the reduced distances of one chunk of a leaf. */
export let reducedDistances: usize = 0;
/** The number of distances computed since `initializeLeafSearch`. */
export let distanceCount: i64 = 0;

let keys: usize = 0;
let kthKey: usize = 0;
let keyBlockCount = 0;
let capacity = 0;
let maxDuplicateCount = 0;
let absoluteMargin: f64 = 0;
/** The bits of a key that hold the row index. */
let rowBits: u64 = 0;
let visitedFlags: usize = 0;
let usesPrefilter = false;

/** Converts a distance to a reduced distance. */
@inline
export function toReducedDistance(distance: f64): f64 {
  return norm === EUCLIDEAN ? distance * distance : distance;
}

/** Returns the scratch bytes that `initializeLeafSearch` needs. */
@inline
export function getLeafScratchBytes(k: i32): usize {
  return 8 * LEAF_CHUNK_ROW_COUNT + countKeyBlocks(k + EXTRA_KEY_COUNT) * KEY_BLOCK_BYTES + getPrefilterScratchBytes();
}

/** Sets the state that the queries of one call share. `searchTree` describes the parameters. */
@inline
export function initializeLeafSearch(
  k: i32,
  bufferCapacity: i32,
  duplicateLimit: i32,
  zeroRadius: f64,
  flags: usize,
  scratch: usize,
): void {
  reducedDistances = scratch;
  keys = reducedDistances + 8 * LEAF_CHUNK_ROW_COUNT;
  keyBlockCount = k ? countKeyBlocks(k + EXTRA_KEY_COUNT) : 0;
  kthKey = keys + getKeyOffset(max(k - 1, 0));
  capacity = bufferCapacity;
  maxDuplicateCount = duplicateLimit;
  // (a + b)² ≤ a²(1 + δ) + b²(1 + 1/δ), and THRESHOLD_FACTOR gives a δ of almost 10⁻⁶.
  absoluteMargin = norm === EUCLIDEAN ? zeroRadius * zeroRadius * 2e6 : 2 * zeroRadius;
  rowBits = ((1 as u64) << (32 - clz(rowCount))) - 1;
  visitedFlags = flags;
  usesPrefilter = norm === EUCLIDEAN && elementType === FLOAT32 && supportsPrefilter();
  distanceCount = 0;
}

/** Adds to `distanceCount`. */
@inline
export function addDistanceCount(count: i32): void {
  distanceCount += count;
}

/** `computeSquaredDistances`, specialized for two and three dimensions. */
@inline
function computeSquaredDistancesByDimension(
  rowType: i32,
  query: usize,
  firstRow: usize,
  count: i32,
  threshold: f64,
): u32 {
  if (dimension === 2)
    return computeSquaredDistances(rowType, 2, true, query, firstRow, count, threshold, reducedDistances);
  if (dimension === 3)
    return computeSquaredDistances(rowType, 3, true, query, firstRow, count, threshold, reducedDistances);
  return computeSquaredDistances(rowType, dimension, false, query, firstRow, count, threshold, reducedDistances);
}

/**
 * Writes the reduced distances of `count` rows. Returns a bit for each within `threshold`; higher bits are undefined.
 */
@inline
function evaluateChunk(isSquared: bool, query: usize, firstRow: usize, count: i32, threshold: f64): u32 {
  const output = reducedDistances;
  if (isSquared && elementType === FLOAT64)
    return computeSquaredDistancesByDimension(FLOAT64, query, firstRow, count, threshold);
  if (isSquared && elementType === FLOAT32)
    return computeSquaredDistancesByDimension(FLOAT32, query, firstRow, count, threshold);
  if (isSquared)
    return computeSquaredDistances(elementType, dimension, false, query, firstRow, count, threshold, output);
  computeNormDistances(query, firstRow, elementType, count, output);
  let rowMask: u32 = 0;
  for (let i = 0; i < count; i++) rowMask |= ((load<f64>(output + (i << 3)) <= threshold) as u32) << i;
  return rowMask;
}

/** Speculative pass: inserts the keys of the rows in `rowMask`, and returns the new threshold. */
@inline
function insertTopK(start: i32, rowMask: u32, threshold: f64): f64 {
  insertKeys(keys, keyBlockCount, reducedDistances, rowMask, start, rowBits);
  // While there are fewer than k keys this is NaN, and `pmin` returns its first operand.
  const kth = v128.or(v128.load64_splat(kthKey), i64x2.splat(rowBits));
  return selectMinimum(threshold, f64x2.extract_lane(kth, 0) * THRESHOLD_FACTOR + absoluteMargin);
}

/** Exact pass: appends the rows in `rowMask` to the candidate buffer, and returns the new threshold. */
@inline
function appendCandidates(candidateBuffer: usize, start: i32, rowMask: u32, threshold: f64): f64 {
  const candidateRows = getCandidateRows(candidateBuffer, capacity);
  let count = getCandidateCount(candidateBuffer);
  for (let remainingMask = rowMask; remainingMask; remainingMask &= remainingMask - 1)
    store<i32>(candidateRows + (count++ << 2), start + ctz(remainingMask));
  setCandidateCount(candidateBuffer, count);
  if (count + LEAF_CHUNK_ROW_COUNT <= capacity) return threshold;
  flush(candidateBuffer);
  return toReducedDistance(getPruningThreshold(candidateBuffer));
}

/** Starts the search of one query, and returns its threshold as a reduced distance. */
@inline
export function beginQuery(query: usize, candidateBuffer: usize): f64 {
  if (usesPrefilter) preparePrefilterQuery(query, keys + keyBlockCount * KEY_BLOCK_BYTES);
  clearKeys(keys, keyBlockCount);
  return toReducedDistance(getPruningThreshold(candidateBuffer));
}

/** Returns a word whose lowest `count` bits are set, for a count in 1..32. */
@inline
function getLowBitMask(count: i32): u32 {
  return (-1 as u32) >> (32 - count);
}

/** Evaluates a leaf's rows, and returns the new threshold. */
@inline
export function visitLeaf(
  isSquared: bool,
  node: usize,
  query: usize,
  candidateBuffer: usize,
  initialThreshold: f64,
): f64 {
  let threshold = initialThreshold;
  let start = load<i32>(node, NODE_START);
  let remainingCount = load<i32>(node, NODE_COUNT);
  // Identical rows tie, and ties are ordered by id, so only the first `maxDuplicateCount` can be neighbors.
  if (load<i32>(node, NODE_TYPE) === DUPLICATE_LEAF) remainingCount = min(remainingCount, maxDuplicateCount);
  if (visitedFlags) store<u8>(visitedFlags + start, 1);
  addDistanceCount(remainingCount);
  for (; remainingCount > 0; remainingCount -= LEAF_CHUNK_ROW_COUNT, start += LEAF_CHUNK_ROW_COUNT) {
    let firstRow = start;
    let count = min(remainingCount, LEAF_CHUNK_ROW_COUNT);
    if (isSquared && usesPrefilter) {
      const prefilterMask = prefilterFloat32(getRowAddress(firstRow), count, threshold) & getLowBitMask(count);
      if (prefilterMask === 0) continue;
      firstRow += ctz(prefilterMask);
      count = 32 - clz(prefilterMask) - ctz(prefilterMask);
    }
    const rowMask = evaluateChunk(isSquared, query, getRowAddress(firstRow), count, threshold) & getLowBitMask(count);
    if (rowMask)
      threshold = keyBlockCount
        ? insertTopK(firstRow, rowMask, threshold)
        : appendCandidates(candidateBuffer, firstRow, rowMask, threshold);
  }
  return threshold;
}

/**
 * Ends a speculative pass: lists the rows within `threshold`, nearest first, and reports up to where the list is
 * complete.
 */
@inline
export function endQuery(candidateBuffer: usize, threshold: f64): void {
  if (keyBlockCount === 0) return;
  const count = listTags(keys, keyBlockCount, rowBits, threshold, getCandidateRows(candidateBuffer, capacity));
  setCandidateCount(candidateBuffer, count);
  // Evicted keys are at least as large as the last key.
  const lastKey = reinterpret<f64>(load<u64>(keys + keyBlockCount * KEY_BLOCK_BYTES - 8) & ~rowBits);
  const completeThreshold = count === keyBlockCount * KEY_BLOCK_LENGTH ? lastKey / THRESHOLD_FACTOR : threshold;
  setPruningThreshold(
    candidateBuffer,
    selectMinimum(
      getPruningThreshold(candidateBuffer),
      norm === EUCLIDEAN ? sqrt(completeThreshold) : completeThreshold,
    ),
  );
}
