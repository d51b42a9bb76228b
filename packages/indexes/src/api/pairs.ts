// All pairs of points within a radius.
import { SearchParameters } from "../query/search-parameters";
import { searchSegments } from "../segments/merged-search";
import type { PairHandler, RowShape } from "../segments/segment";
import type { SegmentList } from "../segments/segment-list";
import { checkResultCount } from "./batch-builder";
import { forEachStoredChunk } from "./batch-search";

/** Pairs of points, ordered by `left` and then by `right`. Pair `i` is `left[i]` and `right[i]`. */
export interface NeighborPairs {
  /** The lower id of each pair. */
  readonly left: Uint32Array<ArrayBuffer>;
  /** The higher id of each pair. */
  readonly right: Uint32Array<ArrayBuffer>;
  /** The distance of each pair. */
  readonly distances: Float64Array<ArrayBuffer>;
}

/** Some pairs in any order. `ids` holds the lower and the higher id of each. */
interface PairChunk {
  readonly ids: Uint32Array;
  readonly distances: Float64Array;
}

const MAX_BUFFERED_PAIR_COUNT = 65_536;

function allocatePairs(count: number): NeighborPairs {
  return { left: new Uint32Array(count), right: new Uint32Array(count), distances: new Float64Array(count) };
}

/** For each id, the number of pairs in which the id on `side` (0 or 1) is smaller. */
function computeOffsets(chunks: readonly PairChunk[], side: number, idCount: number): Uint32Array {
  const offsets = new Uint32Array(idCount + 1);
  for (const { ids } of chunks) for (let i = side; i < ids.length; i += 2) offsets[ids[i] + 1]++;
  for (let id = 0; id < idCount; id++) offsets[id + 1] += offsets[id];
  return offsets;
}

/** A stable counting sort by the higher id, and then one by the lower. */
function sortPairs(chunks: readonly PairChunk[], pairCount: number, idCount: number): NeighborPairs {
  const [leftOffsets, rightOffsets] = [0, 1].map((side) => computeOffsets(chunks, side, idCount));
  const [leftByRight, distancesByRight] = [new Uint32Array(pairCount), new Float64Array(pairCount)];
  for (const { ids, distances } of chunks) {
    for (let i = 0; i < distances.length; i++) {
      const position = rightOffsets[ids[2 * i + 1]]++;
      leftByRight[position] = ids[2 * i];
      distancesByRight[position] = distances[i];
    }
  }
  const { left, right, distances } = allocatePairs(pairCount);
  for (let id = 0; id < idCount; id++) left.fill(id, leftOffsets[id], leftOffsets[id + 1]);
  // Each offset has advanced to the end of its id's pairs.
  for (let id = 0, i = 0; id < idCount; id++) {
    for (const end = rightOffsets[id]; i < end; i++) {
      const position = leftOffsets[leftByRight[i]]++;
      right[position] = id;
      distances[position] = distancesByRight[i];
    }
  }
  return { left, right, distances };
}

/** Searches around every point, and keeps its neighbors of higher id. */
function searchPairs<Rows extends RowShape>(
  segments: SegmentList<Rows>,
  dimension: number,
  radius: number,
  handler: PairHandler,
): void {
  const parameters = new SearchParameters();
  parameters.radius = radius;
  segments.prepareForQueries(segments.size, Infinity);
  let [pairIds, pairDistances]: number[][] = [[], []];
  function flushPairs(): void {
    handler(new Uint32Array(pairIds), new Float64Array(pairDistances));
    [pairIds, pairDistances] = [[], []];
  }
  forEachStoredChunk(segments, dimension, (points, localIds, entry) => {
    searchSegments(segments, points, parameters, undefined, {
      writeResult(query, { ids, distances, count }): void {
        if (!entry.isLive(localIds[query])) return;
        const id = entry.getId(localIds[query]);
        for (let i = 0; i < count; i++) {
          if (ids[i] <= id) continue;
          pairIds.push(id, ids[i]);
          pairDistances.push(distances[i]);
        }
        if (pairDistances.length >= MAX_BUFFERED_PAIR_COUNT) flushPairs();
      },
      reportProgress(): void {},
    });
  });
  flushPairs();
}

/** Finds the pairs of an index within `radius`. `dimension` is that of the index. */
export function findPairs<Rows extends RowShape>(
  segments: SegmentList<Rows>,
  dimension: number,
  radius: number,
): NeighborPairs {
  const chunks: PairChunk[] = [];
  let pairCount = 0;
  const handler: PairHandler = (ids, distances) => {
    pairCount += distances.length;
    checkResultCount(pairCount);
    chunks.push({ ids, distances });
  };
  if (!segments.singleSegment?.listPairs?.(radius, handler)) searchPairs(segments, dimension, radius, handler);
  return sortPairs(chunks, pairCount, segments.nextId);
}
