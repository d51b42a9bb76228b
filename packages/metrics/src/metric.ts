// The definition of a built-in metric: its formula, and what an index needs to search it without knowing its name.
import { checkVector, type Matrix, type Vector } from "@knnkit/core";
import { checkNoOptions } from "@knnkit/core/internal";
import { NO_FORMULA } from "@knnkit/kernels";

/** A distance between two vectors of the same length: a built-in metric or a custom function. */
export type Metric = (a: Vector, b: Vector) => number;

/** A built-in metric as plain data. */
export type MetricSpec =
  | { readonly name: Exclude<MetricName, "mahalanobis"> }
  | { readonly name: "minkowski"; readonly p: number }
  | { readonly name: "mahalanobis"; readonly whitening: Matrix<Float64Array> };

/** The names that the `metric` option accepts. "mahalanobis" estimates the covariance from the fitted points. */
export type MetricName =
  | "euclidean"
  | "manhattan"
  | "chebyshev"
  | "cosine"
  | "mahalanobis"
  | "haversine"
  | "hamming"
  | "bitHamming"
  | "jaccard"
  | "canberra"
  | "brayCurtis"
  | "nanEuclidean"
  | "innerProduct";

/** The input and output buffers of `MetricTransform.map`. */
export interface TransformBatch {
  /** The number of rows. */
  count: number;
  /** Whether the rows are queries, as opposed to stored points. */
  areQueries: boolean;
  /** The input rows. */
  source: Float64Array;
  /** Receives the transformed rows. */
  target: Float64Array;
  /** Receives each query's `queryRadiusTerm`, for `computeSearchRadius`. */
  queryRadiusTerms: Float64Array;
}

/** Reduces a metric to a norm: a transform of the points, and a bound on the norm between transformed points. */
export interface MetricTransform {
  /** The kernel formula of the norm, or `NO_FORMULA` if the only bound is the metric itself. */
  readonly norm: number;
  /** The dimension of a transformed point. */
  readonly cols: number;
  /** Whether the norm orders points as the metric does, apart from rounding. If not, it is only a bound. */
  readonly preservesOrder: boolean;
  /** Transforms rows. Absent for the identity transform. */
  readonly map?: (batch: TransformBatch) => void;
  /**
   * The invariant that makes searches exact: if a point's computed distance from a query is at most `distance`, the norm
   * between the transformed vectors is at most the returned radius, within a relative 1e-10 and an absolute 1e-155.
   */
  computeSearchRadius(distance: number, queryRadiusTerm: number): number;
}

/** The properties of a built-in metric. */
export interface MetricDefinition {
  /** The metric as plain data. */
  readonly spec: MetricSpec;
  /** The formula, without input validation. */
  readonly distance: Metric;
  /** The kernel formula that gives the same bits, or `NO_FORMULA`. */
  readonly formula: number;
  /** Whether NaN is a valid coordinate, which marks a missing value. */
  readonly allowsNaN?: boolean;
  /** Whether distances can violate the triangle inequality, on which a ball tree's bounds depend. */
  readonly violatesTriangleInequality?: boolean;
  /** Throws if the metric is not defined for `points`. `parameter` names them in the error. */
  readonly validatePoints?: (points: Matrix, parameter: string) => void;
  /** Computes the statistics of the stored points that `createTransform` needs. */
  readonly computeTransformParameters?: (points: Matrix) => number[];
  /** Creates the transform for points of this dimension. */
  createTransform(dimension: number, transformParameters: readonly number[]): MetricTransform;
}

const definitions = /* @__PURE__ */ new WeakMap<Metric, MetricDefinition>();

function replaceNaN(vector: Vector): Vector {
  if (typeof vector !== "object" || typeof vector?.length !== "number") return vector;
  return Array.from(vector, (value) => (Number.isNaN(value) ? 0 : value));
}

/** Creates the public function of a metric, which validates its arguments. Searches call `definition.distance`. */
export function defineMetric(definition: MetricDefinition): Metric {
  const { spec, distance, allowsNaN, validatePoints } = definition;
  function metric(a: Vector, b: Vector, extraArgument?: unknown): number {
    if (extraArgument !== undefined) checkNoOptions(spec.name, [extraArgument]);
    checkVector("a", allowsNaN ? replaceNaN(a) : a);
    checkVector("b", allowsNaN ? replaceNaN(b) : b, a.length);
    validatePoints?.({ data: Float64Array.from(a), rows: 1, cols: a.length }, "a");
    validatePoints?.({ data: Float64Array.from(b), rows: 1, cols: b.length }, "b");
    return distance(a, b);
  }
  definitions.set(metric, definition);
  return Object.defineProperty(metric, "name", { value: spec.name });
}

/** Returns the definition of a built-in metric, or undefined for a custom function. */
export function getMetricDefinition(metric: Metric): MetricDefinition | undefined {
  return definitions.get(metric);
}

function getSameRadius(distance: number): number {
  return distance;
}

/** Creates the transform of a metric that is its own bounding norm. */
export function createIdentityTransform(norm: number, dimension: number): MetricTransform {
  return { norm, cols: dimension, preservesOrder: true, computeSearchRadius: getSameRadius };
}

/** Defines a metric that needs no transform, and that the kernels compute as `formula`. */
export function defineNorm(spec: MetricSpec, formula: number, distance: Metric): Metric {
  return defineMetric({
    spec,
    distance,
    formula,
    createTransform: (dimension) => createIdentityTransform(formula, dimension),
  });
}

/** Defines a metric that no kernel formula computes or bounds. Indexes evaluate it in JavaScript. */
export function defineUnboundedMetric(definition: Omit<MetricDefinition, "formula" | "createTransform">): Metric {
  return defineMetric({
    ...definition,
    formula: NO_FORMULA,
    createTransform: (dimension) => createIdentityTransform(NO_FORMULA, dimension),
  });
}

/** Returns the kernel formula of the norm that bounds `metric`, or `NO_FORMULA` if there is none. */
export function getBoundingNorm(metric: Metric): number {
  return getMetricDefinition(metric)?.createTransform(1, []).norm ?? NO_FORMULA;
}
