// A matrix product in tiles of 4 × 4 sums, which stay in eight registers.
//
// Both operands come in groups of four rows, interleaved so that one step along the rows is 32 adjacent bytes:
//
//   group 0                                  group 1
//   | r0 r1 r2 r3 | r0 r1 r2 r3 | ... depth  | r4 r5 r6 r7 | ...
//
// Each lane is a separate sum, so every sum adds its terms in order and has the bits of a scalar loop.
import { PRODUCT_GROUP_SIZE } from "./constants";
import { getAddress, F64_BYTES, VECTOR_BYTES } from "./workspace";

const GROUP_SIZE: usize = PRODUCT_GROUP_SIZE;
const STEP_BYTES: usize = GROUP_SIZE * F64_BYTES;

/** Returns sums + x·y or, if `isRounded`, int64 sums plus the bits of x·y + 3. */
@inline
function multiplyAdd(isRounded: bool, sums: v128, x: v128, y: v128, offset: v128): v128 {
  return isRounded ? i64x2.add(sums, f64x2.add(f64x2.mul(x, y), offset)) : f64x2.add(sums, f64x2.mul(x, y));
}

/** Adds the product of two groups to the tile at `row0`, whose rows are `stride` bytes apart. */
@inline
function addTile(isRounded: bool, offset: v128, row0: usize, stride: usize, left: usize, right: usize, groupBytes: usize): void {
  const row1 = row0 + stride;
  const row2 = row1 + stride;
  const row3 = row2 + stride;
  let low0 = v128.load(row0);
  let low1 = v128.load(row1);
  let low2 = v128.load(row2);
  let low3 = v128.load(row3);
  let high0 = v128.load(row0, VECTOR_BYTES);
  let high1 = v128.load(row1, VECTOR_BYTES);
  let high2 = v128.load(row2, VECTOR_BYTES);
  let high3 = v128.load(row3, VECTOR_BYTES);
  const end = left + groupBytes;
  do {
    const low = v128.load(right);
    const high = v128.load(right, VECTOR_BYTES);
    let value = v128.load64_splat(left);
    low0 = multiplyAdd(isRounded, low0, value, low, offset);
    high0 = multiplyAdd(isRounded, high0, value, high, offset);
    value = v128.load64_splat(left, F64_BYTES);
    low1 = multiplyAdd(isRounded, low1, value, low, offset);
    high1 = multiplyAdd(isRounded, high1, value, high, offset);
    value = v128.load64_splat(left, 2 * F64_BYTES);
    low2 = multiplyAdd(isRounded, low2, value, low, offset);
    high2 = multiplyAdd(isRounded, high2, value, high, offset);
    value = v128.load64_splat(left, 3 * F64_BYTES);
    low3 = multiplyAdd(isRounded, low3, value, low, offset);
    high3 = multiplyAdd(isRounded, high3, value, high, offset);
    left += STEP_BYTES;
    right += STEP_BYTES;
  } while (left < end);
  storeRow(row0, low0, high0);
  storeRow(row1, low1, high1);
  storeRow(row2, low2, high2);
  storeRow(row3, low3, high3);
}

/** Writes one row of a tile. */
@inline
function storeRow(row: usize, low: v128, high: v128): void {
  v128.store(row, low);
  v128.store(row, high, VECTOR_BYTES);
}

/**
 * Adds a·bᵀ to the `rowCount` × `columnCount` matrix at `sums`. Both are multiples of 4, and `depth` ≥ 1.
 * When `a` and `b` are the same index the result is symmetric, and the tiles above the diagonal are skipped.
 */
export function addProduct(sums: usize, a: usize, b: usize, rowCount: usize, columnCount: usize, depth: usize): void {
  for (let i: usize = 0; i < rowCount; i += GROUP_SIZE) {
    const end = a === b ? i + GROUP_SIZE : columnCount;
    for (let j: usize = 0; j < end; j += GROUP_SIZE) {
      const tile = getAddress(sums + i * columnCount + j);
      addTile(false, f64x2.splat(0), tile, columnCount * F64_BYTES, getAddress(a + i * depth), getAddress(b + j * depth), depth * STEP_BYTES);
    }
  }
}

/**
 * Multiplies the packed rows at `a` by their `scales`, in place, and adds the bits of each term of a·aᵀ, plus 3, to the
 * lower triangle of the int64 matrix at `sums`. For terms in −1..1, these bits are a constant plus 2⁵¹ × the rounded term.
 * `offset` is that 3: V8 keeps a parameter in a register, but rebuilds a constant for each use.
 */
export function addRoundedProduct(sums: usize, a: usize, scales: usize, rowCount: usize, depth: usize, offset: f64): void {
  const offsets = f64x2.splat(offset);
  for (let i: usize = 0; i < rowCount; i += GROUP_SIZE) {
    const group = getAddress(a + i * depth);
    const low = v128.load(getAddress(scales + i));
    const high = v128.load(getAddress(scales + i), VECTOR_BYTES);
    for (let step = group; step < group + depth * STEP_BYTES; step += STEP_BYTES) {
      storeRow(step, f64x2.mul(v128.load(step), low), f64x2.mul(v128.load(step, VECTOR_BYTES), high));
    }
    for (let j: usize = 0; j <= i; j += GROUP_SIZE) {
      addTile(true, offsets, getAddress(sums + i * rowCount + j), rowCount * F64_BYTES, group, getAddress(a + j * depth), depth * STEP_BYTES);
    }
  }
}
