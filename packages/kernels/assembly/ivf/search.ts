// A search: each query chooses its lists, the lists are scanned, and each query's pool becomes its candidates.
//
// Scratch memory, after that of layout.ts:
//
//   | list indices u32 | the scratch memory of scan-lists.ts | the arena of the pools |
import { dimension, getQueryState } from "../scan/layout";
import { getCandidateBuffer, getCandidateRows, getQueryAddress, setCandidateCount } from "../shared/candidate-buffer";
import { flush } from "../shared/host";
import { computeCentroidKeys, mapToCodeSpace } from "./code-space";
import { BUDGET_PER_GUARANTEED_PROBE, IvfCounter } from "./constants";
import { countKeys, listKeyIndices, maxKey, minKey, prepareKeys } from "./keys";
import {
  alignToCacheLine,
  codeVectors,
  getCentroidKeys,
  isProjected,
  listCount,
  listRanges,
  loadLists,
  selectCodeSpace,
  selectInputSpace,
} from "./layout";
import { getPoolByteLength, initializePool, POOL_COUNT, POOL_KEYS, POOL_ROWS, prunePool } from "./pool";
import { rescoreRows } from "./rescore";
import { addProbe, clearProbes, getPool, layOutProbes, scanLists, updateTileTest } from "./scan-lists";

/** A pool keeps at most this many rows for each neighbor, a few more, and one for each `ENTRIES_PER_KEPT_ROW` that it scans. */
const KEPT_ROWS_PER_NEIGHBOR = 3;
const MIN_EXTRA_KEPT_COUNT = 12;
const ENTRIES_PER_KEPT_ROW = 64;
const MAX_EXTRA_KEPT_COUNT = 8192;
/** The pools of a batch take at most this many bytes, besides the last four. A batch that needs more is split. */
const MAX_ARENA_BYTES: usize = 8_388_608;

let listIndices: usize = 0;
let counters: usize = 0;

@inline
function incrementCounter(counter: i32, amount: i32): void {
  store<f64>(counters + (counter << 3), load<f64>(counters + (counter << 3)) + amount);
}

/**
 * Whether a query scans the list whose centroid has this rank, from 1, and this key. The chance that a list holds a
 * neighbor falls with both: rank × (key / least key)⁴ ≤ budget scans a quarter fewer entries than a fixed rank does at the
 * same recall, on word vectors and on image descriptors.
 */
@inline
function isProbed(rank: i32, key: i32, budget: i32): bool {
  if (rank * BUDGET_PER_GUARANTEED_PROBE <= budget) return true;
  const ratio = reinterpret<f32>(key) / reinterpret<f32>(minKey);
  return (rank as f32) * (ratio * ratio) * (ratio * ratio) <= (budget as f32);
}

/** The greatest key of a list that is scanned, among prepared centroid keys. It may omit the last sixteenth of the lists. */
function findProbeLimit(keys: usize, budget: i32): i32 {
  let low = minKey;
  let high = maxKey;
  if (isProbed(listCount, high, budget)) return high;
  for (let lowCount = 1, highCount = listCount; highCount > lowCount + 1 + (lowCount >> 4) && high - low > 1; ) {
    const middle = low + ((high - low) >> 1);
    const middleCount = countKeys(keys, listCount, middle);
    if (isProbed(middleCount, middle, budget)) {
      low = middle;
      lowCount = middleCount;
    } else {
      high = middle;
      highCount = middleCount;
    }
  }
  return low;
}

/** Adds the probes of a query. Returns the number of entries in their lists. */
function chooseLists(query: i32, keys: usize, budget: i32): i32 {
  prepareKeys(keys, listCount);
  const probeCount = listKeyIndices(keys, listCount, findProbeLimit(keys, budget), listIndices);
  let entryCount = 0;
  for (let i = 0; i < probeCount; i++) {
    const list = load<i32>(listIndices + (i << 2));
    addProbe(query, list);
    entryCount += load<i32>(listRanges + (list << 3), 4) - load<i32>(listRanges + (list << 3));
  }
  return entryCount;
}

@inline
function computeMaxKeptCount(neighborCount: i32, entryCount: i32): i32 {
  const extraCount = min(MIN_EXTRA_KEPT_COUNT + entryCount / ENTRIES_PER_KEPT_ROW, MAX_EXTRA_KEPT_COUNT);
  return KEPT_ROWS_PER_NEIGHBOR * neighborCount + extraCount;
}

/** Rescores and prunes the pool of a query, and writes its rows to `buffer`. The input space is selected. */
function writeCandidates(query: i32, neighborCount: i32, buffer: usize, capacity: i32): void {
  const pool = getPool(query);
  const rows = load<usize>(pool, POOL_ROWS);
  if (isProjected()) {
    prunePool(pool, 0);
    rescoreRows(getQueryState(query), load<usize>(pool, POOL_KEYS), rows, load<i32>(pool, POOL_COUNT));
    incrementCounter(IvfCounter.rescored, load<i32>(pool, POOL_COUNT));
  }
  prunePool(pool, neighborCount);
  const count = load<i32>(pool, POOL_COUNT);
  incrementCounter(IvfCounter.refined, count);
  for (let start = 0; start < count; start += capacity) {
    if (start > 0) flush(buffer);
    const length = min(count - start, capacity);
    memory.copy(getCandidateRows(buffer, capacity), rows + (start << 2), length << 2);
    setCandidateCount(buffer, length);
  }
}

/** Lays out scratch memory. Returns the address of the arena. */
function layOutSearch(descriptor: usize, block: usize, scratch: usize, queryCount: i32): usize {
  listIndices = loadLists(descriptor, block, scratch, queryCount);
  return alignToCacheLine(layOutProbes(alignToCacheLine(listIndices + (listCount << 2)), queryCount));
}

/** The bytes of scratch memory for `queryCount` queries. */
export function getSearchByteLength(descriptor: usize, queryCount: i32, neighborCount: i32): usize {
  const maxPoolBytes = getPoolByteLength(computeMaxKeptCount(neighborCount, i32.MAX_VALUE));
  const arenaBytes = min<usize>(queryCount * maxPoolBytes, MAX_ARENA_BYTES + 4 * maxPoolBytes);
  return layOutSearch(descriptor, 0, 0, queryCount) + arenaBytes;
}

/**
 * Fills `queryCount` candidate buffers, whose transformed float64 queries are consecutive among `queries`. `allowedBits`
 * is the address of a bit for each row that may be a candidate, or 0 if all may. It adds its work to the `IvfCounter`s.
 */
export function search(
  descriptor: usize,
  block: usize,
  scratch: usize,
  queries: usize,
  buffers: usize,
  queryCount: i32,
  capacity: i32,
  budget: i32,
  neighborCount: i32,
  allowedBits: usize,
  counterArray: usize,
): void {
  const arena = layOutSearch(descriptor, block, scratch, queryCount);
  counters = counterArray;
  selectInputSpace();
  mapToCodeSpace(getQueryAddress(buffers, queries, dimension), queryCount);
  for (let first = 0, end = 0; first < queryCount; first = end) {
    selectCodeSpace();
    clearProbes();
    for (let address = arena; end < queryCount && ((end & 3) !== 0 || address - arena < MAX_ARENA_BYTES); end++) {
      if ((end & 3) === 0) computeCentroidKeys(codeVectors, end, queryCount);
      const entryCount = chooseLists(end, getCentroidKeys(end & 3), budget);
      const maxKeptCount = computeMaxKeptCount(neighborCount, entryCount);
      incrementCounter(IvfCounter.scanned, entryCount);
      initializePool(getPool(end), address, isProjected() ? maxKeptCount : neighborCount, maxKeptCount);
      updateTileTest(end);
      address += getPoolByteLength(maxKeptCount);
    }
    // The keys of a projection have no known error, so its pools keep as many rows as they may.
    scanLists(allowedBits, isProjected() ? 0 : neighborCount);
    selectInputSpace();
    for (let query = first; query < end; query++) {
      writeCandidates(query, neighborCount, getCandidateBuffer(buffers, capacity, query), capacity);
    }
  }
}
