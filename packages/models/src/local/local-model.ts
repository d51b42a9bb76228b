// The base classes of the local linear and the blended models: prediction, explanation and serialization.
import {
  type Label,
  type Matrix,
  type Points,
  type PredictOptions,
  type Task,
  toMatrix,
  type Vector,
} from "@knnkit/core";
import { BaseEstimator, checkNoOptions, type LoadContext, MutationGuard } from "@knnkit/core/internal";
import { type AsyncPredictOptions, runSearch, runSearchAsync, type SearchJob } from "../neighbors/search-driver";
import { rSquared, scoreLabels } from "../scoring/scores";
import { deserializeLocalState, type SavedLocalState, serializeLocalState } from "../serialization/local-state";
import { decodePredictions, type EncodedLabels } from "../targets";
import type { ClassifierNeighbor } from "../voting/classifier";
import type { VotingNeighbor } from "../voting/explain";
import type { RegressorNeighbor } from "../voting/regressor";
import { type Calibration, calibrateVotes } from "./calibration";
import type { LocalState, WeightedSmoothing } from "./local-state";
import type { LocalMetric } from "./point-set";
import { type LocalOutputs, predictLocally, projectQueries } from "./predict";

/** One part of a model's prediction. */
export interface BlendComponent extends WeightedSmoothing {
  /** The metric of the space in which it finds its neighbors. */
  readonly metric: LocalMetric;
}

/** Returns the column of the first maximum in each row. */
export function findMaxColumns({ data, rows, cols }: Matrix): Uint32Array {
  const columns = new Uint32Array(rows);
  for (let row = 0; row < rows; row++)
    for (let c = 1; c < cols; c++) if (data[row * cols + c] > data[row * cols + columns[row]]) columns[row] = c;
  return columns;
}

/** Base class of the models whose prediction is a sum over neighbors, with shares that may be negative. */
export abstract class LocalModel<Options extends object, Output> extends BaseEstimator<Options, LocalState> {
  /** Whether it predicts classes or numbers. */
  abstract readonly task: Task;
  protected readonly guard: MutationGuard = new MutationGuard();
  private targetCache: { readonly state: LocalState; readonly targets: readonly Label[] } | undefined = undefined;

  /** The parts of the prediction, with weights that sum to 1. The first one's metric gives the distances of `explain`. */
  get components(): BlendComponent[] {
    return this.getFittedState().spaces.flatMap(({ pointSet: { metric }, smoothings }) =>
      smoothings.map((smoothing) => ({ ...smoothing, metric })),
    );
  }

  /** The fitted state, for table models. @hidden */
  get fittedState(): LocalState {
    return this.getFittedState();
  }

  /** The prediction for each point. */
  predict(points: Points, options: PredictOptions = {}): Output {
    const state = this.getFittedState();
    return this.decodeVotes(state, this.computeOutputs(points, options).votes);
  }

  /** Like `predict`, but does not block this thread. */
  async predictAsync(points: Points, options: AsyncPredictOptions = {}): Promise<Output> {
    const state = this.getFittedState();
    return this.decodeVotes(state, (await this.computeOutputsAsync(points, options)).votes);
  }

  /** The votes and the neighbors of each point. @hidden */
  computeOutputs(points: Points, options?: PredictOptions, maxNeighborCount?: number): LocalOutputs {
    return this.guard.run(() => runSearch(this.createJob(points, maxNeighborCount), options));
  }

  /** Like `computeOutputs`, but does not block this thread. @hidden */
  computeOutputsAsync(points: Points, options: AsyncPredictOptions, maxNeighborCount?: number): Promise<LocalOutputs> {
    return runSearchAsync(this.createJob(points, maxNeighborCount), options, this.guard);
  }

  /** The label or target of each training row, in the order in which they were given. @hidden */
  listTargets(): readonly Label[] {
    const state = this.getFittedState();
    if (this.targetCache?.state !== state) {
      const values = decodePredictions(state.targets) as ArrayLike<Label>;
      const targets = new Array<Label>(values.length);
      for (let row = 0; row < values.length; row++) targets[state.rowIds[row]] = values[row];
      this.targetCache = { state, targets };
    }
    return this.targetCache.targets;
  }

  /** The coordinates of `points` in the space of the first component. @hidden */
  projectPoints(points: Points): Matrix {
    const state = this.getFittedState();
    return projectQueries(state, toMatrix(points, { cols: state.columnCount }))[0];
  }

  protected abstract decodeVotes(state: LocalState, votes: Matrix<Float64Array>): Output;

  /** Lists the rows that have a share in the prediction for `point`, each with its label or target. */
  protected listNeighbors(point: Vector, extraArguments: readonly unknown[]): [VotingNeighbor, Label][] {
    checkNoOptions("explain", extraArguments);
    const [neighbors] = this.computeOutputs([point] as Points, {}, Infinity).neighbors as VotingNeighbor[][];
    const targets = this.listTargets();
    return neighbors.map((neighbor) => [neighbor, targets[neighbor.id]]);
  }

  protected override serializeState(state: LocalState): SavedLocalState {
    return serializeLocalState(state);
  }

  protected deserializeState(saved: SavedLocalState, context: LoadContext): LocalState {
    return deserializeLocalState(saved, this.task, context);
  }

  private createJob(points: Points, maxNeighborCount: number | undefined): SearchJob<LocalOutputs> {
    const state = this.getFittedState();
    const queries = toMatrix(points, { cols: state.columnCount });
    return (pacing, onProgress) => predictLocally(state, queries, { pacing, onProgress, maxNeighborCount });
  }
}

/** Base class of `LocalLinearRegressor` and `BlendedRegressor`. */
export abstract class LocalRegressor<Options extends object> extends LocalModel<Options, Float64Array> {
  /** It predicts numbers. */
  readonly task = "regression" as const;

  /** R²: 1 for perfect predictions, and 0 for ones no better than the mean of `targets`. */
  score(points: Points, targets: ArrayLike<number>, options: PredictOptions = {}): number {
    return rSquared(targets, this.predict(points, options));
  }

  /** The training rows behind the prediction for `point`, nearest first. It is the sum of their share × target. */
  explain(point: Vector, ...extraArguments: []): RegressorNeighbor[] {
    return this.listNeighbors(point, extraArguments).map(([neighbor, target]) => ({
      ...neighbor,
      target: target as number,
    }));
  }

  protected decodeVotes(_: LocalState, votes: Matrix<Float64Array>): Float64Array {
    return votes.data;
  }
}

/** Base class of `LocalLinearClassifier` and `BlendedClassifier`. */
export abstract class LocalClassifier<L extends Label, Options extends object> extends LocalModel<Options, L[]> {
  /** It predicts classes. */
  readonly task = "classification" as const;

  /** The distinct labels, in ascending order. */
  get classes(): readonly L[] {
    return (this.getFittedState().targets as EncodedLabels<L>).labels;
  }

  /** A row for each point, with the probability of each of `classes`. With several classes, none is 0 or 1. */
  predictProba(points: Points, options: PredictOptions = {}): Matrix<Float64Array> {
    return calibrateVotes(this.computeOutputs(points, options).votes, this.getFittedState().calibration as Calibration);
  }

  /** The fraction of `points` whose label is predicted correctly. */
  score(points: Points, labels: ArrayLike<L>, options: PredictOptions = {}): number {
    const predictions = this.predict(points, options);
    return scoreLabels(this.classes, labels, predictions.length, () => predictions);
  }

  /** The training rows behind the prediction for `point`, nearest first. It is the label with the greatest total share. */
  explain(point: Vector, ...extraArguments: []): ClassifierNeighbor<L>[] {
    return this.listNeighbors(point, extraArguments).map(([neighbor, label]) => ({ ...neighbor, label: label as L }));
  }

  protected decodeVotes({ targets }: LocalState, votes: Matrix<Float64Array>): L[] {
    return decodePredictions(targets, findMaxColumns(votes)) as L[];
  }
}
