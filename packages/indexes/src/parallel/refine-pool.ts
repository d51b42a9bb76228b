// Refines candidate lists on worker threads, which read the vectors from shared memory.
import { createError } from "@knnkit/core/internal";
import { serializeMetric } from "@knnkit/metrics/internal";
import { NeighborBatch } from "../api/results";
import type { RefineTask } from "../query/refine-batch";
import type { VectorStorage } from "../storage/vector-storage";
import { deserializeError, type RefineRequest, type WorkerResponse } from "./messages";
import { startThread, type Thread } from "./thread";

interface RefineWorker {
  readonly thread: Thread;
  /** The tasks that were posted and have no response yet, the oldest first. */
  readonly pending: PromiseWithResolvers<NeighborBatch>[];
  /** The storage that the worker keeps from its last task. */
  storage: WeakRef<VectorStorage> | undefined;
}

/** Workers that start at their first task, and never keep an idle process alive. */
export class RefinePool {
  private workers: RefineWorker[] = [];
  private taskCount = 0;
  /** An idle worker collects no garbage, so only its termination frees the memory of a discarded index. */
  private readonly finalizer = new FinalizationRegistry<void>(() => {
    if (this.workers.every(({ pending }) => pending.length === 0)) this.close();
  });

  /** `workerUrl` is as for `WorkerPool`. */
  constructor(
    readonly workerCount: number,
    private readonly workerUrl: string | URL | undefined,
  ) {}

  /** Runs `refineBatch` on the next worker. Arrays that are not in shared memory are copied, with their whole buffers. */
  refine(storage: VectorStorage, task: RefineTask): Promise<NeighborBatch> {
    const workerIndex = this.taskCount++ % this.workerCount;
    if (this.workers.length === 0) this.startWorkers();
    const worker = this.workers[workerIndex];
    const replica = worker.storage?.deref() === storage ? undefined : this.shareStorage(storage);
    worker.thread.post({ type: "refine", replica, task });
    worker.storage = new WeakRef(storage);
    if (worker.pending.push(Promise.withResolvers()) === 1) worker.thread.setKeepAlive(true);
    return worker.pending[worker.pending.length - 1].promise;
  }

  /** Terminates the workers and rejects their tasks with `reason`. A later task starts new workers. */
  close(reason: unknown = createError("closed", "the pool was closed")): void {
    for (const { thread, pending } of this.workers) {
      thread.terminate();
      for (const { reject } of pending.splice(0)) reject(reason);
    }
    this.workers = [];
  }

  private shareStorage(storage: VectorStorage): RefineRequest["replica"] {
    this.finalizer.unregister(storage);
    this.finalizer.register(storage, undefined, storage);
    const { cols, metric } = storage;
    return { storage: storage.shareWithWorkers(this.workerCount), cols, metric: serializeMetric(metric) };
  }

  private startWorkers(): void {
    const workers: RefineWorker[] = [];
    this.workers = workers;
    try {
      for (let i = 0; i < this.workerCount; i++) {
        const thread = startThread(this.workerUrl, {
          onResponse: (response) => settleOldestTask(workers[i], response),
          onError: (error) => this.workers === workers && this.close(error),
        });
        thread.setKeepAlive(false);
        workers.push({ thread, pending: [], storage: undefined });
      }
    } catch (error) {
      this.close(error);
      throw error;
    }
  }
}

function settleOldestTask(worker: RefineWorker, response: WorkerResponse): void {
  const task = worker.pending.shift();
  if (worker.pending.length === 0) worker.thread.setKeepAlive(false);
  if (response.type === "result") task?.resolve(new NeighborBatch(response.offsets, response.ids, response.distances));
  if (response.type !== "error") return;
  worker.storage = undefined;
  task?.reject(deserializeError(response));
}
