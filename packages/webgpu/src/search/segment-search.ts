// The exact search of one segment: scan on the GPU, refine on the CPU, and prove.
//
// The GPU lowers each threshold to its own estimate of the k-th distance. A result is proven if the exact k-th distance
// is within the final threshold, since then no discarded point can be as near. Otherwise the query is scanned again,
// with a fixed threshold from that distance. A query whose candidates overflow is scanned again with larger buffers,
// and finally by the CPU. So exactness depends only on the GPU's lower bounds.
import { type Matrix, sliceRows, takeRows } from "@knnkit/core";
import type { NeighborBatch } from "@knnkit/indexes";
import { type CandidateLists, createRange, type TopKCollector } from "@knnkit/indexes/internal";
import { OVERFLOW_THRESHOLD } from "../constants";
import type { DeviceSegment } from "../points/point-cache";
import { type DeviceResources, findCandidates } from "./find-candidates";
import type { QueryCopy, Refiner } from "./refiner";
import type { RowFilter } from "./row-masks";
import { getMaxMaskCount, planScan } from "./scan-plan";

/** What all parts of one search share. */
export interface SearchJob extends QueryCopy {
  readonly resources: DeviceResources;
  readonly refiner: Refiner;
  /** The number of neighbors to find in each segment. */
  readonly k: number;
  /** The `maxDistance` option, or Infinity. */
  readonly radius: number;
  readonly signal: AbortSignal;
}

/** A segment and the filter of one search. */
export interface SegmentTarget {
  readonly segment: DeviceSegment;
  readonly filter: RowFilter;
}

/** Consecutive queries of a batch. */
export interface QueryChunk {
  readonly start: number;
  /** For each query, a distance that its k-th neighbor does not exceed. Searches lower it. */
  readonly maxDistances: Float64Array;
}

/** The search of one segment for one chunk. Queries are identified by their index in the batch. */
export class SegmentSearch {
  /** For each query of the chunk, the batch that has its result, and its index there. */
  private readonly batches: NeighborBatch[];
  private readonly batchIndices: Uint32Array;

  constructor(
    private readonly job: SearchJob,
    private readonly target: SegmentTarget,
    private readonly chunk: QueryChunk,
  ) {
    this.batches = new Array(chunk.maxDistances.length);
    this.batchIndices = new Uint32Array(chunk.maxDistances.length);
  }

  /** Finds the results of all queries of the chunk. */
  run(): Promise<void> {
    return this.scanOnGpu(createRange(this.chunk.start, this.chunk.maxDistances.length), true, 0);
  }

  /** Adds the result of a query to `collector`, with the index's ids. */
  collect(query: number, collector: TopKCollector): void {
    const { entry } = this.target.filter;
    const { offsets, ids, distances } = this.batches[query - this.chunk.start];
    const batchIndex = this.batchIndices[query - this.chunk.start];
    for (let i = offsets[batchIndex]; i < offsets[batchIndex + 1]; i++) {
      collector.addCandidate(entry.getId(ids[i]), distances[i]);
    }
  }

  private async scanOnGpu(allQueries: Uint32Array, isSpeculative: boolean, retryCount: number): Promise<void> {
    if (allQueries.length === 0) return;
    const { resources, signal } = this.job;
    const { segment, filter } = this.target;
    const { storage, frame } = segment;
    const { start: chunkStart, maxDistances: chunkDistances } = this.chunk;
    const k = Math.min(this.job.k, storage.size);
    const plan = planScan(storage.size, frame.dimension, k, retryCount);
    if (!plan) return this.scanOnCpu(allQueries);

    const groupSize = Math.min(plan.maxQueryCount, filter.isUniform ? Infinity : getMaxMaskCount(storage.size));
    const overflowed: number[] = [];
    const unproven: number[] = [];
    for (let start = 0; start < allQueries.length; start += groupSize) {
      const group = allQueries.subarray(start, start + groupSize);
      const queries = this.takeQueries(group);
      const maxDistances = new Float64Array(group.length).map((_, i) => chunkDistances[group[i] - chunkStart]);
      const masks = filter.createMasks(group);
      const request = { segment, queries, k, maxDistances, isSpeculative, masks, plan, signal };
      const { candidates, thresholds, radiusTerms } = await findCandidates(resources, request);
      await this.refine(group, queries, candidates);
      for (let i = 0; i < group.length; i++) {
        const requiredThreshold = frame.computeThreshold(chunkDistances[group[i] - chunkStart], radiusTerms[i]);
        if (thresholds[i] === OVERFLOW_THRESHOLD) overflowed.push(group[i]);
        else if (isSpeculative && !(requiredThreshold <= thresholds[i])) unproven.push(group[i]);
      }
    }
    await Promise.all([
      this.scanOnGpu(Uint32Array.from(overflowed), isSpeculative, retryCount + 1),
      this.scanOnGpu(Uint32Array.from(unproven), false, retryCount),
    ]);
  }

  private async scanOnCpu(allQueries: Uint32Array): Promise<void> {
    const { filter } = this.target;
    const groupSize = filter.isUniform ? allQueries.length : 1;
    for (let start = 0; start < allQueries.length; start += groupSize) {
      const group = allQueries.subarray(start, start + groupSize);
      await this.refine(group, this.takeQueries(group), { rows: filter.listRows(group[0]) });
    }
  }

  /** Stores the best results among `candidates`, and lowers the chunk's distances to their k-th. */
  private async refine(group: Uint32Array, queries: Matrix, candidates: CandidateLists): Promise<void> {
    const { refiner, k, radius, isParallel, signal } = this.job;
    const { start, maxDistances } = this.chunk;
    const task = { queries, candidates, k, radius };
    let groupIndex = 0;
    for (const batch of await refiner.refine(this.target.segment.storage, task, isParallel, signal)) {
      const { offsets, distances } = batch;
      for (let i = 0; i < batch.length; i++) {
        const index = group[groupIndex++] - start;
        this.batches[index] = batch;
        this.batchIndices[index] = i;
        if (offsets[i + 1] - offsets[i] < k) continue;
        maxDistances[index] = Math.min(maxDistances[index], distances[offsets[i + 1] - 1]);
      }
    }
  }

  /** The queries with these ascending indices. */
  private takeQueries(group: Uint32Array): Matrix {
    const { queries } = this.job;
    const end = group[group.length - 1] + 1;
    return end - group[0] === group.length ? sliceRows(queries, group[0], end) : takeRows(queries, group);
  }
}
