// Runs the requests of `SearchSteps`: synchronously, on a `SearchExecutor`, or on this thread with pauses.

import { checkFunction, checkOptions, type OnProgress, type Points, type PredictOptions } from "@knnkit/core";
import { createValueError, MutationGuard } from "@knnkit/core/internal";
import type { SearchExecutor } from "@knnkit/indexes";
import { searchBatchWithTies } from "@knnkit/indexes/internal";
import type { NeighborLists, SearchPacing, SearchRequest, SearchSteps } from "./search-task";

/** The target time between two pauses. A browser makes a pause last 4 ms. */
const TIME_SLICE_MS = 25;
/** A request has at most this many times the queries of the one before. */
const MAX_SLICE_GROWTH = 4;

/** The options that say where an asynchronous search runs. */
export interface ExecutionOptions {
  /** The `WorkerPool` that searches. Default: none, so this thread searches and pauses between slices of the queries. */
  readonly pool?: SearchExecutor;
  /** The GPU searcher that searches for the k nearest. A radius search goes to `pool`, or stays on this thread. */
  readonly gpu?: SearchExecutor;
  /** Rejects the call with the signal's reason, and stops the work. */
  readonly signal?: AbortSignal;
}

/** The options of `predictAsync`. */
export interface AsyncPredictOptions extends PredictOptions, ExecutionOptions {}

/** A search that has not started. */
export type SearchJob<Result> = (pacing: SearchPacing, onProgress?: OnProgress) => SearchSteps<Result>;

function searchInline({ index, queries, k, maxTiedCount, radius, filter, onProgress }: SearchRequest): NeighborLists {
  const points = queries as Points;
  if (maxTiedCount) return searchBatchWithTies(index, points, k, maxTiedCount, onProgress);
  return radius === undefined
    ? index.searchBatch(points, k, { filter, onProgress })
    : index.withinBatch(points, radius, { filter, onProgress });
}

/** Sends `request` to an executor. Returns undefined if none can run it: a filter function stays on this thread. */
function submitRequest(
  request: SearchRequest,
  { pool, gpu, signal }: ExecutionOptions,
): Promise<NeighborLists> | undefined {
  const { index, queries, k, radius, filter, onProgress } = request;
  if (filter) return undefined;
  if (radius === undefined) return (gpu ?? pool)?.searchBatch(index, queries, k, { signal, onProgress });
  return [gpu, pool]
    .find((executor) => executor?.withinBatch)
    ?.withinBatch?.(index, queries, radius, { signal, onProgress });
}

function checkExecutionOptions({ pool, gpu, signal }: ExecutionOptions): void {
  if (pool !== undefined && typeof pool?.searchBatch !== "function")
    throw createValueError("pool", "a WorkerPool", pool);
  if (gpu !== undefined && typeof gpu?.searchBatch !== "function") throw createValueError("gpu", "a GPU searcher", gpu);
  if (signal !== undefined && typeof signal?.throwIfAborted !== "function")
    throw createValueError("signal", "an AbortSignal", signal);
}

/** Runs `job` to completion on this thread. */
export function runSearch<Result>(job: SearchJob<Result>, options: PredictOptions = {}): Result {
  checkOptions("a prediction", options, ["onProgress"]);
  const steps = job({ maxQueryCount: Infinity }, checkFunction("onProgress", options.onProgress));
  let step = steps.next();
  while (!step.done) step = steps.next(searchInline(step.value));
  return step.value;
}

/** Runs `job` without blocking this thread for long. Everything that may call a callback runs under `guard`. */
export async function runSearchAsync<Result>(
  job: SearchJob<Result>,
  options: AsyncPredictOptions,
  guard: MutationGuard = new MutationGuard(),
): Promise<Result> {
  checkOptions("predictAsync", options, ["pool", "gpu", "signal", "onProgress"]);
  checkExecutionOptions(options);
  const { signal } = options;
  const onProgress = checkFunction("onProgress", guard.wrapProgress(options).onProgress);
  const pacing = { maxQueryCount: (options.gpu ?? options.pool) ? Infinity : 1, isAsynchronous: true };
  signal?.throwIfAborted();
  const steps = job(pacing, onProgress);
  let step = guard.run(() => steps.next());
  for (let lastPauseTime = performance.now(); !step.done; ) {
    const request = step.value;
    const startTime = performance.now();
    const pending = submitRequest(request, options);
    const lists = pending ? await pending : guard.run(() => searchInline(request));
    if (!pending) {
      const now = performance.now();
      pacing.maxQueryCount = Math.ceil(
        request.queries.rows * Math.min(MAX_SLICE_GROWTH, TIME_SLICE_MS / (now - startTime)),
      );
      // The pause precedes the next request, whose filter must account for points that are added meanwhile.
      if (now - lastPauseTime >= TIME_SLICE_MS / 2) {
        await new Promise((resolve) => setTimeout(resolve));
        lastPauseTime = performance.now();
      }
    }
    signal?.throwIfAborted();
    step = guard.run(() => steps.next(lists));
  }
  return step.value;
}
