// Column-wise passes over rows, four columns at a time, in float64.
//
// `columnCount` is a multiple of 4. The table holds an array of `columnCount` float64 for each coefficient:
//
//   rescaleRows:  | input center | input scale | output scale | output center |
//   widenRanges:  | minimum | maximum |
//
// A value x is finite if x − x is 0, so both passes also validate their values.
import { FLOAT32, FLOAT64, INT8, UINT8 } from "../shared/constants";
import { getByteLength, interleaveHighLanes, interleaveLowLanes, loadPair } from "../shared/elements";

const VECTOR_BYTES: usize = 16;

/** Rescales two values by the table columns at `coefficients`. */
@inline
function rescalePair(pair: v128, coefficients: usize, arrayBytes: usize): v128 {
  const normalized = f64x2.div(f64x2.sub(pair, v128.load(coefficients)), v128.load(coefficients + arrayBytes));
  return f64x2.add(
    f64x2.mul(normalized, v128.load(coefficients + 2 * arrayBytes)),
    v128.load(coefficients + 3 * arrayBytes),
  );
}

/** `rescaleRows` for one input and output type. */
@inline
function rescaleTypedRows(
  elementType: i32,
  outputsFloat32: bool,
  source: usize,
  target: usize,
  rowCount: i32,
  columnCount: i32,
  table: usize,
): f64 {
  const arrayBytes = getByteLength(FLOAT64, columnCount);
  let nonFiniteBits = f64x2.splat(0);
  for (let row = 0; row < rowCount; row++) {
    for (let coefficients = table; coefficients < table + arrayBytes; coefficients += 2 * VECTOR_BYTES) {
      const low = rescalePair(loadPair(elementType, source), coefficients, arrayBytes);
      const high = rescalePair(
        loadPair(elementType, source + getByteLength(elementType, 2)),
        coefficients + VECTOR_BYTES,
        arrayBytes,
      );
      if (outputsFloat32) {
        const packed = interleaveLowLanes(f32x4.demote_f64x2_zero(low), f32x4.demote_f64x2_zero(high));
        v128.store(target, packed);
        nonFiniteBits = v128.or(nonFiniteBits, f32x4.sub(packed, packed));
      } else {
        v128.store(target, low);
        v128.store(target, high, VECTOR_BYTES);
        nonFiniteBits = v128.or(nonFiniteBits, f64x2.add(f64x2.sub(low, low), f64x2.sub(high, high)));
      }
      source += getByteLength(elementType, 4);
      target += outputsFloat32 ? VECTOR_BYTES : 2 * VECTOR_BYTES;
    }
  }
  return v128.any_true(nonFiniteBits) ? NaN : 0;
}

/**
 * Writes (x − input center) / input scale × output scale + output center for each value: as float64 for float64 input,
 * and otherwise as float32. Returns NaN if a result is not finite.
 */
export function rescaleRows(
  elementType: i32,
  source: usize,
  target: usize,
  rowCount: i32,
  columnCount: i32,
  table: usize,
): f64 {
  if (elementType === FLOAT64) return rescaleTypedRows(FLOAT64, false, source, target, rowCount, columnCount, table);
  if (elementType === FLOAT32) return rescaleTypedRows(FLOAT32, true, source, target, rowCount, columnCount, table);
  if (elementType === UINT8) return rescaleTypedRows(UINT8, true, source, target, rowCount, columnCount, table);
  return rescaleTypedRows(INT8, true, source, target, rowCount, columnCount, table);
}

/** `widenRanges` for a byte type, whose values are all finite. */
@inline
function widenByteRanges(elementType: i32, source: usize, rowCount: i32, columnCount: i32, table: usize): f64 {
  const arrayBytes = getByteLength(FLOAT64, columnCount);
  const stride = getByteLength(elementType, columnCount);
  // Two rows share each load and store of the table. An odd last row is read twice.
  for (let row = 0; row < rowCount; row += 2, source += stride) {
    const secondRowOffset = row + 1 < rowCount ? stride : 0;
    for (
      let coefficients = table;
      coefficients < table + arrayBytes;
      coefficients += VECTOR_BYTES, source += getByteLength(elementType, 2)
    ) {
      const a = loadPair(elementType, source);
      const b = loadPair(elementType, source + secondRowOffset);
      widenPairRanges(coefficients, arrayBytes, f64x2.pmin(a, b), f64x2.pmax(a, b));
    }
  }
  return 0;
}

/** Extends the ranges of two columns, whose minima are at `minima`. */
@inline
function widenPairRanges(minima: usize, arrayBytes: usize, low: v128, high: v128): void {
  v128.store(minima, f64x2.pmin(v128.load(minima), low));
  v128.store(minima + arrayBytes, f64x2.pmax(v128.load(minima + arrayBytes), high));
}

/** `widenRanges` for a float type, whose values are compared without conversion. */
@inline
function widenFloatRanges<Float>(source: usize, rowCount: i32, columnCount: i32, table: usize): f64 {
  const arrayBytes = getByteLength(FLOAT64, columnCount);
  const stride = (columnCount as usize) * sizeof<Float>();
  let nonFiniteBits = f64x2.splat(0);
  // Eight rows share each load and store of the table.
  for (let row = 0; row < rowCount; row += 8) {
    const blockBytes = (min(8, rowCount - row) as usize) * stride;
    let minima = table;
    for (const rowEnd = source + stride; source < rowEnd; source += VECTOR_BYTES) {
      let low = v128.load(source);
      let high = low;
      let address = source;
      do {
        const values = v128.load(address);
        low = v128.pmin<Float>(low, values);
        high = v128.pmax<Float>(high, values);
        nonFiniteBits = v128.or(nonFiniteBits, v128.sub<Float>(values, values));
        address += stride;
      } while (address < source + blockBytes);
      if (sizeof<Float>() === 4) {
        widenPairRanges(minima, arrayBytes, f64x2.promote_low_f32x4(low), f64x2.promote_low_f32x4(high));
        minima += VECTOR_BYTES;
        low = f64x2.promote_low_f32x4(interleaveHighLanes(low, low));
        high = f64x2.promote_low_f32x4(interleaveHighLanes(high, high));
      }
      widenPairRanges(minima, arrayBytes, low, high);
      minima += VECTOR_BYTES;
    }
    source += blockBytes - stride;
  }
  return v128.any_true(nonFiniteBits) ? NaN : 0;
}

/** Extends each column's range to include these rows. Returns NaN if a value is not finite. */
export function widenRanges(elementType: i32, source: usize, rowCount: i32, columnCount: i32, table: usize): f64 {
  if (elementType === FLOAT64) return widenFloatRanges<f64>(source, rowCount, columnCount, table);
  if (elementType === FLOAT32) return widenFloatRanges<f32>(source, rowCount, columnCount, table);
  if (elementType === UINT8) return widenByteRanges(UINT8, source, rowCount, columnCount, table);
  return widenByteRanges(INT8, source, rowCount, columnCount, table);
}
