// Reads a table in any supported format. The first bytes determine the format.
import { checkInteger, checkOptions, type Matrix, rowOf } from "@knnkit/core";
import { createRangeError } from "@knnkit/core/internal";
import { type Bytes, toBytes } from "../bytes";
import type { TableCell } from "../csv/cells";
import { type Chunks, decodeText, getDefaultEncoding } from "../csv/chunks";
import { streamJsonLines } from "../csv/json-lines";
import { CSV_OPTION_NAMES, type CsvOptions, checkCsvOptions, streamCsv } from "../csv/read";
import { getDefaultColumnName, type Table } from "../csv/table";
import { NPY_SIGNATURE, readNpy } from "../npy";
import { checkGzipTrailer, decompressGzip } from "./gzip";
import { readJsonArray } from "./json-array";
import { readParquet } from "./parquet";
import { readXlsx } from "./xlsx";

/** The options of `readTable`. Each applies to the formats that have its subject. */
export interface TableFileOptions extends CsvOptions {
  /** The sheet of a workbook: its name, or its number from 1. Default: the first that holds a table. */
  readonly sheet?: string | number;
}

type Batches = AsyncIterable<Table<TableCell>> | Iterable<Table<TableCell>>;

/** A file whose format has been detected. */
export interface OpenedFile {
  /** The matrix of an NPY file, or the batches of rows of any other. */
  readonly content: Matrix | Batches;
  /** For CSV, whether it has a byte-order mark or an encoding other than UTF-8. */
  readonly hasDeclaredEncoding?: boolean;
  /** For CSV, the ending of its first line. */
  readonly newline?: string;
}

const PREFIX_BYTE_COUNT = 2 ** 16;
const NPY_BATCH_VALUE_COUNT = 2 ** 16;
const GZIP_SIGNATURE = "\x1f\x8b";
const UNSUPPORTED_FORMATS = [
  ["\xd0\xcf\x11\xe0", "an .xls or password-protected workbook; save it as .xlsx without a password, or as CSV"],
  ["\x28\xb5\x2f\xfd", "compressed with Zstandard; decompress it first"],
  ["\xfd7zXZ", "compressed with xz; decompress it first"],
  ["BZh91AY", "compressed with bzip2; decompress it first"],
  ["ARROW1\0", "an Arrow or Feather file; save it as Parquet or CSV"],
  ["SQLite format 3", "a SQLite database; export the table as CSV"],
  [GZIP_SIGNATURE, "compressed with gzip twice; decompress it first"],
];

function hasSignature(bytes: Uint8Array, signature: string): boolean {
  return String.fromCharCode(...bytes.subarray(0, signature.length)) === signature;
}

/** Returns the bytes of all chunks, in a buffer of their own. */
async function concatChunks(source: AsyncIterable<Uint8Array> | Uint8Array[]): Promise<Uint8Array<ArrayBuffer>> {
  const chunks = await Array.fromAsync(source);
  const bytes = new Uint8Array(chunks.reduce((sum, { length }) => sum + length, 0));
  let offset = 0;
  for (const chunk of chunks) {
    bytes.set(chunk, offset);
    offset += chunk.length;
  }
  return bytes;
}

/** Returns the first bytes of a file, and all its chunks, including those bytes. */
async function peekChunks(source: Chunks): Promise<{ prefix: Uint8Array; chunks: AsyncIterable<Uint8Array> }> {
  async function* encodeChunks(): AsyncGenerator<Uint8Array> {
    for await (const chunk of source)
      yield typeof chunk === "string" ? new TextEncoder().encode(chunk) : toBytes("input", chunk);
  }
  const iterator = encodeChunks();
  const firstChunks: Uint8Array[] = [];
  for (let byteCount = 0; byteCount < PREFIX_BYTE_COUNT; ) {
    const { done, value } = await iterator.next();
    if (done) break;
    firstChunks.push(value);
    byteCount += value.length;
  }
  async function* replayChunks(): AsyncGenerator<Uint8Array> {
    try {
      yield* firstChunks;
      yield* iterator;
    } finally {
      await iterator.return(undefined);
    }
  }
  const prefix = await concatChunks(firstChunks.map((chunk) => chunk.subarray(0, PREFIX_BYTE_COUNT)));
  return { prefix, chunks: replayChunks() };
}

/** Detects the format of a file, and starts to read it. */
export async function openFile(source: Chunks, options: TableFileOptions): Promise<OpenedFile> {
  const { encoding, delimiter, decimal, header, sheet } = options;
  let { prefix, chunks } = await peekChunks(source);
  if (hasSignature(prefix, GZIP_SIGNATURE)) ({ prefix, chunks } = await peekChunks(decompressGzip(chunks)));
  if (hasSignature(prefix, NPY_SIGNATURE)) return { content: readNpy(await concatChunks(chunks)) };
  // A CSV file may start with a column named PAR1, but a Thrift field header follows the signature.
  if (hasSignature(prefix, "PAR1") && prefix[4] > 0x0d && prefix[4] < 0x20)
    return { content: readParquet(await concatChunks(chunks)) };
  if (hasSignature(prefix, "PK\x03\x04"))
    return { content: [{ ...(await readXlsx(await concatChunks(chunks), sheet, header)), decimal }] };
  const unsupported = UNSUPPORTED_FORMATS.find(([signature]) => hasSignature(prefix, signature));
  if (unsupported) throw createRangeError("unsupported-format", `the file is ${unsupported[1]}`);

  // Only the ASCII characters matter here, so Latin-1 and UTF-8 are alike.
  const prefixEncoding = /^utf-?16(be|le)?$/i.test(encoding ?? "") ? encoding : getDefaultEncoding(prefix);
  const text = new TextDecoder(prefixEncoding?.replace(/^utf16/i, "utf-16")).decode(prefix).trimStart();
  if (/^\[\s*(\{|\[|\]\s*$)/.test(text))
    return { content: [await readJsonArray(decodeText(await concatChunks(chunks), encoding), header)] };
  if (/^\{\s*["}]/m.test(text.slice(0, 256))) return { content: streamJsonLines(chunks, { encoding }) };
  return {
    content: streamCsv(chunks, { encoding, delimiter, decimal, header }),
    hasDeclaredEncoding:
      prefix[0] >= 0xfe || hasSignature(prefix, "\xef\xbb\xbf") || !/^utf-?8$/i.test(encoding ?? "utf-8"),
    newline: /\r?\n/.exec(text)?.[0],
  };
}

/** Returns the batches of rows of an opened file. */
export async function* toBatches({ content }: OpenedFile): AsyncGenerator<Table<TableCell>> {
  if (!("data" in content)) return yield* content;
  const columns = Array.from({ length: content.cols }, (_, index) => getDefaultColumnName(index));
  const batchSize = Math.ceil(NPY_BATCH_VALUE_COUNT / Math.max(content.cols, 1));
  for (let start = 0; start === 0 || start < content.rows; start += batchSize) {
    const lines = Array.from({ length: Math.min(batchSize, content.rows - start) }, (_, i) => start + i + 1);
    const rows = lines.map((line) =>
      Array.from(rowOf(content, line - 1), (value) => (Number.isNaN(value) ? "NaN" : value)),
    );
    yield { columns, rows, lines, delimiter: ",", decimal: ".", isTyped: true };
  }
}

/** Concatenates batches into one table. */
export async function concatBatches(batches: AsyncIterable<Table<TableCell>>): Promise<Table<TableCell>> {
  const tables = await Array.fromAsync(batches);
  if (tables.length === 1) return tables[0];
  return { ...tables[0], rows: tables.flatMap(({ rows }) => rows), lines: tables.flatMap(({ lines }) => lines) };
}

function checkFileOptions(owner: string, options: TableFileOptions): void {
  checkOptions(owner, options, [...CSV_OPTION_NAMES, "sheet"]);
  checkCsvOptions(options);
  if (options.sheet !== undefined && typeof options.sheet !== "string") checkInteger("sheet", options.sheet, 1);
}

/** Reads a file as `readTable` does, in batches of rows. CSV and JSON Lines, compressed or not, need constant memory. */
export async function* streamTable(chunks: Chunks, options: TableFileOptions = {}): AsyncGenerator<Table<TableCell>> {
  checkFileOptions("streamTable", options);
  yield* toBatches(await openFile(chunks, options));
}

/** Reads a CSV, TSV, JSON, JSON Lines, .xlsx, Parquet or NPY file, which may be compressed with gzip, into a table. */
export async function readTable(
  input: string | Bytes | Blob,
  options: TableFileOptions = {},
): Promise<Table<TableCell>> {
  checkFileOptions("readTable", options);
  if (typeof input === "string") return concatBatches(streamTable([input], { ...options, encoding: undefined }));
  const bytes = toBytes("input", input instanceof Blob ? await input.arrayBuffer() : input);
  if (hasSignature(bytes, GZIP_SIGNATURE)) checkGzipTrailer(bytes.subarray(-4), bytes.length);
  // In small chunks, the limits on gzip apply before much is expanded.
  const chunks = Array.from({ length: Math.ceil(bytes.length / PREFIX_BYTE_COUNT) }, (_, index) =>
    bytes.subarray(index * PREFIX_BYTE_COUNT, (index + 1) * PREFIX_BYTE_COUNT),
  );
  return concatBatches(streamTable(chunks, options));
}
