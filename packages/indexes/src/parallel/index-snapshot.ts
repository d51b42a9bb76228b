// An index as a message for worker threads. Unlike saved data, it keeps tombstones and shares memory, and is trusted.
import type { Matrix, SparseMatrix } from "@knnkit/core";
import { Block } from "@knnkit/kernels";
import { serializeMetric } from "@knnkit/metrics/internal";
import { getIndexAccess, type IndexAccess } from "../api/index-access";
import { type CacheFormat, type CacheReader, findCacheReader, type Segment } from "../segments/segment";
import { hasBit, SegmentEntry } from "../segments/segment-entry";
import { MAX_UNINDEXED_COUNT } from "../segments/segment-list";
import { createEmptyIndex, type IndexClass } from "../serialization/v2/deserialize";
import type { IndexData } from "../serialization/v2/schema";
import { type SharedStorage, VectorStorage } from "../storage/vector-storage";

type Rows = Matrix | SparseMatrix;

/** A segment's structure or, if it exports none, its rows in id order. */
type SegmentSnapshot = (CacheFormat & { readonly storage: SharedStorage; readonly state: object }) | { rows: Rows };

/** An index in a form that can be posted to workers. */
export interface IndexSnapshot extends Pick<IndexData, "options" | "metric" | "dimension" | "nextId"> {
  readonly kind: string;
  readonly entries: readonly { segment: SegmentSnapshot; ids: Uint32Array | number; liveBits?: Uint32Array }[];
}

/** A value that changes whenever the replicas of an index become stale. */
export function getSnapshotRevision({ segments }: IndexAccess): string {
  return `${segments.revision} ${segments.list.map(({ segment }) => segment.revision)}`;
}

/** Creates the snapshot for `workerCount` workers. Post it before the index is used again. */
export function createSnapshot(access: IndexAccess, workerCount: number): IndexSnapshot {
  const { kind, options, dimension, segments } = access;
  const entries = segments.list.map(({ segment, firstId, ids, liveBits }) => {
    const cache = segment.shareWithWorkers?.() ?? segment.exportCache?.();
    const snapshot = cache
      ? { ...cache, storage: cache.storage.shareWithWorkers(workerCount) }
      : { rows: segments.readLiveRows(new SegmentEntry(segment, 0)).points };
    return { segment: snapshot, ids: ids ?? firstId, liveBits };
  });
  return { kind, options, metric: serializeMetric(access.metric), dimension, nextId: segments.nextId, entries };
}

function restoreSegment(snapshot: SegmentSnapshot, { segments, dimension, metric }: IndexAccess): Segment<Rows> {
  const { builder } = segments;
  if ("rows" in snapshot) return builder.build(snapshot.rows, snapshot.rows.rows <= MAX_UNINDEXED_COUNT);
  const reader = findCacheReader(builder, snapshot) as CacheReader<Rows>;
  const storage = new VectorStorage(snapshot.storage, dimension, metric, Block.fromShared(snapshot.storage.block));
  return reader.restore(storage, snapshot.state as never, true);
}

/** Creates a worker's replica of an index. */
export function restoreSnapshot<Index>(classes: Record<string, IndexClass<Index>>, snapshot: IndexSnapshot): Index {
  const index = createEmptyIndex(classes, snapshot.kind, snapshot);
  const access = getIndexAccess(index);
  const entries = snapshot.entries.map(({ segment, ids, liveBits }) => {
    const entry = new SegmentEntry(restoreSegment(segment, access), ids);
    for (let localId = 0; liveBits && localId < entry.segment.size; localId++) {
      if (!hasBit(liveBits, localId)) entry.markRemoved(localId);
    }
    return entry;
  });
  access.segments.commit(entries, snapshot.nextId);
  return index;
}
