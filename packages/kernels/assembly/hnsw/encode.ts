// Encodes a vector: centers and scales it, projects or rotates it if the graph does, and quantizes it.
// Codes only guide the search, so nothing here needs to be a bound.
import { FLOAT32, FLOAT64, MAX_SCALED_VALUE } from "../shared/constants";
import { getByteLength, loadElement, loadPair } from "../shared/elements";
import { quantizeEight, sumFloat32Lanes } from "../shared/float32-lanes";
import { GRAPH_RECORD_HEADER_BYTES } from "./constants";
import { compare8BitRecords, finishQuery, gatherField } from "./distances";
import {
  basis,
  basisStride,
  center,
  codeCount,
  dimension,
  getRecord,
  isManhattan,
  loadGraph,
  padCodeCount,
  projectedDimension,
  queryCodes,
  RECORD_SCALE,
  RECORD_SQUARED_NORM,
  rotation,
  rowNodes,
  scale,
  scaledVector,
  signBitCount,
  uses4BitCodes,
} from "./layout";

const MAX_8_BIT_CODE: f32 = 127;
/** Slightly clamping the largest values gives finer steps to all the others. */
const MAX_4_BIT_CODE: f32 = 8.5;
/** Near points partly share what their projections leave out, so only this fraction of its squared norm separates them. */
const RESIDUAL_WEIGHT: f32 = 0.5;

/** The squared norm of what the last projection left out. */
let squaredResidual: f32 = 0;

/** Fills `scaledVector` from a vector of this element type. */
@inline
function centerAndScale(type: i32, vector: usize): void {
  const limits = f32x4.splat(MAX_SCALED_VALUE as f32);
  const scales = f64x2.splat(scale);
  for (let j = 0; j < dimension; j += 2) {
    const centered = f64x2.sub(loadPair(type, vector + getByteLength(type, j)), v128.load(center + (j << 3)));
    const scaled = f32x4.demote_f64x2_zero(f64x2.mul(centered, scales));
    v128.store64_lane(scaledVector + (j << 2), f32x4.pmax(f32x4.pmin(scaled, limits), f32x4.neg(limits)), 0);
  }
  padWithZeros(dimension);
}

function padWithZeros(count: i32): void {
  for (let j = count; j < max(padCodeCount(count), codeCount); j++) store<f32>(scaledVector + (j << 2), 0);
}

/** The squared norm of the first `count` values of `scaledVector`. */
function computeSquaredNorm(count: i32): f32 {
  let sums = f32x4.splat(0);
  for (let j = 0; j < count; j += 4) {
    const values = v128.load(scaledVector + (j << 2));
    sums = f32x4.add(sums, f32x4.mul(values, values));
  }
  return sumFloat32Lanes(sums);
}

/** The step size at which the largest of the first `count` values of `scaledVector` gets the code `maxCode`. */
function computeStepSize(count: i32, maxCode: f32): f32 {
  if (isManhattan) return 1;
  let maxima = f32x4.splat(1e-18);
  for (let j = 0; j < count; j += 4) maxima = f32x4.pmax(maxima, f32x4.abs(v128.load(scaledVector + (j << 2))));
  maxima = f32x4.pmax(maxima, v128.shuffle<f32>(maxima, maxima, 2, 3, 0, 1));
  return max(f32x4.extract_lane(maxima, 0), f32x4.extract_lane(maxima, 1)) / maxCode;
}

/** Quantizes `count` values to query codes, as large as their dot product with int8 codes allows. Returns the step size. */
function writeQueryCodes(count: i32): f32 {
  const stepSize = computeStepSize(count, uses4BitCodes ? MAX_8_BIT_CODE : (min(32_000, 16_000_000 / count) as f32));
  const factors = f32x4.splat(1 / stepSize);
  for (let j = 0; j < count; j += 8) {
    const codes = quantizeEight(scaledVector + (j << 2), factors);
    // Beyond the int8 range, a Manhattan distance grows by the same amount for every point.
    v128.store(queryCodes + (j << 1), isManhattan ? i16x8.extend_low_i8x16_s(i8x16.narrow_i16x8_s(codes, codes)) : codes);
  }
  return stepSize;
}

/** Quantizes `count` values to a record, scaled so that its dot product with those values is their squared norm. */
function writeRecord(count: i32, record: usize): void {
  const factors = f32x4.splat(1 / computeStepSize(count, uses4BitCodes ? MAX_4_BIT_CODE : MAX_8_BIT_CODE));
  const maxCodes = i16x8.splat(uses4BitCodes ? 7 : 127);
  let products = f32x4.splat(0);
  for (let j = 0; j < count; j += 8) {
    const values = scaledVector + (j << 2);
    const codes = i16x8.max_s(i16x8.min_s(quantizeEight(values, factors), maxCodes), v128.not(maxCodes));
    if (uses4BitCodes) {
      const words = record + GRAPH_RECORD_HEADER_BYTES + ((j >> 5) << 4);
      v128.store(words, v128.or(i16x8.shr_u(v128.load(words), 4), i16x8.shl(i16x8.add(codes, i16x8.splat(8)), 12)));
    } else v128.store64_lane(record + j, i8x16.narrow_i16x8_s(codes, codes), 0, GRAPH_RECORD_HEADER_BYTES);
    const low = f32x4.mul(f32x4.convert_i32x4_s(i32x4.extend_low_i16x8_s(codes)), v128.load(values));
    const high = f32x4.mul(f32x4.convert_i32x4_s(i32x4.extend_high_i16x8_s(codes)), v128.load(values, 16));
    products = f32x4.add(products, f32x4.add(low, high));
  }
  const squaredNorm = computeSquaredNorm(count);
  store<f32>(record, isManhattan ? 1 : squaredNorm / max<f32>(sumFloat32Lanes(products), 1e-30), RECORD_SCALE);
  store<f32>(record, squaredNorm + RESIDUAL_WEIGHT * squaredResidual, RECORD_SQUARED_NORM);
}

/** Replaces `scaledVector` with its projection. */
function projectVector(): void {
  const count = padCodeCount(dimension);
  const squaredNorm = computeSquaredNorm(count);
  const stepSizes = f32x4.splat(writeQueryCodes(count));
  for (let i = 0; i < projectedDimension; i += 4) {
    const a = basis + i * basisStride;
    const b = a + basisStride;
    const c = b + basisStride;
    const d = c + basisStride;
    const products = f32x4.mul(compare8BitRecords(false, count, a, b, c, d), gatherField(RECORD_SCALE, a, b, c, d));
    v128.store(scaledVector + (i << 2), f32x4.mul(products, stepSizes));
  }
  squaredResidual = max<f32>(squaredNorm - computeSquaredNorm(projectedDimension), 0);
}

/**
 * Applies a random rotation to `scaledVector`, so that the signs of its coordinates are equally informative. A round
 * multiplies by random signs, and then writes the sums of adjacent pairs followed by their differences. That is orthogonal
 * for any even length, and log2(codeCount) rounds mix all coordinates.
 */
function rotateVector(): void {
  const halfByteLength: usize = codeCount << 1;
  const signs = rotation;
  let input = scaledVector;
  let output = input + 2 * halfByteLength;
  // An even number of rounds ends in `scaledVector`.
  for (let round = (33 - clz(codeCount)) & ~1; round > 0; round--) {
    for (let offset: usize = 0; offset < halfByteLength; offset += 16) {
      const first = f32x4.mul(v128.load(input + 2 * offset), v128.load(signs + 2 * offset));
      const second = f32x4.mul(v128.load(input + 2 * offset, 16), v128.load(signs + 2 * offset, 16));
      const even = v128.shuffle<f32>(first, second, 0, 2, 4, 6);
      const odd = v128.shuffle<f32>(first, second, 1, 3, 5, 7);
      v128.store(output + offset, f32x4.add(even, odd));
      v128.store(output + halfByteLength + offset, f32x4.sub(even, odd));
    }
    const previousInput = input;
    input = output;
    output = previousInput;
  }
}

/** Leaves in `scaledVector` the values that the codes of `vector` quantize. */
function loadVector(type: i32, vector: usize): void {
  if (type === FLOAT64) centerAndScale(FLOAT64, vector);
  else if (type === FLOAT32) centerAndScale(FLOAT32, vector);
  else centerAndScale(type, vector);
  squaredResidual = 0;
  if (projectedDimension) projectVector();
  else if (signBitCount) rotateVector();
}

/** Writes the query codes of a float64 query. */
export function encodeQuery(query: usize): void {
  loadVector(FLOAT64, query);
  finishQuery(writeQueryCodes(codeCount), computeSquaredNorm(codeCount) + RESIDUAL_WEIGHT * squaredResidual);
}

/** Writes the records of the basis from float64 `directions`. */
export function encodeBasis(descriptor: usize, block: usize, scratch: usize, ef: i32, directions: usize): void {
  loadGraph(descriptor, block, scratch, ef);
  squaredResidual = 0;
  for (let i = 0; i < projectedDimension; i++) {
    for (let j = 0; j < dimension; j++) {
      store<f32>(scaledVector + (j << 2), loadElement(FLOAT64, directions + ((i * dimension + j) << 3)) as f32);
    }
    padWithZeros(dimension);
    writeRecord(padCodeCount(dimension), basis + i * basisStride);
  }
}

/** Writes the records of `rowCount` transformed `points` of element `type`, which are the rows from `firstRow`. */
export function encodeNodes(
  descriptor: usize,
  block: usize,
  scratch: usize,
  ef: i32,
  points: usize,
  type: i32,
  firstRow: i32,
  rowCount: i32,
): void {
  loadGraph(descriptor, block, scratch, ef);
  for (let i = 0; i < rowCount; i++) {
    loadVector(type, points + i * getByteLength(type, dimension));
    writeRecord(codeCount, getRecord(load<u32>(rowNodes + ((firstRow + i) << 2))));
  }
}
