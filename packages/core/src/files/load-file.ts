import { open } from "node:fs/promises";
import { checkNoOptions } from "../checks";

/** One read call transfers less than 2 GiB. */
const READ_CHUNK_BYTES = 2 ** 30;

/** Reads a whole file. Unlike Node's `readFile`, it has no limit of 2 GiB. */
export async function loadFile(path: string, ...extraArguments: never[]): Promise<Uint8Array<ArrayBuffer>> {
  checkNoOptions("loadFile", extraArguments);
  await using file = await open(path);
  const { size } = await file.stat();
  if (size < READ_CHUNK_BYTES) return await file.readFile();
  const bytes = new Uint8Array(size);
  for (let offset = 0; offset < size; ) {
    const { bytesRead } = await file.read(bytes.subarray(offset, offset + READ_CHUNK_BYTES));
    if (bytesRead === 0) return bytes.subarray(0, offset);
    offset += bytesRead;
  }
  return bytes;
}
