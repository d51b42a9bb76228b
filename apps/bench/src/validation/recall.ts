// The recall of approximate results, against an exact search.
import { existsSync, writeFileSync } from "node:fs";
import { rowOf } from "@knnkit/core";
import { createIndex } from "@knnkit/indexes";
import type { MetricOption } from "@knnkit/metrics";
import { readArray } from "../harness/arrays";
import { writeCacheFile } from "../harness/cache";
import type { SearchResults } from "../harness/protocol";
import { DISTANCE_FUNCTIONS, type SearchProblem } from "./exact-results";

/** Returns the k exact neighbor ids of each query, concatenated. `cachePath`, if defined, stores them between runs. */
export async function getGroundTruth(problem: SearchProblem, cachePath?: string): Promise<Uint32Array> {
  if (cachePath && existsSync(cachePath)) return readArray(cachePath, Uint32Array);
  const { points, queries, metric, k } = problem;
  const ids = Uint32Array.from(createIndex(points, { metric: metric as MetricOption }).searchBatch(queries, k).ids);
  if (cachePath) await writeCacheFile(cachePath, (path) => writeFileSync(path, ids));
  return ids;
}

/** Returns the recall of `results`. A point that ties with the k-th neighbor is correct. */
export function computeRecall(problem: SearchProblem, groundTruth: Uint32Array, results: SearchResults): number {
  const { points, queries, metric, k } = problem;
  let [offset, correctCount] = [0, 0];
  for (let i = 0; i < queries.rows; i++) {
    const computeDistance = (id: number): number => DISTANCE_FUNCTIONS[metric](rowOf(queries, i), rowOf(points, id));
    const expectedIds = groundTruth.subarray(i * k, (i + 1) * k);
    const kthDistance = computeDistance(expectedIds[k - 1]);
    for (const id of new Set(results.ids.subarray(offset, offset + results.counts[i]))) {
      if (expectedIds.includes(id) || (id < points.rows && computeDistance(id) <= kthDistance)) correctCount++;
    }
    offset += results.counts[i];
  }
  return correctCount / (k * queries.rows);
}
