// The weight of a neighbor's vote as a function of its distance.
//
// Only the ratios among one query's weights matter, so the built-in weights are divided by the nearest neighbor's. That
// neighbor then weighs exactly 1, and no distance, however small or large, can make the total 0 or infinite.
import { checkChoice, checkNumber } from "@knnkit/core";
import { checkSynchronous, createTypeError, formatValue } from "@knnkit/core/internal";

export type { NeighborLists } from "../neighbors/search-task";

/** How votes are weighted: equally, by 1/d, by exp(−d²/2σ²), or by a function of the distance. */
export type Weights = "uniform" | "distance" | "gaussian" | ((distance: number) => number);

/** A weighting and its parameters. */
export interface WeightOptions {
  /** How the distance of a neighbor weights its vote. Default: "uniform". */
  readonly weights?: Weights;
  /** For "distance": the weight is 1/(d + ε). Default: 0, with which neighbors at distance 0 share the whole vote. */
  readonly epsilon?: number;
  /** For "gaussian": the width σ. Default: each query's k-th distance, or a radius model's radius. */
  readonly sigma?: number;
}

function checkParameterApplies(parameter: string, requiredWeights: Weights, weights: Weights): void {
  if (weights === requiredWeights) return;
  const message = `${parameter} needs weights: ${formatValue(requiredWeights)}; got ${formatValue(weights)}`;
  throw createTypeError("unsupported-option", message, { parameter });
}

/** Throws for an unknown weighting, and for a parameter that the weighting would ignore. */
export function checkWeighting({ weights = "uniform", epsilon, sigma }: WeightOptions): void {
  if (typeof weights !== "function") checkChoice("weights", weights, ["uniform", "distance", "gaussian"]);
  if (epsilon !== undefined) {
    checkNumber("epsilon", epsilon, 0);
    checkParameterApplies("epsilon", "distance", weights);
  }
  if (sigma !== undefined) {
    checkNumber("sigma", sigma, Number.MIN_VALUE);
    checkParameterApplies("sigma", "gaussian", weights);
  }
}

/** (nearest + ε) / (distance + ε). If both `nearestDistance` and ε are 0, it is 1 at distance 0 and otherwise 0. */
export function computeInverseWeight(distance: number, nearestDistance: number, epsilon: number): number {
  return distance === nearestDistance ? 1 : (nearestDistance + epsilon) / (distance + epsilon);
}

/** exp(−(distance² − nearest²) / 2σ²), computed without the squares, which could overflow or underflow. */
export function computeGaussianWeight(distance: number, nearestDistance: number, sigma: number): number {
  if (distance === nearestDistance) return 1;
  if (distance === Infinity) return 0;
  return Math.exp((((nearestDistance - distance) / sigma) * (distance / sigma + nearestDistance / sigma)) / 2);
}

/** The validated result of a caller's `weights` function. */
export function computeCustomWeight(weights: (distance: number) => number, distance: number): number {
  const weight = weights(distance);
  if (Number.isFinite(weight) && weight >= 0) return weight;
  return checkNumber(`weights(${distance})`, checkSynchronous("weights", weight), 0);
}
