// Splits a batch into chunks, of which several are in progress at once: while the CPU refines one, the GPU scans the next.
import type { Matrix, OnProgress } from "@knnkit/core";
import type { NeighborBatch } from "@knnkit/indexes";
import { BatchBuilder, type BatchIdFilter, type IndexAccess, TopKCollector } from "@knnkit/indexes/internal";
import { TILE_SIZE } from "../constants";
import type { DeviceResources } from "./find-candidates";
import type { Refiner } from "./refiner";
import { RowFilter } from "./row-masks";
import { getPairWork } from "./scan-plan";
import { type SearchJob, SegmentSearch, type SegmentTarget } from "./segment-search";

const CONCURRENT_CHUNK_COUNT = 4;
/** A smaller chunk leaves part of a large GPU idle in the first passes. */
const MIN_CHUNK_QUERY_COUNT = 1024;
const MAX_CHUNK_QUERY_COUNT = 4096;
/** Bounds the multiply-adds of a chunk, and so the work that continues on the GPU after an abort. */
const MAX_CHUNK_WORK = 2 ** 40;
/** If no query excludes more ids than this, the search finds that many extra neighbors and needs no mask for each. */
const MAX_OVERSAMPLED_EXCLUSIONS = 256;

/** The validated arguments of a search. */
export interface BatchRequest {
  readonly access: IndexAccess;
  readonly queries: Matrix;
  readonly k: number;
  readonly radius: number;
  /** A private copy of the filter. */
  readonly filter: BatchIdFilter | undefined;
  readonly signal: AbortSignal;
  readonly onProgress: OnProgress | undefined;
}

/** Each query's excluded ids, if all lists are short. */
function getShortExclusions({ include, exclude }: BatchIdFilter = {}): Uint32Array[] | undefined {
  if (Array.isArray(include) || !Array.isArray(exclude)) return undefined;
  const areShort = exclude.every((ids) => ids instanceof Uint32Array && ids.length <= MAX_OVERSAMPLED_EXCLUSIONS);
  return areShort ? (exclude as Uint32Array[]) : undefined;
}

function getChunkSize(queryCount: number, targets: readonly SegmentTarget[]): number {
  // Each chunk uploads the evicted shards again.
  if (targets.some(({ segment }) => segment.shards[0].owner.isStreaming)) return MAX_CHUNK_QUERY_COUNT;
  const queryWork = targets.reduce(
    (sum, { segment }) => sum + segment.storage.size * getPairWork(segment.frame.dimension),
    0,
  );
  const pipelinedCount = Math.max(queryCount / (2 * CONCURRENT_CHUNK_COUNT), MIN_CHUNK_QUERY_COUNT);
  return TILE_SIZE * Math.ceil(Math.min(pipelinedCount, MAX_CHUNK_WORK / queryWork, MAX_CHUNK_QUERY_COUNT) / TILE_SIZE);
}

/** Searches for all queries. Before its first `await`, it copies what it needs of the queries and the index. */
export async function runBatchSearch(
  resources: DeviceResources,
  refiner: Refiner,
  { access, queries, k, radius, filter, signal, onProgress }: BatchRequest,
): Promise<NeighborBatch> {
  const { list, size } = access.segments;
  const queryCount = queries.rows;
  const batch = new BatchBuilder(queryCount, radius === Infinity && !filter ? Math.min(k, size) : 0, onProgress);
  if (queryCount === 0) return batch.finish();
  const exclusions = getShortExclusions(filter);
  const maskFilter = exclusions ? filter?.include && { include: filter.include } : filter;
  const extraCount = exclusions?.reduce((max, ids) => Math.max(max, ids.length), 0) ?? 0;
  const targets = resources.points
    .getSegments(access)
    .map((segment, i) => ({ segment, filter: new RowFilter(list[i], segment.storage, maskFilter) }));
  const queryCopy = refiner.copyQueries(queries, Math.min(k + extraCount, size));
  const job: SearchJob = { ...queryCopy, resources, refiner, k: k + extraCount, radius, signal };
  const limits = { k: job.k, radius, countOnly: false };
  const collector = new TopKCollector();

  async function searchChunk(start: number, end: number): Promise<void> {
    const chunk = { start, maxDistances: new Float64Array(end - start).fill(radius) };
    const searches = targets.map((target) => new SegmentSearch(job, target, chunk));
    // The largest segment comes first, so its k-th distances prune most of the others.
    for (const search of searches) await search.run();
    signal.throwIfAborted();
    for (let query = start; query < end; query++) {
      collector.reset(limits);
      for (const search of searches) search.collect(query, collector);
      collector.finish();
      if (exclusions) for (const id of exclusions[query]) collector.excludeId(id, Infinity);
      collector.count = Math.min(collector.count, k);
      batch.writeResult(query, collector);
    }
    batch.reportProgress(end - start);
  }

  let nextQuery = 0;
  async function searchRemainingChunks(): Promise<void> {
    while (nextQuery < queryCount) {
      const start = nextQuery;
      nextQuery = Math.min(start + getChunkSize(queryCount, targets), queryCount);
      await searchChunk(start, nextQuery);
    }
  }

  await Promise.all(Array.from({ length: CONCURRENT_CHUNK_COUNT }, searchRemainingChunks));
  refiner.releaseQueries(queryCopy);
  return batch.finish();
}
