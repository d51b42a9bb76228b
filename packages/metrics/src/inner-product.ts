// The largest inner product is searched on a sphere. With M the greatest length among the points, a point x goes to
// (x / M, √(1 − ‖x‖²/M²)) and a query q to (q / ‖q‖, 0). The squared chord between them is 2 − 2 q·x / (M ‖q‖).
import type { Matrix, Vector } from "@knnkit/core";
import { createRangeError } from "@knnkit/core/internal";
import { EUCLIDEAN, INNER_PRODUCT } from "@knnkit/kernels";
import { defineMetric, type Metric, type MetricTransform } from "./metric";
import { getRoundingBound, normalize } from "./normalize";

function computeDistance(a: Vector, b: Vector): number {
  let sum = 0;
  for (let j = 0; j < a.length; j++) sum += a[j] * b[j];
  if (Number.isNaN(sum))
    throw createRangeError("overflow", "the inner product overflows float64; scale the points down");
  // Subtracting from 0 never gives −0.
  return 0 - sum;
}

function computeTransformParameters({ data, rows, cols }: Matrix): number[] {
  const unitVector = new Float64Array(cols);
  let maxLength = 0;
  for (let i = 0; i < rows; i++) maxLength = Math.max(maxLength, normalize(data, i * cols, cols, unitVector, 0));
  return [maxLength];
}

function createTransform(cols: number, [maxLength]: readonly number[]): MetricTransform {
  const transformedDimension = cols + 1;
  return {
    norm: EUCLIDEAN,
    cols: transformedDimension,
    preservesOrder: true,
    map({ source, target, queryRadiusTerms, count, areQueries }): void {
      for (let i = 0; i < count; i++) {
        const length = normalize(source, i * cols, cols, target, i * transformedDimension);
        const lengthRatio = areQueries || !(length < maxLength) ? 1 : length / maxLength;
        for (let j = 0; j < cols; j++) target[i * transformedDimension + j] *= lengthRatio;
        target[i * transformedDimension + cols] = Math.sqrt(1 - lengthRatio * lengthRatio);
        queryRadiusTerms[i] = length * maxLength;
      }
    },
    computeSearchRadius(distance, lengthProduct): number {
      // Where products or lengths may underflow or overflow, rounding is not relative and no point is pruned.
      if (
        !(lengthProduct > 1e-280 && lengthProduct < 1e300 && maxLength > 1e-300 && lengthProduct / maxLength > 1e-300)
      )
        return Infinity;
      return Math.sqrt(Math.max(2 + (2 * distance) / lengthProduct, 0) + 16 * getRoundingBound(cols));
    },
  };
}

/** −a·b, so that the largest inner product is the nearest. It violates the triangle inequality. */
export const innerProduct: Metric = /* @__PURE__ */ defineMetric({
  spec: { name: "innerProduct" },
  distance: computeDistance,
  formula: INNER_PRODUCT,
  violatesTriangleInequality: true,
  computeTransformParameters,
  createTransform,
});
