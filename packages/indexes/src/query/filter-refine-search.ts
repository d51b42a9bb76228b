// Filter and refine. A generator lists the points that may be near, and their exact distances go to a collector.
//
// A query first gets a speculative pass, in which the generator lowers the pruning threshold to its own estimate of the
// k-th distance. The result is proven if the exact k-th distance is within that threshold, since then no pruned point can
// be as near. Otherwise the query gets an exact pass, whose threshold starts from what is known and falls only with exact
// distances. So exactness depends only on the generator's lower bounds.
import type { Matrix } from "@knnkit/core";
import {
  ABSOLUTE_TOLERANCE,
  type KernelHost,
  type LinearMemory,
  MAX_SORTED_CANDIDATES,
  RELATIVE_TOLERANCE,
} from "@knnkit/kernels";
import type { TransformBatch } from "@knnkit/metrics/internal";
import type { VectorStorage } from "../storage/vector-storage";
import { CandidateBuffer } from "./candidate-buffer";
import type { CandidateGenerator, SearchState } from "./candidate-generator";
import { ObjectPool } from "./object-pool";
import { CandidateRefiner } from "./refine";
import { type ResultHandler, SearchParameters } from "./search-parameters";
import { planSearch, SearchPlan } from "./search-plan";
import { TopKCollector } from "./top-k-collector";
import { WasmResultBuffer } from "./wasm-result-buffer";

/** Collector 0 serves the speculative pass, and collector `i + 1` buffer `i` of the exact pass. */
const collectorPool = /* @__PURE__ */ new ObjectPool<TopKCollector[]>(() => [new TopKCollector()]);
const NO_COLLECTORS: TopKCollector[] = [];

/** One running search of a segment. Instances are reused, so that a single query allocates nothing. */
export class FilterRefineSearch implements KernelHost, SearchState {
  memory!: LinearMemory;
  blockAddress = 0;
  transformedQueriesAddress = 0;
  parameters: SearchParameters = new SearchParameters();
  /** The index in the batch of the first loaded query. */
  private chunkStart = 0;
  /** The address of the uint32 indices of the speculative buffers that the kernel did not finalize. */
  private pendingAddress = 0;
  private sortScratchAddress = 0;
  private queryRadiusTerms: Float64Array = new Float64Array(1);
  private collectors: TopKCollector[] = NO_COLLECTORS;
  private readonly plan = new SearchPlan();
  private readonly speculativeBuffers = new CandidateBuffer();
  private readonly exactBuffers = new CandidateBuffer();
  private readonly refiner: CandidateRefiner;
  private readonly singleQueryBatch: TransformBatch | undefined;

  constructor(private readonly storage: VectorStorage) {
    this.refiner = new CandidateRefiner(storage);
    this.singleQueryBatch = storage.transform.map && storage.createTransformBatch(1, true);
  }

  /** Writes the result of each query to `handler`. */
  run(generator: CandidateGenerator, queries: Matrix, parameters: SearchParameters, handler: ResultHandler): void {
    const { block } = this.storage;
    const memory = block.open(this);
    this.collectors = collectorPool.acquire();
    try {
      this.memory = memory;
      this.blockAddress = block.base;
      this.parameters = parameters;
      planSearch(this.storage, generator, parameters, queries.rows, handler.fixedLength, this.plan);
      this.runChunks(generator, queries, handler);
    } finally {
      for (let i = Math.min(queries.rows, this.collectors.length - 1); i >= 0; i--) this.collectors[i].shrink();
      collectorPool.release();
      block.close(memory);
    }
  }

  flush(buffer: number): void {
    const { exactBuffers: buffers, refiner } = this;
    const collector = this.collectors[1 + (buffer - buffers.address) / buffers.stride];
    refiner.refine(buffers, buffer, 1);
    refiner.collect(buffers, buffer, collector);
    collector.updateThreshold();
    this.resetBuffer(buffers, buffer, buffers.getQueryIndex(buffer), collector);
  }

  distance(memory: LinearMemory, queryAddress: number, rowAddress: number, type: number): number {
    return this.refiner.computeDistance(memory, queryAddress, rowAddress, type);
  }

  private allocateBuffers(): void {
    const { memory, plan, refiner } = this;
    const { transform } = this.storage;
    const { chunkSize, groupSize, speculativeK } = plan;
    refiner.open(memory, chunkSize, plan.appliesFilter ? this.parameters.filter : undefined);
    this.transformedQueriesAddress = transform.map
      ? memory.allocate(8 * chunkSize * transform.cols)
      : refiner.queriesAddress;
    if (transform.map && this.queryRadiusTerms.length < chunkSize) this.queryRadiusTerms = new Float64Array(chunkSize);
    this.pendingAddress = memory.allocate(4 * groupSize);
    this.sortScratchAddress = memory.allocate(16 * MAX_SORTED_CANDIDATES);
    this.speculativeBuffers.speculativeK = speculativeK;
    this.speculativeBuffers.allocate(memory, speculativeK > 0 ? groupSize : 0, plan.speculativeCapacity);
    this.exactBuffers.allocate(memory, plan.exactGroupSize, plan.exactCapacity);
  }

  private runChunks(generator: CandidateGenerator, queries: Matrix, target: ResultHandler): void {
    const { memory } = this;
    const { chunkSize, groupSize, speculativeK, canFinalizeInKernel } = this.plan;
    this.allocateBuffers();
    const orderAddress = memory.allocate(4 * chunkSize);
    const results = canFinalizeInKernel
      ? new WasmResultBuffer(memory, chunkSize, this.parameters.k, target)
      : undefined;
    const handler = results ?? target;

    for (let start = 0; start < queries.rows; start += chunkSize) {
      const count = Math.min(chunkSize, queries.rows - start);
      this.loadQueries(queries, start, count);
      const isSorted = count > 1 && generator.sortQueries?.(this, count, orderAddress) === true;
      if (speculativeK > 0) {
        for (let first = 0; first < count; first += groupSize) {
          this.speculativeBuffers.count = Math.min(groupSize, count - first);
          this.runSpeculativePass(generator, isSorted ? orderAddress + 4 * first : 0, first, handler, results);
        }
      } else {
        for (let i = 0; i < count; i++) {
          this.enqueueExactPass(generator, isSorted ? memory.u32[(orderAddress >>> 2) + i] : i, undefined, handler);
        }
      }
      this.runExactPass(generator, handler);
      handler.reportProgress(count);
    }
  }

  /** Speculates for the loaded queries whose indices are at `orderAddress` or, if that is 0, count from `firstQuery`. */
  private runSpeculativePass(
    generator: CandidateGenerator,
    orderAddress: number,
    firstQuery: number,
    handler: ResultHandler,
    results: WasmResultBuffer | undefined,
  ): void {
    const { memory, speculativeBuffers: buffers, parameters, refiner, pendingAddress } = this;
    const { address, count, capacity } = buffers;
    const { kernels } = refiner;
    const collector = this.collectors[0];
    collector.reset(parameters);
    kernels.resetCandidateBuffers(address, count, capacity, orderAddress, firstQuery);
    for (let i = 0; parameters.radius < Infinity && i < count; i++) {
      const buffer = buffers.getAddress(i);
      this.resetBuffer(buffers, buffer, buffers.getQueryIndex(buffer), collector);
    }
    generator.generateCandidates(this, buffers);
    refiner.refine(buffers, address, count);
    if (!generator.generatesInOrder) kernels.sortCandidates(address, count, capacity, this.sortScratchAddress);
    const pendingCount = results ? results.finalize(kernels, buffers, refiner.idsAddress, pendingAddress) : count;
    for (let i = 0; i < pendingCount; i++) {
      const buffer = buffers.getAddress(results ? memory.u32[(pendingAddress >>> 2) + i] : i);
      const query = buffers.getQueryIndex(buffer);
      collector.reset(parameters);
      refiner.collect(buffers, buffer, collector);
      collector.finish();
      const isProven = this.computeSearchRadius(collector, query) <= buffers.getThreshold(buffer);
      if (isProven) handler.writeResult(this.chunkStart + query, collector);
      else this.enqueueExactPass(generator, query, collector, handler);
    }
  }

  /** Queues a query for the exact pass, starting from its speculative k-th distance. Runs the pass if the queue is full. */
  private enqueueExactPass(
    generator: CandidateGenerator,
    query: number,
    speculativeResult: TopKCollector | undefined,
    handler: ResultHandler,
  ): void {
    const { exactBuffers: buffers } = this;
    this.collectors[buffers.count + 1] ??= new TopKCollector();
    const collector = this.collectors[buffers.count + 1];
    collector.reset(this.parameters);
    if (speculativeResult) collector.maxResultDistance = speculativeResult.maxResultDistance;
    this.resetBuffer(buffers, buffers.getAddress(buffers.count++), query, collector);
    if (buffers.count === this.plan.exactGroupSize) this.runExactPass(generator, handler);
  }

  private runExactPass(generator: CandidateGenerator, handler: ResultHandler): void {
    const { exactBuffers: buffers, refiner } = this;
    const { address, count, capacity } = buffers;
    if (count === 0) return;
    generator.generateCandidates(this, buffers);
    refiner.refine(buffers, address, count);
    if (!this.parameters.countOnly) refiner.kernels.sortCandidates(address, count, capacity, this.sortScratchAddress);
    for (let i = 0; i < count; i++) {
      const buffer = buffers.getAddress(i);
      const collector = this.collectors[i + 1];
      refiner.collect(buffers, buffer, collector);
      collector.finish();
      handler.writeResult(this.chunkStart + buffers.getQueryIndex(buffer), collector);
    }
    buffers.count = 0;
  }

  /** Copies `count` queries from row `start` into the memory, and applies the metric's transform. */
  private loadQueries(queries: Matrix, start: number, count: number): void {
    const { memory, storage } = this;
    const { cols, transform } = storage;
    const data = count === queries.rows ? queries.data : queries.data.subarray(start * cols, (start + count) * cols);
    this.chunkStart = start;
    memory.f64.set(data, this.refiner.queriesAddress / 8);
    if (!transform.map) return;
    const batch = count === 1 ? (this.singleQueryBatch as TransformBatch) : storage.createTransformBatch(count, true);
    const batchSize = batch.queryRadiusTerms.length;
    for (let done = 0; done < count; done += batchSize) {
      // The last batch overlaps the previous one, so that every batch is full.
      const first = Math.min(done, count - batchSize);
      batch.source.set(batchSize === count ? data : data.subarray(first * cols, (first + batchSize) * cols));
      transform.map(batch);
      memory.f64.set(batch.target, this.transformedQueriesAddress / 8 + first * transform.cols);
      this.queryRadiusTerms.set(batch.queryRadiusTerms, first);
    }
  }

  /** Empties a buffer, and sets its threshold to the farthest point that `collector` would accept. */
  private resetBuffer(buffers: CandidateBuffer, buffer: number, query: number, collector: TopKCollector): void {
    buffers.reset(buffer, query, this.computeSearchRadius(collector, query));
  }

  /** The maximum distance, in the bounding norm, of a point that `collector` would accept. */
  private computeSearchRadius({ maxResultDistance }: TopKCollector, query: number): number {
    const { transform } = this.storage;
    const radius = transform.computeSearchRadius(maxResultDistance, transform.map ? this.queryRadiusTerms[query] : 0);
    return Math.max(radius, 0) * RELATIVE_TOLERANCE + ABSOLUTE_TOLERANCE;
  }
}
