// The inner loop of a scan: four queries against one code block, in eight accumulators, or one query in two. Each 32-bit
// lane belongs to one query and one point, so there are no horizontal sums. bounds.ts proves the pruning tests.
//
//                points 0..3   points 4..7
//   query 0      low0          high0          outputs: tileSums        | query 0: i32 for each point | query 1 ... |
//   ...                                                candidateMasks  | query 0: a bit for each point | query 1 ... |
//   query 3      low3          high3
import { testPoints } from "./bounds";
import {
  BIT_CODES,
  BLOCK_FOOTER_BYTES,
  BLOCK_ROW_BYTES,
  CHEBYSHEV_CODES,
  HASH_CODES,
  INT8_CODES,
  INT16_CODES,
  MANHATTAN_CODES,
} from "./constants";
import {
  candidateMasks,
  HAS_INT8_DOT,
  isDotProduct,
  MASK_STRIDE,
  spanStartsOffset,
  spanWordCount,
  STATE_START,
  SUMS_STRIDE,
  tileSums,
  usesInt16Accumulators,
} from "./layout";

/** A variant of `INT8_CODES` that exists only in this file: the same codes, summed as int16-accumulators.ts describes. */
const INT8_INTO_INT16 = -1;

/** The even bytes of each word, as two int16. */
@inline
function extractEvenBytes(codes: v128): v128 {
  return v128.and(codes, i16x8.splat(0xff));
}

/** The odd bytes of each word, as two int16. */
@inline
function extractOddBytes(codes: v128): v128 {
  return i16x8.shr_u(codes, 8);
}

/** Whether codes of this type are widened to int16 before they are multiplied. The query then has twice the words. */
@inline
export function needsWidening(type: i32): bool {
  return type === INT8_CODES && !HAS_INT8_DOT;
}

/** Accumulates one word of a query and of four points. `oddQuery` is the second word of a query that has twice the words. */
@inline
function accumulate(type: i32, sums: v128, query: v128, oddQuery: v128, points: v128): v128 {
  if (type === INT16_CODES) return i32x4.add(sums, i32x4.dot_i16x8_s(query, points));
  if (type === MANHATTAN_CODES) return i16x8.add(sums, i16x8.min_s(query, points));
  if (type === CHEBYSHEV_CODES) return i16x8.max_s(sums, i16x8.abs(i16x8.sub(query, points)));
  if (type === HASH_CODES) return i16x8.sub(sums, i16x8.ne(query, points));
  if (type === BIT_CODES) return i16x8.add(sums, i16x8.extadd_pairwise_i8x16_u(i8x16.popcnt(v128.xor(query, points))));
  if (ASC_FEATURE_RELAXED_SIMD) {
    if (type === INT8_INTO_INT16) return i16x8.add(sums, i16x8.relaxed_dot_i8x16_i7x16_s(query, points));
    return i32x4.relaxed_dot_i8x16_i7x16_add_s(query, points, sums);
  }
  const evenProducts = i32x4.dot_i16x8_s(query, extractEvenBytes(points));
  return i32x4.add(sums, i32x4.add(evenProducts, i32x4.dot_i16x8_s(oddQuery, extractOddBytes(points))));
}

/** The initial value of an accumulator. `spanOffset` is the offset of the span's start values in the query state. */
@inline
function loadStart(type: i32, state: usize, spanOffset: usize): v128 {
  if (type === INT8_INTO_INT16) return v128.load32_splat(state + spanOffset);
  return isDotProduct(type) ? v128.load32_splat(state, STATE_START) : i32x4.splat(0);
}

/** Completes four sums, and stores them at `target` if they are dot products. `hasCarry` adds those of earlier spans. */
@inline
function storeSums(type: i32, sums: v128, target: usize, hasCarry: bool): v128 {
  let total = type === INT8_INTO_INT16 ? i32x4.extadd_pairwise_i16x8_s(sums) : sums;
  if (type === INT8_INTO_INT16 && hasCarry) total = i32x4.add(total, v128.load(target));
  if (isDotProduct(type)) v128.store(target, total);
  return total;
}

/** Applies the pruning test to one query and one code block. Returns an int16 lane for each point: all ones if it passed. */
@inline
function computeCandidateMask(type: i32, low: v128, high: v128, state: usize, terms: usize): v128 {
  return i16x8.narrow_i32x4_s(testPoints(type, low, state, terms), testPoints(type, high, state, terms + 16));
}

/** `scanFourQueries`, or `scanOneQuery` if `isSingle`, for a `type` that is a compile-time constant. */
@inline
function scanCodeBlocks(
  type: i32,
  isSingle: bool,
  state0: usize,
  state1: usize,
  state2: usize,
  state3: usize,
  codesOffset: usize,
  firstBlock: usize,
  wordCount: i32,
  blockCount: i32,
): void {
  let address = firstBlock;
  for (let block = 0; block < blockCount; block++, address += BLOCK_FOOTER_BYTES) {
    const terms = address + BLOCK_ROW_BYTES * wordCount;
    const sums = tileSums + (block << 5);
    let offset = codesOffset;
    let spanOffset = spanStartsOffset;
    let low0: v128, low1: v128, low2: v128, low3: v128, high0: v128, high1: v128, high2: v128, high3: v128;
    do {
      const spanEnd = type === INT8_INTO_INT16 ? address + min(terms - address, spanWordCount * BLOCK_ROW_BYTES) : terms;
      low0 = high0 = loadStart(type, state0, spanOffset);
      low1 = high1 = loadStart(type, state1, spanOffset);
      low2 = high2 = loadStart(type, state2, spanOffset);
      low3 = high3 = loadStart(type, state3, spanOffset);
      do {
        const codes0 = state0 + offset;
        const codes1 = state1 + offset;
        const codes2 = state2 + offset;
        const codes3 = state3 + offset;
        let query = v128.load32_splat(codes0);
        const oddQuery = needsWidening(type) ? v128.load32_splat(codes0, 4) : query;
        let lowPoints = v128.load(address);
        let highPoints = v128.load(address, 16);
        low0 = accumulate(type, low0, query, oddQuery, lowPoints);
        high0 = accumulate(type, high0, query, oddQuery, highPoints);
        if (!isSingle) {
          query = v128.load32_splat(codes1);
          low1 = accumulate(type, low1, query, query, lowPoints);
          high1 = accumulate(type, high1, query, query, highPoints);
          query = v128.load32_splat(codes2);
          low2 = accumulate(type, low2, query, query, lowPoints);
          high2 = accumulate(type, high2, query, query, highPoints);
          query = v128.load32_splat(codes3);
          low3 = accumulate(type, low3, query, query, lowPoints);
          high3 = accumulate(type, high3, query, query, highPoints);
        }
        // This variant is limited by instruction dispatch, so it shares the address arithmetic between two words.
        const isUnrolled = type === INT8_INTO_INT16 && !isSingle;
        if (isUnrolled) {
          lowPoints = v128.load(address, BLOCK_ROW_BYTES);
          highPoints = v128.load(address, BLOCK_ROW_BYTES + 16);
          query = v128.load32_splat(codes0, 4);
          low0 = accumulate(type, low0, query, query, lowPoints);
          high0 = accumulate(type, high0, query, query, highPoints);
          query = v128.load32_splat(codes1, 4);
          low1 = accumulate(type, low1, query, query, lowPoints);
          high1 = accumulate(type, high1, query, query, highPoints);
          query = v128.load32_splat(codes2, 4);
          low2 = accumulate(type, low2, query, query, lowPoints);
          high2 = accumulate(type, high2, query, query, highPoints);
          query = v128.load32_splat(codes3, 4);
          low3 = accumulate(type, low3, query, query, lowPoints);
          high3 = accumulate(type, high3, query, query, highPoints);
        }
        offset += isUnrolled || needsWidening(type) ? 8 : 4;
        address += isUnrolled ? 2 * BLOCK_ROW_BYTES : BLOCK_ROW_BYTES;
      } while (address < spanEnd);

      const hasCarry = spanOffset !== spanStartsOffset;
      low0 = storeSums(type, low0, sums, hasCarry);
      high0 = storeSums(type, high0, sums + 16, hasCarry);
      if (!isSingle) {
        low1 = storeSums(type, low1, sums + SUMS_STRIDE, hasCarry);
        high1 = storeSums(type, high1, sums + SUMS_STRIDE + 16, hasCarry);
        low2 = storeSums(type, low2, sums + 2 * SUMS_STRIDE, hasCarry);
        high2 = storeSums(type, high2, sums + 2 * SUMS_STRIDE + 16, hasCarry);
        low3 = storeSums(type, low3, sums + 3 * SUMS_STRIDE, hasCarry);
        high3 = storeSums(type, high3, sums + 3 * SUMS_STRIDE + 16, hasCarry);
      }
      spanOffset += 4;
    } while (type === INT8_INTO_INT16 && address < terms);

    const masks = candidateMasks + block;
    const mask0 = computeCandidateMask(type, low0, high0, state0, terms);
    if (isSingle) {
      store<u8>(masks, i16x8.bitmask(mask0));
      continue;
    }
    const bits01 = i8x16.bitmask(i8x16.narrow_i16x8_s(mask0, computeCandidateMask(type, low1, high1, state1, terms)));
    const mask2 = computeCandidateMask(type, low2, high2, state2, terms);
    const bits23 = i8x16.bitmask(i8x16.narrow_i16x8_s(mask2, computeCandidateMask(type, low3, high3, state3, terms)));
    store<u8>(masks, bits01);
    store<u8>(masks, bits01 >> 8, MASK_STRIDE);
    store<u8>(masks, bits23, 2 * MASK_STRIDE);
    store<u8>(masks, bits23 >> 8, 3 * MASK_STRIDE);
  }
}

/** Selects the instance of `scanCodeBlocks` for `type`. The other parameters are passed on, under short names. */
@inline
function dispatchScan(
  type: i32,
  isSingle: bool,
  s0: usize,
  s1: usize,
  s2: usize,
  s3: usize,
  offset: usize,
  first: usize,
  words: i32,
  count: i32,
): void {
  if (type === INT16_CODES) scanCodeBlocks(INT16_CODES, isSingle, s0, s1, s2, s3, offset, first, words, count);
  else if (type === MANHATTAN_CODES) scanCodeBlocks(MANHATTAN_CODES, isSingle, s0, s1, s2, s3, offset, first, words, count);
  else if (type === CHEBYSHEV_CODES) scanCodeBlocks(CHEBYSHEV_CODES, isSingle, s0, s1, s2, s3, offset, first, words, count);
  else if (type === HASH_CODES) scanCodeBlocks(HASH_CODES, isSingle, s0, s1, s2, s3, offset, first, words, count);
  else if (type === BIT_CODES) scanCodeBlocks(BIT_CODES, isSingle, s0, s1, s2, s3, offset, first, words, count);
  else if (HAS_INT8_DOT && usesInt16Accumulators)
    scanCodeBlocks(INT8_INTO_INT16, isSingle, s0, s1, s2, s3, offset, first, words, count);
  else if (isSingle || HAS_INT8_DOT) scanCodeBlocks(INT8_CODES, isSingle, s0, s1, s2, s3, offset, first, words, count);
}

/**
 * Fills `tileSums` and `candidateMasks` for four query states and `blockCount` code blocks, of `MAX_RUN_LENGTH` points at
 * most. A query's codes are at `codesOffset` in its state. If `needsWidening(type)`, call `widenCodeBlocks` instead, and
 * pass its output as `INT16_CODES`.
 */
export function scanFourQueries(
  type: i32,
  state0: usize,
  state1: usize,
  state2: usize,
  state3: usize,
  codesOffset: usize,
  firstBlock: usize,
  wordCount: i32,
  blockCount: i32,
): void {
  dispatchScan(type, false, state0, state1, state2, state3, codesOffset, firstBlock, wordCount, blockCount);
}

/** `scanFourQueries` for one query state. It widens codes itself. */
export function scanOneQuery(
  type: i32,
  state: usize,
  codesOffset: usize,
  firstBlock: usize,
  wordCount: i32,
  blockCount: i32,
): void {
  dispatchScan(type, true, state, state, state, state, codesOffset, firstBlock, wordCount, blockCount);
}

/** Copies code blocks of int8 codes to `target` as int16 codes, with twice the words, once for all queries. */
export function widenCodeBlocks(firstBlock: usize, wordCount: i32, blockCount: i32, target: usize): void {
  let from = firstBlock;
  let to = target;
  for (let block = 0; block < blockCount; block++, from += BLOCK_FOOTER_BYTES, to += BLOCK_FOOTER_BYTES) {
    for (const terms = from + BLOCK_ROW_BYTES * wordCount; from < terms; from += BLOCK_ROW_BYTES) {
      const low = v128.load(from);
      const high = v128.load(from, 16);
      v128.store(to, extractEvenBytes(low));
      v128.store(to, extractEvenBytes(high), 16);
      v128.store(to, extractOddBytes(low), BLOCK_ROW_BYTES);
      v128.store(to, extractOddBytes(high), BLOCK_ROW_BYTES + 16);
      to += 2 * BLOCK_ROW_BYTES;
    }
    for (let offset = 0; offset < BLOCK_FOOTER_BYTES; offset += 16) v128.store(to + offset, v128.load(from + offset));
  }
}
