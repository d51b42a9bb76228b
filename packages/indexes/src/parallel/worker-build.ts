// The caller's side of a build on workers. Each build has threads of its own, and terminates them when it settles. So an
// abort takes effect at once, the build's memory is freed at once, and a pool's searches do not wait for it.
import type { Matrix, SparseMatrix } from "@knnkit/core";
import { createError, getTypedArrayName, yieldIfDue, yieldToEventLoop } from "@knnkit/core/internal";
import { Block } from "@knnkit/kernels";
import { deserializeMetric, serializeMetric } from "@knnkit/metrics/internal";
import { getIndexAccess, type IndexAccess } from "../api/index-access";
import type { BuildJob } from "../build/build-index";
import { type CacheReader, findCacheReader } from "../segments/segment";
import { SegmentEntry } from "../segments/segment-entry";
import { allocateRowBlock, isStoredType, type RowBlock } from "../storage/row-blocks";
import { ABSENT, VectorStorage } from "../storage/vector-storage";
import type { BuildRequest, BuiltIndex, BuiltSegment, ByteChunk } from "./build-messages";
import { deserializeError, type WorkerResponse } from "./messages";
import { startThread, type Thread } from "./thread";

/** A block arrives in chunks of this size. Copying one takes about a millisecond. */
const CHUNK_BYTES = 2_097_152;
/** The number of chunks in transit, so that both threads copy at the same time. */
const PIPELINE_DEPTH = 3;

/** The threads that a build may start. */
export interface BuildThreads {
  readonly workerCount: number;
  readonly workerUrl: string | URL | undefined;
  /** Whether a first worker that cannot start is reported as "workers-unavailable", for the caller to do without. */
  readonly isOptional: boolean;
}

/** Whether the points will be one segment with the same values and element type, and in the same order unless it is a tree. */
function mayKeepRows({ emptyIndex, points: { template, rows, cols } }: BuildJob): boolean {
  const { builder } = emptyIndex.segments;
  const shape = { data: template, rows: 0, cols };
  const isConverted = (emptyIndex.convertForStorage(shape) as Matrix).data !== template;
  // Only the trees, which always reorder their rows, have no stages.
  return (
    builder.buildInStages !== undefined && isStoredType(template) && !isConverted && rows <= builder.getCapacity(shape)
  );
}

/** One build on workers. */
export class WorkerBuild {
  /** The coordinator, and then the task workers. */
  private readonly threads: Thread[] = [];
  private readonly taskChannels: MessageChannel[] = [];
  private readonly pendingReplies: ((value: never) => void)[] = [];
  private readonly outcome = Promise.withResolvers<unknown>();
  /** This thread's copy of the points, if they will probably start the result's block. It then need not be sent back. */
  private rowBlock: RowBlock | undefined = undefined;
  private isSettled = false;
  private readonly handleAbort = (): void => this.reject(this.job.signal?.reason);

  constructor(
    private readonly job: BuildJob,
    private readonly options: BuildThreads,
  ) {
    if (job.signal?.aborted) this.handleAbort();
    else job.signal?.addEventListener("abort", this.handleAbort);
  }

  /** The index. */
  get promise(): Promise<unknown> {
    return this.outcome.promise;
  }

  /** Starts the build, unless it has been rejected. */
  start(): void {
    if (this.isSettled) return;
    this.run().then(
      (index) => {
        this.outcome.resolve(index);
        this.markSettled();
      },
      (error) => this.reject(error),
    );
  }

  /** Rejects the build and terminates its threads, unless it has settled. */
  reject(error: unknown): void {
    this.outcome.reject(error);
    this.markSettled();
  }

  private markSettled(): void {
    this.isSettled = true;
    this.job.signal?.removeEventListener("abort", this.handleAbort);
    void this.terminateThreads();
  }

  private terminateThreads(): Promise<unknown> {
    for (const { port2 } of this.taskChannels.splice(0)) port2.close();
    return Promise.all(this.threads.splice(0).map((thread) => thread.terminate()));
  }

  private async run(): Promise<unknown> {
    const { emptyIndex, estimatesCovariance, points, preparedK, createIndex } = this.job;
    if (mayKeepRows(this.job)) this.rowBlock = allocateRowBlock(points.template, points.rows * points.cols);
    await this.startCoordinator();
    await this.sendPoints();
    const { kind, options } = emptyIndex;
    const metric = estimatesCovariance ? "mahalanobis" : serializeMetric(emptyIndex.metric);
    const built = await this.request<BuiltIndex>({ type: "run-build", kind, options, metric, preparedK });
    const index = createIndex(estimatesCovariance ? deserializeMetric(built.metric, undefined) : emptyIndex.metric);
    const access = getIndexAccess(index);
    access.dimension = points.cols;
    const entries = [];
    for (const [i, segment] of built.segments.entries()) entries.push(await this.receiveSegment(access, segment, i));
    access.segments.commit(entries, points.rows);
    // While the system frees the workers' memory, it blocks this thread's allocations, such as those of a first search.
    await this.terminateThreads();
    return index;
  }

  private addThread(onError: (error: Error) => void): Thread {
    const onResponse = (response: WorkerResponse): void => {
      try {
        if (!this.isSettled) this.handleResponse(response);
      } catch (error) {
        this.reject(error);
      }
    };
    const thread: Thread = startThread(this.options.workerUrl, {
      onResponse,
      onError: (error) => this.threads.includes(thread) && onError(error),
    });
    this.threads.push(thread);
    return thread;
  }

  private async startCoordinator(): Promise<void> {
    const { workerCount, isOptional } = this.options;
    const { rows, cols, template } = this.job.points;
    let isStarted = false;
    const handleFailure = (cause: unknown): void =>
      this.reject(
        isOptional && !isStarted ? createError("workers-unavailable", "a worker could not start", { cause }) : cause,
      );
    try {
      this.addThread(handleFailure);
    } catch (error) {
      handleFailure(error);
    }
    for (let i = 1; i < workerCount && typeof SharedArrayBuffer === "function" && !this.isSettled; i++) {
      this.taskChannels.push(new MessageChannel());
    }
    const taskPorts = this.taskChannels.map(({ port1 }) => port1);
    const typeName = getTypedArrayName(template) as string;
    await this.request(
      { type: "start-build", typeName, rows, cols, usesRowBlock: this.rowBlock !== undefined, taskPorts },
      taskPorts,
    );
    isStarted = true;
  }

  private async startTaskWorkers(): Promise<void> {
    for (const { port2: port } of this.taskChannels) {
      this.addThread((error) => this.reject(error)).post({ type: "serve-tasks", port }, [port]);
      await yieldIfDue();
    }
  }

  private handleResponse(response: WorkerResponse): void {
    if (response.type === "reply") this.pendingReplies.shift()?.(response.value as never);
    else if (response.type === "progress") this.job.reportProgress(response.done);
    else if (response.type === "error") this.reject(deserializeError(response));
    else this.startTaskWorkers().catch((error) => this.reject(error));
  }

  /** Resolves to the coordinator's reply. Once the build has settled, it never resolves. */
  private request<Reply>(request: BuildRequest, transfer?: Transferable[]): Promise<Reply> {
    return new Promise((resolve) => {
      this.pendingReplies.push(resolve);
      this.threads[0]?.post(request, transfer);
    });
  }

  /** Calls `transferChunk` for each multiple of `step` below `end`. It takes a buffer, and resolves to it for reuse. */
  private async runPipeline(
    end: number,
    step: number,
    bufferBytes: number,
    transferChunk: (start: number, buffer: ArrayBuffer) => Promise<ByteChunk>,
  ): Promise<void> {
    const transfers: Promise<ByteChunk>[] = [];
    for (let start = 0; start < end; start += step) {
      const reused = transfers.length === PIPELINE_DEPTH ? await transfers.shift() : undefined;
      await yieldIfDue();
      transfers.push(transferChunk(start, reused?.bytes.buffer ?? new ArrayBuffer(bufferBytes)));
    }
    await Promise.all(transfers);
  }

  private sendPoints(): Promise<void> {
    const { rows, cols, template, chunkRowCount, read } = this.job.points;
    const rowBytes = cols * template.BYTES_PER_ELEMENT;
    return this.runPipeline(rows, chunkRowCount, chunkRowCount * rowBytes, (start, buffer) => {
      const { data } = read(start);
      this.rowBlock?.data.set(data, start * cols);
      const bytes = new Uint8Array(buffer, 0, data.byteLength);
      bytes.set(new Uint8Array(data.buffer, data.byteOffset, data.byteLength));
      return this.request({ type: "write-points", offset: start * rowBytes, bytes }, [buffer]);
    });
  }

  private async receiveSegment(
    { segments, dimension, metric }: IndexAccess,
    built: BuiltSegment,
    segmentIndex: number,
  ): Promise<SegmentEntry<Matrix | SparseMatrix>> {
    const rowsBlock = built.storage.idsOffset === ABSENT ? this.rowBlock?.block : undefined;
    const keptSize = rowsBlock?.size ?? 0;
    const block = rowsBlock ?? Block.allocate(0);
    block.extend(built.blockSize);
    await this.runPipeline(block.size - keptSize, CHUNK_BYTES, CHUNK_BYTES, async (start, buffer) => {
      const offset = keptSize + start;
      const bytes = new Uint8Array(buffer, 0, Math.min(CHUNK_BYTES, block.size - offset));
      const chunk = await this.request<ByteChunk>({ type: "read-block", segmentIndex, offset, bytes }, [buffer]);
      block.viewBytes().set(chunk.bytes, offset);
      return chunk;
    });
    await yieldToEventLoop();
    const reader = findCacheReader(segments.builder, built) as CacheReader<Matrix | SparseMatrix>;
    const segment = reader.restore(
      new VectorStorage(built.storage, dimension, metric, block),
      built.state as never,
      false,
    );
    segment.importBuildState?.(built.buildState as never);
    return new SegmentEntry(segment, built.firstId);
  }
}
