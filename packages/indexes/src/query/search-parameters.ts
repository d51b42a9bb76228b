import type { TopKCollector } from "./top-k-collector";

/** The validated arguments of a search. */
export class SearchParameters {
  /** The maximum number of neighbors, or Infinity. */
  k: number = Infinity;
  /** If above k, a result continues with the points at the k-th distance, up to this many neighbors in all. */
  maxTiedCount = 0;
  /** The maximum distance of a neighbor. */
  radius: number = Infinity;
  /** The predicate that a neighbor's id must satisfy. */
  filter: ((id: number) => boolean) | undefined = undefined;
  /** The fraction of the points that pass the filter, or 0 if it is unknown. */
  filterSelectivity = 0;
  /** If set, bit `id & 31` of word `id >>> 5` says whether a local id may be returned. `filter` tests these bits too. */
  allowedBits: Uint32Array | undefined = undefined;
  /** The number of set bits in `allowedBits`: at least 1. */
  allowedCount = 0;
  /** Whether `filter` also calls a caller's function. If not, `allowedBits` alone decides. */
  hasCallbackFilter = false;
  /** Whether the neighbors are only counted. */
  countOnly = false;
  /** Whether an approximate segment must return the exact result. Exact segments ignore it. */
  exact = false;
}

/** Receives the results and the progress of a search. */
export interface ResultHandler {
  /** Receives one query's neighbors. `collector` is reused after the call. Queries arrive in any order. */
  writeResult(queryIndex: number, collector: TopKCollector): void;
  /** The number of neighbors of every query, if the handler has `writeResults`. */
  readonly fixedLength?: number;
  /** Receives the neighbors of consecutive queries from `firstQueryIndex`, `fixedLength` for each. */
  writeResults?(firstQueryIndex: number, ids: Uint32Array, distances: Float64Array): void;
  /** Records that `queryCount` more queries are complete. */
  reportProgress(queryCount: number): void;
}

/**
 * The number of nearest points among which `k` pass a filter of this `selectivity`, with a margin of three standard
 * deviations. It is Infinity for a selectivity of 0.
 */
export function computeOversampledK(k: number, selectivity: number): number {
  return Math.ceil((k + 3 * Math.sqrt(k * (1 - selectivity))) / selectivity);
}
