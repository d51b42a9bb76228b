// Moves the hits of a tile, the points that passed its pruning test, into a query's candidate buffer.
//
// In a speculative pass (k > 0), each candidate also gets a high estimate of its distance, and the pruning threshold falls
// to the k-th smallest estimate. A wrong estimate costs time and never a result: TypeScript checks the final threshold
// against the exact k-th distance. In an exact pass the threshold falls only when a full buffer is flushed.
import {
  getCandidateCount,
  getCandidateRows,
  getPruningThreshold,
  getQueryAddress,
  setCandidateCount,
  setPruningThreshold,
} from "../shared/candidate-buffer";
import { ABSOLUTE_TOLERANCE, CANDIDATE_BUFFER_HEADER_BYTES } from "../shared/constants";
import { flush } from "../shared/host";
import { measure } from "../shared/measure";
import { clearKeys, countKeyBlocks, getKeyOffset, insertKeys } from "../shared/top-k-buffer";
import { ROUNDING_MARGIN, updatePruningTest } from "./bounds";
import { getPointAddress } from "./build";
import { BLOCK_ROW_BYTES, RECORD_HEADER_BYTES } from "./constants";
import {
  candidateMasks,
  coarseDimension,
  codeType,
  dimension,
  elementType,
  errorRatio,
  fineDimension,
  fineRecordBytes,
  fineRecordOffset,
  fineRecords,
  fullRecordBytes,
  fullRecordOffset,
  fullRecords,
  hitPositions,
  hitRows,
  inputScale,
  isDotProduct,
  keysOffset,
  MASK_STRIDE,
  norm,
  RECORD_ERROR,
  RECORD_MAGNITUDE,
  RECORD_SCALE,
  scaledVector,
  STATE_CANDIDATE_BUFFER,
  STATE_RADIUS,
  STATE_RECORD,
  storedRows,
  SUMS_STRIDE,
  tileSums,
  values,
  wordCount,
} from "./layout";

/** The threshold of a query whose buffer overflowed. No distance is within it, so TypeScript runs an exact pass. */
const SPECULATION_ABORTED: f64 = -1;

// The arguments of `search`.
let queries: usize = 0;
let capacity = 0;
let k = 0;
let allowedBits: usize = 0;
let keyBlockCount = 0;
/** The offset of the k-th smallest estimate in a query state. */
let kthKeyOffset: usize = 0;

/** Stores the arguments of `search` that the functions of this file use. */
@inline
export function setSearchArguments(queryVectors: usize, bufferCapacity: i32, speculativeK: i32, bits: usize): void {
  queries = queryVectors;
  capacity = bufferCapacity;
  k = speculativeK;
  allowedBits = bits;
  keyBlockCount = countKeyBlocks(k);
  kthKeyOffset = keysOffset + getKeyOffset(max(k - 1, 0));
}

/** Connects an encoded query state to its candidate buffer. */
export function initializeQueryState(state: usize, buffer: usize): void {
  store<usize>(state, buffer, STATE_CANDIDATE_BUFFER);
  clearKeys(state + keysOffset, keyBlockCount);
  updatePruningTest(state, getPruningThreshold(buffer));
}

/** Removes the candidates whose lower bound exceeds the buffer's pruning threshold. */
export function pruneCandidates(buffer: usize): void {
  const threshold = getPruningThreshold(buffer);
  if (threshold < 0) return;
  const rows = getCandidateRows(buffer, capacity);
  let keptCount = 0;
  for (let i = 0, count = getCandidateCount(buffer); i < count; i++) {
    const lowerBound = load<f64>(buffer + (i << 3), CANDIDATE_BUFFER_HEADER_BYTES);
    store<f64>(buffer + (keptCount << 3), lowerBound, CANDIDATE_BUFFER_HEADER_BYTES);
    store<i32>(rows + (keptCount << 2), load<i32>(rows + (i << 2)));
    keptCount += (lowerBound <= threshold) as i32;
  }
  setCandidateCount(buffer, keptCount);
}

/** Appends a row whose distance is at least `lowerBound`, and probably at most `estimate`. */
function addCandidate(state: usize, row: i32, lowerBound: f64, estimate: f64): void {
  const buffer = load<usize>(state, STATE_CANDIDATE_BUFFER);
  const threshold = getPruningThreshold(buffer);
  if (lowerBound > threshold || threshold < 0) return;
  const count = getCandidateCount(buffer);
  store<f64>(buffer + (count << 3), lowerBound, CANDIDATE_BUFFER_HEADER_BYTES);
  store<i32>(getCandidateRows(buffer, capacity) + (count << 2), row);
  setCandidateCount(buffer, count + 1);
  if (k > 0 && estimate < threshold) {
    // This margin exceeds the one that TypeScript adds, so an estimate that is exact passes its check.
    store<f64>(scaledVector, estimate * (1 + ROUNDING_MARGIN) + 2 * ABSOLUTE_TOLERANCE);
    insertKeys(state + keysOffset, keyBlockCount, scaledVector, 1, 0, 0);
    setPruningThreshold(buffer, min(threshold, load<f64>(state + kthKeyOffset)));
  }
  if (count + 1 < capacity) return;
  if (k === 0) flush(buffer);
  else pruneCandidates(buffer);
  if (4 * getCandidateCount(buffer) > 3 * capacity) setPruningThreshold(buffer, SPECULATION_ABORTED);
}

/** Writes the positions of the set bits among the first `length` of a candidate mask to `hitPositions`. Returns their count. */
@inline
export function listHitPositions(slot: i32, length: i32): i32 {
  const positions = hitPositions;
  let count = 0;
  for (let start = 0; start < length; start += 64) {
    let bits = load<u64>(candidateMasks + slot * MASK_STRIDE + (start >> 3));
    if (length - start < 64) bits &= ((1 as u64) << (length - start)) - 1;
    for (; bits; bits &= bits - 1) store<i32>(positions + (count++ << 2), start + (ctz(bits) as i32));
  }
  return count;
}

/** Fills `hitRows`, and removes the hits whose row is not allowed. Returns the count of the others. */
@inline
function listHitRows(hitCount: i32, runRows: usize, firstRow: i32): i32 {
  const positions = hitPositions;
  const rows = hitRows;
  const bits = allowedBits;
  let keptCount = 0;
  for (let i = 0; i < hitCount; i++) {
    const position = load<i32>(positions + (i << 2));
    const row = runRows ? load<i32>(runRows + (position << 2)) : firstRow + position;
    store<i32>(positions + (keptCount << 2), position);
    store<i32>(rows + (keptCount << 2), row);
    keptCount += bits ? ((load<u8>(bits + (row >> 3)) as i32) >> (row & 7)) & 1 : 1;
  }
  return keptCount;
}

/** Adds the hits of a full-dimension scan of dot-product codes, with bounds from the tile's sums. */
function addHitsBySums(state: usize, slot: i32, firstBlock: usize, hitCount: i32): void {
  const twiceQueryScale = 2.0 * load<f32>(state + STATE_RECORD, RECORD_SCALE);
  const queryMagnitude = load<f64>(state + STATE_RECORD, RECORD_MAGNITUDE);
  // In many dimensions the quantization error is nearly orthogonal to the difference vector, and hardly changes its norm.
  const likelyErrorFraction = min(1.0, 4 / sqrt(dimension as f64));
  const inverseScale = 1 / inputScale;
  for (let i = 0; i < hitCount; i++) {
    const position = load<i32>(hitPositions + (i << 2));
    const terms = getPointAddress(firstBlock, position) + BLOCK_ROW_BYTES * wordCount;
    const scale = load<f32>(terms) as f64;
    const lowerMagnitude = load<f32>(terms, BLOCK_ROW_BYTES) as f64;
    const dotProduct = load<i32>(tileSums + slot * SUMS_STRIDE + (position << 2));
    const square = queryMagnitude + lowerMagnitude - twiceQueryScale * scale * dotProduct;
    const error = errorRatio * scale + load<f32>(state + STATE_RECORD, RECORD_ERROR);
    // The threshold falls as hits are added, which prunes most of them before they cost two square roots.
    const maxDistance = getPruningThreshold(load<usize>(state, STATE_CANDIDATE_BUFFER)) * inputScale + error;
    if (square > maxDistance * maxDistance) continue;
    const upperSquare = square + 2 * ROUNDING_MARGIN * abs(lowerMagnitude) + error * error;
    const estimate = sqrt(max(upperSquare, 0)) + likelyErrorFraction * error;
    const lowerBound = sqrt(max(square, 0)) - error;
    addCandidate(state, load<i32>(hitRows + (i << 2)), lowerBound * inverseScale, estimate * inverseScale);
  }
}

/** Adds the hits of any other full-dimension scan. Their accumulators may have wrapped, so an estimate is the exact distance. */
function addHitsByDistances(state: usize, hitCount: i32): void {
  const query = getQueryAddress(load<usize>(state, STATE_CANDIDATE_BUFFER), queries, dimension);
  if (k > 0) measure(norm, elementType, query, dimension, storedRows, hitRows, hitCount, values);
  for (let i = 0; i < hitCount; i++) {
    const distance = k > 0 ? load<f64>(values + (i << 3)) : 0;
    addCandidate(state, load<i32>(hitRows + (i << 2)), distance, distance);
  }
}

/** The squared distance between two records of int16 codes. */
@inline
function computeSquaredDistance(a: usize, b: usize, recordBytes: usize): f64 {
  let evenSums = i32x4.splat(0);
  let oddSums = evenSums;
  let offset: usize = RECORD_HEADER_BYTES;
  for (; offset + 16 < recordBytes; offset += 32) {
    evenSums = i32x4.add(evenSums, i32x4.dot_i16x8_s(v128.load(a + offset), v128.load(b + offset)));
    oddSums = i32x4.add(oddSums, i32x4.dot_i16x8_s(v128.load(a + offset, 16), v128.load(b + offset, 16)));
  }
  if (offset < recordBytes) evenSums = i32x4.add(evenSums, i32x4.dot_i16x8_s(v128.load(a + offset), v128.load(b + offset)));
  let sums = i32x4.add(evenSums, oddSums);
  sums = i32x4.add(sums, v128.shuffle<i32>(sums, sums, 2, 3, 0, 1));
  const dotProduct = i32x4.extract_lane(sums, 0) + i32x4.extract_lane(sums, 1);
  const scaleProduct = (load<f32>(a, RECORD_SCALE) as f64) * load<f32>(b, RECORD_SCALE);
  return load<f64>(a, RECORD_MAGNITUDE) + load<f64>(b, RECORD_MAGNITUDE) - 2 * scaleProduct * dotProduct;
}

/** Keeps the `hitRows` whose records may be within `radius` of `queryRecord`, with their squared distances in `values`. */
function filterByRecords(queryRecord: usize, radius: f64, records: usize, recordBytes: usize, hitCount: i32): i32 {
  const rows = hitRows;
  const squares = values;
  const paddedRadius = radius + load<f32>(queryRecord, RECORD_ERROR);
  let keptCount = 0;
  // No branch depends on a result, so the CPU fetches the next record while it sums this one.
  for (let i = 0; i < hitCount; i++) {
    const row = load<i32>(rows + (i << 2));
    const record = records + row * recordBytes;
    const square = computeSquaredDistance(queryRecord, record, recordBytes);
    const maxDistance = paddedRadius + load<f32>(record, RECORD_ERROR);
    store<i32>(rows + (keptCount << 2), row);
    store<f64>(squares + (keptCount << 3), square);
    keptCount += (square <= maxDistance * maxDistance) as i32;
  }
  return keptCount;
}

/** Adds the hits of a projected scan that also pass the tests on their fine and full records. */
function addHitsByRecords(state: usize, hitCount: i32): void {
  const radius = load<f64>(state, STATE_RADIUS);
  let count = hitCount;
  if (fineDimension) count = filterByRecords(state + fineRecordOffset, radius, fineRecords, fineRecordBytes, count);
  count = filterByRecords(state + fullRecordOffset, radius, fullRecords, fullRecordBytes, count);
  const queryError = load<f32>(state + fullRecordOffset, RECORD_ERROR) as f64;
  const inverseScale = 1 / inputScale;
  for (let i = 0; i < count; i++) {
    const row = load<i32>(hitRows + (i << 2));
    const distance = sqrt(max(load<f64>(values + (i << 3)), 0));
    const error = queryError + load<f32>(fullRecords + row * fullRecordBytes, RECORD_ERROR);
    addCandidate(state, row, (distance - error) * inverseScale, (distance + error) * inverseScale);
  }
}

/**
 * Collects the hits of the tile's query number `slot` in a run of `length` points, whose code blocks start at `firstBlock`.
 * Their rows are the uint32 at `runRows` or, if that is 0, count from `firstRow`.
 */
@inline
export function collectCandidates(
  state: usize,
  slot: i32,
  firstBlock: usize,
  length: i32,
  runRows: usize,
  firstRow: i32,
): void {
  let hitCount = listHitPositions(slot, length);
  if (hitCount === 0) return;
  hitCount = listHitRows(hitCount, runRows, firstRow);
  if (coarseDimension) addHitsByRecords(state, hitCount);
  else if (isDotProduct(codeType)) addHitsBySums(state, slot, firstBlock, hitCount);
  else addHitsByDistances(state, hitCount);
  updatePruningTest(state, getPruningThreshold(load<usize>(state, STATE_CANDIDATE_BUFFER)));
}
