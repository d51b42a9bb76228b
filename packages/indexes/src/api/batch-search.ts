// Searches with many queries, after validation.
import type { OnProgress } from "@knnkit/core";
import type { ResultHandler, SearchParameters } from "../query/search-parameters";
import { searchSegments } from "../segments/merged-search";
import type { RowShape } from "../segments/segment";
import type { SegmentEntry } from "../segments/segment-entry";
import type { SegmentList } from "../segments/segment-list";
import { BatchBuilder } from "./batch-builder";
import { type BatchIdFilter, getQueryFilter, type IdFilter, isUniformFilter } from "./id-filter";
import type { NeighborBatch } from "./results";

/** `forEachStoredChunk` copies the points in chunks of about this many values. */
const STORED_CHUNK_VALUE_COUNT = 4_194_304;
/** If no query excludes more ids than this, the batch searches for that many extra neighbors and drops the excluded. */
const MAX_OVERSAMPLED_EXCLUSIONS = 32;

/** The validated arguments of a batch search. */
export interface BatchRequest<Filter> {
  readonly parameters: SearchParameters;
  readonly idFilter: Filter | undefined;
  readonly onProgress: OnProgress | undefined;
}

/** `maxLength` is the number of neighbors of every query unless a radius or a filter rejects some, or 0 if unknown. */
function createBatchBuilder(queryCount: number, maxLength: number, request: BatchRequest<unknown>): BatchBuilder {
  const { parameters, idFilter, onProgress } = request;
  const isFixedLength = parameters.radius === Infinity && !parameters.filter && !idFilter;
  return new BatchBuilder(queryCount, isFixedLength ? maxLength : 0, onProgress);
}

/** The length of the longest exclusion list, if the batch can be searched as a whole with that many extra neighbors. */
function getOversampling({ list }: SegmentList<RowShape>, { include, exclude }: BatchIdFilter): number | undefined {
  // An approximate segment would have to calibrate for the larger k.
  if (Array.isArray(include) || !Array.isArray(exclude) || list.some(({ segment }) => segment.calibrate))
    return undefined;
  const maxLength = exclude.reduce((max, ids) => Math.max(max, "length" in ids ? ids.length : Infinity), 0);
  return maxLength <= MAX_OVERSAMPLED_EXCLUSIONS ? maxLength : undefined;
}

function searchWithQueryFilters<Rows extends RowShape>(
  segments: SegmentList<Rows>,
  queries: Rows,
  parameters: SearchParameters,
  idFilter: BatchIdFilter,
  batch: BatchBuilder,
): void {
  const reportProgress: ResultHandler["reportProgress"] = (queryCount) => batch.reportProgress(queryCount);
  const extraCount = getOversampling(segments, idFilter);
  if (extraCount === undefined) {
    for (let query = 0; query < queries.rows; query++) {
      const row = segments.builder.slice(queries, query, query + 1);
      searchSegments(segments, row, parameters, getQueryFilter(idFilter, query), {
        writeResult: (_, collector) => batch.writeResult(query, collector),
        reportProgress,
      });
    }
    return;
  }
  const { k } = parameters;
  parameters.k += extraCount;
  searchSegments(segments, queries, parameters, idFilter.include && { include: idFilter.include as Uint32Array }, {
    writeResult(query, collector): void {
      for (const id of (idFilter.exclude as Uint32Array[])[query]) collector.excludeId(id, Infinity);
      collector.count = Math.min(collector.count, k);
      batch.writeResult(query, collector);
    },
    reportProgress,
  });
}

/** Searches for every query. */
export function searchQueries<Rows extends RowShape>(
  segments: SegmentList<Rows>,
  queries: Rows,
  request: BatchRequest<BatchIdFilter>,
): NeighborBatch {
  const { parameters, idFilter } = request;
  const { k } = parameters;
  const batch = createBatchBuilder(queries.rows, k === Infinity ? 0 : Math.min(k, segments.size), request);
  if (queries.rows === 0) return batch.finish();
  if (!parameters.exact) segments.prepareForQueries(queries.rows, k);
  if (isUniformFilter(idFilter)) searchSegments(segments, queries, parameters, idFilter, batch);
  else searchWithQueryFilters(segments, queries, parameters, idFilter, batch);
  return batch.finish();
}

/** Calls `visit` with copies of the stored points, removed ones included, in storage order. */
export function forEachStoredChunk<Rows extends RowShape>(
  segments: SegmentList<Rows>,
  dimension: number,
  visit: (points: Rows, localIds: Uint32Array, entry: SegmentEntry<Rows>) => void,
): void {
  for (const entry of segments.list) {
    const { segment } = entry;
    const chunkSize = Math.ceil(STORED_CHUNK_VALUE_COUNT / (segment.meanRowValueCount ?? dimension));
    for (let start = 0; start < segment.size; start += chunkSize) {
      const { points, ids } = segment.readRows(start, Math.min(chunkSize, segment.size - start));
      visit(points, ids, entry);
    }
  }
}

/** For each id, searches for the `request.parameters.k` nearest other points. `dimension` is that of the index. */
export function computeNeighborGraph<Rows extends RowShape>(
  segments: SegmentList<Rows>,
  dimension: number,
  request: BatchRequest<IdFilter>,
): NeighborBatch {
  const { parameters, idFilter } = request;
  const { list, size, nextId } = segments;
  // The k + 1 nearest points contain the k nearest others, whether or not the point itself is among them.
  const k = parameters.k++;
  const batch = createBatchBuilder(nextId, size === nextId ? Math.max(Math.min(k, size - 1), 0) : 0, request);
  segments.prepareForQueries(size, parameters.k);
  // The ids of removed points that no segment stores any more are complete from the start.
  let unreportedCount = list.reduce((count, { segment }) => count - segment.size, nextId);
  forEachStoredChunk(segments, dimension, (points, localIds, entry) => {
    searchSegments(segments, points, parameters, idFilter, {
      writeResult(query, collector): void {
        const id = entry.getId(localIds[query]);
        collector.excludeId(id, entry.isLive(localIds[query]) ? k : 0);
        batch.writeResult(id, collector);
      },
      reportProgress(queryCount): void {
        batch.reportProgress(queryCount + unreportedCount);
        unreportedCount = 0;
      },
    });
  });
  return batch.finish();
}
