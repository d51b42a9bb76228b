import { createValueError, getTypedArrayName } from "@knnkit/core/internal";

/** The contents of a file. A Node Buffer is a Uint8Array. */
export type Bytes = Uint8Array | ArrayBuffer;

/** Validates the contents of a file, passed as the parameter `name`, and returns a view of them. */
export function toBytes(name: string, bytes: Bytes): Uint8Array {
  if (getTypedArrayName(bytes) === "Uint8Array") return bytes as Uint8Array;
  if (Object.prototype.toString.call(bytes) === "[object ArrayBuffer]") return new Uint8Array(bytes);
  throw createValueError(name, "the contents of a file, as a Uint8Array or an ArrayBuffer", bytes);
}

/** Returns the matrix shape of an array: the first axis counts the rows, and the others are flattened. */
export function flattenShape([rows = 1, ...rest]: readonly number[]): { rows: number; cols: number } {
  return { rows, cols: rest.reduce((product, size) => product * size, 1) };
}
