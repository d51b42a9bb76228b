// A projection of a vector is its coordinates along a few principal directions, followed by the norm of the residual.
//
// Why projections bound distances. Let B be the stored basis times `basisScale`, so that ‖B‖ ≤ 1. Then I − BᵀB has a square
// root R, and x ↦ (Bx, Rx) preserves norms. As ‖Rx‖ = √(‖x‖² − ‖Bx‖²), and ‖Rq − Rx‖ ≥ |‖Rq‖ − ‖Rx‖|, the projections
// (Bx, ‖Rx‖) are never farther apart than the vectors. B need not be orthogonal or of full rank, and the same holds for
// any prefix of its rows.
//
// The vector that is projected is the one that the full record represents, so Bx comes from exact integer sums, and a
// projection inherits that record's error. The subtraction under the square root loses up to 2 × 10⁻⁷ of the vector's norm.
import { BOX_DIMENSION, INT16_CODES, RECORD_HEADER_BYTES } from "./constants";
import { centerAndScale, encodeInt16, padWithZeros, scaledSquaredNorm } from "./encode";
import {
  basis,
  basisScale,
  coarseDimension,
  dimension,
  fineDimension,
  fineRecordOffset,
  fullRecordOffset,
  getQueryState,
  RECORD_ERROR,
  RECORD_MAGNITUDE,
  RECORD_SCALE,
  scaledVector,
  STATE_BOX_COORDINATES,
  STATE_RECORD,
  STATE_START,
  SUMS_STRIDE,
  tileSums,
  values,
} from "./layout";
import { scanFourQueries, scanOneQuery } from "./tile";

/** Covers the loss under the square root and the float32 box coordinates, in multiples of the full record's scale. */
const RESIDUAL_PADDING: f64 = 0.02;

/** Keeps the first `count` coordinates in `values`, and appends the norm of the residual. */
function truncateProjection(count: i32, squaredNorm: f64): void {
  let squaredResidual = squaredNorm;
  for (let j = 0; j < count; j++) {
    const coordinate = load<f64>(values + (j << 3));
    squaredResidual -= coordinate * coordinate;
  }
  store<f64>(values + (count << 3), sqrt(max(squaredResidual, 0)));
  padWithZeros(values, count + 1);
}

/** The maximum distance from a state's unquantized projections, and box coordinates, to those of the scaled vector. */
@inline
export function getProjectionError(state: usize): f64 {
  const record = state + fullRecordOffset;
  return load<f32>(record, RECORD_ERROR) + RESIDUAL_PADDING * load<f32>(record, RECORD_SCALE);
}

/** Encodes the projections of a query state from the int32 dot products of its full record with the basis. */
function encodeProjections(state: usize, dotProducts: usize): void {
  const squaredNorm = load<f64>(state + fullRecordOffset, RECORD_MAGNITUDE);
  const multiplier = f64x2.splat(load<f32>(state + fullRecordOffset, RECORD_SCALE) * basisScale);
  for (let j = 0, count = max(fineDimension, coarseDimension); j < count; j += 2) {
    const pair = f64x2.convert_low_i32x4_s(v128.load64_zero(dotProducts + (j << 2)));
    v128.store(values + (j << 3), f64x2.mul(pair, multiplier));
  }
  if (fineDimension) {
    truncateProjection(fineDimension, squaredNorm);
    encodeInt16(values, fineDimension + 1, squaredNorm, getProjectionError(state), state + fineRecordOffset);
  }
  truncateProjection(coarseDimension, squaredNorm);
  encodeInt16(values, coarseDimension + 1, squaredNorm, getProjectionError(state), state + STATE_RECORD);
  truncateProjection(min(coarseDimension, BOX_DIMENSION - 1), squaredNorm);
  for (let j = 0; j < BOX_DIMENSION; j++) {
    store<f32>(state + (j << 2), load<f64>(values + (j << 3)) as f32, STATE_BOX_COORDINATES);
  }
}

/** Fills the full record of a query state from a vector of element `type`. */
export function encodeFullRecord(vector: usize, type: i32, state: usize): void {
  centerAndScale(vector, type);
  encodeInt16(scaledVector, dimension, scaledSquaredNorm, 0, state + fullRecordOffset);
  store<i32>(state, 0, STATE_START);
}

/** Fills the box coordinates, tile record and fine record of the first `count` query states from their full records. */
export function projectQueryStates(count: i32): void {
  const codesOffset = fullRecordOffset + RECORD_HEADER_BYTES;
  const basisWordCount = (dimension + 1) >> 1;
  const blockCount = (max(fineDimension, coarseDimension) + 7) >> 3;
  for (let i = 0; i < count; ) {
    const groupSize = count - i >= 4 ? 4 : 1;
    if (groupSize === 1) {
      scanOneQuery(INT16_CODES, getQueryState(i), codesOffset, basis, basisWordCount, blockCount);
    } else {
      scanFourQueries(
        INT16_CODES,
        getQueryState(i),
        getQueryState(i + 1),
        getQueryState(i + 2),
        getQueryState(i + 3),
        codesOffset,
        basis,
        basisWordCount,
        blockCount,
      );
    }
    for (let slot = 0; slot < groupSize; slot++, i++) encodeProjections(getQueryState(i), tileSums + slot * SUMS_STRIDE);
  }
}
