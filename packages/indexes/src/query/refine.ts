// Refinement: the exact float64 distances of candidates, with the bits that the metric's own function gives.
import type { Matrix } from "@knnkit/core";
import { createValueError } from "@knnkit/core/internal";
import {
  getElementSize,
  getElementView,
  isComputedInKernel,
  type LinearMemory,
  type MeasureKernels,
  measureModule,
  NO_FORMULA,
} from "@knnkit/kernels";
import { copyRow } from "../segments/segment";
import { ABSENT, type VectorStorage } from "../storage/vector-storage";
import { CandidateBuffer } from "./candidate-buffer";
import { ObjectPool } from "./object-pool";
import type { ResultHandler, SearchParameters } from "./search-parameters";
import { TopKCollector } from "./top-k-collector";

/** `refineCandidates` takes this many candidates more than k at a time, and then lowers the collector's threshold. */
const REFINE_STEP = 128;
/** The maximum number of candidates that it takes at a time. */
const MAX_REFINE_STEP = 4096;

const collectorPool = /* @__PURE__ */ new ObjectPool(() => new TopKCollector());

/** Filters the candidates in buffers, computes their exact distances and passes them to collectors. */
export class CandidateRefiner {
  /** The kernels of the open memory. */
  kernels!: MeasureKernels;
  /** The address of the float64 queries, before the metric's transform. */
  queriesAddress = 0;
  /** The address of each row's id, or 0 if the row is the id. */
  idsAddress = 0;
  private memory!: LinearMemory;
  private blockAddress = 0;
  private filter: SearchParameters["filter"] = undefined;
  private vectors: readonly [query: Float64Array, row: Float64Array] | undefined = undefined;

  constructor(private readonly storage: VectorStorage) {}

  /** Starts a search in `memory`, where the storage's block is open, and allocates memory for `queryCount` queries. */
  open(memory: LinearMemory, queryCount: number, filter: SearchParameters["filter"]): void {
    const { block, cols, idsOffset } = this.storage;
    this.memory = memory;
    this.blockAddress = block.base;
    this.idsAddress = idsOffset === ABSENT ? 0 : block.base + idsOffset;
    this.filter = filter;
    this.kernels = memory.kernels(measureModule);
    this.queriesAddress = memory.allocate(8 * queryCount * cols);
  }

  /** Removes the candidates that fail the filter from `count` buffers, and computes the distances of the others. */
  refine(buffers: CandidateBuffer, firstBuffer: number, count: number): void {
    const { formula, type, cols } = this.storage;
    const { filter, queriesAddress: queries, blockAddress: rows } = this;
    const { stride, capacity } = buffers;
    for (let i = 0; filter && i < count; i++) this.applyFilter(filter, buffers, firstBuffer + i * stride);
    if (formula !== NO_FORMULA) {
      this.kernels.computeCandidateDistances(formula, type, queries, cols, rows, firstBuffer, count, capacity);
    }
    if (isComputedInKernel(formula)) return;
    for (let i = 0; i < count; i++) this.computeMissingDistances(buffers, firstBuffer + i * stride);
  }

  /** Passes the candidates of a refined buffer to `collector`. */
  collect(buffers: CandidateBuffer, buffer: number, collector: TopKCollector): void {
    const { f64, u32 } = this.memory;
    collector.addCandidates(
      f64,
      buffers.getDistancesIndex(buffer),
      u32,
      buffers.getRowsIndex(buffer),
      this.idsAddress === 0 ? ABSENT : this.idsAddress >>> 2,
      buffers.getCandidateCount(buffer),
    );
  }

  /** Calls the metric's function on a float64 query and a row of element `type`, both in `memory`. */
  computeDistance(memory: LinearMemory, queryAddress: number, rowAddress: number, type: number): number {
    this.vectors ??= [new Float64Array(this.storage.cols), new Float64Array(this.storage.cols)];
    const query = this.vectors[0];
    const row = this.vectors[1];
    copyRow(memory.f64, queryAddress / 8, query);
    copyRow(getElementView(memory, type), rowAddress / getElementSize(type), row);
    return this.storage.distance(query, row);
  }

  // Callbacks may search again and so grow the memory: its views are read again after each call.
  private applyFilter(filter: (id: number) => boolean, buffers: CandidateBuffer, buffer: number): void {
    const { memory } = this;
    const rowsIndex = buffers.getRowsIndex(buffer);
    const idsIndex = this.idsAddress >>> 2;
    let keptCount = 0;
    for (let i = 0, count = buffers.getCandidateCount(buffer); i < count; i++) {
      const row = memory.u32[rowsIndex + i];
      if (filter(idsIndex === 0 ? row : memory.u32[idsIndex + row])) memory.u32[rowsIndex + keptCount++] = row;
    }
    buffers.setCandidateCount(buffer, keptCount);
  }

  /** Computes the distances that the kernel has no formula for, or left as NaN. */
  private computeMissingDistances(buffers: CandidateBuffer, buffer: number): void {
    const { memory, blockAddress } = this;
    const { formula, type, cols, rowBytes } = this.storage;
    const distancesIndex = buffers.getDistancesIndex(buffer);
    const rowsIndex = buffers.getRowsIndex(buffer);
    const query = this.queriesAddress + 8 * cols * buffers.getQueryIndex(buffer);
    for (let i = 0, count = buffers.getCandidateCount(buffer); i < count; i++) {
      if (formula !== NO_FORMULA && !Number.isNaN(memory.f64[distancesIndex + i])) continue;
      const distance = this.computeDistance(memory, query, blockAddress + memory.u32[rowsIndex + i] * rowBytes, type);
      memory.f64[distancesIndex + i] = distance;
    }
  }
}

/** The candidates of a batch of queries, as positions in a segment's storage. One query's rows must be distinct. */
export interface CandidateLists {
  /** The rows of all queries, one list after another. */
  readonly rows: Uint32Array;
  /** Query `i` has `rows` from `offsets[i]` up to `offsets[i + 1]`. Without offsets, every query has all of `rows`. */
  readonly offsets?: ArrayLike<number>;
}

/**
 * Writes to `handler`, for each of the validated `queries`, the exact result among its candidates: in local ids, by
 * distance and then id, with the k, radius and filter of `parameters`.
 */
export function refineCandidates(
  storage: VectorStorage,
  queries: Matrix,
  { rows, offsets }: CandidateLists,
  parameters: SearchParameters,
  handler: ResultHandler,
): void {
  const { block, cols, size } = storage;
  const refiner = new CandidateRefiner(storage);
  const buffers = new CandidateBuffer();
  const memory = block.open();
  const collector = collectorPool.acquire();
  try {
    refiner.open(memory, 1, parameters.filter);
    buffers.allocate(memory, 1, Math.min(parameters.k + REFINE_STEP, MAX_REFINE_STEP));
    const { address, capacity } = buffers;
    const rowsIndex = buffers.getRowsIndex(address);
    for (let query = 0; query < queries.rows; query++) {
      memory.f64.set(queries.data.subarray(query * cols, (query + 1) * cols), refiner.queriesAddress / 8);
      collector.reset(parameters);
      const end = offsets ? offsets[query + 1] : rows.length;
      for (let start = offsets ? offsets[query] : 0; start < end; start += capacity) {
        const { u32 } = memory;
        const count = Math.min(capacity, end - start);
        for (let i = 0; i < count; i++) {
          const row = rows[start + i];
          if (!(row < size)) throw createValueError("rows", `less than the segment's size, ${size}`, row);
          u32[rowsIndex + i] = row;
        }
        buffers.reset(address, 0, Infinity);
        buffers.setCandidateCount(address, count);
        refiner.refine(buffers, address, 1);
        refiner.collect(buffers, address, collector);
        collector.updateThreshold();
      }
      collector.finish();
      handler.writeResult(query, collector);
      handler.reportProgress(1);
    }
  } finally {
    collector.shrink();
    collectorPool.release();
    block.close(memory);
  }
}
