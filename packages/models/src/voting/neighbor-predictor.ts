// The models' tie-aware search and vote, for a caller that holds the index and the targets itself.
import {
  checkChoice,
  checkInteger,
  checkOptions,
  createMatrix,
  type Label,
  type Matrix,
  type PredictOptions,
  type Task,
} from "@knnkit/core";
import type { NeighborIndex } from "@knnkit/indexes";
import { GroupedIndex } from "../neighbors/grouped-index";
import { createRange, type Rows, validateQueries } from "../neighbors/rows";
import { type AsyncPredictOptions, runSearch, runSearchAsync, type SearchJob } from "../neighbors/search-driver";
import { type NeighborLists, type SearchTask, searchNeighbors } from "../neighbors/search-task";
import { allocatePredictions, checkRowCount, decodePredictions, encodeTargets, isEncodedLabels } from "../targets";
import { listVotingNeighbors, type VotingNeighbor } from "./explain";
import { Neighborhood } from "./neighborhood";
import { type ClassificationOptions, checkVotingOptions } from "./options";
import { describeTrainingPoints, type IndexedTrainingSet } from "./predict";
import { TrainingSet } from "./training-set";
import { VoteCounter } from "./vote-counter";
import type { WeightOptions } from "./weights";

/** The options of `NeighborPredictor`. */
export interface NeighborPredictorOptions extends WeightOptions, ClassificationOptions {}

/** What to predict. */
export interface PredictionRequest {
  /** The number of votes. Rows tied at the k-th distance share the last ones. Default: every listed neighbor has one. */
  readonly k?: number;
  /** Whether to return `classProbabilities`. Default: false. */
  readonly includeClassProbabilities?: boolean;
  /** Returns `neighbors`, with at most this many for each query; it may be Infinity. Default: none. */
  readonly maxNeighborCount?: number;
}

/** The predictions for a batch of queries. */
export interface PredictionResult {
  /** For each query, the predicted label or the weighted mean. */
  readonly predictions: ArrayLike<Label>;
  /** In classification: for each query, the probability of its predicted label. */
  readonly probabilities?: Float64Array;
  /** In classification, on request: a row for each query, and columns in the order of `classes`. */
  readonly classProbabilities?: Matrix<Float64Array>;
  /** On request: for each query, its voting rows by distance and then by id. */
  readonly neighbors?: VotingNeighbor[][];
}

/** The labels or targets of indexed points, which vote by the rules of `KnnClassifier` and `KnnRegressor`. */
export class NeighborPredictor {
  /** The distinct labels, in ascending order. In regression there are none. */
  readonly classes: readonly Label[];
  private readonly trainingSet: TrainingSet;
  private readonly options: NeighborPredictorOptions;
  /** The last index that was searched, with its identical rows grouped. */
  private grouped: (Omit<IndexedTrainingSet, "k"> & { readonly source: NeighborIndex }) | undefined = undefined;

  /** `targets` has a label, or one number, for each id. */
  constructor(task: Task, targets: ArrayLike<Label>, options: NeighborPredictorOptions = {}) {
    checkChoice("task", task, ["classification", "regression"]);
    this.options = checkVotingOptions("NeighborPredictor", options, ["tieBreak", "classWeights"]);
    const encoded = encodeTargets(task, targets, checkInteger("the number of targets", targets?.length, 1));
    this.trainingSet = new TrainingSet(encoded);
    this.classes = isEncodedLabels(encoded) ? encoded.labels : [];
  }

  /** Searches `index`, whose ids must be all the rows of the targets, and counts the votes. */
  predict(
    index: NeighborIndex,
    points: Rows,
    request: PredictionRequest & { k: number },
    options?: PredictOptions,
  ): PredictionResult {
    return runSearch(this.createJob(index, points, request), options);
  }

  /** Like `predict`, on `options.pool` or `options.gpu`, or on this thread with pauses. */
  async predictAsync(
    index: NeighborIndex,
    points: Rows,
    request: PredictionRequest & { k: number },
    options: AsyncPredictOptions = {},
  ): Promise<PredictionResult> {
    return runSearchAsync(this.createJob(index, points, request), options);
  }

  /** Counts the votes of neighbors that were found elsewhere. With `k`, lists must include ties, as from `searchWithTies`. */
  predictFromNeighbors(lists: NeighborLists, request: PredictionRequest = {}): PredictionResult {
    const maxId = lists.ids.reduce((a, b) => Math.max(a, b), 0);
    checkInteger("a neighbor's id", maxId, 0, this.trainingSet.rowCount - 1, "the rows of the targets");
    const queryCount = lists.offsets.length - 1;
    const { consume, getResult } = this.createCollector(this.trainingSet, queryCount, request);
    for (let query = 0; query < queryCount; query++) consume(lists, query, query);
    return getResult();
  }

  private createJob(
    index: NeighborIndex,
    points: Rows,
    request: PredictionRequest & { k: number },
  ): SearchJob<PredictionResult> {
    const { targets, rowCount } = this.trainingSet;
    for (const length of [index.size, index.nextId]) checkRowCount("index", { length }, rowCount);
    if (this.grouped?.source !== index) {
      const groupedIndex = GroupedIndex.fromIndex(index, index.kind === "SparseIndex", {});
      this.grouped = {
        source: index,
        points: groupedIndex,
        trainingSet: new TrainingSet(targets, undefined, groupedIndex.groups),
      };
    }
    const state = { ...this.grouped, k: checkInteger("k", request.k, 1) };
    const queries = validateQueries(points, index, state.points.isSparse);
    const { consume, getResult } = this.createCollector(state.trainingSet, queries.rows, request);
    return function* (pacing, onProgress) {
      yield* searchNeighbors({ ...describeTrainingPoints(state), queries, onProgress, consume }, pacing);
      return getResult();
    };
  }

  private createCollector(
    trainingSet: TrainingSet,
    queryCount: number,
    request: PredictionRequest,
  ): { consume: SearchTask["consume"]; getResult: () => PredictionResult } {
    checkOptions("NeighborPredictor", request, ["k", "includeClassProbabilities", "maxNeighborCount"]);
    const { k = Infinity, includeClassProbabilities, maxNeighborCount } = request;
    const classCount = this.classes.length;
    const columns = createRange(0, classCount);
    const neighborhood = new Neighborhood(trainingSet, k);
    const counter = new VoteCounter(neighborhood, this.options);
    const predictions = allocatePredictions(trainingSet.targets, queryCount);
    const probabilities = classCount > 0 ? new Float64Array(queryCount) : undefined;
    const matrix = createMatrix(includeClassProbabilities ? queryCount : 1, classCount);
    const neighbors = maxNeighborCount === undefined ? undefined : new Array<VotingNeighbor[]>(queryCount);
    return {
      consume(lists, position, query): void {
        neighborhood.load(lists, position);
        counter.start(query);
        counter.count(k);
        counter.writePrediction(predictions, query);
        if (neighbors) neighbors[query] = listVotingNeighbors(neighborhood, counter, lists, position, maxNeighborCount);
        if (!probabilities) return;
        const offset = includeClassProbabilities ? query * classCount : 0;
        counter.writeProbabilities(matrix.data.fill(0, offset, offset + classCount), offset, columns);
        probabilities[query] = matrix.data[offset + predictions[query]];
      },
      getResult: () => ({
        predictions: decodePredictions(trainingSet.targets, predictions) as ArrayLike<Label>,
        probabilities,
        classProbabilities: probabilities && includeClassProbabilities ? matrix : undefined,
        neighbors,
      }),
    };
  }
}
