// The order of work in a scan. It takes one run of points at a time, and passes every query that needs the run over it while
// it is in the cache. In a full-dimension scan every query needs every run. In a projected scan the runs are the leaves,
// visited in rounds from near to far, so that the thresholds have fallen before the far leaves are tested.
//
// Scratch memory, after that of layout.ts:
//
//   full-dimension   | widened code blocks | gathered code blocks | gathered rows u32 | query indices u16 |
//   projected        | leaf bounds f32, query-major | queue length u32 of each leaf | queues u16, leaf-major |
import { getCandidateBuffer, getQueryAddress } from "../shared/candidate-buffer";
import { FLOAT64 } from "../shared/constants";
import { computeLeafBounds } from "./boxes";
import { getPointAddress } from "./build";
import { collectCandidates, initializeQueryState, pruneCandidates, setSearchArguments } from "./candidates";
import { BLOCK_ROW_BYTES, INT16_CODES, MAX_RUN_LENGTH, MIN_GATHER_QUERY_COUNT } from "./constants";
import { encodeVector } from "./encode";
import {
  coarseDimension,
  codeBlockBytes,
  codeBlocks,
  codeType,
  dimension,
  getQueryState,
  layOutScratch,
  leafCount,
  leafRanges,
  loadDescriptor,
  positionRows,
  rowCount,
  STATE_CODES,
  STATE_RADIUS,
  wordCount,
} from "./layout";
import { encodeFullRecord, getProjectionError, projectQueryStates } from "./projection";
import { needsWidening, scanFourQueries, scanOneQuery, widenCodeBlocks } from "./tile";

/** The code blocks of a full-dimension run take about this much of the L1 cache. */
const RUN_BYTES = 24_576;
/** The length of the first run of a full-dimension scan. All run lengths are multiples of it. */
const MIN_RUN_LENGTH = 32;
/** Round 0 visits the nearest leaf, and round r the leaves within r / ROUND_COUNT of the radius. */
const ROUND_COUNT = 4;

/** The maximum length of a run in a full-dimension scan. */
function getRunLength(): i32 {
  const minRunBytes = (MIN_RUN_LENGTH >> 3) * (codeBlockBytes as i32) * (needsWidening(codeType) ? 2 : 1);
  return min(MIN_RUN_LENGTH * max(RUN_BYTES / minRunBytes, 1), MAX_RUN_LENGTH);
}

/** The bytes of the code blocks of the longest run. */
@inline
function getRunBytes(): usize {
  return (getRunLength() >> 3) * codeBlockBytes;
}

/** The bytes of a 32-bit value for each leaf, padded to whole SIMD vectors. */
@inline
function getLeafArrayBytes(): usize {
  return 4 * ((leafCount + 3) & ~3);
}

/** The state of the query whose uint16 index is entry `i` of `queue`. */
@inline
function getQueuedState(queue: usize, i: i32): usize {
  return getQueryState(load<u16>(queue + (i << 1)));
}

/** Passes the queries in `queue` over a run, which `collectCandidates` describes. `widenedBlocks` is scratch memory. */
function scanRun(
  firstBlock: usize,
  length: i32,
  runRows: usize,
  firstRow: i32,
  queue: usize,
  queueLength: i32,
  widenedBlocks: usize,
): void {
  const blockCount = (length + 7) >> 3;
  const isWidened = needsWidening(codeType) && queueLength >= 4;
  if (isWidened) widenCodeBlocks(firstBlock, wordCount, blockCount, widenedBlocks);
  for (let i = 0; i < queueLength; ) {
    const groupSize = queueLength - i >= 4 ? 4 : 1;
    if (groupSize === 1) {
      scanOneQuery(codeType, getQueuedState(queue, i), STATE_CODES, firstBlock, wordCount, blockCount);
    } else {
      scanFourQueries(
        isWidened ? INT16_CODES : codeType,
        getQueuedState(queue, i),
        getQueuedState(queue, i + 1),
        getQueuedState(queue, i + 2),
        getQueuedState(queue, i + 3),
        STATE_CODES,
        isWidened ? widenedBlocks : firstBlock,
        isWidened ? 2 * wordCount : wordCount,
        blockCount,
      );
    }
    for (let slot = 0; slot < groupSize; slot++, i++) {
      collectCandidates(getQueuedState(queue, i), slot, firstBlock, length, runRows, firstRow);
    }
  }
}

/** The first allowed row from `start` on, or a number that is at least `rowCount`. */
@inline
function findAllowedRow(allowedBits: usize, start: i32): i32 {
  let row = start;
  while (row < rowCount) {
    const bits = load<u32>(allowedBits + ((row >> 5) << 2)) >> row;
    if (bits) return row + ctz(bits);
    row = (row | 31) + 1;
  }
  return row;
}

/** Copies the codes and terms of `row` to `position` of the code blocks at `target`. */
@inline
function gatherPoint(row: i32, target: usize, position: i32): void {
  const from = getPointAddress(codeBlocks, row);
  const to = getPointAddress(target, position);
  for (let offset: usize = 0, end = codeBlockBytes; offset < end; offset += BLOCK_ROW_BYTES) {
    store<u32>(to + offset, load<u32>(from + offset));
  }
}

function scanFullDimension(queryCount: i32, allowedBits: usize, scratch: usize): void {
  const maxLength = getRunLength();
  const gatheredBlocks = scratch + 2 * getRunBytes();
  const gatheredRows = gatheredBlocks + getRunBytes();
  const queue = gatheredRows + 4 * MAX_RUN_LENGTH;
  const gathers = allowedBits !== 0 && queryCount >= MIN_GATHER_QUERY_COUNT;
  for (let i = 0; i < queryCount; i++) store<u16>(queue + (i << 1), i);
  // A run is tested against the thresholds at its start. They fall fastest at first, so the first runs are short.
  for (let row = 0, limit = MIN_RUN_LENGTH; row < rowCount; limit = min(2 * limit, maxLength)) {
    if (gathers) {
      let length = 0;
      for (row = findAllowedRow(allowedBits, row); row < rowCount && length < limit; length++) {
        gatherPoint(row, gatheredBlocks, length);
        store<i32>(gatheredRows + (length << 2), row);
        row = findAllowedRow(allowedBits, row + 1);
      }
      scanRun(gatheredBlocks, length, gatheredRows, 0, queue, queryCount, scratch);
    } else {
      scanRun(getPointAddress(codeBlocks, row), min(limit, rowCount - row), 0, row, queue, queryCount, scratch);
      row += limit;
    }
  }
}

/** Appends a query to a leaf's queue, and sets its bound to NaN so that no later round appends it again. */
@inline
function enqueueQuery(query: i32, leaf: i32, bounds: usize, queueLengths: usize, queues: usize, queryCount: i32): void {
  const length = load<i32>(queueLengths + (leaf << 2));
  store<u16>(queues + ((leaf * queryCount + length) << 1), query);
  store<i32>(queueLengths + (leaf << 2), length + 1);
  store<f32>(bounds + (leaf << 2), NaN);
}

function scanLeaves(queryCount: i32, scratch: usize): void {
  const leafArrayBytes = getLeafArrayBytes();
  const queueLengths = scratch + queryCount * leafArrayBytes;
  const queues = queueLengths + leafArrayBytes;
  memory.fill(queueLengths, 0, leafArrayBytes);
  for (let round = 0; round <= ROUND_COUNT; round++) {
    for (let query = 0; query < queryCount; query++) {
      const state = getQueryState(query);
      const bounds = scratch + query * leafArrayBytes;
      if (round === 0) {
        enqueueQuery(query, computeLeafBounds(state, bounds), bounds, queueLengths, queues, queryCount);
        continue;
      }
      const radius = (load<f64>(state, STATE_RADIUS) + getProjectionError(state)) * 1.000001;
      const roundRadius = f32x4.splat(((radius * round) / ROUND_COUNT) as f32);
      for (let leaf = 0; leaf < leafCount; leaf += 4) {
        let mask = i32x4.bitmask(f32x4.le(v128.load(bounds + (leaf << 2)), roundRadius));
        for (; mask; mask &= mask - 1) enqueueQuery(query, leaf + ctz(mask), bounds, queueLengths, queues, queryCount);
      }
    }
    for (let leaf = 0; leaf < leafCount; leaf++) {
      const queueLength = load<i32>(queueLengths + (leaf << 2));
      if (queueLength === 0) continue;
      const start = load<i32>(leafRanges + (leaf << 3));
      const length = load<i32>(leafRanges + (leaf << 3), 4) - start;
      const queue = queues + ((leaf * queryCount) << 1);
      scanRun(getPointAddress(codeBlocks, start), length, positionRows + (start << 2), 0, queue, queueLength, 0);
      store<i32>(queueLengths + (leaf << 2), 0);
    }
  }
}

/** The bytes of scratch memory for `queryCount` queries, with this `speculativeK`. */
export function getScratchBytes(descriptor: usize, queryCount: i32, speculativeK: i32): usize {
  loadDescriptor(descriptor, 0);
  const bytes = layOutScratch(0, queryCount, speculativeK) + 2 * queryCount;
  if (coarseDimension) return bytes + getLeafArrayBytes() * (queryCount + (queryCount + 1) / 2 + 1);
  return bytes + 3 * getRunBytes() + 4 * MAX_RUN_LENGTH;
}

/**
 * Fills `queryCount` candidate buffers, at most 65,536, for the transformed float64 `queries`. `speculativeK` is 0 in an
 * exact pass. `allowedBits` is the address of a bit for each row that may be a candidate, or 0 if all may.
 */
export function search(
  descriptor: usize,
  block: usize,
  scratch: usize,
  queries: usize,
  buffers: usize,
  queryCount: i32,
  capacity: i32,
  speculativeK: i32,
  allowedBits: usize,
): void {
  loadDescriptor(descriptor, block);
  const freeScratch = layOutScratch(scratch, queryCount, speculativeK);
  setSearchArguments(queries, capacity, speculativeK, allowedBits);
  for (let i = 0; i < queryCount; i++) {
    const query = getQueryAddress(getCandidateBuffer(buffers, capacity, i), queries, dimension);
    if (coarseDimension) encodeFullRecord(query, FLOAT64, getQueryState(i));
    else encodeVector(query, FLOAT64, getQueryState(i), true);
  }
  if (coarseDimension) projectQueryStates(queryCount);
  for (let i = 0; i < queryCount; i++) initializeQueryState(getQueryState(i), getCandidateBuffer(buffers, capacity, i));
  if (coarseDimension) scanLeaves(queryCount, freeScratch);
  else scanFullDimension(queryCount, allowedBits, freeScratch);
  for (let i = 0; i < queryCount; i++) pruneCandidates(getCandidateBuffer(buffers, capacity, i));
}
