// The columns of a table as numbers or text.
import { checkInteger, createMatrix, type Matrix } from "@knnkit/core";
import { checkNoOptions, createRangeError, formatValue } from "@knnkit/core/internal";
import { findAmountCurrencies, isAmount, parseAmount } from "./amounts";
import { isMissing, isMissingNumber, isNumber, parsePlainNumber, type TableCell } from "./cells";
import { inferDecimalMark, isPointAssumed } from "./decimal-mark";
import { createCellError } from "./errors";
import type { Table } from "./table";

/** The name of a column, or its zero-based index. */
export type Column = string | number;

const MAX_LISTED_COLUMNS = 30;
const SAMPLE_ROW_COUNT = 256;
const GOLDEN_RATIO = 1.618033988749895;
const MAX_CACHED_TEXT_COUNT = 1000;

function normalizeColumnName(name: string): string {
  return name
    .normalize("NFKC")
    .replace(/[\s_]+/g, "")
    .toLowerCase();
}

/** Lists the first column names for an error message. */
export function formatColumnNames(names: readonly string[]): string {
  const listed = names.slice(0, MAX_LISTED_COLUMNS).map(formatValue).join(", ") || "none";
  return names.length > MAX_LISTED_COLUMNS ? `${listed}, …` : listed;
}

/** Returns the index of a column. Letter case, spaces and underscores matter only if they distinguish two columns. */
export function findColumn({ columns }: Table<TableCell>, column: Column, ...extraArguments: never[]): number {
  checkNoOptions("findColumn", extraArguments);
  if (typeof column !== "string") return checkInteger("column", column, 0, columns.length - 1);
  const toKey = columns.includes(column) ? String : normalizeColumnName;
  const key = toKey(column);
  const indices = [...columns.keys()].filter((index) => toKey(columns[index]) === key);
  if (indices.length === 1) return indices[0];
  const name = formatValue(column);
  if (indices.length > 1)
    throw createRangeError("duplicate-column", `${indices.length} columns are named ${name}`, { column });
  const message = `no column is named ${name}; the table has ${formatColumnNames(columns)}`;
  throw createRangeError("unknown-column", message, { column });
}

/**
 * Whether most non-missing cells of a column satisfy `matches`. It stops once the remaining rows cannot change that, or
 * when rows from the whole length of a long table all agree.
 */
export function hasMatchingMajority(
  { rows, missingValues }: Table<TableCell>,
  columnIndex: number,
  matches: (cell: TableCell) => boolean,
): boolean {
  function countVote(row: number): number {
    const cell = rows[row][columnIndex];
    if (missingValues?.includes(String(cell))) return 0;
    return matches(cell) ? 1 : isMissingNumber(cell) ? 0 : -1;
  }
  let margin = 0;
  if (rows.length > SAMPLE_ROW_COUNT) {
    // Multiples of the golden ratio spread evenly, and align with no period of the rows.
    for (let i = 0; i < SAMPLE_ROW_COUNT; i++) margin += countVote(Math.floor(((i * GOLDEN_RATIO) % 1) * rows.length));
    if (Math.abs(margin) === SAMPLE_ROW_COUNT) return margin > 0;
    margin = 0;
  }
  for (let row = 0; Math.abs(margin) <= rows.length - row && row < rows.length; row++) margin += countVote(row);
  return margin > 0;
}

/** Whether most values of a column are numbers. A typo then becomes an error when it is parsed, and not a category. */
export function isNumericColumn(table: Table<TableCell>, columnIndex: number): boolean {
  if (hasMatchingMajority(table, columnIndex, isNumber)) return true;
  // Amounts in several currencies are not comparable.
  return (findAmountCurrencies(table.rows, columnIndex)?.length ?? Infinity) <= 1;
}

/** Returns the indices of the columns in which most values are numbers. */
export function findNumericColumns(table: Table<TableCell>, ...extraArguments: never[]): number[] {
  checkNoOptions("findNumericColumns", extraArguments);
  return [...table.columns.keys()].filter((columnIndex) => isNumericColumn(table, columnIndex));
}

/** Returns a column as text in Unicode normalization form C, with null for a missing value. */
export function textColumn(table: Table<TableCell>, column: Column, ...extraArguments: never[]): (string | null)[] {
  checkNoOptions("textColumn", extraArguments);
  const columnIndex = findColumn(table, column);
  const cache = new Map<TableCell, string | null>();
  return table.rows.map((cells) => {
    const cell = cells[columnIndex];
    let text = cache.get(cell);
    if (text !== undefined) return text;
    text = isMissing(cell, table.missingValues) ? null : String(cell).normalize();
    if (cache.size < MAX_CACHED_TEXT_COUNT) cache.set(cell, text);
    return text;
  });
}

/** Parses the columns for which `isPlain` is set into `data`, and clears it for each that has a formatted or invalid cell. */
function parsePlainColumns(
  { rows }: Table<TableCell>,
  columnIndices: readonly number[],
  isPlain: boolean[],
  data: Float64Array,
): void {
  const columnCount = columnIndices.length;
  for (let rowIndex = 0; rowIndex < rows.length; rowIndex++) {
    const cells = rows[rowIndex];
    for (let offset = 0; offset < columnCount; offset++) {
      if (!isPlain[offset]) continue;
      const cell = cells[columnIndices[offset]];
      const value =
        typeof cell === "string" ? parsePlainNumber(cell, ".") : typeof cell === "number" ? cell : Number.NaN;
      if (!Number.isFinite(value) && !isMissingNumber(cell)) isPlain[offset] = false;
      data[rowIndex * columnCount + offset] = value;
    }
  }
}

/** Parses the columns at `offsets` of `columnIndices` into `data`, each with its inferred decimal mark. */
function parseFormattedColumns(
  table: Table<TableCell>,
  columnIndices: readonly number[],
  offsets: readonly number[],
  data: Float64Array,
): void {
  const { rows, missingValues } = table;
  const marks = offsets.map((offset) => inferDecimalMark(table, columnIndices[offset]));
  for (let rowIndex = 0; rowIndex < rows.length; rowIndex++) {
    for (let i = 0; i < offsets.length; i++) {
      const columnIndex = columnIndices[offsets[i]];
      const cell = rows[rowIndex][columnIndex];
      const isMarker = missingValues?.includes(String(cell));
      const value = isMarker ? Number.NaN : parseAmount(cell, marks[i]);
      if (!Number.isFinite(value) && !isMarker && !isMissingNumber(cell)) {
        const hint = Number.isNaN(value) && isAmount(cell) ? ` with the decimal mark "${marks[i]}"` : "";
        throw createCellError("invalid-number", { table, rowIndex, columnIndex }, `is not a finite number${hint}`);
      }
      data[rowIndex * columnIndices.length + offsets[i]] = value;
    }
  }
}

/** Returns `columns` as a matrix, with NaN for a missing value. Default: the `findNumericColumns`. */
export function tableToMatrix(
  table: Table<TableCell>,
  columns: readonly Column[] = findNumericColumns(table),
  ...extraArguments: never[]
): Matrix<Float64Array> {
  checkNoOptions("tableToMatrix", Array.isArray(columns) ? extraArguments : [columns]);
  const columnIndices = columns.map((column) => findColumn(table, column));
  const matrix = createMatrix(table.rows.length, columnIndices.length);
  const isPlain = columnIndices.map((columnIndex) => !table.missingValues && isPointAssumed(table, columnIndex));
  parsePlainColumns(table, columnIndices, isPlain, matrix.data);
  const offsets = [...columnIndices.keys()].filter((offset) => !isPlain[offset]);
  if (offsets.length > 0) parseFormattedColumns(table, columnIndices, offsets, matrix.data);
  return matrix;
}

/** Returns a column as numbers, with NaN for a missing value. Any other text is an error that names its line. */
export function parseNumberColumn(table: Table<TableCell>, column: Column, ...extraArguments: never[]): Float64Array {
  checkNoOptions("parseNumberColumn", extraArguments);
  return tableToMatrix(table, [column]).data;
}
