import { checkResultCount } from "../api/batch-builder";
import { NeighborBatch } from "../api/results";
import type { AsyncOptions } from "../api/search-executor";
import type { BatchArrays } from "./messages";

const PAGE_BYTES = 4096;
/** `allocateResult` touches the pages of at most this many neighbors, which takes about 20 ms. */
const MAX_TOUCHED_COUNT = 4_194_304;

function copyNeighbors({ ids, distances }: BatchArrays, batch: NeighborBatch, firstQuery: number): void {
  batch.ids.set(ids, batch.offsets[firstQuery]);
  batch.distances.set(distances, batch.offsets[firstQuery]);
}

/** One asynchronous search. It collects the results of its chunks, and settles once. */
export class PendingSearch {
  /** Set to 1 on settling, which stops the workers. Absent without shared memory. */
  readonly cancelFlag: Int32Array | undefined =
    typeof SharedArrayBuffer === "function" ? new Int32Array(new SharedArrayBuffer(4)) : undefined;
  isSettled = false;
  private readonly resolvers = Promise.withResolvers<NeighborBatch>();
  private readonly chunkResults: BatchArrays[] = [];
  private readonly chunkProgress: number[] = [];
  private readonly queryCount: number;
  private readonly options: AsyncOptions;
  private readonly chunkCount: number;
  /** The result, if every query has the same number of neighbors. Each chunk is then copied when it arrives. */
  private fixedLengthBatch: NeighborBatch | undefined = undefined;
  private pendingChunkCount: number;
  private readonly handleAbort = (): void => this.reject(this.options.signal?.reason);

  /** `chunkCount` is at least 1. */
  constructor(queryCount: number, chunkCount: number, { signal, onProgress }: AsyncOptions) {
    this.queryCount = queryCount;
    this.chunkCount = chunkCount;
    this.pendingChunkCount = chunkCount;
    this.options = { signal, onProgress };
    signal?.addEventListener("abort", this.handleAbort);
  }

  /** The result of all queries. */
  get promise(): Promise<NeighborBatch> {
    return this.resolvers.promise;
  }

  /** The index of the first query of a chunk. */
  getChunkStart(chunkIndex: number): number {
    return Math.floor((chunkIndex * this.queryCount) / this.chunkCount);
  }

  /** Allocates the result for exactly `length` neighbors of each query. Call it while the workers search. */
  allocateResult(length: number): void {
    const batch = this.createBatch(this.queryCount * length);
    for (let query = 0; query <= this.queryCount; query++) batch.offsets[query] = query * length;
    // The first write to each page costs more than the copy, which would then delay the result.
    for (const array of [batch.ids, batch.distances]) {
      const end = Math.min(array.length, MAX_TOUCHED_COUNT);
      for (let i = 0; i < end; i += PAGE_BYTES / array.BYTES_PER_ELEMENT) array[i] = 0;
    }
    this.fixedLengthBatch = batch;
  }

  /** Records that `doneCount` queries of a chunk are complete, and its result once there is one. */
  updateChunk(chunkIndex: number, doneCount: number, result?: BatchArrays): void {
    if (this.isSettled) return;
    try {
      this.chunkProgress[chunkIndex] = doneCount;
      const { onProgress } = this.options;
      onProgress?.({ done: this.chunkProgress.reduce((sum, count) => sum + count), total: this.queryCount });
      if (!result) return;
      const batch = this.fixedLengthBatch;
      if (batch) copyNeighbors(result, batch, this.getChunkStart(chunkIndex));
      else this.chunkResults[chunkIndex] = result;
      if (--this.pendingChunkCount > 0) return;
      this.resolvers.resolve(batch ?? this.joinResults());
      this.markSettled();
    } catch (error) {
      this.reject(error);
    }
  }

  /** Rejects the search, unless it has settled. */
  reject(error: unknown): void {
    this.resolvers.reject(error);
    this.markSettled();
  }

  private markSettled(): void {
    this.isSettled = true;
    this.options.signal?.removeEventListener("abort", this.handleAbort);
    if (this.cancelFlag) Atomics.store(this.cancelFlag, 0, 1);
  }

  private createBatch(neighborCount: number): NeighborBatch {
    checkResultCount(neighborCount);
    const offsets = new Uint32Array(this.queryCount + 1);
    return new NeighborBatch(offsets, new Uint32Array(neighborCount), new Float64Array(neighborCount));
  }

  private joinResults(): NeighborBatch {
    const batch = this.createBatch(this.chunkResults.reduce((sum, { ids }) => sum + ids.length, 0));
    let query = 0;
    for (const result of this.chunkResults) {
      const start = batch.offsets[query];
      copyNeighbors(result, batch, query);
      for (let i = 1; i < result.offsets.length; i++) batch.offsets[++query] = start + result.offsets[i];
    }
    return batch;
  }
}
