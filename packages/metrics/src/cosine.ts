// Cosine distance is searched on the unit sphere, where the chord between two directions is √(2 × distance).
//
// A zero vector is at distance 1 from every vector, as a direction at right angles to all others would be. If the points hold
// one, every transformed point gets one more coordinate for that direction. Otherwise a zero query goes to the center,
// at a chord of 1 from all points, which is below √2 and so still a bound.
import type { Matrix, Vector } from "@knnkit/core";
import { COSINE, EUCLIDEAN } from "@knnkit/kernels";
import { defineMetric, type Metric, type MetricTransform } from "./metric";
import { getRoundingBound, isSafeSquare, normalize } from "./normalize";

function computeDistance(a: Vector, b: Vector): number {
  let ab = 0;
  let aa = 0;
  let bb = 0;
  for (let j = 0; j < a.length; j++) {
    ab += a[j] * b[j];
    aa += a[j] * a[j];
    bb += b[j] * b[j];
  }
  if (isSafeSquare(aa) && isSafeSquare(bb)) return Math.min(Math.max(1 - ab / Math.sqrt(aa * bb), 0), 2);
  if (isZero(a, 0, a.length) || isZero(b, 0, b.length)) return 1;
  return computeDistance(computeUnitVector(a), computeUnitVector(b));
}

function isZero(values: Vector, start: number, end: number): boolean {
  for (let index = start; index < end; index++) if (values[index] !== 0) return false;
  return true;
}

function computeUnitVector(vector: Vector): Float64Array {
  const unitVector = new Float64Array(vector.length);
  normalize(vector, 0, vector.length, unitVector, 0);
  return unitVector;
}

function computeTransformParameters({ data, rows, cols }: Matrix): number[] {
  for (let i = 0; i < rows; i++) if (isZero(data, i * cols, (i + 1) * cols)) return [1];
  return [0];
}

function createTransform(cols: number, [hasZero]: readonly number[]): MetricTransform {
  const transformedDimension = hasZero ? cols + 1 : cols;
  const rounding = getRoundingBound(cols);
  return {
    norm: EUCLIDEAN,
    cols: transformedDimension,
    preservesOrder: true,
    map({ source, target, count }): void {
      for (let i = 0; i < count; i++) {
        const length = normalize(source, i * cols, cols, target, i * transformedDimension);
        if (hasZero) target[i * transformedDimension + cols] = length === 0 ? 1 : 0;
      }
    },
    // The computed distance is off by at most 2 roundings, and each transformed point by at most 1.
    computeSearchRadius: (distance) => Math.sqrt(2 * (distance + 2 * rounding)) + 2 * rounding,
  };
}

/** 1 − a·b / (‖a‖ ‖b‖), within [0, 2]. A zero vector is at distance 1 from every vector. */
export const cosine: Metric = /* @__PURE__ */ defineMetric({
  spec: { name: "cosine" },
  distance: computeDistance,
  formula: COSINE,
  computeTransformParameters,
  createTransform,
});
