import { checkNumber, type Vector } from "@knnkit/core";
import { checkNoOptions } from "@knnkit/core/internal";
import { CHEBYSHEV, EUCLIDEAN, MANHATTAN, NO_FORMULA } from "@knnkit/kernels";
import { loadPower } from "./generated/math";
import { defineMetric, type Metric, type MetricTransform } from "./metric";
import { chebyshev, computeMaxDifference, euclidean, manhattan } from "./norms";

/** Up to this p, the Euclidean norm bounds the distance more tightly than the Chebyshev norm on typical data. */
const MAX_EUCLIDEAN_BOUND_P = 4;

function computeIntegerPower(base: number, exponent: number): number {
  let result = 1;
  for (let remainingBits = exponent, square = base; remainingBits > 0; remainingBits >>= 1, square *= square) {
    if (remainingBits & 1) result *= square;
  }
  return result;
}

/** Hölder's inequality: for r ≤ p in d dimensions, ‖x‖ᵣ ≤ d^(1/r − 1/p) ‖x‖ₚ. And ‖x‖∞ ≤ ‖x‖ₚ. */
function createTransform(p: number, cols: number): MetricTransform {
  const r = p < 2 ? 1 : 2;
  const norm = p > MAX_EUCLIDEAN_BOUND_P ? CHEBYSHEV : r === 1 ? MANHATTAN : EUCLIDEAN;
  const factor = norm === CHEBYSHEV ? 1 : cols ** (1 / r - 1 / p);
  return { norm, cols, preservesOrder: false, computeSearchRadius: (distance) => distance * factor };
}

/** The metric (Σ|aᵢ − bᵢ|ᵖ)^(1/p) for p ≥ 1. At p = 1, 2 and Infinity it is `manhattan`, `euclidean` and `chebyshev`. */
export function minkowski(p: number): Metric;
export function minkowski(p: number, ...extraArguments: unknown[]): Metric {
  checkNoOptions("minkowski", extraArguments);
  checkNumber("p", p, 1, Infinity);
  if (p === 1) return manhattan;
  if (p === 2) return euclidean;
  if (p === Infinity) return chebyshev;
  // Math.pow gives different bits on different engines.
  const { pow } = loadPower();
  const isSmallInteger = Number.isInteger(p) && p <= 1024;

  function computeDistance(a: Vector, b: Vector): number {
    // Dividing by the largest difference keeps every term in [0, 1], whatever p is.
    const maxDifference = computeMaxDifference(a, b);
    if (maxDifference === 0 || maxDifference === Infinity) return maxDifference;
    let sum = 0;
    for (let j = 0; j < a.length; j++) {
      const ratio = Math.abs(a[j] - b[j]) / maxDifference;
      sum += isSmallInteger ? computeIntegerPower(ratio, p) : pow(ratio, p);
    }
    return maxDifference * pow(sum, 1 / p);
  }

  return defineMetric({
    spec: { name: "minkowski", p },
    distance: computeDistance,
    formula: NO_FORMULA,
    createTransform: (cols) => createTransform(p, cols),
  });
}
