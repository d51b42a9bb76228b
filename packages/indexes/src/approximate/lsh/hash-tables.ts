// Searches the hash tables. The budget sets how many bucket entries are read, and so how many codes are compared.
import { lshModule, pushDescriptor, READS_PER_CODE_COMPARISON } from "@knnkit/kernels";
import { estimateExactDistanceCost, LSH_COSTS } from "../../cost-model";
import type { CandidateBuffers, SearchState } from "../../query/candidate-generator";
import type { VectorStorage } from "../../storage/vector-storage";
import type { AnnSearchParameters, AnnStructure } from "../ann-structure";
import { pushRows } from "../row-indices";
import type { TableLayout, TableShape } from "./layout";

/** The fewest bucket entries that are read for each unit of budget. */
const MIN_READS_PER_PROBE = 16;
/** Codes misorder near ties, so extra rows are refined: these fractions of the neighbor count and of the budget. */
const EXTRA_RERANK = { perNeighbor: 1 / 8, perProbe: 1 / 128 };
/** At this budget, a search takes up to 20 MB of scratch memory. */
const MAX_PROBES = 65_536;

/** Cross-polytope hash tables in a block. */
export class HashTables implements AnnStructure {
  readonly endOffset: number;
  readonly maxBudget: number;
  readonly batchSize = 1;

  constructor(
    private readonly storage: VectorStorage,
    private readonly layout: TableLayout,
  ) {
    this.endOffset = layout.endOffset;
    this.maxBudget = Math.min(storage.size, MAX_PROBES);
  }

  getMinBudget(k: number): number {
    return Math.ceil(k / 4);
  }

  generateCandidates(search: SearchState, buffers: CandidateBuffers, parameters: AnnSearchParameters): number {
    const { memory } = search;
    const { storage, layout } = this;
    const { budget, neighborCount, excludedRows } = parameters;
    const rerankCount = Math.ceil(neighborCount * (1 + EXTRA_RERANK.perNeighbor) + budget * EXTRA_RERANK.perProbe);
    const minReadCount = MIN_READS_PER_PROBE * budget;
    const kernels = memory.kernels(lshModule);
    const { stackPointer } = memory;
    const descriptor = pushDescriptor(memory, layout.descriptor);
    const readCount = kernels.search(
      descriptor,
      search.blockAddress,
      memory.allocate(kernels.getSearchByteLength(descriptor, minReadCount, rerankCount)),
      minReadCount,
      search.transformedQueriesAddress,
      buffers.address,
      buffers.count,
      buffers.capacity,
      rerankCount,
      pushRows(memory, excludedRows),
      excludedRows.length,
    );
    memory.stackPointer = stackPointer;
    const hashCost = LSH_COSTS.projection * layout.roundCount * layout.rotatedDimension;
    const comparisonCost = LSH_COSTS.candidate + LSH_COSTS.code * storage.transform.cols;
    const queryCost = hashCost + rerankCount * (comparisonCost + estimateExactDistanceCost(storage.cols));
    return buffers.count * queryCost + readCount * (LSH_COSTS.bucketEntry + comparisonCost / READS_PER_CODE_COMPARISON);
  }

  exportState(): TableShape {
    return this.layout.shape;
  }
}
