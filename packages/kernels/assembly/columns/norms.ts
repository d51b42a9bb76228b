// Scales rows to Euclidean norm 1, with the bits of the scalar loop in @knnkit/preprocess: squares are summed in groups
// of four columns, as (a² + b²) + (c² + d²), and then singly.
import { FLOAT32, FLOAT64 } from "../shared/constants";
import { getByteLength, interleaveHighLanes, interleaveLowLanes, loadElement, loadPair, sumLanes } from "../shared/elements";

/** Returns the Euclidean norm of the row at `source`. */
@inline
function computeNorm(type: i32, source: usize, columnCount: i32): f64 {
  const end = source + getByteLength(type, columnCount);
  let sum: f64 = 0;
  for (; source + getByteLength(type, 4) <= end; source += getByteLength(type, 4)) {
    let low = loadPair(type, source);
    let high = loadPair(type, source + getByteLength(type, 2));
    low = f64x2.mul(low, low);
    high = f64x2.mul(high, high);
    sum += sumLanes(f64x2.add(interleaveLowLanes(low, high), interleaveHighLanes(low, high)));
  }
  for (; source < end; source += getByteLength(type, 1)) sum += loadElement(type, source) * loadElement(type, source);
  return sqrt(sum);
}

/** `normalizeRows` for one element type. */
@inline
function normalizeTypedRows(type: i32, source: usize, rowCount: i32, columnCount: i32, norms: usize): void {
  const rowBytes = getByteLength(type, columnCount);
  for (let row = 0; row < rowCount; row++) store<f64>(norms + (row << 3), computeNorm(type, source + row * rowBytes, columnCount));
  for (let row = 0; row < rowCount; row++) {
    const norm = v128.load64_splat(norms + (row << 3));
    const end = source + rowBytes;
    for (; source + getByteLength(type, 2) <= end; source += getByteLength(type, 2)) {
      const quotients = f64x2.div(loadPair(type, source), norm);
      if (type === FLOAT64) v128.store(source, quotients);
      else v128.store64_lane(source, f32x4.demote_f64x2_zero(quotients), 0);
    }
    if (source < end) {
      const quotient = loadElement(type, source) / f64x2.extract_lane(norm, 0);
      if (type === FLOAT64) store<f64>(source, quotient);
      else store<f32>(source, quotient as f32);
    }
    source = end;
  }
}

/** Divides each float32 or float64 row by its norm, in place, and writes the float64 norms to `norms`. */
export function normalizeRows(type: i32, source: usize, rowCount: i32, columnCount: i32, norms: usize): void {
  if (type === FLOAT64) normalizeTypedRows(FLOAT64, source, rowCount, columnCount, norms);
  else normalizeTypedRows(FLOAT32, source, rowCount, columnCount, norms);
}
