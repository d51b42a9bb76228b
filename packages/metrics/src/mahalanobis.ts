// Mahalanobis distance is ‖W(a − b)‖, and is searched among the whitened points W(x − c), with c one of the points.
//
// Rounding: with wⱼ the sum of magnitudes in W's j-th column, let m(x) = Σ wⱼ |xⱼ − cⱼ|. Whitening x is off by at most
// rounding × m(x), and the formula by at most rounding × (m(a) + m(b)), since |aⱼ − bⱼ| ≤ |aⱼ − cⱼ| + |bⱼ − cⱼ|.
import { checkOptions, type Matrix, type Points, rowOf, type Vector } from "@knnkit/core";
import { createDimensionError, createRangeError } from "@knnkit/core/internal";
import { EUCLIDEAN, NO_FORMULA } from "@knnkit/kernels";
import { multiplyTransposed, whitening } from "@knnkit/linalg";
import { defineMetric, type Metric, type MetricTransform, type TransformBatch } from "./metric";
import { getRoundingBound } from "./normalize";

/** The options of `mahalanobis`. */
export interface MahalanobisOptions {
  /** The covariance matrix Σ. It may be singular: directions without variance are ignored. */
  readonly covariance: Points;
}

/** Below this many multiplications, the product kernel costs more to call than it saves. */
const MIN_KERNEL_MULTIPLICATIONS = 100_000;

/** The metric √((a − b)ᵀ Σ⁻¹ (a − b)). To estimate Σ from the fitted points, pass the name "mahalanobis" instead. */
export function mahalanobis(options: MahalanobisOptions): Metric {
  checkOptions("mahalanobis", options, ["covariance"]);
  return createWhitenedMetric(whitening(options.covariance));
}

/** Creates the metric ‖W(a − b)‖ for the whitening matrix W. */
export function createWhitenedMetric(matrix: Matrix<Float64Array>): Metric {
  const { data: weights, rows: rank, cols } = matrix;
  const differences = new Float64Array(cols);
  const columnNorms = new Float64Array(cols);
  for (let index = 0; index < weights.length; index++) columnNorms[index % cols] += Math.abs(weights[index]);

  function computeWhitenedComponent(axis: number): number {
    let sum = 0;
    for (let j = 0; j < cols; j++) sum += weights[axis * cols + j] * differences[j];
    return sum;
  }

  function computeDistance(a: Vector, b: Vector): number {
    for (let j = 0; j < cols; j++) differences[j] = a[j] - b[j];
    let sum = 0;
    for (let axis = 0; axis < rank; axis++) {
      const component = computeWhitenedComponent(axis);
      sum += component * component;
    }
    if (Number.isNaN(sum))
      throw createRangeError("overflow", "the Mahalanobis distance overflows float64; scale the points down");
    return Math.sqrt(sum);
  }

  /** Writes row `i` minus `center` to `differences`, and returns its magnitude m(x). */
  function centerRow(data: Vector, i: number, center: Vector): number {
    let magnitude = 0;
    for (let j = 0; j < cols; j++) {
      differences[j] = data[i * cols + j] - center[j];
      magnitude += columnNorms[j] * Math.abs(differences[j]);
    }
    if (!(magnitude < 1e300))
      throw createRangeError("overflow", "the whitened points overflow float64; scale the points down");
    return magnitude;
  }

  function computeTransformParameters(points: Matrix): number[] {
    const center = Array.from(rowOf(points, 0));
    let maxMagnitude = 0;
    for (let i = 0; i < points.rows; i++) maxMagnitude = Math.max(maxMagnitude, centerRow(points.data, i, center));
    return [...center, maxMagnitude];
  }

  function createTransform(_cols: number, center: readonly number[]): MetricTransform {
    const maxMagnitude = center[cols];
    function map({ source, target, queryRadiusTerms, count }: TransformBatch): void {
      const centered =
        count * rank * cols > MIN_KERNEL_MULTIPLICATIONS && count > 1 ? new Float64Array(count * cols) : undefined;
      for (let i = 0; i < count; i++) {
        queryRadiusTerms[i] = centerRow(source, i, center);
        if (centered) centered.set(differences, i * cols);
        else if (rank === 0) target[i] = 0;
        else for (let axis = 0; axis < rank; axis++) target[i * rank + axis] = computeWhitenedComponent(axis);
      }
      if (centered) target.set(multiplyTransposed({ data: centered, rows: count, cols }, matrix).data);
    }
    const computeSearchRadius = (distance: number, magnitude: number): number =>
      distance + 2 * getRoundingBound(cols) * (magnitude + maxMagnitude);
    return { norm: EUCLIDEAN, cols: Math.max(rank, 1), preservesOrder: true, map, computeSearchRadius };
  }

  function validatePoints(points: Matrix, parameter: string): void {
    if (points.cols !== cols) throw createDimensionError({ parameter }, cols, points.cols);
  }

  return defineMetric({
    spec: { name: "mahalanobis", whitening: matrix },
    distance: computeDistance,
    formula: NO_FORMULA,
    validatePoints,
    computeTransformParameters,
    createTransform,
  });
}
