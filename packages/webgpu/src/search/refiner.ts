// The CPU's part of a search: the float64 distances of the candidates, on workers where memory can be shared with them.
import { type Matrix, type NumericTypedArray, sliceRows } from "@knnkit/core";
import { yieldIfDue } from "@knnkit/core/internal";
import type { NeighborBatch } from "@knnkit/indexes";
import { RefinePool, type RefineTask, refineBatch, type VectorStorage } from "@knnkit/indexes/internal";

/** A search that refines fewer values takes a few milliseconds on the calling thread, and starts no workers. */
const MIN_PARALLEL_VALUE_COUNT = 2 ** 22;
/** A smaller task takes less time than its messages. */
const MIN_TASK_VALUE_COUNT = 2 ** 18;
/** A larger task would block its thread for more than about 10 ms. */
const MAX_TASK_VALUE_COUNT = 2 ** 24;
/** The largest buffer of queries that is kept for the next search. */
const MAX_IDLE_BYTES = 2 ** 26;

/** A private copy of the queries of one search. */
export interface QueryCopy {
  readonly queries: Matrix;
  /** Whether the search refines on workers. The queries are then in shared memory. */
  readonly isParallel: boolean;
}

/** Refines the candidates of all searches of one searcher. */
export class Refiner {
  private readonly pool: RefinePool | undefined;
  /** Writing to new memory takes several times as long as to pages that are mapped already. */
  private idleBuffer: SharedArrayBuffer | undefined = undefined;

  constructor(workerCount: number, workerUrl: string | URL | undefined) {
    // Without shared memory, each worker would need a copy of the points.
    const canShare = typeof SharedArrayBuffer === "function";
    this.pool = canShare && workerCount > 0 ? new RefinePool(workerCount, workerUrl) : undefined;
  }

  /** Copies the queries of a search for `k` neighbors. */
  copyQueries({ data, rows, cols }: Matrix, k: number): QueryCopy {
    const isParallel = this.pool !== undefined && data.length * k >= MIN_PARALLEL_VALUE_COUNT;
    const byteLength = data.byteLength;
    let buffer: ArrayBufferLike | undefined = isParallel ? this.idleBuffer : new ArrayBuffer(byteLength);
    if (isParallel) this.idleBuffer = undefined;
    if (!buffer || buffer.byteLength < byteLength) buffer = new SharedArrayBuffer(byteLength);
    const copy = viewLike(data, buffer);
    copy.set(data);
    return { queries: { data: copy, rows, cols }, isParallel };
  }

  /** Keeps the memory of a copy that no worker reads any more. */
  releaseQueries({ queries, isParallel }: QueryCopy): void {
    const { buffer } = queries.data;
    if (isParallel && buffer.byteLength <= MAX_IDLE_BYTES) this.idleBuffer = buffer as SharedArrayBuffer;
  }

  /** The exact results of `task`, as batches of consecutive queries. */
  async refine(
    storage: VectorStorage,
    task: RefineTask,
    isParallel: boolean,
    signal: AbortSignal,
  ): Promise<NeighborBatch[]> {
    const { queries, candidates } = task;
    const valueCount = (candidates.offsets?.[queries.rows] ?? queries.rows * candidates.rows.length) * queries.cols;
    const pool = isParallel && valueCount > MIN_TASK_VALUE_COUNT ? this.pool : undefined;
    const laneCount = Math.min(pool?.workerCount ?? 1, Math.ceil(valueCount / MIN_TASK_VALUE_COUNT)) || 1;
    const queryCount = Math.ceil(queries.rows / Math.max(laneCount, Math.ceil(valueCount / MAX_TASK_VALUE_COUNT)));
    const batches: NeighborBatch[] = [];
    for (let start = 0; start < queries.rows; ) {
      if (start > 0) await yieldIfDue();
      signal.throwIfAborted();
      const results: (NeighborBatch | Promise<NeighborBatch>)[] = [];
      for (; results.length < laneCount && start < queries.rows; start += queryCount) {
        const part = sliceTask(task, start, Math.min(start + queryCount, queries.rows));
        results.push(pool ? pool.refine(storage, part) : refineBatch(storage, part));
      }
      batches.push(...(await Promise.all(results)));
    }
    return batches;
  }

  /** Terminates the workers. */
  close(): void {
    this.pool?.close();
    this.idleBuffer = undefined;
  }
}

/** A view of `buffer` with the length and the element type of `model`, which may be of a subclass such as `Buffer`. */
function viewLike(model: NumericTypedArray, buffer: ArrayBufferLike): NumericTypedArray {
  return new globalThis[model[Symbol.toStringTag] as "Float32Array"](buffer, 0, model.length);
}

/** The task of the queries from `start` up to `end`. Its lists are copies, since posting a view copies its whole buffer. */
function sliceTask(task: RefineTask, start: number, end: number): RefineTask {
  const { rows, offsets } = task.candidates;
  const queries = sliceRows(task.queries, start, end);
  if (!offsets) return { ...task, queries };
  const firstIndex = offsets[start];
  const partOffsets = new Uint32Array(end - start + 1);
  for (let i = start; i <= end; i++) partOffsets[i - start] = offsets[i] - firstIndex;
  return { ...task, queries, candidates: { rows: rows.slice(firstIndex, offsets[end]), offsets: partOffsets } };
}
