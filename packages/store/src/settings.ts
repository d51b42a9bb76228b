// The validated options of a collection, and their comparison with those that a file or table was created with.
import { checkChoice, checkInteger, checkNumber, checkOptions, MAX_COLS } from "@knnkit/core";
import { createRangeError, formatValue } from "@knnkit/core/internal";
import type { CollectionMetric, CollectionOptions } from "./collection";

/** The options of a collection, with defaults filled in. */
export interface CollectionSettings {
  readonly dimensions: number;
  readonly metric: CollectionMetric;
  readonly recall: number | undefined;
}

/** The settings that the stored vectors depend on, and that therefore cannot change. */
export type StoredSettings = Pick<CollectionSettings, "dimensions" | "metric">;

/** The number of neighbors that a search returns by default. */
export const DEFAULT_SEARCH_K = 10;

const APPROXIMATE_METRICS = ["euclidean", "cosine", "innerProduct"] as const;
const METRICS = [
  ...APPROXIMATE_METRICS,
  "manhattan",
  "chebyshev",
  "haversine",
  "hamming",
  "jaccard",
  "canberra",
  "brayCurtis",
] as const;

/** Throws if `options` has a key that no collection takes. `owner` is the function that received them. */
export function checkCollectionOptions(owner: string, options: Partial<CollectionOptions>): void {
  checkOptions(owner, options, ["dimensions", "metric", "recall"]);
}

/** Validates options. For an existing collection, omitted ones come from `stored`, and given ones must equal it. */
export function resolveSettings(options: Partial<CollectionOptions>, stored?: StoredSettings): CollectionSettings {
  for (const parameter of ["dimensions", "metric"] as const) {
    if (!stored || options[parameter] === undefined || options[parameter] === stored[parameter]) continue;
    const [expected, actual] = [stored[parameter], options[parameter]].map(formatValue);
    const message = `${parameter} must be ${expected}, with which the collection was created; got ${actual}`;
    throw createRangeError("settings-mismatch", message, { parameter });
  }
  const recall = options.recall === undefined ? undefined : checkNumber("recall", options.recall, Number.MIN_VALUE, 1);
  const metrics = recall === undefined ? METRICS : APPROXIMATE_METRICS;
  const metric = checkChoice("metric", options.metric ?? stored?.metric ?? "euclidean", metrics);
  const [minDimensions, maxDimensions] = metric === "haversine" ? [2, 2] : [1, MAX_COLS];
  const dimensions = checkInteger("dimensions", options.dimensions ?? stored?.dimensions, minDimensions, maxDimensions);
  return { dimensions, metric, recall };
}

/** Whether searches may miss neighbors. A recall of 1 is exact search. */
export function isApproximate(settings: CollectionSettings): settings is CollectionSettings & { recall: number } {
  return settings.recall !== undefined && settings.recall < 1;
}
