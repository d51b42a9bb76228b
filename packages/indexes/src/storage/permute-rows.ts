import type { NumericTypedArray } from "@knnkit/core";

/** Rows of at least this many values are copied faster by `set` than by a loop. */
const MIN_BULK_COPY_LENGTH = 64;

/** Short rows are copied a column at a time, for this many rows, whose cache lines stay loaded between the columns. */
const TILE_ROW_COUNT = 256;

/** The inverse of `permutation`. An index that it lacks maps to its length. */
export function invertPermutation(permutation: Uint32Array): Uint32Array {
  const inverse = new Uint32Array(permutation.length).fill(permutation.length);
  for (let i = 0; i < permutation.length; i++) inverse[permutation[i]] = i;
  return inverse;
}

/** A loop this short keeps many cache misses in flight, which halves the time of a loop over each row's values. */
function scatterColumn(
  source: NumericTypedArray,
  target: NumericTypedArray,
  permutation: Uint32Array,
  firstRow: number,
  column: number,
  cols: number,
): void {
  const endRow = Math.min(firstRow + TILE_ROW_COUNT, permutation.length);
  for (let row = firstRow; row < endRow; row++) {
    target[Math.imul(permutation[row], cols) + column] = source[Math.imul(row, cols) + column];
  }
}

/**
 * Copies row `i` of `source` to row `permutation[i]` of `target`. Random writes stall the CPU less than random reads.
 * The arrays have the same length, and may differ in element type. Without a permutation the order is kept.
 */
export function permuteRows(
  source: NumericTypedArray,
  target: NumericTypedArray,
  permutation: Uint32Array | undefined,
): void {
  if (!permutation) {
    target.set(source);
    return;
  }
  const cols = Math.round(source.length / permutation.length);
  // Indices from 2³¹ on would overflow in `scatterColumn`.
  if (cols >= MIN_BULK_COPY_LENGTH || source.length >= 2 ** 31) {
    for (let row = 0; row < permutation.length; row++) {
      target.set(source.subarray(row * cols, (row + 1) * cols), permutation[row] * cols);
    }
    return;
  }
  for (let firstRow = 0; firstRow < permutation.length; firstRow += TILE_ROW_COUNT) {
    for (let column = 0; column < cols; column++) scatterColumn(source, target, permutation, firstRow, column, cols);
  }
}
