// Selection among keys, without sorting. A key is an estimated squared distance: the bits of a float32 that is not
// negative, which order as int32 do. A bisection on their range counts four keys an instruction, and has no
// unpredictable branch. An array of keys has room for 16 more.

/** Greater than every key. It pads an array. */
const PADDING_KEY = i32.MAX_VALUE;
/** The greatest key: the bits of infinity. */
export const MAX_KEY = 0x7f80_0000;

/** The least key of the array that `prepareKeys` last saw. */
export let minKey = 0;
/** Its greatest key. */
export let maxKey = 0;

/** The key of a squared distance, which may be negative by rounding, or NaN in a damaged file. */
@inline
export function toKey(squaredDistance: f32): i32 {
  return min(max(reinterpret<i32>(squaredDistance), 0), MAX_KEY);
}

/** `toKey` for four squared distances. */
@inline
export function toKeys(squaredDistances: v128): v128 {
  return i32x4.min_s(i32x4.max_s(squaredDistances, i32x4.splat(0)), i32x4.splat(MAX_KEY));
}

/** Pads an array of at least one key for `countKeys`, and sets `minKey` and `maxKey`. */
export function prepareKeys(keys: usize, count: i32): void {
  const end = keys + (count << 2);
  let minima = v128.load32_splat(keys);
  let maxima = minima;
  v128.store(end, minima);
  for (let address = keys; address < end; address += 16) {
    minima = i32x4.min_s(minima, v128.load(address));
    maxima = i32x4.max_s(maxima, v128.load(address));
  }
  minima = i32x4.min_s(minima, v128.shuffle<i32>(minima, minima, 2, 3, 0, 1));
  maxima = i32x4.max_s(maxima, v128.shuffle<i32>(maxima, maxima, 2, 3, 0, 1));
  minKey = min(i32x4.extract_lane(minima, 0), i32x4.extract_lane(minima, 1));
  maxKey = max(i32x4.extract_lane(maxima, 0), i32x4.extract_lane(maxima, 1));
  for (let offset = 0; offset < 64; offset += 16) v128.store(end + offset, i32x4.splat(PADDING_KEY));
}

/** The sum of four int32 lanes. */
@inline
export function sumInt32Lanes(lanes: v128): i32 {
  const pairs = i32x4.add(lanes, v128.shuffle<i32>(lanes, lanes, 2, 3, 0, 1));
  return i32x4.extract_lane(pairs, 0) + i32x4.extract_lane(pairs, 1);
}

/** The number of prepared keys that are at most `limit`. */
@inline
export function countKeys(keys: usize, count: i32, limit: i32): i32 {
  const bound = i32x4.splat(limit + 1);
  let counts = i32x4.splat(0);
  for (let address = keys, end = keys + (count << 2); address < end; address += 64) {
    const first = i32x4.add(i32x4.gt_s(bound, v128.load(address)), i32x4.gt_s(bound, v128.load(address, 16)));
    const second = i32x4.add(i32x4.gt_s(bound, v128.load(address, 32)), i32x4.gt_s(bound, v128.load(address, 48)));
    counts = i32x4.sub(counts, i32x4.add(first, second));
  }
  return sumInt32Lanes(counts);
}

/** A limit that at least `rank` of the prepared keys meet, and at most `slack` more unless they tie. */
export function findKeyLimit(keys: usize, count: i32, rank: i32, slack: i32): i32 {
  let low = minKey - 1;
  let high = maxKey;
  for (let highCount = count; highCount > rank + slack && high - low > 1; ) {
    const middle = low + ((high - low) >> 1);
    const middleCount = countKeys(keys, count, middle);
    const isEnough = middleCount >= rank;
    low = select(low, middle, isEnough);
    high = select(middle, high, isEnough);
    highCount = select(middleCount, highCount, isEnough);
  }
  return high;
}

/** Writes the uint32 indices of the prepared keys that are at most `limit` to `target`. Returns their number. */
export function listKeyIndices(keys: usize, count: i32, limit: i32, target: usize): i32 {
  const bound = i32x4.splat(limit + 1);
  let length = 0;
  for (let first = 0; first < count; first += 16) {
    const address = keys + (first << 2);
    const low = i16x8.narrow_i32x4_s(i32x4.gt_s(bound, v128.load(address)), i32x4.gt_s(bound, v128.load(address, 16)));
    const high = i16x8.narrow_i32x4_s(
      i32x4.gt_s(bound, v128.load(address, 32)),
      i32x4.gt_s(bound, v128.load(address, 48)),
    );
    for (let mask = i8x16.bitmask(i8x16.narrow_i16x8_s(low, high)); mask; mask &= mask - 1) {
      store<i32>(target + (length++ << 2), first + ctz(mask));
    }
  }
  return length;
}
