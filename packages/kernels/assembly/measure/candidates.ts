// Operations on arrays of candidate buffers, whose layout is in shared/candidate-buffer.ts.

import {
  getCandidateBuffer,
  getCandidateCount,
  getCandidateRows,
  getPruningThreshold,
  getQueryAddress,
  setCandidateCount,
  setPruningThreshold,
} from "../shared/candidate-buffer";
import {
  ABSOLUTE_TOLERANCE,
  CANDIDATE_BUFFER_HEADER_BYTES,
  CANDIDATE_BUFFER_QUERY,
  RELATIVE_TOLERANCE,
} from "../shared/constants";
import { getByteLength } from "../shared/elements";
import { prefetchRows } from "../shared/prefetch";
import { measure } from "./distances";

/** Shorter rows are often adjacent or cached. */
const MIN_PREFETCHED_ROW_BYTES: usize = 256;
/** Longer lists come from exhaustive searches, whose rows are in order. */
const MAX_PREFETCHED_ROW_COUNT = 48;

/** Replaces the values in `count` buffers with the exact distances from their float64 `queries`. */
export function computeCandidateDistances(
  formula: i32,
  type: i32,
  queries: usize,
  dimension: i32,
  rows: usize,
  buffers: usize,
  count: i32,
  capacity: i32,
): void {
  const rowBytes = getByteLength(type, dimension);
  for (let i = 0; i < count; i++) {
    const buffer = getCandidateBuffer(buffers, capacity, i);
    const query = getQueryAddress(buffer, queries, dimension);
    const candidateRows = getCandidateRows(buffer, capacity);
    const candidateCount = getCandidateCount(buffer);
    const distances = buffer + CANDIDATE_BUFFER_HEADER_BYTES;
    if (rowBytes >= MIN_PREFETCHED_ROW_BYTES && candidateCount <= MAX_PREFETCHED_ROW_COUNT) {
      prefetchRows(rows, rowBytes, candidateRows, candidateCount, distances);
    }
    measure(formula, type, query, dimension, rows, candidateRows, candidateCount, distances);
  }
}

/** Empties `count` buffers, with no threshold. Their query indices are the uint32 at `order`, or count from `start`. */
export function resetCandidateBuffers(buffers: usize, count: i32, capacity: i32, order: usize, start: i32): void {
  for (let i = 0; i < count; i++) {
    const buffer = getCandidateBuffer(buffers, capacity, i);
    setPruningThreshold(buffer, Infinity);
    setCandidateCount(buffer, 0);
    store<i32>(buffer, order ? load<i32>(order + (i << 2)) : start + i, CANDIDATE_BUFFER_QUERY);
  }
}

/**
 * Writes the results of the refined buffers that need no collector, for a metric that is its own norm: the first `k`
 * distances increase strictly, all others are greater, and the k-th is within the threshold, tolerances included. They go
 * to `resultIds` and `resultDistances`, `k` entries for each query index. `ids` holds each row's id, or is 0 if the row is
 * the id. The indices of the other buffers go to `pending`. Returns their count.
 */
export function finalizeCandidates(
  buffers: usize,
  count: i32,
  capacity: i32,
  k: i32,
  ids: usize,
  resultIds: usize,
  resultDistances: usize,
  pending: usize,
): i32 {
  let pendingCount = 0;
  for (let i = 0; i < count; i++) {
    const buffer = getCandidateBuffer(buffers, capacity, i);
    const candidateCount = getCandidateCount(buffer);
    const rows = getCandidateRows(buffer, capacity);
    const resultStart = load<i32>(buffer, CANDIDATE_BUFFER_QUERY) * k;
    let isFinal = (candidateCount >= k) as i32;
    let previousDistance = -1.0;
    for (let rank = 0, end = min(k, candidateCount); rank < end; rank++) {
      const distance = load<f64>(buffer + (rank << 3), CANDIDATE_BUFFER_HEADER_BYTES);
      const row = load<i32>(rows + (rank << 2));
      store<i32>(resultIds + ((resultStart + rank) << 2), ids ? load<i32>(ids + (row << 2)) : row);
      store<f64>(resultDistances + ((resultStart + rank) << 3), distance);
      isFinal &= (distance > previousDistance) as i32;
      previousDistance = distance;
    }
    for (let rank = k; rank < candidateCount; rank++)
      isFinal &= (load<f64>(buffer + (rank << 3), CANDIDATE_BUFFER_HEADER_BYTES) > previousDistance) as i32;
    store<i32>(pending + (pendingCount << 2), i);
    isFinal &= (previousDistance * RELATIVE_TOLERANCE + ABSOLUTE_TOLERANCE <= getPruningThreshold(buffer)) as i32;
    pendingCount += 1 - isFinal;
  }
  return pendingCount;
}
