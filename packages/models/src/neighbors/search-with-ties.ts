import { checkInteger } from "@knnkit/core";
import type { NeighborIndex, WithinOptions } from "@knnkit/indexes";
import { type Rows, validateQueries } from "./rows";
import { runSearch } from "./search-driver";
import { type NeighborLists, searchNeighbors } from "./search-task";

/** For each query, its `k` nearest points and all others at the k-th distance, ordered by distance and then by id. */
export function searchWithTies(
  index: NeighborIndex,
  points: Rows,
  k: number,
  { filter }: WithinOptions = {},
): NeighborLists {
  checkInteger("k", k, 1);
  const queries = validateQueries(points, index, index.kind === "SparseIndex");
  const offsets = new Uint32Array(queries.rows + 1);
  const sources = new Array<{ lists: NeighborLists; start: number }>(queries.rows);
  const consume = (lists: NeighborLists, position: number, query: number): void => {
    const [start, listEnd] = [lists.offsets[position], lists.offsets[position + 1]];
    let end = Math.min(start + k, listEnd);
    while (end < listEnd && lists.distances[end] === lists.distances[end - 1]) end++;
    sources[query] = { lists, start };
    offsets[query + 1] = end - start;
  };
  if (index.size > 0) runSearch((pacing) => searchNeighbors({ index, queries, k, filter, consume }, pacing));
  for (let query = 0; query < queries.rows; query++) offsets[query + 1] += offsets[query];
  const ids = new Uint32Array(offsets[queries.rows]);
  const distances = new Float64Array(ids.length);
  sources.forEach(({ lists, start }, query) => {
    const end = start + offsets[query + 1] - offsets[query];
    ids.set(lists.ids.subarray(start, end), offsets[query]);
    distances.set(lists.distances.subarray(start, end), offsets[query]);
  });
  return { offsets, ids, distances };
}
