// The contract between an index and the structures that search it. An index is a list of immutable segments.
import type { Matrix, NumericTypedArray } from "@knnkit/core";
import type { ResultHandler, SearchParameters } from "../query/search-parameters";
import type { VectorStorage } from "../storage/vector-storage";

/** Identifies the binary layout of a search structure. */
export interface CacheFormat {
  /** Names the structure, such as "kd-tree". */
  readonly type: string;
  /** Must change whenever the meaning of the block's bytes or of `state` does, by a tuning constant too. */
  readonly layoutVersion: number;
}

/**
 * A built search structure. The caller writes the vectors once, in id order, to the data section, and the rest of the
 * block (from `storage.rowsEnd`) to the cache section. If the block reorders its rows, `storage.idsOffset` must be set.
 */
export interface SegmentCache<State = object> extends CacheFormat {
  /** The vectors and the block that holds the structure. */
  readonly storage: VectorStorage;
  /** What `CacheReader.restore` needs besides the block, as plain data. */
  readonly state: State;
}

/** Restores segments from the caches of one format. Rows whose cache has no reader are rebuilt. */
export interface CacheReader<Rows = Matrix> extends CacheFormat {
  /**
   * Creates the segment for `storage`, whose block has the bytes that it had when the cache was exported. The rows and
   * the permutation at `idsOffset` are validated. `state` and the rest of the block are untrusted: validate them.
   * `isReplica` is true on a worker, where they come from `shareWithWorkers`.
   */
  restore(storage: VectorStorage, state: never, isReplica: boolean): Segment<Rows>;
}

/** What tests may know of a segment's structure. */
export interface SegmentLayout {
  /** Names the structure. */
  readonly type: string;
  readonly [property: string]: unknown;
}

/** How a segment of only the points that a filter allows would compare with a filtered search. Costs are in nanoseconds. */
export interface SubsetPlan<Rows = Matrix> {
  /** The cost of one filtered query, less that of one in the subset. */
  readonly savings: number;
  readonly buildCost: number;
  /** Copies the allowed points, in order of local id, into an exact segment. */
  build(): Segment<Rows>;
}

/** A fixed set of points and a structure that searches it. Local ids count from 0, in the order of the input rows. */
export interface Segment<Rows = Matrix> {
  /** The number of points, removed ones included. */
  readonly size: number;
  /** The mean number of stored values in a row, if that is not the dimension. */
  readonly meanRowValueCount?: number;
  /** Increments whenever the segment builds or calibrates something. Absent if it never does. */
  readonly revision?: number;
  /** Records `queryCount` upcoming queries for `k` neighbors, and builds the structures whose cost they justify. */
  prepareForQueries(queryCount: number, k: number): void;
  /** Writes the result of every query, in local ids, to `handler`. */
  search(queries: Rows, parameters: SearchParameters, handler: ResultHandler): void;
  /** Passes all its pairs within `radius` to `handler` and returns true, if it can do so faster than by searches. */
  listPairs?(radius: number, handler: PairHandler): boolean;
  /** Copies `count` rows from position `start` of the segment's storage order, with their local ids. */
  readRows(start: number, count: number): { points: Rows; ids: Uint32Array };
  /** A view of the row with this local id, which is valid until any index is next used. A sparse segment lacks it. */
  viewRow?(localId: number): NumericTypedArray;
  /** Calibrates an approximate segment on the sample queries of `prepare`. Exact segments do not have it. */
  calibrate?(queries: Rows, k: number): void;
  /** Receives, on the main thread, the queries that workers are about to search. It may change `revision`. */
  inspectQueries?(queries: Rows, parameters: SearchParameters): void;
  /** Plans a subset for `parameters.allowedBits`, which is set, and a batch of `queryCount`. */
  planSubset?(parameters: SearchParameters, queryCount: number): SubsetPlan<Rows> | undefined;
  /** The structure to save. Without one, loading rebuilds the segment from its rows. */
  exportCache?(): SegmentCache | undefined;
  /** The structure for worker threads, which share its block and restore it with the same reader. Default: `exportCache`. */
  shareWithWorkers?(): SegmentCache | undefined;
  /** Builds what only some searches for `k` neighbors need, and `prepareForQueries` therefore leaves to them. */
  prepareFallback?(k: number): void;
  /** What a build computed that the cache omits, as plain data. It follows the cache from a worker to the caller. */
  exportBuildState?(): unknown;
  /** Adopts the trusted result of `exportBuildState`. */
  importBuildState?(state: never): void;
  /** Describes the structure, for tests. */
  describeLayout?(): SegmentLayout;
}

/** The shape of dense or sparse rows. */
export interface RowShape {
  /** The number of rows. */
  readonly rows: number;
  /** The dimension. */
  readonly cols: number;
}

/** A build that can be suspended. It yields the completed fraction, and has no block open when it does. */
export type BuildStages<Result> = Generator<number, Result, void>;

/** Runs all stages of a build synchronously. */
export function runBuildStages<Result>(stages: BuildStages<Result>, onStage?: (fraction: number) => void): Result {
  for (let stage = stages.next(); ; stage = stages.next()) {
    if (stage.done) return stage.value;
    onStage?.(stage.value);
  }
}

/** Creates the segments of one index, and operates on their type of rows. */
export interface SegmentBuilder<Rows> {
  /** A segment is merged with the newer ones unless it is this many times larger. Higher means fewer segments and more rebuilds. */
  readonly growthFactor: number;
  /** The cache formats that the index can restore. */
  readonly cacheReaders?: readonly CacheReader<Rows>[];
  /** The maximum number of rows like `points` in one segment. */
  getCapacity(points: Rows): number;
  /** Copies at least one point into a segment. If `isUnindexed`, they are too few to justify a search structure. */
  build(points: Rows, isUnindexed: boolean): Segment<Rows>;
  /** `build` in stages. Without it, a build is one stage. */
  buildInStages?(points: Rows): BuildStages<Segment<Rows>>;
  /** The rows from `start` up to `end`, or to the last row. */
  slice(points: Rows, start: number, end: number): Rows;
  /** Copies the rows with these indices. */
  take(points: Rows, rowIndices: Uint32Array): Rows;
  /** Concatenates rows. */
  join(chunks: Rows[]): Rows;
}

/** The reader for caches of this format, if the builder has one. */
export function findCacheReader<Rows>(
  builder: SegmentBuilder<Rows>,
  format: CacheFormat,
): CacheReader<Rows> | undefined {
  return builder.cacheReaders?.find(
    ({ type, layoutVersion }) => type === format.type && layoutVersion === format.layoutVersion,
  );
}

/** Creates the `count` consecutive integers from `start`. */
export function createRange(start: number, count: number): Uint32Array {
  const range = new Uint32Array(count);
  for (let i = 0; i < count; i++) range[i] = start + i;
  return range;
}

/** Fills `target` from index `start` of `source`. Unlike `subarray` and `set`, it allocates nothing. */
export function copyRow(source: ArrayLike<number>, start: number, target: Float64Array): void {
  for (let j = 0; j < target.length; j++) target[j] = source[start + j];
}

/** Takes over some pairs of points, in any order. `ids` holds the lower and the higher id of each. */
export type PairHandler = (ids: Uint32Array, distances: Float64Array) => void;
