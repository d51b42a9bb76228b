import type { NumericTypedArray } from "@knnkit/core";
import { getTypedArrayName } from "@knnkit/core/internal";

/** A stage copies this many values, in a few milliseconds at most. */
const STAGE_VALUE_COUNT = 524_288;

/** Copies `source` to the start of `target`, and yields 0 after each chunk: copying is a negligible part of a build. */
export function* copyElementsInStages(
  source: NumericTypedArray,
  target: NumericTypedArray,
): Generator<number, void, void> {
  for (let start = 0; start < source.length; start += STAGE_VALUE_COUNT) {
    target.set(source.subarray(start, start + STAGE_VALUE_COUNT), start);
    yield 0;
  }
}

/** Whether every value is unchanged by conversion to the element type of `model`. */
export function isRepresentable(values: NumericTypedArray, model: NumericTypedArray): boolean {
  const typeName = getTypedArrayName(model);
  if (typeName === getTypedArrayName(values) || typeName === "Float64Array") return true;
  // Chunks bound the memory, and end the test early for typical data that fails it.
  const converted = new globalThis[typeName as "Float32Array"](Math.min(values.length, 4096));
  for (let start = 0; start < values.length; start += converted.length) {
    const chunk = values.subarray(start, start + converted.length);
    converted.set(chunk);
    for (let i = 0; i < chunk.length; i++) if (!Object.is(converted[i], chunk[i])) return false;
  }
  return true;
}

/** Views `bytes` as elements of the named typed array class, and copies them only if they are misaligned. */
export function viewElements(bytes: ArrayBufferView, typeName: string): NumericTypedArray {
  const TypedArray = globalThis[typeName as "Float32Array"];
  const { buffer, byteOffset, byteLength } = bytes;
  if (byteOffset % TypedArray.BYTES_PER_ELEMENT === 0) {
    return new TypedArray(buffer, byteOffset, Math.floor(byteLength / TypedArray.BYTES_PER_ELEMENT));
  }
  return viewElements(new Uint8Array(buffer, byteOffset, byteLength).slice(), typeName);
}
