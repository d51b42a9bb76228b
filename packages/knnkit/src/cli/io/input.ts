// Reads tables from a file or standard input.
import { closeSync, createReadStream, openSync, readSync, statSync } from "node:fs";
import type { OnProgress } from "@knnkit/core";
import { createRangeError, formatValue } from "@knnkit/core/internal";
import type { Table, TableCell } from "@knnkit/datasets";
import { checkGzipTrailer, type OpenedFile, openFile, toBatches } from "@knnkit/datasets/internal";
import { toInputTable } from "@knnkit/tabular/internal";
import { STANDARD_INPUT } from "./input-error";
import type { ReadOptions } from "./read-options";
import { printWarnings } from "./terminal";

export { concatBatches } from "@knnkit/datasets/internal";
export type { ReadOptions };

/** Keyed by `columns`, which the batches of one file share. */
const sourceFiles = new WeakMap<readonly string[], OpenedFile>();

/** Returns the file from which `table` was read. */
export function getSourceFile({ columns }: Table<TableCell>): OpenedFile | undefined {
  return sourceFiles.get(columns);
}

/** Refuses a gzip file by the size in its trailer, before any of it is expanded. */
function checkGzipSize(path: string, fileSize: number): void {
  const [signature, trailer] = [Buffer.alloc(2), Buffer.alloc(4)];
  const descriptor = openSync(path, "r");
  readSync(descriptor, signature, { position: 0 });
  readSync(descriptor, trailer, { position: fileSize - trailer.length });
  closeSync(descriptor);
  if (signature.readUInt16BE() === 0x1f8b) checkGzipTrailer(trailer, fileSize);
}

async function* readChunks(path: string, onProgress?: OnProgress): AsyncGenerator<Buffer> {
  if (path === STANDARD_INPUT) {
    if (process.stdin.isTTY) throw createRangeError("empty-input", "it is a terminal; name a file, or pipe a table in");
    return yield* process.stdin;
  }
  const stats = statSync(path);
  const total = stats.isFile() ? stats.size : 0;
  if (total >= 4) checkGzipSize(path, total);
  let done = 0;
  for await (const chunk of createReadStream(path)) {
    done += chunk.length;
    if (total > 0) onProgress?.({ done, total });
    yield chunk;
  }
}

/** Opens an input, and detects its format. */
export function openInput(path: string, options: ReadOptions, onProgress?: OnProgress): Promise<OpenedFile> {
  return openFile(readChunks(path, onProgress), options);
}

/** Returns the batches of rows of an opened input. It yields at least one batch. */
export async function* readOpenedBatches(file: OpenedFile, options: ReadOptions): AsyncGenerator<Table<TableCell>> {
  for await (const table of toBatches(file)) {
    const [sheet, ...otherSheets] = table.sheets?.map(formatValue) ?? [];
    if (options.sheet === undefined && otherSheets.length > 0)
      printWarnings([`only the sheet ${sheet} is read; select another (${otherSheets.join(", ")}) with --sheet`]);
    sourceFiles.set(table.columns, file);
    yield toInputTable(table, options);
  }
}

/** Reads a table in batches of rows. It yields at least one batch. */
export async function* readBatches(
  path: string,
  options: ReadOptions,
  onProgress?: OnProgress,
): AsyncGenerator<Table<TableCell>> {
  yield* readOpenedBatches(await openInput(path, options, onProgress), options);
}
