// Voting among neighbors from any source, such as a vector database.
import { checkInteger, checkVector, type Label } from "@knnkit/core";
import { checkLabel, createValueError } from "@knnkit/core/internal";
import { createRange } from "../neighbors/rows";
import { encodeClasses } from "../targets";
import { Neighborhood } from "./neighborhood";
import { checkVotingOptions, type TieBreak } from "./options";
import { TrainingSet } from "./training-set";
import { VoteCounter } from "./vote-counter";
import type { WeightOptions } from "./weights";

/** The neighbors of one query, in any order. */
export interface FoundNeighbors {
  /** Their indices in `labels`. */
  readonly ids: ArrayLike<number>;
  /** Their distances from the query. */
  readonly distances: ArrayLike<number>;
}

/** The options of `vote` and `voteShares`. */
export interface VoteOptions extends WeightOptions {
  /** The winner among classes with equal votes. Default: "nearest". */
  readonly tieBreak?: TieBreak;
}

function checkArguments(owner: string, labels: ArrayLike<Label>, options: VoteOptions): void {
  checkVotingOptions(owner, options, ["tieBreak"]);
  if (typeof labels !== "object" || !(labels?.length >= 0)) throw createValueError("labels", "an array", labels);
}

/** Only the neighbors' own classes are encoded, so that the time does not depend on the length of `labels`. */
function countVotes<L extends Label>(
  neighbors: FoundNeighbors,
  labels: ArrayLike<L>,
  options: VoteOptions,
  query: number,
): { counter: VoteCounter; classes: readonly L[] } {
  checkVector("neighbors.ids", neighbors?.ids);
  const { ids, distances } = neighbors;
  checkVector("neighbors.distances", distances, checkInteger("the number of neighbors", ids.length, 1));
  const neighborLabels = Array.from(ids, (id) => {
    const row = checkInteger("a neighbor's id", id, 0, labels.length - 1, "the rows of labels");
    checkLabel({ parameter: "labels", row }, labels[row]);
    return labels[row];
  });
  const targets = encodeClasses(neighborLabels, ids.length);
  const order = createRange(0, ids.length).sort((a, b) => distances[a] - distances[b]);
  const neighborhood = new Neighborhood(new TrainingSet(targets), Infinity);
  neighborhood.load(
    { offsets: Uint32Array.of(0, ids.length), ids: order, distances: Float64Array.from(order, (i) => distances[i]) },
    0,
  );
  const counter = new VoteCounter(neighborhood, options);
  counter.start(query);
  counter.count(Infinity);
  return { counter, classes: targets.labels };
}

/** The label that one query's neighbors vote for, by a classifier's rules. */
export function vote<L extends Label>(neighbors: FoundNeighbors, labels: ArrayLike<L>, options?: VoteOptions): L;
/** The label that each query's neighbors vote for. Takes the result of `searchBatch`, or an array of queries. */
export function vote<L extends Label>(
  neighbors: Iterable<FoundNeighbors>,
  labels: ArrayLike<L>,
  options?: VoteOptions,
): L[];
export function vote<L extends Label>(
  neighbors: FoundNeighbors | Iterable<FoundNeighbors>,
  labels: ArrayLike<L>,
  options: VoteOptions = {},
): L | L[] {
  checkArguments("vote", labels, options);
  const code = new Uint32Array(1);
  const predictLabel = (found: FoundNeighbors, query: number): L => {
    const { counter, classes } = countVotes(found, labels, options, query);
    counter.writePrediction(code, 0);
    return classes[code[0]];
  };
  if (Symbol.iterator in Object(neighbors)) return Array.from(neighbors as Iterable<FoundNeighbors>, predictLabel);
  return predictLabel(neighbors as FoundNeighbors, 0);
}

/** Each label's fraction of the vote among one query's neighbors. */
export function voteShares<L extends Label>(
  neighbors: FoundNeighbors,
  labels: ArrayLike<L>,
  options: VoteOptions = {},
): Map<L, number> {
  checkArguments("voteShares", labels, options);
  const { counter, classes } = countVotes(neighbors, labels, options, 0);
  const probabilities = new Float64Array(classes.length);
  counter.writeProbabilities(probabilities, 0, createRange(0, classes.length));
  return new Map(classes.map((label, code) => [label, probabilities[code]]));
}
