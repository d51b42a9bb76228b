// The steps of a build. Each takes `scratch` of `getBuildByteLength` for its `count` vectors.
import { getPointAddress, storePoint } from "../scan/build";
import { BLOCK_ROW_BYTES } from "../scan/constants";
import { encodeInt16, encodeVector, padWithZeros } from "../scan/encode";
import {
  codeBlocks,
  dimension,
  getQueryState,
  queryStates,
  STATE_RECORD,
  scaledVector,
  wordCount,
} from "../scan/layout";
import { FLOAT32 } from "../shared/constants";
import { sumFloat32Lanes } from "../shared/float32-lanes";
import { computeCentroidKeys, mapToCodeSpace } from "./code-space";
import { SECOND_LIST_RANK_SHIFT } from "./constants";
import { findKeyLimit, listKeyIndices, minKey, prepareKeys } from "./keys";
import {
  codeDimension,
  codeVectors,
  getCentroidKeys,
  getCodeVector,
  isProjected,
  listCount,
  loadLists,
  selectInputSpace,
  tailEnergies,
} from "./layout";
import { storeRescoringRecord } from "./rescore";

/** A row's second list is among about this many of its nearest centroids. */
const SECOND_LIST_CANDIDATE_COUNT = 12;
/** The weight of a second residual's component along the first: λ in SOAR (Sun et al., 2023). */
const PARALLEL_RESIDUAL_WEIGHT: f32 = 1.5;
/**
 * The fraction of a point's tail energy that is added to its keys. With 0 a key would assume that the tails of near
 * points are equal, and with 1 that they are orthogonal. Half needs half as many rescored rows on word vectors as either.
 */
const TAIL_ENERGY_WEIGHT: f32 = 0.5;

/** The bytes of scratch memory for `count` vectors. */
export function getBuildByteLength(descriptor: usize, count: i32): usize {
  return loadLists(descriptor, 0, 0, count) + (listCount << 2);
}

/** Stores the basis of the projection: float64 unit vectors of the input space, one for each code dimension. */
export function storeBasis(descriptor: usize, block: usize, scratch: usize, directions: usize): void {
  loadLists(descriptor, block, scratch, 1);
  selectInputSpace();
  for (let i = 0; i < codeDimension; i++) {
    memory.copy(scaledVector, directions + ((i * dimension) << 3), dimension << 3);
    padWithZeros(scaledVector, dimension);
    encodeInt16(scaledVector, dimension, 1, 0, queryStates + STATE_RECORD);
    storePoint(queryStates + STATE_RECORD, i);
  }
}

/** Maps `count` transformed float64 vectors to float32 vectors of the code space, at `target`. */
export function mapVectors(
  descriptor: usize,
  block: usize,
  scratch: usize,
  vectors: usize,
  count: i32,
  target: usize,
): void {
  loadLists(descriptor, block, scratch, count);
  mapToCodeSpace(vectors, count);
  memory.copy(target, codeVectors, getCodeVector(0, count));
}

/** Stores the codes of the `centroids`, which are vectors of the code space. */
export function storeCentroids(descriptor: usize, block: usize, scratch: usize, centroids: usize): void {
  loadLists(descriptor, block, scratch, 1);
  for (let list = 0; list < listCount; list++) {
    encodeVector(getCodeVector(centroids, list), FLOAT32, queryStates, false);
    storePoint(queryStates + STATE_RECORD, list);
  }
}

/** (vector − a) · (vector − b). */
function multiplyResiduals(vector: usize, a: usize, b: usize): f32 {
  let low = f32x4.splat(0);
  let high = low;
  for (let offset = 0; offset < codeDimension << 2; offset += 32) {
    let values = v128.load(vector + offset);
    low = f32x4.add(low, f32x4.mul(f32x4.sub(values, v128.load(a + offset)), f32x4.sub(values, v128.load(b + offset))));
    values = v128.load(vector + offset, 16);
    high = f32x4.add(
      high,
      f32x4.mul(f32x4.sub(values, v128.load(a + offset, 16)), f32x4.sub(values, v128.load(b + offset, 16))),
    );
  }
  return sumFloat32Lanes(f32x4.add(low, high));
}

/**
 * A query misses a point's first list where it lies along the point's residual. So the second list is a near one whose
 * residual is nearly orthogonal to that. Returns it with its rank. `keys` are
 * prepared, and `indices` is scratch memory.
 */
function chooseSecondList(vector: usize, centroids: usize, firstList: i32, keys: usize, indices: usize): i32 {
  const limit = findKeyLimit(keys, listCount, SECOND_LIST_CANDIDATE_COUNT, SECOND_LIST_CANDIDATE_COUNT >> 1);
  const candidateCount = min(listKeyIndices(keys, listCount, limit, indices), 2 * SECOND_LIST_CANDIDATE_COUNT);
  const firstCentroid = getCodeVector(centroids, firstList);
  const squaredResidual = multiplyResiduals(vector, firstCentroid, firstCentroid);
  let bestList = firstList;
  let minLoss: f32 = Infinity;
  for (let i = 0; i < candidateCount; i++) {
    const list = load<i32>(indices + (i << 2));
    if (list === firstList) continue;
    const product = multiplyResiduals(vector, firstCentroid, getCodeVector(centroids, list));
    // Without a residual the loss is NaN, and the point gets no second list.
    const loss = load<f32>(keys + (list << 2)) + PARALLEL_RESIDUAL_WEIGHT * product * (product / squaredResidual);
    if (loss < minLoss) {
      minLoss = loss;
      bestList = list;
    }
  }
  // The rank is the logarithm of the ratio of the two losses, from the difference of their bits.
  const rank = min(
    max((reinterpret<i32>(minLoss) - load<i32>(keys + (firstList << 2))) >> 10, 0),
    u16.MAX_VALUE as i32,
  );
  return bestList | (rank << SECOND_LIST_RANK_SHIFT);
}

/**
 * Writes two uint32 lists to `target` for each of `count` vectors of the code space: that of the nearest stored centroid,
 * and a second, with its rank. The second repeats the first if there is none, or if the address of the float32
 * `centroids` is 0.
 */
export function assignLists(
  descriptor: usize,
  block: usize,
  scratch: usize,
  vectors: usize,
  count: i32,
  centroids: usize,
  target: usize,
): void {
  const indices = loadLists(descriptor, block, scratch, count);
  for (let i = 0; i < count; i++) {
    if ((i & 3) === 0) computeCentroidKeys(vectors, i, count);
    const keys = getCentroidKeys(i & 3);
    prepareKeys(keys, listCount);
    listKeyIndices(keys, listCount, minKey, indices);
    const list = load<i32>(indices);
    store<i32>(target + (i << 3), list);
    const secondList = centroids ? chooseSecondList(getCodeVector(vectors, i), centroids, list, keys, indices) : list;
    store<i32>(target + (i << 3), secondList, 4);
  }
}

/** Stores the codes of `count` transformed float64 rows from `firstRow`. Each has two uint32 `positions`, which may be equal. */
export function storeRows(
  descriptor: usize,
  block: usize,
  scratch: usize,
  vectors: usize,
  firstRow: i32,
  count: i32,
  positions: usize,
): void {
  loadLists(descriptor, block, scratch, count);
  mapToCodeSpace(vectors, count);
  for (let i = 0; i < count; i++) {
    encodeVector(getCodeVector(codeVectors, i), FLOAT32, queryStates, false);
    for (let copy = 0; copy < 2; copy++) {
      const position = load<i32>(positions + (i << 3) + (copy << 2));
      storePoint(queryStates + STATE_RECORD, position);
      const secondTerm = getPointAddress(codeBlocks, position) + (wordCount + 1) * BLOCK_ROW_BYTES;
      store<f32>(secondTerm, load<f32>(secondTerm) + TAIL_ENERGY_WEIGHT * load<f32>(tailEnergies + (i << 2)));
    }
  }
  if (!isProjected()) return;
  selectInputSpace();
  for (let i = 0; i < count; i++) storeRescoringRecord(getQueryState(i), firstRow + i);
}
