// Search results as the backends return them, and their extension through ties at the k-th distance.
import { type Matrix, takeRows } from "@knnkit/core";
import { compareStrings } from "./json";

/** A record that a backend found. */
export interface Neighbor {
  readonly id: string;
  readonly distance: number;
  readonly metadataText: string;
}

/** Returns the `k` nearest records of each query, by ascending distance. Ties may be broken in any way. */
export type NeighborSearch = (queries: Matrix, k: number) => Promise<Neighbor[][]>;

const TIE_GROWTH_FACTOR = 4;

/** The order of results: by distance, and then by id. */
export function compareNeighbors(a: Neighbor, b: Neighbor): number {
  return a.distance - b.distance || compareStrings(a.id, b.id);
}

/** The `k` nearest records of each query, and all others at the k-th distance. `fetchCount` exceeds `k`. */
export async function searchThroughTies(
  search: NeighborSearch,
  queries: Matrix,
  k: number,
  fetchCount: number = k + 1,
): Promise<Neighbor[][]> {
  const results = await search(queries, fetchCount);
  const tiedQueries: number[] = [];
  results.forEach((neighbors, query) => {
    let count = Math.min(k, neighbors.length);
    while (count < neighbors.length && neighbors[count].distance === neighbors[k - 1].distance) count++;
    if (count === fetchCount) tiedQueries.push(query);
    neighbors.length = count;
  });
  if (tiedQueries.length === 0) return results;
  const extended = await searchThroughTies(search, takeRows(queries, tiedQueries), k, TIE_GROWTH_FACTOR * fetchCount);
  for (const [i, query] of tiedQueries.entries()) results[query] = extended[i];
  return results;
}
