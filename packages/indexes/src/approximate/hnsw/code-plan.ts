// Chooses, from a sample, what a graph's codes encode: whole vectors, or their projections on principal directions.

import { createMatrix, type Matrix, rowOf, sliceRows } from "@knnkit/core";
import { computeQuantile } from "@knnkit/core/internal";
import { EUCLIDEAN, MANHATTAN } from "@knnkit/kernels";
import { multiplyTransposed, principalDirections } from "@knnkit/linalg";
import { pairwise } from "@knnkit/metrics";
import { sampleTransformedRows } from "../../quantization/sampling";
import { centerAndScale, fitQuantizer, QUANTIZER_SAMPLE_SIZE } from "../../quantization/scalar";
import type { VectorStorage } from "../../storage/vector-storage";

/** With a record's header, codes of these lengths fill whole cache lines. */
export const PROJECTED_DIMENSIONS: readonly number[] = [56, 120, 184, 248];
/** The sampled rows that the directions are fitted to. */
const TRAINING_ROW_COUNT = 1536;
/** Projections are evaluated on other rows: on how `queryCount` of them differ from their nearest among the rest. */
const VALIDATION = { queryCount: 48, rowCount: 1024 };
/** A projection must retain this fraction of the squared distance between near points. */
const MIN_RETAINED_FRACTION = 0.6;
/**
 * Codes take 4 bits if the median L∞ norm is below this fraction of the distance between near points, if their sums
 * cannot overflow at this dimension, and if there are so many values that 8-bit codes would outgrow the cache.
 */
const LIMITS_4_BIT = { maxNormRatio: 0.4, maxDimension: 8192, minValueCount: 8_000_000 };
/** Manhattan codes are clamped for the rows whose L∞ norm is above this quantile. */
const UNCLAMPED_FRACTION = 0.95;

/** How points are encoded. */
export interface CodePlan {
  /** Codes quantize (x − center) × scale. */
  readonly center: Float64Array;
  /** See `center`. */
  readonly scale: number;
  /** The principal directions, as rows. There are none if whole vectors are encoded. */
  readonly directions: Matrix<Float64Array>;
  /** Whether whole vectors get codes of 4 bits and not 8. */
  readonly uses4BitCodes: boolean;
}

/** The unit vector from each validation query to its nearest unequal row, and the distance to it. Zeros if there is none. */
function findNearestDifferences(sample: Matrix<Float64Array>): {
  differences: Matrix<Float64Array>;
  distances: Float64Array;
} {
  const queries = sliceRows(sample, 0, VALIDATION.queryCount);
  const points = sliceRows(sample, VALIDATION.queryCount, sample.rows);
  const distanceMatrix = pairwise(queries, points);
  const differences = createMatrix(queries.rows, sample.cols);
  const distances = new Float64Array(queries.rows);
  for (let i = 0; i < queries.rows; i++) {
    const row = rowOf(distanceMatrix, i);
    const minDistance = row.reduce((min, distance) => (distance > 0 && distance < min ? distance : min), Infinity);
    if (minDistance === Infinity) continue;
    distances[i] = minDistance;
    const nearest = rowOf(points, row.indexOf(minDistance));
    differences.data.set(
      rowOf(queries, i).map((value, j) => (value - nearest[j]) / minDistance),
      i * sample.cols,
    );
  }
  return { differences, distances };
}

/** The fewest principal directions of `sample` that retain enough of the `differences`, if any of the `dimensions` do. */
function chooseDirections(sample: Matrix, differences: Matrix, dimensions: number[]): Matrix<Float64Array> | undefined {
  const maxDimension = Math.max(...dimensions);
  const principal = principalDirections(sample, maxDimension, { iterations: 2 });
  if (principal.rows === 0) return undefined;
  // Points that span fewer dimensions get directions of zeros.
  const directions = createMatrix(maxDimension, sample.cols);
  directions.data.set(principal.data);
  const { data, rows } = multiplyTransposed(differences, directions);
  const computeRetainedFraction = (dimension: number): number =>
    data.reduce((sum, value, i) => (i % maxDimension < dimension ? sum + value * value : sum), 0) / rows;
  const dimension = dimensions.find((candidate) => computeRetainedFraction(candidate) >= MIN_RETAINED_FRACTION);
  return dimension === undefined ? undefined : sliceRows(directions, 0, dimension);
}

/** The L∞ distance of each row of `sample` from `origin`. */
function computeMaxNorms(origin: Float64Array, sample: Matrix): Float64Array {
  return pairwise([origin], sample, { metric: "chebyshev" }).data;
}

/** Chooses the codes for the stored points. */
export function planCodes(storage: VectorStorage): CodePlan {
  const { norm, cols: dimension } = storage.transform;
  const { center, inputScale: scale } = fitQuantizer(sampleTransformedRows(storage, QUANTIZER_SAMPLE_SIZE), EUCLIDEAN);
  const fullPlan = { center, scale, directions: createMatrix(0, dimension), uses4BitCodes: false };
  if (norm === MANHATTAN) {
    const maxNorms = computeMaxNorms(center, sampleTransformedRows(storage, QUANTIZER_SAMPLE_SIZE));
    const fittedScale = 127 / computeQuantile(maxNorms, UNCLAMPED_FRACTION);
    return fittedScale > 0 && fittedScale < Infinity ? { ...fullPlan, scale: fittedScale } : fullPlan;
  }
  const dimensions = PROJECTED_DIMENSIONS.filter((projectedDimension) => 2 * projectedDimension <= dimension);
  const sampleSize = VALIDATION.rowCount + TRAINING_ROW_COUNT;
  if (dimensions.length === 0 || storage.size < sampleSize) return fullPlan;
  const sample = centerAndScale(sampleTransformedRows(storage, sampleSize), center, scale);
  const { differences, distances } = findNearestDifferences(sliceRows(sample, 0, VALIDATION.rowCount));
  const directions = chooseDirections(sliceRows(sample, VALIDATION.rowCount, sample.rows), differences, dimensions);
  if (directions) return { ...fullPlan, directions };
  const maxNorms = computeMaxNorms(new Float64Array(dimension), sliceRows(sample, 0, QUANTIZER_SAMPLE_SIZE));
  const uses4BitCodes =
    computeQuantile(maxNorms, 0.5) < LIMITS_4_BIT.maxNormRatio * computeQuantile(distances, 0.25) &&
    dimension <= LIMITS_4_BIT.maxDimension &&
    storage.size * dimension >= LIMITS_4_BIT.minValueCount;
  return { ...fullPlan, uses4BitCodes };
}
