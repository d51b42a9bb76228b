// Access to the inside of an index, for serialization, executors and tests. It is not public API.
import type { Matrix, NumericTypedArray, SparseMatrix } from "@knnkit/core";
import { createValueError } from "@knnkit/core/internal";
import type { Metric } from "@knnkit/metrics";
import type { RowShape, SegmentLayout } from "../segments/segment";
import type { SegmentList } from "../segments/segment-list";

/** The inside of an index. */
export interface IndexAccess<Rows extends RowShape = Matrix | SparseMatrix> {
  /** The class name. */
  readonly kind: string;
  /** The constructor options except the metric, as plain data. */
  readonly options: object;
  readonly metric: Metric;
  /** The dimension, or 0 if the index has never had a point. */
  dimension: number;
  /**
   * `segments.list` has the immutable segments with their ids and tombstones, and `segments.revision` changes whenever
   * they do. A segment stays valid after an update, but `liveBits` is updated in place: copy it before an `await`.
   */
  readonly segments: SegmentList<Rows>;
  /** Validates queries as `searchBatch` does. The result may share the caller's arrays. */
  validatePoints(points: unknown): Rows;
  /** Converts validated points to the values that the index stores. The result may be `points`. */
  convertForStorage(points: Rows): Rows;
}

const accessByIndex = /* @__PURE__ */ new WeakMap<object, unknown>();

/** Registers the inside of an index. The base class's constructor calls it. */
export function registerIndexAccess<Rows extends RowShape>(index: object, access: IndexAccess<Rows>): void {
  accessByIndex.set(index, access);
}

/** The inside of `index`, or undefined unless it is one of knnkit's indexes. */
export function findIndexAccess(index: unknown): IndexAccess | undefined {
  return accessByIndex.get(index as object) as IndexAccess | undefined;
}

/** The inside of `index`. Throws unless it is one of knnkit's indexes. */
export function getIndexAccess(index: unknown): IndexAccess {
  const access = findIndexAccess(index);
  if (!access) throw createValueError("index", "one of knnkit's indexes", index);
  return access;
}

/** Whether an index stores dense rows. */
export function isDenseIndex(access: IndexAccess): boolean {
  return "data" in access.validatePoints([]);
}

/** `getPoint` of a dense index without a copy: a view in the stored element type, valid until any index is next used. */
export function viewPoint(index: unknown, id: number): NumericTypedArray {
  const [{ segment }, localId] = getIndexAccess(index).segments.locatePoint("id", id);
  if (!segment.viewRow) throw createValueError("index", "a dense index", index);
  return segment.viewRow(localId);
}

/** Describes the structure of each segment of `index`, oldest first. Tests see structure only through this. */
export function describeLayout(index: unknown): (SegmentLayout & { size: number; liveCount: number })[] {
  return getIndexAccess(index).segments.list.map(({ segment, liveCount: live }) => ({
    type: "unknown",
    ...segment.describeLayout?.(),
    size: segment.size,
    liveCount: live,
  }));
}
