// The `index` and `metric` options of a model.
import { checkChoice, isSparse, type Points, takeRows } from "@knnkit/core";
import { createTypeError, createValueError, getCanonicalOrder } from "@knnkit/core/internal";
import type { IndexFactory, NeighborIndex } from "@knnkit/indexes";
import { BallTree, BruteForce, createIndex, KdTree, SparseIndex } from "@knnkit/indexes/exact";
import type { Metric, MetricOption } from "@knnkit/metrics";
import { checkMetric, getMetricDefinition, resolveMetric } from "@knnkit/metrics/internal";
import type { ValidatedRows } from "./rows";

/** The names of the exact indexes. */
export type IndexName = "auto" | "brute" | "kdtree" | "balltree";

/** The `index` option: a name, or a function that builds an index. */
export type IndexOption = IndexName | IndexFactory;

/** The options that determine how neighbors are found. */
export interface NeighborSearchOptions {
  /** The distance between points. Default: "euclidean". */
  readonly metric?: MetricOption;
  /** The index to search. Default: "auto", the fastest exact index for the training points. */
  readonly index?: IndexOption;
}

const INDEX_FACTORIES: Record<IndexName, IndexFactory> = {
  auto: createIndex,
  brute: (points, options) => new BruteForce(points, options),
  kdtree: (points, options) => new KdTree(points, options),
  balltree: (points, options) => new BallTree(points, options),
};

function getIndexFactory(option: IndexOption): IndexFactory {
  if (typeof option === "function") return option;
  return INDEX_FACTORIES[checkChoice("index", option, Object.keys(INDEX_FACTORIES) as IndexName[])];
}

/** Validates `metric` and `index`. */
export function checkSearchOptions({ metric = "euclidean", index = "auto" }: NeighborSearchOptions): void {
  checkMetric(metric);
  getIndexFactory(index);
}

/** The name of a built-in metric, whether it is given by name or as a function. */
export function getMetricName(metric: MetricOption = "euclidean"): string | undefined {
  return typeof metric === "function" ? getMetricDefinition(metric as Metric)?.spec.name : metric;
}

/** Whether `metric` is the inner product, which is not a distance. */
export function isInnerProduct(metric: MetricOption | undefined): boolean {
  return getMetricName(metric) === "innerProduct";
}

/** Throws for the inner product, where a ratio of distances is needed. */
export function checkDistanceMetric(metric: MetricOption | undefined): void {
  if (isInnerProduct(metric)) throw createValueError("metric", "a distance", "innerProduct", "string");
}

/** Estimates the covariance of "mahalanobis", independently of the order of `rows`. Other metrics pass through. */
export function fitMetric(metric: MetricOption | undefined, rows: ValidatedRows): MetricOption {
  if (metric !== "mahalanobis" || isSparse(rows)) return metric ?? "euclidean";
  return resolveMetric(metric, takeRows(rows, getCanonicalOrder(rows)));
}

/** Indexes `rows`. Sparse rows get a `SparseIndex`, unless `index` is a function, whose result may also have `otherSize` points. */
export function buildIndex(
  rows: ValidatedRows,
  { metric = "euclidean", index = "auto" }: NeighborSearchOptions,
  otherSize: number = rows.rows,
): NeighborIndex {
  if (isSparse(rows) && typeof index !== "function") {
    if (index === "auto" || index === "brute") return new SparseIndex(rows, { metric });
    throw createValueError("index", '"auto" or "brute" for sparse rows', index, "string");
  }
  const result = getIndexFactory(index)(rows as Points, { metric });
  if (result?.size === rows.rows || result?.size === otherSize) return result;
  const message = `index must return a NeighborIndex of the ${rows.rows} points that it is given`;
  throw createTypeError("invalid-type", message, { parameter: "index" });
}
