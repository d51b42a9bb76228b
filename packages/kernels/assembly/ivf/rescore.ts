// The second stage of a projected search: int16 queries against the int8 rescoring records that layout.ts shows.
import { RECORD_HEADER_BYTES } from "../scan/constants";
import { STATE_RECORD } from "../scan/layout";
import { prefetchRows } from "../shared/prefetch";
import { getStateMagnitude, getStateScale } from "./code-space";
import { RESCORING_HEADER_BYTES } from "./constants";
import { sumInt32Lanes, toKey } from "./keys";
import { rescoringRecordBytes, rescoringRecords } from "./layout";

const RESCORING_SCALE = 0;
const RESCORING_SQUARED_NORM = 4;
const MAX_CODE = 127;

/** Writes the rescoring record of `row` from the int16 record in a query state of the input space. */
export function storeRescoringRecord(state: usize, row: i32): void {
  const record = rescoringRecords + row * rescoringRecordBytes;
  const source = state + STATE_RECORD + RECORD_HEADER_BYTES;
  const codeCount = rescoringRecordBytes - RESCORING_HEADER_BYTES;
  let maxima = i16x8.splat((MAX_CODE + 1) as i16);
  for (let j: usize = 0; j < codeCount; j += 8) maxima = i16x8.max_s(maxima, i16x8.abs(v128.load(source + (j << 1))));
  maxima = i16x8.max_s(maxima, v128.shuffle<i32>(maxima, maxima, 2, 3, 0, 1));
  maxima = i16x8.max_s(maxima, v128.shuffle<i32>(maxima, maxima, 1, 0, 3, 2));
  // A Q15 fraction that maps the largest int16 code to at most MAX_CODE.
  const multiplier = (MAX_CODE << 15) / max<i32>(i16x8.extract_lane_s(maxima, 0), i16x8.extract_lane_s(maxima, 1));
  let squares = i32x4.splat(0);
  for (let j: usize = 0; j < codeCount; j += 8) {
    const codes = i16x8.q15mulr_sat_s(v128.load(source + (j << 1)), i16x8.splat(multiplier as i16));
    squares = i32x4.add(squares, i32x4.dot_i16x8_s(codes, codes));
    v128.store64_lane(record + j, i8x16.narrow_i16x8_s(codes, codes), 0, RESCORING_HEADER_BYTES);
  }
  const scale = (getStateScale(state) * 32_768) / (multiplier as f32);
  store<f32>(record, scale, RESCORING_SCALE);
  store<f32>(record, (sumInt32Lanes(squares) as f32) * scale * scale, RESCORING_SQUARED_NORM);
}

@inline
function getRecord(rows: usize, index: i32): usize {
  return rescoringRecords + load<u32>(rows + (index << 2)) * rescoringRecordBytes;
}

@inline
function accumulate(sums: v128, queryCodes: v128, codes: usize): v128 {
  return i32x4.add(sums, i32x4.dot_i16x8_s(queryCodes, v128.load8x8_s(codes, RESCORING_HEADER_BYTES)));
}

@inline
function computeKey(sums: v128, record: usize, factor: f32, magnitude: f32): i32 {
  const product = (sumInt32Lanes(sums) as f32) * factor * load<f32>(record, RESCORING_SCALE);
  return toKey(magnitude + load<f32>(record, RESCORING_SQUARED_NORM) - product);
}

/** Replaces the `keys` of `count` rows with their distances from a query state of the input space. */
export function rescoreRows(state: usize, keys: usize, rows: usize, count: i32): void {
  const recordBytes = rescoringRecordBytes;
  prefetchRows(rescoringRecords, recordBytes, rows, count, keys);
  const factor = getStateScale(state) * 2;
  const magnitude = getStateMagnitude(state);
  for (let i = 0; i < count; i += 4) {
    const a = getRecord(rows, i);
    const b = getRecord(rows, min(i + 1, count - 1));
    const c = getRecord(rows, min(i + 2, count - 1));
    const d = getRecord(rows, min(i + 3, count - 1));
    let sumsA = i32x4.splat(0);
    let sumsB = sumsA;
    let sumsC = sumsA;
    let sumsD = sumsA;
    for (let j: usize = 0; j < recordBytes - RESCORING_HEADER_BYTES; j += 8) {
      const queryCodes = v128.load(state + (j << 1), STATE_RECORD + RECORD_HEADER_BYTES);
      sumsA = accumulate(sumsA, queryCodes, a + j);
      sumsB = accumulate(sumsB, queryCodes, b + j);
      sumsC = accumulate(sumsC, queryCodes, c + j);
      sumsD = accumulate(sumsD, queryCodes, d + j);
    }
    store<i32>(keys + (i << 2), computeKey(sumsA, a, factor, magnitude));
    store<i32>(keys + (i << 2), computeKey(sumsB, b, factor, magnitude), 4);
    store<i32>(keys + (i << 2), computeKey(sumsC, c, factor, magnitude), 8);
    store<i32>(keys + (i << 2), computeKey(sumsD, d, factor, magnitude), 12);
  }
}
