// The search for a filter that allows few ids: it computes the distance of each, and uses no search structure.
import { type Matrix, takeRows } from "@knnkit/core";
import { listSetBits } from "../segments/segment-entry";
import type { VectorStorage } from "../storage/vector-storage";
import { refineCandidates } from "./refine";
import { type ResultHandler, SearchParameters } from "./search-parameters";

/** The rows of the first `allowedCount` local ids whose bit is set. */
export function listAllowedRows(storage: VectorStorage, allowedBits: Uint32Array, allowedCount: number): Uint32Array {
  const rows = listSetBits(allowedBits, allowedCount);
  const rowIndices = storage.getRowIndices();
  return rowIndices ? rows.map((localId) => rowIndices[localId]) : rows;
}

/** Copies the rows of `parameters.allowedBits`, which must be set, in order of local id. */
export function copyAllowedRows(storage: VectorStorage, { allowedBits, allowedCount }: SearchParameters): Matrix {
  const rows = listAllowedRows(storage, allowedBits as Uint32Array, allowedCount);
  return storage.block.withReadAccess((memory, base) => takeRows(storage.view(memory, base, 0, storage.size), rows));
}

/**
 * Searches exactly among the ids of `parameters.allowedBits`, which must be set. `estimateAllowedRowsCost` gives
 * the cost.
 */
export function searchAllowedRows(
  storage: VectorStorage,
  queries: Matrix,
  parameters: SearchParameters,
  handler: ResultHandler,
): void {
  const rows = listAllowedRows(storage, parameters.allowedBits as Uint32Array, parameters.allowedCount);
  const filter = parameters.hasCallbackFilter ? parameters.filter : undefined;
  refineCandidates(storage, queries, { rows }, Object.assign(new SearchParameters(), parameters, { filter }), handler);
}
