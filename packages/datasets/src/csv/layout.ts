// Infers the header of a table from its first records, so that streams can use it too.
import { isMissingNumber, isNumber, type TableCell } from "./cells";
import { createLineError } from "./errors";
import type { SourceRecord } from "./split";

/** The number of records from which the layout is inferred. */
export const SAMPLE_RECORD_COUNT = 100;

/** What is known of a table's header before its records are inspected. */
export interface HeaderOptions {
  /** Whether the table starts with column names. Default: inferred. */
  readonly header?: boolean;
  /** Whether the first two lines start with a quote, as they do when R writes row names. */
  readonly startsWithQuotedLines?: boolean;
}

/** Returns the most frequent number of cells in a record, and the fraction of the records that have it. */
export function findModalCellCount(records: readonly string[][]): { cellCount: number; fraction: number } {
  const frequencies = new Map<number, number>();
  let [cellCount, maxFrequency] = [0, 0];
  for (const { length } of records) {
    const frequency = (frequencies.get(length) ?? 0) + 1;
    frequencies.set(length, frequency);
    if (frequency >= maxFrequency) [cellCount, maxFrequency] = [length, frequency];
  }
  return { cellCount, fraction: maxFrequency / records.length };
}

/** Counts the records above the table: those in which at least half of the columns are empty, and that are not data. */
function countTitleRecords(records: readonly SourceRecord[]): number {
  const sample = records.slice(0, SAMPLE_RECORD_COUNT).map(({ cells }) => cells);
  const { cellCount } = findModalCellCount(sample);
  const columnCount = Math.min(cellCount, Math.max(...sample.map((cells) => cells.findLastIndex(Boolean) + 1)));
  const firstIndex = sample.findIndex((cells) => {
    if (cells[0].startsWith("#") && cells.length !== cellCount) return false;
    // pandas and R leave the name of their first column empty.
    const nonEmptyCount = 1 + cells.slice(1).filter(Boolean).length;
    return nonEmptyCount > columnCount / 2 || (cells.length === cellCount && isNumber(cells[0]));
  });
  return Math.max(firstIndex, 0);
}

/** Whether a record holds column names. Undefined for consecutive integers, such as 2020, 2021, which may be either. */
function isHeader(cells: readonly string[], nextRecords: readonly SourceRecord[]): boolean | undefined {
  const numbers = cells.filter((cell) => isNumber(cell)).map(Number);
  const isNumericColumnName = (cell: string, index: number): boolean =>
    !isNumber(cell) && !isMissingNumber(cell) && nextRecords.some((record) => isNumber(record.cells[index] ?? ""));
  if (numbers.length === 0 || cells.some(isNumericColumnName)) return true;
  const areConsecutive =
    numbers.length > 1 && numbers.every((value, index) => Number.isInteger(value) && value === numbers[0] + index);
  return areConsecutive ? undefined : false;
}

/** Whether the first cell of a record is a word such as "Total". */
export function hasTotalsLabel({ cells }: SourceRecord<TableCell>): boolean {
  // Testing the first character is much faster than the pattern.
  return typeof cells[0] === "string" && cells[0] >= "G" && /^((grand )?totals?|sum):?$/i.test(cells[0]);
}

/** Throws if the other cells of such a record are numbers, since it would be read as one more row of data. */
export function assertNotTotalsRow({ cells, line }: SourceRecord): void {
  const values = cells.slice(1).filter(Boolean);
  if (values.length > 0 && values.every((cell) => isNumber(cell)))
    throw createLineError("totals-row", line, "looks like a row of totals; remove it, or rename its first cell");
}

/** Whether the first record is a separator or a row of units: it holds only dashes and cells such as (mm) or [kg]. */
function startsWithUnitsRow([first, ...rest]: readonly SourceRecord[]): boolean {
  const isUnit = (cell: string): boolean => /^(|[-–—=]+|\(\D.*\)|\[\D.*\])$/.test(cell);
  return rest.length > 0 && first.cells.every(isUnit) && !rest.every(({ cells }) => cells.every(isUnit));
}

/** Whether every record but the first has one more cell, a distinct row name, as R's `write.table` gives. */
function hasRowNames([{ cells: names }, ...rest]: readonly SourceRecord[], isQuoted?: boolean): boolean {
  if (!rest.every(({ cells }) => cells.length === names.length + 1) || !rest.some(({ cells }) => cells.at(-1)))
    return false;
  if (isQuoted) return new Set(rest.map(({ cells }) => cells[0])).size === rest.length;
  // Without quotes, only the default names tell such a file from one whose decimal commas split its cells.
  return names.length > 1 && rest.every(({ cells }, index) => cells[0] === String(index + 1));
}

/** Returns the column names, and the index in `records` of the first row of data. */
export function findHeader(
  records: readonly SourceRecord[],
  { header, startsWithQuotedLines }: HeaderOptions,
): { names: string[]; dataStart: number } {
  const firstCells = records[0].cells;
  if (header !== false && !firstCells.some((cell) => isNumber(cell))) {
    // `numpy.savetxt` writes the names after "# ".
    if (firstCells[0] === "#" && firstCells.length - 1 === records[1]?.cells.length)
      return { names: firstCells.slice(1), dataStart: 1 };
    if (!firstCells[0].startsWith("#") && hasRowNames(records, startsWithQuotedLines))
      return { names: ["", ...firstCells], dataStart: 1 };
  }
  const titleCount = countTitleRecords(records);
  const { cells, line } = records[titleCount];
  const nextRecords = records.slice(titleCount + 1, titleCount + SAMPLE_RECORD_COUNT);
  const hasHeader = header ?? isHeader(cells, nextRecords);
  if (hasHeader === undefined) {
    const describe = (option?: string): string => `may be column names or data; specify which with ${option}`;
    throw createLineError("ambiguous-header", line, describe, { parameter: "header" });
  }
  if (header === undefined && !hasHeader && titleCount > 0) {
    const describe = (option?: string): string =>
      `looks like data, but the line above does not name its ${cells.length} columns; set ${option}, or specify that there is no header`;
    throw createLineError("header-mismatch", line, describe, { parameter: "delimiter" });
  }
  if (!hasHeader) return { names: cells.map(() => ""), dataStart: titleCount };
  return { names: cells, dataStart: titleCount + (startsWithUnitsRow(nextRecords) ? 2 : 1) };
}
