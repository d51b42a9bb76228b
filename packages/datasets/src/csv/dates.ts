// Dates as numbers. A date without a time zone is read as UTC, so that a file gives the same numbers everywhere.
import { checkChoice, checkOptions } from "@knnkit/core";
import { checkNoOptions } from "@knnkit/core/internal";
import type { DateTime } from "luxon";
import loadLuxon from "../lazy/luxon";
import { isMissingNumber, type TableCell } from "./cells";
import { type Column, findColumn, hasMatchingMajority } from "./columns";
import { createCellError } from "./errors";
import type { DateOrder, Table } from "./table";

/** The values of `DateOrder`. */
export const DATE_ORDERS = ["dmy", "mdy"] as const;

/** The options of `parseDateColumn`. */
export interface DateOptions {
  /** Whether 01/02/2024 starts with the day or with the month. Default: the order that the column's dates require. */
  readonly dateOrder?: DateOrder;
}

const MILLISECONDS_PER_DAY = 86_400_000;
const UTC = { zone: "utc", locale: "en-US" };
const MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\\.?";
const YEAR = "(?:\\d{4}|\\d\\d)";
const DATE_FORMATS = [
  "\\d{4}[-/.]\\d\\d?[-/.]\\d\\d?",
  `\\d\\d?[-/.]\\d\\d?[-/.]${YEAR}`,
  `\\d\\d?\\.?[- /]${MONTH},?[- /]${YEAR}`,
  `${MONTH} \\d\\d?,? \\d{4}`,
];
/** Captures the date, and the time if there is one. */
const DATE_TIME_PATTERN = new RegExp(`^(${DATE_FORMATS.join("|")})(?:(?:T|,? )(\\d\\d?:\\d\\d.*))?$`, "i");
/** Captures the date, its day and the time, in UTC. */
const ISO_PATTERN = /^(\d{4}-\d\d-(\d\d))(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d{3})?)?)Z?)?$/;
const DAY_AND_MONTH_PATTERN = /^(\d\d?)[-/.](\d\d?)[-/.]/;

function parseCalendarDate(text: string, order: DateOrder): DateTime {
  const { DateTime } = loadLuxon();
  const fields = text.split(/[-/., ]+/);
  if (/^\d{4}/.test(text)) return DateTime.utc(Number(fields[0]), Number(fields[1]), Number(fields[2]));
  const isMonthFirst = /^\D/.test(text) || (order === "mdy" && /^\d/.test(fields[1]));
  const [day, month] = isMonthFirst ? [fields[1], fields[0]] : fields;
  return DateTime.fromFormat(
    `${day} ${month.slice(0, 3)} ${fields[2]}`,
    /^\d/.test(month) ? "d M yy" : "d MMM yy",
    UTC,
  );
}

/** Returns days since 1970, or NaN. */
function parseDateTime(cell: TableCell, order: DateOrder): number {
  // `Date` parses these forms faster than Luxon. It accepts February 30, so the day is compared.
  const iso = ISO_PATTERN.exec(String(cell));
  if (iso) {
    const date = new Date(`${iso[1]}T${iso[3] ?? "00:00"}Z`);
    if (date.getUTCDate() === Number(iso[2])) return date.getTime() / MILLISECONDS_PER_DAY;
  }
  const [, dateText, timeText] = DATE_TIME_PATTERN.exec(String(cell)) ?? [];
  const date = dateText === undefined ? undefined : parseCalendarDate(dateText, order);
  if (!date?.isValid) return Number.NaN;
  if (timeText === undefined) return date.toMillis() / MILLISECONDS_PER_DAY;
  const time = timeText
    .replace(/^\d:/, "0$&")
    .replace(/ ?UTC$/, "")
    .replaceAll(" ", "");
  const { DateTime } = loadLuxon();
  const text = `${date.toISODate()}T${time}`;
  const twelveHourFormat = `yyyy-MM-dd'T'hh:mm${/:.*:/.test(time) ? ":ss" : ""}a`;
  const dateTime = /m$/i.test(time) ? DateTime.fromFormat(text, twelveHourFormat, UTC) : DateTime.fromISO(text, UTC);
  return dateTime.toMillis() / MILLISECONDS_PER_DAY;
}

/** Whether most values of a column are dates. A typo then becomes an error when it is parsed, and not a category. */
export function isDateColumn(table: Table<TableCell>, column: Column, ...extraArguments: never[]): boolean {
  checkNoOptions("isDateColumn", extraArguments);
  return hasMatchingMajority(table, findColumn(table, column), (cell) => DATE_TIME_PATTERN.test(String(cell)));
}

/** Keyed by `columns`, which the batches of one file share, so that they all parse a column in the same order. */
const inferredDateOrders = new WeakMap<readonly string[], DateOrder[]>();

/** Returns the order that the date columns of `table` that were parsed so far agree on. */
export function getInferredDateOrder({ columns }: Table<TableCell>): DateOrder | undefined {
  const orders = new Set(inferredDateOrders.get(columns)?.filter(Boolean));
  return orders.size === 1 ? [...orders][0] : undefined;
}

function inferDateOrder(table: Table<TableCell>, columnIndex: number): DateOrder {
  const inferred = inferredDateOrders.get(table.columns) ?? [];
  inferredDateOrders.set(table.columns, inferred);
  let ambiguousRowIndex = -1;
  for (let row = 0; !inferred[columnIndex] && row < table.rows.length; row++) {
    const match = DAY_AND_MONTH_PATTERN.exec(String(table.rows[row][columnIndex]));
    const [, first, second] = Array.from(match ?? [], Number);
    if (first > 12 || second > 12) inferred[columnIndex] = first > 12 ? "dmy" : "mdy";
    else if (first !== second && ambiguousRowIndex < 0) ambiguousRowIndex = row;
  }
  if (ambiguousRowIndex >= 0 && table.fallbacks?.dateOrder) inferred[columnIndex] ??= table.fallbacks.dateOrder;
  if (inferred[columnIndex] || ambiguousRowIndex < 0) return inferred[columnIndex] ?? "dmy";
  const describe = (option?: string): string => `has an ambiguous day and month; set ${option} to "dmy" or "mdy"`;
  const cell = { table, rowIndex: ambiguousRowIndex, columnIndex };
  throw createCellError("ambiguous-date-order", cell, describe, "dateOrder");
}

/** Returns a column as days since 1970, with NaN for a missing value. Any other text is an error that names its line. */
export function parseDateColumn(table: Table<TableCell>, column: Column, options: DateOptions = {}): Float64Array {
  checkOptions("parseDateColumn", options, ["dateOrder"]);
  const columnIndex = findColumn(table, column);
  const order = checkChoice("dateOrder", options.dateOrder ?? inferDateOrder(table, columnIndex), DATE_ORDERS);
  const cache = new Map<TableCell, number>();
  return Float64Array.from(table.rows, ({ [columnIndex]: cell }, rowIndex) => {
    if (table.missingValues?.includes(String(cell))) return Number.NaN;
    const days = cache.get(cell) ?? parseDateTime(cell, order);
    if (Number.isNaN(days) && !isMissingNumber(cell))
      throw createCellError("invalid-date", { table, rowIndex, columnIndex }, "is not a date");
    cache.set(cell, days);
    return days;
  });
}
