// Distances that divide differences by magnitudes. No norm bounds them.
import type { Vector } from "@knnkit/core";
import { defineUnboundedMetric, type Metric } from "./metric";

/** A power of two that keeps a sum of up to 2³¹ scaled float64 values finite. */
const OVERFLOW_SCALE = 2 ** -32;

function computeCanberra(a: Vector, b: Vector): number {
  let sum = 0;
  for (let j = 0; j < a.length; j++) {
    const magnitude = Math.abs(a[j]) + Math.abs(b[j]);
    if (magnitude === Infinity) sum += Math.abs(a[j] / 2 - b[j] / 2) / (Math.abs(a[j] / 2) + Math.abs(b[j] / 2));
    else if (magnitude > 0) sum += Math.abs(a[j] - b[j]) / magnitude;
  }
  return sum;
}

function computeBrayCurtis(a: Vector, b: Vector, scale = 1): number {
  let numerator = 0;
  let denominator = 0;
  for (let j = 0; j < a.length; j++) {
    numerator += Math.abs(scale * a[j] - scale * b[j]);
    denominator += Math.abs(scale * a[j] + scale * b[j]);
  }
  if (scale === 1 && numerator + denominator === Infinity) return computeBrayCurtis(a, b, OVERFLOW_SCALE);
  return numerator === 0 ? 0 : numerator / denominator;
}

/** Σ |aᵢ − bᵢ| / (|aᵢ| + |bᵢ|). A coordinate that is 0 in both vectors adds 0. */
export const canberra: Metric = /* @__PURE__ */ defineUnboundedMetric({
  spec: { name: "canberra" },
  distance: computeCanberra,
});

/** Σ|aᵢ − bᵢ| / Σ|aᵢ + bᵢ|, which is in [0, 1] for non-negative vectors. Two zero vectors are at distance 0. */
export const brayCurtis: Metric = /* @__PURE__ */ defineUnboundedMetric({
  spec: { name: "brayCurtis" },
  distance: (a, b) => computeBrayCurtis(a, b),
  violatesTriangleInequality: true,
});
