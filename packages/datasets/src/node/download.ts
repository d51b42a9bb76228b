import { createHash } from "node:crypto";
import { mkdir, readFile } from "node:fs/promises";
import { dirname } from "node:path";
import { gunzipSync } from "node:zlib";
import { createError } from "@knnkit/core/internal";
import { saveFile } from "@knnkit/core/node";

const TIMEOUT_MS = 600_000;
const MAX_DECOMPRESSED_BYTES = 2 ** 28;

/** A gzipped file to download. The checksum is that of its decompressed contents, since mirrors recompress them. */
export interface Download {
  readonly url: string;
  readonly path: string;
  readonly sha256: string;
}

function decompressIfValid(compressed: Uint8Array, sha256: string): Uint8Array | undefined {
  try {
    const contents = gunzipSync(compressed, { maxOutputLength: MAX_DECOMPRESSED_BYTES });
    return createHash("sha256").update(contents).digest("hex") === sha256 ? contents : undefined;
  } catch {
    return undefined;
  }
}

async function fetchBytes(url: string, signal: AbortSignal): Promise<Uint8Array> {
  try {
    const response = await fetch(url, { signal });
    if (!response.ok) throw createError("download-failed", `HTTP ${response.status}`);
    return new Uint8Array(await response.arrayBuffer());
  } catch (error) {
    const { message } = ((error as Error).cause ?? error) as Error;
    throw createError("download-failed", `could not download ${url}: ${message}`, { cause: error });
  }
}

/** Returns the decompressed contents of a file, downloaded unless `path` holds a valid copy. Only a verified file is cached. */
export async function downloadCached({ url, path, sha256 }: Download): Promise<Uint8Array> {
  const cached = await readFile(path).then(
    (compressed) => decompressIfValid(compressed, sha256),
    () => undefined,
  );
  if (cached) return cached;
  const compressed = await fetchBytes(url, AbortSignal.timeout(TIMEOUT_MS));
  const contents = decompressIfValid(compressed, sha256);
  if (!contents) throw createError("checksum-mismatch", `${url} does not match its checksum`);
  await mkdir(dirname(path), { recursive: true });
  await saveFile(path, compressed);
  return contents;
}
