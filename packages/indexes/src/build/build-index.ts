// The static `build` method of every index class. It chooses between worker threads and stages on the calling thread.
//
// This file must not import the pool, whose worker script would then be in every bundle. The pool's module registers
// itself here. Where modules are not bundled, a build loads that module through an import that bundlers leave alone.
import { checkInteger, checkOptions, type Points } from "@knnkit/core";
import { createValueError, hasErrorCode, yieldIfDue } from "@knnkit/core/internal";
import type { Metric } from "@knnkit/metrics";
import { getMetricDefinition } from "@knnkit/metrics/internal";
import { getIndexAccess, type IndexAccess } from "../api/index-access";
import { DEFAULT_PREPARED_K, type IndexOptions, type PrepareOptions } from "../api/neighbor-index";
import { type AsyncOptions, checkAsyncCallbacks, type SearchExecutor } from "../api/search-executor";
import { createPointChunks, type PointChunks } from "./point-chunks";
import { buildIndexInStages, type IndexConstructor } from "./staged-build";

/** The options that `build` takes besides those of the constructor. `onProgress` counts points. */
export interface BuildOptions extends AsyncOptions {
  /** A `WorkerPool`. The build uses up to `pool.workers` threads. Default: one temporary worker. */
  readonly pool?: SearchExecutor & { readonly workers: number };
  /** Also builds and calibrates all that searches for `k` neighbors would otherwise do on demand. */
  readonly prepare?: Pick<PrepareOptions, "k">;
}

/** A build for worker threads. */
export interface BuildJob {
  /** An index without points that has the class and the options. */
  readonly emptyIndex: IndexAccess;
  /** Whether the metric is "mahalanobis", whose covariance the worker estimates. */
  readonly estimatesCovariance: boolean;
  readonly points: PointChunks;
  readonly preparedK: number | undefined;
  readonly signal: AbortSignal | undefined;
  /** Receives the completed fraction. */
  reportProgress(fraction: number): void;
  /** Creates the index, without points, that adopts the segments. */
  createIndex(metric: Metric): unknown;
}

/** Runs builds on worker threads. */
export interface WorkerBuilder {
  /** Whether `value` is a `WorkerPool`. */
  isPool(value: unknown): boolean;
  /** Resolves to the index. Without a pool it uses one worker, and rejects with "workers-unavailable" if none starts. */
  build(job: BuildJob, pool: unknown): Promise<unknown>;
}

/** Points within both limits are built in less time than a worker takes to start. */
const MAX_INLINE_BUILD = { rowCount: 1024, valueCount: 16_384 };
const POOL_MODULE = ["@knnkit/indexes", "parallel"];

let workerBuilder: WorkerBuilder | undefined;
let poolModuleImport: Promise<unknown> | undefined;

/** Lets builds use worker threads. */
export function registerWorkerBuilder(builder: WorkerBuilder): void {
  workerBuilder = builder;
}

async function findWorkerBuilder(): Promise<WorkerBuilder | undefined> {
  if (workerBuilder) return workerBuilder;
  poolModuleImport ??= import(/* webpackIgnore: true */ /* @vite-ignore */ POOL_MODULE.join("/")).catch(() => {});
  await poolModuleImport;
  await yieldIfDue();
  return workerBuilder;
}

function checkPreparedK(prepare: BuildOptions["prepare"]): number | undefined {
  if (prepare === undefined) return undefined;
  checkOptions("prepare", prepare, ["k"]);
  return checkInteger("prepare.k", prepare.k ?? DEFAULT_PREPARED_K, 1);
}

/** Returns undefined unless a worker can build the segments and send them back, and the build is long enough for that. */
function getChunksForWorker({ metric, segments }: IndexAccess, points: unknown): PointChunks | undefined {
  if (!getMetricDefinition(metric) || !segments.builder.cacheReaders?.length) return undefined;
  const chunks = createPointChunks(points as Points);
  const { rows, cols } = chunks;
  return rows > MAX_INLINE_BUILD.rowCount || rows * cols > MAX_INLINE_BUILD.valueCount ? chunks : undefined;
}

/** Builds an index of `IndexClass` without blocking the event loop. */
export async function buildIndex<Index>(
  IndexClass: IndexConstructor<Index>,
  points: unknown,
  options: IndexOptions & BuildOptions = {},
): Promise<Index> {
  // The constructor validates the names.
  checkOptions("build", options, Object.keys(options ?? {}) as []);
  const { pool, signal, onProgress, prepare, ...indexOptions } = options;
  checkAsyncCallbacks(options);
  if (pool !== undefined && !workerBuilder?.isPool(pool)) throw createValueError("pool", "a WorkerPool", pool);
  const preparedK = checkPreparedK(prepare);
  const estimatesCovariance = options.metric === "mahalanobis";
  const createIndex = (metric: IndexOptions["metric"]): Index => new IndexClass([], { ...indexOptions, metric });
  const emptyIndex = getIndexAccess(createIndex(estimatesCovariance ? undefined : options.metric));
  signal?.throwIfAborted();

  const total = Array.isArray(points) ? points.length : (points as { rows: number })?.rows;
  let reportedCount = 0;
  function reportProgress(fraction: number): void {
    const done = Math.min(Math.round(fraction * total), total - 1);
    if (done <= reportedCount) return;
    reportedCount = done;
    onProgress?.({ done, total });
  }

  let index: Index | undefined;
  const chunks = getChunksForWorker(emptyIndex, points);
  const builder = chunks && (workerBuilder ?? (await findWorkerBuilder()));
  if (chunks && builder) {
    const job = { emptyIndex, estimatesCovariance, points: chunks, preparedK, signal, reportProgress, createIndex };
    try {
      index = (await builder.build(job, pool)) as Index;
    } catch (error) {
      if (!hasErrorCode(error, "workers-unavailable")) throw error;
    }
  }
  for (const stages = buildIndexInStages(IndexClass, points, indexOptions, preparedK); !index; ) {
    await yieldIfDue();
    signal?.throwIfAborted();
    const stage = stages.next();
    if (stage.done) index = stage.value;
    else reportProgress(stage.value);
  }
  onProgress?.({ done: total, total });
  signal?.throwIfAborted();
  return index;
}
