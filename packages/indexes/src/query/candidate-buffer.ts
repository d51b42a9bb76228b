import {
  CANDIDATE_BUFFER_COUNT,
  CANDIDATE_BUFFER_HEADER_BYTES,
  CANDIDATE_BUFFER_QUERY,
  CANDIDATE_BUFFER_THRESHOLD,
  CANDIDATE_BYTES,
  type LinearMemory,
} from "@knnkit/kernels";
import type { CandidateBuffers } from "./candidate-generator";

/** The candidates of a group of queries. Methods take the address of one query's buffer, as kernels do. */
export class CandidateBuffer implements CandidateBuffers {
  address = 0;
  count = 0;
  capacity = 0;
  stride = 0;
  speculativeK = 0;
  private memory!: LinearMemory;

  /** Allocates the buffers of `queryCount` queries in the innermost frame of `memory`, with none in use. */
  allocate(memory: LinearMemory, queryCount: number, minCapacity: number): void {
    this.memory = memory;
    this.count = 0;
    this.capacity = (minCapacity + 3) & ~3;
    this.stride = CANDIDATE_BUFFER_HEADER_BYTES + this.capacity * CANDIDATE_BYTES;
    this.address = memory.allocate(queryCount * this.stride);
  }

  /** The address of the buffer with this index in the group. */
  getAddress(index: number): number {
    return this.address + index * this.stride;
  }

  /** Empties a buffer, and assigns it a query and a pruning threshold. */
  reset(buffer: number, queryIndex: number, threshold: number): void {
    const { f64, u32 } = this.memory;
    f64[(buffer + CANDIDATE_BUFFER_THRESHOLD) >>> 3] = threshold;
    u32[(buffer + CANDIDATE_BUFFER_COUNT) >>> 2] = 0;
    u32[(buffer + CANDIDATE_BUFFER_QUERY) >>> 2] = queryIndex;
  }

  /** The index of a buffer's query among the loaded queries. */
  getQueryIndex(buffer: number): number {
    return this.memory.u32[(buffer + CANDIDATE_BUFFER_QUERY) >>> 2];
  }

  /** The distance, in the bounding norm, beyond which points were pruned. */
  getThreshold(buffer: number): number {
    return this.memory.f64[(buffer + CANDIDATE_BUFFER_THRESHOLD) >>> 3];
  }

  /** The number of candidates in a buffer. */
  getCandidateCount(buffer: number): number {
    return this.memory.u32[(buffer + CANDIDATE_BUFFER_COUNT) >>> 2];
  }

  /** Sets the number of candidates in a buffer. */
  setCandidateCount(buffer: number, count: number): void {
    this.memory.u32[(buffer + CANDIDATE_BUFFER_COUNT) >>> 2] = count;
  }

  /** The index in `memory.f64` of the first candidate's distance. */
  getDistancesIndex(buffer: number): number {
    return (buffer + CANDIDATE_BUFFER_HEADER_BYTES) >>> 3;
  }

  /** The index in `memory.u32` of the first candidate's row. */
  getRowsIndex(buffer: number): number {
    return (buffer + CANDIDATE_BUFFER_HEADER_BYTES + 8 * this.capacity) >>> 2;
  }
}
