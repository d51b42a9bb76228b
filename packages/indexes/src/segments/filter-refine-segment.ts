import type { Matrix, NumericTypedArray } from "@knnkit/core";
import type { CandidateGenerator } from "../query/candidate-generator";
import { FilterRefineSearch } from "../query/filter-refine-search";
import { ObjectPool } from "../query/object-pool";
import type { ResultHandler, SearchParameters } from "../query/search-parameters";
import type { VectorStorage } from "../storage/vector-storage";
import type { Segment } from "./segment";

/** A segment whose points are in a block, and which searches them through a candidate generator. */
export class FilterRefineSegment<Generator extends CandidateGenerator = CandidateGenerator> implements Segment {
  readonly size: number;
  private readonly searchPool: ObjectPool<FilterRefineSearch>;

  constructor(
    readonly storage: VectorStorage,
    public generator: Generator,
  ) {
    this.size = storage.size;
    this.searchPool = new ObjectPool(() => new FilterRefineSearch(storage));
  }

  prepareForQueries(_queryCount: number, _k: number): void {}

  search(queries: Matrix, parameters: SearchParameters, handler: ResultHandler): void {
    const search = this.searchPool.acquire();
    try {
      search.run(this.generator, queries, parameters, handler);
    } finally {
      this.searchPool.release();
    }
  }

  viewRow(localId: number): NumericTypedArray {
    return this.storage.viewRow(this.storage.getRowIndices()?.[localId] ?? localId);
  }

  readRows(start: number, count: number): { points: Matrix; ids: Uint32Array } {
    return this.storage.readRows(start, count);
  }
}
