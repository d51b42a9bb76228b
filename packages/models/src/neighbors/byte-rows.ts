// Wide rows of integers in 0..255, such as pixels, descriptors and counts, are indexed as bytes. The distances are the
// same, and the copies that dominate a small fit move an eighth of the memory.
import { isSparse, MAX_COLS, type Matrix } from "@knnkit/core";
import type { Rows } from "./rows";

/** Narrower rows may get a tree, which is faster on floats. */
const MIN_COLUMN_COUNT = 49;

/** Copies `values` to `bytes` from `offset`. Returns false at the first that is not an integer in 0..255. */
function copyBytes(values: ArrayLike<number>, bytes: Uint8Array, offset: number): boolean {
  for (let i = 0; i < values.length; i++) {
    const value = values[i];
    if (typeof value !== "number" || (value & 255) !== value) return false;
    bytes[offset + i] = value;
  }
  return true;
}

/** `points` as a matrix of bytes if they are wide and all bytes. Any other input, valid or not, is returned as it is. */
export function narrowToBytes(points: Rows): Rows {
  if (typeof points !== "object" || points === null || isSparse(points)) return points;
  const isNested = Array.isArray(points);
  const { data, rows, cols } = isNested
    ? { data: points[0], rows: points.length, cols: points[0]?.length }
    : (points as Matrix);
  const isCandidate = cols >= MIN_COLUMN_COUNT && cols <= MAX_COLS && (data?.BYTES_PER_ELEMENT ?? 8) > 1;
  if (!isCandidate || (!isNested && !(ArrayBuffer.isView(data) && (data as Uint8Array).length === rows * cols)))
    return points;
  // The first row rules out most other data before the allocation.
  if (!copyBytes(isNested ? data : data.subarray(0, cols), new Uint8Array(cols), 0)) return points;
  const bytes = new Uint8Array(rows * cols);
  const isCopied = isNested
    ? points.findIndex((row, i) => !(row?.length === cols && copyBytes(row, bytes, i * cols))) < 0
    : copyBytes(data, bytes, 0);
  return isCopied ? { data: bytes, rows, cols } : points;
}
