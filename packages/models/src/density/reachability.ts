// The local outlier factor (Breunig, Kriegel, Ng and Sander, 2000): the mean ratio of a point's mean reachability
// distance to those of its neighbors. The reachability distance from p to o is max(d(p, o), the k-distance of o).
//
// Each mean is over k votes, of which the rows at the k-th distance share the last. A row with k or more copies has
// k-distance 0 and so infinite density, which would make outliers of all rows near it. Its k-distance is therefore the
// distance to the nearest different row.
import type { OnProgress, Points } from "@knnkit/core";
import { ExactSum, sumUnordered } from "@knnkit/core/internal";
import type { GroupedIndex } from "../neighbors/grouped-index";
import { createRange, selectRows, type ValidatedRows } from "../neighbors/rows";
import { runSearch } from "../neighbors/search-driver";
import {
  type NeighborLists,
  type SearchPacing,
  type SearchSteps,
  type SearchTask,
  searchNeighbors,
} from "../neighbors/search-task";

/** This fraction of the mean k-distance is added to each mean reachability distance, which keeps it above 0. */
const RELATIVE_EPSILON = 1e-10;
/** The three passes of a fit share one search if it finds at most this many neighbors, or 4 times those without ties. */
const MAX_CACHED_NEIGHBORS = 2 ** 25;
/** In place of a point id: the query is no training row. */
const NEW_POINT = -1;

/** The fitted densities. The arrays have an entry for each point of the index. */
export interface LocalDensities {
  readonly points: GroupedIndex;
  readonly k: number;
  readonly epsilon: number;
  readonly kDistances: Float64Array;
  readonly meanReachabilityDistances: Float64Array;
  readonly factors: Float64Array;
}

/** The k votes of one query at a time. */
class NeighborAverager {
  private ids: Uint32Array = new Uint32Array(0);
  private distances: Float64Array = new Float64Array(0);
  /** The range of the query's neighbors in its lists. Those from `boundaryStart` on are at the k-th distance. */
  private start = 0;
  private boundaryStart = 0;
  private end = 0;
  private ownId: number = NEW_POINT;
  private voteCount = 0;
  /** The fraction of a vote that each row at the k-th distance has. */
  private boundaryFraction = 1;
  /** Whether the range is k neighbors of one row each, at distinct distances: the common case, which needs no exact sums. */
  private isSimple = false;
  private readonly sum = new ExactSum();

  constructor(
    private readonly points: GroupedIndex,
    private readonly k: number,
  ) {}

  /** Loads list `position`, without one row of the point `ownId`. Returns the k-th distance. */
  load({ offsets, ids, distances }: NeighborLists, position: number, ownId: number): number {
    const { k } = this;
    const listEnd = offsets[position + 1];
    this.ids = ids;
    this.distances = distances;
    this.ownId = ownId;
    this.start = offsets[position];
    if (this.countRows(this.start) === 0) this.start++;
    this.end = this.start + k;
    this.isSimple =
      this.points.groups.isIdentity && this.end === listEnd && (ownId === NEW_POINT || this.start > offsets[position]);
    for (let i = this.start + 1; this.isSimple && i < listEnd; i++)
      if (distances[i] === distances[i - 1]) this.isSimple = false;
    if (this.isSimple) return distances[listEnd - 1];

    let [rowCount, fullRowCount, lastDistance] = [0, 0, Number.NaN];
    for (this.end = this.start; this.end < listEnd; this.end++) {
      if (distances[this.end] !== lastDistance) {
        if (rowCount >= k) break;
        lastDistance = distances[this.end];
        fullRowCount = rowCount;
        this.boundaryStart = this.end;
      }
      rowCount += this.countRows(this.end);
    }
    this.voteCount = Math.min(k, rowCount);
    this.boundaryFraction = (this.voteCount - fullRowCount) / (rowCount - fullRowCount);
    return lastDistance;
  }

  computeMeanReachabilityDistance(kDistances: Float64Array): number {
    const { ids, distances, end } = this;
    if (!this.isSimple) return this.averageTerms((i) => Math.max(distances[i], kDistances[ids[i]]));
    let total = 0;
    for (let i = this.start; i < end; i++) total += Math.max(distances[i], kDistances[ids[i]]);
    return total / this.k;
  }

  computeFactor(ownDistance: number, meanReachabilityDistances: Float64Array): number {
    const { ids, end } = this;
    if (!this.isSimple) return this.averageTerms((i) => ownDistance / meanReachabilityDistances[ids[i]]);
    let total = 0;
    for (let i = this.start; i < end; i++) total += ownDistance / meanReachabilityDistances[ids[i]];
    return total / this.k;
  }

  /** The voting rows of entry `i` of the lists. */
  private countRows(i: number): number {
    return this.points.groups.countRows(this.ids[i]) - Number(this.ids[i] === this.ownId);
  }

  /** Terms at equal distances are summed exactly, because their order is that of the training rows. */
  private averageTerms(computeTerm: (i: number) => number): number {
    const { distances, sum } = this;
    let total = 0;
    for (let start = this.start, end = start; start < this.end; start = end) {
      sum.clear();
      do {
        const rowCount = this.countRows(end);
        if (rowCount > 0) sum.add(rowCount * computeTerm(end));
      } while (++end < this.end && distances[end] === distances[start]);
      total += start < this.boundaryStart ? sum.getValue() : this.boundaryFraction * sum.getValue();
    }
    return total / this.voteCount;
  }
}

function createTask(
  { index, groups }: GroupedIndex,
  queries: ValidatedRows,
  k: number,
  consume: SearchTask["consume"],
): SearchTask {
  return { index, queries, k, consume, countRows: groups.isIdentity ? undefined : (id) => groups.countRows(id) };
}

/** Creates a function that passes each point's neighbors to a consumer. It searches again only if they are too many to keep. */
function createNeighborPass(
  points: GroupedIndex,
  queries: ValidatedRows,
  k: number,
): (consume: SearchTask["consume"]) => void {
  const maxNeighborCount = Math.max(MAX_CACHED_NEIGHBORS, 4 * (k + 2) * queries.rows);
  const listsByPoint = new Array<NeighborLists | undefined>(queries.rows);
  const positions = new Uint32Array(queries.rows);
  let neighborCount = 0;
  return (consume) => {
    if (neighborCount > 0 && neighborCount <= maxNeighborCount) {
      for (let id = 0; id < queries.rows; id++) consume(listsByPoint[id] as NeighborLists, positions[id], id);
      return;
    }
    const task = createTask(points, queries, k, (lists, position, id) => {
      neighborCount += lists.offsets[position + 1] - lists.offsets[position];
      listsByPoint[id] = neighborCount <= maxNeighborCount ? lists : undefined;
      positions[id] = position;
      consume(lists, position, id);
    });
    runSearch((pacing) => searchNeighbors({ ...task, countHeldOutRows: () => 1 }, pacing));
  };
}

/** Replaces each k-distance of 0, that of a point with at least k copies, by the distance to the nearest different row. */
function widenZeroKDistances(
  { index, groups }: GroupedIndex,
  queries: ValidatedRows,
  k: number,
  kDistances: Float64Array,
): void {
  let pendingIds = createRange(0, queries.rows).filter((id) => kDistances[id] === 0);
  // Different points are at distance 0 only under some metrics, so two neighbors usually suffice.
  for (let neighborCount = 2; pendingIds.length > 0; neighborCount *= 4) {
    const batch = index.searchBatch(selectRows(queries, pendingIds) as Points, neighborCount);
    pendingIds = pendingIds.filter((id, i) => {
      const gap = batch.at(i).distances.find((distance) => distance > 0) ?? 0;
      // With so few distinct rows the gap may lead to an outlier. The copies are treated as spread evenly over it.
      kDistances[id] = index.size <= k ? gap * Math.min(1, k / groups.countRows(id)) : gap;
      return gap === 0 && neighborCount < index.size;
    });
  }
}

/** Fits the densities of `points`, whose distinct rows are `queries`. */
export function fitLocalDensities(points: GroupedIndex, queries: ValidatedRows, k: number): LocalDensities {
  const averager = new NeighborAverager(points, k);
  const runPass = createNeighborPass(points, queries, k);
  const mapPoints = (compute: (id: number, kDistance: number) => number): Float64Array => {
    const values = new Float64Array(queries.rows);
    runPass((lists, position, id) => {
      values[id] = compute(id, averager.load(lists, position, id));
    });
    return values;
  };
  const kDistances = mapPoints((_, kDistance) => kDistance);
  widenZeroKDistances(points, queries, k, kDistances);
  const epsilon = RELATIVE_EPSILON * (sumUnordered(kDistances.map((distance) => distance / queries.rows)) || 1);
  const meanReachabilityDistances = mapPoints(() => averager.computeMeanReachabilityDistance(kDistances) + epsilon);
  const factors = mapPoints((id) => averager.computeFactor(meanReachabilityDistances[id], meanReachabilityDistances));
  return { points, k, epsilon, kDistances, meanReachabilityDistances, factors };
}

/** Computes the factor of each of `queries` as a new row. */
export function* computeQueryFactors(
  densities: LocalDensities,
  queries: ValidatedRows,
  pacing: SearchPacing,
  onProgress: OnProgress | undefined,
): SearchSteps<Float64Array> {
  const { points, k, epsilon, kDistances, meanReachabilityDistances } = densities;
  const averager = new NeighborAverager(points, k);
  const factors = new Float64Array(queries.rows);
  const task = createTask(points, queries, k, (lists, position, query) => {
    averager.load(lists, position, NEW_POINT);
    factors[query] = averager.computeFactor(
      averager.computeMeanReachabilityDistance(kDistances) + epsilon,
      meanReachabilityDistances,
    );
  });
  yield* searchNeighbors({ ...task, onProgress }, pacing);
  return factors;
}
