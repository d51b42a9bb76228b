// A JSON file that holds one array: of records, or of rows.
import { createRangeError } from "@knnkit/core/internal";
import type { TableCell } from "../csv/cells";
import { gridToTable } from "../csv/grid";
import { parseJson } from "../csv/json-lines";
import { recordsToTable } from "../csv/records";
import type { Table } from "../csv/table";
import { runDecoder } from "./limits";

/** Keeps the digits of an integer that float64 cannot represent: it is an identifier, which rounding would change. */
function keepUnsafeInteger(_: string, value: unknown, context?: { source?: string }): unknown {
  const isUnsafe = Number.isInteger(value) && !Number.isSafeInteger(value) && /^-?\d+$/.test(context?.source ?? "");
  return isUnsafe ? context?.source : value;
}

/** Parses text that starts with "[". */
export async function readJsonArray(text: string, header?: boolean): Promise<Table<TableCell>> {
  // A reviver makes parsing several times slower.
  const reviver = /[:,[]\s*-?\d{16}/.test(text) ? keepUnsafeInteger : undefined;
  const items = await runDecoder("JSON", () => parseJson(text, reviver) as object[]);
  if (items.length === 0) throw createRangeError("empty-input", "the JSON array is empty");
  const table = items.every(Array.isArray) ? gridToTable(items, header) : recordsToTable(items, "the JSON array");
  return { ...table, decimal: "." };
}
