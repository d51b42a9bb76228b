// Lists the training rows that vote on a query, with their shares of the vote.
import { ExactSum } from "@knnkit/core/internal";
import type { NeighborLists } from "../neighbors/search-task";
import { isEncodedLabels, isLabelRows } from "../targets";
import type { Neighborhood } from "./neighborhood";
import type { VoteCounter } from "./vote-counter";

/** A training row that votes on a query. */
export interface VotingNeighbor {
  /** Its row index in the training points. */
  readonly id: number;
  /** Its distance from the query. */
  readonly distance: number;
  /** Its fraction of the vote. The shares of one query sum to 1. */
  readonly share: number;
}

/**
 * The first `maxCount` voting rows of list `position`, by distance and then by row. `neighborhood` must hold that list,
 * and `counter` must have counted it.
 */
export function listVotingNeighbors(
  neighborhood: Neighborhood,
  counter: VoteCounter,
  lists: NeighborLists,
  position: number,
  maxCount: number = Infinity,
): VotingNeighbor[] {
  const { trainingSet, keys, values, termOffsets, distances } = neighborhood;
  const { targets, sampleWeights, groups } = trainingSet;
  const { fullLevelCount, remainingVoteCount, boundaryRowCount, levelWeights } = counter;
  const levelCount = fullLevelCount + Number(remainingVoteCount > 0);
  const weigh = (level: number, key: number, value: number): number =>
    counter.applyClassWeight(
      key,
      levelWeights[level] * value * (level < fullLevelCount ? boundaryRowCount : remainingVoteCount),
    );

  // With several labels a row, the first output's classes hold each row's weight once.
  const isRowWeight = (key: number): boolean =>
    isEncodedLabels(targets) || (isLabelRows(targets) ? key % targets.cols === 0 : key === targets.cols);

  const sum = new ExactSum();
  for (let level = 0; level < levelCount; level++) {
    for (let term = termOffsets[level]; term < termOffsets[level + 1]; term++) {
      if (isRowWeight(keys[term])) sum.add(weigh(level, keys[term], values[term]));
    }
  }
  const totalWeight = sum.getValue();

  const neighbors: VotingNeighbor[] = [];
  let i = lists.offsets[position];
  for (let level = 0; level < levelCount && neighbors.length < maxCount; level++) {
    const distance = distances[level];
    const capacity = maxCount - neighbors.length;
    const rows: number[] = [];
    for (; i < lists.offsets[position + 1] && lists.distances[i] <= distance; i++) {
      const rowCount = Math.min(trainingSet.countRows(lists.ids[i]), capacity);
      for (let rank = 0; rank < rowCount; rank++) rows.push(groups.getRow(lists.ids[i], rank));
    }
    for (const id of rows.sort((a, b) => a - b).slice(0, capacity)) {
      const weight = weigh(level, isEncodedLabels(targets) ? targets.codes[id] : 0, sampleWeights?.[id] ?? 1);
      neighbors.push({ id, distance, share: weight / totalWeight });
    }
  }
  return neighbors;
}
