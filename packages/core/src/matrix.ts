/** Any typed array of plain numbers. */
export type NumericTypedArray =
  | Float64Array
  | Float32Array
  | Float16Array
  | Int32Array
  | Uint32Array
  | Int16Array
  | Uint16Array
  | Int8Array
  | Uint8Array
  | Uint8ClampedArray;

/** One point: an array or typed array of finite numbers. */
export type Vector = ArrayLike<number>;

/** Rows of numbers in one flat array: row `i`, column `j` is `data[i * cols + j]`. */
export interface Matrix<Data extends NumericTypedArray = NumericTypedArray> {
  /** The values, row after row. */
  readonly data: Data;
  /** The number of rows. */
  readonly rows: number;
  /** The number of columns. */
  readonly cols: number;
}

/** Points as callers give them: an array of rows, or one flat typed array with its shape. */
export type Points = readonly Vector[] | Matrix;

/** A float64 matrix of zeros. */
export function createMatrix(rows: number, cols: number): Matrix<Float64Array> {
  return { data: new Float64Array(rows * cols), rows, cols };
}

/** One row, as a view of the matrix's own memory. */
export function rowOf<Data extends NumericTypedArray>({ data, cols }: Matrix<Data>, row: number): Data {
  return data.subarray(row * cols, (row + 1) * cols) as Data;
}

/** The rows from `start` up to `end` (or the last row), as a view of the matrix's own memory. */
export function sliceRows<Data extends NumericTypedArray>(
  { data, rows, cols }: Matrix<Data>,
  start: number,
  end: number,
): Matrix<Data> {
  const clampedEnd = Math.min(end, rows);
  return { data: data.subarray(start * cols, clampedEnd * cols) as Data, rows: clampedEnd - start, cols };
}

/** A copy of the chosen rows, in the order given and with the same element type. It is written to `buffer`, if that is given. */
export function takeRows<Data extends NumericTypedArray>(
  matrix: Matrix<Data>,
  rows: ArrayLike<number>,
  buffer?: Data,
): Matrix<Data> {
  const { data: source, cols } = matrix;
  const data =
    (buffer?.subarray(0, rows.length * cols) as Data | undefined) ?? allocateLike(source, rows.length * cols);
  for (let i = 0; i < rows.length; i++) {
    // A view for each row costs more than it saves until rows are a few dozen wide.
    if (cols > 32) data.set(rowOf(matrix, rows[i]), i * cols);
    else for (let j = 0, offset = rows[i] * cols; j < cols; j++) data[i * cols + j] = source[offset + j];
  }
  return { data, rows: rows.length, cols };
}

/** A copy of the matrix as nested arrays. */
export function toRows(matrix: Matrix): number[][] {
  return Array.from({ length: matrix.rows }, (_, row) => Array.from(rowOf(matrix, row)));
}

/** The name of a typed array's element type. Unlike `instanceof`, it holds for arrays from another realm. */
export function getTypedArrayName(value: unknown): string | undefined {
  return ArrayBuffer.isView(value) ? (value as Uint8Array)[Symbol.toStringTag] : undefined;
}

/** Zeros of the same element type as `template`. A Node Buffer gives a Uint8Array. */
export function allocateLike<Data extends NumericTypedArray>(template: Data, length: number): Data {
  return new globalThis[getTypedArrayName(template) as "Uint8Array"](length) as Data;
}
