import { NO_FORMULA, pushDescriptor, QUERY_SORT_SCRATCH_BYTES, treeModule } from "@knnkit/kernels";
import { MIN_SORTED_QUERY_COUNT, MIN_SORTED_TREE_BYTES } from "../../cost-model";
import type { CandidateBuffers, CandidateGenerator, SearchState } from "../../query/candidate-generator";
import type { VectorStorage } from "../../storage/vector-storage";
import type { TreeLayout } from "./tree-layout";

/** The maximum scratch bytes of a chunk of queries. */
const MAX_CHUNK_BYTES = 8_000_000;

/** Generates candidates by traversing a k-d tree or a ball tree to the leaves that may hold neighbors. */
export class TreeCandidateGenerator implements CandidateGenerator {
  readonly chunkSize: number;
  readonly groupSize = 128;
  readonly generatesInOrder = true;
  readonly extraCandidateCapacity = 14;
  /** The number of distances that all searches so far have computed. */
  distanceCount = 0;
  /** While it is set, searches write 1 at the first row of each leaf that they visit. */
  visitedFlags: Uint8Array | undefined = undefined;
  private readonly storage: VectorStorage;
  private readonly descriptor: Float64Array;
  /** An upper bound on the search radius of a distance of 0, with its rounding tolerances. */
  private readonly zeroRadius: number;

  constructor(storage: VectorStorage, { descriptor, rowCount, dimension }: TreeLayout) {
    const { transform } = storage;
    const queryBytes = 8 + (transform.map ? 24 : 8) * dimension;
    this.storage = storage;
    this.descriptor = descriptor;
    this.chunkSize = Math.min(rowCount + 4096, Math.ceil(MAX_CHUNK_BYTES / queryBytes));
    this.zeroRadius = 4 * transform.computeSearchRadius(0, 0) + 2e-150;
  }

  sortQueries(
    { memory, blockAddress, transformedQueriesAddress }: SearchState,
    queryCount: number,
    orderAddress: number,
  ): boolean {
    const { block, transform } = this.storage;
    if (queryCount < MIN_SORTED_QUERY_COUNT || block.size < MIN_SORTED_TREE_BYTES) return false;
    // With a metric in JavaScript, the distances of the sort cost more than the cache misses that it avoids.
    if (transform.norm === NO_FORMULA) return false;
    const { stackPointer } = memory;
    const descriptor = pushDescriptor(memory, this.descriptor);
    const scratch = memory.allocate(QUERY_SORT_SCRATCH_BYTES);
    const kernels = memory.kernels(treeModule);
    kernels.sortQueries(descriptor, blockAddress, transformedQueriesAddress, queryCount, orderAddress, scratch);
    memory.stackPointer = stackPointer;
    return true;
  }

  generateCandidates(
    { memory, blockAddress, transformedQueriesAddress, parameters }: SearchState,
    { address, count, capacity, speculativeK }: CandidateBuffers,
  ): void {
    const { storage, visitedFlags } = this;
    const { stackPointer } = memory;
    const kernels = memory.kernels(treeModule);
    const descriptor = pushDescriptor(memory, this.descriptor);
    const scratch = memory.allocate(kernels.getSearchScratchBytes(descriptor, speculativeK));
    const flagsAddress = visitedFlags ? memory.allocate(visitedFlags.length) : 0;
    if (visitedFlags) memory.u8.set(visitedFlags, flagsAddress);
    const duplicateLimit = parameters.filter
      ? storage.size
      : Math.min(Math.max(parameters.k, parameters.maxTiedCount), storage.size);
    this.distanceCount += kernels.searchTree(
      descriptor,
      blockAddress,
      transformedQueriesAddress,
      address,
      count,
      capacity,
      speculativeK,
      duplicateLimit,
      this.zeroRadius,
      flagsAddress,
      scratch,
    );
    visitedFlags?.set(memory.u8.subarray(flagsAddress, flagsAddress + visitedFlags.length));
    memory.stackPointer = stackPointer;
  }
}
