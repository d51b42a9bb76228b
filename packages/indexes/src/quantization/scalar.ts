// Fits the scalar quantizer of a scan to a sample. Every choice gives exact results; a good one prunes more points.

import { type Matrix, rowOf, sliceRows, takeRows } from "@knnkit/core";
import { computeQuantile } from "@knnkit/core/internal";
import {
  BIT_CODES,
  BIT_HAMMING,
  CHEBYSHEV,
  CHEBYSHEV_CODES,
  HAMMING,
  HASH_CODES,
  INT8_CODES,
  INT16_CODES,
  JACCARD,
  MANHATTAN,
  MANHATTAN_CODES,
  MAX_DIFFERENCE_CODE,
  MAX_INT8_POINT_CODE,
  MAX_LANE_NORM,
  MAX_SCALED_VALUE,
  MAX_SPAN_WORD_COUNT,
} from "@knnkit/kernels";
import { mean } from "@knnkit/linalg";
import { pairwise } from "@knnkit/metrics";
import { createRange } from "../segments/segment";

/** The code type, and the centering and scaling that precede quantization. */
export interface QuantizerParameters {
  /** One of the kernels' code types. */
  readonly codeType: number;
  /** The vector that is subtracted. */
  readonly center: Float64Array;
  /** The multiplier that follows. */
  readonly inputScale: number;
  /** For int8 codes, the words whose products share an int16 accumulator. */
  readonly spanWordCount?: number;
}

/** The number of rows that `fitQuantizer` needs. */
export const QUANTIZER_SAMPLE_SIZE = 256;
/** The rows whose medians give the initial center. */
const MEDIAN_ROW_COUNT = 15;
/** The rows whose distances to the rest of the sample are computed. */
const SAMPLE_QUERY_COUNT = 8;
/** Rows this many times farther from the center than the median row do not affect the center. */
const OUTLIER_FACTOR = 16;
/** Below this range int8 codes are no faster, and above it their int32 sums could overflow. */
const INT8_DIMENSIONS = { min: 48, max: 16_384 };
/** Int8 codes are used if the sample's nearest-neighbor distances exceed this multiple of their error. */
const MIN_INT8_DISTANCE_RATIO = 12;
/** Spans of this many words cost about a tenth more than the longest, and give codes that are 1.7 times finer. */
const SHORT_SPAN_WORD_COUNT = 32;
/** Long spans need the median distance to exceed the nearest by this multiple of the error, or too few points are pruned. */
const MIN_LONG_SPAN_CONTRAST_RATIO = 6;

/** The rows to sample from `rowCount`. For a small set, a full sample would cost a seventh of encoding and searching it. */
export function getQuantizerSampleSize(rowCount: number): number {
  return Math.min(Math.max(Math.floor(rowCount / 32), QUANTIZER_SAMPLE_SIZE / 4), QUANTIZER_SAMPLE_SIZE);
}

function computeColumnMedians({ data, rows, cols }: Matrix): Float64Array {
  const column = new Float64Array(Math.min(rows, MEDIAN_ROW_COUNT));
  return new Float64Array(cols).map((_, j) => {
    for (let i = 0; i < column.length; i++) column[i] = data[i * cols + j];
    return column.sort()[column.length >> 1];
  });
}

/** The L∞ distance of each row from `center`. */
function computeMaxAbsValues(sample: Matrix, center: Float64Array): Float64Array {
  return pairwise([center], sample, { metric: "chebyshev" }).data;
}

/** The largest power of two that is not above `value`, clamped to 2⁻⁹⁰⁰..2⁹⁰⁰. */
function floorToPowerOfTwo(value: number): number {
  let power = 1;
  for (let steps = 0; steps < 900 && power > value; steps++) power /= 2;
  for (let steps = 0; steps < 900 && 2 * power <= value; steps++) power *= 2;
  return power;
}

/** A quantile of `values`, or their maximum if that is 0, or else 1. */
function computePositiveQuantile(values: Float64Array, fraction: number): number {
  return computeQuantile(values, fraction) || computeQuantile(values, 1) || 1;
}

function isTwoValued({ data, cols }: Matrix, center: Float64Array): boolean {
  const secondValues = center.slice();
  return data.every((value, index) => {
    const j = index % cols;
    if (secondValues[j] === center[j]) secondValues[j] = value;
    return value === center[j] || value === secondValues[j];
  });
}

function fitDifferenceQuantizer(sample: Matrix, median: Float64Array, norm: number): QuantizerParameters {
  // Most coordinates should not be clamped, and most sums of differences should not wrap around.
  let maxScale = MAX_DIFFERENCE_CODE / computePositiveQuantile(computeMaxAbsValues(sample, median), 0.95);
  if (norm === MANHATTAN) {
    const distances = pairwise(sliceRows(sample, 0, SAMPLE_QUERY_COUNT), sample, { metric: "manhattan" }).data;
    maxScale = Math.min(maxScale, 65_535 / computePositiveQuantile(distances, 0.5));
  }
  // The medians are values of the data, so integer data gets codes without error.
  return {
    codeType: norm === MANHATTAN ? MANHATTAN_CODES : CHEBYSHEV_CODES,
    center: median,
    inputScale: floorToPowerOfTwo(maxScale),
  };
}

/** Centers and scales a sample in place, and clamps it as the kernels do, so that nothing computed from it overflows. */
export function centerAndScale(sample: Matrix<Float64Array>, center: Float64Array, unit: number): Matrix<Float64Array> {
  const { data, rows, cols } = sample;
  for (let i = 0, index = 0; i < rows; i++) {
    for (let j = 0; j < cols; j++, index++) {
      const value = (data[index] - center[j]) * unit;
      data[index] = Math.abs(value) < MAX_SCALED_VALUE ? value : Math.sign(value) * MAX_SCALED_VALUE;
    }
  }
  return sample;
}

/** Chooses the coarsest, and so fastest, dot-product codes whose error is small beside the distances in a scaled sample. */
function chooseDotProductCodes(
  sample: Matrix<Float64Array>,
  center: Float64Array,
): Pick<QuantizerParameters, "codeType" | "spanWordCount"> {
  const { rows, cols } = sample;
  if (cols < INT8_DIMENSIONS.min || cols > INT8_DIMENSIONS.max || rows <= SAMPLE_QUERY_COUNT)
    return { codeType: INT16_CODES };
  const rangeStep = computePositiveQuantile(computeMaxAbsValues(sample, center), 0.9) / MAX_INT8_POINT_CODE;
  const norm = computePositiveQuantile(pairwise([center], sample).data, 0.9);
  // This assumes that a vector's norm is spread evenly over the lanes, each of which has half the coordinates of a span.
  const estimateError = (spanWordCount: number): number => {
    const laneNorm = norm * Math.sqrt(Math.min(1 / 2, (2 * spanWordCount) / cols));
    return Math.max(rangeStep, laneNorm / MAX_LANE_NORM) * Math.sqrt(cols / 12);
  };
  const distances = pairwise(sliceRows(sample, 0, SAMPLE_QUERY_COUNT), sliceRows(sample, SAMPLE_QUERY_COUNT, rows));
  const computeRowQuantiles = (fraction: number): Float64Array =>
    new Float64Array(SAMPLE_QUERY_COUNT).map((_, i) => computeQuantile(rowOf(distances, i), fraction));
  const nearestDistances = computeRowQuantiles(0);
  const nearestDistance = computeQuantile(nearestDistances, 0.25);
  if (nearestDistance <= MIN_INT8_DISTANCE_RATIO * estimateError(SHORT_SPAN_WORD_COUNT))
    return { codeType: INT16_CODES };
  const contrasts = computeRowQuantiles(0.5).map((median, i) => median - nearestDistances[i]);
  const longSpanError = estimateError(MAX_SPAN_WORD_COUNT);
  const allowsLongSpans =
    nearestDistance > MIN_INT8_DISTANCE_RATIO * longSpanError &&
    computeQuantile(contrasts, 0.5) > MIN_LONG_SPAN_CONTRAST_RATIO * longSpanError;
  return { codeType: INT8_CODES, spanWordCount: allowsLongSpans ? MAX_SPAN_WORD_COUNT : SHORT_SPAN_WORD_COUNT };
}

function fitDotProductQuantizer(sample: Matrix<Float64Array>, median: Float64Array): QuantizerParameters {
  const { rows, cols } = sample;
  const maxAbsValues = computeMaxAbsValues(sample, median);
  const medianMaxAbs = computePositiveQuantile(maxAbsValues, 0.5);
  const unit = floorToPowerOfTwo(2 / (medianMaxAbs * Math.sqrt(cols)));
  const scaled = centerAndScale(sample, median, unit);
  const shift = mean(
    takeRows(
      scaled,
      createRange(0, rows).filter((i) => maxAbsValues[i] <= OUTLIER_FACTOR * medianMaxAbs),
    ),
  );
  const center = median.map((value, j) => value + shift[j] / unit);
  return { ...chooseDotProductCodes(scaled, shift), center, inputScale: unit };
}

/** Fits a quantizer for points like `sample`, which it overwrites, and for searches by `norm`. */
export function fitQuantizer(sample: Matrix<Float64Array>, norm: number): QuantizerParameters {
  if (norm === JACCARD || norm === BIT_HAMMING)
    return { codeType: BIT_CODES, center: new Float64Array(sample.cols), inputScale: 1 };
  const median = computeColumnMedians(sample);
  if (norm === HAMMING)
    return { codeType: isTwoValued(sample, median) ? BIT_CODES : HASH_CODES, center: median, inputScale: sample.cols };
  return norm === MANHATTAN || norm === CHEBYSHEV
    ? fitDifferenceQuantizer(sample, median, norm)
    : fitDotProductQuantizer(sample, median);
}

/** The number of 32-bit words in the codes of one vector. */
export function countCodeWords(codeType: number, norm: number, dimension: number): number {
  if (codeType === BIT_CODES) return Math.ceil(dimension / (norm === BIT_HAMMING ? 4 : 32));
  // The tile takes two words of int8 codes at a time.
  return codeType === INT8_CODES ? 2 * Math.ceil(dimension / 8) : Math.ceil(dimension / 2);
}

/** The code types that can bound `norm` for vectors of `cols` coordinates. */
export function listCodeTypes(norm: number, cols: number): number[] {
  if (norm === JACCARD || norm === BIT_HAMMING) return [BIT_CODES];
  if (norm === HAMMING) return [BIT_CODES, HASH_CODES];
  if (norm === MANHATTAN) return [MANHATTAN_CODES];
  if (norm === CHEBYSHEV) return [CHEBYSHEV_CODES];
  return cols <= INT8_DIMENSIONS.max ? [INT16_CODES, INT8_CODES] : [INT16_CODES];
}
