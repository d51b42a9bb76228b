// Searches each space of a local model, and sums the shares of its smoothers.
import { createMatrix, type Matrix, type OnProgress, sliceRows } from "@knnkit/core";
import { type SearchPacing, type SearchSteps, searchNeighbors } from "../neighbors/search-task";
import { isEncodedLabels } from "../targets";
import type { VotingNeighbor } from "../voting/explain";
import { FeatureReader, type Projection } from "./feature-map";
import type { LocalSpace, LocalState } from "./local-state";
import { computeDistance, countOutputs } from "./point-set";
import { Smoother, type Smoothing } from "./smoother";

/** The queries that are projected and searched at once. */
const CHUNK_SIZE = 4096;
/** The neighbors whose targets measure the local spread. */
const SPREAD_SMOOTHING: Smoothing = { method: "vote", k: 24, ridge: 0 };

/** The results for a batch of queries. */
export interface LocalOutputs {
  /** For each query, the sum of the shares of each class, or the sum of share × target. */
  readonly votes: Matrix<Float64Array>;
  /** The distance from each query to the nearest training row. */
  readonly nearestDistances: Float64Array;
  /** In regression: the weighted standard deviation of the targets of each query's nearest rows. */
  readonly spreads: Float64Array;
  /** On request: for each query, the rows that have a share, by distance and then by id. */
  readonly neighbors?: VotingNeighbor[][];
}

/** Searches for the `k` nearest rows of each query, with ties, and calls `visit` with a smoother that has loaded them. */
export function visitQueries(
  { pointSet, linearColumnCount }: Omit<LocalSpace, "smoothings">,
  queries: Matrix,
  k: number,
  pacing: SearchPacing,
  visit: (smoother: Smoother, query: number, nearestDistance: number) => void,
): SearchSteps {
  const smoother = new Smoother(pointSet, queries, linearColumnCount);
  const { index, groups, rowCounts } = pointSet;
  return searchNeighbors(
    {
      index,
      queries,
      k: Math.min(k, groups.rowCount),
      countRows: groups.isIdentity ? undefined : (pointId) => rowCounts[pointId],
      consume(lists, position, query): void {
        smoother.loadNeighbors(lists, position, query);
        visit(smoother, query, lists.distances[lists.offsets[position]]);
      },
    },
    pacing,
  );
}

/** The variance among the points of the nearest rows, plus that within each point. */
function computeVariance({ pointSet }: LocalSpace, smoother: Smoother, targets: Float64Array): number {
  const count = smoother.computeShares(SPREAD_SMOOTHING);
  const { groups, rowCounts } = pointSet;
  const origin = targets[groups.getRow(smoother.ids[0], 0)];
  let [mean, meanSquare] = [0, 0];
  for (let i = 0; i < count; i++) {
    // The rows are in pseudorandom order, so the first of a large point are a sample of it.
    const sampleSize = Math.min(rowCounts[smoother.ids[i]], SPREAD_SMOOTHING.k);
    for (let rank = 0; rank < sampleSize; rank++) {
      const difference = targets[groups.getRow(smoother.ids[i], rank)] - origin;
      mean += (smoother.shares[i] * difference) / sampleSize;
      meanSquare += (smoother.shares[i] * difference * difference) / sampleSize;
    }
  }
  return Math.max(0, meanSquare - mean * mean);
}

function listNeighbors(
  { spaces: [{ pointSet }], rowIds }: LocalState,
  shareByRow: Map<number, number>,
  queries: Matrix,
  query: number,
): VotingNeighbor[] {
  const { metric, points, groups } = pointSet;
  return Array.from(shareByRow, ([row, share]) => ({
    id: rowIds[row],
    distance: computeDistance(metric, queries, query, points, groups.getPointId(row)),
    share,
  })).sort((a, b) => a.distance - b.distance || a.id - b.id);
}

/** Returns the coordinates of `points` in each space. */
export function projectQueries({ featureMap, spaces }: LocalState, points: Matrix): Matrix[] {
  if (!featureMap) return [points];
  return new FeatureReader(featureMap, points).project(spaces.map(({ projection }) => projection as Projection));
}

/** Predicts validated `points`. With `maxNeighborCount`, it also lists that many neighbors of each. */
export function* predictLocally(
  state: LocalState,
  points: Matrix,
  {
    pacing,
    onProgress,
    maxNeighborCount,
  }: { pacing: SearchPacing; onProgress?: OnProgress; maxNeighborCount?: number },
): SearchSteps<LocalOutputs> {
  const { spaces, targets } = state;
  const votes = createMatrix(points.rows, countOutputs(targets));
  const nearestDistances = new Float64Array(points.rows);
  const variances = new Float64Array(points.rows);
  const neighbors: VotingNeighbor[][] | undefined = maxNeighborCount ? [] : undefined;
  for (let start = 0; start < points.rows; start += CHUNK_SIZE) {
    const chunk = sliceRows(points, start, Math.min(points.rows, start + CHUNK_SIZE));
    const coordinates = projectQueries(state, chunk);
    const shareMaps = neighbors && Array.from({ length: chunk.rows }, () => new Map<number, number>());
    for (const [spaceIndex, space] of spaces.entries()) {
      const { pointSet, smoothings } = space;
      const k = Math.max(isEncodedLabels(targets) ? 1 : SPREAD_SMOOTHING.k, ...smoothings.map(({ k }) => k));
      const spaceWeight = smoothings.reduce((sum, { weight }) => sum + weight, 0);
      yield* visitQueries(space, coordinates[spaceIndex], k, pacing, (smoother, query, nearestDistance) => {
        if (spaceIndex === 0) nearestDistances[start + query] = nearestDistance;
        if (!isEncodedLabels(targets))
          variances[start + query] += spaceWeight * computeVariance(space, smoother, targets.data);
        const shareByRow = shareMaps?.[query];
        for (const smoothing of smoothings) {
          const count = smoother.computeShares(smoothing);
          for (let i = 0; i < count; i++) {
            const pointId = smoother.ids[i];
            const share = smoothing.weight * smoother.shares[i];
            pointSet.addOutputs(pointId, share, votes.data, (start + query) * votes.cols);
            if (!shareByRow) continue;
            const rowCount = pointSet.rowCounts[pointId];
            for (let rank = 0; rank < Math.min(rowCount, maxNeighborCount as number); rank++) {
              const row = pointSet.groups.getRow(pointId, rank);
              shareByRow.set(row, (shareByRow.get(row) ?? 0) + share / rowCount);
            }
          }
        }
      });
    }
    for (const [query, shareByRow] of shareMaps?.entries() ?? [])
      neighbors?.push(listNeighbors(state, shareByRow, coordinates[0], query).slice(0, maxNeighborCount));
    onProgress?.({ done: start + chunk.rows, total: points.rows });
  }
  return { votes, nearestDistances, spreads: variances.map(Math.sqrt), neighbors };
}
