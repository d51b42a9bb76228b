// Writes a table in the format that the output path names.
import { basename, extname } from "node:path";
import { createRangeError } from "@knnkit/core/internal";
import type { DecimalMark, Table, TableCell } from "@knnkit/datasets";
import {
  findTableDecimalMark,
  type OutputBatch,
  type OutputFormat,
  type TextDialect,
  transformChunks,
  writeTable,
} from "@knnkit/datasets/internal";
import { getSourceFile } from "./input";
import { writeOutput } from "./output";

/** Rows to write. With a `source`, they start with its cells, and CSV keeps its dialect. */
export interface OutputRows {
  readonly columns: readonly string[];
  readonly rows: readonly (readonly TableCell[])[];
  readonly source?: Table<TableCell>;
}

const FORMATS = new Map<string, OutputFormat>([
  [".json", "json"],
  [".jsonl", "jsonl"],
  [".ndjson", "jsonl"],
  [".xlsx", "xlsx"],
  [".parquet", "parquet"],
  [".pq", "parquet"],
]);
/** These name a format, unlike .txt or .out, so CSV under such a name would mislead. */
const UNSUPPORTED_EXTENSION =
  /^\.(xls[mb]?|ods|numbers|np[yz]|feather|arrow|orc|avro|h5|hdf5|pkl|pickle|rds|sav|dta|mat|db|sqlite3?|sql|xml|html?|ya?ml|md|pdf|docx|knn|zip|tar|tgz|7z|bz2|xz|zst|br|gz)$/;

function getExtension(path: string | undefined): string {
  return extname(
    basename(path ?? "")
      .toLowerCase()
      .replace(/\.gz$/, ""),
  );
}

/** Throws, before any work is done, if `path` names a format that cannot be written. */
export function checkOutputFormat(path: string | undefined): void {
  const extension = getExtension(path);
  if (!UNSUPPORTED_EXTENSION.test(extension)) return;
  throw createRangeError(
    "unsupported-format",
    ({ parameter }) => `${parameter} must name a .csv, .tsv, .json, .jsonl, .xlsx or .parquet file; got ${extension}`,
    { parameter: "out" },
  );
}

function getDelimiter(extension: string, sourceDelimiter = ","): string {
  if (extension === ".tsv") return "\t";
  // Spaces cannot delimit an empty cell.
  return sourceDelimiter === " " || (sourceDelimiter === "\t" && extension === ".csv") ? "," : sourceDelimiter;
}

function getDialect(path: string | undefined, source?: Table<TableCell>, fallbackDecimal?: DecimalMark): TextDialect {
  const file = source && path !== undefined ? getSourceFile(source) : undefined;
  const textSource = source?.isTyped ? undefined : source;
  const decimal =
    textSource && (findTableDecimalMark(textSource) ?? (textSource.delimiter === "," ? "." : fallbackDecimal));
  return {
    delimiter: getDelimiter(getExtension(path), textSource?.delimiter),
    decimal: decimal ?? ".",
    newline: file?.newline ?? "\n",
    // Output is UTF-8, which Excel recognizes only by this mark.
    hasByteOrderMark: file?.hasDeclaredEncoding ?? false,
  };
}

async function* encodeChunks(chunks: AsyncIterable<string | Uint8Array>): AsyncGenerator<Uint8Array> {
  for await (const chunk of chunks) if (chunk.length > 0) yield Buffer.from(chunk);
}

/** Writes to `path`, or CSV to standard output. `fallbackDecimal` applies if the source shows no decimal mark. */
export function writeTableOutput(
  path: string | undefined,
  batches: AsyncIterable<OutputRows>,
  fallbackDecimal?: DecimalMark,
): Promise<void> {
  async function* addDialect(): AsyncGenerator<OutputBatch> {
    let dialect: TextDialect | undefined;
    for await (const { columns, rows, source } of batches) {
      dialect ??= getDialect(path, source, fallbackDecimal);
      yield { columns, rows, dialect, untypedColumnCount: source?.isTyped ? 0 : source?.columns.length };
    }
  }
  const chunks = writeTable(addDialect(), FORMATS.get(getExtension(path)) ?? "csv");
  const isCompressed = /\.gz$/i.test(path ?? "");
  return writeOutput(
    path,
    isCompressed ? transformChunks(encodeChunks(chunks), new CompressionStream("gzip")) : chunks,
  );
}
