// Everything that a caller can observe of a fitted model, pipeline or step, as JSON. The generator records it from the
// released build, and the tests compare the current build with that record.

const PROPERTIES = [
  ...["options", "classes", "k", "centroids", "factors", "outliers", "threshold", "bandwidth"],
  ...["center", "scale", "mean", "components", "explainedVariance", "explainedVarianceRatio", "statistics"],
  ...["categories", "features", "vocabulary", "idf", "scores", "selected", "weights", "importances"],
];

/** Converts typed arrays to arrays, and functions and non-finite numbers to strings. */
function toJsonValue(value) {
  return JSON.parse(
    JSON.stringify(value, (_, item) => {
      if (typeof item === "function") return "[function]";
      if (typeof item === "number" && !Number.isFinite(item)) return `[${item}]`;
      return ArrayBuffer.isView(item) ? { type: item.constructor.name, values: [...item] } : item;
    }),
  );
}

function describeState(estimator) {
  if (estimator.kind === "Pipeline") return { kind: estimator.kind, steps: estimator.steps.map(describeState) };
  return Object.fromEntries(["kind", ...PROPERTIES].map((name) => [name, estimator[name]]));
}

const getFinalStep = (estimator) => (estimator.kind === "Pipeline" ? getFinalStep(estimator.model) : estimator);

/** Returns the output of each method that the estimator has, for the rows of `input`. */
export function computeOutputs(estimator, input) {
  const outputs = {};
  for (const method of ["predict", "predictProba", "transform", "outlierFactors", "logDensity"]) {
    // The release that wrote the fixtures had no probabilities of centroids.
    if (method === "predictProba" && getFinalStep(estimator).kind === "NearestCentroid") continue;
    if (estimator[method] && getFinalStep(estimator)[method]) outputs[method] = estimator[method](input);
  }
  if (estimator.inverseTransform) outputs.inverseTransform = estimator.inverseTransform(outputs.transform);
  return toJsonValue(outputs);
}

/** Returns the estimator's options and fitted properties, and its outputs for the rows of `input`. */
export function describeEstimator(estimator, input) {
  return { state: toJsonValue(describeState(estimator)), outputs: computeOutputs(estimator, input) };
}
