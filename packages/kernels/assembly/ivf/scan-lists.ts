// Passes queries over the lists that they probe, one list at a time, so that the queries share its memory traffic.
// Scanning each query's nearest list first would lower its key bound earlier, but the second pass costs more than that saves.
//
// The probe matrix has a bit for each list and query, list-major. Scratch memory:
//
//   | pool headers | probe matrix | queue u32 | widened code blocks |
import { getPointAddress } from "../scan/build";
import { BLOCK_ROW_BYTES, INT16_CODES, MAX_RUN_LENGTH } from "../scan/constants";
import {
  candidateMasks,
  codeBlockBytes,
  codeBlocks,
  codeType,
  getQueryState,
  MASK_STRIDE,
  STATE_ALLOWANCE,
  STATE_CODES,
  STATE_FACTOR,
  STATE_THRESHOLD,
  SUMS_STRIDE,
  tileSums,
  wordCount,
} from "../scan/layout";
import { needsWidening, scanFourQueries, scanOneQuery, widenCodeBlocks } from "../scan/tile";
import { markVisited } from "../shared/visited-set";
import { getStateMagnitude, getStateScale } from "./code-space";
import { toKey } from "./keys";
import { alignToCacheLine, listCount, listRanges, otherLists, positionRows } from "./layout";
import {
  POOL_COUNT,
  POOL_DUE_COUNT,
  POOL_HEADER_BYTES,
  POOL_KEY_BOUND,
  POOL_KEYS,
  POOL_ROWS,
  prunePool,
} from "./pool";

/** The code blocks of a run take at most about this many bytes. */
const RUN_BYTES = 49_152;

let pools: usize = 0;
let matrix: usize = 0;
let matrixRowBytes: usize = 0;
let queue: usize = 0;
let widenedBlocks: usize = 0;
let maxRunLength = 0;
let currentList = 0;
let allowedBits: usize = 0;
let pruningNeighborCount = 0;

/** The address of a list's bits in the probe matrix. */
@inline
function getMatrixRow(list: i32): usize {
  return matrix + list * matrixRowBytes;
}

/** The address of a query's pool header. */
@inline
export function getPool(query: i32): usize {
  return pools + query * POOL_HEADER_BYTES;
}

/** Lays out scratch memory from `start` for `queryCount` queries, with the code space selected. Returns its end. */
export function layOutProbes(start: usize, queryCount: i32): usize {
  pools = start;
  matrix = alignToCacheLine(getPool(queryCount));
  matrixRowBytes = ((queryCount + 31) >> 5) << 2;
  queue = getMatrixRow(listCount);
  widenedBlocks = alignToCacheLine(queue + (queryCount << 2));
  maxRunLength = min(8 * max(RUN_BYTES / (codeBlockBytes as i32), 1), MAX_RUN_LENGTH);
  return widenedBlocks + (needsWidening(codeType) ? 2 * getPointAddress(0, maxRunLength) : 0);
}

/** Removes all probes. */
export function clearProbes(): void {
  memory.fill(matrix, 0, queue - matrix);
}

/** Makes a query scan a list. */
@inline
export function addProbe(query: i32, list: i32): void {
  markVisited(getMatrixRow(list), query);
}

/** Makes the tile pass only the points below the key bound of a query's pool. */
export function updateTileTest(query: i32): void {
  const state = getQueryState(query);
  store<f32>(state, getStateScale(state) * 2, STATE_FACTOR);
  store<f32>(state, 0, STATE_ALLOWANCE);
  store<f32>(state, load<f32>(getPool(query), POOL_KEY_BOUND) - getStateMagnitude(state), STATE_THRESHOLD);
}

/** Appends to a query's pool the points that passed the tile in `slot`, among `length` positions from `start`. */
function collectHits(query: i32, slot: i32, start: i32, length: i32): void {
  const state = getQueryState(query);
  const pool = getPool(query);
  const firstTerms = getPointAddress(codeBlocks, start) + wordCount * BLOCK_ROW_BYTES;
  const sums = tileSums + slot * SUMS_STRIDE;
  const factor = load<f32>(state, STATE_FACTOR);
  const magnitude = getStateMagnitude(state);
  let count = load<i32>(pool, POOL_COUNT);
  for (let first = 0; first < length; first += 64) {
    let mask = load<u64>(candidateMasks + slot * MASK_STRIDE + (first >> 3));
    for (mask &= u64.MAX_VALUE >> max(first + 64 - length, 0); mask; mask &= mask - 1) {
      const index = first + (ctz(mask) as i32);
      const terms = getPointAddress(firstTerms, index);
      const product = (load<i32>(sums + (index << 2)) as f32) * factor * load<f32>(terms);
      const key = toKey(magnitude + load<f32>(terms, BLOCK_ROW_BYTES) - product);
      // The tile tested the key against the bound at the start of the run.
      if (key >= load<i32>(pool, POOL_KEY_BOUND)) continue;
      const row = load<u32>(positionRows + ((start + index) << 2));
      const otherList = load<u16>(otherLists + ((start + index) << 1)) as i32;
      const probesOtherList = (load<u8>(getMatrixRow(otherList) + (query >> 3)) as i32) >> (query & 7);
      // If the query has scanned the row's other list, it has met the row with the same key.
      let isKept = 1 - (probesOtherList & ((otherList < currentList) as i32));
      if (allowedBits) isKept &= load<u32>(allowedBits + ((row >> 5) << 2)) >> row;
      store<i32>(load<usize>(pool, POOL_KEYS) + (count << 2), key);
      store<u32>(load<usize>(pool, POOL_ROWS) + (count << 2), row);
      count += isKept;
      if (count < load<i32>(pool, POOL_DUE_COUNT)) continue;
      store<i32>(pool, count, POOL_COUNT);
      prunePool(pool, pruningNeighborCount);
      updateTileTest(query);
      count = load<i32>(pool, POOL_COUNT);
    }
  }
  store<i32>(pool, count, POOL_COUNT);
}

@inline
function getQueuedQuery(index: i32): i32 {
  return load<i32>(queue + (index << 2));
}

/** Passes the queued queries over `length` positions from `start`. */
function scanRun(start: i32, length: i32, queueLength: i32): void {
  const firstBlock = getPointAddress(codeBlocks, start);
  const blockCount = (length + 7) >> 3;
  const isWidened = needsWidening(codeType) && queueLength >= 3;
  if (isWidened) widenCodeBlocks(firstBlock, wordCount, blockCount, widenedBlocks);
  // The tile writes only the masks of `blockCount` blocks.
  for (let offset = 0; offset < 4 * MASK_STRIDE; offset += 16) v128.store(candidateMasks + offset, i32x4.splat(0));
  for (let i = 0; i < queueLength; ) {
    const slotCount = queueLength - i >= 3 ? min(queueLength - i, 4) : 1;
    if (slotCount === 1) {
      scanOneQuery(codeType, getQueryState(getQueuedQuery(i)), STATE_CODES, firstBlock, wordCount, blockCount);
    } else {
      scanFourQueries(
        isWidened ? INT16_CODES : codeType,
        getQueryState(getQueuedQuery(i)),
        getQueryState(getQueuedQuery(i + 1)),
        getQueryState(getQueuedQuery(i + 2)),
        getQueryState(getQueuedQuery(i + slotCount - 1)),
        STATE_CODES,
        isWidened ? widenedBlocks : firstBlock,
        isWidened ? 2 * wordCount : wordCount,
        blockCount,
      );
    }
    for (let slot = 0; slot < slotCount; slot++, i++) {
      const masks = candidateMasks + slot * MASK_STRIDE;
      if (v128.any_true(v128.or(v128.load(masks), v128.load(masks, 16)))) collectHits(getQueuedQuery(i), slot, start, length);
    }
  }
}

/** Fills the queue with the queries whose bits are set in a matrix row. Returns their number. */
@inline
function fillQueue(bits: usize): i32 {
  let length = 0;
  for (let offset: usize = 0; offset < matrixRowBytes; offset += 4) {
    for (let word = load<u32>(bits + offset); word; word &= word - 1) {
      store<u32>(queue + (length++ << 2), ((offset as u32) << 3) + ctz(word));
    }
  }
  return length;
}

/** Runs all probes. `allowedRowBits` is 0 or a bit for each row. `neighborCount` is passed to `prunePool`. */
export function scanLists(allowedRowBits: usize, neighborCount: i32): void {
  allowedBits = allowedRowBits;
  pruningNeighborCount = neighborCount;
  for (currentList = 0; currentList < listCount; currentList++) {
    const queueLength = fillQueue(getMatrixRow(currentList));
    if (queueLength === 0) continue;
    const end = load<i32>(listRanges + (currentList << 3), 4);
    for (let start = load<i32>(listRanges + (currentList << 3)); start < end; start += maxRunLength) {
      scanRun(start, min(end - start, maxRunLength), queueLength);
    }
  }
}
