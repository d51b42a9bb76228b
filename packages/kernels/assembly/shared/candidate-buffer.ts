// A candidate buffer carries one query's candidates from a kernel to the collector.
//
//   | pruning threshold f64 | count u32 | query index u32 | values f64 × capacity | rows u32 × capacity |
//
// Invariant: a point that was neither appended nor flushed is farther than the threshold, in the bounding norm.
import {
  CANDIDATE_BUFFER_COUNT,
  CANDIDATE_BUFFER_HEADER_BYTES,
  CANDIDATE_BUFFER_QUERY,
  CANDIDATE_BUFFER_THRESHOLD,
  CANDIDATE_BYTES,
} from "./constants";

/** The address of buffer `i` in an array of buffers. */
@inline
export function getCandidateBuffer(buffers: usize, capacity: i32, i: i32): usize {
  return buffers + i * (CANDIDATE_BUFFER_HEADER_BYTES + capacity * CANDIDATE_BYTES);
}

/** The distance beyond which points are pruned. */
@inline
export function getPruningThreshold(buffer: usize): f64 {
  return load<f64>(buffer, CANDIDATE_BUFFER_THRESHOLD);
}

/** Sets the distance beyond which points are pruned. */
@inline
export function setPruningThreshold(buffer: usize, threshold: f64): void {
  store<f64>(buffer, threshold, CANDIDATE_BUFFER_THRESHOLD);
}

/** The number of candidates. */
@inline
export function getCandidateCount(buffer: usize): i32 {
  return load<i32>(buffer, CANDIDATE_BUFFER_COUNT);
}

/** Sets the number of candidates. */
@inline
export function setCandidateCount(buffer: usize, count: i32): void {
  store<i32>(buffer, count, CANDIDATE_BUFFER_COUNT);
}

/** The address of the buffer's query among the float64 `queries`. */
@inline
export function getQueryAddress(buffer: usize, queries: usize, dimension: i32): usize {
  return queries + ((load<i32>(buffer, CANDIDATE_BUFFER_QUERY) * dimension) << 3);
}

/** The address of the candidates' rows. */
@inline
export function getCandidateRows(buffer: usize, capacity: i32): usize {
  return buffer + CANDIDATE_BUFFER_HEADER_BYTES + (capacity << 3);
}
