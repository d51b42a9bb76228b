// The weighted sum of a kernel over the training points, in logarithms so that distant queries do not underflow.
//
// A kernel without bounds is summed relative to the nearest point's term. Terms below 2⁻⁵³ / n of that cannot change
// the sum, all together, and are omitted: by a radius search where a sample shows that few points are in range, and
// otherwise in a scan.

import { createRandom, type Matrix, rowOf, takeRows, type Vector } from "@knnkit/core";
import type { NeighborIndex } from "@knnkit/indexes";
import { pairwise } from "@knnkit/metrics";
import { computeNegativeExp } from "./exponential";
import { evaluateCompactKernel, isCompact, type KernelName } from "./kernels";

/** A radius search sorts its results, so it beats a scan only if it finds less than this fraction of the points. */
const MAX_SEARCH_FRACTION = 1 / 16;
const SAMPLE_QUERY_COUNT = 16;

let indexBuffer = /* @__PURE__ */ new Uint32Array(0);

/** A fitted density. */
export interface DensityState {
  readonly kernel: KernelName;
  readonly points: Matrix<Float64Array>;
  /** All above 0. Undefined if all points have weight 1. */
  readonly sampleWeights: Float64Array | undefined;
  readonly totalWeight: number;
  readonly bandwidth: number;
  /** A point adds nothing if ln of its kernel is this far below the nearest point's. */
  readonly maxLogRatio: number;
  /** Undefined if a scan is faster. */
  readonly index?: NeighborIndex;
}

/** The sum of the weights of `points`. */
export function computeTotalWeight(points: Matrix, sampleWeights: Float64Array | undefined): number {
  return sampleWeights?.reduce((sum, weight) => sum + weight) ?? points.rows;
}

/** The density of `points`, without an index. */
export function createDensityState(
  kernel: KernelName,
  points: Matrix<Float64Array>,
  sampleWeights: Float64Array | undefined,
  bandwidth: number,
): DensityState {
  const totalWeight = computeTotalWeight(points, sampleWeights);
  const minWeight = sampleWeights?.reduce((a, b) => Math.min(a, b)) ?? 1;
  const maxLogRatio = Math.log(totalWeight * 2 ** 53) - Math.log(minWeight);
  return { kernel, points, sampleWeights, totalWeight, bandwidth, maxLogRatio };
}

/** The distance beyond which points add nothing, for a query whose nearest point is at `nearestDistance`. */
function computeSearchRadius({ kernel, bandwidth, maxLogRatio }: DensityState, nearestDistance: number): number {
  if (isCompact(kernel)) return bandwidth;
  const radius =
    kernel === "gaussian"
      ? Math.hypot(nearestDistance, bandwidth * Math.sqrt(2 * maxLogRatio))
      : nearestDistance + bandwidth * maxLogRatio;
  return radius * (1 + 2 ** -50);
}

/** The indices of the distances up to `radius`, valid until the next call. A branch here would often be mispredicted. */
function listNearIndices(distances: Float64Array, radius: number): Uint32Array {
  if (indexBuffer.length < distances.length) indexBuffer = new Uint32Array(distances.length);
  const indices = indexBuffer;
  let count = 0;
  for (let i = 0; i < distances.length; i++) {
    indices[count] = i;
    count += Number(distances[i] <= radius);
  }
  return indices.subarray(0, count);
}

function sumCompactKernel(
  { kernel, bandwidth, sampleWeights }: DensityState,
  distances: Float64Array,
  ids?: Uint32Array,
): number {
  const indices = listNearIndices(distances, bandwidth);
  let sum = 0;
  for (let rank = 0; rank < indices.length; rank++) {
    const i = indices[rank];
    if (distances[i] === bandwidth) continue;
    const term = evaluateCompactKernel(kernel, distances[i] / bandwidth);
    sum += sampleWeights ? term * sampleWeights[ids ? ids[i] : i] : term;
  }
  return sum;
}

/** ln Σ weight × kernel, over the points `ids`, or over all. */
function computeLogSum(state: DensityState, distances: Float64Array, ids?: Uint32Array): number {
  const { kernel, bandwidth, sampleWeights } = state;
  if (isCompact(kernel)) return Math.log(sumCompactKernel(state, distances, ids));
  const isGaussian = kernel === "gaussian";
  let nearestDistance = Infinity;
  for (let i = 0; i < distances.length; i++) if (distances[i] < nearestDistance) nearestDistance = distances[i];
  const nearest = nearestDistance / bandwidth;
  const nearestLog = isGaussian ? -(nearest * nearest) / 2 : -nearest;
  if (nearestLog === -Infinity) return nearestLog;
  const indices = listNearIndices(distances, computeSearchRadius(state, nearestDistance));
  let sum = 0;
  for (let rank = 0; rank < indices.length; rank++) {
    const i = indices[rank];
    const scaled = distances[i] / bandwidth;
    const term = computeNegativeExp(isGaussian ? ((scaled - nearest) * (scaled + nearest)) / 2 : scaled - nearest);
    sum += sampleWeights ? term * sampleWeights[ids ? ids[i] : i] : term;
  }
  return Math.log(sum) + nearestLog;
}

function searchLogSum(state: DensityState, index: NeighborIndex, query: Vector): number {
  const nearestDistance = isCompact(state.kernel) ? 0 : index.search(query, 1).distances[0];
  const { ids, distances } = index.within(query, computeSearchRadius(state, nearestDistance));
  return computeLogSum(state, distances, ids);
}

/** Writes ln Σ weight × kernel of each of `queries` to `logSums`. A scan holds a distance for each query and point. */
export function computeLogSums(state: DensityState, queries: Matrix, logSums: Float64Array): void {
  const { index, points } = state;
  if (index) {
    for (let row = 0; row < queries.rows; row++) logSums[row] = searchLogSum(state, index, rowOf(queries, row));
    return;
  }
  const distances = pairwise(queries, points);
  for (let row = 0; row < queries.rows; row++) logSums[row] = computeLogSum(state, rowOf(distances, row));
}

/** Whether a sample shows that radius searches are faster than scans. */
export function isSearchFaster(state: DensityState): boolean {
  const { points } = state;
  const { data } = pairwise(takeRows(points, createRandom().sample(points.rows, SAMPLE_QUERY_COUNT)), points);
  const radius = computeSearchRadius(state, 0);
  let count = 0;
  for (let i = 0; i < data.length; i++) count += Number(data[i] <= radius);
  return count < MAX_SEARCH_FRACTION * data.length;
}
