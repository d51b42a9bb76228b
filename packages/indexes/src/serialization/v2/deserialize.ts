import { checkInteger, MAX_ROWS, MAX_SPARSE_COLS, type Matrix, type SparseMatrix, toMatrix } from "@knnkit/core";
import { assertValidField, decodeSection, getTypedArrayName } from "@knnkit/core/internal";
import { hasKernels } from "@knnkit/kernels";
import type { Metric, MetricOption } from "@knnkit/metrics";
import { deserializeMetric, getMetricDefinition } from "@knnkit/metrics/internal";
import { getIndexAccess, type IndexAccess, isDenseIndex } from "../../api/index-access";
import { findCacheReader } from "../../segments/segment";
import { SegmentEntry } from "../../segments/segment-entry";
import { type StorageCache, VectorStorage } from "../../storage/vector-storage";
import { type IndexData, resolveBytes, type SerializedIndex } from "./schema";
import { deserializeVectors } from "./vectors";

/** The options of `fromBytes` and `loadIndex`. */
export interface LoadOptions {
  /** Your own metric function, if the index was built with one. Built-in metrics are saved. */
  readonly metric?: MetricOption;
}

/** An index class that can be loaded. */
export type IndexClass<Index> = new (points: never[], options: { metric: Metric }) => Index;

/** The content of a cache. */
interface CacheSection {
  /** The index of the first vector that it covers. */
  readonly firstRow: number;
  readonly storage: StorageCache;
  readonly state: never;
}

type Rows = Matrix | SparseMatrix;

/** Creates an index without points from untrusted fields. Its constructor validates the options. */
export function createEmptyIndex<Index>(
  classes: Readonly<Record<string, IndexClass<Index>>>,
  kind: string,
  { options, metric, dimension }: Pick<IndexData, "options" | "metric" | "dimension">,
  metricFunction?: MetricOption,
): Index {
  assertValidField(Object.hasOwn(classes, kind), "the class name of the index");
  assertValidField(typeof options === "object" && options !== null, "options");
  const index = new classes[kind]([], { ...options, metric: deserializeMetric(metric, metricFunction) });
  getIndexAccess(index).dimension = checkInteger("dimension", dimension, 0, MAX_SPARSE_COLS);
  return index;
}

function validateIds(ids: Uint32Array, nextId: number): void {
  const isAscending = (id: number, i: number): boolean => id < nextId && (i === 0 || id > ids[i - 1]);
  assertValidField(getTypedArrayName(ids) === "Uint32Array" && ids.every(isAscending), "ids");
}

/** Validates the values of `points`. Restores a segment from each cache that has a reader, and builds the other rows. */
function restoreEntries(access: IndexAccess, points: Rows, data: IndexData): SegmentEntry<Rows>[] {
  const { segments, metric, validatePoints } = access;
  const { builder } = segments;
  const sliceIds = (start: number, end: number): Uint32Array | number => data.ids?.subarray(start, end) ?? start;
  const buildRange = (start: number, end: number): SegmentEntry<Rows>[] =>
    start < end
      ? segments.buildEntries(validatePoints(builder.slice(points, start, end)), sliceIds(start, end), start > 0)
      : [];
  const entries: SegmentEntry<Rows>[] = [];
  let end = 0;
  for (const cache of data.caches.caches) {
    const reader = findCacheReader(builder, cache);
    if (!reader || !hasKernels()) continue;
    const { firstRow, storage, state } = decodeSection(resolveBytes(cache.bytes)) as CacheSection;
    entries.push(...buildRange(end, checkInteger("firstRow", firstRow, end, points.rows - 1)));
    end = firstRow + checkInteger("rowCount", storage.rowCount, 1, points.rows - firstRow);
    const rows = builder.slice(points, firstRow, end) as Matrix;
    const vectors = VectorStorage.fromCache(storage, rows, metric);
    // The kernel's test is ten times as fast. The general one covers the metric's domain, and locates a bad value.
    if (getMetricDefinition(metric)?.validatePoints || !vectors.areRowsFinite()) validatePoints(rows);
    const segment = reader.restore(vectors, state, false);
    entries.push(new SegmentEntry(segment, sliceIds(firstRow, end)));
  }
  return [...entries, ...buildRange(end, points.rows)];
}

/** Creates an index of one of `classes`, by class name, from untrusted data. Call it inside `readContainer`. */
export function deserializeIndex<Index>(
  classes: Readonly<Record<string, IndexClass<Index>>>,
  { kind, data }: SerializedIndex,
  options: LoadOptions = {},
): Index {
  const index = createEmptyIndex(classes, kind, data, options.metric);
  const access = getIndexAccess(index);
  const { ids, vectors, dimension } = data;
  const nextId = checkInteger("nextId", data.nextId, 0, MAX_ROWS);
  if (ids !== undefined) validateIds(ids, nextId);
  const rowCount = ids?.length ?? nextId;
  assertValidField(rowCount > 0 === (vectors !== undefined), "vectors");
  const rows = vectors && deserializeVectors(vectors, rowCount, dimension);
  const points =
    rows && (isDenseIndex(access) ? toMatrix(rows as Matrix, { shapeOnly: true }) : access.validatePoints(rows));
  access.segments.commit(points ? restoreEntries(access, points, data) : [], nextId);
  return index;
}
