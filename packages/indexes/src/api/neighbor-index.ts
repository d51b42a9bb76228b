import type { OnProgress, Points, SparseVector, Vector } from "@knnkit/core";
import type { Metric, MetricOption } from "@knnkit/metrics";
import type { BatchIdFilterOptions, IdFilterOptions } from "./id-filter";
import type { NeighborPairs } from "./pairs";
import type { NeighborBatch, Neighbors } from "./results";

/** The options of every index. */
export interface IndexOptions {
  /** The distance between points: a metric name or a function. Default: "euclidean". */
  readonly metric?: MetricOption;
  /** Rounds dense points to this precision once, on input. Results are exact for the stored values. Default: no rounding. */
  readonly storage?: "float32" | "float16";
}

/** The options of a search within a radius. */
export interface WithinOptions extends IdFilterOptions {
  /** Only points whose id it accepts are returned. It may be called for any id, in any order, and more than once. */
  readonly filter?: (id: number) => boolean;
}

/** The options of a search for the k nearest points. */
export interface SearchOptions extends WithinOptions {
  /** Only points at this distance or nearer are returned. */
  readonly maxDistance?: number;
}

/** The option of every search with many queries. */
export interface BatchOptions {
  /** Called with `{ done, total }`, in queries, after each chunk. */
  readonly onProgress?: OnProgress;
}

/** The options of `withinBatch`. */
export interface WithinBatchOptions extends BatchOptions, BatchIdFilterOptions, Pick<WithinOptions, "filter"> {}

/** The options of `searchBatch`. */
export interface SearchBatchOptions extends WithinBatchOptions, Pick<SearchOptions, "maxDistance"> {}

/** The default of `PrepareOptions.k`. */
export const DEFAULT_PREPARED_K = 10;

/** The options of `prepare`. */
export interface PrepareOptions {
  /** The number of neighbors that searches will request. Default: 10. Any other k still works. */
  readonly k?: number;
  /** Sample queries on which an approximate index calibrates. An exact index ignores them. */
  readonly queries?: Points;
}

/**
 * The interface of every index. Ids count from 0 in order of insertion, and are never reused. Results are ordered by
 * distance and then by id, and are shorter than k when fewer points qualify.
 */
export interface NeighborIndex {
  /** The class name, such as "KdTree". Minification does not change it. */
  readonly kind: string;
  /** The id of the next point to be added, which is the number of points ever added. */
  readonly nextId: number;
  /** The number of points, without the removed ones. */
  readonly size: number;
  /** The dimension of the points, or 0 if the index has never had one. */
  readonly cols: number;
  /** The distance function, including any estimated covariance. */
  readonly metric: Metric;
  /** The `k` nearest points. */
  search(point: Vector, k: number, options?: SearchOptions): Neighbors;
  /** Like `search`, but writes into arrays of at least `k` entries in place of new ones. Returns the neighbor count. */
  searchInto(point: Vector, k: number, reused: Neighbors, options?: SearchOptions): number;
  /** The `k` nearest points to each query. Faster than a loop over `search`. */
  searchBatch(points: Points, k: number, options?: SearchBatchOptions): NeighborBatch;
  /** The points at `radius` or nearer. */
  within(point: Vector, radius: number, options?: WithinOptions): Neighbors;
  /** The points at `radius` or nearer to each query. */
  withinBatch(points: Points, radius: number, options?: WithinBatchOptions): NeighborBatch;
  /** The number of points at `radius` or nearer. */
  countWithin(point: Vector, radius: number, options?: WithinOptions): number;
  /** For each point, by id, the `k` nearest other points. A removed id has none. */
  neighborGraph(k: number, options?: SearchOptions & BatchOptions): NeighborBatch;
  /** Every pair of points at `radius` or nearer, once each. */
  pairsWithin(radius: number): NeighborPairs;
  /** Builds and calibrates now what searches would otherwise do on demand. */
  prepare(options?: PrepareOptions): this;
  /** Whether a point with this id was added and not removed. */
  has(id: number): boolean;
  /** A copy of a stored point: a `SparseVector` from a `SparseIndex`, else a `Float64Array`. `has(id)` must be true. */
  getPoint(id: number): Float64Array<ArrayBuffer> | SparseVector;
  /** The ids of all points, ascending. */
  ids(): Uint32Array<ArrayBuffer>;
  /** Adds copies of the points, with consecutive ids. Returns the first id. */
  add(points: Points): number;
  /** Removes points permanently. If `has` is false for an id, it is an error and no point is removed. */
  remove(ids: number | ArrayLike<number>): void;
  /** The index as bytes, for its class's `fromBytes` or for `loadIndex`. They hold no removed point. */
  toBytes(): Uint8Array<ArrayBuffer>;
}

/** Builds an index. Models take one as their `index` option. */
export type IndexFactory = (points: Points, options: IndexOptions) => NeighborIndex;
