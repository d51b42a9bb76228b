// Approximate search. Refines the structure's candidates by their float64 distances; other points are not evaluated.
// Results are buffered, so that the recall monitor can reject a batch before the caller receives any of it.
import type { Matrix } from "@knnkit/core";
import type { CandidateBuffers, CandidateGenerator, SearchState } from "../query/candidate-generator";
import { FilterRefineSearch } from "../query/filter-refine-search";
import { computeOversampledK, type ResultHandler, SearchParameters } from "../query/search-parameters";
import { TopKCollector } from "../query/top-k-collector";
import { copyRow } from "../segments/segment";
import type { VectorStorage } from "../storage/vector-storage";
import type { AnnSearchParameters, AnnStructure } from "./ann-structure";
import type { RowHashTable } from "./row-hash-table";

/** The `excludedRows` of an ordinary search. */
export const NO_ROWS: Uint32Array = /* @__PURE__ */ new Uint32Array(0);

/** The queries that are loaded at a time for a structure that searches them one by one. */
const UNBATCHED_CHUNK_SIZE = 64;
/** The most query values that are loaded at a time. With their transformed copies, they take 16 bytes each. */
const MAX_CHUNK_VALUE_COUNT = { unbatched: 262_144, batched: 1_048_576 };
/** Result buffers with more entries are freed when a search ends. */
const MAX_RETAINED_RESULT_COUNT = 16_384;

/** One search through a structure, and its results. Instances are reused, so that a single query allocates nothing. */
export class AnnSearch implements CandidateGenerator, AnnSearchParameters, ResultHandler {
  readonly chunkSize: number;
  readonly groupSize: number;
  readonly extraCandidateCapacity = 0;
  budget = 1;
  neighborCount = 1;
  excludedRows: Uint32Array = NO_ROWS;
  /** The number of neighbors to keep for each query, and the stride of `ids` and `distances`. */
  k = 1;
  /** The estimated nanoseconds of the last `run`. */
  cost = 0;
  /** The number of neighbors of each query. It is below `k` if too few candidates passed the filter. */
  counts: Uint32Array = new Uint32Array(0);
  /** The number of stored points that equal each query and pass the filter, up to `k`. */
  equalCounts: Uint32Array = new Uint32Array(0);
  /** The neighbors' local ids. */
  ids: Uint32Array = new Uint32Array(0);
  /** Their distances, ascending for each query. */
  distances: Float64Array = new Float64Array(0);
  private readonly refinement: FilterRefineSearch;
  private readonly parameters = new SearchParameters();
  private readonly collector = new TopKCollector();
  private readonly query: Float64Array;
  private state: SearchState | undefined = undefined;
  private queries: Matrix | undefined = undefined;

  constructor(
    private readonly storage: VectorStorage,
    private readonly structure: AnnStructure,
    private readonly rowTable: RowHashTable,
  ) {
    this.refinement = new FilterRefineSearch(storage);
    this.query = new Float64Array(storage.cols);
    this.chunkSize =
      structure.batchSize > 1
        ? Math.min(structure.batchSize, Math.ceil(MAX_CHUNK_VALUE_COUNT.batched / storage.cols))
        : Math.min(UNBATCHED_CHUNK_SIZE, Math.ceil(MAX_CHUNK_VALUE_COUNT.unbatched / storage.cols));
    this.groupSize = this.chunkSize;
  }

  /** Sets `k`, and scales it and `budget` for a filter: the k nearest that pass are about the k / selectivity nearest. */
  configure(k: number, budget: number, selectivity: number): void {
    this.k = k;
    this.budget = Math.min(Math.round(budget / selectivity), this.structure.maxBudget);
    this.neighborCount = computeOversampledK(k, selectivity);
    this.excludedRows = NO_ROWS;
  }

  /** Searches for each query, under the filter of `source` if it is given. No radius applies yet. */
  run(queries: Matrix, source?: SearchParameters): void {
    const { parameters, k } = this;
    if (this.counts.length < queries.rows) {
      this.counts = new Uint32Array(queries.rows);
      this.equalCounts = new Uint32Array(queries.rows);
    }
    if (this.ids.length < queries.rows * k) this.resizeResults(queries.rows * k);
    copyFilter(source, parameters);
    parameters.k = k;
    this.cost = 0;
    this.queries = queries;
    try {
      this.refinement.run(this, queries, parameters, this);
    } finally {
      copyFilter(undefined, parameters);
      this.queries = undefined;
    }
  }

  /** Returns a collector, valid until the next call, with the result of a query cut to the k and radius of `limits`. */
  getResult(queryIndex: number, limits: SearchParameters): TopKCollector {
    const { collector, ids, distances } = this;
    const start = queryIndex * this.k;
    collector.reset(limits);
    collector.addCandidates(distances, start, ids, start, -1, Math.min(this.counts[queryIndex], limits.k));
    collector.finish();
    return collector;
  }

  /** Frees the buffers of a large batch. */
  shrink(): void {
    if (this.ids.length > MAX_RETAINED_RESULT_COUNT) this.resizeResults(0);
  }

  generateCandidates(state: SearchState, buffers: CandidateBuffers): void {
    this.state = state;
    this.cost += this.structure.generateCandidates(state, buffers, this);
  }

  writeResult(queryIndex: number, collector: TopKCollector): void {
    this.equalCounts[queryIndex] = this.addEqualRows(queryIndex, collector);
    this.counts[queryIndex] = collector.count;
    collector.copyTo(this.ids, this.distances, queryIndex * this.k);
  }

  reportProgress(): void {}

  private resizeResults(length: number): void {
    this.ids = new Uint32Array(length);
    this.distances = new Float64Array(length);
  }

  /** Adds the first `k` rows that equal the query and pass the filter to its result. Returns their number. */
  private addEqualRows(queryIndex: number, collector: TopKCollector): number {
    const { memory, blockAddress } = this.state as SearchState;
    const { data, cols } = this.queries as Matrix;
    const { rowTable, query } = this;
    const start = queryIndex * cols;
    let row = rowTable.findFirstRow(memory, blockAddress, data, start);
    if (row < 0) return 0;
    const { filter } = this.parameters;
    copyRow(data, start, query);
    const distance = this.storage.distance(query, query);
    const foundRows = new Set<number>();
    for (let i = 0; i < collector.count; i++) if (collector.distances[i] === distance) foundRows.add(collector.ids[i]);
    let equalCount = 0;
    for (; row >= 0 && equalCount < this.k; row = rowTable.findNextRow(memory, blockAddress, data, start, row)) {
      if (this.excludedRows.includes(row) || (filter && !filter(row))) continue;
      equalCount++;
      if (!foundRows.has(row)) collector.addCandidate(row, distance);
    }
    collector.finish();
    return equalCount;
  }
}

/** Gives `target` the filter of `source`, or no filter. */
export function copyFilter(source: SearchParameters | undefined, target: SearchParameters): void {
  target.filter = source?.filter;
  target.filterSelectivity = source?.filterSelectivity ?? 0;
  target.allowedBits = source?.allowedBits;
  target.allowedCount = source?.allowedCount ?? 0;
  target.hasCallbackFilter = source?.hasCallbackFilter ?? false;
}
