// Multi-probe: visits the buckets of all the tables, the most probable first, and lists each of their rows once.
//
// The probability that a neighbor hashes to a pair of vertices rises with the sum of the query's two projections on them.
// That sum is a bucket's score. Buckets are taken a band of scores at a time, which needs no heap and no sorting, and lets
// the cache misses of a band overlap.
//
//   probe state:  | axis scores i8 | each polytope's maximum score i32 | queue | visited bits |
//   queue entry:  | address of the bucket's start | table |, and once it is resolved: | address of its first row | their end |
import { appendUnvisited, markVisited } from "../shared/visited-set";
import { computeBucket } from "./bucket";
import { axisCount, getBucketRows, getBucketStarts, rowCount, tableCount } from "./layout";

/** A score counts in this fraction of a standard deviation. */
const SCORE_STEPS_PER_DEVIATION: f32 = 24;
/** The range of scores in a band. Each band holds about as many buckets as all those before it. */
const BAND_WIDTH = 8;
/** At least this many buckets are prefetched together. */
const PREFETCHED_BUCKET_COUNT = 32;
const ENTRY_BYTES = 8;
/** Offset in a queue entry: its table, or once it is resolved the end of its rows. */
const ENTRY_TABLE = 4;
const ENTRY_END = 4;

/** The query's float32 projections. */
let projections: usize = 0;
/** Their magnitudes, as int8 scores. */
let scores: usize = 0;
let maxScores: usize = 0;
let queue: usize = 0;
/** The first entry that is not read yet, and the end of the entries. */
let queueHead: usize = 0;
let queueTail: usize = 0;
let visitedBits: usize = 0;
/** The next buckets are those of this table whose scores are above `bandFloor` by at most `BAND_WIDTH`. */
let nextTable: i32 = 0;
let bandFloor: i32 = 0;

/** The bytes of the queue: one band of a table can hold every bucket whose vertices have the query's signs. */
@inline
function getQueueSize(): i32 {
  return (PREFETCHED_BUCKET_COUNT + axisCount * axisCount + 2) * ENTRY_BYTES;
}

/** The bytes of the probe state. */
@inline
export function getProbeStateSize(): i32 {
  return tableCount * (2 * axisCount + 8) + getQueueSize() + ((rowCount + 127) >> 7) * 16;
}

/** Converts four projections to int32 scores. */
@inline
function loadScores(address: usize): v128 {
  return i32x4.trunc_sat_f32x4_s(f32x4.mul(f32x4.abs(v128.load(address)), f32x4.splat(SCORE_STEPS_PER_DEVIATION)));
}

/** The maximum score of a polytope. Those of a table are numbered 2 × table and 2 × table + 1. */
@inline
function getMaxScore(polytope: i32): i32 {
  return load<i32>(maxScores + (polytope << 2));
}

/** The score of a table's best bucket. */
@inline
function getBestBucketScore(table: i32): i32 {
  return getMaxScore(2 * table) + getMaxScore(2 * table + 1);
}

/** Scores every axis, and returns the table with the best bucket. */
function scoreAxes(): i32 {
  let bestTable = 0;
  for (let polytope = 0; polytope < 2 * tableCount; polytope++) {
    let maxima = i8x16.splat(0);
    for (let axis = polytope * axisCount, end = axis + axisCount; axis < end; axis += 16) {
      const address = projections + (axis << 2);
      const axisScores = i8x16.narrow_i16x8_s(
        i16x8.narrow_i32x4_s(loadScores(address), loadScores(address + 16)),
        i16x8.narrow_i32x4_s(loadScores(address + 32), loadScores(address + 48)),
      );
      v128.store(scores + axis, axisScores);
      maxima = i8x16.max_s(maxima, axisScores);
    }
    maxima = i8x16.max_s(maxima, v128.shuffle<i64>(maxima, maxima, 1, 0));
    maxima = i8x16.max_s(maxima, i64x2.shr_u(maxima, 32));
    maxima = i8x16.max_s(maxima, i64x2.shr_u(maxima, 16));
    store<i32>(maxScores + (polytope << 2), i8x16.extract_lane_u(i8x16.max_s(maxima, i64x2.shr_u(maxima, 8)), 0) as i32);
    if (polytope & 1 && getBestBucketScore(polytope >> 1) > getBestBucketScore(bestTable)) bestTable = polytope >> 1;
  }
  return bestTable;
}

/** A bit for each of the 32 scores at `address` that is above `threshold`, or for 16 if that is `remainingCount`. */
@inline
function maskScoresAbove(address: usize, remainingCount: i32, threshold: i32): u32 {
  const thresholds = i8x16.splat(min(max(threshold, -1), 127) as i8);
  const highMask = i8x16.bitmask(i8x16.gt_s(v128.load(address, 16), thresholds)) << 16;
  return i8x16.bitmask(i8x16.gt_s(v128.load(address), thresholds)) | select(highMask, 0, remainingCount > 16);
}

/** The vertex with the query's sign on an axis of the polytope whose axes start at `firstAxis`. */
@inline
function getVertex(firstAxis: i32, axis: i32): i32 {
  return 2 * axis + (load<u32>(projections + ((firstAxis + axis) << 2)) >>> 31);
}

/** Enqueues at `output` the buckets of `table` in the band that lie on `axis` of its first polytope. Returns their end. */
@inline
function enqueueAxisBuckets(table: i32, axis: i32, output: usize): usize {
  const firstAxis = 2 * table * axisCount;
  const threshold = bandFloor - load<i8>(scores + firstAxis + axis);
  const starts = getBucketStarts(table) + ((getVertex(firstAxis, axis) * 2 * axisCount) << 2);
  let end = output;
  for (let group = 0; group < axisCount; group += 32) {
    const groupScores = scores + firstAxis + axisCount + group;
    const remainingCount = axisCount - group;
    let mask = maskScoresAbove(groupScores, remainingCount, threshold);
    mask ^= maskScoresAbove(groupScores, remainingCount, threshold + BAND_WIDTH);
    for (; mask; mask &= mask - 1, end += ENTRY_BYTES) {
      store<usize>(end, starts + (getVertex(firstAxis + axisCount, group + ctz(mask)) << 2));
      store<i32>(end, table, ENTRY_TABLE);
    }
  }
  return end;
}

/** Enqueues the next buckets at `output`, and prefetches their rows. The queue stays empty once all have been visited. */
function refillQueue(output: usize): void {
  let end = output;
  while (end < queue + PREFETCHED_BUCKET_COUNT * ENTRY_BYTES && bandFloor >= -BAND_WIDTH) {
    const table = nextTable;
    const threshold = bandFloor - getMaxScore(2 * table + 1);
    for (let group = 0; group < axisCount; group += 32) {
      let mask = maskScoresAbove(scores + 2 * table * axisCount + group, axisCount - group, threshold);
      for (; mask; mask &= mask - 1) end = enqueueAxisBuckets(table, group + ctz(mask), end);
    }
    nextTable = table + 1 < tableCount ? table + 1 : 0;
    if (nextTable === 0) bandFloor -= BAND_WIDTH;
  }
  let prefetched = 0;
  for (let entry = queue; entry < end; entry += ENTRY_BYTES) {
    const startAddress = load<usize>(entry);
    const rows = getBucketRows(load<i32>(entry, ENTRY_TABLE));
    const rowsStart = rows + (load<u32>(startAddress) << 2);
    const rowsEnd = rows + (load<u32>(startAddress, 4) << 2);
    store<usize>(entry, rowsStart);
    store<usize>(entry, rowsEnd, ENTRY_END);
    prefetched ^= load<i32>(rowsStart) ^ load<i32>(rowsEnd);
  }
  // WebAssembly has no prefetch instruction. Storing what was loaded keeps the loads from being optimized away.
  store<i32>(end, prefetched);
  queueHead = queue;
  queueTail = end;
}

/** Starts probing for a query with these projections. The `excludedCount` uint32 `excludedRows` are never listed. */
export function startProbing(polytopeProjections: usize, state: usize, excludedRows: usize, excludedCount: i32): void {
  projections = polytopeProjections;
  scores = state;
  maxScores = scores + 2 * tableCount * axisCount;
  queue = maxScores + (tableCount << 3);
  visitedBits = queue + getQueueSize();
  memory.fill(visitedBits, 0, ((rowCount + 31) >> 5) << 2);
  for (let i = 0; i < excludedCount; i++) markVisited(visitedBits, load<u32>(excludedRows + (i << 2)));
  nextTable = 0;
  const table = scoreAxes();
  bandFloor = getBestBucketScore(table) - BAND_WIDTH;
  // One of the query's own buckets comes first, since it is the most probable.
  store<usize>(queue, getBucketStarts(table) + (computeBucket(polytopeProjections, table) << 2));
  store<i32>(queue, table, ENTRY_TABLE);
  refillQueue(queue + ENTRY_BYTES);
}

/** Reads the next `count` bucket entries, and writes the new rows to `rows`, and one word after them. Returns their end. */
export function readBucketEntries(count: i32, rows: usize): usize {
  const bits = visitedBits;
  let remainingBytes: usize = count << 2;
  let output = rows;
  while (remainingBytes > 0) {
    if (queueHead === queueTail) refillQueue(queue);
    if (queueHead === queueTail) break;
    const start = load<usize>(queueHead);
    const end = start + min(load<usize>(queueHead, ENTRY_END) - start, remainingBytes);
    for (let address = start; address < end; address += 4) {
      const row = load<u32>(address);
      output = appendUnvisited(bits, row, output);
    }
    remainingBytes -= end - start;
    if (remainingBytes > 0) queueHead += ENTRY_BYTES;
    else store<usize>(queueHead, end);
  }
  return output;
}
