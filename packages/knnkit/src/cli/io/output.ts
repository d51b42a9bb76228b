// Writes output files atomically, and never over an input.
import { accessSync, type BigIntStats, constants, fstatSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { PassThrough, Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { createRangeError } from "@knnkit/core/internal";
import { saveFile } from "@knnkit/core/node";
import { STANDARD_INPUT } from "./input-error";

const TERMINATION_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** Returns the device and inode of a regular file, which identify it under any name or link. */
function getFileId(stats: BigIntStats | undefined): string | undefined {
  return stats?.isFile() ? `${stats.dev}:${stats.ino}` : undefined;
}

function statFile(file: string | number): BigIntStats | undefined {
  // Inode numbers can exceed 2⁵³.
  const bigint = true;
  return typeof file === "number" ? fstatSync(file, { bigint }) : statSync(file, { bigint, throwIfNoEntry: false });
}

function throwPathError(message: string): never {
  throw createRangeError("invalid-path", message);
}

/** Throws, before any work is done, if an output is not writable or would replace an input or another output. */
export function checkOutputPaths(
  outputs: readonly (string | undefined)[],
  inputs: readonly (string | undefined)[],
): void {
  const inputPaths = inputs.filter((path) => path !== undefined);
  if (inputPaths.filter((path) => path === STANDARD_INPUT).length > 1)
    throwPathError("only one input can be standard input");
  const inputIds = inputPaths.map((path) => getFileId(statFile(path === STANDARD_INPUT ? 0 : path))).filter(Boolean);
  if (inputIds.includes(getFileId(statFile(1))))
    throwPathError("standard output is one of the inputs; write to another file");
  const outputIds: string[] = [];
  for (const path of outputs.filter((path) => path !== undefined)) {
    if (path === "" || path === "-") throwPathError(`an output must be the path of a file; got "${path}"`);
    const stats = statFile(path);
    if (stats?.isDirectory()) throwPathError(`${path} is a directory; name a file in it`);
    accessSync(stats ? path : dirname(path), constants.W_OK);
    const fileId = getFileId(stats) ?? join(realpathSync(dirname(path)), basename(path));
    if (inputIds.includes(fileId)) throwPathError(`${path} is an input; write to another file`);
    if (outputIds.includes(fileId)) throwPathError(`${path} is named for two outputs`);
    outputIds.push(fileId);
  }
}

/** Writes to `path`, or without one to standard output. An error or an interrupt leaves the file unchanged. */
export async function writeOutput(
  path: string | undefined,
  content: string | Uint8Array | AsyncIterable<string | Uint8Array>,
): Promise<void> {
  const chunks = Readable.from(content instanceof Uint8Array ? [content] : content, { highWaterMark: 1 });
  if (path === undefined) return pipeline(chunks, process.stdout, { end: false });
  const controller = new AbortController();
  const abortWrite = (): void =>
    controller.abort(new DOMException(`interrupted; ${path} was not written`, "AbortError"));
  for (const signal of TERMINATION_SIGNALS) process.once(signal, abortWrite);
  // This stream ends on an interrupt even while `chunks` waits for input. `saveFile` reports its errors.
  const abortable = new PassThrough({ signal: controller.signal }).on("error", () => undefined);
  chunks.on("error", (error) => abortable.destroy(error)).pipe(abortable);
  try {
    await saveFile(path, abortable);
  } catch (error) {
    throw controller.signal.reason ?? error;
  } finally {
    for (const signal of TERMINATION_SIGNALS) process.off(signal, abortWrite);
  }
}
