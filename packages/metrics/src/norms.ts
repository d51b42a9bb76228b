// Each loop here has a counterpart in the kernels, which must give the same bits: keep the order of operations.

import type { Vector } from "@knnkit/core";
import { CHEBYSHEV, EUCLIDEAN, MANHATTAN } from "@knnkit/kernels";
import { defineNorm, type Metric } from "./metric";

/** The largest difference between two coordinates. */
export function computeMaxDifference(a: Vector, b: Vector): number {
  let maxDifference = 0;
  for (let j = 0; j < a.length; j++) maxDifference = Math.max(maxDifference, Math.abs(a[j] - b[j]));
  return maxDifference;
}

/** The straight-line distance, √Σ(aᵢ − bᵢ)². */
export const euclidean: Metric = /* @__PURE__ */ defineNorm({ name: "euclidean" }, EUCLIDEAN, (a, b) => {
  let sum = 0;
  for (let j = 0; j < a.length; j++) {
    const difference = a[j] - b[j];
    sum += difference * difference;
  }
  return Math.sqrt(sum);
});

/** The city-block distance, Σ|aᵢ − bᵢ|. */
export const manhattan: Metric = /* @__PURE__ */ defineNorm({ name: "manhattan" }, MANHATTAN, (a, b) => {
  let sum = 0;
  for (let j = 0; j < a.length; j++) sum += Math.abs(a[j] - b[j]);
  return sum;
});

/** The largest difference in any coordinate, max |aᵢ − bᵢ|. */
export const chebyshev: Metric = /* @__PURE__ */ defineNorm({ name: "chebyshev" }, CHEBYSHEV, computeMaxDifference);
