import {
  checkOptions,
  type FitOptions,
  type Label,
  type PredictOptions,
  type SparseVector,
  type TargetInput,
  type Task,
  type Vector,
} from "@knnkit/core";
import {
  BaseEstimator,
  checkNoOptions,
  type LoadContext,
  MutationGuard,
  type OptionCodecs,
  toSparseRow,
} from "@knnkit/core/internal";
import { METRIC_OPTION_CODECS } from "@knnkit/metrics/internal";
import { narrowToBytes } from "../neighbors/byte-rows";
import {
  type AnnotatedQueries,
  type Rows,
  type ValidatedRows,
  validateNonEmptyRows,
  validateQueries,
} from "../neighbors/rows";
import { type AsyncPredictOptions, runSearch, runSearchAsync, type SearchJob } from "../neighbors/search-driver";
import { type SearchTask, searchNeighbors } from "../neighbors/search-task";
import { deserializeKnnState, type SavedKnnState, serializeKnnState } from "../serialization/knn-state";
import { type KnnStateV1, migrateKnnStateV1 } from "../serialization/v1/migrate";
import {
  copySampleWeights,
  decodePredictions,
  type Estimates,
  encodeAnyTargets,
  validateSampleWeights,
} from "../targets";
import { listVotingNeighbors, type VotingNeighbor } from "./explain";
import { type FitMode, type FittedKnnState, fitKnnState } from "./fitted-state";
import { createMajorityVote } from "./majority-vote";
import { Neighborhood } from "./neighborhood";
import { checkVotingOptions, type VotingOptions } from "./options";
import { appendTrainingData, refitIfDue } from "./partial-fit";
import { describeTrainingPoints, PredictionCollector, visitNeighborhoods } from "./predict";
import { VoteCounter } from "./vote-counter";

/** Base class of the k-NN and radius classifiers and regressors: fitting, prediction and serialization. */
export abstract class VotingModel<
  Options extends VotingOptions,
  Output extends Label[] | Estimates,
> extends BaseEstimator<Options, FittedKnnState> {
  protected static override readonly optionCodecs: OptionCodecs = METRIC_OPTION_CODECS;

  /** Whether it predicts classes or numbers. */
  abstract readonly task: Task;
  protected readonly guard: MutationGuard = new MutationGuard();

  protected constructor(kind: string, options: Options, extraOptionNames: readonly (keyof VotingOptions)[]) {
    super(checkVotingOptions(kind, options, [...extraOptionNames, "metric", "index"]));
  }

  /** The prediction for each point. */
  predict(points: Rows, options: PredictOptions = {}): Output {
    return this.guard.run(() => runSearch(this.createPredictionJob(points), options));
  }

  /** Like `predict`, but does not block this thread. It uses the rows that were fitted at the time of the call. */
  async predictAsync(points: Rows, options: AsyncPredictOptions = {}): Promise<Output> {
    return runSearchAsync(this.createPredictionJob(points), options, this.guard);
  }

  /** Replaces the state. Pipelines call it to pass a `mode`. @hidden */
  fitState(points: Rows, targets: TargetInput, options: FitOptions, mode: FitMode): void {
    this.guard.mutate(mode.isStreaming ? "partialFit" : "fit", () => {
      checkOptions(mode.isStreaming ? "partialFit" : "fit", options, ["sampleWeights"]);
      const rows = validateNonEmptyRows(typeof this.options.index === "function" ? points : narrowToBytes(points));
      const data = {
        rows,
        targets: encodeAnyTargets(this.task, targets, rows.rows),
        sampleWeights: validateSampleWeights(options.sampleWeights, rows.rows),
      };
      this.state = fitKnnState(data, this.options, mode);
    });
  }

  /** A copy of the training rows. @hidden */
  readTrainingRows(): ValidatedRows {
    return this.getFittedState().points.readRows();
  }

  protected partialFitState(points: Rows, targets: TargetInput, options: FitOptions): void {
    const { state } = this;
    if (!state) {
      this.fitState(points, targets, options, { isStreaming: true });
      return;
    }
    this.guard.mutate("partialFit", () => {
      checkOptions("partialFit", options, ["sampleWeights"]);
      const rows = this.validateQueries(state, points);
      const added = {
        rows,
        targets: encodeAnyTargets(this.task, targets, rows.rows),
        sampleWeights: copySampleWeights(options.sampleWeights, rows.rows),
      };
      this.state = appendTrainingData(state, added, this.options);
    });
  }

  /** Refits are deferred to here, so that consecutive `partialFit` calls pay for one. */
  protected override getFittedState(): FittedKnnState {
    const state = super.getFittedState();
    this.state = this.guard.run(() => refitIfDue(state, this.options));
    return this.state;
  }

  protected validateQueries({ points }: FittedKnnState, queries: Rows): ValidatedRows & AnnotatedQueries {
    return validateQueries(queries, points.index, points.isSparse);
  }

  /** The training rows that vote on `point`, nearest first. */
  protected findVotingNeighbors(
    state: FittedKnnState,
    point: (Vector | SparseVector) & AnnotatedQueries,
    extraArguments: readonly unknown[],
  ): VotingNeighbor[] {
    checkNoOptions("explain", extraArguments);
    const queries = this.validateQueries(state, toSparseRow(point, "point", state.points.index.cols));
    const { radius } = this.options;
    const isFeatureless = radius === undefined && point.featurelessRows !== undefined;
    const k = isFeatureless ? state.trainingSet.activeRowCount : state.k;
    const neighborhood = new Neighborhood(state.trainingSet, k);
    const counter = new VoteCounter(
      neighborhood,
      isFeatureless ? { ...this.options, weights: "uniform" } : this.options,
    );
    let neighbors: VotingNeighbor[] = [];
    const consume: SearchTask["consume"] = (lists) => {
      neighborhood.load(lists, 0);
      if (neighborhood.levelCount === 0) return;
      counter.start(0);
      counter.count(k);
      neighbors = listVotingNeighbors(neighborhood, counter, lists, 0);
    };
    const task = { ...describeTrainingPoints(state), k, queries, radius, consume };
    this.guard.run(() => runSearch((pacing) => searchNeighbors(task, pacing)));
    return neighbors;
  }

  protected static override migrateStateV1(state: KnnStateV1): SavedKnnState {
    return migrateKnnStateV1(state);
  }

  protected override serializeState(state: FittedKnnState): SavedKnnState {
    return serializeKnnState(state);
  }

  protected deserializeState(saved: SavedKnnState, context: LoadContext): FittedKnnState {
    return deserializeKnnState(saved, this.task, this.options, context);
  }

  private createPredictionJob(points: Rows): SearchJob<Output> {
    const { options } = this;
    const state = this.getFittedState();
    const { targets } = state.trainingSet;
    const queries = this.validateQueries(state, points);
    return function* (pacing, onProgress) {
      const collector = new PredictionCollector(targets, queries.rows, [state.k], options);
      const shortcut = createMajorityVote(state.trainingSet, state.k, options, collector.predictions[0]);
      yield* visitNeighborhoods(state, queries, collector.consume, {
        pacing,
        radius: options.radius,
        onProgress,
        shortcut,
      });
      return decodePredictions(targets, collector.predictions[0], options.fallback) as Output;
    };
  }
}
