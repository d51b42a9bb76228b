// Times of day and durations, such as 21:28, 9:05 PM and 37:30:15, as hours.
import { isMissingNumber, type TableCell } from "./cells";
import { hasMatchingMajority } from "./columns";
import { createCellError } from "./errors";
import type { Table } from "./table";

const TIME_PATTERN = /^(\d{1,3}):([0-5]\d)(?::([0-5]\d(?:\.\d+)?))?(?:\s?([ap])\.?m\.?)?$/i;

function parseHours(cell: TableCell): number {
  const [, hours, minutes, seconds = 0, period] = TIME_PATTERN.exec(String(cell)) ?? [];
  const wholeHours = period ? (Number(hours) % 12) + (/p/i.test(period) ? 12 : 0) : Number(hours);
  return wholeHours + Number(minutes) / 60 + Number(seconds) / 3600;
}

/** Whether most values of a column are times. */
export function isTimeColumn(table: Table<TableCell>, columnIndex: number): boolean {
  return hasMatchingMajority(table, columnIndex, (cell) => typeof cell === "string" && TIME_PATTERN.test(cell));
}

/** Returns a column of times as hours, with NaN for a missing value. Any other text is an error that names its line. */
export function readTimeColumn(table: Table<TableCell>, columnIndex: number): Float64Array {
  return Float64Array.from(table.rows, ({ [columnIndex]: cell }, rowIndex) => {
    if (table.missingValues?.includes(String(cell))) return Number.NaN;
    const hours = parseHours(cell);
    if (Number.isNaN(hours) && !isMissingNumber(cell))
      throw createCellError("invalid-date", { table, rowIndex, columnIndex }, "is not a time such as 21:30");
    return hours;
  });
}
