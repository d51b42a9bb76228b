// Updates by the logarithmic method. The points of an index are in a few immutable segments, oldest first. New points
// form a new segment, which is merged with its predecessors until they are much larger, so a point is rebuilt
// O(log n) times. A removed point gets a tombstone, until its segment has enough of them to justify a rebuild.
//
// Invariant: ids ascend through the segments and within each, so local ids break ties as ids do.
import { checkInteger, MAX_ROWS } from "@knnkit/core";
import { createRangeError, createTypeError } from "@knnkit/core/internal";
import { createRange, type RowShape, type Segment, type SegmentBuilder } from "./segment";
import { SegmentEntry } from "./segment-entry";

export type { SegmentEntry };

/** A segment of at most this many new points gets no search structure. */
export const MAX_UNINDEXED_COUNT = 32;
/** A segment is rebuilt once this fraction of its points is removed. */
const MAX_REMOVED_FRACTION = 0.25;
/** An exact segment is also rebuilt once searches have evaluated this many tombstones for each point: the cost of a rebuild. */
const MAX_TOMBSTONE_HITS_PER_POINT = 4;

/** Rows and their ascending ids. */
interface RowChunk<Rows> {
  readonly points: Rows;
  readonly ids: Uint32Array;
}

function isRebuildDue(
  { segment, liveCount: live, tombstoneHitCount }: SegmentEntry<unknown>,
  removedCount: number,
): boolean {
  if (live - removedCount <= (1 - MAX_REMOVED_FRACTION) * segment.size) return true;
  return !segment.calibrate && tombstoneHitCount > MAX_TOMBSTONE_HITS_PER_POINT * segment.size;
}

/** The segments of an index. An update builds its new segments before it commits, so a failed one changes nothing. */
export class SegmentList<Rows extends RowShape> {
  /** The segments, oldest first. */
  list: readonly SegmentEntry<Rows>[] = [];
  /** The number of points that are not removed. */
  size = 0;
  /** The id of the next point to be added. */
  nextId = 0;
  /** Increments whenever the list, a tombstone or an id changes. */
  revision = 0;
  /** The only segment, if there is exactly one, without tombstones, and its local ids are the ids. */
  singleSegment: Segment<Rows> | undefined = undefined;
  /** The number of running searches and builds. User code can run meanwhile only as one of their callbacks. */
  activeOperationCount = 0;
  readonly builder: SegmentBuilder<Rows>;

  constructor(builder: SegmentBuilder<Rows>) {
    this.builder = builder;
  }

  /** Throws inside a callback: a running search or build relies on the points that it started with. */
  assertMutable(methodName: string): void {
    if (this.activeOperationCount === 0) return;
    const message = `${methodName} cannot be called from a filter, metric or progress callback of the same index`;
    throw createTypeError("mutation-in-callback", message);
  }

  /** Calls `prepareForQueries` on every segment. */
  prepareForQueries(queryCount: number, k: number): void {
    const { list } = this;
    for (let i = 0; i < list.length; i++) list[i].segment.prepareForQueries(queryCount, k);
  }

  /** The entry whose range of ids may contain `id`. */
  findEntry(id: number): SegmentEntry<Rows> | undefined {
    return this.list.findLast(({ firstId }) => firstId <= id);
  }

  /** Adds points, with consecutive ids from `nextId`. */
  add(points: Rows): void {
    const nextId = checkInteger("the number of points ever added", this.nextId + points.rows, 0, MAX_ROWS);
    const { builder } = this;
    const list = [...this.list];
    const chunks = [{ points, ids: createRange(this.nextId, points.rows) }];
    const capacity = builder.getCapacity(points);
    for (let rowCount = points.rows, last = list.at(-1); last; last = list.at(-1)) {
      const isMergeDue =
        last.liveCount <= MAX_UNINDEXED_COUNT ||
        (rowCount > MAX_UNINDEXED_COUNT && last.liveCount < builder.growthFactor * rowCount);
      if (!isMergeDue || rowCount + last.liveCount > capacity) break;
      chunks.unshift(this.readLiveRows(last));
      rowCount += last.liveCount;
      list.pop();
    }
    this.commit([...list, ...this.buildMerged(chunks, true)], nextId);
  }

  /** Removes the points with these ids, or none if an id is not that of a live point. */
  remove(ids: ArrayLike<number>): void {
    const pendingDeletions = new Map<SegmentEntry<Rows>, Set<number>>();
    for (let i = 0; i < ids.length; i++) {
      const [entry, localId] = this.locatePoint(`ids[${i}]`, ids[i]);
      pendingDeletions.set(entry, (pendingDeletions.get(entry) ?? new Set<number>()).add(localId));
    }
    const list = this.list.flatMap((entry) => {
      const localIds = pendingDeletions.get(entry);
      if (!localIds || !isRebuildDue(entry, localIds.size)) return entry;
      pendingDeletions.delete(entry);
      return this.buildMerged([this.readLiveRows(entry, localIds)], true);
    });
    for (const [entry, localIds] of pendingDeletions) for (const localId of localIds) entry.markRemoved(localId);
    this.commit(list, this.nextId);
  }

  /** The entry and the local id of the live point `id`. Throws for the argument `parameter` if there is none. */
  locatePoint(parameter: string, id: number): [entry: SegmentEntry<Rows>, localId: number] {
    const entry = this.findEntry(checkInteger(parameter, id, 0));
    const localId = entry?.findLocalId(id) ?? -1;
    if (entry && localId >= 0) return [entry, localId];
    const reason = id < this.nextId ? "is already removed" : "was never added";
    throw createRangeError("unknown-id", `${parameter} must be the id of a point; ${id} ${reason}`, { parameter });
  }

  /** Rebuilds all live points as one indexed segment, if they fit in one. */
  consolidate(): void {
    const chunks = this.list.map((entry) => this.readLiveRows(entry));
    this.commit(this.buildMerged(chunks, false), this.nextId);
  }

  /** Rebuilds the segments that have tombstones, and returns the entries. Inside a callback the index keeps the old ones. */
  purgeTombstones(): readonly SegmentEntry<Rows>[] {
    if (!this.list.some(({ liveBits }) => liveBits)) return this.list;
    const list = this.list.flatMap((entry) =>
      entry.liveBits ? this.buildMerged([this.readLiveRows(entry)], true) : entry,
    );
    if (this.activeOperationCount === 0) this.commit(list, this.nextId);
    return list;
  }

  /** Copies the live rows of an entry in id order, except those of `omittedLocalIds`. */
  readLiveRows(entry: SegmentEntry<Rows>, omittedLocalIds?: ReadonlySet<number>): RowChunk<Rows> {
    const { size } = entry.segment;
    const { points, ids: localIds } = entry.segment.readRows(0, size);
    const rowIndices = new Uint32Array(size);
    for (let row = 0; row < size; row++) rowIndices[localIds[row]] = row;
    const ids = new Uint32Array(size);
    let count = 0;
    for (let localId = 0; localId < size; localId++) {
      if (!entry.isLive(localId) || omittedLocalIds?.has(localId)) continue;
      rowIndices[count] = rowIndices[localId];
      ids[count++] = entry.getId(localId);
    }
    return { points: this.builder.take(points, rowIndices.subarray(0, count)), ids: ids.subarray(0, count) };
  }

  /** Builds as many segments as `points` need, without committing them. `ids` is as for `SegmentEntry`. */
  buildEntries(points: Rows, ids: Uint32Array | number, allowsUnindexed: boolean): SegmentEntry<Rows>[] {
    const { builder } = this;
    const entries: SegmentEntry<Rows>[] = [];
    this.activeOperationCount++;
    try {
      for (const [start, rows] of this.splitByCapacity(points)) {
        const segment = builder.build(rows, allowsUnindexed && rows.rows <= MAX_UNINDEXED_COUNT);
        const segmentIds = typeof ids === "number" ? ids + start : ids.subarray(start, start + rows.rows);
        entries.push(new SegmentEntry(segment, segmentIds));
      }
    } finally {
      this.activeOperationCount--;
    }
    return entries;
  }

  /** Splits `points` into the rows of each segment, with the index of its first row. */
  *splitByCapacity(points: Rows): Generator<[start: number, rows: Rows]> {
    for (let start = 0, capacity = this.builder.getCapacity(points); start < points.rows; start += capacity) {
      yield [start, this.builder.slice(points, start, start + capacity)];
    }
  }

  /** Replaces the segments. */
  commit(list: readonly SegmentEntry<Rows>[], nextId: number): void {
    const [first] = list;
    this.list = list;
    this.nextId = nextId;
    this.size = list.reduce((sum, { liveCount: live }) => sum + live, 0);
    this.singleSegment =
      list.length === 1 && first.firstId === 0 && !first.ids && !first.liveBits ? first.segment : undefined;
    this.revision++;
  }

  private buildMerged(chunks: RowChunk<Rows>[], allowsUnindexed: boolean): SegmentEntry<Rows>[] {
    if (chunks.length === 0) return [];
    if (chunks.length === 1) return this.buildEntries(chunks[0].points, chunks[0].ids, allowsUnindexed);
    const points = this.builder.join(chunks.map((chunk) => chunk.points));
    const ids = new Uint32Array(points.rows);
    let offset = 0;
    for (const chunk of chunks) {
      ids.set(chunk.ids, offset);
      offset += chunk.ids.length;
    }
    return this.buildEntries(points, ids, allowsUnindexed);
  }
}

/** The ascending ids of the live points of `entries`. */
export function listLiveIds(entries: readonly SegmentEntry<unknown>[]): Uint32Array<ArrayBuffer> {
  const ids = new Uint32Array(entries.reduce((sum, { liveCount: live }) => sum + live, 0));
  let count = 0;
  for (const entry of entries) {
    for (let localId = 0; localId < entry.segment.size; localId++) {
      if (entry.isLive(localId)) ids[count++] = entry.getId(localId);
    }
  }
  return ids;
}
