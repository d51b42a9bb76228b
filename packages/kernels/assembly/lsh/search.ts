// A search reads bucket entries, narrows them by their signatures, and narrows those by their 8-bit codes.
//
// Near neighbors appear in the first buckets, and distant ones keep appearing. So a search tracks the few points with the
// best signatures, and continues for as long as enough of them were found late. That spends reads where they gain recall.
//
//   scratch:  | query signature | workspace | probe state | rows u32 | their estimates f32 | candidates u64 |
import { getCandidateBuffer, getCandidateRows, getQueryAddress, setCandidateCount } from "../shared/candidate-buffer";
import { FLOAT64 } from "../shared/constants";
import { flush } from "../shared/host";
import { READS_PER_CODE_COMPARISON, SIGNATURE_BYTES } from "./constants";
import { estimateByCodes, estimateBySignatures } from "./estimate";
import { dimension, loadTables, rowCount } from "./layout";
import { getProbeStateSize, readBucketEntries, startProbing } from "./probe";
import { getPolytopeProjections, getWorkspaceSize, projectPoint } from "./project";
import { BUFFER_SIZE_FACTOR, mergeLowest, selectLowest } from "./select";

/** If all tracked points were found late, a search reads this many times its minimum in addition. */
const MAX_READ_MULTIPLIER = 12;
/** The number of tracked points, beyond those that are reranked. */
const CONVERGENCE_SAMPLE_SIZE = 10;
const MAX_READ_COUNT = 2_097_152;

/** The number of bucket entries that the current query has read. */
let readCount: i32 = 0;

/** The most bucket entries that a query reads. */
@inline
function getMaxReadCount(minReadCount: i32): i32 {
  return min(minReadCount * (MAX_READ_MULTIPLIER + 1), MAX_READ_COUNT);
}

/** The bytes of a list with 4 for each row that a query can find, and one more entry that is overwritten. */
@inline
function getRowListSize(minReadCount: i32): i32 {
  return (min(getMaxReadCount(minReadCount), rowCount) + 1) << 2;
}

/** The number of candidates whose codes are compared after `entryCount` bucket entries are read. */
@inline
function getComparisonCount(entryCount: i32, rerankCount: i32): i32 {
  return rerankCount + entryCount / READS_PER_CODE_COMPARISON;
}

/** The bytes of scratch memory that `search` needs. */
export function getSearchByteLength(descriptor: usize, minReadCount: i32, rerankCount: i32): i32 {
  loadTables(descriptor, 0);
  const maxComparisonCount = getComparisonCount(getMaxReadCount(minReadCount), rerankCount);
  const candidatesSize = (BUFFER_SIZE_FACTOR * (maxComparisonCount + CONVERGENCE_SAMPLE_SIZE)) << 3;
  return SIGNATURE_BYTES + getWorkspaceSize() + getProbeStateSize() + 2 * getRowListSize(minReadCount) + candidatesSize;
}

/** Lists rows and their estimates until few of the `trackedCount` best are in the later half. Returns the number of rows. */
function collectRows(signature: usize, minReadCount: i32, trackedCount: i32, rows: usize, estimates: usize, candidates: usize): i32 {
  const maxReadCount = getMaxReadCount(minReadCount);
  let length = 0;
  readCount = 0;
  for (let targetCount = min(minReadCount, maxReadCount); 8 * targetCount > 9 * readCount; ) {
    const previousLength = length;
    const stepSize = readCount === 0 ? targetCount : min(targetCount - readCount, (readCount + 1) >> 1);
    length = ((readBucketEntries(stepSize, rows + (length << 2)) - rows) >> 2) as i32;
    readCount += stepSize;
    estimateBySignatures(signature, rows, previousLength, length, estimates);
    const count = mergeLowest(estimates, previousLength, length, candidates, trackedCount);
    let lateCount = trackedCount - count;
    for (let i = 0; i < count; i++) lateCount += (2 * load<i32>(candidates + (i << 3)) >= length) as i32;
    const multiplier = 1 + ((MAX_READ_MULTIPLIER * lateCount) as f64) / trackedCount;
    targetCount = min((minReadCount as f64) * multiplier, maxReadCount) as i32;
  }
  return length;
}

/**
 * Writes up to `rerankCount` near rows to each of `bufferCount` candidate buffers, for its transformed float64 query. Each
 * query reads at least `minReadCount` bucket entries. The uint32 `excludedRows` are treated as absent. Returns the number
 * of entries that were read.
 */
export function search(
  descriptor: usize,
  block: usize,
  scratch: usize,
  minReadCount: i32,
  queries: usize,
  buffers: usize,
  bufferCount: i32,
  capacity: i32,
  rerankCount: i32,
  excludedRows: usize,
  excludedCount: i32,
): f64 {
  loadTables(descriptor, block);
  const signature = scratch;
  const workspace = signature + SIGNATURE_BYTES;
  const probeState = workspace + getWorkspaceSize();
  const rows = probeState + getProbeStateSize();
  const estimates = rows + getRowListSize(minReadCount);
  const candidates = estimates + getRowListSize(minReadCount);
  let totalReadCount: f64 = 0;
  for (let query = 0; query < bufferCount; query++) {
    const buffer = getCandidateBuffer(buffers, capacity, query);
    projectPoint(FLOAT64, getQueryAddress(buffer, queries, dimension), workspace, signature);
    startProbing(getPolytopeProjections(workspace), probeState, excludedRows, excludedCount);
    const length = collectRows(signature, minReadCount, rerankCount + CONVERGENCE_SAMPLE_SIZE, rows, estimates, candidates);
    totalReadCount += readCount;
    const comparisonCount = mergeLowest(estimates, 0, length, candidates, getComparisonCount(readCount, rerankCount));
    estimateByCodes(workspace, rows, candidates, comparisonCount);
    for (let start = 0, end = selectLowest(candidates, comparisonCount, rerankCount); start < end; start += capacity) {
      if (start > 0) flush(buffer);
      const count = min(capacity, end - start);
      for (let i = 0; i < count; i++) {
        store<u32>(getCandidateRows(buffer, capacity) + (i << 2), load<u32>(candidates + ((start + i) << 3)));
      }
      setCandidateCount(buffer, count);
    }
  }
  return totalReadCount;
}
