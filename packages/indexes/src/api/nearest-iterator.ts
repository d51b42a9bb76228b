// Lazy iteration over the points of an exact index, nearest first. Each search asks for several times as many neighbors
// as the last, so the total work is proportional to that of one search for all that were consumed.
import { checkOptions, type SparseVector, type Vector } from "@knnkit/core";
import type { SearchOptions } from "./neighbor-index";
import type { Neighbors } from "./results";

/** One point and its distance from the query. */
export interface Neighbor {
  /** The point's id. */
  readonly id: number;
  /** Its distance. */
  readonly distance: number;
}

/** What the exact indexes add to `NeighborIndex`. */
export interface NearestIterable<Point = Vector> {
  /**
   * Yields the points by distance and then by id, and searches only as far as you read. A point that is removed before
   * its turn is skipped; one that is added meanwhile may be missed.
   */
  iterateNearest(point: Point, options?: SearchOptions): IteratorObject<Neighbor, undefined>;
}

interface Searchable<Point> {
  readonly size: number;
  readonly nextId: number;
  search(point: Point, k: number, options?: SearchOptions): Neighbors;
  has(id: number): boolean;
}

const FIRST_K = 12;
const GROWTH_FACTOR = 4;

function copyPoint<Point extends Vector | SparseVector>(point: Point): Point {
  if (!("indices" in point)) return Array.from(point) as Vector as Point;
  return { ...point, values: Array.from(point.values), indices: Array.from(point.indices) };
}

function* generateNeighbors<Point>(
  index: Searchable<Point>,
  search: (k: number) => Neighbors,
  firstResult: Neighbors,
  firstRemovedCount: number,
): Generator<Neighbor, undefined> {
  let [{ ids, distances }, removedCount] = [firstResult, firstRemovedCount];
  // Updates may shift the ranks, so the position is the last neighbor and not a count.
  let [lastId, lastDistance] = [-1, -Infinity];
  for (let k = FIRST_K; ; k *= GROWTH_FACTOR) {
    for (let i = 0; i < ids.length; i++) {
      if (distances[i] < lastDistance || (distances[i] === lastDistance && ids[i] <= lastId)) continue;
      lastId = ids[i];
      lastDistance = distances[i];
      if (index.nextId - index.size === removedCount || index.has(lastId)) yield { id: lastId, distance: lastDistance };
    }
    if (ids.length < k) return;
    removedCount = index.nextId - index.size;
    ({ ids, distances } = search(GROWTH_FACTOR * k));
  }
}

/** Implements `iterateNearest`. The first search runs at once, so that invalid arguments throw from the call. */
export function iterateNearest<Point extends Vector | SparseVector>(
  index: Searchable<Point>,
  point: Point,
  options: SearchOptions | undefined,
): IteratorObject<Neighbor, undefined> {
  if (options !== undefined) checkOptions("iterateNearest", options, ["filter", "include", "exclude", "maxDistance"]);
  const firstResult = index.search(point, FIRST_K, options);
  const query = copyPoint(point);
  return generateNeighbors(index, (k) => index.search(query, k, options), firstResult, index.nextId - index.size);
}
