// Partitions a range of rows by a key, moving the rows and their ids. Both tree builders use it.
import { FLOAT64 } from "../shared/constants";
import { getByteLength, loadElement } from "../shared/elements";
import { dimension, idsAddress, getRowAddress, rowBytes, elementType } from "./layout";

/** Ranges of up to this many rows are split at their exact median. */
const MAX_EXACT_MEDIAN_ROWS = 64;
/** The maximum number of keys in a sample. */
const MAX_SAMPLE_SIZE = 127;
/** The scratch bytes that `splitAtMedian` needs. */
export const SPLIT_SCRATCH_BYTES = 8 * (MAX_SAMPLE_SIZE + 1);

/** Scratch: sampled keys. */
let sample: usize = 0;
/** The address of row 0's key. */
let keys: usize = 0;
let keyStride: usize = 0;
let keyType = 0;
/** Whether the keys are a separate float64 array, which must be permuted with the rows. */
let hasSeparateKeys = false;

/** Sets the scratch address of `splitAtMedian`. */
@inline
export function setSplitScratch(scratch: usize): void {
  sample = scratch;
}

/** Uses the coordinate on `axis` as the key. */
@inline
export function useAxisAsKey(axis: i32): void {
  keys = getRowAddress(0) + getByteLength(elementType, axis);
  keyStride = rowBytes;
  keyType = elementType;
  hasSeparateKeys = false;
}

/** Uses a float64 array, with an entry for each row, as the key. */
@inline
export function useArrayAsKey(array: usize): void {
  keys = array;
  keyStride = 8;
  keyType = FLOAT64;
  hasSeparateKeys = true;
}

/** Loads a row's key. */
@inline
export function loadKey(row: i32): f64 {
  return loadElement(keyType, keys + row * keyStride);
}

/**
 * Returns the `i`-th of `sampleSize` rows among the `count` from `start`. The steps are jittered against periodic data.
 */
@inline
export function getSampleRow(start: i32, count: i32, i: i32, sampleSize: i32): i32 {
  if (sampleSize === count) return start + i;
  const step = count / sampleSize;
  return start + i * step + (((((((start + i) as u32) * 0x9e3779b1) as u64) * step) >> 32) as i32);
}

/** Exchanges two values in memory. */
@inline
function swapValues<T>(a: usize, b: usize): void {
  const first = load<T>(a);
  store<T>(a, load<T>(b));
  store<T>(b, first);
}

/** Exchanges two byte ranges. */
@inline
function swapBytes(a: usize, b: usize, bytes: usize): void {
  let offset: usize = 0;
  for (; offset + 16 <= bytes; offset += 16) swapValues<v128>(a + offset, b + offset);
  if (bytes & 8) {
    swapValues<u64>(a + offset, b + offset);
    offset += 8;
  }
  if (bytes & 4) {
    swapValues<u32>(a + offset, b + offset);
    offset += 4;
  }
  for (; offset < bytes; offset++) swapValues<u8>(a + offset, b + offset);
}

/** `partitionRows`, inlined for one row size. Every row is swapped, because a branch would be unpredictable. */
@inline
function partitionFixedSize(bytes: usize, start: i32, end: i32, pivot: f64, inclusive: bool): i32 {
  const firstRow = getRowAddress(0);
  const firstId = idsAddress;
  const firstKey = keys;
  const stride = keyStride;
  const keyElementType = keyType;
  const swapsKeys = hasSeparateKeys;
  let front = start;
  for (let row = start; row < end; row++) {
    const key = loadElement(keyElementType, firstKey + row * stride);
    swapBytes(firstRow + row * bytes, firstRow + front * bytes, bytes);
    swapValues<u32>(firstId + (row << 2), firstId + (front << 2));
    if (swapsKeys) swapValues<f64>(firstKey + row * stride, firstKey + front * stride);
    front += (inclusive ? key <= pivot : key < pivot) as i32;
  }
  return front;
}

/**
 * Moves the rows whose keys are below `pivot`, or equal to it if `inclusive`, to the front. Returns the first other
 * row.
 */
export function partitionRows(start: i32, end: i32, pivot: f64, inclusive: bool): i32 {
  if (rowBytes === 16) return partitionFixedSize(16, start, end, pivot, inclusive);
  if (rowBytes === 24) return partitionFixedSize(24, start, end, pivot, inclusive);
  return partitionFixedSize(rowBytes, start, end, pivot, inclusive);
}

/** Returns the sampled key of this rank. Each iteration ranks one key without branches, and narrows the key range. */
function selectRank(count: i32, rank: i32): f64 {
  const first = sample;
  const end = first + (count << 3);
  store<f64>(end, NaN);
  let low = -Infinity;
  let high = Infinity;
  for (let address = first; address < end; address += 8) {
    const key = load<f64>(address);
    if (((key <= low) as i32) | ((key >= high) as i32)) continue;
    const keyPair = f64x2.splat(key);
    let lessCounts = i64x2.splat(0);
    let lessOrEqualCounts = lessCounts;
    for (let other = first; other < end; other += 16) {
      lessCounts = i64x2.sub(lessCounts, f64x2.lt(v128.load(other), keyPair));
      lessOrEqualCounts = i64x2.sub(lessOrEqualCounts, f64x2.le(v128.load(other), keyPair));
    }
    if (i32x4.extract_lane(lessCounts, 0) + i32x4.extract_lane(lessCounts, 2) > rank) high = key;
    else if (i32x4.extract_lane(lessOrEqualCounts, 0) + i32x4.extract_lane(lessOrEqualCounts, 2) <= rank) low = key;
    else return key;
  }
  return load<f64>(first);
}

/**
 * Reorders at least two rows so that no key before the returned row exceeds a key at or after it. If `exact`, that row
 * is the upper median. Otherwise it is in the middle half: a sampled median, or the nearby end of a range of equal
 * keys. Keys must be finite.
 */
export function splitAtMedian(start: i32, end: i32, exact: bool): i32 {
  const target = start + ((end - start) >> 1);
  const tolerance = exact ? 0 : (end - start) >> 2;
  let low = start;
  let high = end;
  while (true) {
    const count = high - low;
    const sampleSize = count <= MAX_EXACT_MEDIAN_ROWS ? count : count < 1024 ? 21 : MAX_SAMPLE_SIZE;
    for (let i = 0; i < sampleSize; i++)
      store<f64>(sample + (i << 3), loadKey(getSampleRow(low, count, i, sampleSize)));
    const pivot = selectRank(sampleSize, ((((target - low) as i64) * sampleSize) / count) as i32);
    const pivotStart = partitionRows(low, high, pivot, false);
    if (abs(pivotStart - target) <= tolerance) return pivotStart;
    if (pivotStart > target) {
      high = pivotStart;
      continue;
    }
    low = partitionRows(pivotStart, high, pivot, true);
    if (abs(low - target) <= tolerance) return low;
    if (low > target) return target;
  }
}

/** Returns an axis on which the rows are not all equal, or −1. */
export function findVaryingAxis(start: i32, end: i32): i32 {
  for (let row = start + 1; row < end; row++) {
    for (let axis = 0; axis < dimension; axis++) {
      const offset = getByteLength(elementType, axis);
      if (
        loadElement(elementType, getRowAddress(row) + offset) !==
        loadElement(elementType, getRowAddress(start) + offset)
      )
        return axis;
    }
  }
  return -1;
}
