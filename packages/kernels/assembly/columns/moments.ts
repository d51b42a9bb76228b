// Sums of each column's differences from a center, and of their squares, whose bits do not depend on the row order.
// Adding 3 to a term in −1..1 rounds it to a multiple of 2⁻⁵¹, and the bits of the result are that multiple plus a
// constant. So the terms are summed as int64, exactly.
//
// The table holds `width` 8-byte numbers for each of:
//
//   | center f64 | scale f64 | sum i64 | sum of squares i64 |
import { FLOAT32, FLOAT64, INT8, UINT8 } from "../shared/constants";
import { getByteLength, loadPair } from "../shared/elements";

/** The rows that share each load and store of the table. They fit one set of the L1 cache at any stride. */
const BLOCK_ROW_COUNT = 8;

/** `addMoments` for one element type and at most `BLOCK_ROW_COUNT` rows. */
@inline
function addTypedMoments(type: i32, input: usize, rowCount: i32, width: i32, table: usize, roundingOffset: f64): void {
  const tableStride = getByteLength(FLOAT64, width);
  const rowStride = getByteLength(type, width);
  const offset = f64x2.splat(roundingOffset);
  const offsetSum = i64x2.splat(reinterpret<i64>(roundingOffset) * rowCount);
  for (let entry = table; entry < table + tableStride; entry += 32, input += getByteLength(type, 4)) {
    const lowCenter = v128.load(entry);
    const highCenter = v128.load(entry, 16);
    const lowScale = v128.load(entry + tableStride);
    const highScale = v128.load(entry + tableStride, 16);
    const sums = entry + 2 * tableStride;
    const squares = sums + tableStride;
    let lowSum = i64x2.sub(v128.load(sums), offsetSum);
    let highSum = i64x2.sub(v128.load(sums, 16), offsetSum);
    let lowSquares = i64x2.sub(v128.load(squares), offsetSum);
    let highSquares = i64x2.sub(v128.load(squares, 16), offsetSum);
    let address = input;
    const end = input + rowCount * rowStride;
    do {
      const low = f64x2.mul(f64x2.sub(loadPair(type, address), lowCenter), lowScale);
      const high = f64x2.mul(f64x2.sub(loadPair(type, address + getByteLength(type, 2)), highCenter), highScale);
      lowSum = i64x2.add(lowSum, f64x2.add(low, offset));
      highSum = i64x2.add(highSum, f64x2.add(high, offset));
      lowSquares = i64x2.add(lowSquares, f64x2.add(f64x2.mul(low, low), offset));
      highSquares = i64x2.add(highSquares, f64x2.add(f64x2.mul(high, high), offset));
      address += rowStride;
    } while (address < end);
    v128.store(sums, lowSum);
    v128.store(sums, highSum, 16);
    v128.store(squares, lowSquares);
    v128.store(squares, highSquares, 16);
  }
}

/**
 * Adds (x − center) × scale and its square to the table's sums, in units of 2⁻⁵¹. They overflow after 4,095 rows.
 * `roundingOffset` is 3: V8 keeps a parameter in a register, but rebuilds a constant for each use.
 */
export function addMoments(type: i32, input: usize, rowCount: i32, width: i32, table: usize, roundingOffset: f64): void {
  for (let row = 0; row < rowCount; row += BLOCK_ROW_COUNT, input += getByteLength(type, BLOCK_ROW_COUNT * width)) {
    const blockRowCount = min(BLOCK_ROW_COUNT, rowCount - row);
    if (type === FLOAT64) addTypedMoments(FLOAT64, input, blockRowCount, width, table, roundingOffset);
    else if (type === FLOAT32) addTypedMoments(FLOAT32, input, blockRowCount, width, table, roundingOffset);
    else if (type === UINT8) addTypedMoments(UINT8, input, blockRowCount, width, table, roundingOffset);
    else addTypedMoments(INT8, input, blockRowCount, width, table, roundingOffset);
  }
}
