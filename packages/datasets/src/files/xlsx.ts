// Excel workbooks, through read-excel-file and write-excel-file, which load on first use.
import { createRangeError, formatValue } from "@knnkit/core/internal";
import type { TableCell } from "../csv/cells";
import { formatColumnNames } from "../csv/columns";
import { gridToTable } from "../csv/grid";
import type { Table } from "../csv/table";
import { checkExpandedSize, runDecoder } from "./limits";

/** A sheet is parsed as one string, and V8's strings end at 512 MiB. */
const MAX_XLSX_MEBIBYTES = 500;
const MAX_CELL_COUNT = 100_000_000;
/** Excel's limits on a sheet. */
const [MAX_ROW_COUNT, MAX_COLUMN_COUNT, MAX_CELL_LENGTH] = [2 ** 20, 2 ** 14, 2 ** 15 - 1];
/** A time without a date is stored as a fraction of the day before this one. */
const FIRST_DATE_MILLISECONDS = Date.UTC(1900, 0, 1);

async function checkArchive(bytes: Uint8Array): Promise<void> {
  const { unzipSync } = await import("fflate");
  let [expandedSize, isWorkbook] = [0, false];
  function inspectEntry({ name, originalSize }: { name: string; originalSize: number }): boolean {
    expandedSize += originalSize;
    isWorkbook ||= name === "xl/workbook.xml";
    return false;
  }
  await runDecoder("ZIP or .xlsx", () => unzipSync(bytes, { filter: inspectEntry }));
  if (!isWorkbook) {
    const message =
      "the file is a ZIP archive but not an .xlsx workbook; extract the table, or save it as .xlsx or CSV";
    throw createRangeError("unsupported-format", message);
  }
  checkExpandedSize("the workbook", expandedSize, MAX_XLSX_MEBIBYTES);
}

/** The reader fills the rectangle up to the last cell, so one distant cell could exhaust the memory. */
function checkSheetExtent(xml: string): void {
  let [rowCount, columnCount] = [0, 0];
  for (const [, letters, row] of xml.matchAll(/<c r="([A-Z]+)(\d+)"[^>/]*>/g)) {
    let column = 0;
    for (let i = 0; i < letters.length; i++) column = 26 * column + letters.charCodeAt(i) - "A".charCodeAt(0) + 1;
    [rowCount, columnCount] = [Math.max(rowCount, Number(row)), Math.max(columnCount, column)];
  }
  if (rowCount * columnCount <= MAX_CELL_COUNT) return;
  const message = `a sheet spans ${rowCount} × ${columnCount} cells, above the limit of ${MAX_CELL_COUNT}; delete any stray cell`;
  throw createRangeError("limit-exceeded", message);
}

/** Returns the workbook uncompressed, with each error value such as #DIV/0! as text: the reader would drop it silently. */
async function prepareWorkbook(bytes: Uint8Array): Promise<Blob> {
  const { strFromU8, strToU8, unzipSync, zipSync } = await import("fflate");
  const entries = unzipSync(bytes, { filter: ({ name }) => /\.xml(\.rels)?$/.test(name) });
  for (const name of Object.keys(entries).filter((path) => path.startsWith("xl/worksheets/"))) {
    const xml = strFromU8(entries[name]);
    checkSheetExtent(xml);
    if (xml.includes(' t="e"')) entries[name] = strToU8(xml.replace(/(<c\b[^>]*) t="e"/g, '$1 t="str"'));
  }
  return new Blob([zipSync(entries, { level: 0 }) as Uint8Array<ArrayBuffer>]);
}

/** Rounds a date to a second, since a serial date is inexact, and converts a time without a date to text. */
function normalizeDate(value: unknown): unknown {
  if (!(value instanceof Date)) return value;
  const date = new Date(1000 * Math.round(value.getTime() / 1000));
  return date.getTime() < FIRST_DATE_MILLISECONDS ? date.toISOString().slice(11, 19) : date;
}

/** Whether a sheet has two rows of several cells, unlike a cover sheet. */
function isTableSheet(rows: readonly (readonly unknown[])[]): boolean {
  return rows.filter((cells) => cells.filter((cell) => cell !== null).length > 1).length > 1;
}

/** Reads the sheet that has the name or number `sheet`. Default: the first that holds a table. */
export async function readXlsx(
  bytes: Uint8Array,
  sheet?: string | number,
  header?: boolean,
): Promise<Table<TableCell>> {
  await checkArchive(bytes);
  const { default: readWorkbook } = await import("read-excel-file/universal");
  const sheets = await runDecoder(".xlsx", async () => readWorkbook(await prepareWorkbook(bytes)));
  const usedSheets = sheets.filter(({ data }) => data.length > 0);
  const selected =
    sheet === undefined
      ? (usedSheets.find(({ data }) => isTableSheet(data)) ?? usedSheets[0] ?? sheets[0])
      : (sheets.find(({ sheet: name }) => typeof sheet === "string" && name.toLowerCase() === sheet.toLowerCase()) ??
        sheets[Number(sheet) - 1]);
  if (!selected) {
    const names = formatColumnNames(sheets.map(({ sheet: name }) => name));
    throw createRangeError(
      "unknown-sheet",
      ({ parameter }) => `${parameter} must be the name or number of a sheet (${names}); got ${formatValue(sheet)}`,
      { parameter: "sheet" },
    );
  }
  const table = gridToTable(
    selected.data.map((row) => row.map(normalizeDate)),
    header,
  );
  return { ...table, sheets: [...new Set([selected, ...usedSheets])].map(({ sheet: name }) => name) };
}

/** Throws if a sheet cannot hold a table of this size. */
export function checkSheetSize(rowCount: number, columnCount: number): void {
  if (rowCount < MAX_ROW_COUNT && columnCount <= MAX_COLUMN_COUNT) return;
  const message = `an .xlsx sheet holds at most ${MAX_ROW_COUNT} rows and ${MAX_COLUMN_COUNT} columns; write CSV or Parquet`;
  throw createRangeError("limit-exceeded", message);
}

function toSheetCell(cell: TableCell): TableCell | null | { value: Date; format: string } {
  if (typeof cell !== "string") return typeof cell === "number" && !Number.isFinite(cell) ? String(cell) : cell;
  if (cell.length > MAX_CELL_LENGTH) {
    const message = `an .xlsx cell holds at most ${MAX_CELL_LENGTH} characters; got ${cell.length}; write CSV or Parquet`;
    throw createRangeError("limit-exceeded", message);
  }
  // Serial dates before March 1900 differ between spreadsheets.
  const isDate =
    /^\d{4}-\d\d-\d\d(T[\d:]{8}\.000Z)?$/.test(cell) && cell > "1901" && new Date(cell).toJSON()?.startsWith(cell);
  if (isDate) return { value: new Date(cell), format: cell.includes("T") ? "yyyy-mm-dd hh:mm:ss" : "yyyy-mm-dd" };
  return cell === "" ? null : cell;
}

/** Writes a workbook of one sheet. A string is stored as a string, and never as a formula. */
export async function writeXlsx(
  columns: readonly string[],
  rows: readonly (readonly TableCell[])[],
): Promise<Uint8Array> {
  const { default: writeWorkbook } = await import("write-excel-file/universal-single-thread");
  const blob = await writeWorkbook([[...columns], ...rows.map((cells) => cells.map(toSheetCell))]).toBlob();
  return new Uint8Array(await blob.arrayBuffer());
}
