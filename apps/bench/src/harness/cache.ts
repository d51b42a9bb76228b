// The files that `--reuse` keeps between runs: built indexes and exact neighbors.
import { hash } from "node:crypto";
import { mkdirSync, renameSync } from "node:fs";
import { crc32 } from "node:zlib";
import type { Matrix } from "@knnkit/core";
import { getPeerPath } from "./paths";

/** Identifies a matrix by its shape and a checksum of its values. */
export function computeFingerprint({ data, rows, cols }: Matrix): string {
  return `${rows}x${cols}:${crc32(data)}`;
}

/** Returns the path of a cache file. `keyParts` must include everything that its content depends on. */
export function getCachePath(name: string, ...keyParts: unknown[]): string {
  return getPeerPath("cache", `${name}-${hash("sha1", JSON.stringify(keyParts)).slice(0, 16)}`);
}

/** Creates the file at `path` atomically: `write` writes a temporary file, which is then renamed. */
export async function writeCacheFile(path: string, write: (temporaryPath: string) => unknown): Promise<void> {
  mkdirSync(getPeerPath("cache"), { recursive: true });
  const temporaryPath = `${path}.${process.pid}.tmp`;
  await write(temporaryPath);
  renameSync(temporaryPath, path);
}
