// From queries or neighbor lists to predictions, for one value of k or for many at once.

import type { OnProgress } from "@knnkit/core";
import type { GroupedIndex } from "../neighbors/grouped-index";
import { getMetricName } from "../neighbors/index-option";
import { type AnnotatedQueries, createRange, isNonNegativeSparse, type ValidatedRows } from "../neighbors/rows";
import {
  type NeighborLists,
  type SearchPacing,
  type SearchSteps,
  type SearchTask,
  searchNeighbors,
} from "../neighbors/search-task";
import { allocatePredictions, type EncodedPredictions, type EncodedTargets } from "../targets";
import type { VoteShortcut } from "./majority-vote";
import { Neighborhood } from "./neighborhood";
import type { VotingOptions } from "./options";
import { TrainingSet } from "./training-set";
import { VoteCounter } from "./vote-counter";

/** Indexed training rows, and how many of them vote. */
export interface IndexedTrainingSet {
  readonly points: GroupedIndex;
  readonly trainingSet: TrainingSet;
  /** The number of rows that vote. For a radius model it is the number of active rows. */
  readonly k: number;
}

/** Creates the function that is called once for each query, while `neighborhood` holds the query's levels. */
export type NeighborhoodConsumer = (neighborhood: Neighborhood) => (query: number) => void;

/** Accumulates the predictions of one set of options, for each of several ascending values of k. */
export class PredictionCollector {
  /** The predictions for each k. */
  readonly predictions: EncodedPredictions[];

  constructor(
    targets: EncodedTargets,
    rowCount: number,
    private readonly ks: readonly number[],
    private readonly options: VotingOptions,
  ) {
    this.predictions = ks.map(() => allocatePredictions(targets, rowCount));
  }

  /** See `NeighborhoodConsumer`. */
  readonly consume: NeighborhoodConsumer = (neighborhood) => {
    const { ks, predictions } = this;
    const counter = new VoteCounter(neighborhood, this.options);
    return (query) => {
      counter.start(query);
      for (let i = 0; i < ks.length; i++) {
        counter.count(ks[i]);
        counter.writePrediction(predictions[i], query);
      }
    };
  };
}

/** The parts of a `SearchTask` that say which rows a point stands for. */
export function describeTrainingPoints({
  points,
  trainingSet,
  k,
}: IndexedTrainingSet): Pick<SearchTask, "index" | "k" | "countRows" | "filter"> {
  const countRows = (pointId: number): number => trainingSet.countRows(pointId);
  return {
    index: points.index,
    k,
    countRows: trainingSet.groups.isIdentity ? undefined : countRows,
    filter: trainingSet.activeRowCount < trainingSet.rowCount ? (pointId) => countRows(pointId) > 0 : undefined,
  };
}

/** The largest distance that the metric can give for `queries`, if it is known. Most rows are often at exactly that. */
export function getDistanceBound({ index, isNonNegative }: GroupedIndex, queries: ValidatedRows): number | undefined {
  const name = getMetricName(index.metric);
  return name === "jaccard" ||
    name === "hamming" ||
    (name === "cosine" && isNonNegative && isNonNegativeSparse(queries))
    ? 1
    : undefined;
}

/** How `visitNeighborhoods` searches. */
export interface VisitOptions {
  readonly pacing: SearchPacing;
  readonly radius?: number;
  readonly onProgress?: OnProgress;
  /** Takes the place of the consumer for the queries that it accepts. It is not used if distances have a bound. */
  readonly shortcut?: VoteShortcut;
}

/** Searches for the neighbors of `queries`, and passes the levels of each query to `consumer`. */
export function* visitNeighborhoods(
  state: IndexedTrainingSet,
  queries: ValidatedRows & AnnotatedQueries,
  consumer: NeighborhoodConsumer,
  { pacing, radius, onProgress, shortcut }: VisitOptions,
): SearchSteps {
  const distanceBound = getDistanceBound(state.points, queries);
  const neighborhood = new Neighborhood(state.trainingSet, state.k, distanceBound);
  const visit = consumer(neighborhood);
  let queryRows: Uint32Array | undefined;
  if (queries.featurelessRows && radius === undefined) {
    const featurelessRows = new Set(queries.featurelessRows);
    neighborhood.loadAll();
    for (const query of featurelessRows) visit(query);
    queryRows = createRange(0, queries.rows).filter((query) => !featurelessRows.has(query));
  }
  const consume: SearchTask["consume"] = (lists, position, query) => {
    if (shortcut && distanceBound === undefined && shortcut(lists, position, query)) return;
    neighborhood.load(lists, position);
    visit(query);
  };
  const { index, k, countRows, filter } = describeTrainingPoints(state);
  yield* searchNeighbors(
    { index, k, countRows, filter, queries, queryRows, radius, distanceBound, onProgress, consume },
    pacing,
  );
}

/** The predictions from `lists`, whose ids are rows of `targets`, for each of the ascending `ks`. */
export function predictForEachK(
  { targets }: { readonly targets: EncodedTargets },
  lists: NeighborLists,
  ks: readonly number[],
  options: VotingOptions,
): EncodedPredictions[] {
  const queryCount = lists.offsets.length - 1;
  const collector = new PredictionCollector(targets, queryCount, ks, options);
  const neighborhood = new Neighborhood(new TrainingSet(targets), ks[ks.length - 1]);
  const visit = collector.consume(neighborhood);
  for (let query = 0; query < queryCount; query++) {
    neighborhood.load(lists, query);
    visit(query);
  }
  return collector.predictions;
}
