// Explains the prediction at one point.
import type { Point2d } from "../data/axis";
import { groupByPosition, type Position } from "../data/positions";
import type { FittedModel } from "./fit-model";

/** Class votes that differ by less than this are equal up to rounding. */
const TIE_TOLERANCE = 1e-12;

/** The neighbors at one position. */
export interface NeighborGroup extends Position {
  /** Their total fraction of the vote. */
  readonly fraction: number;
}

/** A prediction and its neighbors. */
export interface Vote {
  /** The class index, or the value in a regression. */
  readonly prediction: number;
  readonly neighborGroups: readonly NeighborGroup[];
  /** The fraction of the vote of each class that has a neighbor. */
  readonly fractionByClass: ReadonlyMap<number, number>;
  /** Sentences on ties and coincident neighbors. */
  readonly notes: readonly string[];
}

interface Neighbor {
  readonly id: number;
  readonly distance: number;
  readonly share: number;
}

function sumShares(neighbors: readonly Neighbor[]): number {
  return neighbors.reduce((sum, { share }) => sum + share, 0);
}

function describeClassTie(neighborsByClass: Map<number, Neighbor[]>, prediction: number): string[] {
  const winners = neighborsByClass.get(prediction) ?? [];
  const tiedClasses = [...neighborsByClass.values()].filter(
    (neighbors) => neighbors !== winners && Math.abs(sumShares(neighbors) - sumShares(winners)) < TIE_TOLERANCE,
  );
  if (tiedClasses.length === 0) return [];
  return tiedClasses.some(([nearest]) => nearest.distance === winners[0].distance)
    ? ["The vote is tied, and so are the nearest neighbors: the first of these classes in the list wins."]
    : ["The vote is tied: the class of the nearest neighbor wins."];
}

function describeDistanceTie(neighbors: readonly Neighbor[], k: number): string[] {
  if (neighbors.length <= k) return [];
  const tiedCount = neighbors.filter(({ distance }) => distance === neighbors[k - 1].distance).length;
  return [`${tiedCount.toLocaleString("en-US")} points at the k-th distance share the remaining votes.`];
}

/** Predicts at `queryPoint`, and lists the neighbors behind the prediction. */
export function explainVote(model: FittedModel, queryPoint: Point2d): Vote {
  const { estimator, targets, settings } = model;
  const neighbors: readonly Neighbor[] = estimator.explain(queryPoint);
  const [prediction] = estimator.predict([queryPoint]);
  const neighborById = new Map(neighbors.map((neighbor) => [neighbor.id, neighbor]));
  const neighborGroups = groupByPosition(model, neighborById.keys()).map((position) => ({
    ...position,
    fraction: sumShares(position.ids.map((id) => neighborById.get(id) as Neighbor)),
  }));
  const neighborsByClass = Map.groupBy(estimator.task === "regression" ? [] : neighbors, ({ id }) => targets[id]);
  const notes = [
    ...describeClassTie(neighborsByClass, prediction),
    ...describeDistanceTie(neighbors, settings.k),
    ...(neighborGroups.length < neighbors.length ? ["×N marks N neighbors at one position."] : []),
    ...(settings.metric === "cosine" ? ["The cosine distance compares directions from the marked origin."] : []),
  ];
  const fractionByClass = new Map(Array.from(neighborsByClass, ([index, group]) => [index, sumShares(group)]));
  return { prediction, neighborGroups, fractionByClass, notes };
}
