// Chooses, from a sample, what the lists encode: whole vectors as int16 or int8 codes, or their projections as int8 codes.

import { createMatrix, type Matrix, rowOf, sliceRows, takeRows } from "@knnkit/core";
import { computeQuantile } from "@knnkit/core/internal";
import {
  EUCLIDEAN,
  INT8_CODES,
  INT16_CODE_NORM,
  INT16_CODES,
  MAX_INT8_POINT_CODE,
  MAX_LANE_NORM,
  MAX_SPAN_WORD_COUNT,
} from "@knnkit/kernels";
import { multiplyTransposed, principalDirections } from "@knnkit/linalg";
import { pairwise } from "@knnkit/metrics";
import { sampleTransformedRows } from "../../quantization/sampling";
import { centerAndScale, fitQuantizer, listCodeTypes, QUANTIZER_SAMPLE_SIZE } from "../../quantization/scalar";
import { createRange } from "../../segments/segment";
import type { VectorStorage } from "../../storage/vector-storage";
import type { CodeFormat } from "./layout";

/** The sample has about this many values, within these numbers of rows. */
const SAMPLE_SIZE = { valueCount: 1_000_000, minRowCount: 1536, maxRowCount: 4096 };
/** The first rows of the sample serve as queries among the others. */
const QUERY_COUNT = 48;
/** Below this dimension int8 codes are hardly faster than int16 codes. */
const MIN_INT8_DIMENSION = 24;
/** Int8 codes need near points to be this many quantization steps apart. The error of a squared distance is then 2%. */
const MIN_DISTANCE_IN_STEPS = 40;
/** With fewer points, the lists that a query scans are too short to repay a projection. */
const MIN_PROJECTED_ROW_COUNT = 16_384;
/** The dimensions of a projection. It has at most `MAX_PROJECTED_FRACTION` of the input's. */
const PROJECTED_DIMENSIONS = [32, 48, 64, 80, 96, 128, 160, 192, 256, 320, 384];
const MAX_PROJECTED_FRACTION = 0.4;
/** A projection must omit this many dimensions to save the tile more time than the rescoring takes. */
const MIN_OMITTED_DIMENSION_COUNT = 112;
/** The greatest dimension of a projection. */
export const MAX_PROJECTED_DIMENSION: number = Math.max(...PROJECTED_DIMENSIONS);
/** The number of each query's nearest rows on which a projection is evaluated. */
const EVALUATED_ROW_COUNT = 64;
/** Among those, a projection's error in a squared distance must be below this multiple of their spread. */
const MAX_PROJECTION_ERROR = 0.25;
/** The greatest rescoring code. */
const MAX_RESCORING_CODE = 127;

/** A format, and the vectors that it needs. */
export interface CodePlan {
  /** The format. */
  readonly format: CodeFormat;
  /** The vector that is subtracted before scaling. */
  readonly center: Float64Array;
  /** The principal directions, as `format.projectedDimension` rows. */
  readonly directions: Matrix<Float64Array>;
}

function computeMedianNorm(sample: Matrix, metric: "euclidean" | "chebyshev"): number {
  const rows = sliceRows(sample, 0, QUANTIZER_SAMPLE_SIZE);
  return computeQuantile(pairwise([new Float64Array(sample.cols)], rows, { metric }).data, 0.5);
}

function computeVariance(values: Float64Array): number {
  const mean = values.reduce((sum, value) => sum + value, 0) / values.length;
  return values.reduce((sum, value) => sum + (value - mean) ** 2, 0) / values.length;
}

/**
 * For each of `dimensions`, the standard deviation of the error in the key of a projected point, over that of the
 * squared distances, among the points that are nearest to `query`. The kernels' ivf/build.ts defines the key.
 */
function computeProjectionErrors(
  query: Matrix,
  points: Matrix,
  distances: Float64Array,
  directions: Matrix,
  dimensions: number[],
): number[] {
  const limit = computeQuantile(distances, EVALUATED_ROW_COUNT / points.rows);
  const nearRows = createRange(0, points.rows)
    .filter((row) => distances[row] <= limit)
    .subarray(0, 2 * EVALUATED_ROW_COUNT);
  const nearPoints = takeRows(points, nearRows);
  const squaredDistances = Float64Array.from(nearRows, (row) => distances[row] ** 2);
  const projectedQuery = multiplyTransposed(query, directions).data;
  const projected = multiplyTransposed(nearPoints, directions);
  const errors = squaredDistances.map((squaredDistance, i) =>
    (rowOf(nearPoints, i) as Float64Array).reduce((sum, value) => sum + (value * value) / 2, -squaredDistance),
  );
  return dimensions.map((dimension, step) => {
    for (let i = 0; i < errors.length; i++) {
      for (let j = dimensions[step - 1] ?? 0; j < dimension; j++) {
        const value = projected.data[i * projected.cols + j];
        errors[i] += (value - projectedQuery[j]) ** 2 - (value * value) / 2;
      }
    }
    return Math.sqrt(computeVariance(errors) / computeVariance(squaredDistances)) || 0;
  });
}

/** The fewest principal directions of `points` that keep the order of the near points of most `queries`, if any do. */
function chooseDirections(queries: Matrix, points: Matrix, distances: Matrix): Matrix<Float64Array> | undefined {
  const maxDimension = Math.min(MAX_PROJECTED_FRACTION * points.cols, points.cols - MIN_OMITTED_DIMENSION_COUNT);
  const dimensions = PROJECTED_DIMENSIONS.filter((dimension) => dimension <= maxDimension);
  if (dimensions.length === 0) return undefined;
  // Points that span fewer dimensions get directions of zeros.
  const directions = createMatrix(Math.max(...dimensions), points.cols);
  directions.data.set(principalDirections(points, directions.rows, { iterations: 2 }).data);
  const errors = Array.from({ length: queries.rows }, (_, i) =>
    computeProjectionErrors(
      sliceRows(queries, i, i + 1),
      points,
      rowOf(distances, i) as Float64Array,
      directions,
      dimensions,
    ),
  );
  const dimension = dimensions.find(
    (_, step) =>
      computeQuantile(
        Float64Array.from(errors, (row) => row[step]),
        0.5,
      ) <= MAX_PROJECTION_ERROR,
  );
  return dimension ? sliceRows(directions, 0, dimension) : undefined;
}

/** Chooses the codes for the stored points. */
export function planCodes(storage: VectorStorage): CodePlan {
  const { cols: dimension } = storage.transform;
  const { center, inputScale } = fitQuantizer(sampleTransformedRows(storage, QUANTIZER_SAMPLE_SIZE), EUCLIDEAN);
  const { valueCount, minRowCount, maxRowCount } = SAMPLE_SIZE;
  const sampleSize = Math.min(Math.max(Math.round(valueCount / dimension), minRowCount), maxRowCount);
  const sample = centerAndScale(sampleTransformedRows(storage, sampleSize), center, inputScale);
  const queries = sliceRows(sample, 0, QUERY_COUNT);
  const points = sliceRows(sample, QUERY_COUNT, sample.rows);
  const distances = pairwise(queries, points);
  const nearestDistances = new Float64Array(QUERY_COUNT).map((_, i) =>
    (rowOf(distances, i) as Float64Array).reduce(
      (min, distance) => (distance > 0 ? Math.min(min, distance) : min),
      Infinity,
    ),
  );
  const norm = computeMedianNorm(sample, "euclidean");
  const maxAbsValue = computeMedianNorm(sample, "chebyshev");
  const laneNorm = norm * Math.sqrt(Math.min(1 / 2, (2 * MAX_SPAN_WORD_COUNT) / dimension));
  const int8Step = Math.max(maxAbsValue / MAX_INT8_POINT_CODE, laneNorm / MAX_LANE_NORM);
  const usesInt8 =
    dimension >= MIN_INT8_DIMENSION &&
    listCodeTypes(EUCLIDEAN, dimension).includes(INT8_CODES) &&
    computeQuantile(nearestDistances, 0.25) >= MIN_DISTANCE_IN_STEPS * int8Step;
  const canProject = usesInt8 && storage.size >= MIN_PROJECTED_ROW_COUNT;
  const directions = (canProject && chooseDirections(queries, points, distances)) || createMatrix(0, dimension);
  const wholeVectorStep = usesInt8 ? int8Step : norm / INT16_CODE_NORM;
  const format = {
    codeType: usesInt8 ? INT8_CODES : INT16_CODES,
    projectedDimension: directions.rows,
    inputScale,
    quantizationStep: directions.rows ? maxAbsValue / MAX_RESCORING_CODE : wholeVectorStep,
  };
  return { format, center, directions };
}
