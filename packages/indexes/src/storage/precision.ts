// The `storage` option.
import { checkChoice, type Matrix } from "@knnkit/core";
import { createValueError } from "@knnkit/core/internal";

/** Rounds points to the precision that the `storage` option names. Without the option, returns them. */
export function roundToPrecision(points: Matrix, storage: unknown): Matrix {
  if (storage === undefined) return points;
  const precision = checkChoice("storage", storage, ["float32", "float16"]);
  const { data, cols } = points;
  const TypedArray = precision === "float16" ? Float16Array : Float32Array;
  // Both types represent every byte exactly.
  if (data.BYTES_PER_ELEMENT === 1 || data instanceof TypedArray) return points;
  const rounded = new TypedArray(data);
  const overflowIndex = Math.max(rounded.indexOf(Infinity), rounded.indexOf(-Infinity));
  if (overflowIndex < 0) return { ...points, data: rounded };
  const location = { parameter: "points", row: Math.floor(overflowIndex / cols), column: overflowIndex % cols };
  throw createValueError(location, `in the range of ${precision} (the storage option)`, data[overflowIndex], "number");
}
