// A pool holds the best rows that one query has met. Rows are appended unsorted, and pruned when the pool is due.
//
//   header   | keys address u32 | rows address u32 | count | count at which pruning is due | most rows kept | key limit |
//   arena    | keys i32 × capacity | rows u32 × capacity | the next pool ...
import { findKeyLimit, countKeys, MAX_KEY, prepareKeys, toKey } from "./keys";
import { quantizationStep } from "./layout";

/** Header field: the address of the keys. */
export const POOL_KEYS = 0;
/** Header field: the address of the rows. */
export const POOL_ROWS = 4;
/** Header field: the number of rows. */
export const POOL_COUNT = 8;
/** Header field: the count at which `prunePool` must be called. */
export const POOL_DUE_COUNT = 12;
/** Header field: the number of rows that pruning keeps at most, apart from its slack. */
export const POOL_MAX_KEPT = 16;
/** Header field: rows of this key or a greater one are not appended. */
export const POOL_KEY_BOUND = 20;
/** The bytes of a header. */
export const POOL_HEADER_BYTES = 32;

/** The rows that are appended between two prunings, besides half as many as the first kept. */
const MIN_PRUNING_INTERVAL = 24;
/**
 * Quantizing two vectors with step s gives their squared distance d² an error with a standard deviation of
 * 0.82 × s × d. A row is kept if its key exceeds that of the last neighbor by at most this multiple of s × d.
 */
const ERROR_MARGIN: f32 = 1.6;

@inline
function computeDueCount(keptCount: i32): i32 {
  return keptCount + (keptCount >> 1) + MIN_PRUNING_INTERVAL;
}

@inline
function getSlack(rank: i32): i32 {
  return rank >> 3;
}

/** The bytes in the arena of a pool that keeps `maxKeptCount` rows. */
@inline
export function getPoolByteLength(maxKeptCount: i32): usize {
  return 8 * ((computeDueCount(maxKeptCount + getSlack(maxKeptCount)) + 31) & ~15);
}

/** Starts an empty pool at the address `arena`, which is first pruned when it has more than `minKeptCount` rows. */
export function initializePool(pool: usize, arena: usize, minKeptCount: i32, maxKeptCount: i32): void {
  store<usize>(pool, arena, POOL_KEYS);
  store<usize>(pool, arena + (getPoolByteLength(maxKeptCount) >> 1), POOL_ROWS);
  store<i32>(pool, 0, POOL_COUNT);
  store<i32>(pool, computeDueCount(minKeptCount), POOL_DUE_COUNT);
  store<i32>(pool, maxKeptCount, POOL_MAX_KEPT);
  store<i32>(pool, MAX_KEY, POOL_KEY_BOUND);
}

/**
 * Keeps the rows with the least keys, and lowers the key bound. Unless `neighborCount` is 0, it keeps only those that
 * may be among that many nearest, given the error of the codes.
 */
export function prunePool(pool: usize, neighborCount: i32): void {
  const keys = load<usize>(pool, POOL_KEYS);
  const rows = load<usize>(pool, POOL_ROWS);
  const count = load<i32>(pool, POOL_COUNT);
  const maxKeptCount = load<i32>(pool, POOL_MAX_KEPT);
  if (count <= (neighborCount ? neighborCount : maxKeptCount)) return;
  prepareKeys(keys, count);
  let limit = MAX_KEY;
  if (neighborCount) {
    const squaredDistance = reinterpret<f32>(findKeyLimit(keys, count, neighborCount, neighborCount >> 4));
    limit = toKey(squaredDistance + ERROR_MARGIN * quantizationStep * (sqrt(squaredDistance) + quantizationStep));
  }
  let keptCount = neighborCount ? countKeys(keys, count, limit) : count;
  let tieCount = count;
  if (keptCount > maxKeptCount) {
    limit = findKeyLimit(keys, count, maxKeptCount, getSlack(maxKeptCount));
    tieCount = maxKeptCount + getSlack(maxKeptCount) - countKeys(keys, count, limit - 1);
  }
  keptCount = 0;
  for (let i = 0; i < count; i++) {
    const key = load<i32>(keys + (i << 2));
    store<i32>(keys + (keptCount << 2), key);
    store<i32>(rows + (keptCount << 2), load<i32>(rows + (i << 2)));
    if (key === limit) keptCount += (tieCount-- > 0) as i32;
    keptCount += (key < limit) as i32;
  }
  store<i32>(pool, keptCount, POOL_COUNT);
  store<i32>(pool, computeDueCount(keptCount), POOL_DUE_COUNT);
  store<i32>(pool, min(limit, load<i32>(pool, POOL_KEY_BOUND)), POOL_KEY_BOUND);
}
