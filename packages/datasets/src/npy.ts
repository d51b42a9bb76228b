// NPY, the format of `numpy.save`: a signature, a version, the length of a header, the header as a Python dictionary
// literal, and then the values.
import { allocateLike, type Matrix, type NumericTypedArray } from "@knnkit/core";
import { checkNoOptions, createRangeError, createTypeError } from "@knnkit/core/internal";
import { type Bytes, flattenShape, toBytes } from "./bytes";

/** The first bytes of an NPY file, decoded as Latin-1. */
export const NPY_SIGNATURE = "\x93NUMPY";

type ArrayDecoder = (buffer: ArrayBufferLike, offset: number, length: number) => NumericTypedArray;

const ARRAY_DECODERS: Record<string, ArrayDecoder> = {
  b1: (...view) => new Uint8Array(...view),
  u1: (...view) => new Uint8Array(...view),
  i1: (...view) => new Int8Array(...view),
  u2: (...view) => new Uint16Array(...view),
  i2: (...view) => new Int16Array(...view),
  u4: (...view) => new Uint32Array(...view),
  i4: (...view) => new Int32Array(...view),
  u8: (...view) => Float64Array.from(new BigUint64Array(...view), toExactNumber),
  i8: (...view) => Float64Array.from(new BigInt64Array(...view), toExactNumber),
  f2: (...view) => new Float32Array(new Float16Array(...view)),
  f4: (...view) => new Float32Array(...view),
  f8: (...view) => new Float64Array(...view),
};

function toExactNumber(value: bigint): number {
  if (Number.isSafeInteger(Number(value))) return Number(value);
  throw createRangeError("unsafe-integer", `the NPY file holds ${value}, which float64 cannot represent exactly`);
}

function toRowMajorOrder(source: NumericTypedArray, shape: readonly number[]): NumericTypedArray {
  const data = allocateLike(source, source.length);
  let targetIndex = 0;
  function copyAxis(axis: number, sourceIndex: number, stride: number): void {
    if (axis === shape.length) data[targetIndex++] = source[sourceIndex];
    else for (let i = 0; i < shape[axis]; i++) copyAxis(axis + 1, sourceIndex + i * stride, stride * shape[axis]);
  }
  copyAxis(0, 0, 1);
  return data;
}

function parseHeader(file: Uint8Array): {
  dtype: string;
  shape: number[];
  isFortranOrder: boolean;
  dataOffset: number;
} {
  const hasSignature = String.fromCharCode(...file.subarray(0, NPY_SIGNATURE.length)) === NPY_SIGNATURE;
  // Version 1 has a 16-bit header length, and later versions a 32-bit one.
  const headerOffset = file[6] === 1 ? 10 : 12;
  const dataOffset = headerOffset + file.subarray(8, headerOffset).reduceRight((sum, byte) => 256 * sum + byte, 0);
  const header = hasSignature
    ? new TextDecoder().decode(file.subarray(headerOffset, dataOffset)).replaceAll('"', "'")
    : "";
  const dtype = /'descr'\s*:\s*'?([^',]+)/.exec(header)?.[1];
  const order = /'fortran_order'\s*:\s*(True|False)/.exec(header)?.[1];
  const shape = /'shape'\s*:\s*\(([\d\s,L]*)\)/.exec(header)?.[1];
  if (dtype === undefined || order === undefined || shape === undefined || dataOffset > file.length)
    throw createRangeError("invalid-format", "the input is not an NPY file: the header is missing or incomplete");
  return { dtype, shape: (shape.match(/\d+/g) ?? []).map(Number), isFortranOrder: order === "True", dataOffset };
}

function swapByteOrder(bytes: Uint8Array, elementSize: number): void {
  for (let start = 0; start < bytes.length; start += elementSize) {
    for (let low = start, high = start + elementSize - 1; low < high; low++, high--) {
      const byte = bytes[low];
      bytes[low] = bytes[high];
      bytes[high] = byte;
    }
  }
}

/**
 * Reads a file written by `numpy.save`. Each item of the first axis becomes a row, so a vector becomes one column.
 * The element type is kept, except that float16 becomes float32, 64-bit integers float64 and booleans bytes.
 * The result may share the memory of `bytes`.
 */
export function readNpy(bytes: Bytes, ...extraArguments: never[]): Matrix {
  checkNoOptions("readNpy", extraArguments);
  const file = toBytes("bytes", bytes);
  const { dtype, shape, isFortranOrder, dataOffset } = parseHeader(file);
  const typeCode = /^[<>=|]?([a-z]\d)$/.exec(dtype)?.[1] ?? "";
  if (!ARRAY_DECODERS[typeCode])
    throw createTypeError("invalid-type", `the NPY file must hold real numbers; got the type ${dtype}`);
  const { rows, cols } = flattenShape(shape);
  const elementSize = Number(typeCode[1]);
  let body = file.subarray(dataOffset);
  if (body.length !== rows * cols * elementSize) {
    const message = `the NPY file must hold ${rows} × ${cols} values of ${elementSize} bytes; got ${body.length} bytes`;
    throw createRangeError("length-mismatch", message);
  }
  // "=" is the byte order of the reading machine, and WebAssembly hosts are little-endian.
  const isBigEndian = dtype.startsWith(">");
  if (isBigEndian || body.byteOffset % elementSize !== 0) body = new Uint8Array(body);
  if (isBigEndian) swapByteOrder(body, elementSize);
  const values = ARRAY_DECODERS[typeCode](body.buffer, body.byteOffset, rows * cols);
  return { data: isFortranOrder ? toRowMajorOrder(values, shape) : values, rows, cols };
}
