// Base classes of all indexes. They validate arguments, search each segment and build the result arrays.
import {
  checkFunction,
  checkInteger,
  checkNumber,
  checkOptions,
  checkVector,
  createMatrix,
  type Matrix,
  type Points,
  type SparseMatrix,
  type SparseVector,
  toMatrix,
  type Vector,
  writeContainer,
} from "@knnkit/core";
import { checkNoOptions, checkSynchronous, createValueError, getTypedArrayName } from "@knnkit/core/internal";
import type { Metric } from "@knnkit/metrics";
import { getMetricDefinition, type MetricDefinition } from "@knnkit/metrics/internal";
import { type BuildOptions, buildIndex } from "../build/build-index";
import type { IndexConstructor } from "../build/staged-build";
import { ObjectPool } from "../query/object-pool";
import { type ResultHandler, SearchParameters } from "../query/search-parameters";
import type { TopKCollector } from "../query/top-k-collector";
import { searchSegments } from "../segments/merged-search";
import { copyRow, type RowShape, type SegmentBuilder } from "../segments/segment";
import { listLiveIds, SegmentList } from "../segments/segment-list";
import { serializeIndex } from "../serialization/v2/serialize";
import { roundToPrecision } from "../storage/precision";
import { computeNeighborGraph, searchQueries } from "./batch-search";
import { validateBatchIdFilter, validateIdFilter } from "./id-filter";
import { type IndexAccess, registerIndexAccess } from "./index-access";
import {
  type BatchOptions,
  DEFAULT_PREPARED_K,
  type IndexOptions,
  type NeighborIndex,
  type PrepareOptions,
  type SearchBatchOptions,
  type SearchOptions,
  type WithinBatchOptions,
  type WithinOptions,
} from "./neighbor-index";
import { findPairs, type NeighborPairs } from "./pairs";
import { RepeatedQueryCache } from "./repeated-query";
import type { NeighborBatch, Neighbors } from "./results";

const WITHIN_OPTION_NAMES = ["filter", "include", "exclude"] as const;
const SEARCH_OPTION_NAMES = ["filter", "include", "exclude", "maxDistance"] as const;

/** One point of an index that stores `Rows`. */
type StoredPoint<Rows> = Rows extends Matrix ? Float64Array<ArrayBuffer> : SparseVector;

/** The reusable state of a search with one query. */
class SingleSearch implements ResultHandler {
  readonly parameters: SearchParameters = new SearchParameters();
  query: Matrix<Float64Array> = createMatrix(1, 0);
  /** The arrays for the result. If unset, `writeResult` allocates them. */
  result: Neighbors | undefined = undefined;
  count = 0;

  writeResult(_queryIndex: number, collector: TopKCollector): void {
    this.count = collector.count;
    if (this.parameters.countOnly) return;
    this.result ??= { ids: new Uint32Array(collector.count), distances: new Float64Array(collector.count) };
    collector.copyTo(this.result.ids, this.result.distances, 0);
  }

  reportProgress(): void {}
}

/** Wraps a caller's filter, so that a promise is an error and not a truthy value. */
function wrapFilter(filter: (id: number) => boolean): (id: number) => boolean {
  checkFunction("filter", filter);
  return (id): boolean => {
    const result = filter(id);
    return typeof result === "boolean" ? result : Boolean(checkSynchronous("filter", result));
  };
}

/** An index that takes one query as a `Point` and many as a `Batch`. Its segments take both as `Rows`. */
export abstract class SearchIndex<Point, Batch, Rows extends RowShape> {
  readonly kind: string;
  readonly metric: Metric;
  protected readonly segments: SegmentList<Rows>;
  private readonly access: IndexAccess<Rows>;
  /** The minimum distance that the metric can return. */
  private readonly minDistance: number;
  private readonly singleSearches: ObjectPool<SingleSearch> = new ObjectPool(() => new SingleSearch());
  private repeatedQuery: RepeatedQueryCache | undefined = undefined;
  /** Whether no single search has run since the last `remove`. */
  protected followsRemoval = false;

  /** `kind` is the class name. `options` are the constructor options to save, as plain data and without the metric. */
  protected constructor(kind: string, options: object, metric: Metric, builder: SegmentBuilder<Rows>, points: Rows) {
    const definition = getMetricDefinition(metric);
    const segments = new SegmentList(builder);
    const validatePoints = (batch: unknown): Rows => this.validatePoints(batch as Batch);
    const convertForStorage = (rows: Rows): Rows => this.convertForStorage(rows);
    this.kind = kind;
    this.metric = metric;
    this.segments = segments;
    this.minDistance = !definition || definition.spec.name === "innerProduct" ? -Infinity : 0;
    this.access = { kind, options, metric, dimension: points.cols, segments, validatePoints, convertForStorage };
    registerIndexAccess(this, this.access);
    segments.commit(segments.buildEntries(points, 0, false), points.rows);
  }

  /**
   * Resolves to the index that the constructor creates from `points` and the same options, without blocking the event
   * loop. `points` must not change until the promise settles.
   */
  static build<Index, Input, Options extends IndexOptions>(
    this: new (
      points: Input,
      options?: Options,
    ) => Index,
    points: NoInfer<Input>,
    options?: NoInfer<Options> & BuildOptions,
  ): Promise<Index> {
    // biome-ignore lint/complexity/noThisInStatic: `this` is the subclass to build.
    return buildIndex(this as unknown as IndexConstructor<Index>, points, options);
  }

  get size(): number {
    return this.segments.size;
  }

  get cols(): number {
    return this.access.dimension;
  }

  get nextId(): number {
    return this.segments.nextId;
  }

  search(point: Point, k: number, options?: SearchOptions): Neighbors {
    if (options !== undefined) checkOptions("search", options, SEARCH_OPTION_NAMES);
    checkInteger("k", k, 1);
    return this.searchOne(point, k, options?.maxDistance, options, undefined, false).result as Neighbors;
  }

  searchInto(point: Point, k: number, reused: Neighbors, options?: SearchOptions): number {
    if (options !== undefined) checkOptions("searchInto", options, SEARCH_OPTION_NAMES);
    if (getTypedArrayName(reused?.ids) !== "Uint32Array" || getTypedArrayName(reused.distances) !== "Float64Array") {
      throw createValueError("reused", "{ ids: Uint32Array, distances: Float64Array }", reused);
    }
    const capacity = Math.min(reused.ids.length, reused.distances.length);
    checkInteger("k", k, 1, capacity < this.size ? capacity : Infinity, "the length of the reused arrays");
    return this.searchOne(point, k, options?.maxDistance, options, reused, false).count;
  }

  within(point: Point, radius: number, options?: WithinOptions): Neighbors {
    if (options !== undefined) checkOptions("within", options, WITHIN_OPTION_NAMES);
    this.checkRadius("radius", radius);
    return this.searchOne(point, Infinity, radius, options, undefined, false).result as Neighbors;
  }

  countWithin(point: Point, radius: number, options?: WithinOptions): number {
    if (options !== undefined) checkOptions("countWithin", options, WITHIN_OPTION_NAMES);
    return this.searchOne(point, Infinity, this.checkRadius("radius", radius), options, undefined, true).count;
  }

  searchBatch(points: Batch, k: number, options: SearchBatchOptions = {}): NeighborBatch {
    checkOptions("searchBatch", options, [...SEARCH_OPTION_NAMES, "onProgress"]);
    return this.searchMany(points, checkInteger("k", k, 1), options.maxDistance, options, false);
  }

  withinBatch(points: Batch, radius: number, options: WithinBatchOptions = {}): NeighborBatch {
    checkOptions("withinBatch", options, [...WITHIN_OPTION_NAMES, "onProgress"]);
    return this.searchMany(points, Infinity, this.checkRadius("radius", radius), options, false);
  }

  neighborGraph(k: number, options: SearchOptions & BatchOptions = {}): NeighborBatch {
    checkOptions("neighborGraph", options, [...SEARCH_OPTION_NAMES, "onProgress"]);
    checkInteger("k", k, 1);
    return computeNeighborGraph(this.segments, this.cols, {
      parameters: this.setParameters(new SearchParameters(), k, options.maxDistance, options.filter),
      idFilter: validateIdFilter(options),
      onProgress: checkFunction("onProgress", options.onProgress),
    });
  }

  pairsWithin(radius: number): NeighborPairs;
  pairsWithin(radius: number, ...extraArguments: unknown[]): NeighborPairs {
    checkNoOptions("pairsWithin", extraArguments);
    return findPairs(this.segments, this.cols, this.checkRadius("radius", radius));
  }

  prepare(options: PrepareOptions = {}): this {
    checkOptions("prepare", options, ["k", "queries"]);
    const k = checkInteger("k", options.k ?? DEFAULT_PREPARED_K, 1);
    const queries = options.queries === undefined ? undefined : this.validatePoints(options.queries as Batch);
    if (queries?.rows) for (const { segment } of this.segments.list) segment.calibrate?.(queries, k);
    this.segments.prepareForQueries(Infinity, k);
    return this;
  }

  has(id: number): boolean;
  has(id: number, ...extraArguments: unknown[]): boolean {
    checkNoOptions("has", extraArguments);
    if (typeof id !== "number") throw createValueError("id", "a number", id);
    return Number.isInteger(id) && (this.segments.findEntry(id)?.findLocalId(id) ?? -1) >= 0;
  }

  getPoint(id: number): StoredPoint<Rows>;
  getPoint(id: number, ...extraArguments: unknown[]): StoredPoint<Rows> {
    checkNoOptions("getPoint", extraArguments);
    const [entry, localId] = this.segments.locatePoint("id", id);
    const { segment } = entry;
    if (segment.viewRow) return new Float64Array(segment.viewRow(localId)) as StoredPoint<Rows>;
    // A sparse segment keeps the order of its rows.
    const { values, indices } = segment.readRows(localId, 1).points as RowShape as SparseMatrix;
    return { values, indices } as SparseVector as StoredPoint<Rows>;
  }

  ids(): Uint32Array<ArrayBuffer>;
  ids(...extraArguments: unknown[]): Uint32Array<ArrayBuffer> {
    checkNoOptions("ids", extraArguments);
    return listLiveIds(this.segments.list);
  }

  add(points: Batch): number;
  add(points: Batch, ...extraArguments: unknown[]): number {
    checkNoOptions("add", extraArguments);
    this.segments.assertMutable("add");
    const rows = this.convertForStorage(this.validatePoints(points));
    const firstId = this.nextId;
    if (rows.rows === 0) return firstId;
    this.segments.add(rows);
    this.access.dimension = rows.cols;
    return firstId;
  }

  remove(ids: number | ArrayLike<number>): void;
  remove(ids: number | ArrayLike<number>, ...extraArguments: unknown[]): void {
    checkNoOptions("remove", extraArguments);
    this.segments.assertMutable("remove");
    if (typeof ids !== "number" && (typeof ids !== "object" || typeof ids?.length !== "number")) {
      throw createValueError("ids", "an id or an array of ids", ids);
    }
    this.segments.remove(typeof ids === "number" ? [ids] : ids);
    this.repeatedQuery ??= new RepeatedQueryCache();
    this.followsRemoval = true;
  }

  toBytes(): Uint8Array<ArrayBuffer>;
  toBytes(...extraArguments: unknown[]): Uint8Array<ArrayBuffer> {
    checkNoOptions("toBytes", extraArguments);
    return writeContainer(this.kind, serializeIndex(this).data);
  }

  /** `searchBatch` with `SearchParameters.exact` set. */
  protected searchBatchExactly(points: Batch, k: number): NeighborBatch {
    return this.searchMany(points, checkInteger("k", k, 1), undefined, {}, true);
  }

  /** Converts validated points to the values that the index stores. */
  protected convertForStorage(points: Rows): Rows {
    return points;
  }

  /** Validates one query. `scratch.query` is a dense row that it may be copied into. */
  protected abstract validatePoint(point: Point, scratch: { query: Matrix<Float64Array> }): Rows;

  /** Validates many queries or points. */
  protected abstract validatePoints(points: Batch): Rows;

  private checkRadius(name: string, radius: number): number {
    return checkNumber(name, radius, this.minDistance, Infinity);
  }

  private setParameters(
    parameters: SearchParameters,
    k: number,
    radius: number | undefined,
    filter: WithinOptions["filter"],
  ): SearchParameters {
    parameters.k = k;
    parameters.radius = radius === undefined ? Infinity : this.checkRadius("maxDistance", radius);
    parameters.filter = filter === undefined ? undefined : wrapFilter(filter);
    parameters.hasCallbackFilter = filter !== undefined;
    return parameters;
  }

  /** The returned state is valid until the next search. */
  private searchOne(
    point: Point,
    k: number,
    radius: number | undefined,
    options: WithinOptions | undefined,
    reused: Neighbors | undefined,
    countOnly: boolean,
  ): SingleSearch {
    const search = this.singleSearches.acquire();
    try {
      const query = this.validatePoint(point, search);
      const idFilter = options && validateIdFilter(options);
      this.setParameters(search.parameters, k, radius, options?.filter).countOnly = countOnly;
      search.result = reused;
      if (this.followsRemoval) {
        this.followsRemoval = false;
        const isPlain = k < Infinity && !idFilter && !search.parameters.filter;
        if (isPlain && this.repeatedQuery?.trySearch(this.segments, query, search.parameters, search)) return search;
      }
      this.segments.prepareForQueries(1, k);
      searchSegments(this.segments, query, search.parameters, idFilter, search);
      return search;
    } finally {
      search.parameters.filter = undefined;
      this.singleSearches.release();
    }
  }

  private searchMany(
    points: Batch,
    k: number,
    radius: number | undefined,
    options: WithinBatchOptions,
    exact: boolean,
  ): NeighborBatch {
    const parameters = this.setParameters(new SearchParameters(), k, radius, options.filter);
    parameters.exact = exact;
    const queries = this.validatePoints(points);
    const idFilter = validateBatchIdFilter(options, queries.rows);
    const onProgress = checkFunction("onProgress", options.onProgress);
    return searchQueries(this.segments, queries, { parameters, idFilter, onProgress });
  }
}

/** An index of dense points. */
export abstract class DenseIndex extends SearchIndex<Vector, Points, Matrix> implements NeighborIndex {
  private readonly checkMetricDomain: MetricDefinition["validatePoints"];
  private readonly allowsNaN: boolean;
  private readonly precision: unknown;

  /** Also validates `options.storage`, and rounds the points to that precision. */
  protected constructor(
    kind: string,
    options: object,
    metric: Metric,
    builder: SegmentBuilder<Matrix>,
    points: Matrix,
  ) {
    const { storage } = options as { storage?: unknown };
    super(kind, options, metric, builder, roundToPrecision(points, storage));
    const definition = getMetricDefinition(metric);
    this.checkMetricDomain = definition?.validatePoints;
    this.allowsNaN = definition?.allowsNaN ?? false;
    this.precision = storage;
  }

  protected override convertForStorage(points: Matrix): Matrix {
    return roundToPrecision(points, this.precision);
  }

  protected validatePoint(point: Vector, scratch: { query: Matrix<Float64Array> }): Matrix {
    const cols = this.cols || undefined;
    if (this.allowsNaN) toMatrix([point], { name: "point", cols, allowNaN: true });
    else checkVector("point", point, cols);
    if (scratch.query.cols !== point.length) scratch.query = createMatrix(1, point.length);
    copyRow(point, 0, scratch.query.data);
    this.checkMetricDomain?.(scratch.query, "point");
    return scratch.query;
  }

  protected validatePoints(points: Points): Matrix {
    const matrix = toMatrix(points, { cols: this.cols || undefined, allowNaN: this.allowsNaN });
    if (matrix.rows > 0) this.checkMetricDomain?.(matrix, "points");
    return matrix;
  }
}
