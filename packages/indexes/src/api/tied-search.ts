// A batch search that also returns the points tied with the k-th. An exact search computes their distances anyway, in
// order to choose among them by id, so keeping them costs far less than a search for more neighbors.
import type { OnProgress, Points } from "@knnkit/core";
import { SearchParameters } from "../query/search-parameters";
import type { TopKCollector } from "../query/top-k-collector";
import { searchSegments } from "../segments/merged-search";
import { BatchBuilder } from "./batch-builder";
import { findIndexAccess, getIndexAccess } from "./index-access";
import { NeighborBatch } from "./results";

/** The classes whose searches reach every point at the k-th distance. */
const TIE_KEEPING_KINDS = ["BruteForce", "KdTree", "BallTree"];

/** Collects k neighbors for each query, and the further tied ones apart from them. */
class TiedBatchBuilder extends BatchBuilder {
  /** For each query with ties: its index, the number of its further ids, and those ids. */
  private readonly tieRecords: number[] = [];
  private tiedIdCount = 0;

  override writeResult(query: number, collector: TopKCollector): void {
    const { fixedLength: k, tieRecords } = this;
    const { count, ids } = collector;
    if (count > k) {
      tieRecords.push(query, count - k);
      for (let i = k; i < count; i++) tieRecords.push(ids[i]);
      this.tiedIdCount += count - k;
    }
    collector.count = k;
    super.writeResult(query, collector);
    collector.count = count;
  }

  override finish(): NeighborBatch {
    const { fixedLength: k, tieRecords } = this;
    const batch = super.finish();
    if (tieRecords.length === 0) return batch;
    const offsets = new Uint32Array(batch.length + 1);
    for (let i = 0; i < tieRecords.length; i += 2 + tieRecords[i + 1]) offsets[tieRecords[i] + 1] = tieRecords[i + 1];
    const ids = new Uint32Array(batch.ids.length + this.tiedIdCount);
    const distances = new Float64Array(ids.length);
    for (let query = 0, source = 0, target = 0; query < batch.length; query++) {
      for (const end = source + k; source < end; source++, target++) {
        ids[target] = batch.ids[source];
        distances[target] = batch.distances[source];
      }
      for (const end = target + offsets[query + 1]; target < end; target++) distances[target] = distances[target - 1];
      offsets[query + 1] = target;
    }
    for (let i = 0; i < tieRecords.length; ) {
      const query = tieRecords[i];
      i += 2;
      for (let target = offsets[query] + k; target < offsets[query + 1]; ) ids[target++] = tieRecords[i++];
    }
    return new NeighborBatch(offsets, ids, distances);
  }
}

/** Whether `searchBatchWithTies` takes `index`: an exact dense index of one segment, without removed points. */
export function canSearchWithTies(index: unknown): boolean {
  const access = findIndexAccess(index);
  return access !== undefined && TIE_KEEPING_KINDS.includes(access.kind) && Boolean(access.segments.singleSegment);
}

/** For each point, its `k` nearest and then the others at the k-th distance, up to `maxTiedCount` neighbors in all. */
export function searchBatchWithTies(
  index: unknown,
  points: Points,
  k: number,
  maxTiedCount: number,
  onProgress?: OnProgress,
): NeighborBatch {
  const access = getIndexAccess(index);
  const { segments } = access;
  const queries = access.validatePoints(points);
  const batch = new TiedBatchBuilder(queries.rows, Math.min(k, segments.size), onProgress);
  segments.prepareForQueries(queries.rows, k);
  searchSegments(segments, queries, Object.assign(new SearchParameters(), { k, maxTiedCount }), undefined, batch);
  return batch.finish();
}
