import { type Task, toMatrix } from "@knnkit/core";
import type { Metric } from "@knnkit/metrics";
import { resolveMetric } from "@knnkit/metrics/internal";
import { KnnClassifier, KnnRegressor } from "@knnkit/models";
import type { PointSet } from "../data/scene";

/** Fewer points than this have a singular covariance matrix. */
const MIN_MAHALANOBIS_POINT_COUNT = 3;

/** The values of the model controls. */
export interface ModelSettings {
  readonly k: number;
  readonly metric: "euclidean" | "manhattan" | "chebyshev" | "mahalanobis" | "cosine";
  readonly weights: "uniform" | "distance" | "gaussian";
  readonly index: "kdtree" | "balltree" | "brute";
}

/** A fitted model, with the data that it was fitted on. */
export interface FittedModel extends PointSet {
  readonly estimator: KnnClassifier<number> | KnnRegressor;
  /** The metric of `settings`, with the covariance of the points if it is Mahalanobis. */
  readonly metric: Metric;
  readonly settings: ModelSettings;
}

/** Fits a model on at least `settings.k` points. */
export function fitModel(task: Task, { points, targets }: PointSet, settings: ModelSettings): FittedModel {
  const isSingular = settings.metric === "mahalanobis" && points.length < MIN_MAHALANOBIS_POINT_COUNT;
  const metric = resolveMetric(isSingular ? "euclidean" : settings.metric, toMatrix(points));
  const options = { ...settings, metric };
  const estimator =
    task === "regression"
      ? new KnnRegressor(options).fit(points, targets)
      : new KnnClassifier(options).fit(points, targets);
  return { points, targets, estimator, metric, settings };
}
