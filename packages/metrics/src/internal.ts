// What the other knnkit packages build on. It is not public API, and may change in any release.
export {
  getBoundingNorm,
  getMetricDefinition,
  type MetricDefinition,
  type MetricSpec,
  type MetricTransform,
  type TransformBatch,
} from "./metric";
export { isSafeSquare } from "./normalize";
export { allowsNaN, checkMetric, getDistanceFunction, resolveMetric } from "./resolve";
export { deserializeMetric, METRIC_OPTION_CODECS, type SavedMetric, serializeMetric } from "./saved";
