// Validates results by their float64 distances, so that any choice among tied points is correct.
//
// A plain scan for every query would take longer than the benchmark. Only the first queries are scanned in full. For
// the others the candidates are the union of all results, so a miss is detected if any implementation does better.
import { type Matrix, rowOf, type Vector } from "@knnkit/core";
import { chebyshev, cosine, euclidean, manhattan } from "@knnkit/metrics";
import type { MetricName, SearchResults } from "../harness/protocol";

function countUnequalBits(a: Vector, b: Vector): number {
  let count = 0;
  for (let i = 0; i < a.length; i++) for (let bits = a[i] ^ b[i]; bits !== 0; bits &= bits - 1) count++;
  return count;
}

/** The reference distance function of each metric. */
export const DISTANCE_FUNCTIONS: Record<MetricName, (a: Vector, b: Vector) => number> = {
  euclidean,
  manhattan,
  chebyshev,
  cosine,
  bitHamming: countUnequalBits,
};

/** A search for the `k` nearest points or, if `radius` is defined, for all points within it. */
export interface SearchProblem {
  readonly points: Matrix;
  readonly queries: Matrix;
  readonly metric: MetricName;
  readonly k: number;
  readonly radius?: number;
}

/** Returns the number of queries that are validated by a full scan: about one second's worth. */
export function countScannedQueries({ points, queries }: SearchProblem): number {
  return Math.min(queries.rows, Math.max(3, Math.floor(3e8 / (points.rows * (points.cols + 40)))));
}

function findKthSmallest(values: Float64Array, k: number): number {
  // The k-th smallest of a prefix is an upper bound, which excludes most values from the sort.
  const bound = values.length > 100 * k ? values.slice(0, 100 * k).sort()[k - 1] : Infinity;
  return values.filter((value) => value <= bound).sort()[k - 1] ?? Infinity;
}

/** Returns a radius that contains about `k` points: the median k-th distance of up to 100 scanned queries. */
export function chooseRadius(problem: SearchProblem): number {
  const { points, queries, metric, k } = problem;
  const computeDistance = DISTANCE_FUNCTIONS[metric];
  const radii = Float64Array.from({ length: Math.min(100, countScannedQueries(problem)) }, (_, i) => {
    const query = rowOf(queries, i);
    const distances = new Float64Array(points.rows).map((_, id) => computeDistance(query, rowOf(points, id)));
    return findKthSmallest(distances, k);
  });
  // The margin keeps the boundary away from tied distances on integer data, which rounding would split.
  return radii.sort()[radii.length >> 1] * 1.0001;
}

/** Returns each implementation's fraction of correct neighbors. Missing, duplicate and extra ids all lower it. */
export function computeCorrectFractions(problem: SearchProblem, resultSets: readonly SearchResults[]): number[] {
  const { points, queries, metric, k, radius } = problem;
  const computeDistance = DISTANCE_FUNCTIONS[metric];
  const scannedCount = countScannedQueries(problem);
  const allIds = new Uint32Array(points.rows).map((_, id) => id);
  const distances = new Float64Array(points.rows);
  const counters = resultSets.map(() => ({ offset: 0, correctCount: 0, totalCount: 0 }));
  for (let i = 0; i < queries.rows; i++) {
    const query = rowOf(queries, i);
    const idSets = resultSets.map(({ counts, ids }, setIndex) => {
      const start = counters[setIndex].offset;
      counters[setIndex].offset += counts[i] ?? 0;
      return new Set(ids.subarray(start, counters[setIndex].offset).filter((id) => id < points.rows));
    });
    const candidates = i < scannedCount ? allIds : Uint32Array.from(new Set(idSets.flatMap((ids) => [...ids])));
    const candidateDistances = new Float64Array(candidates.length);
    candidates.forEach((id, index) => {
      candidateDistances[index] = distances[id] = computeDistance(query, rowOf(points, id));
    });
    const cutoff = radius ?? findKthSmallest(candidateDistances, k);
    const expectedCount = radius === undefined ? k : candidateDistances.filter((distance) => distance <= radius).length;
    // Points at exactly the k-th distance count only up to the number of slots that nearer points leave.
    const maxTiedCount = expectedCount - candidateDistances.filter((distance) => distance < cutoff).length;
    resultSets.forEach(({ counts }, setIndex) => {
      if (i >= counts.length) return;
      let [nearerCount, tiedCount] = [0, 0];
      for (const id of idSets[setIndex]) {
        if (distances[id] < cutoff) nearerCount++;
        else if (distances[id] === cutoff) tiedCount++;
      }
      counters[setIndex].correctCount += nearerCount + Math.min(tiedCount, maxTiedCount);
      counters[setIndex].totalCount += Math.max(expectedCount, counts[i]);
    });
  }
  return counters.map(({ correctCount, totalCount }) => (totalCount === 0 ? 1 : correctCount / totalCount));
}
