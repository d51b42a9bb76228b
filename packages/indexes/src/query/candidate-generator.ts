import type { LinearMemory } from "@knnkit/kernels";
import type { SearchParameters } from "./search-parameters";

/** The candidate buffers of a group of queries, in linear memory. The kernels' candidate-buffer.ts shows the layout. */
export interface CandidateBuffers {
  /** The address of the first buffer. */
  address: number;
  /** The number of buffers in use. */
  count: number;
  /** The number of candidates that a buffer can hold: a multiple of 4. */
  capacity: number;
  /** The bytes from one buffer to the next. */
  stride: number;
  /** The k for which the generator estimates a pruning threshold, or 0 in an exact pass. */
  speculativeK: number;
}

/** The part of a running search that a generator uses. */
export interface SearchState {
  /** The memory in which the segment's block is open. */
  readonly memory: LinearMemory;
  /** The address of the block. */
  readonly blockAddress: number;
  /** The address of the loaded float64 queries, after the metric's transform. */
  readonly transformedQueriesAddress: number;
  /** The arguments of the search. */
  readonly parameters: SearchParameters;
  /** In an exact pass, passes the candidates of a buffer to its collector, empties it and lowers its threshold. */
  flush(bufferAddress: number): void;
}

/** The properties of a generator from which a search is planned. */
export interface GeneratorProperties {
  /** The number of queries to load at a time. */
  readonly chunkSize: number;
  /** The maximum number of them in one call of `generateCandidates`. */
  readonly groupSize: number;
  /** The buffer capacity beyond 2k that a speculative pass needs, or 0 if the generator cannot speculate. */
  readonly extraCandidateCapacity: number;
  /** Whether the generator lists only rows that `parameters.allowedBits` allows. */
  readonly testsAllowedBits?: boolean;
}

/** Prunes points without computing their exact distances. */
export interface CandidateGenerator extends GeneratorProperties {
  /** Whether a speculative pass lists its candidates by increasing distance, except for near ties. */
  readonly generatesInOrder?: boolean;
  /** May write a uint32 permutation of the loaded queries that improves locality. Returns whether it did. */
  sortQueries?(search: SearchState, queryCount: number, orderAddress: number): boolean;
  /** Appends to each buffer, or flushes, every point that is within the buffer's final pruning threshold. */
  generateCandidates(search: SearchState, buffers: CandidateBuffers): void;
}
