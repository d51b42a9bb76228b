// Resolves the `metric` option to a function.
import { checkChoice, type Matrix } from "@knnkit/core";
import { checkSynchronous, createRangeError, createTypeError, formatValue } from "@knnkit/core/internal";
import { covariance } from "@knnkit/linalg";
import { cosine } from "./cosine";
import { bitHamming, hamming, jaccard } from "./discrete";
import { haversine } from "./haversine";
import { innerProduct } from "./inner-product";
import { mahalanobis } from "./mahalanobis";
import { getMetricDefinition, type Metric, type MetricName } from "./metric";
import { nanEuclidean } from "./nan-euclidean";
import { chebyshev, euclidean, manhattan } from "./norms";
import { brayCurtis, canberra } from "./ratios";

/** The type of the `metric` option: a name, a built-in metric or a custom function. */
export type MetricOption = MetricName | ((a: Float64Array, b: Float64Array) => number);

function getNamedMetrics(): Record<Exclude<MetricName, "mahalanobis">, Metric> {
  return {
    euclidean,
    manhattan,
    chebyshev,
    cosine,
    haversine,
    hamming,
    bitHamming,
    jaccard,
    canberra,
    brayCurtis,
    nanEuclidean,
    innerProduct,
  };
}

/** Throws unless `metric` is a function or a known name. */
export function checkMetric(metric: unknown): void {
  if (typeof metric !== "function") checkChoice("metric", metric, [...Object.keys(getNamedMetrics()), "mahalanobis"]);
}

/** Returns the function for a `metric` option, after validating `points` for it. `parameter` names them in errors. */
export function resolveMetric(option: MetricOption | undefined, points: Matrix, parameter = "points"): Metric {
  const metric = option === undefined ? euclidean : option;
  checkMetric(metric);
  if (metric === "mahalanobis") {
    if (points.rows >= 2) return mahalanobis({ covariance: covariance(points) });
    const message = `metric "mahalanobis" needs at least 2 points to estimate a covariance; got ${points.rows}`;
    throw createRangeError("out-of-range", message, { parameter });
  }
  const resolved = typeof metric === "string" ? getNamedMetrics()[metric] : (metric as Metric);
  if (points.rows > 0) getMetricDefinition(resolved)?.validatePoints?.(points, parameter);
  return resolved;
}

/**
 * Returns a function for inner loops: a built-in metric without input validation, or a custom one with its result
 * validated.
 */
export function getDistanceFunction(metric: Metric): Metric {
  return (
    getMetricDefinition(metric)?.distance ??
    ((a, b): number => {
      const distance: unknown = metric(a, b);
      if (typeof distance === "number" && !Number.isNaN(distance)) return distance;
      checkSynchronous("metric", distance);
      throw createTypeError("invalid-type", `metric must return a number; got ${formatValue(distance)}`, {
        parameter: "metric",
      });
    })
  );
}

/** Whether a `metric` option accepts NaN as a missing value. */
export function allowsNaN(option: MetricOption | undefined): boolean {
  const metric = typeof option === "string" && option !== "mahalanobis" ? getNamedMetrics()[option] : option;
  return typeof metric === "function" && getMetricDefinition(metric as Metric)?.allowsNaN === true;
}
