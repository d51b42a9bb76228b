// The options of the voting models.
import { checkChoice, checkInteger, checkNumber, checkOptions, type Label } from "@knnkit/core";
import { createRangeError } from "@knnkit/core/internal";
import { checkSearchOptions, isInnerProduct, type NeighborSearchOptions } from "../neighbors/index-option";
import { checkWeighting, type WeightOptions } from "./weights";

const DEFAULT_K = 5;
const MAX_DEFAULT_CANDIDATE_K = 30;

/** The `fallback` that stands for the class with the greatest total weight. */
export const MOST_FREQUENT = "mostFrequent";

/** The winner among classes with equal votes: the one with the nearest neighbor, or the first in `classes`. */
export type TieBreak = "nearest" | "lowest-label";

/** The options of a k-NN model. */
export interface KnnOptions extends WeightOptions, NeighborSearchOptions {
  /**
   * The number of neighbors that vote: a number, "sqrt" for the rounded square root of the training row count, or "auto"
   * for the best of 1..30 by cross-validation. Default: 5, or the training row count if that is less.
   */
  readonly k?: number | "sqrt" | "auto";
}

/** The options of a radius model. */
export interface RadiusOptions extends WeightOptions, NeighborSearchOptions {
  /** The training rows at this distance or nearer vote. */
  readonly radius: number;
}

/** The additional options of classifiers. */
export interface ClassificationOptions {
  /** The winner among classes with equal votes. Default: "nearest". */
  readonly tieBreak?: TieBreak;
  /** "balanced" divides each vote by the size of its class, so that rare classes can win. Default: "uniform". */
  readonly classWeights?: "uniform" | "balanced";
}

/** The options of any voting model. */
export interface VotingOptions extends KnnOptions, Partial<RadiusOptions>, ClassificationOptions {
  /** The prediction for a point with no neighbor in range. */
  readonly fallback?: Label;
}

/** Validates and returns `options`, which may have the weight options and `extraOptionNames`. */
export function checkVotingOptions<Options extends VotingOptions>(
  owner: string,
  options: Options,
  extraOptionNames: readonly (keyof VotingOptions)[],
): Options {
  checkOptions<VotingOptions>(owner, options, [...extraOptionNames, "weights", "epsilon", "sigma"]);
  const { k, metric, weights = "uniform", tieBreak = "nearest", classWeights = "uniform" } = options;
  if (typeof k === "string") checkChoice("k", k, ["sqrt", "auto"]);
  else if (k !== undefined) checkInteger("k", k, 1);
  if (extraOptionNames.includes("radius"))
    checkNumber("radius", options.radius, isInnerProduct(metric) ? -Number.MAX_VALUE : 0);
  checkWeighting(options);
  checkSearchOptions(options);
  checkChoice("tieBreak", tieBreak, ["nearest", "lowest-label"]);
  checkChoice("classWeights", classWeights, ["uniform", "balanced"]);
  if (isInnerProduct(metric) && weights !== "uniform") {
    const message = 'weights must be "uniform" with the metric "innerProduct", which is not a distance';
    throw createRangeError("unsupported-option", message, { parameter: "weights" });
  }
  return options;
}

/** The value of the option `k` for `rowCount` active training rows. */
export function resolveK(k: Exclude<KnnOptions["k"], "auto">, rowCount: number): number {
  const value = k === "sqrt" ? Math.round(Math.sqrt(rowCount)) : (k ?? Math.min(DEFAULT_K, rowCount));
  return checkInteger("k", value, 1, rowCount, "the training row count");
}

/** The values of k that are tried by default with `rowCount` active training rows. */
export function listDefaultKs(rowCount: number): number[] {
  return Array.from({ length: Math.max(1, Math.min(MAX_DEFAULT_CANDIDATE_K, rowCount)) }, (_, i) => i + 1);
}
