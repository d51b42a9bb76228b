// Searches the lists. The budget is the most lists that a query scans; the kernels' ivf/search.ts stops most queries earlier.
import { BUDGET_PER_GUARANTEED_PROBE, INT16_CODES, IvfCounter, ivfModule, pushDescriptor } from "@knnkit/kernels";
import { estimateExactDistanceCost, estimateFullScanCost, estimateGraphVisitCost, IVF_COSTS } from "../../cost-model";
import type { CandidateBuffers, SearchState } from "../../query/candidate-generator";
import type { VectorStorage } from "../../storage/vector-storage";
import type { AnnSearchParameters, AnnStructure } from "../ann-structure";
import { pushRows } from "../row-indices";
import type { ListLayout, ListShape } from "./layout";

/** With more queries at a time, their states would outgrow the cache and a worker's scratch region. */
const BATCH_SIZE = 2048;
/** The initial values of the `IvfCounter`s. */
const ZERO_COUNTERS = /* @__PURE__ */ new Float64Array(3);

/** Inverted lists in a block. */
export class InvertedLists implements AnnStructure {
  readonly endOffset: number;
  readonly maxBudget: number;
  readonly batchSize: number = BATCH_SIZE;

  constructor(
    private readonly storage: VectorStorage,
    private readonly layout: ListLayout,
  ) {
    this.endOffset = layout.endOffset;
    this.maxBudget = BUDGET_PER_GUARANTEED_PROBE * layout.shape.listCount;
  }

  getMinBudget(k: number): number {
    return Math.ceil((k * this.layout.shape.listCount) / this.storage.size);
  }

  generateCandidates(search: SearchState, buffers: CandidateBuffers, parameters: AnnSearchParameters): number {
    const { memory } = search;
    const { allowedBits, hasCallbackFilter, k } = search.parameters;
    const { count: queryCount } = buffers;
    // The kernel keeps only allowed rows, so it needs extra ones only for a callback to reject.
    const neighborCount = allowedBits && !hasCallbackFilter ? k : parameters.neighborCount;
    const kernels = memory.kernels(ivfModule);
    const { stackPointer } = memory;
    const descriptor = pushDescriptor(memory, this.layout.descriptor);
    const counters = pushDescriptor(memory, ZERO_COUNTERS);
    const allowedBitsAddress = allowedBits ? pushRows(memory, allowedBits) : 0;
    kernels.search(
      descriptor,
      search.blockAddress,
      memory.allocate(kernels.getSearchByteLength(descriptor, queryCount, neighborCount)),
      search.transformedQueriesAddress,
      buffers.address,
      queryCount,
      buffers.capacity,
      parameters.budget,
      neighborCount,
      allowedBitsAddress,
      counters,
    );
    memory.stackPointer = stackPointer;
    return this.estimateCost(queryCount, memory.f64, counters / 8);
  }

  exportState(): ListShape {
    return this.layout.shape;
  }

  /** The cost of `queryCount` queries whose counters start at `index` of `values`. */
  private estimateCost(queryCount: number, values: Float64Array, index: number): number {
    const { cols: dimension } = this.storage;
    const { codeDimension, shape } = this.layout;
    const scannedCount = queryCount * shape.listCount + values[index + IvfCounter.scanned];
    return (
      estimateFullScanCost(queryCount * shape.projectedDimension, dimension, INT16_CODES) +
      queryCount * IVF_COSTS.query +
      IVF_COSTS.entryFactor * estimateFullScanCost(scannedCount, codeDimension, shape.codeType) +
      values[index + IvfCounter.rescored] * estimateGraphVisitCost(dimension) +
      values[index + IvfCounter.refined] * estimateExactDistanceCost(dimension)
    );
  }
}
