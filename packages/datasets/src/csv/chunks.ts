// Decodes the bytes of a file, whole or in chunks, to the text that a parser takes, with "\n" for every line ending.
import { createRangeError, createValueError } from "@knnkit/core/internal";
import { type Bytes, toBytes } from "../bytes";
import type { TableCell } from "./cells";
import { createLineError } from "./errors";
import type { Table, TableParser } from "./table";

/** The contents of a file in chunks, such as a Node stream. */
export type Chunks = AsyncIterable<string | Bytes> | Iterable<string | Bytes>;

/** The first batch is large because the layout is inferred from it. The others fit the young generation of the heap. */
const FIRST_BATCH_LENGTH = 2 ** 20;
const BATCH_LENGTH = 2 ** 17;
const MAX_RECORD_LENGTH = 2 ** 24;

/** Returns the unterminated record `text`, unless it is so long that it would exhaust the memory. */
export function checkRecordLength(text: string, line: number): string {
  if (text.length <= MAX_RECORD_LENGTH) return text;
  const problem = `starts a row of more than ${MAX_RECORD_LENGTH} characters; check for an unclosed quote`;
  throw createLineError("limit-exceeded", line, problem);
}

function createTextDecoder(encoding: string): InstanceType<typeof TextDecoder> {
  try {
    return new TextDecoder(encoding, { fatal: true });
  } catch {
    throw createValueError("encoding", "the name of a text encoding, such as windows-1252", encoding, "string");
  }
}

function throwEncodingError(problem: string): never {
  throw createRangeError(
    "invalid-encoding",
    ({ parameter }) => `${problem}; set ${parameter}, for example to windows-1252 or utf-16le`,
    { parameter: "encoding" },
  );
}

/** Returns the encoding of a text that starts with `bytes`: UTF-16 after its byte-order mark, or else UTF-8. */
export function getDefaultEncoding(bytes: Uint8Array): string {
  // UTF-8 never uses these two bytes, so the first byte decides.
  return bytes[0] === 0xff ? "utf-16le" : bytes[0] === 0xfe ? "utf-16be" : "utf-8";
}

/** Returns a function that decodes consecutive chunks. */
function createChunkDecoder(encoding?: string): (chunk: string | Bytes, isLast: boolean) => string {
  let decoder = encoding === undefined ? undefined : createTextDecoder(encoding);
  let pendingText = "";
  let isFirst = true;
  return (chunk, isLast) => {
    const bytes = typeof chunk === "string" ? undefined : toBytes("input", chunk);
    if (bytes?.length) decoder ??= createTextDecoder(getDefaultEncoding(bytes));
    let text = pendingText;
    try {
      text += bytes ? (decoder?.decode(bytes, { stream: !isLast }) ?? "") : chunk;
      if (isLast && !bytes) text += decoder?.decode() ?? "";
    } catch (cause) {
      if (!(cause instanceof TypeError)) throw cause;
      throwEncodingError(`the file is not ${decoder?.encoding} text`);
    }
    if (text.includes("\0")) throwEncodingError("the file contains null bytes, so it is binary or in another encoding");
    if (isFirst && text !== "") [text, isFirst] = [text.replace(/^\uFEFF/, ""), false];
    // A chunk may end between "\r" and "\n".
    pendingText = !isLast && text.endsWith("\r") ? "\r" : "";
    return text.includes("\r") ? text.replace(/\r+\n?/g, "\n").slice(0, pendingText ? -1 : undefined) : text;
  };
}

/** Decodes a whole file. */
export function decodeText(input: string | Bytes, encoding?: string): string {
  return createChunkDecoder(encoding)(input, true);
}

/** Parses a whole file into one table. */
export function parseFile<CellType extends TableCell>(
  parser: TableParser<CellType>,
  input: string | Bytes,
  encoding?: string,
): Table<CellType> {
  return parser.push(decodeText(input, encoding), true) as Table<CellType>;
}

/** Parses a file into batches of rows. Only a file without rows yields an empty batch. */
export async function* parseChunks<CellType extends TableCell>(
  parser: TableParser<CellType>,
  chunks: Chunks,
  encoding?: string,
): AsyncGenerator<Table<CellType>> {
  const decodeChunk = createChunkDecoder(encoding);
  let [text, minLength, hasRows] = ["", FIRST_BATCH_LENGTH, false];
  for await (const chunk of chunks) {
    text += decodeChunk(chunk, false);
    if (text.length < minLength) continue;
    const table = parser.push(text, false);
    // An unterminated record is parsed again with each batch, so the batch length doubles until it ends.
    [text, minLength] = ["", table?.rows.length ? BATCH_LENGTH : 2 * minLength];
    if (!table?.rows.length) continue;
    hasRows = true;
    yield table;
  }
  const table = parser.push(text + decodeChunk("", true), true) as Table<CellType>;
  if (table.rows.length > 0 || !hasRows) yield table;
}
