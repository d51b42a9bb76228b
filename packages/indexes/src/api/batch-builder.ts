import type { OnProgress } from "@knnkit/core";
import { createRangeError } from "@knnkit/core/internal";
import type { ResultHandler } from "../query/search-parameters";
import type { TopKCollector } from "../query/top-k-collector";
import { NeighborBatch } from "./results";

/** The maximum number of neighbors that one call returns over all its queries, which take 6 GB. */
const MAX_RESULT_COUNT = 500_000_000;

/** Throws if `count` neighbors are more than one call returns. */
export function checkResultCount(count: number): void {
  if (count <= MAX_RESULT_COUNT) return;
  const message = `a call returns at most ${MAX_RESULT_COUNT} neighbors; this one needs ${count} or more. Search in smaller batches`;
  throw createRangeError("limit-exceeded", message);
}

/** Collects the results of queries, which arrive in any order, into a `NeighborBatch`. */
export class BatchBuilder implements ResultHandler {
  private ids: Uint32Array;
  private distances: Float64Array;
  /** The start of each query's result, if results are appended in order of arrival. */
  private readonly starts: Uint32Array | undefined;
  /** The length of each appended result, at its query's index + 1, until `finish` takes the prefix sums. */
  private readonly offsets: Uint32Array;
  private resultCount = 0;
  private done = 0;

  /** `length` is the number of neighbors of every query, or 0 if it varies. */
  constructor(
    private readonly queryCount: number,
    private readonly length: number,
    private readonly onProgress: OnProgress | undefined,
  ) {
    checkResultCount(queryCount * length);
    const capacity = queryCount * (length || 4);
    this.ids = new Uint32Array(capacity);
    this.distances = new Float64Array(capacity);
    this.starts = length ? undefined : new Uint32Array(queryCount);
    this.offsets = new Uint32Array(queryCount + 1);
  }

  /** The number of neighbors that every query must have, or 0. */
  get fixedLength(): number {
    return this.length;
  }

  writeResult(query: number, collector: TopKCollector): void {
    let start = query * this.length;
    if (this.starts) {
      this.offsets[query + 1] = collector.count;
      start = this.resultCount;
      this.starts[query] = start;
      this.resultCount += collector.count;
      if (this.resultCount > this.ids.length) this.growArrays();
    }
    collector.copyTo(this.ids, this.distances, start);
  }

  writeResults(firstQuery: number, ids: Uint32Array, distances: Float64Array): void {
    this.ids.set(ids, firstQuery * this.length);
    this.distances.set(distances, firstQuery * this.length);
  }

  reportProgress(count: number): void {
    this.done += count;
    this.onProgress?.({ done: this.done, total: this.queryCount });
  }

  /** Returns the batch, after the last result. */
  finish(): NeighborBatch {
    const { offsets, starts, queryCount, ids: unorderedIds, distances: unorderedDistances } = this;
    for (let query = 0; query < queryCount; query++) offsets[query + 1] += offsets[query] + this.length;
    if (!starts) return new NeighborBatch(offsets, unorderedIds, unorderedDistances);
    const ids = new Uint32Array(this.resultCount);
    const distances = new Float64Array(this.resultCount);
    for (let query = 0; query < queryCount; query++) {
      const end = offsets[query + 1];
      for (let target = offsets[query], source = starts[query]; target < end; target++, source++) {
        ids[target] = unorderedIds[source];
        distances[target] = unorderedDistances[source];
      }
    }
    return new NeighborBatch(offsets, ids, distances);
  }

  private growArrays(): void {
    checkResultCount(this.resultCount);
    // Pages that are never written cost nothing, so growing fourfold saves copies and wastes no memory.
    const capacity = Math.min(4 * this.resultCount, MAX_RESULT_COUNT);
    const ids = new Uint32Array(capacity);
    const distances = new Float64Array(capacity);
    ids.set(this.ids);
    distances.set(this.distances);
    this.ids = ids;
    this.distances = distances;
  }
}
