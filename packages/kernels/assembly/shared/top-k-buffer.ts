// The smallest float64 keys inserted so far, sorted without branches: a binary heap is slower because of
// mispredictions.
//
// Inserting x into an ascending list replaces each entry by min(entry, max(previous entry, x)). A key block holds
// twelve keys in six vectors, in an order that makes the predecessors of one vector's keys the whole previous vector:
//
//   ranks: | 0, 6 | 1, 7 | 2, 8 | 3, 9 | 4, 10 | 5, 11 |
//
// The key that one block evicts is inserted into the next block.
import { interleaveLowLanes } from "./elements";

/** The number of keys in a block. */
export const KEY_BLOCK_LENGTH = 12;
/** The byte length of a block. */
export const KEY_BLOCK_BYTES = 96;

/** Returns the number of blocks that hold `count` keys. */
@inline
export function countKeyBlocks(count: i32): i32 {
  return (count + KEY_BLOCK_LENGTH - 1) / KEY_BLOCK_LENGTH;
}

/** Returns the byte offset of the key of this zero-based rank. */
@inline
export function getKeyOffset(rank: u32): usize {
  const indexInBlock = rank % KEY_BLOCK_LENGTH;
  return (rank / KEY_BLOCK_LENGTH) * KEY_BLOCK_BYTES + (indexInBlock % 6) * 16 + (indexInBlock / 6) * 8;
}

/** Fills the blocks with infinity. */
@inline
export function clearKeys(keys: usize, blockCount: i32): void {
  const empty = f64x2.splat(Infinity);
  for (let address = keys, end = keys + blockCount * KEY_BLOCK_BYTES; address < end; address += 48) {
    v128.store(address, empty);
    v128.store(address, empty, 16);
    v128.store(address, empty, 32);
  }
}

/** Returns two entries after the insertion of `key`. */
@inline
function computeEntries(entries: v128, before: v128, key: v128): v128 {
  return f64x2.pmin(entries, f64x2.pmax(before, key));
}

/**
 * Inserts a key for each set bit `i` of `mask`: the `i`-th float64 at `values`, with its `tagBits` replaced by `tag +
 * i`. The values are overwritten. None may be NaN or have its sign bit set.
 */
@inline
export function insertKeys(keys: usize, blockCount: i32, values: usize, mask: u32, tag: i32, tagBits: u64): void {
  // Infinity with a tag would be NaN.
  let maxKey = f64x2.splat(f64.MAX_VALUE);
  let tagMask = i64x2.splat(tagBits);
  let block = keys;
  const end = keys + blockCount * KEY_BLOCK_BYTES;
  do {
    let a = v128.load(block);
    let b = v128.load(block, 16);
    let c = v128.load(block, 32);
    let d = v128.load(block, 48);
    let e = v128.load(block, 64);
    let f = v128.load(block, 80);
    let remainingMask = mask;
    do {
      const i = ctz(remainingMask);
      const address = values + (i << 3);
      const key = v128.bitselect(i64x2.splat(tag + i), f64x2.pmin(v128.load64_splat(address), maxKey), tagMask);
      v128.store64_lane(address, f64x2.pmax(f, key), 1);
      // The first key has no predecessor, which max(x, x) = x expresses.
      const beforeFirst = interleaveLowLanes(key, f);
      f = computeEntries(f, e, key);
      e = computeEntries(e, d, key);
      d = computeEntries(d, c, key);
      c = computeEntries(c, b, key);
      b = computeEntries(b, a, key);
      a = computeEntries(a, beforeFirst, key);
      remainingMask &= remainingMask - 1;
    } while (remainingMask);
    v128.store(block, a);
    v128.store(block, b, 16);
    v128.store(block, c, 32);
    v128.store(block, d, 48);
    v128.store(block, e, 64);
    v128.store(block, f, 80);
    // An evicted key already has its tag.
    maxKey = f64x2.splat(Infinity);
    tagMask = i64x2.splat(0);
    block += KEY_BLOCK_BYTES;
  } while (block < end);
}

/**
 * Writes the tags of all keys to `output` as uint32, in order. Returns the number of keys that are finite and, without
 * their tags, at most `threshold`.
 */
@inline
export function listTags(keys: usize, blockCount: i32, tagBits: u64, threshold: f64, output: usize): i32 {
  const tags = i64x2.splat(tagBits);
  const thresholds = f64x2.pmin(f64x2.splat(threshold), f64x2.splat(f64.MAX_VALUE));
  let counts = i64x2.splat(0);
  for (let block = 0; block < blockCount; block++) {
    for (let i = 0; i < 3; i++) {
      const even = v128.load(keys + block * KEY_BLOCK_BYTES + (i << 5));
      const odd = v128.load(keys + block * KEY_BLOCK_BYTES + (i << 5), 16);
      const words = v128.shuffle<i32>(v128.and(even, tags), v128.and(odd, tags), 0, 4, 2, 6);
      const target = output + block * 4 * KEY_BLOCK_LENGTH + (i << 3);
      v128.store64_lane(target, words, 0);
      v128.store64_lane(target, words, 1, 2 * KEY_BLOCK_LENGTH);
      counts = i64x2.sub(counts, f64x2.le(v128.andnot(even, tags), thresholds));
      counts = i64x2.sub(counts, f64x2.le(v128.andnot(odd, tags), thresholds));
    }
  }
  return i32x4.extract_lane(counts, 0) + i32x4.extract_lane(counts, 2);
}
