// Maps vectors to the code space, and compares them with the centroids there.
import { getPointAddress } from "../scan/build";
import { BLOCK_ROW_BYTES, MAX_RUN_LENGTH } from "../scan/constants";
import { centerAndScale, encodeVector } from "../scan/encode";
import {
  codeBlocks,
  codeType,
  dimension,
  getQueryState,
  RECORD_MAGNITUDE,
  RECORD_SCALE,
  scaledVector,
  STATE_CODES,
  STATE_RECORD,
  SUMS_STRIDE,
  tileSums,
  wordCount,
} from "../scan/layout";
import { needsWidening, scanFourQueries, scanOneQuery } from "../scan/tile";
import { FLOAT32, FLOAT64 } from "../shared/constants";
import { sumFloat32Lanes } from "../shared/float32-lanes";
import { toKeys } from "./keys";
import {
  codeDimension,
  codeVectors,
  getCentroidKeys,
  getCodeVector,
  getSlotState,
  isProjected,
  listCount,
  selectCodeSpace,
  selectInputSpace,
  tailEnergies,
} from "./layout";

/** The scale of the codes in a query state. */
@inline
export function getStateScale(state: usize): f32 {
  return load<f32>(state + STATE_RECORD, RECORD_SCALE);
}

/** The squared norm of the vector that the codes in a query state represent. */
@inline
export function getStateMagnitude(state: usize): f32 {
  return load<f64>(state + STATE_RECORD, RECORD_MAGNITUDE) as f32;
}

/**
 * Compares the query states from `first`, four at most, with the first `length` positions of the loaded space. For each
 * it writes the dot products to a code vector or, if `writesKeys`, the squared distances to the centroid keys.
 */
function scanLeadingPositions(first: i32, count: i32, length: i32, writesKeys: bool): void {
  const slotCount = min(count - first, 4);
  const usesFourSlots = slotCount > 2 && !needsWidening(codeType);
  for (let start = 0; start < length; start += MAX_RUN_LENGTH) {
    const runLength = min(length - start, MAX_RUN_LENGTH);
    const firstBlock = getPointAddress(codeBlocks, start);
    if (usesFourSlots) {
      scanFourQueries(
        codeType,
        getSlotState(first, 0, count),
        getSlotState(first, 1, count),
        getSlotState(first, 2, count),
        getSlotState(first, 3, count),
        STATE_CODES,
        firstBlock,
        wordCount,
        runLength >> 3,
      );
    }
    for (let slot = 0; slot < slotCount; slot++) {
      const state = getQueryState(first + slot);
      if (!usesFourSlots) scanOneQuery(codeType, state, STATE_CODES, firstBlock, wordCount, runLength >> 3);
      const target = (writesKeys ? getCentroidKeys(slot) : getCodeVector(codeVectors, first + slot)) + (start << 2);
      convertSums(state, tileSums + (usesFourSlots ? slot * SUMS_STRIDE : 0), firstBlock, runLength, writesKeys, target);
    }
  }
}

/** Converts the tile's sums for one query state to float32 dot products, or to keys. */
@inline
function convertSums(state: usize, sums: usize, firstBlock: usize, length: i32, writesKeys: bool, target: usize): void {
  const scale = f32x4.splat(getStateScale(state) * (writesKeys ? -2 : 1));
  const magnitude = f32x4.splat(getStateMagnitude(state));
  const blockBytes = getPointAddress(0, 8);
  let terms = firstBlock + wordCount * BLOCK_ROW_BYTES;
  for (let offset = 0; offset < length << 2; offset += 32, terms += blockBytes) {
    let low = f32x4.mul(f32x4.mul(f32x4.convert_i32x4_s(v128.load(sums + offset)), scale), v128.load(terms));
    let high = f32x4.mul(f32x4.mul(f32x4.convert_i32x4_s(v128.load(sums + offset, 16)), scale), v128.load(terms, 16));
    if (writesKeys) {
      low = toKeys(f32x4.add(low, f32x4.add(magnitude, v128.load(terms, BLOCK_ROW_BYTES))));
      high = toKeys(f32x4.add(high, f32x4.add(magnitude, v128.load(terms, BLOCK_ROW_BYTES + 16))));
    }
    v128.store(target + offset, low);
    v128.store(target + offset, high, 16);
  }
}

function computeSquaredNorm(vector: usize): f32 {
  let squares = f32x4.splat(0);
  for (let address = vector, end = getCodeVector(vector, 1); address < end; address += 16) {
    squares = f32x4.add(squares, f32x4.mul(v128.load(address), v128.load(address)));
  }
  return sumFloat32Lanes(squares);
}

/**
 * Fills `codeVectors` and `tailEnergies` from `count` transformed float64 vectors. With a projection, the
 * query states of the input space keep their int16 records. The code space is selected afterwards.
 */
export function mapToCodeSpace(vectors: usize, count: i32): void {
  selectInputSpace();
  for (let i = 0; i < count; i++) {
    const vector = vectors + ((i * dimension) << 3);
    if (isProjected()) {
      encodeVector(vector, FLOAT64, getQueryState(i), true);
      continue;
    }
    centerAndScale(vector, FLOAT64);
    const target = getCodeVector(codeVectors, i);
    for (let j = 0; j < codeDimension; j += 2) {
      v128.store64_lane(target + (j << 2), f32x4.demote_f64x2_zero(v128.load(scaledVector + (j << 3))), 0);
    }
    store<f32>(tailEnergies + (i << 2), 0);
  }
  for (let i = 0; isProjected() && i < count; i++) {
    if ((i & 3) === 0) scanLeadingPositions(i, count, codeDimension, false);
    const tailEnergy = getStateMagnitude(getQueryState(i)) - computeSquaredNorm(getCodeVector(codeVectors, i));
    store<f32>(tailEnergies + (i << 2), max<f32>(tailEnergy, 0));
  }
  selectCodeSpace();
}

/** Encodes the vectors from `first`, four at most, into their query states, and fills the centroid keys of their slots. */
export function computeCentroidKeys(vectors: usize, first: i32, count: i32): void {
  for (let i = first; i < min(first + 4, count); i++) encodeVector(getCodeVector(vectors, i), FLOAT32, getQueryState(i), true);
  scanLeadingPositions(first, count, listCount, true);
}
