// Searches a built graph. The budget is `ef`: the beam width, or its equivalent in a packed graph.
import { hnswModule, pushDescriptor } from "@knnkit/kernels";
import {
  estimateExactDistanceCost,
  estimateGraphQueryCost,
  estimateGraphVisitCost,
  estimatePackedNodeCost,
} from "../../cost-model";
import type { CandidateBuffers, SearchState } from "../../query/candidate-generator";
import type { VectorStorage } from "../../storage/vector-storage";
import type { AnnSearchParameters, AnnStructure } from "../ann-structure";
import { pushRows } from "../row-indices";
import type { GraphLayout, GraphShape } from "./layout";

/** The widest beam. */
export const MAX_EF = 16_384;

/** A hierarchical navigable small-world graph in a block. */
export class HnswGraph implements AnnStructure {
  readonly endOffset: number;
  readonly maxBudget: number;
  readonly batchSize = 1;

  constructor(
    private readonly storage: VectorStorage,
    private readonly layout: GraphLayout,
  ) {
    this.endOffset = layout.endOffset;
    this.maxBudget = Math.min(storage.size, MAX_EF);
  }

  getMinBudget(k: number): number {
    // A packed graph expands k nodes whatever the budget is.
    return this.layout.shape.isPacked ? Math.ceil(k / 4) : k;
  }

  generateCandidates(search: SearchState, buffers: CandidateBuffers, parameters: AnnSearchParameters): number {
    const { memory } = search;
    const { storage, layout } = this;
    const { budget, neighborCount, excludedRows } = parameters;
    const ef = Math.max(budget, this.getMinBudget(neighborCount));
    const rerankCount = this.getRerankCount(ef, neighborCount);
    const kernels = memory.kernels(hnswModule);
    const { stackPointer } = memory;
    const descriptor = pushDescriptor(memory, layout.descriptor);
    const { allowedBits } = search.parameters;
    const visitCount = kernels.search(
      descriptor,
      search.blockAddress,
      memory.allocate(kernels.getScratchByteLength(descriptor, Math.max(ef, rerankCount))),
      ef,
      search.transformedQueriesAddress,
      buffers.address,
      buffers.count,
      buffers.capacity,
      neighborCount,
      rerankCount,
      pushRows(memory, excludedRows),
      excludedRows.length,
      allowedBits ? pushRows(memory, allowedBits) : 0,
    );
    memory.stackPointer = stackPointer;
    const queryCost =
      estimateGraphQueryCost(storage.transform.cols, layout.shape.projectedDimension) +
      rerankCount * estimateExactDistanceCost(storage.cols);
    const estimateVisitCost = layout.shape.isPacked ? estimatePackedNodeCost : estimateGraphVisitCost;
    return buffers.count * queryCost + visitCount * estimateVisitCost(layout.recordStride);
  }

  exportState(): GraphShape {
    return this.layout.shape;
  }

  /** Codes of whole vectors rank nearly as the true distances do. Projections do not, so their whole beam is refined. */
  private getRerankCount(ef: number, neighborCount: number): number {
    const { projectedDimension, uses4BitCodes, isPacked } = this.layout.shape;
    if (projectedDimension > 0) return ef;
    if (isPacked) return neighborCount + 2 + (neighborCount >> 4) + (ef >> 6);
    const extraCount = uses4BitCodes ? (ef >> 4) + neighborCount : (ef + neighborCount) >> 4;
    return Math.min(neighborCount + 2 + extraCount, ef);
  }
}
