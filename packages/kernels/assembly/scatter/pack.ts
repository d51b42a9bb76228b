// Packs integer rows as the words of tiles.ts, and records what decides whether they qualify.
//
// The table holds `tableWidth` float64 numbers for each of:
//
//   | origin | minimum | maximum | sum of differences from the origin | sum of distances to the nearest integer |
import { FLOAT32, FLOAT64 } from "../shared/constants";
import { getByteLength, loadPair } from "../shared/elements";
import { SCATTER_GROUP_SIZE } from "./constants";

/** 1.5 × 2⁵²: adding it rounds a small number to an integer, which is then in the low bits. */
const ROUNDING_OFFSET: f64 = 6755399441055744;

/** Returns each value's distance to the nearest integer. */
@inline
function computeFractions(pair: v128): v128 {
  return f64x2.abs(f64x2.sub(pair, f64x2.nearest(pair)));
}

/** `packWords` for one element type. */
@inline
function packTypedWords(type: i32, words: usize, groupBytes: usize, source: usize, pairCount: i32, columnCount: i32, table: usize, tableWidth: i32): void {
  const stride = getByteLength(type, columnCount);
  const tableStride = getByteLength(FLOAT64, tableWidth);
  const offset = f64x2.splat(ROUNDING_OFFSET);
  for (let column = 0; column < columnCount; column += 2) {
    const entry = table + getByteLength(FLOAT64, column);
    const origin = v128.load(entry);
    let minimum = v128.load(entry + tableStride);
    let maximum = v128.load(entry + 2 * tableStride);
    let sum = v128.load(entry + 3 * tableStride);
    let fractions = v128.load(entry + 4 * tableStride);
    let address = source + getByteLength(type, column);
    let word = words + (column / SCATTER_GROUP_SIZE) * groupBytes + (column % SCATTER_GROUP_SIZE) * 4;
    for (let pair = 0; pair < pairCount; pair++, address += 2 * stride, word += 4 * SCATTER_GROUP_SIZE) {
      let a = loadPair(type, address);
      let b = loadPair(type, address + stride);
      minimum = f64x2.pmin(minimum, f64x2.pmin(a, b));
      maximum = f64x2.pmax(maximum, f64x2.pmax(a, b));
      fractions = f64x2.add(fractions, f64x2.add(computeFractions(a), computeFractions(b)));
      a = f64x2.sub(a, origin);
      b = f64x2.sub(b, origin);
      sum = f64x2.add(sum, f64x2.add(a, b));
      // Each 64-bit lane gets its column's word in its low half.
      const lanes = v128.shuffle<i16>(f64x2.add(a, offset), i64x2.shl(f64x2.add(b, offset), 16), 0, 9, 2, 11, 4, 13, 6, 15);
      v128.store64_lane(word, v128.shuffle<i32>(lanes, lanes, 0, 2, 0, 2), 0);
    }
    v128.store(entry + tableStride, minimum);
    v128.store(entry + 2 * tableStride, maximum);
    v128.store(entry + 3 * tableStride, sum);
    v128.store(entry + 4 * tableStride, fractions);
  }
}

/** Packs the differences from the origin of `pairCount` pairs of float32 or float64 rows. Groups are `groupBytes` apart. */
export function packWords(
  type: i32,
  words: usize,
  groupBytes: usize,
  source: usize,
  pairCount: i32,
  columnCount: i32,
  table: usize,
  tableWidth: i32,
): void {
  if (type === FLOAT32) packTypedWords(FLOAT32, words, groupBytes, source, pairCount, columnCount, table, tableWidth);
  else packTypedWords(FLOAT64, words, groupBytes, source, pairCount, columnCount, table, tableWidth);
}
