// Serves one query that is repeated between removals, as in "find the nearest point and remove it, until none is left".
//
// Such removals leave an empty ball around the query, and a tree must visit every leaf on its surface, each time. But a
// removal only deletes from the sorted list of all neighbors, so a longer prefix of that list answers many searches
// exactly. The prefix doubles whenever it runs out, which makes the whole loop nearly linear.
import type { Matrix } from "@knnkit/core";
import { type ResultHandler, SearchParameters } from "../query/search-parameters";
import { TopKCollector } from "../query/top-k-collector";
import { searchSegments } from "../segments/merged-search";
import type { RowShape } from "../segments/segment";
import type { SegmentList } from "../segments/segment-list";
import type { Neighbors } from "./results";

/** The prefetched neighbors of the last query that followed a removal. */
export class RepeatedQueryCache {
  private query = new Float64Array(0);
  /** The index's `nextId` when the query was recorded. An added point may belong anywhere in the list. */
  private nextId = -1;
  private neighbors: Neighbors = { ids: new Uint32Array(0), distances: new Float64Array(0) };
  /** The neighbors before this position are removed. */
  private start = 0;
  private prefetchCount = 0;
  private readonly collector = new TopKCollector();

  /** Writes the result of a search for the k nearest without a filter to `handler`, if it is a repetition. Returns whether it is. */
  trySearch<Rows extends RowShape>(
    segments: SegmentList<Rows>,
    query: Rows,
    parameters: SearchParameters,
    handler: ResultHandler,
  ): boolean {
    const { data } = query as Partial<Matrix<Float64Array>>;
    // An approximate index is calibrated for each k, so the prefix of a longer result is not its answer.
    if (!data || segments.list.some(({ segment }) => segment.calibrate)) return false;
    if (segments.nextId !== this.nextId || !data.every((value, column) => Object.is(value, this.query[column]))) {
      if (this.query.length !== data.length) this.query = new Float64Array(data.length);
      this.query.set(data);
      this.nextId = segments.nextId;
      this.start = this.neighbors.ids.length;
      this.prefetchCount = 0;
      return false;
    }
    if (!this.collectLiveNeighbors(segments, parameters)) {
      this.prefetch(segments, query, parameters.k);
      this.collectLiveNeighbors(segments, parameters);
    }
    this.collector.finish();
    handler.writeResult(0, this.collector);
    return true;
  }

  /** Collects the first k neighbors that are not removed, and returns whether there are that many. */
  private collectLiveNeighbors(segments: SegmentList<RowShape>, parameters: SearchParameters): boolean {
    const { ids, distances } = this.neighbors;
    let liveCount = 0;
    this.collector.reset(parameters);
    for (let i = this.start; i < ids.length && liveCount < parameters.k; i++) {
      if ((segments.findEntry(ids[i])?.findLocalId(ids[i]) ?? -1) >= 0) {
        this.collector.addCandidate(ids[i], distances[i]);
        liveCount++;
      } else if (liveCount === 0) this.start++;
    }
    return liveCount === Math.min(parameters.k, segments.size);
  }

  private prefetch<Rows extends RowShape>(segments: SegmentList<Rows>, query: Rows, k: number): void {
    const parameters = new SearchParameters();
    parameters.k = 2 * Math.max(k, this.prefetchCount);
    searchSegments(segments, query, parameters, undefined, {
      writeResult: (_query, { ids, distances, count }) => {
        this.neighbors = { ids: ids.slice(0, count), distances: distances.slice(0, count) };
      },
      reportProgress(): void {},
    });
    this.prefetchCount = this.neighbors.ids.length;
    this.start = 0;
  }
}
