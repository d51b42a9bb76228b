// Writes batches of rows in one of the output formats. The text formats are streamed; .xlsx and Parquet are buffered.
import { createRangeError, formatValue } from "@knnkit/core/internal";
import { type DecimalMark, isMissing, type TableCell } from "../csv/cells";
import { formatCsvRows } from "../csv/write";
import { writeParquet } from "./parquet";
import { checkSheetSize, writeXlsx } from "./xlsx";

/** The formats that `writeTable` writes. */
export type OutputFormat = "csv" | "json" | "jsonl" | "xlsx" | "parquet";

/** How CSV is written. */
export interface TextDialect {
  readonly delimiter: string;
  readonly decimal: DecimalMark;
  readonly newline: string;
  readonly hasByteOrderMark: boolean;
}

/** Rows to write. All batches of a file have the same columns and dialect. */
export interface OutputBatch {
  readonly columns: readonly string[];
  readonly rows: readonly (readonly TableCell[])[];
  readonly dialect: TextDialect;
  /** The number of leading columns whose cells are text only because they come from CSV. Default: 0. */
  readonly untypedColumnCount?: number;
}

/** No leading zero or plus sign, and at most the 15 integer digits that a spreadsheet keeps: other digits are codes. */
const NUMBER_PATTERNS = {
  ".": /^-?(0|[1-9]\d{0,14})(\.\d+([eE][-+]?\d\d?)?|[eE][-+]\d\d?)?$/,
  ",": /^-?(0|[1-9]\d{0,14})(,\d+([eE][-+]?\d\d?)?|[eE][-+]\d\d?)?$/,
};

/** Converts the cells of each untyped column to numbers, if its first batch holds only numbers and missing values. */
async function* convertNumericColumns(batches: AsyncIterable<OutputBatch>): AsyncGenerator<OutputBatch> {
  let isNumeric: boolean[] | undefined;
  for await (const batch of batches) {
    const pattern = NUMBER_PATTERNS[batch.dialect.decimal];
    const isNumberText = (cell: TableCell): boolean => pattern.test(String(cell));
    isNumeric ??= Array.from(
      { length: batch.untypedColumnCount ?? 0 },
      (_, i) =>
        batch.rows.some((cells) => isNumberText(cells[i])) &&
        batch.rows.every((cells) => isNumberText(cells[i]) || isMissing(cells[i])),
    );
    const convertCell = (cell: TableCell, i: number): TableCell => {
      if (!isNumeric?.[i]) return cell;
      return isNumberText(cell) ? Number(String(cell).replace(",", ".")) : isMissing(cell) ? "" : cell;
    };
    yield { ...batch, rows: batch.rows.map((cells) => cells.map(convertCell)) };
  }
}

async function* writeCsvBatches(batches: AsyncIterable<OutputBatch>): AsyncGenerator<string> {
  let isFirst = true;
  const toDecimalComma = (cell: TableCell): TableCell =>
    typeof cell === "number" ? String(cell).replace(".", ",") : cell;
  for await (const { columns, rows, dialect } of batches) {
    const { delimiter, decimal, newline, hasByteOrderMark } = dialect;
    if (isFirst) yield (hasByteOrderMark ? "\uFEFF" : "") + formatCsvRows([columns], delimiter, newline);
    isFirst = false;
    yield formatCsvRows(decimal === "," ? rows.map((cells) => cells.map(toDecimalComma)) : rows, delimiter, newline);
  }
}

function checkUniqueColumns(columns: readonly string[]): void {
  if (new Set(columns).size === columns.length) return;
  const column = columns.find((name, index) => columns.indexOf(name) !== index);
  const message = `several columns are named ${formatValue(column)}, which JSON and Parquet cannot hold; write CSV or .xlsx`;
  throw createRangeError("duplicate-column", message, { column });
}

/** The readers keep an array or an object as compact JSON text, which is written back as that value. */
function formatJsonValue(cell: TableCell): string {
  if (cell === "") return "null";
  if (typeof cell !== "string" || !/^[[{]/.test(cell)) return JSON.stringify(cell);
  try {
    return JSON.stringify(JSON.parse(cell)) === cell ? cell : JSON.stringify(cell);
  } catch {
    return JSON.stringify(cell);
  }
}

async function* writeJsonBatches(batches: AsyncIterable<OutputBatch>, isArray: boolean): AsyncGenerator<string> {
  let rowCount = 0;
  for await (const { columns, rows } of batches) {
    checkUniqueColumns(columns);
    // An object would reorder keys that are integers.
    const keys = columns.map((name) => `${JSON.stringify(name)}:`);
    const records = rows.map((cells) => `{${cells.map((cell, i) => keys[i] + formatJsonValue(cell))}}`);
    yield records.map((record) => (isArray ? `${rowCount++ === 0 ? "[" : ","}\n${record}` : `${record}\n`)).join("");
  }
  if (isArray) yield rowCount === 0 ? "[]\n" : "\n]\n";
}

/** Returns the contents of a file in `format`, in chunks. `batches` must yield at least one batch. */
export async function* writeTable(
  batches: AsyncIterable<OutputBatch>,
  format: OutputFormat,
): AsyncGenerator<string | Uint8Array> {
  if (format === "csv") return yield* writeCsvBatches(batches);
  if (format === "json" || format === "jsonl")
    return yield* writeJsonBatches(convertNumericColumns(batches), format === "json");
  let columns: readonly string[] = [];
  const rows: (readonly TableCell[])[] = [];
  for await (const batch of convertNumericColumns(batches)) {
    ({ columns } = batch);
    for (const cells of batch.rows) rows.push(cells);
    if (format === "xlsx") checkSheetSize(rows.length, columns.length);
    else checkUniqueColumns(columns);
  }
  yield await (format === "xlsx" ? writeXlsx : writeParquet)(columns, rows);
}
