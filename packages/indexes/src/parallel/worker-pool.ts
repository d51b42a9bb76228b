// Batch searches on a pool of workers. Each worker keeps a replica of an index until the index changes or is garbage
// collected. Where `SharedArrayBuffer` exists, the replicas of a large index share its block.
import { checkInteger, checkNumber, checkOptions, type Points, type SparsePoints } from "@knnkit/core";
import { createError, createTypeError } from "@knnkit/core/internal";
import { getMetricDefinition } from "@knnkit/metrics/internal";
import { checkResultCount } from "../api/batch-builder";
import { type AsyncGraphOptions, computeNeighborGraphWith } from "../api/executor-graph";
import { cloneFilterRange, isUniformFilter, validateBatchIdFilter } from "../api/id-filter";
import { getIndexAccess, type IndexAccess } from "../api/index-access";
import type { NeighborIndex } from "../api/neighbor-index";
import type { NeighborBatch } from "../api/results";
import {
  type AsyncOptions,
  type AsyncSearchOptions,
  type AsyncWithinOptions,
  checkAsyncCallbacks,
  type SearchExecutor,
} from "../api/search-executor";
import { type BuildJob, registerWorkerBuilder } from "../build/build-index";
import { SearchParameters } from "../query/search-parameters";
import { inspectQueries } from "../segments/merged-search";
import { createSnapshot, getSnapshotRevision } from "./index-snapshot";
import { deserializeError, type SearchRequest, type WorkerResponse } from "./messages";
import { PendingSearch } from "./pending-search";
import { getCoreCount, startThread, type Thread } from "./thread";
import { WorkerBuild } from "./worker-build";

/** The options of `WorkerPool`. */
export interface PoolOptions {
  /** The number of workers. Default: one for each core. */
  readonly workers?: number;
  /** The URL of `WORKER_SOURCE`, for a page whose Content Security Policy blocks workers from blob URLs. */
  readonly workerUrl?: string | URL;
}

const MAX_WORKER_COUNT = 256;
/** A chunk holds at most about this many query values and neighbors. Larger chunks are searched with better locality. */
const CHUNK_VALUE_COUNT = 8_000_000;
/** The assumed number of stored values in a sparse query. */
const SPARSE_ROW_VALUE_COUNT = 64;
/** Without shared memory a running chunk cannot be cancelled, so there are this many times more chunks. */
const UNCANCELLABLE_CHUNK_FACTOR = 8;
const COMMON_OPTION_NAMES = ["include", "exclude", "signal", "onProgress"] as const;

/** The workers' replicas of one index at one revision. */
interface IndexReplica {
  readonly key: number;
  readonly revision: string;
  readonly threads: readonly Thread[];
  /** The number of tasks that need it, plus 1 while it is the latest replica of its index. */
  referenceCount: number;
}

/** One chunk of a search. */
interface SearchTask {
  readonly search: PendingSearch;
  readonly chunkIndex: number;
  readonly replica: IndexReplica;
  readonly request: SearchRequest;
}

function releaseReplica(replica: IndexReplica): void {
  if (--replica.referenceCount > 0) return;
  for (const thread of replica.threads) thread.post({ type: "drop", key: replica.key });
}

function checkAsyncOptions<Options extends AsyncOptions>(
  owner: string,
  options: Options,
  knownNames: readonly (keyof Options & string)[],
): void {
  if ((options as { filter?: unknown })?.filter !== undefined) {
    const message = `${owner} does not support options.filter: functions cannot be sent to worker threads. Use include or exclude`;
    throw createTypeError("unsupported-option", message, { parameter: "filter" });
  }
  checkOptions(owner, options, knownNames);
  checkAsyncCallbacks(options);
}

/** Searches batches on worker threads. They start at the first search, and never keep an idle process alive. */
export class WorkerPool implements SearchExecutor {
  /** The number of workers. */
  readonly workers: number;
  private readonly workerUrl: string | URL | undefined;
  private threads: Thread[] = [];
  /** The current task of each thread. */
  private runningTasks: (SearchTask | undefined)[] = [];
  private queuedTasks: SearchTask[] = [];
  private readonly replicas = new WeakMap<IndexAccess, IndexReplica>();
  private readonly finalizer = new FinalizationRegistry(releaseReplica);
  private nextReplicaKey = 0;
  /** The running build, and then those that wait for it. */
  private readonly builds = new Set<WorkerBuild>();

  static {
    registerWorkerBuilder({
      isPool: (value) => value instanceof WorkerPool,
      build: (job, pool) => ((pool as WorkerPool) ?? new WorkerPool({ workers: 1 })).enqueueBuild(job, !pool),
    });
  }

  /** Creates a pool without starting its workers. */
  constructor(options: PoolOptions = {}) {
    checkOptions("WorkerPool", options, ["workers", "workerUrl"]);
    const workerCount = options.workers ?? Math.min(getCoreCount(), MAX_WORKER_COUNT);
    this.workers = checkInteger("workers", workerCount, 1, MAX_WORKER_COUNT);
    this.workerUrl = options.workerUrl;
  }

  /** Resolves to the result of `index.searchBatch`, for the points and the index as they are at the time of the call. */
  async searchBatch(
    index: NeighborIndex,
    points: Points | SparsePoints,
    k: number,
    options: AsyncSearchOptions = {},
  ): Promise<NeighborBatch> {
    checkAsyncOptions("WorkerPool.searchBatch", options, [...COMMON_OPTION_NAMES, "maxDistance"]);
    if (options.maxDistance !== undefined) checkNumber("maxDistance", options.maxDistance, -Infinity, Infinity);
    return this.enqueueSearch(getIndexAccess(index), points, checkInteger("k", k, 1), options.maxDistance, options);
  }

  /** Resolves to the result of `index.neighborGraph`, for the index as it is at the time of the call. */
  neighborGraph(index: NeighborIndex, k: number, options: AsyncGraphOptions = {}): Promise<NeighborBatch> {
    return computeNeighborGraphWith(this, index, k, options);
  }

  /** Resolves to the result of `index.withinBatch`, for the points and the index as they are at the time of the call. */
  async withinBatch(
    index: NeighborIndex,
    points: Points | SparsePoints,
    radius: number,
    options: AsyncWithinOptions = {},
  ): Promise<NeighborBatch> {
    checkAsyncOptions("WorkerPool.withinBatch", options, COMMON_OPTION_NAMES);
    checkNumber("radius", radius, -Infinity, Infinity);
    return this.enqueueSearch(getIndexAccess(index), points, Infinity, radius, options);
  }

  /** Terminates the workers, frees their replicas and rejects pending searches and builds. A later call starts new workers. */
  close(): void {
    const error = createError("closed", "the pool was closed");
    this.terminateWorkers(error);
    for (const build of this.builds) build.reject(error);
  }

  /** Calls `close`, for `await using`. */
  async [Symbol.asyncDispose](): Promise<void> {
    this.close();
  }

  private async enqueueBuild(job: BuildJob, isOptional: boolean): Promise<unknown> {
    const { builds, workers: workerCount, workerUrl } = this;
    const build = new WorkerBuild(job, { workerCount, workerUrl, isOptional });
    if (builds.add(build).size === 1) build.start();
    try {
      return await build.promise;
    } finally {
      const [runningBuild, nextBuild] = builds;
      builds.delete(build);
      if (build === runningBuild) nextBuild?.start();
    }
  }

  private enqueueSearch(
    access: IndexAccess,
    points: unknown,
    k: number,
    radius: number | undefined,
    options: AsyncWithinOptions,
  ): Promise<NeighborBatch> {
    const { segments, metric } = access;
    if (!getMetricDefinition(metric)) {
      const message = `WorkerPool does not support the metric function ${metric.name || "of this index"}: functions cannot be sent to worker threads`;
      throw createTypeError("unsupported-option", message, { parameter: "metric" });
    }
    options.signal?.throwIfAborted();
    const allQueries = access.validatePoints(points);
    const { rows: queryCount } = allQueries;
    const filter = validateBatchIdFilter(options, queryCount);
    const resultLength = k === Infinity ? 1 : Math.min(k, segments.size);
    if (radius === undefined && !filter) checkResultCount(queryCount * resultLength);
    segments.prepareForQueries(queryCount, k);
    const parameters = Object.assign(new SearchParameters(), { k, radius: radius ?? Infinity });
    if (queryCount > 0) inspectQueries(segments, allQueries, parameters, isUniformFilter(filter) ? filter : undefined);

    const replica = this.getReplica(access);
    const rowValueCount = "data" in allQueries ? allQueries.cols : SPARSE_ROW_VALUE_COUNT;
    const chunkCount = this.getChunkCount(queryCount, rowValueCount + resultLength);
    const search = new PendingSearch(queryCount, chunkCount, options);
    const { cancelFlag } = search;
    for (let chunkIndex = 0; chunkIndex < chunkCount; chunkIndex++) {
      const [start, end] = [search.getChunkStart(chunkIndex), search.getChunkStart(chunkIndex + 1)];
      const queries = segments.builder.join([segments.builder.slice(allQueries, start, end)]);
      const idFilter = filter ? cloneFilterRange(filter, start, end) : {};
      const request = { type: "search", key: replica.key, queries, k, radius, idFilter, cancelFlag } as const;
      replica.referenceCount++;
      this.queuedTasks.push({ search, chunkIndex, replica, request });
      this.dispatchTasks();
    }
    if (radius === undefined && !filter) search.allocateResult(resultLength);
    return search.promise;
  }

  private getChunkCount(queryCount: number, valuesPerQuery: number): number {
    const chunksPerWorker = Math.ceil((queryCount * valuesPerQuery) / CHUNK_VALUE_COUNT / this.workers);
    const factor = typeof SharedArrayBuffer === "function" ? 1 : UNCANCELLABLE_CHUNK_FACTOR;
    return Math.max(Math.min(this.workers * chunksPerWorker * factor, queryCount), 1);
  }

  /** The current replica of an index. It is posted to the workers if they have none. */
  private getReplica(access: IndexAccess): IndexReplica {
    if (this.threads.length === 0) this.startWorkers();
    const { threads } = this;
    const revision = getSnapshotRevision(access);
    const previous = this.replicas.get(access);
    if (previous?.revision === revision && previous.threads === threads) return previous;
    const replica = { key: this.nextReplicaKey++, revision, threads, referenceCount: 1 };
    const snapshot = createSnapshot(access, this.workers);
    for (const thread of threads) thread.post({ type: "load", key: replica.key, snapshot });
    if (previous && this.finalizer.unregister(previous)) releaseReplica(previous);
    this.replicas.set(access, replica);
    this.finalizer.register(access, replica, replica);
    return replica;
  }

  private startWorkers(): void {
    const threads: Thread[] = [];
    this.threads = threads;
    try {
      for (let i = 0; i < this.workers; i++) {
        // Terminated workers may still deliver events, which are ignored.
        threads[i] = startThread(this.workerUrl, {
          onResponse: (response) => this.threads === threads && this.handleResponse(i, response),
          onError: (error) => this.threads === threads && this.terminateWorkers(error),
        });
        threads[i].setKeepAlive(false);
      }
    } catch (error) {
      this.terminateWorkers(error);
      throw error;
    }
  }

  private terminateWorkers(reason: unknown): void {
    for (const thread of this.threads) thread.terminate();
    for (const task of [...this.runningTasks, ...this.queuedTasks]) task?.search.reject(reason);
    this.threads = [];
    this.runningTasks = [];
    this.queuedTasks = [];
  }

  private handleResponse(threadIndex: number, response: WorkerResponse): void {
    const { search, chunkIndex, replica } = this.runningTasks[threadIndex] as SearchTask;
    if (response.type === "progress") {
      search.updateChunk(chunkIndex, response.done);
      return;
    }
    this.runningTasks[threadIndex] = undefined;
    releaseReplica(replica);
    if (response.type === "error") search.reject(deserializeError(response));
    this.dispatchTasks();
    if (response.type === "result") search.updateChunk(chunkIndex, response.offsets.length - 1, response);
  }

  /** Posts to each idle worker the next task whose search has not settled. */
  private dispatchTasks(): void {
    this.threads.forEach((thread, i) => {
      while (!this.runningTasks[i] && this.queuedTasks.length > 0) {
        const task = this.queuedTasks.shift() as SearchTask;
        if (task.search.isSettled) {
          releaseReplica(task.replica);
          continue;
        }
        this.runningTasks[i] = task;
        const arrays = Object.values(task.request.queries).filter(ArrayBuffer.isView);
        thread.post(
          task.request,
          arrays.map(({ buffer }) => buffer as ArrayBuffer),
        );
      }
      thread.setKeepAlive(this.runningTasks[i] !== undefined);
    });
  }
}
