// Raw array files, which carry the inputs and the results between processes.
import { mkdtempDisposableSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { NumericTypedArray } from "@knnkit/core";
import type { SearchResults } from "./protocol";

interface ArrayType<Data> {
  readonly BYTES_PER_ELEMENT: number;
  new (buffer: ArrayBuffer, offset: number, length: number): Data;
}

/** Reads a file as a typed array, without a copy. */
export function readArray<Data>(path: string, Type: ArrayType<Data>): Data {
  const { buffer, byteOffset, length } = readFileSync(path);
  return new Type(buffer, byteOffset, length / Type.BYTES_PER_ELEMENT);
}

/** Reads the results that an implementation wrote to `directory`. */
export function readResults(directory: string): SearchResults {
  const [counts, ids] = ["counts", "ids"].map((name) => readArray<Uint32Array>(join(directory, name), Uint32Array));
  return { counts, ids };
}

/** Writes each query's ids to `directory`, in the form that `readResults` reads. */
export function writeResults(directory: string, idLists: readonly ArrayLike<number>[]): void {
  const counts = Uint32Array.from(idLists, ({ length }) => length);
  const ids = new Uint32Array(counts.reduce((sum, count) => sum + count, 0));
  let offset = 0;
  for (const idList of idLists) {
    ids.set(idList, offset);
    offset += idList.length;
  }
  writeFileSync(join(directory, "counts"), counts);
  writeFileSync(join(directory, "ids"), ids);
}

/** Calls `callback` with a temporary directory that has a file for each of `arrays`, and then removes it. */
export async function withTemporaryDirectory<Result>(
  arrays: Record<string, NumericTypedArray>,
  callback: (directory: string) => Promise<Result>,
): Promise<Result> {
  using directory = mkdtempDisposableSync(join(tmpdir(), "knnkit-bench-"));
  // `using` does not run when the process exits on a signal.
  process.once("exit", directory.remove);
  try {
    for (const [name, data] of Object.entries(arrays)) writeFileSync(join(directory.path, name), data);
    return await callback(directory.path);
  } finally {
    process.off("exit", directory.remove);
  }
}
