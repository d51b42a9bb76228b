import { CacheList, encodeSection, type SavedCache } from "@knnkit/core/internal";
import { serializeMetric } from "@knnkit/metrics/internal";
import { getIndexAccess } from "../../api/index-access";
import { listLiveIds } from "../../segments/segment-list";
import type { SerializedIndex } from "./schema";
import { serializeVectors } from "./vectors";

/**
 * Converts an index to plain data. It reads the index lazily, so pass it to `writeContainer` or `deserializeIndex`
 * before the index is used again. Segments with removed points are rebuilt first, so that nothing derived from those
 * points is saved.
 */
export function serializeIndex(index: unknown): SerializedIndex {
  const access = getIndexAccess(index);
  const { nextId, size } = access.segments;
  const entries = access.segments.purgeTombstones();
  const caches: SavedCache[] = [];
  let firstRow = 0;
  for (const { segment } of entries) {
    const cache = segment.exportCache?.();
    if (cache) {
      const { type, layoutVersion, storage, state } = cache;
      caches.push({ type, layoutVersion, bytes: encodeSection({ firstRow, storage: storage.exportCache(), state }) });
    }
    firstRow += segment.size;
  }
  const data = {
    options: Object.fromEntries(Object.entries(access.options).sort(([a], [b]) => (a < b ? -1 : 1))),
    metric: serializeMetric(access.metric),
    dimension: access.dimension,
    nextId,
    ids: size < nextId ? listLiveIds(entries) : undefined,
    vectors: size > 0 ? serializeVectors(access, entries) : undefined,
    caches: new CacheList(caches),
  };
  return { kind: access.kind, data };
}
