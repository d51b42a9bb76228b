// Distances from the query's codes to records, four at a time: squared Euclidean ones by dot products, or Manhattan ones.
import { GRAPH_RECORD_HEADER_BYTES } from "./constants";
import {
  codeCount,
  getRecord,
  isManhattan,
  pendingDistances,
  pendingNodes,
  queryCodes,
  RECORD_SCALE,
  RECORD_SQUARED_NORM,
  recordStride,
  records,
  uses4BitCodes,
} from "./layout";

/**
 * Without relaxed SIMD, a nibble is masked but not shifted down, and the query code supplies the rest of this common
 * factor. It is a power of two, so both builds compute the same distances.
 */
const PRODUCT_FACTOR = ASC_FEATURE_RELAXED_SIMD ? 1 : 256;

let queryScale: f32 = 1;
let querySquaredNorm: f32 = 0;
/** What the bias of 8 in each 4-bit code adds to a dot product. */
let dotProductBias = 0;

/** Replaces each 32 int16 query codes with int8 ones in the order of a record's low nibbles, then of its high nibbles. */
@inline
function narrowQueryCodes(): void {
  for (let address = queryCodes, end = address + (codeCount << 1); address < end; address += 64) {
    for (let half: usize = 0; half < 32; half += 16) {
      const lowBytes = v128.and(v128.load(address + half), i16x8.splat(255));
      v128.store(address + half, v128.or(lowBytes, i16x8.shl(v128.load(address + half, 32), 8)));
    }
  }
}

/** Sets the scale and the squared norm of the query codes. For 4-bit records they must fit in int8, and are rearranged here. */
export function finishQuery(scale: f32, squaredNorm: f32): void {
  queryScale = scale;
  querySquaredNorm = squaredNorm;
  if (!uses4BitCodes) return;
  let sums = i32x4.splat(0);
  for (let j = 0; j < codeCount; j += 8) {
    const codes = v128.load(queryCodes + (j << 1));
    sums = i32x4.add(sums, i32x4.extadd_pairwise_i16x8_s(codes));
    if (!ASC_FEATURE_RELAXED_SIMD) v128.store(queryCodes + (j << 1), i16x8.shl(codes, 8 - 4 * (((j >> 3) & 3) % 3)));
  }
  if (ASC_FEATURE_RELAXED_SIMD) narrowQueryCodes();
  sums = addLanePairs(sums, sums);
  dotProductBias = 8 * PRODUCT_FACTOR * i32x4.extract_lane(addLanePairs(sums, sums), 0);
  queryScale /= PRODUCT_FACTOR as f32;
}

/** Makes a node's codes the query codes. */
export function setQueryToNode(node: u32): void {
  const record = getRecord(node);
  for (let j = 0; j < codeCount; j += 8) {
    if (uses4BitCodes) {
      const nibbles = i16x8.shr_u(v128.load(record + ((j >> 5) << 4), GRAPH_RECORD_HEADER_BYTES), (j >> 1) & 12);
      v128.store(queryCodes + (j << 1), i16x8.sub(v128.and(nibbles, i16x8.splat(15)), i16x8.splat(8)));
    } else v128.store(queryCodes + (j << 1), v128.load8x8_s(record + j, GRAPH_RECORD_HEADER_BYTES));
  }
  finishQuery(load<f32>(record, RECORD_SCALE), load<f32>(record, RECORD_SQUARED_NORM));
}

/** Adds to `sum` the products, or the absolute differences, of eight query codes and eight codes of a record. */
@inline
function accumulate8BitCodes(usesDifferences: bool, sum: v128, codes: v128, recordAddress: usize): v128 {
  const recordCodes = v128.load8x8_s(recordAddress, GRAPH_RECORD_HEADER_BYTES);
  if (usesDifferences) return i32x4.add(sum, i32x4.dot_i16x8_s(i16x8.abs(i16x8.sub(codes, recordCodes)), i16x8.splat(1)));
  return i32x4.add(sum, i32x4.dot_i16x8_s(codes, recordCodes));
}

/** Adds adjacent lanes: two sums from `a`, then two from `b`. */
@inline
function addLanePairs(a: v128, b: v128): v128 {
  return i32x4.add(v128.shuffle<i32>(a, b, 0, 2, 4, 6), v128.shuffle<i32>(a, b, 1, 3, 5, 7));
}

/** The query's dot products with four records of `count` 8-bit codes, or its sums of absolute differences from them. */
@inline
export function compare8BitRecords(usesDifferences: bool, count: i32, a: usize, b: usize, c: usize, d: usize): v128 {
  let sumA = i32x4.splat(0);
  let sumB = sumA;
  let sumC = sumA;
  let sumD = sumA;
  let queryAddress = queryCodes;
  let j = 0;
  do {
    const codes = v128.load(queryAddress);
    sumA = accumulate8BitCodes(usesDifferences, sumA, codes, a + j);
    sumB = accumulate8BitCodes(usesDifferences, sumB, codes, b + j);
    sumC = accumulate8BitCodes(usesDifferences, sumC, codes, c + j);
    sumD = accumulate8BitCodes(usesDifferences, sumD, codes, d + j);
    queryAddress += 16;
    j += 8;
  } while (j < count);
  return f32x4.convert_i32x4_s(addLanePairs(addLanePairs(sumA, sumB), addLanePairs(sumC, sumD)));
}

/** Adds to `sum` the products of 32 query codes and 32 4-bit codes of a record. */
@inline
function accumulate4BitCodes(sum: v128, queryAddress: usize, recordAddress: usize): v128 {
  const nibbles = v128.load(recordAddress, GRAPH_RECORD_HEADER_BYTES);
  if (ASC_FEATURE_RELAXED_SIMD) {
    const mask = i8x16.splat(15);
    const low = i16x8.relaxed_dot_i8x16_i7x16_s(v128.load(queryAddress), v128.and(nibbles, mask));
    const high = i16x8.relaxed_dot_i8x16_i7x16_s(v128.load(queryAddress, 16), v128.and(i16x8.shr_u(nibbles, 4), mask));
    return i32x4.add(sum, i32x4.dot_i16x8_s(i16x8.add(low, high), i16x8.splat(1)));
  }
  const first = i32x4.dot_i16x8_s(v128.and(nibbles, i16x8.splat(0xf)), v128.load(queryAddress));
  const second = i32x4.dot_i16x8_s(v128.and(nibbles, i16x8.splat(0xf0)), v128.load(queryAddress, 16));
  const third = i32x4.dot_i16x8_s(v128.and(nibbles, i16x8.splat(0xf00)), v128.load(queryAddress, 32));
  const fourth = i32x4.dot_i16x8_s(i16x8.shr_u(nibbles, 12), v128.load(queryAddress, 48));
  return i32x4.add(sum, i32x4.add(i32x4.add(first, second), i32x4.add(third, fourth)));
}

/** The query's dot products with four records of 4-bit codes. */
@inline
function compare4BitRecords(a: usize, b: usize, c: usize, d: usize): v128 {
  let sumA = i32x4.splat(0);
  let sumB = sumA;
  let sumC = sumA;
  let sumD = sumA;
  for (let queryAddress = queryCodes, j = 0, end = codeCount >> 1; j < end; queryAddress += 64, j += 16) {
    sumA = accumulate4BitCodes(sumA, queryAddress, a + j);
    sumB = accumulate4BitCodes(sumB, queryAddress, b + j);
    sumC = accumulate4BitCodes(sumC, queryAddress, c + j);
    sumD = accumulate4BitCodes(sumD, queryAddress, d + j);
  }
  const sums = addLanePairs(addLanePairs(sumA, sumB), addLanePairs(sumC, sumD));
  return f32x4.convert_i32x4_s(i32x4.sub(sums, i32x4.splat(dotProductBias)));
}

/** The float32 field at `offset` of each of four records. */
@inline
export function gatherField(offset: usize, a: usize, b: usize, c: usize, d: usize): v128 {
  const firstTwo = v128.load32_lane(b + offset, v128.load32_zero(a + offset), 1);
  return v128.load32_lane(d + offset, v128.load32_lane(c + offset, firstTwo, 2), 3);
}

/** Fills `pendingDistances` for the first `count` pending nodes. */
export function computePendingDistances(count: i32): void {
  const firstRecord = records;
  // The last group of four is padded with the first node, whose record is in the cache by then.
  v128.store(pendingNodes + (count << 2), v128.load32_splat(pendingNodes));
  for (let i = 0; i < count; i += 4) {
    const nodes = pendingNodes + (i << 2);
    const a = firstRecord + load<u32>(nodes) * recordStride;
    const b = firstRecord + load<u32>(nodes, 4) * recordStride;
    const c = firstRecord + load<u32>(nodes, 8) * recordStride;
    const d = firstRecord + load<u32>(nodes, 12) * recordStride;
    if (isManhattan) {
      v128.store(pendingDistances + (i << 2), compare8BitRecords(true, codeCount, a, b, c, d));
      continue;
    }
    const products = uses4BitCodes ? compare4BitRecords(a, b, c, d) : compare8BitRecords(false, codeCount, a, b, c, d);
    const scaledProducts = f32x4.mul(products, gatherField(RECORD_SCALE, a, b, c, d));
    const squaredNorms = f32x4.add(gatherField(RECORD_SQUARED_NORM, a, b, c, d), f32x4.splat(querySquaredNorm));
    const squaredDistances = f32x4.sub(squaredNorms, f32x4.mul(scaledProducts, f32x4.splat(2 * queryScale)));
    v128.store(pendingDistances + (i << 2), f32x4.pmax(f32x4.splat(0), squaredDistances));
  }
}
