// Hashes of rows by their content: to find identical rows, and to order rows independently of their positions.

import type { Matrix } from "./matrix";
import { orderByKey } from "./order-statistics";
import { isSparse, type SparseMatrix } from "./sparse";

/** Dense rows, sparse rows, or an array of texts, records or arrays. */
export type RowCollection = Matrix | SparseMatrix | readonly unknown[];

/** A partition of rows into groups, which are numbered in order of first occurrence. */
export interface RowPartition {
  /** For each row, its group. */
  readonly groupIds: Uint32Array;
  /** For each group, its first row. */
  readonly firstRows: Uint32Array;
}

const floatView = /* @__PURE__ */ new Float64Array(1);
const wordView = /* @__PURE__ */ new Int32Array(floatView.buffer);
const lanes = /* @__PURE__ */ new Int32Array(2);

function mixWords(low: number, high: number): void {
  const first = Math.imul(lanes[0] ^ low, 0x85ebca6b) + lanes[1];
  const second = Math.imul(lanes[1] ^ high ^ (high >>> 16), 0xc2b2ae35) + (first >>> 13);
  lanes[0] = first ^ (second >>> 15);
  lanes[1] = second ^ (second >>> 16);
}

function mixNumber(value: number): void {
  // Adding 0 turns −0 into 0.
  floatView[0] = Number.isNaN(value) ? Number.NaN : value + 0;
  mixWords(wordView[0], wordView[1]);
}

function mixText(text: string): void {
  for (let i = 0; i < text.length; i++) mixWords(text.charCodeAt(i), i);
  mixWords(text.length, -1);
}

/** Values nested deeper than `depth` are left out, which also ends cycles. */
function mixValue(value: unknown, depth: number): void {
  if (typeof value === "number") mixNumber(value);
  else if (typeof value === "string") mixText(value);
  else if (typeof value !== "object" || value === null) mixText(`\0${String(value)}`);
  else if (value instanceof Date) mixNumber(value.getTime());
  else if (depth === 0) mixWords(0, -2);
  else if (Symbol.iterator in value) for (const item of value as Iterable<unknown>) mixValue(item, depth - 1);
  else {
    for (const key of Object.keys(value).sort()) {
      mixText(key);
      mixValue(Reflect.get(value, key), depth - 1);
    }
  }
}

function mixRow(rows: RowCollection, row: number): void {
  if ("length" in rows) mixValue(rows[row], 4);
  else if ("data" in rows) {
    const { data, cols } = rows;
    for (let i = row * cols, end = i + cols; i < end; i++) mixNumber(data[i]);
  } else {
    for (let i = rows.offsets[row]; i < rows.offsets[row + 1]; i++) {
      if (rows.values[i] === 0) continue;
      mixWords(rows.indices[i], 0);
      mixNumber(rows.values[i]);
    }
  }
}

/** The number of rows. */
export function getRowCount(rows: RowCollection): number {
  return "length" in rows ? rows.length : rows.rows;
}

/** A 53-bit hash of one row, together with the same row of each of `extraColumns`. */
export function hashRow(rows: RowCollection, row: number, extraColumns?: readonly RowCollection[]): number {
  lanes[0] = 0x243f6a88;
  lanes[1] = 0x13198a2e;
  mixRow(rows, row);
  if (extraColumns) for (const columns of extraColumns) mixRow(columns, row);
  mixWords(1, 2);
  mixWords(3, 4);
  return (lanes[0] >>> 11) * 2 ** 32 + (lanes[1] >>> 0);
}

function areSparseRowsEqual(a: SparseMatrix, rowA: number, b: SparseMatrix, rowB: number): boolean {
  const [endA, endB] = [a.offsets[rowA + 1], b.offsets[rowB + 1]];
  for (let i = a.offsets[rowA], j = b.offsets[rowB]; ; i++, j++) {
    while (i < endA && a.values[i] === 0) i++;
    while (j < endB && b.values[j] === 0) j++;
    if (i === endA || j === endB) return i === endA && j === endB;
    if (a.indices[i] !== b.indices[j] || a.values[i] !== b.values[j]) return false;
  }
}

/** Whether two rows of the same form and width are identical. NaN equals NaN. */
export function areRowsEqual(a: Matrix | SparseMatrix, rowA: number, b: Matrix | SparseMatrix, rowB: number): boolean {
  if (isSparse(a) || isSparse(b)) return isSparse(a) && isSparse(b) && areSparseRowsEqual(a, rowA, b, rowB);
  for (let column = 0; column < a.cols; column++) {
    const x = a.data[rowA * a.cols + column];
    const y = b.data[rowB * a.cols + column];
    if (x !== y && !Object.is(x, y)) return false;
  }
  return true;
}

/** A 32-bit hash of a dense row, several times faster than `hashRow`. Equal hashes prove nothing. */
function hashDenseRow({ data, cols }: Matrix, row: number): number {
  let hash = 0;
  for (let i = row * cols, end = i + cols; i < end; i++) {
    const value = data[i];
    floatView[0] = Number.isNaN(value) ? Math.PI : value + 0;
    hash = Math.imul((hash ^ (hash >>> 15)) + Math.imul(wordView[0], 0x85ebca6b), 0x9e3779b1) ^ wordView[1];
    hash = Math.imul(hash ^ (hash >>> 16), 0xc2b2ae35);
  }
  return hash ^ (hash >>> 15);
}

/** Groups identical rows. Rows of matrices are compared exactly, and those of arrays by their hashes. */
export function groupIdenticalRows(rows: RowCollection): RowPartition {
  const rowCount = getRowCount(rows);
  const groupIds = new Uint32Array(rowCount);
  const firstRows = new Uint32Array(rowCount);
  const groupHashes = new Float64Array(rowCount);
  // An open-addressing table of group id + 1, at most half full.
  const slots = new Uint32Array(2 ** (33 - Math.clz32(rowCount)));
  const mask = slots.length - 1;
  const isDense = "data" in rows;
  let groupCount = 0;
  for (let row = 0; row < rowCount; row++) {
    const hash = isDense ? hashDenseRow(rows, row) : hashRow(rows, row);
    let slot = hash & mask;
    for (; slots[slot] !== 0; slot = (slot + 1) & mask) {
      const group = slots[slot] - 1;
      if (groupHashes[group] === hash && ("length" in rows || areRowsEqual(rows, row, rows, firstRows[group]))) break;
    }
    if (slots[slot] === 0) {
      firstRows[groupCount] = row;
      groupHashes[groupCount] = hash;
      slots[slot] = ++groupCount;
    }
    groupIds[row] = slots[slot] - 1;
  }
  return { groupIds, firstRows: firstRows.slice(0, groupCount) };
}

/**
 * The row indices in a pseudorandom order that depends only on the content of `rows` and `extraColumns`, such as the
 * targets. A sum or a sample that is taken in this order is the same for every permutation of the rows.
 */
export function getCanonicalOrder(rows: RowCollection, ...extraColumns: RowCollection[]): Uint32Array {
  const hashes = new Float64Array(getRowCount(rows));
  for (let row = 0; row < hashes.length; row++) hashes[row] = hashRow(rows, row, extraColumns);
  return orderByKey(hashes);
}
