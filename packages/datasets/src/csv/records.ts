// An array of records as a table, so that it is typed by the same rules as a file.
import type { ErrorLocation } from "@knnkit/core";
import { createValueError } from "@knnkit/core/internal";
import type { TableCell } from "./cells";
import type { Table } from "./table";

/** Returns the digits of an integer that float64 cannot represent. */
function toSafeNumber(value: bigint): number | string {
  return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
}

/** Returns undefined for a value that JSON cannot represent, such as a function or a circular structure. */
function stringifyJson(value: unknown): string | undefined {
  try {
    if (ArrayBuffer.isView(value)) return `[${value}]`.replace(/NaN/g, "null");
    return JSON.stringify(value, (_, item) => (typeof item === "bigint" ? toSafeNumber(item) : item));
  } catch {
    return undefined;
  }
}

/** Converts a JavaScript value to a cell. A date becomes ISO 8601 text, and an array or object JSON text. */
export function toCell(value: unknown, location: ErrorLocation): TableCell {
  if (typeof value === "string") return value.trim();
  if (typeof value === "number") return Number.isNaN(value) ? "" : value;
  if (typeof value === "boolean") return value;
  if (typeof value === "bigint") return toSafeNumber(value);
  if (value === undefined || value === null) return "";
  if (value instanceof Date) return value.toJSON()?.replace("T00:00:00.000Z", "") ?? "";
  const json = stringifyJson(value);
  // An object with a `toJSON` method, such as a date of another library, may serialize to a string.
  if (json !== undefined) return /^[[{]/.test(json) ? json : toCell(JSON.parse(json), location);
  throw createValueError({ ...location }, "a number, string, boolean, date, null or JSON value", value);
}

/** Converts records to a table whose columns are their keys. An absent key is a missing value. */
export function recordsToTable(records: readonly object[], parameter: string): Table<TableCell> {
  if (!Array.isArray(records)) throw createValueError(parameter, "an array of objects, or a table", records);
  const columnIndices = new Map<string, number>();
  const location = { parameter, row: 0, column: "" };
  const rows = Array.from(records, (record: Record<string, unknown>, row) => {
    if (typeof record !== "object" || record === null || Symbol.iterator in record)
      throw createValueError({ parameter, row }, "an object with a key for each column", record);
    const cells = new Array<TableCell>(columnIndices.size).fill("");
    location.row = row;
    for (const key of Object.keys(record)) {
      if (!columnIndices.has(key)) columnIndices.set(key, columnIndices.size);
      location.column = key;
      cells[columnIndices.get(key) as number] = toCell(record[key], location);
    }
    return cells;
  });
  for (const cells of rows) while (cells.length < columnIndices.size) cells.push("");
  return {
    columns: [...columnIndices.keys()],
    rows,
    lines: [...rows.keys()],
    positionUnit: "row",
    delimiter: ",",
    isTyped: true,
  };
}
