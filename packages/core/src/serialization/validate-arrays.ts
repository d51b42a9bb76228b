// Validation of deserialized arrays. Each function returns its argument. `fieldName` names it in the error.
import { getTypedArrayName, type Matrix } from "../matrix";
import { toMatrix } from "../points";
import { assertValidField } from "./load-error";

/** Float64 numbers, `length` of them if that is given, that satisfy `isValid`. By default they must be finite. */
export function validateFloat64Array(
  fieldName: string,
  values: Float64Array,
  length: number = values?.length,
  isValid: (value: number) => boolean = Number.isFinite,
): Float64Array {
  assertValidField(
    getTypedArrayName(values) === "Float64Array" && values.length === length && values.every(isValid),
    fieldName,
  );
  return values;
}

/** A float64 matrix of at least one value. */
export function validateMatrix(
  fieldName: string,
  matrix: Matrix<Float64Array>,
  allowNaN = false,
): Matrix<Float64Array> {
  const { data, rows, cols } = matrix;
  assertValidField(getTypedArrayName(data) === "Float64Array" && data.length > 0, fieldName);
  // Its shape is bounded by its length, and not by the widest point: a row may stand for a column of many points.
  assertValidField(
    Number.isInteger(rows) && Number.isInteger(cols) && rows > 0 && rows * cols === data.length,
    fieldName,
  );
  toMatrix({ data, rows: data.length, cols: 1 }, { name: fieldName, allowNaN });
  return { data, rows, cols };
}

/** Ascending column indices below `cols`. */
export function validateColumnIndices(fieldName: string, columns: Uint32Array, cols: number): Uint32Array {
  const isAscending = (column: number, i: number): boolean => column < cols && (i === 0 || column > columns[i - 1]);
  assertValidField(getTypedArrayName(columns) === "Uint32Array" && columns.every(isAscending), fieldName);
  return columns;
}

/** Distinct strings. */
export function validateUniqueStrings(fieldName: string, names: readonly string[]): readonly string[] {
  const areStrings = Array.isArray(names) && names.every((name) => typeof name === "string");
  assertValidField(areStrings && new Set(names).size === names.length, fieldName);
  return names;
}
