// Serializes metrics, for saved files and for workers.

import { LoadError, toMatrix } from "@knnkit/core";
import { assertValidField, type OptionCodecs } from "@knnkit/core/internal";
import { createWhitenedMetric } from "./mahalanobis";
import { getMetricDefinition, type Metric, type MetricSpec } from "./metric";
import { minkowski } from "./minkowski";
import { type MetricOption, resolveMetric } from "./resolve";

/** The spec of a built-in metric, or "caller" for a custom function, which must be passed again on loading. */
export type SavedMetric = MetricSpec | "caller";

/** Returns `metric` as plain data. */
export function serializeMetric(metric: Metric): SavedMetric {
  return getMetricDefinition(metric)?.spec ?? "caller";
}

/** Restores a metric. `customMetric` is the `metric` load option, which is used only if a custom function was saved. */
export function deserializeMetric(saved: SavedMetric, customMetric: MetricOption | undefined): Metric {
  if (saved === "caller") {
    if (typeof customMetric === "function" && !getMetricDefinition(customMetric as Metric))
      return customMetric as Metric;
    throw new LoadError(
      "needs-function",
      "the data was saved with a custom metric function; pass it again as { metric }",
    );
  }
  if (saved.name === "minkowski") return minkowski(saved.p);
  if (saved.name !== "mahalanobis") {
    assertValidField(typeof saved.name === "string", "the metric's name");
    return resolveMetric(saved.name, toMatrix([]));
  }
  const { data, rows, cols } = toMatrix(saved.whitening, { name: "the whitening matrix" });
  assertValidField(rows <= cols, "the whitening matrix's rank");
  return createWhitenedMetric({ data: Float64Array.from(data), rows, cols });
}

/** The codecs of an estimator that has a `metric` option. */
export const METRIC_OPTION_CODECS: OptionCodecs = {
  metric: {
    serialize: (metric: Metric) => getMetricDefinition(metric)?.spec,
    deserialize: (spec: MetricSpec) => deserializeMetric(spec, undefined),
  },
};
