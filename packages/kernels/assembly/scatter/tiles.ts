// XᵀX for small integers, exactly, in tiles of 4 × 8 sums that stay in eight registers.
//
// A word holds one column's int16 values from two rows. Words come in groups of eight columns:
//
//   group 0                                             group 1
//   | c0 .. c7 of rows 0, 1 | c0 .. c7 of rows 2, 3 | … | c8 .. c15 of rows 0, 1 | …
import { SCATTER_GROUP_SIZE } from "./constants";

const GROUP_SIZE: usize = SCATTER_GROUP_SIZE;
const WORD_BYTES: usize = 4;
const STEP_BYTES: usize = GROUP_SIZE * WORD_BYTES;
const F64_BYTES: usize = 8;

/** Adds four int32 sums to the four float64 numbers at an address. */
@inline
function addFourSums(target: usize, sums: v128): void {
  const upper = v128.shuffle<i64>(sums, sums, 1, 1);
  v128.store(target, f64x2.add(v128.load(target), f64x2.convert_low_i32x4_s(sums)));
  v128.store(target, f64x2.add(v128.load(target, 16), f64x2.convert_low_i32x4_s(upper)), 16);
}

/** Adds one row of a tile. */
@inline
function addRow(target: usize, low: v128, high: v128): void {
  addFourSums(target, low);
  addFourSums(target + 4 * F64_BYTES, high);
}

/** Returns `sums` plus the products of two rows. */
@inline
function addDotProducts(sums: v128, x: v128, y: v128): v128 {
  return i32x4.add(sums, i32x4.dot_i16x8_s(x, y));
}

/** Adds the product of half a group and a group to the tile at `target`, whose rows are `stride` bytes apart. */
@inline
function addTile(target: usize, stride: usize, left: usize, right: usize, groupBytes: usize): void {
  let low0 = i32x4.splat(0);
  let low1 = low0;
  let low2 = low0;
  let low3 = low0;
  let high0 = low0;
  let high1 = low0;
  let high2 = low0;
  let high3 = low0;
  const end = left + groupBytes;
  do {
    const low = v128.load(right);
    const high = v128.load(right, 16);
    let word = v128.load32_splat(left);
    low0 = addDotProducts(low0, word, low);
    high0 = addDotProducts(high0, word, high);
    word = v128.load32_splat(left, WORD_BYTES);
    low1 = addDotProducts(low1, word, low);
    high1 = addDotProducts(high1, word, high);
    word = v128.load32_splat(left, 2 * WORD_BYTES);
    low2 = addDotProducts(low2, word, low);
    high2 = addDotProducts(high2, word, high);
    word = v128.load32_splat(left, 3 * WORD_BYTES);
    low3 = addDotProducts(low3, word, low);
    high3 = addDotProducts(high3, word, high);
    left += STEP_BYTES;
    right += STEP_BYTES;
  } while (left < end);
  addRow(target, low0, high0);
  addRow(target + stride, low1, high1);
  addRow(target + 2 * stride, low2, high2);
  addRow(target + 3 * stride, low3, high3);
}

/**
 * Adds XᵀX to the lower triangle of the square float64 matrix at `sums`. `columnCount` is a multiple of 8, there
 * is at least one pair of rows, and each of their sums must fit an int32.
 */
export function addScatter(sums: usize, words: usize, columnCount: usize, rowPairCount: usize): void {
  const groupBytes = rowPairCount * STEP_BYTES;
  for (let i: usize = 0; i < columnCount; i += GROUP_SIZE / 2) {
    const left = words + (i / GROUP_SIZE) * groupBytes + (i % GROUP_SIZE) * WORD_BYTES;
    for (let j: usize = 0; j <= i; j += GROUP_SIZE) {
      addTile(
        sums + (i * columnCount + j) * F64_BYTES,
        columnCount * F64_BYTES,
        left,
        words + (j / GROUP_SIZE) * groupBytes,
        groupBytes,
      );
    }
  }
}
