// The public class: it validates arguments, and owns the device and the workers.
import { checkInteger, checkNumber, checkOptions, type Matrix, type Points, type SparsePoints } from "@knnkit/core";
import { createTypeError, createValueError } from "@knnkit/core/internal";
import type {
  AsyncGraphOptions,
  AsyncSearchOptions,
  NeighborBatch,
  NeighborIndex,
  SearchExecutor,
} from "@knnkit/indexes";
import {
  checkAsyncCallbacks,
  cloneFilterRange,
  computeNeighborGraphWith,
  getCoreCount,
  getIndexAccess,
  type IndexAccess,
  reviveFilter,
  validateBatchIdFilter,
} from "@knnkit/indexes/internal";
import { EUCLIDEAN } from "@knnkit/kernels";
import { getMetricDefinition } from "@knnkit/metrics/internal";
import { DeviceContext } from "./device/device-context";
import { compileKernels } from "./device/kernels";
import { requestDevice } from "./device/request-device";
import { StagingBuffers } from "./device/staging";
import { PointCache } from "./points/point-cache";
import { runBatchSearch } from "./search/batch-search";
import type { DeviceResources } from "./search/find-candidates";
import { Refiner } from "./search/refiner";

/** More workers wait for the thread that feeds them. */
const MAX_DEFAULT_WORKER_COUNT = 12;
const MAX_WORKER_COUNT = 32;

/** The options of `createGpuSearcher`. */
export interface GpuSearcherOptions {
  /** A device to use, which `close` does not destroy. Default: a new one, with the largest buffers that the adapter allows. */
  readonly device?: GPUDevice;
  /** The most device memory for points, in bytes. Beyond it they are uploaded in turns. Default: what the device grants. */
  readonly maxMemoryBytes?: number;
  /** The number of workers that compute exact distances, or 0 for the calling thread. Default: the other cores, up to 12. */
  readonly workers?: number;
  /** The URL of `WORKER_SOURCE`, as for `WorkerPool`. */
  readonly workerUrl?: string | URL;
}

/** Searches batches on a GPU. Its results have the bits of an exact index's. */
export interface GpuSearcher extends SearchExecutor, AsyncDisposable {
  /** Describes the adapter. `isFallbackAdapter` marks a software renderer, which is slower than a search on the CPU. */
  readonly adapterInfo: GPUAdapterInfo;
  /** Resolves to the exact result of `index.neighborGraph`, for the index as it is at the time of the call. */
  neighborGraph(index: NeighborIndex, k: number, options?: AsyncGraphOptions): Promise<NeighborBatch>;
  /** Rejects pending searches, and frees the device memory and the workers. Later searches are rejected too. */
  close(): void;
}

function checkSearchable({ kind, metric }: IndexAccess): void {
  if (kind === "SparseIndex") {
    const message = "the GPU searches dense points; index is a SparseIndex. Use a WorkerPool";
    throw createTypeError("unsupported-option", message, { parameter: "index" });
  }
  const transform = getMetricDefinition(metric)?.createTransform(1, []);
  if (transform?.norm === EUCLIDEAN && transform.preservesOrder) return;
  const name = metric.name || "of this index";
  const message = `the GPU does not support the metric ${name}; it supports euclidean, cosine, innerProduct, mahalanobis and haversine`;
  throw createTypeError("unsupported-option", message, { parameter: "metric" });
}

class WebGpuSearcher implements GpuSearcher {
  readonly adapterInfo: GPUAdapterInfo;
  private readonly pendingSearches = new Set<AbortController>();

  constructor(
    private readonly resources: DeviceResources,
    private readonly refiner: Refiner,
    private readonly ownsDevice: boolean,
  ) {
    const { device, signal } = resources.context;
    this.adapterInfo = device.adapterInfo;
    signal.addEventListener("abort", () => {
      for (const controller of this.pendingSearches) controller.abort(signal.reason);
    });
  }

  async searchBatch(
    index: NeighborIndex,
    points: Points | SparsePoints,
    k: number,
    options: AsyncSearchOptions = {},
  ): Promise<NeighborBatch> {
    checkOptions("GpuSearcher.searchBatch", options, ["include", "exclude", "maxDistance", "signal", "onProgress"]);
    checkAsyncCallbacks(options);
    checkInteger("k", k, 1);
    const access = getIndexAccess(index);
    checkSearchable(access);
    const { maxDistance = Infinity, onProgress } = options;
    const radius = checkNumber(
      "maxDistance",
      maxDistance,
      access.metric.name === "innerProduct" ? -Infinity : 0,
      Infinity,
    );
    const queries = access.validatePoints(points) as Matrix;
    const sharedFilter = validateBatchIdFilter(options, queries.rows);
    const filter =
      sharedFilter &&
      validateBatchIdFilter(reviveFilter(cloneFilterRange(sharedFilter, 0, queries.rows)), queries.rows);
    return this.runAbortably(options.signal, (signal) =>
      runBatchSearch(this.resources, this.refiner, { access, queries, k, radius, filter, signal, onProgress }),
    );
  }

  neighborGraph(index: NeighborIndex, k: number, options: AsyncGraphOptions = {}): Promise<NeighborBatch> {
    return computeNeighborGraphWith(this, index, k, options);
  }

  close(): void {
    const { context } = this.resources;
    context.close();
    this.refiner.close();
    if (this.ownsDevice) context.device.destroy();
  }

  async [Symbol.asyncDispose](): Promise<void> {
    this.close();
  }

  /** Rejects as soon as the caller aborts, the device is lost or the searcher closes. The signal stops the rest. */
  private async runAbortably<Result>(
    callerSignal: AbortSignal | undefined,
    run: (signal: AbortSignal) => Promise<Result>,
  ): Promise<Result> {
    this.resources.context.signal.throwIfAborted();
    callerSignal?.throwIfAborted();
    const controller = new AbortController();
    const { signal } = controller;
    const { promise, resolve, reject } = Promise.withResolvers<Result>();
    const forwardAbort = (): void => controller.abort(callerSignal?.reason);
    signal.addEventListener("abort", () => reject(signal.reason));
    callerSignal?.addEventListener("abort", forwardAbort);
    this.pendingSearches.add(controller);
    run(signal).then(resolve, (error) => controller.abort(error));
    try {
      return await promise;
    } finally {
      this.pendingSearches.delete(controller);
      callerSignal?.removeEventListener("abort", forwardAbort);
    }
  }
}

/**
 * Creates a searcher on the GPU of `navigator.gpu` or, in Node, of the `webgpu` package. Rejects with an
 * `UnsupportedError` if there is none.
 */
export async function createGpuSearcher(options: GpuSearcherOptions = {}): Promise<GpuSearcher> {
  checkOptions("createGpuSearcher", options, ["device", "maxMemoryBytes", "workers", "workerUrl"]);
  const { device: callerDevice, maxMemoryBytes = Infinity, workerUrl } = options;
  checkNumber("maxMemoryBytes", maxMemoryBytes, 1, Infinity);
  const workerCount = options.workers ?? Math.min(getCoreCount() - 1, MAX_DEFAULT_WORKER_COUNT);
  checkInteger("workers", workerCount, 0, MAX_WORKER_COUNT);
  if (callerDevice !== undefined && typeof callerDevice?.createComputePipelineAsync !== "function") {
    throw createValueError("device", "a GPUDevice", callerDevice);
  }
  const device = callerDevice ?? (await requestDevice());
  try {
    const context = new DeviceContext(device, await compileKernels(device));
    const staging = new StagingBuffers(context);
    const points = new PointCache(context, staging, maxMemoryBytes);
    return new WebGpuSearcher({ context, staging, points }, new Refiner(workerCount, workerUrl), !callerDevice);
  } catch (error) {
    if (!callerDevice) device.destroy();
    throw error;
  }
}
