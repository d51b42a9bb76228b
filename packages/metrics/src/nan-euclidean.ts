import type { Vector } from "@knnkit/core";
import { defineUnboundedMetric, type Metric } from "./metric";

function computeDistance(a: Vector, b: Vector): number {
  let sum = 0;
  let presentCount = 0;
  for (let j = 0; j < a.length; j++) {
    const difference = a[j] - b[j];
    if (Number.isNaN(difference)) continue;
    sum += difference * difference;
    presentCount++;
  }
  return presentCount === 0 ? Infinity : Math.sqrt(sum * (a.length / presentCount));
}

/**
 * The Euclidean distance between vectors in which NaN marks a missing value: √(d / m × Σ(aᵢ − bᵢ)²), over the m of d
 * coordinates that both vectors have. It is Infinity if m is 0.
 */
export const nanEuclidean: Metric = /* @__PURE__ */ defineUnboundedMetric({
  spec: { name: "nanEuclidean" },
  distance: computeDistance,
  allowsNaN: true,
  violatesTriangleInequality: true,
});
