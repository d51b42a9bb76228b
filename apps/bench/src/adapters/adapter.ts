// The interface of the adapters that run in Node. Each other file here exports `createAdapter`.
import type { Matrix } from "@knnkit/core";
import { getCheckoutPath, readPackageVersion } from "../harness/paths";
import type { Task } from "../harness/protocol";

/** A task with its arrays. */
export interface Inputs extends Task {
  readonly points: Matrix;
  readonly queries: Matrix;
  readonly readLabels: () => Uint32Array;
}

/** Returns each query's ids. It runs outside the timed interval. */
export type ResultReader = () => ArrayLike<number>[];

/** Searches for the first `queryCount` queries. */
export interface Search {
  (queryCount: number): ResultReader | Promise<ResultReader>;
  /** Sets a peer's search budget, or the target recall of a knnkit index. */
  tune?(setting: number): void;
  saveIndex?(path: string): void;
}

/** A loaded library, with the inputs converted to the form that it takes. Only its methods are timed. */
export interface Adapter {
  readonly version: string;
  buildIndex(): Search | Promise<Search>;
  loadIndex?(path: string): Search;
}

/** The version of the knnkit build that is timed. */
export const KNNKIT_VERSION: string = readPackageVersion(getCheckoutPath("packages/knnkit"));

/** Creates a search that calls `searchOne` for each query. */
export function createPerQuerySearch<Query>(
  queries: readonly Query[],
  searchOne: (query: Query) => ArrayLike<number>,
): Search {
  return (queryCount) => {
    const idLists = new Array<ArrayLike<number>>(queryCount);
    for (let i = 0; i < queryCount; i++) idLists[i] = searchOne(queries[i]);
    return () => idLists;
  };
}
