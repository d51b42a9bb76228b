// The element types of stored rows: the narrowest that represents every value of a typed array.
import type { NumericTypedArray } from "@knnkit/core";
import { getTypedArrayName } from "@knnkit/core/internal";
import { FLOAT16, FLOAT32, FLOAT64, INT8, UINT8 } from "../assembly/shared/constants";
import type { LinearMemory } from "./linear-memory";

/** The kernels' element type that holds every value of this array exactly. */
export function getElementType(data: NumericTypedArray): number {
  if (data.BYTES_PER_ELEMENT === 1) return getTypedArrayName(data) === "Int8Array" ? INT8 : UINT8;
  if (getTypedArrayName(data) === "Float16Array") return FLOAT16;
  return data.BYTES_PER_ELEMENT === 2 || getTypedArrayName(data) === "Float32Array" ? FLOAT32 : FLOAT64;
}

/** The bytes that one element of this type takes. */
export function getElementSize(type: number): number {
  return 1 << (type & 3);
}

/** The whole memory as elements of this type. Element `address / getElementSize(type)` is the one at `address`. */
export function getElementView(memory: LinearMemory, type: number): NumericTypedArray {
  if (type === FLOAT64) return memory.f64;
  if (type === FLOAT32) return memory.f32;
  if (type === FLOAT16) return memory.f16;
  return type === UINT8 ? memory.u8 : memory.i8;
}
