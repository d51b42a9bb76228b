// A search of all segments of an index. Each segment returns local ids, which one collector for each query merges.
import type { IdFilter } from "../api/id-filter";
import { ObjectPool } from "../query/object-pool";
import { type ResultHandler, SearchParameters } from "../query/search-parameters";
import { TopKCollector } from "../query/top-k-collector";
import type { RowShape } from "./segment";
import { hasBit, type SegmentEntry } from "./segment-entry";
import type { SegmentList } from "./segment-list";
import { acquireMask, releaseMask, type SegmentMask } from "./segment-mask";
import { selectSubset } from "./subset-segment";

/** The number of queries whose results are merged at a time. */
const CHUNK_QUERY_COUNT = 2048;

class MergedSearch implements ResultHandler {
  /** The parameters for the current segment, in local ids. */
  private readonly local = new SearchParameters();
  private readonly collectors: TopKCollector[] = [];
  private entry: SegmentEntry<unknown> | undefined = undefined;
  private callbackFilter: SearchParameters["filter"] = undefined;
  private idFilter: IdFilter | undefined = undefined;

  private readonly isAllowed = (localId: number): boolean => {
    const { callbackFilter } = this;
    const { allowedBits } = this.local;
    const entry = this.entry as SegmentEntry<unknown>;
    if (!allowedBits || hasBit(allowedBits, localId)) return !callbackFilter || callbackFilter(entry.getId(localId));
    if (!this.idFilter) entry.tombstoneHitCount++;
    return false;
  };

  /** Starts a search. Pair it with `clear` in a `finally`. */
  configure(parameters: SearchParameters, idFilter: IdFilter | undefined): void {
    const { local } = this;
    this.callbackFilter = parameters.filter;
    this.idFilter = idFilter;
    local.k = parameters.k;
    local.radius = parameters.radius;
    local.countOnly = parameters.countOnly;
    local.exact = parameters.exact;
    local.hasCallbackFilter = parameters.filter !== undefined;
  }

  /** Drops the references to the index and to the caller's filters. */
  clear(): void {
    this.entry = undefined;
    this.callbackFilter = undefined;
    this.idFilter = undefined;
    this.local.allowedBits = undefined;
  }

  /** Calls a method of the entry's segment with its parameters, unless the filter allows none of its points. */
  callSegment<Rows extends RowShape>(
    entry: SegmentEntry<Rows>,
    method: "search" | "inspectQueries",
    queries: Rows,
  ): void {
    const { local, idFilter } = this;
    const mask = idFilter && acquireMask(entry, idFilter);
    try {
      this.selectEntry(entry, mask);
      if (local.allowedCount === 0) return;
      if (method === "inspectQueries") {
        entry.segment.inspectQueries?.(queries, local);
        return;
      }
      const subset = mask && selectSubset(entry, mask, local, queries);
      if (subset) this.selectEntry(subset, undefined);
      (subset ?? entry).segment.search(queries, local, this);
    } finally {
      if (mask) releaseMask(entry, mask);
    }
  }

  /** Searches for at most `CHUNK_QUERY_COUNT` queries, whose indices for `handler` start at `firstQueryIndex`. */
  searchChunk<Rows extends RowShape>(
    entries: readonly SegmentEntry<Rows>[],
    queries: Rows,
    firstQueryIndex: number,
    parameters: SearchParameters,
    handler: ResultHandler,
  ): void {
    const { collectors } = this;
    for (let query = 0; query < queries.rows; query++) {
      collectors[query] ??= new TopKCollector();
      collectors[query].reset(parameters);
    }
    for (let i = 0; i < entries.length; i++) {
      this.callSegment(entries[i], "search", queries);
      // The largest segment comes first, so its k-th distance prunes most of the others.
      if (queries.rows === 1) this.local.radius = collectors[0].maxResultDistance;
    }
    for (let query = 0; query < queries.rows; query++) {
      collectors[query].finish();
      handler.writeResult(firstQueryIndex + query, collectors[query]);
      collectors[query].shrink();
    }
    handler.reportProgress(queries.rows);
  }

  writeResult(queryIndex: number, { ids, distances, count }: TopKCollector): void {
    const collector = this.collectors[queryIndex];
    if (this.local.countOnly) {
      collector.count += count;
      return;
    }
    const entry = this.entry as SegmentEntry<unknown>;
    for (let i = 0; i < count; i++) collector.addCandidate(entry.getId(ids[i]), distances[i]);
    collector.updateThreshold();
  }

  reportProgress(): void {}

  private selectEntry(entry: SegmentEntry<unknown>, mask: SegmentMask | undefined): void {
    const { local, callbackFilter } = this;
    const { size } = entry.segment;
    const allowedCount = mask ? mask.count : entry.liveCount;
    const isRestricted = allowedCount < size;
    this.entry = entry;
    local.allowedBits = isRestricted ? (mask?.bits ?? entry.liveBits) : undefined;
    local.allowedCount = allowedCount;
    local.filter = isRestricted || callbackFilter ? this.isAllowed : undefined;
    local.filterSelectivity = callbackFilter ? 0 : allowedCount / size;
  }
}

const searchPool = /* @__PURE__ */ new ObjectPool(() => new MergedSearch());

function searchAndMerge<Rows extends RowShape>(
  { list, builder }: SegmentList<Rows>,
  queries: Rows,
  parameters: SearchParameters,
  idFilter: IdFilter | undefined,
  handler: ResultHandler,
): void {
  const search = searchPool.acquire();
  try {
    search.configure(parameters, idFilter);
    for (let start = 0; start < queries.rows; start += CHUNK_QUERY_COUNT) {
      const isChunked = queries.rows > CHUNK_QUERY_COUNT;
      const chunk = isChunked ? builder.slice(queries, start, start + CHUNK_QUERY_COUNT) : queries;
      search.searchChunk(list, chunk, start, parameters, handler);
    }
  } finally {
    search.clear();
    searchPool.release();
  }
}

/** Writes the result of every query to `handler`. The index refuses updates meanwhile. */
export function searchSegments<Rows extends RowShape>(
  segments: SegmentList<Rows>,
  queries: Rows,
  parameters: SearchParameters,
  idFilter: IdFilter | undefined,
  handler: ResultHandler,
): void {
  segments.activeOperationCount++;
  try {
    if (segments.singleSegment && !idFilter) segments.singleSegment.search(queries, parameters, handler);
    else searchAndMerge(segments, queries, parameters, idFilter, handler);
  } finally {
    segments.activeOperationCount--;
  }
}

/** Calls `inspectQueries` on every segment, with the parameters that `searchSegments` would give it. */
export function inspectQueries<Rows extends RowShape>(
  { list }: SegmentList<Rows>,
  queries: Rows,
  parameters: SearchParameters,
  idFilter: IdFilter | undefined,
): void {
  const search = new MergedSearch();
  search.configure(parameters, idFilter);
  for (const entry of list) if (entry.segment.inspectQueries) search.callSegment(entry, "inspectQueries", queries);
}
