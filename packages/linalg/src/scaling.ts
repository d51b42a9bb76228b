// Multiplying by a power of two is exact, and prevents overflow and underflow in squares and their sums.
import type { NumericTypedArray } from "@knnkit/core";

/** Returns the power of two that scales `magnitude` into [1, 2), as far as float64 allows. 1 for 0. */
export function computeUnitScale(magnitude: number): number {
  let scale = 1;
  while (magnitude * scale >= 2) scale /= 2;
  while (magnitude > 0 && magnitude * scale < 1 && scale < Number.MAX_VALUE / 2) scale *= 2;
  return scale;
}

/** Returns the maximum absolute value. */
export function computeMaxAbs(values: NumericTypedArray): number {
  let maximum = 0;
  for (let index = 0; index < values.length; index++) {
    const magnitude = Math.abs(values[index]);
    if (magnitude > maximum) maximum = magnitude;
  }
  return maximum;
}
