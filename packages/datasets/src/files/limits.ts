// The limits on compressed files, whose size on disk does not bound the memory that they need. docs/files.md states them.
import { createRangeError, hasErrorCode } from "@knnkit/core/internal";

/** The bytes in a mebibyte. */
export const MEBIBYTE: number = 2 ** 20;

/** Throws if `subject` expands to more than `maxMebibytes`. */
export function checkExpandedSize(subject: string, byteCount: number, maxMebibytes: number): void {
  if (byteCount <= maxMebibytes * MEBIBYTE) return;
  const message = `${subject} expands to more than the limit of ${maxMebibytes} MiB; use uncompressed CSV, which has no limit`;
  throw createRangeError("limit-exceeded", message);
}

/** Runs a library's decoder, and reports its errors as damage to a file of the format `formatName`. */
export async function runDecoder<Result>(formatName: string, decode: () => Result | Promise<Result>): Promise<Result> {
  try {
    return await decode();
  } catch (cause) {
    if (hasErrorCode(cause) && cause.code === "limit-exceeded") throw cause;
    const detail = (cause as Error).message || ((cause as Error).cause as Error | undefined)?.message;
    throw createRangeError("invalid-format", `the file is not a complete, valid ${formatName} file (${detail})`, {
      cause,
    });
  }
}
