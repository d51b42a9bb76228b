import type { Matrix } from "@knnkit/core";
import { BatchBuilder } from "../api/batch-builder";
import type { NeighborBatch } from "../api/results";
import type { VectorStorage } from "../storage/vector-storage";
import { type CandidateLists, refineCandidates } from "./refine";
import { SearchParameters } from "./search-parameters";

/** Queries and their candidates. It can be posted to a worker. */
export interface RefineTask {
  readonly queries: Matrix;
  readonly candidates: CandidateLists;
  readonly k: number;
  readonly radius: number;
}

/** The exact result of each query among its candidates, in local ids. */
export function refineBatch(storage: VectorStorage, { queries, candidates, k, radius }: RefineTask): NeighborBatch {
  const batch = new BatchBuilder(queries.rows, 0, undefined);
  refineCandidates(storage, queries, candidates, Object.assign(new SearchParameters(), { k, radius }), batch);
  return batch.finish();
}
