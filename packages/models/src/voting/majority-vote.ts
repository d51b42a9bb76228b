// The default classifier's common case: k single rows with one vote each, and no further row at the k-th distance.
// Counting them needs no levels, which would take a third of a prediction's time in few dimensions.
import type { NeighborLists } from "../neighbors/search-task";
import { type EncodedPredictions, isEncodedLabels } from "../targets";
import type { VotingOptions } from "./options";
import type { TrainingSet } from "./training-set";

/** Predicts `query` from list `position`. Returns false, without a prediction, if that needs a `VoteCounter`. */
export type VoteShortcut = (lists: NeighborLists, position: number, query: number) => boolean;

/** The shortcut that writes to `predictions`, or undefined if the options or the rows rule one out. */
export function createMajorityVote(
  { targets, sampleWeights, groups }: TrainingSet,
  k: number,
  { weights = "uniform", classWeights, tieBreak, radius }: VotingOptions,
  predictions: EncodedPredictions,
): VoteShortcut | undefined {
  const hasEqualVotes = weights === "uniform" && classWeights !== "balanced" && !sampleWeights;
  if (!hasEqualVotes || radius !== undefined || !isEncodedLabels(targets) || !groups.isIdentity) return undefined;
  const { codes } = targets;
  const voteCounts = new Int32Array(targets.labels.length);
  const prefersNearest = tieBreak !== "lowest-label";
  return ({ offsets, ids, distances }, position, query) => {
    const start = offsets[position];
    const end = start + k;
    const listEnd = offsets[position + 1];
    // `partialFit` may add copies of a row during an asynchronous search.
    if (end > listEnd || (end < listEnd && distances[end] === distances[end - 1]) || !groups.isIdentity) return false;
    for (let i = start; i < end; i++) voteCounts[codes[ids[i]]]++;
    // Each class is read at its nearest row, and cleared there.
    let [winnerIndex, maxCount, rivalIndex] = [start, 0, -1];
    for (let i = start; i < end; i++) {
      const code = codes[ids[i]];
      const count = voteCounts[code];
      voteCounts[code] = 0;
      if (count > maxCount) {
        winnerIndex = i;
        maxCount = count;
        rivalIndex = -1;
      } else if (count === maxCount && rivalIndex < 0) rivalIndex = i;
    }
    if (rivalIndex >= 0 && !(prefersNearest && distances[rivalIndex] > distances[winnerIndex])) return false;
    predictions[query] = codes[ids[winnerIndex]];
    return true;
  };
}
