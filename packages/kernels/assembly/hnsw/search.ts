// Searches a graph for each query of a group, and lists the rows of the nearest nodes.
import { getCandidateBuffer, getCandidateRows, getQueryAddress, setCandidateCount } from "../shared/candidate-buffer";
import { flush } from "../shared/host";
import { testBit } from "../shared/visited-set";
import { beamLength, prefetchItems, searchLayer, startSearch, visitCount } from "./beam-search";
import { encodeQuery } from "./encode";
import {
  beam,
  dimension,
  getKeyNode,
  loadGraph,
  nodeCount,
  nodeRows,
  rowStride,
  signBitCount,
  topLayer,
} from "./layout";
import { searchPackedGraph } from "./packed-search";

/** The refinement reads the rest of a longer row in sequence, which the CPU prefetches. */
const MAX_PREFETCHED_ROW_BYTES = 256;

/** Writes to `buffer` the rows of the first `count` nodes of the beam, except those that `allowedBits` rejects. */
function writeCandidates(
  block: usize,
  buffer: usize,
  capacity: i32,
  count: i32,
  allowedBits: usize,
  isRefinedNext: bool,
): void {
  const rows = getCandidateRows(buffer, capacity);
  let length = 0;
  for (let i = 0; i < count; i++) {
    if (length === capacity) {
      setCandidateCount(buffer, length);
      flush(buffer);
      length = 0;
    }
    const row = load<u32>(nodeRows + (getKeyNode(load<u64>(beam + (i << 3))) << 2));
    store<u32>(rows + (length << 2), row);
    length += allowedBits ? testBit(allowedBits, row) : 1;
  }
  setCandidateCount(buffer, length);
  if (isRefinedNext) prefetchItems(block, rowStride, min<usize>(rowStride, MAX_PREFETCHED_ROW_BYTES), rows, length);
}

/**
 * Searches with a budget of `ef` for the `neighborCount` nearest nodes to the float64 query of each of `bufferCount`
 * candidate buffers, and writes the rows of the `rerankCount` nearest to the buffer. The uint32 `excludedRows` are treated
 * as absent. `allowedBits` has a bit for each row that may be written, or is 0. Returns the number of records that were read.
 */
export function search(
  descriptor: usize,
  block: usize,
  scratch: usize,
  ef: i32,
  queries: usize,
  buffers: usize,
  bufferCount: i32,
  capacity: i32,
  neighborCount: i32,
  rerankCount: i32,
  excludedRows: usize,
  excludedCount: i32,
  allowedBits: usize,
): f64 {
  loadGraph(descriptor, block, scratch, max(ef, rerankCount));
  let totalVisitCount: f64 = 0;
  for (let query = 0; query < bufferCount; query++) {
    const buffer = getCandidateBuffer(buffers, capacity, query);
    encodeQuery(getQueryAddress(buffer, queries, dimension));
    startSearch(nodeCount, excludedRows, excludedCount);
    if (signBitCount) totalVisitCount += searchPackedGraph(ef, neighborCount, rerankCount);
    else {
      for (let layer = topLayer; layer >= 0; layer--) searchLayer(layer, ef, layer ? 1 : ef, 0);
      totalVisitCount += visitCount;
    }
    writeCandidates(block, buffer, capacity, min(rerankCount, beamLength), allowedBits, bufferCount === 1);
  }
  return totalVisitCount;
}
