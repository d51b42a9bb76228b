// Reads the columns of records, and infers their types.

import { createMatrix, type Matrix, type TargetInput } from "@knnkit/core";
import { createRangeError, createValueError, formatValue } from "@knnkit/core/internal";
import { isDigest } from "../digest";
import { type Category, readCell } from "./cells";

/** Whether a column is numeric or categorical. */
export type ColumnType = "number" | "category";

const DECIMAL_NUMBER = /^\s*[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?\s*$/i;
/** Digits that a number would not preserve: a leading zero, or more than float64 holds. */
const DIGIT_CODE = /^\s*(?:0\d+|\d{16,})\s*$/;
/** The strings that stand for a missing value in a numeric column. */
const MISSING_NUMBER = /^\s*(?:(?:na|n\/a|nan|null|\?|-)\s*)?$/i;
/** If at least this fraction of the distinct strings are numbers, the others are reported as invalid numbers. */
const MIN_NUMERIC_FRACTION = 0.95;
/** In fewer rows, a column may equal the labels by chance. */
const MIN_TARGET_MATCH_COUNT = 20;
const MAX_LISTED_KEYS = 20;

/** Lists the keys of all records by their highest index in any record, so that the row order has no effect. */
export function listColumnNames(records: readonly object[]): string[] {
  const maxIndices = new Map<string, number>();
  for (const record of records) {
    const names = Object.keys(record);
    for (let i = 0; i < names.length; i++) if (i > (maxIndices.get(names[i]) ?? -1)) maxIndices.set(names[i], i);
  }
  return [...maxIndices].sort((a, b) => a[1] - b[1] || (a[0] < b[0] ? -1 : 1)).map(([name]) => name);
}

/** Whether the column `name` is the target itself: it equals `labels` in every row. */
export function isTargetColumn(records: readonly object[], name: string, labels: TargetInput | undefined): boolean {
  if (!labels || records.length < MIN_TARGET_MATCH_COUNT || Reflect.get(Object(labels), "length") !== records.length)
    return false;
  const isLabelCell = (record: object, row: number): boolean => {
    const [cell, label] = [Reflect.get(record, name), Reflect.get(labels, row)];
    return (
      cell === label || (typeof cell === "string" && typeof label === "number" && cell !== "" && Number(cell) === label)
    );
  };
  return records.every(isLabelCell);
}

/** Throws if no record has one of the keys `names`: such a column is more likely misspelled than empty. */
export function checkColumnsPresent(records: readonly object[], names: readonly string[]): void {
  const column = names.find((name) => !records.some((record) => Object.hasOwn(record, name)));
  if (column === undefined) return;
  const keys = Object.keys(records[0]).slice(0, MAX_LISTED_KEYS).map(formatValue).join(", ") || "none";
  const message = `records must have the column ${formatValue(column)} (null for a missing cell); row 0 has ${keys}`;
  throw createRangeError("missing-column", message, { parameter: "records", column });
}

/** Returns the validated cells of the column `name`. */
export function readColumn(records: readonly object[], name: string): Category[] {
  return records.map((record, row) =>
    readCell(Object.hasOwn(record, name) ? record[name as keyof object] : null, "records", row, name),
  );
}

/** Infers the type of a column. One number makes it numeric, so that a typo is reported and never becomes a category. */
export function inferColumnType(cells: readonly Category[]): ColumnType {
  let hasNumber = false;
  const otherCells = new Set<Category>();
  for (const cell of cells) {
    if (typeof cell === "number") hasNumber = true;
    else if (cell !== null) otherCells.add(cell);
  }
  const texts = Array.from(otherCells, String).filter((text) => !MISSING_NUMBER.test(text));
  if (texts.some((text) => DIGIT_CODE.test(text) || isDigest(text))) return "category";
  const numericCount = texts.filter((text) => DECIMAL_NUMBER.test(text)).length;
  return hasNumber || (numericCount > 0 && numericCount >= MIN_NUMERIC_FRACTION * texts.length) ? "number" : "category";
}

function parseNumber(cell: string | boolean, row: number, column: string): number {
  if (typeof cell === "string") {
    if (DECIMAL_NUMBER.test(cell) && Number.isFinite(Number(cell))) return Number(cell);
    if (MISSING_NUMBER.test(cell)) return NaN;
  }
  const expectation = 'a number, unless `columns` declares the column a "category"';
  throw createValueError({ parameter: "records", row, column }, expectation, cell);
}

/** Returns the columns `names` as a matrix, with NaN for a missing cell. */
export function readNumericColumns(records: readonly object[], names: readonly string[]): Matrix<Float64Array> {
  const matrix = createMatrix(records.length, names.length);
  names.forEach((name, j) => {
    readColumn(records, name).forEach((cell, row) => {
      matrix.data[row * names.length + j] =
        typeof cell === "number" ? cell : cell === null ? NaN : parseNumber(cell, row, name);
    });
  });
  return matrix;
}
