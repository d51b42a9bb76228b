// Infers whether the numbers of a column are written with a decimal point or a decimal comma.
import { isAmount } from "./amounts";
import { type DecimalMark, isMissingNumber, type TableCell } from "./cells";
import { createCellError } from "./errors";
import type { Table } from "./table";

type Rows = Table<TableCell>["rows"];

/** A column whose first rows already show its mark this many times is not scanned further. */
const DECISIVE_MARGIN = 100;
const SAMPLE_ROW_COUNT = 200;

/** Counts the cells that parse only with a decimal point, less those that parse only with a decimal comma. */
function computePointMargin(rows: Rows, columnIndex: number): number {
  let margin = 0;
  for (let row = 0; row < rows.length && Math.abs(margin) < DECISIVE_MARGIN; row++) {
    const cell = rows[row][columnIndex];
    if (typeof cell === "string" && /[.,]/.test(cell))
      margin += Number(isAmount(cell, ".")) - Number(isAmount(cell, ","));
  }
  return margin;
}

function toMark(margin: number): DecimalMark | undefined {
  return margin === 0 ? undefined : margin > 0 ? "." : ",";
}

/** Returns the marks that the numeric columns of a table require. `rows` are the rows to inspect. */
function listRequiredMarks({ columns }: Table<TableCell>, rows: Rows): Set<DecimalMark> {
  const sample = rows.slice(0, SAMPLE_ROW_COUNT);
  const marks = columns.flatMap((_, columnIndex) => {
    const cells = sample.map((row) => row[columnIndex]).filter((cell) => !isMissingNumber(cell));
    const isNumeric = cells.filter((cell) => isAmount(cell)).length >= cells.length / 2;
    return (isNumeric && toMark(computePointMargin(rows, columnIndex))) || [];
  });
  return new Set(marks);
}

function getOnlyMark(marks: ReadonlySet<DecimalMark>): DecimalMark | undefined {
  return marks.size === 1 ? [...marks][0] : undefined;
}

/** Keyed by `columns`, which the batches of one file share, so that they all parse a column with the same mark. */
const inferredDecimalMarks = new WeakMap<readonly string[], Map<number | "table", DecimalMark | undefined>>();

/** Returns the mark that is given for `table`, or that its parsed columns and first rows agree on. */
export function findTableDecimalMark(table: Table<TableCell>): DecimalMark | undefined {
  if (table.decimal) return table.decimal;
  const marks = listRequiredMarks(table, table.rows.slice(0, SAMPLE_ROW_COUNT));
  for (const mark of inferredDecimalMarks.get(table.columns)?.values() ?? []) if (mark) marks.add(mark);
  return getOnlyMark(marks);
}

/** Spreadsheets write semicolons or tabs in the locales where "." separates thousands. */
function hasPointDelimiter({ delimiter }: Table<TableCell>): boolean {
  return delimiter === "," || delimiter === " ";
}

/** Whether a column that holds only cells such as -12.5 has a decimal point, so that it needs no inference. */
export function isPointAssumed(table: Table<TableCell>, columnIndex: number): boolean {
  const mark = table.decimal ?? inferredDecimalMarks.get(table.columns)?.get(columnIndex);
  return mark ? mark === "." : hasPointDelimiter(table);
}

function findAmbiguousRow(table: Table<TableCell>, columnIndex: number): number {
  const { rows } = table;
  const isPointDecimal = hasPointDelimiter(table);
  for (let row = 0; row < rows.length; row++) {
    const cell = rows[row][columnIndex];
    if (typeof cell === "string" && (cell.includes(",") || (!isPointDecimal && cell.includes("."))) && isAmount(cell))
      return row;
  }
  return -1;
}

/** Infers the decimal mark of a column from its own cells, or else from the other columns or the table's fallback. */
export function inferDecimalMark(table: Table<TableCell>, columnIndex: number): DecimalMark {
  if (table.decimal) return table.decimal;
  const inferred = inferredDecimalMarks.get(table.columns) ?? new Map();
  inferredDecimalMarks.set(table.columns, inferred);
  if (inferred.get(columnIndex)) return inferred.get(columnIndex);
  const rowIndex = findAmbiguousRow(table, columnIndex);
  if (rowIndex < 0) return ".";
  let mark = toMark(computePointMargin(table.rows, columnIndex));
  if (!mark) {
    inferred.set("table", inferred.get("table") ?? getOnlyMark(listRequiredMarks(table, table.rows)));
    mark = inferred.get("table") ?? table.fallbacks?.decimal;
  }
  if (!mark) {
    const describe = (option?: string): string => `has an ambiguous decimal mark; set ${option} to "." or ","`;
    throw createCellError("ambiguous-decimal-mark", { table, rowIndex, columnIndex }, describe, "decimal");
  }
  inferred.set(columnIndex, mark);
  return mark;
}
