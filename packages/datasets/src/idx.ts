// IDX, the format of MNIST: two zero bytes, a type code, the number of axes, a 32-bit size for each axis, and then
// the values. Everything is big-endian.
import type { Matrix } from "@knnkit/core";
import { checkNoOptions, createRangeError } from "@knnkit/core/internal";
import { type Bytes, flattenShape, toBytes } from "./bytes";

const ELEMENT_TYPES = {
  8: [Uint8Array, "getUint8"],
  9: [Int8Array, "getInt8"],
  11: [Int16Array, "getInt16"],
  12: [Int32Array, "getInt32"],
  13: [Float32Array, "getFloat32"],
  14: [Float64Array, "getFloat64"],
} as const;

/** Reads an uncompressed IDX file. Each item of the first axis, such as an image, becomes a row. */
export function readIdx(bytes: Bytes, ...extraArguments: never[]): Matrix {
  checkNoOptions("readIdx", extraArguments);
  const file = toBytes("bytes", bytes);
  const type = ELEMENT_TYPES[file[2] as keyof typeof ELEMENT_TYPES];
  const dataOffset = 4 + 4 * file[3];
  if (file[0] !== 0 || file[1] !== 0 || !type || !(dataOffset > 4 && dataOffset <= file.length)) {
    throw createRangeError("invalid-format", "the input is not an uncompressed IDX file: the header is missing");
  }
  const view = new DataView(file.buffer, file.byteOffset, file.length);
  const { rows, cols } = flattenShape(Array.from({ length: file[3] }, (_, axis) => view.getUint32(4 + 4 * axis)));
  const [ArrayType, getterName] = type;
  const elementSize = ArrayType.BYTES_PER_ELEMENT;
  const length = dataOffset + rows * cols * elementSize;
  if (file.length !== length) {
    throw createRangeError(
      "length-mismatch",
      `an IDX file of ${rows} × ${cols} values must have ${length} bytes; got ${file.length}`,
    );
  }
  const data = new ArrayType(rows * cols);
  if (elementSize === 1) data.set(file.subarray(dataOffset));
  else for (let i = 0; i < data.length; i++) data[i] = view[getterName](dataOffset + i * elementSize);
  return { data, rows, cols };
}
