// Rows that are mostly zeros, in compressed sparse row (CSR) form, and their validation.
import { checkInteger, checkNoOptions, checkOptions, createValueError } from "./checks";
import { createRangeError, type ErrorLocation, formatLocation } from "./errors";
import { MAX_COLS, MAX_ROWS, MAX_SPARSE_COLS } from "./limits";
import { createMatrix, type Matrix, type Points, type Vector } from "./matrix";
import { checkVector, createDimensionError, createNonFiniteError, type PointRules, toMatrix } from "./points";

/** One sparse row: `values[i]` is in column `indices[i]`, and every other column is 0. */
export interface SparseVector {
  /** The stored values. */
  readonly values: ArrayLike<number>;
  /** The column of each value. They may be in any order, and none may repeat within a row. */
  readonly indices: ArrayLike<number>;
}

/** Sparse rows as callers give them. Row `i` has the values from `offsets[i]` up to `offsets[i + 1]`. */
export interface SparsePoints extends SparseVector {
  /** Where each row's values start, and at last where they all end. */
  readonly offsets: ArrayLike<number>;
  /** The number of rows. */
  readonly rows: number;
  /** The number of columns. */
  readonly cols: number;
}

/** Validated sparse rows, whose columns ascend within each row. */
export interface SparseMatrix extends SparsePoints {
  readonly values: Float64Array;
  readonly indices: Uint32Array;
  readonly offsets: Uint32Array;
}

/** Whether a value is meant as sparse rows. It checks no more than that: see `toSparse`. */
export function isSparse(value: unknown): value is SparsePoints {
  return typeof value === "object" && value !== null && "offsets" in value && "indices" in value;
}

/**
 * Validates sparse rows, or converts dense ones, and returns a sparse matrix whose columns ascend within each row.
 * Arrays that already have that form are retransposed without a copy, so copy what you keep.
 */
export function toSparse(points: SparsePoints | Points, rules: Pick<PointRules, "name" | "cols"> = {}): SparseMatrix {
  checkOptions("toSparse", rules, ["name", "cols"]);
  if (!isSparse(points)) return dropZeros(toMatrix(points, rules));
  const { name = "points" } = rules;
  const { values, indices, offsets } = points;
  const rows = checkInteger(`${name}.rows`, points.rows, 0, MAX_ROWS);
  const cols = checkInteger(`${name}.cols`, points.cols, rows > 0 ? 1 : 0, MAX_SPARSE_COLS);
  if (rules.cols !== undefined && cols !== rules.cols && cols > 0) {
    throw createDimensionError({ parameter: name }, rules.cols, cols);
  }
  checkLength(`${name}.values`, values, values?.length, "");
  checkLength(`${name}.indices`, indices, values.length, "one for each value");
  checkLength(`${name}.offsets`, offsets, rows + 1, "one more than the rows");
  checkInteger(`${name}.offsets[0]`, offsets[0], 0, 0);
  checkInteger(`${name}.offsets[${rows}]`, offsets[rows], values.length, values.length, "the number of values");
  const unsortedRows: number[] = [];
  for (let row = 0; row < rows; row++) {
    const end = offsets[row + 1];
    if (!(Number.isInteger(end) && end >= offsets[row] && end <= values.length)) {
      checkInteger(`${name}.offsets[${row + 1}]`, end, offsets[row], values.length, "offsets ascend");
    }
    if (!validateRow(name, points, row)) unsortedRows.push(row);
  }
  const isSorted = unsortedRows.length === 0;
  const matrix = {
    values: isSorted && values instanceof Float64Array ? values : new Float64Array(values),
    indices: isSorted && indices instanceof Uint32Array ? indices : new Uint32Array(indices),
    offsets: offsets instanceof Uint32Array ? offsets : new Uint32Array(offsets),
    rows,
    cols: rules.cols ?? cols,
  };
  if (!isSorted) sortRows(name, matrix, unsortedRows);
  return matrix;
}

/** Validates one point, which may be dense, sparse or a sparse matrix of one row, and returns it as such a matrix. */
export function toSparseRow(point: SparseVector | Vector, name: string, cols: number | undefined): SparseMatrix {
  if (isSparse(point)) {
    checkInteger(`${name}.rows`, point.rows, 1, 1, "one point");
    return toSparse(point, { name, cols });
  }
  if ((point as SparseVector)?.indices === undefined) {
    checkVector(name, point as Vector, cols);
    return dropZeros({ data: new Float64Array(point as Vector), rows: 1, cols: (point as Vector).length });
  }
  const { values, indices } = point as SparseVector;
  return toSparse({ values, indices, offsets: [0, values?.length], rows: 1, cols: cols ?? MAX_SPARSE_COLS }, { name });
}

function checkLength(parameter: string, array: ArrayLike<number>, expectedLength: number, reason: string): void {
  if (typeof array !== "object" || typeof array?.length !== "number") {
    throw createValueError(parameter, "an array of numbers", array);
  }
  if (array.length === expectedLength) return;
  const message = `${parameter} must have ${expectedLength} entries, ${reason}; got ${array.length}`;
  throw createRangeError("length-mismatch", message, { parameter });
}

/** Validates the column indices and values of one row. Returns whether the indices strictly ascend. */
function validateRow(parameter: string, { values, indices, offsets, cols }: SparsePoints, row: number): boolean {
  let isAscending = true;
  for (let i = offsets[row], end = offsets[row + 1], previousColumn = -1; i < end; i++) {
    const column = indices[i];
    if (!(Number.isInteger(column) && column >= 0 && column < cols)) {
      checkInteger({ parameter: `${parameter}.indices`, row }, column, 0, cols - 1);
    }
    if (!Number.isFinite(values[i])) throw createNonFiniteError({ parameter, row, column }, values[i]);
    if (column <= previousColumn) isAscending = false;
    previousColumn = column;
  }
  return isAscending;
}

/** Sorts the entries of `rows` by column, in place. A repeated column is ambiguous, and so an error. */
function sortRows(parameter: string, { values, indices, offsets }: SparseMatrix, rows: readonly number[]): void {
  const valueByColumn = new Map<number, number>();
  for (const row of rows) {
    const [start, end] = [offsets[row], offsets[row + 1]];
    valueByColumn.clear();
    for (let i = start; i < end; i++) {
      const column = indices[i];
      if (valueByColumn.has(column)) {
        const formatMessage = (location: ErrorLocation): string =>
          `${formatLocation(location)} has more than one value`;
        throw createRangeError("duplicate-column", formatMessage, { parameter, row, column });
      }
      valueByColumn.set(column, values[i]);
    }
    indices.subarray(start, end).sort();
    for (let i = start; i < end; i++) values[i] = valueByColumn.get(indices[i]) as number;
  }
}

function dropZeros({ data, rows, cols }: Matrix): SparseMatrix {
  let count = 0;
  for (let index = 0; index < data.length; index++) if (data[index] !== 0) count++;
  const sparse = createSparse(rows, cols, count);
  for (let row = 0, outputIndex = 0; row < rows; row++) {
    for (let column = 0; column < cols; column++) {
      if (data[row * cols + column] === 0) continue;
      sparse.values[outputIndex] = data[row * cols + column];
      sparse.indices[outputIndex++] = column;
    }
    sparse.offsets[row + 1] = outputIndex;
  }
  return sparse;
}

/** A sparse matrix with capacity for `count` values, to be filled in. */
export function createSparse(rows: number, cols: number, count: number): SparseMatrix {
  const offsets = new Uint32Array(rows + 1);
  return { values: new Float64Array(count), indices: new Uint32Array(count), offsets, rows, cols };
}

/** One row, as views of the matrix's own memory. */
export function sparseRowOf({ values, indices, offsets }: SparseMatrix, row: number): SparseVector {
  const [start, end] = [offsets[row], offsets[row + 1]];
  return { values: values.subarray(start, end), indices: indices.subarray(start, end) };
}

/** A copy of the chosen rows, in the order given. */
export function takeSparseRows(
  { values, indices, offsets, cols }: SparseMatrix,
  rows: ArrayLike<number>,
): SparseMatrix {
  let count = 0;
  for (let i = 0; i < rows.length; i++) count += offsets[rows[i] + 1] - offsets[rows[i]];
  const selected = createSparse(rows.length, cols, count);
  for (let i = 0, outputIndex = 0; i < rows.length; i++) {
    for (let index = offsets[rows[i]], end = offsets[rows[i] + 1]; index < end; index++) {
      selected.values[outputIndex] = values[index];
      selected.indices[outputIndex++] = indices[index];
    }
    selected.offsets[i + 1] = outputIndex;
  }
  return selected;
}

/** A copy in which rows are columns: row `j` lists the rows that have a value in column `j`. */
export function transposeSparse({ values, indices, offsets, rows, cols }: SparseMatrix): SparseMatrix {
  const transposed = createSparse(cols, rows, values.length);
  const ends = transposed.offsets;
  for (let index = 0; index < indices.length; index++) ends[indices[index]]++;
  for (let column = 0; column < cols; column++) ends[column + 1] += ends[column];
  // Filling each column from its end leaves `ends` at the starts.
  for (let row = rows - 1; row >= 0; row--) {
    for (let index = offsets[row], end = offsets[row + 1]; index < end; index++) {
      const outputIndex = --ends[indices[index]];
      transposed.values[outputIndex] = values[index];
      transposed.indices[outputIndex] = row;
    }
  }
  return transposed;
}

/** A dense copy of sparse rows. */
export function toDense(points: SparsePoints, ...extraArguments: never[]): Matrix<Float64Array> {
  checkNoOptions("toDense", extraArguments);
  const { values, indices, offsets, rows, cols } = toSparse(points);
  const dense = createMatrix(rows, checkInteger("the number of columns in dense points", cols, 0, MAX_COLS));
  for (let row = 0; row < rows; row++) {
    for (let index = offsets[row]; index < offsets[row + 1]; index++)
      dense.data[row * cols + indices[index]] = values[index];
  }
  return dense;
}

/** Concatenates one or more sparse matrices of the same width. */
export function concatenateSparseRows(chunks: readonly SparseMatrix[]): SparseMatrix {
  const rowCount = chunks.reduce((count, { rows }) => count + rows, 0);
  const valueCount = chunks.reduce((count, { values }) => count + values.length, 0);
  const result = createSparse(rowCount, chunks[0].cols, valueCount);
  let row = 0;
  for (const { values, indices, offsets } of chunks) {
    const offset = result.offsets[row];
    result.values.set(values, offset);
    result.indices.set(indices, offset);
    for (let i = 1; i < offsets.length; i++) result.offsets[++row] = offset + offsets[i];
  }
  return result;
}
