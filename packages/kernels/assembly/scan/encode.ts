// Encodes vectors as the records that layout.ts shows.
//
// Why a record bounds distances. Clamping a coordinate never increases a distance in any of the norms, so outliers may be
// clamped. `inputScale` is a power of two, so only x − center rounds, by 2⁻⁵³ of the result. A record's `error` is the
// computed distance from the scaled vector to the one that the codes represent, padded for that rounding. By the triangle
// inequality, for any two vectors:
//
//   inputScale × distance ≥ distance between their records − the error of one − the error of the other
import { BIT_HAMMING, MAX_SCALED_VALUE } from "../shared/constants";
import { getByteLength, loadElement, loadPair, sumLanes } from "../shared/elements";
import {
  BIT_CODES,
  CHEBYSHEV_CODES,
  HASH_CODES,
  INT8_CODES,
  INT16_CODE_NORM,
  MAX_DIFFERENCE_CODE,
  MAX_INT8_POINT_CODE,
  RECORD_HEADER_BYTES,
} from "./constants";
import { computeMinimumStep, writeSpanStarts } from "./int16-accumulators";
import {
  center,
  codeType,
  dimension,
  HAS_INT8_DOT,
  inputScale,
  isDotProduct,
  norm,
  RECORD_ERROR,
  RECORD_MAGNITUDE,
  RECORD_SCALE,
  scaledVector,
  STATE_RECORD,
  STATE_START,
  usesInt16Accumulators,
  wordCount,
} from "./layout";

/** 2⁻²⁰. With this lower limit on scales, no product in the pruning test underflows. */
const MIN_SCALE: f64 = 1.0 / 1_048_576;
/** Adding 1.5 × 2⁵² rounds a float64 to an integer, and leaves that integer in its low bits. */
const ROUNDING_CONSTANT: f64 = 6_755_399_441_055_744;
/** Added to a point's int8 codes, which puts them in 1..127: the range in which all CPUs multiply bytes identically. */
const POINT_CODE_OFFSET = MAX_INT8_POINT_CODE + 1;
const MAX_INT8_QUERY_CODE = 127;
/**
 * Added to each error, in multiples of the scale. The scale exceeds 10⁻⁵ of the vector's norm, so this covers centering, and
 * the 2 × 10⁻⁸ of the norm that is lost when a distance is computed from float64 magnitudes and a dot product.
 */
const ERROR_PADDING: f64 = 0.01;

/** The squared L2 norm of `scaledVector`. */
export let scaledSquaredNorm: f64 = 0;
/** The L∞ norm of `scaledVector`. */
let scaledMaxAbs: f64 = 0;
/** The sum of the codes that `quantize` last wrote, without their offset. */
let codeSum: f64 = 0;

/** Appends 16 zeros to `count` float64 values, because `quantize` reads multiples of 16. */
@inline
export function padWithZeros(vector: usize, count: i32): void {
  for (let j = 0; j < 8; j++) v128.store(vector + (count << 3) + (j << 4), f64x2.splat(0));
}

/** Writes a vector of element `type` to `scaledVector`: centered, scaled, and clamped to ±`limit`. */
export function centerAndScale(vector: usize, type: i32, limit: f64 = MAX_SCALED_VALUE): void {
  const origin = center;
  const target = scaledVector;
  const count = dimension;
  const multiplier = f64x2.splat(inputScale);
  const upperLimit = f64x2.splat(limit);
  const lowerLimit = f64x2.splat(-limit);
  let squares = f64x2.splat(0);
  let maxAbs = squares;
  for (let j = 0; j < count; j += 2) {
    const centered = f64x2.sub(loadPair(type, vector + getByteLength(type, j)), v128.load(origin + (j << 3)));
    let pair = f64x2.pmax(f64x2.pmin(f64x2.mul(centered, multiplier), upperLimit), lowerLimit);
    if (j + 1 === count) pair = f64x2.replace_lane(pair, 1, 0);
    v128.store(target + (j << 3), pair);
    squares = f64x2.add(squares, f64x2.mul(pair, pair));
    maxAbs = f64x2.pmax(maxAbs, f64x2.abs(pair));
  }
  padWithZeros(target, count);
  scaledSquaredNorm = sumLanes(squares);
  scaledMaxAbs = max(f64x2.extract_lane(maxAbs, 0), f64x2.extract_lane(maxAbs, 1));
}

/** Rounds a padded float64 vector to multiples of `step`, and fills `record`. `inputError` is the error of the vector. */
@inline
function quantize(
  vector: usize,
  count: i32,
  step: f64,
  isDot: bool,
  isInt8: bool,
  codeOffset: i32,
  inputError: f64,
  record: usize,
): void {
  const scale = isDot ? (max(step, MIN_SCALE) as f32 as f64) : 1.0;
  const scales = f64x2.splat(scale);
  const inverseScales = f64x2.splat(1 / scale);
  const roundingConstants = f64x2.splat(ROUNDING_CONSTANT + codeOffset);
  let errors = f64x2.splat(0);
  let squares = errors;
  let sums = errors;
  let target = record + RECORD_HEADER_BYTES;
  for (let address = vector, end = vector + (((count + 15) & ~15) << 3); address < end; address += 16) {
    const pair = v128.load(address);
    const rounded = f64x2.add(f64x2.mul(pair, inverseScales), roundingConstants);
    const codes = f64x2.sub(rounded, roundingConstants);
    const residuals = f64x2.sub(pair, f64x2.mul(codes, scales));
    errors = f64x2.add(errors, isDot ? f64x2.mul(residuals, residuals) : f64x2.abs(residuals));
    if (isDot) squares = f64x2.add(squares, f64x2.mul(codes, codes));
    sums = f64x2.add(sums, codes);
    if (isInt8) {
      v128.store8_lane(target, rounded, 0);
      v128.store8_lane(target, rounded, 8, 1);
    } else {
      v128.store16_lane(target, rounded, 0);
      v128.store16_lane(target, rounded, 4, 2);
    }
    target += isInt8 ? 2 : 4;
  }
  codeSum = sumLanes(sums);
  const errorSum = sumLanes(errors);
  const error = isDot ? sqrt(errorSum) : codeType === CHEBYSHEV_CODES ? min(errorSum, 0.5) : errorSum;
  store<f32>(record, scale as f32, RECORD_SCALE);
  store<f32>(record, ((error + inputError + ERROR_PADDING * scale) * 1.000001) as f32, RECORD_ERROR);
  store<f64>(record, isDot ? sumLanes(squares) * scale * scale : codeSum, RECORD_MAGNITUDE);
}

/** Fills `record` with the int16 codes of a padded float64 vector. */
export function encodeInt16(vector: usize, count: i32, squaredNorm: f64, inputError: f64, record: usize): void {
  quantize(vector, count, sqrt(squaredNorm) / INT16_CODE_NORM, true, false, 0, inputError, record);
}

/** Encodes `scaledVector` for a scan of int8 codes. A point's codes suit every tile, so they are the same on every CPU. */
function encodeInt8(state: usize, isQuery: bool): void {
  const record = state + STATE_RECORD;
  if (HAS_INT8_DOT || !isQuery) {
    const rangeStep = scaledMaxAbs / (isQuery ? MAX_INT8_QUERY_CODE : MAX_INT8_POINT_CODE);
    const step = isQuery && !usesInt16Accumulators ? rangeStep : max(rangeStep, computeMinimumStep(scaledVector));
    quantize(scaledVector, dimension, step, true, true, isQuery ? 0 : POINT_CODE_OFFSET, 0, record);
    if (isQuery && usesInt16Accumulators) writeSpanStarts(state, POINT_CODE_OFFSET);
  } else {
    encodeInt16(scaledVector, dimension, scaledSquaredNorm, 0, record);
    // A word of int8 codes widens to its even and then its odd coordinates, so the query's codes get that order.
    for (let address = record + RECORD_HEADER_BYTES, end = address + 2 * dimension; address < end; address += 16) {
      const codes = v128.load(address);
      v128.store(address, v128.shuffle<i16>(codes, codes, 0, 2, 1, 3, 4, 6, 5, 7));
    }
  }
  store<i32>(state, -POINT_CODE_OFFSET * (codeSum as i32), STATE_START);
}

/** Equal values get equal codes, so two records never differ in more coordinates than their vectors do. */
function encodeDiscrete(vector: usize, type: i32, record: usize): void {
  const codes = record + RECORD_HEADER_BYTES;
  let word = 0;
  let setBitCount = 0;
  store<i32>(codes + ((wordCount - 1) << 2), 0);
  for (let j = 0; j < dimension; j++) {
    // Adding 0 converts −0 to 0.
    const value = loadElement(type, vector + getByteLength(type, j)) + 0;
    if (norm === BIT_HAMMING) {
      store<u8>(codes + j, reinterpret<u64>(value + ROUNDING_CONSTANT) as u8);
    } else if (codeType === HASH_CODES) {
      const bits = reinterpret<u64>(value);
      store<u32>(codes + (j << 1), ((((bits >> 32) as u32) ^ ((bits as u32) * 0x85ebca6b)) * 0x9e3779b1) >> 16);
    } else {
      const bit = (value !== load<f64>(center + (j << 3))) as i32;
      word = (j & 31 ? word : 0) | (bit << j);
      setBitCount += bit;
      store<i32>(codes + ((j >> 5) << 2), word);
    }
  }
  store<f32>(record, 0, RECORD_ERROR);
  store<f64>(record, setBitCount, RECORD_MAGNITUDE);
}

/** Fills the tile record of a query state with the full-dimension codes of a vector of element `type`. */
export function encodeVector(vector: usize, type: i32, state: usize, isQuery: bool): void {
  if (codeType === HASH_CODES || codeType === BIT_CODES) {
    encodeDiscrete(vector, type, state + STATE_RECORD);
  } else if (isDotProduct(codeType)) {
    centerAndScale(vector, type);
    store<i32>(state, 0, STATE_START);
    if (codeType === INT8_CODES) encodeInt8(state, isQuery);
    else encodeInt16(scaledVector, dimension, scaledSquaredNorm, 0, state + STATE_RECORD);
  } else {
    centerAndScale(vector, type, MAX_DIFFERENCE_CODE);
    quantize(scaledVector, dimension, 1, false, false, 0, 0, state + STATE_RECORD);
    store<i32>(state, codeSum as i32, STATE_START);
  }
}
