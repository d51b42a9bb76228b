// Normalizes vectors of any magnitude, for the metrics that compare angles.
import type { Vector } from "@knnkit/core";
import { SAFE_SQUARE_MAX, SAFE_SQUARE_MIN } from "@knnkit/kernels";

/** Whether the product of two such squared lengths can neither overflow nor lose bits. */
export function isSafeSquare(squaredLength: number): boolean {
  return squaredLength >= SAFE_SQUARE_MIN && squaredLength <= SAFE_SQUARE_MAX;
}

/** Returns a bound on the relative rounding error of a sum of `dimension` products and a few later operations. */
export function getRoundingBound(dimension: number): number {
  return (dimension + 8) * Number.EPSILON;
}

/**
 * Writes the unit vector of the `dimension` values from `sourceStart` to `target`, or zeros for a zero vector. Returns
 * the length of the vector. Both are accurate to within `getRoundingBound(dimension)`.
 */
export function normalize(
  source: Vector,
  sourceStart: number,
  dimension: number,
  target: Float64Array,
  targetStart: number,
): number {
  let squaredLength = 0;
  for (let j = 0; j < dimension; j++) squaredLength += source[sourceStart + j] * source[sourceStart + j];
  if (isSafeSquare(squaredLength)) {
    const length = Math.sqrt(squaredLength);
    const factor = 1 / length;
    for (let j = 0; j < dimension; j++) target[targetStart + j] = source[sourceStart + j] * factor;
    return length;
  }
  let maxAbsValue = 0;
  for (let j = 0; j < dimension; j++) maxAbsValue = Math.max(maxAbsValue, Math.abs(source[sourceStart + j]));
  for (let j = 0; j < dimension; j++)
    target[targetStart + j] = maxAbsValue === 0 ? 0 : source[sourceStart + j] / maxAbsValue;
  return maxAbsValue === 0 ? 0 : maxAbsValue * normalize(target, targetStart, dimension, target, targetStart);
}
