// The nodes that a search of a packed graph may expand next, as a bucket queue by estimated distance. Adding and removing
// take constant time and no branch that depends on the data; a binary heap took a fifth of the search time.
//
// A bucket is the exponent and the first 9 mantissa bits of a float32, so it is 0.2% wide: far less than the error of an
// estimate. It is a linked list of entries, which is valid only if its bit is set.
//
//   | a bit for each bucket, in words | the first entry of each bucket, u32 | entries |      entry:  | node u32 | next entry u32 |
import { markVisited, testBit } from "../shared/visited-set";
import { FRONTIER_BUCKET_COUNT, frontier, frontierCapacity, nodeCount, visitedBits } from "./layout";

const BUCKET_SHIFT = 14;
/** The buckets reach from 2⁻¹⁴ to 4 times the distance at which a search starts. The first and the last hold the rest. */
const BUCKETS_ABOVE_START = 1024;
/** The bucket of visited nodes, which is never read. */
const DISCARD_BUCKET = FRONTIER_BUCKET_COUNT - 1;
const FIRST_ENTRIES = FRONTIER_BUCKET_COUNT >> 3;
const ENTRIES = FIRST_ENTRIES + (FRONTIER_BUCKET_COUNT << 2);
const ENTRY_BYTES = 8;
const ENTRY_NEXT = 4;

let bucketBias = 0;
/** No bucket below this has an entry. */
let minBucket = 0;
let nextEntry: usize = 0;

/** The bucket of a distance, from its float32 `bits`. */
@inline
function getBucket(bits: i32, bias: i32): i32 {
  return min(max((bits >> BUCKET_SHIFT) - bias, 0), DISCARD_BUCKET - 1);
}

/** Empties the frontier, for a search that starts at `startDistance`. */
export function clearFrontier(startDistance: f32): void {
  bucketBias = (reinterpret<i32>(startDistance) >> BUCKET_SHIFT) + BUCKETS_ABOVE_START - FRONTIER_BUCKET_COUNT;
  minBucket = DISCARD_BUCKET;
  nextEntry = frontier + ENTRIES;
  memory.fill(frontier, 0, FIRST_ENTRIES);
}

/**
 * For each bit of `mask`, adds that one of the uint32 `nodes` at its float32 estimate, unless it is visited. A node may be
 * added several times. Nothing is added to a full frontier.
 */
export function addToFrontier(mask: i32, nodes: usize, estimates: usize): void {
  const buckets = frontier;
  const bits = visitedBits;
  const bias = bucketBias;
  const lastNode: u32 = nodeCount - 1;
  let entry = nextEntry;
  let lowest = minBucket;
  if (entry + 32 * ENTRY_BYTES > buckets + ENTRIES + frontierCapacity * ENTRY_BYTES) return;
  for (; mask; mask &= mask - 1) {
    const offset = ctz(mask) << 2;
    // The ids of a loaded graph are not validated.
    const node = min(load<u32>(nodes + offset), lastNode);
    const isVisited = testBit(bits, node);
    const bucket = getBucket(load<i32>(estimates + offset), bias) | (-isVisited & DISCARD_BUCKET);
    const wordAddress = buckets + ((bucket >> 5) << 2);
    const word = load<u32>(wordAddress);
    store<u32>(wordAddress, word | (1 << bucket));
    store<u32>(entry, node);
    store<u32>(entry, load<u32>(buckets + (bucket << 2), FIRST_ENTRIES) & -((word >> bucket) & 1), ENTRY_NEXT);
    store<u32>(buckets + (bucket << 2), entry, FIRST_ENTRIES);
    entry += (isVisited ^ 1) * ENTRY_BYTES;
    lowest = min(lowest, bucket);
  }
  nextEntry = entry;
  minBucket = lowest;
}

/**
 * Removes up to `maxCount` unvisited nodes with the lowest estimates, none above `threshold`. Marks them visited, writes
 * them to `output` and returns their number.
 */
export function takeFromFrontier(maxCount: i32, threshold: f32, output: usize): i32 {
  const buckets = frontier;
  const lastBucket = getBucket(reinterpret<i32>(threshold), bucketBias);
  let bucket = minBucket;
  let count = 0;
  while (count < maxCount && bucket <= lastBucket) {
    const wordAddress = buckets + ((bucket >> 6) << 3);
    const word = load<u64>(wordAddress);
    bucket = (bucket & ~63) + (ctz(word) as i32);
    if (word === 0 || bucket > lastBucket) continue;
    const entry = load<u32>(buckets + (bucket << 2), FIRST_ENTRIES);
    const next = load<u32>(entry, ENTRY_NEXT);
    store<u32>(buckets + (bucket << 2), next, FIRST_ENTRIES);
    store<u64>(wordAddress, word ^ (((next === 0) as u64) << (bucket as u64)));
    store<u32>(output + (count << 2), load<u32>(entry));
    count += markVisited(visitedBits, load<u32>(entry));
  }
  minBucket = bucket;
  return count;
}
