// Tie-aware batch search: each query gets every point up to and including its k-th distance.
//
// An exact dense index on this thread returns the ties itself, up to a limit. Elsewhere, a search for k + 1 points proves
// that no more are tied if the last is farther than the k-th. The other queries are searched again, for geometrically
// more points. Queries go in chunks, which bounds the neighbors held at once.
//
// A search is a generator of batch requests, so that the same code runs on this thread and on a `SearchExecutor`.

import { isSparse, type OnProgress, type Progress, sliceRows } from "@knnkit/core";
import { computeQuantile, groupIdenticalRows } from "@knnkit/core/internal";
import type { NeighborIndex, WithinOptions } from "@knnkit/indexes";
import { canSearchWithTies } from "@knnkit/indexes/internal";
import { createRange, selectRows, type ValidatedRows } from "./rows";

/** The neighbors held at once, at 12 bytes each. Chunks stay large because indexes plan by the size of a batch. */
const MAX_CHUNK_NEIGHBORS = 2_000_000;
/** The same if every query had the most ties that an index returns. */
const MAX_CHUNK_TIES = 8_000_000;
/** A chunk of a radius search has at most this many times the rows of the one before. */
const MAX_CHUNK_GROWTH = 4;
/** From this many neighbors on, identical queries are searched once. */
const MIN_DEDUPLICATED_COUNT = 64;
/** An index returns at most this many ties beyond the k-th neighbor. */
const MAX_EXTRA_TIE_COUNT = 128;
/** In a large batch of discrete queries, the first few show how many neighbors the others need. */
const PILOT = {
  minBatchSize: 1024,
  queryCount: 64,
  quantile: 0.95,
  valueCount: 1024,
  maxDistinctValueCount: 64,
} as const;

/** The neighbors of several queries. Those of query i are at `offsets[i]` up to `offsets[i + 1]`, nearest first. */
export interface NeighborLists {
  /** The start of each query's neighbors, followed by their total count. */
  readonly offsets: Uint32Array;
  /** The ids of the neighbors. */
  readonly ids: Uint32Array;
  /** Their distances from the query. */
  readonly distances: Float64Array;
}

/** One batch search: for the `k` nearest points or, if `radius` is given, for all within it. */
export interface SearchRequest extends WithinOptions {
  readonly index: NeighborIndex;
  readonly queries: ValidatedRows;
  readonly k: number;
  /** If given, the search is `searchBatchWithTies`. */
  readonly maxTiedCount: number | undefined;
  readonly radius: number | undefined;
  readonly onProgress: OnProgress | undefined;
}

/** A computation that yields batch searches to its driver, and is resumed with their results. */
export type SearchSteps<Result = void> = Generator<SearchRequest, Result, NeighborLists>;

/** The state that a search shares with its driver. */
export interface SearchPacing {
  /** The maximum number of queries in the next request. A driver that pauses between requests adjusts it. */
  maxQueryCount: number;
  /** Whether the driver pauses, or sends requests to a `SearchExecutor`. Default: false. */
  readonly isAsynchronous?: boolean;
}

/** The queries to search for, and the consumer of their neighbors. */
export interface SearchTask extends WithinOptions {
  readonly index: NeighborIndex;
  readonly queries: ValidatedRows;
  /** The rows of `queries` to search for, in ascending order. Default: all. */
  readonly queryRows?: Uint32Array;
  /** The number of rows that a query needs. */
  readonly k: number;
  /** If given, a query needs all points within it instead. */
  readonly radius?: number;
  /** The number of rows that a point stands for. Default: 1. */
  readonly countRows?: (pointId: number) => number;
  /** The number of rows that a query needs beyond `k`, because the consumer leaves them out. Default: 0. */
  readonly countHeldOutRows?: (query: number) => number;
  /** An upper bound on all distances. A list that reaches it is complete: every point that it omits is at that distance. */
  readonly distanceBound?: number;
  /** Called with `{ done, total }`, in queries. */
  readonly onProgress?: OnProgress;
  /** Receives the neighbors of `query` as list `position` of `lists`, which may continue past the k-th distance. */
  consume(lists: NeighborLists, position: number, query: number): void;
}

/** Whether a sample of the values of dense `queries` has few distinct ones, which makes ties likely. */
function hasDiscreteValues(queries: ValidatedRows): boolean {
  if (isSparse(queries)) return false;
  const { data, rows, cols } = queries;
  const values = new Set<number>();
  for (let i = 0; i < PILOT.valueCount && values.size <= PILOT.maxDistinctValueCount; i++) {
    values.add(data[(i % rows) * cols + (i % cols)]);
  }
  return values.size <= PILOT.maxDistinctValueCount;
}

class TieAwareSearch {
  /** The number of points at the start. Points that are added during an asynchronous search are filtered out. */
  private readonly pointCount: number;
  /** The queries that have had their first search. */
  private searchedCount = 0;
  /** For a query that is searched on behalf of identical ones, those others. */
  private copiesByQuery: Map<number, number[]> | undefined = undefined;
  /** While the pilot runs: the list length that each query needed. */
  private requiredLengths: number[] | undefined = undefined;

  constructor(
    private readonly task: SearchTask,
    private readonly pacing: SearchPacing,
  ) {
    this.pointCount = task.index.nextId;
  }

  *run(): SearchSteps {
    const { queries, k, radius, countHeldOutRows, onProgress } = this.task;
    let rows = this.task.queryRows ?? createRange(0, queries.rows);
    const totalCount = rows.length;
    let listLength = radius === undefined ? k + (countHeldOutRows ? 2 : 1) : this.pointCount;
    if (this.canKeepTies()) {
      const maxTiedCount = listLength + MAX_EXTRA_TIE_COUNT;
      rows = yield* this.searchRound(rows, listLength - 1, true, maxTiedCount);
      listLength = 4 * maxTiedCount;
    } else if (radius === undefined && rows.length >= PILOT.minBatchSize && hasDiscreteValues(queries)) {
      const lengths: number[] = [];
      this.requiredLengths = lengths;
      yield* this.searchUntilComplete(rows.subarray(0, PILOT.queryCount), listLength, true);
      this.requiredLengths = undefined;
      listLength = computeQuantile(lengths, PILOT.quantile);
      rows = rows.subarray(PILOT.queryCount);
    }
    yield* this.searchUntilComplete(rows, listLength, this.searchedCount < totalCount);
    onProgress?.({ done: queries.rows, total: queries.rows });
  }

  /** Whether the index can return the ties itself. Between slices of the queries, `partialFit` could add a segment. */
  private canKeepTies(): boolean {
    const { index, radius, filter } = this.task;
    return radius === undefined && !filter && !this.pacing.isAsynchronous && canSearchWithTies(index);
  }

  private *searchUntilComplete(rows: Uint32Array, firstListLength: number, areNew: boolean): SearchSteps {
    let pendingRows = rows;
    let listLength = Math.min(firstListLength, this.pointCount);
    for (let isFirstRound = areNew; pendingRows.length > 0; isFirstRound = false) {
      if (!isFirstRound && listLength >= MIN_DEDUPLICATED_COUNT && !this.task.countHeldOutRows)
        pendingRows = this.deduplicate(pendingRows);
      pendingRows = yield* this.searchRound(pendingRows, listLength, isFirstRound);
      listLength = Math.min(4 * Math.max(listLength, this.task.k), this.pointCount);
      if (this.pacing.maxQueryCount < Infinity) this.pacing.maxQueryCount = 1;
    }
  }

  private deduplicate(rows: Uint32Array): Uint32Array {
    const { groupIds, firstRows } = groupIdenticalRows(selectRows(this.task.queries, rows));
    if (firstRows.length === rows.length) return rows;
    this.copiesByQuery ??= new Map();
    for (let i = 0; i < rows.length; i++) {
      const original = rows[firstRows[groupIds[i]]];
      if (original === rows[i]) continue;
      const copies = this.copiesByQuery.get(original);
      if (copies) copies.push(rows[i]);
      else this.copiesByQuery.set(original, [rows[i]]);
    }
    return firstRows.map((i) => rows[i]);
  }

  /** Searches `rows` for `listLength` neighbors each. Returns those whose lists may omit a tied point. */
  private *searchRound(
    rows: Uint32Array,
    listLength: number,
    isFirstRound: boolean,
    maxTiedCount?: number,
  ): SearchSteps<Uint32Array> {
    const incompleteRows: number[] = [];
    let chunkSize = Math.ceil(Math.min(MAX_CHUNK_NEIGHBORS / listLength, MAX_CHUNK_TIES / (maxTiedCount ?? 1)));
    for (let start = 0; start < rows.length; ) {
      const chunk = rows.subarray(start, start + Math.min(chunkSize, this.pacing.maxQueryCount));
      const lists = yield this.createRequest(chunk, listLength, isFirstRound, maxTiedCount);
      this.consumeCompleteLists(lists, chunk, maxTiedCount ?? listLength, incompleteRows);
      start += chunk.length;
      if (isFirstRound) this.searchedCount += chunk.length;
      // A radius search starts from the worst case, and adapts to the density that it finds.
      if (this.task.radius !== undefined) {
        chunkSize = Math.ceil(chunk.length * Math.min(MAX_CHUNK_GROWTH, MAX_CHUNK_NEIGHBORS / lists.ids.length));
      }
    }
    return Uint32Array.from(incompleteRows);
  }

  private createRequest(
    rows: Uint32Array,
    k: number,
    isFirstRound: boolean,
    maxTiedCount: number | undefined,
  ): SearchRequest {
    const { pointCount, searchedCount } = this;
    const { index, queries, radius, filter, onProgress } = this.task;
    const isContiguous = rows[rows.length - 1] - rows[0] === rows.length - 1;
    const isWhole = rows.length === queries.rows;
    const reportProgress = ({ done }: Progress): void => {
      if (searchedCount + done < queries.rows) onProgress?.({ done: searchedCount + done, total: queries.rows });
    };
    return {
      index,
      queries: isWhole
        ? queries
        : isContiguous && !isSparse(queries)
          ? sliceRows(queries, rows[0], rows[0] + rows.length)
          : selectRows(queries, rows),
      k,
      maxTiedCount,
      radius,
      filter: index.nextId > pointCount ? (id) => id < pointCount && (!filter || filter(id)) : filter,
      onProgress: isFirstRound && onProgress ? reportProgress : undefined,
    };
  }

  private consumeCompleteLists(
    lists: NeighborLists,
    rows: Uint32Array,
    listLength: number,
    incompleteRows: number[],
  ): void {
    const { task, copiesByQuery, requiredLengths } = this;
    const { offsets } = lists;
    const isExhaustive = task.radius !== undefined || listLength >= this.pointCount;
    for (let position = 0; position < rows.length; position++) {
      const query = rows[position];
      const length = offsets[position + 1] - offsets[position];
      if (length === listLength && !isExhaustive && this.getRequiredLength(lists, position, query) > length) {
        incompleteRows.push(query);
        continue;
      }
      requiredLengths?.push(this.getRequiredLength(lists, position, query));
      task.consume(lists, position, query);
      const copies = copiesByQuery?.get(query);
      if (copies) for (const copy of copies) task.consume(lists, position, copy);
    }
  }

  /** The list length that proves a list complete. It exceeds the actual length if the list does not prove it. */
  private getRequiredLength({ offsets, ids, distances }: NeighborLists, position: number, query: number): number {
    const { k, countRows, countHeldOutRows, distanceBound } = this.task;
    const start = offsets[position];
    const end = offsets[position + 1];
    const requiredRowCount = countHeldOutRows ? k + countHeldOutRows(query) : k;
    let last = start + requiredRowCount - 1;
    if (countRows) {
      last = start;
      for (let rowCount = 0; last < end; last++) {
        rowCount += countRows(ids[last]);
        if (rowCount >= requiredRowCount) break;
      }
    }
    if (last >= end) return end - start + 1;
    if (distances[last] === distanceBound) return last - start + 1;
    let next = last + 1;
    while (next < end && distances[next] === distances[last]) next++;
    return next - start + 1;
  }
}

/** Searches for the neighbors of each query of `task`, and passes them to its consumer, in any order of the queries. */
export function searchNeighbors(task: SearchTask, pacing: SearchPacing): SearchSteps {
  return new TieAwareSearch(task, pacing).run();
}
