import type { LinearMemory, MeasureKernels } from "@knnkit/kernels";
import type { CandidateBuffers } from "./candidate-generator";
import type { ResultHandler } from "./search-parameters";
import type { TopKCollector } from "./top-k-collector";

/**
 * Buffers the results of a chunk of queries in linear memory, `k` neighbors for each, and passes them on in one copy. A
 * kernel writes the results that have no tie and a proven threshold, which are most, so they cost no JavaScript.
 */
export class WasmResultBuffer implements ResultHandler {
  private readonly idsAddress: number;
  private readonly distancesAddress: number;
  /** The index in the batch of the chunk's first query. */
  private chunkStart = 0;

  constructor(
    private readonly memory: LinearMemory,
    chunkSize: number,
    private readonly k: number,
    private readonly target: ResultHandler,
  ) {
    this.idsAddress = memory.allocate(4 * chunkSize * k);
    this.distancesAddress = memory.allocate(8 * chunkSize * k);
  }

  /** Runs the kernel `finalizeCandidates` on refined buffers, with this buffer as its target. Returns the pending count. */
  finalize(kernels: MeasureKernels, buffers: CandidateBuffers, rowIdsAddress: number, pendingAddress: number): number {
    return kernels.finalizeCandidates(
      buffers.address,
      buffers.count,
      buffers.capacity,
      this.k,
      rowIdsAddress,
      this.idsAddress,
      this.distancesAddress,
      pendingAddress,
    );
  }

  writeResult(queryIndex: number, collector: TopKCollector): void {
    const { ids, distances } = collector;
    // Only the target has capacity for ties beyond k.
    if (collector.count > this.k) this.target.writeResult(queryIndex, collector);
    const { u32, f64 } = this.memory;
    const start = (queryIndex - this.chunkStart) * this.k;
    for (let i = 0; i < this.k; i++) {
      u32[(this.idsAddress >>> 2) + start + i] = ids[i];
      f64[(this.distancesAddress >>> 3) + start + i] = distances[i];
    }
  }

  /** Ends a chunk. */
  reportProgress(queryCount: number): void {
    const { memory, idsAddress, distancesAddress, target } = this;
    const length = queryCount * this.k;
    target.writeResults?.(
      this.chunkStart,
      memory.u32.subarray(idsAddress / 4, idsAddress / 4 + length),
      memory.f64.subarray(distancesAddress / 8, distancesAddress / 8 + length),
    );
    this.chunkStart += queryCount;
    target.reportProgress(queryCount);
  }
}
