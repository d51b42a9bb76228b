// Validation of dense input: `Points` in, a validated `Matrix` out.
import { checkInteger, checkOptions, createValueError, formatValue } from "./checks";
import { createRangeError, createTypeError, type ErrorLocation, formatLocation, type KnnkitError } from "./errors";
import { MAX_COLS, MAX_ROWS } from "./limits";
import {
  allocateLike,
  getTypedArrayName,
  type Matrix,
  type NumericTypedArray,
  type Points,
  type Vector,
} from "./matrix";

/** The options of `toMatrix`. */
export interface PointRules {
  /** The parameter name in errors. Default: "points". */
  readonly name?: string;
  /** The column count that every row must have. Default: that of the first row. */
  readonly cols?: number;
  /** Accepts NaN as a missing value. Default: false. */
  readonly allowNaN?: boolean;
  /** Skips the values of a flat typed array, for a caller that validates them in its own pass. Default: false. */
  readonly shapeOnly?: boolean;
}

const RULE_NAMES = ["name", "cols", "allowNaN", "shapeOnly"] as const;

/** Creates the error for a value that is not a finite number. */
export function createNonFiniteError(location: ErrorLocation, value: unknown): KnnkitError {
  return createValueError(location, "a finite number", value, "number");
}

/** Creates the error for input with `actualCount` columns instead of `expectedCount`. */
export function createDimensionError(location: ErrorLocation, expectedCount: number, actualCount: number): KnnkitError {
  const formatMessage = (current: ErrorLocation): string =>
    `${formatLocation(current)} must have ${expectedCount} columns; got ${actualCount}`;
  return createRangeError("dimension-mismatch", formatMessage, location);
}

function checkShape(vector: Vector, columnCount: number | undefined, parameter: string, row?: number): void {
  if (typeof vector !== "object" || typeof vector?.length !== "number") {
    throw createValueError({ parameter, row }, "an array of numbers", vector);
  }
  const { length } = vector;
  if (columnCount === undefined || length === columnCount) return;
  const formatMessage = (location: ErrorLocation): string =>
    `${formatLocation({ ...location, column: undefined })} must have ${columnCount} columns; got ${length} ` +
    `(column ${location.column} is ${length < columnCount ? "missing" : "extra"})`;
  throw createRangeError("dimension-mismatch", formatMessage, {
    parameter,
    row,
    column: Math.min(columnCount, length),
  });
}

/** Throws unless `vector` is an array of finite numbers, of length `cols` if that is given. */
export function checkVector(name: string, vector: Vector, cols?: number): void {
  checkShape(vector, cols, name);
  for (let column = 0; column < vector.length; column++) {
    if (!Number.isFinite(vector[column])) throw createNonFiniteError({ parameter: name, column }, vector[column]);
  }
}

/**
 * Validates points and returns them as a matrix. A flat typed array is returned without a copy, so copy what you keep.
 * Rows are packed into float64, or into their own type when all are typed arrays of one type.
 */
export function toMatrix(points: Points, rules: PointRules = {}): Matrix {
  checkOptions("toMatrix", rules, RULE_NAMES);
  const { name = "points", cols, allowNaN = false } = rules;
  if (Array.isArray(points)) return packRows(points, name, cols, allowNaN);
  const matrix = points as Matrix;
  if (!isNumericType(getTypedArrayName(matrix?.data))) throw createFormError(matrix, name);
  const { data } = matrix;
  const rows = checkInteger(`${name}.rows`, matrix.rows, 0, MAX_ROWS);
  const columnCount = checkInteger(`${name}.cols`, matrix.cols, rows > 0 ? 1 : 0, MAX_COLS);
  if (data.length !== rows * columnCount) {
    const message = `${name}.data must hold ${rows} × ${columnCount} = ${rows * columnCount} values; got ${data.length}`;
    throw createRangeError("length-mismatch", message, { parameter: name });
  }
  if (cols !== undefined && columnCount !== cols && columnCount > 0) {
    throw createDimensionError({ parameter: name }, cols, columnCount);
  }
  const validated = { data, rows, cols: cols ?? columnCount };
  if (!rules.shapeOnly) checkFinite(validated, name, allowNaN);
  return validated;
}

function isNumericType(typedArrayName: string | undefined): boolean {
  return typedArrayName !== undefined && !typedArrayName.startsWith("Big");
}

function createFormError(points: Partial<Matrix>, parameter: string): KnnkitError {
  const actual = points?.data === undefined ? formatValue(points) : `data that is ${formatValue(points.data)}`;
  const message = Object.hasOwn(Object(points), "offsets")
    ? `${parameter} must be dense here; got sparse rows. SparseIndex searches them, and toDense converts them`
    : `${parameter} must be an array of rows, or { data, rows, cols } with a typed array; got ${actual}`;
  return createTypeError("invalid-type", message, { parameter });
}

function packRows(
  points: readonly Vector[],
  name: string,
  expectedCols: number | undefined,
  allowNaN: boolean,
): Matrix {
  const rows = points.length;
  if (rows === 0) return { data: new Float64Array(0), rows, cols: expectedCols ?? 0 };
  checkInteger(`the number of rows in ${name}`, rows, 0, MAX_ROWS);
  checkShape(points[0], expectedCols, name, 0);
  const cols = checkInteger(`the number of columns in ${name}`, points[0].length, 1, MAX_COLS);
  const type = getTypedArrayName(points[0]);
  let hasUniformType = isNumericType(type);
  for (let row = 1; row < rows; row++) {
    const vector = points[row];
    if (typeof vector !== "object" || vector?.length !== cols) checkShape(vector, cols, name, row);
    hasUniformType &&= getTypedArrayName(vector) === type;
  }
  if (hasUniformType) {
    const matrix = { data: allocateLike(points[0] as NumericTypedArray, rows * cols), rows, cols };
    for (let row = 0; row < rows; row++) matrix.data.set(points[row], row * cols);
    checkFinite(matrix, name, allowNaN);
    return matrix;
  }
  const data = new Float64Array(rows * cols);
  for (let row = 0, index = 0; row < rows; row++) {
    const vector = points[row];
    for (let column = 0; column < cols; column++) {
      const value = vector[column];
      if (!Number.isFinite(value) && !(allowNaN && Number.isNaN(value))) {
        throw createNonFiniteError({ parameter: name, row, column }, value);
      }
      data[index++] = value;
    }
  }
  return { data, rows, cols };
}

function checkFinite({ data, cols }: Matrix, parameter: string, allowNaN: boolean): void {
  if (!getTypedArrayName(data)?.startsWith("Float")) return;
  for (let index = findNonFinite(data, 0); index < data.length; index = findNonFinite(data, index + 1)) {
    if (allowNaN && Number.isNaN(data[index])) continue;
    throw createNonFiniteError({ parameter, row: Math.floor(index / cols), column: index % cols }, data[index]);
  }
}

function findNonFinite(data: NumericTypedArray, start: number): number {
  let i = start;
  // A sum is finite only if its terms are, so one test covers four values.
  while (i + 4 <= data.length && (data[i] + data[i + 1] + (data[i + 2] + data[i + 3])) * 0 === 0) i += 4;
  while (i < data.length && Number.isFinite(data[i])) i++;
  return i;
}
