import {
  checkInteger,
  checkNumber,
  type FitOptions,
  type Matrix,
  type Points,
  type PredictOptions,
  rowOf,
  type SparseVector,
  type Vector,
} from "@knnkit/core";
import type { Rows } from "../neighbors/rows";
import { computeR2 } from "../scoring/scorers";
import type { Numbers } from "../scoring/scores";
import { checkOutputCount, type Estimates, type NumericTargets, toNumericTargets } from "../targets";
import type { VotingNeighbor } from "./explain";
import type { KnnOptions, RadiusOptions, VotingOptions } from "./options";
import { VotingModel } from "./voting-model";

/** The predictions of a regressor that was fitted on targets of the type `Given`. */
export type EstimatesFor<Given> = Given extends Points ? Matrix<Float64Array> : Float64Array;

/** The options of `RadiusRegressor`. */
export interface RadiusRegressorOptions extends RadiusOptions {
  /** The prediction for a point with no neighbor in range; it may be NaN. Default: such a point is an error. */
  readonly fallback?: number;
}

/** A neighbor in a regressor's explanation. */
export interface RegressorNeighbor<Out extends Estimates = Float64Array> extends VotingNeighbor {
  /** Its target: a number, or a row of numbers. */
  readonly target: Out extends Float64Array ? number : Float64Array;
}

/** Base class of `KnnRegressor` and `RadiusRegressor`. */
export abstract class VotingRegressor<Out extends Estimates, Options extends VotingOptions> extends VotingModel<
  Options,
  Out
> {
  /** It predicts numbers. */
  readonly task = "regression" as const;

  /** R²: 1 for perfect predictions, 0 for ones no better than the mean of `targets`, and below 0 for worse. */
  score(points: Rows, targets: Numbers, options: PredictOptions = {}): number {
    const state = this.getFittedState();
    const queries = this.validateQueries(state, points);
    const truth = toNumericTargets(targets, checkInteger("the number of rows in points", queries.rows, 1));
    checkOutputCount("targets", truth, (state.trainingSet.targets as NumericTargets).cols);
    const predictions: Estimates = this.predict(queries, options);
    return computeR2(truth, "data" in predictions ? predictions.data : predictions);
  }

  /** The training rows that vote on `point`, nearest first, with their targets, distances and shares of the vote. */
  explain(point: Vector | SparseVector, ...extraArguments: []): RegressorNeighbor<Out>[] {
    const state = this.getFittedState();
    const targets = state.trainingSet.targets as NumericTargets;
    return this.findVotingNeighbors(state, point, extraArguments).map((neighbor) => {
      const target = targets.isFlat ? targets.data[neighbor.id] : rowOf(targets, neighbor.id).slice();
      return { ...neighbor, target } as RegressorNeighbor<Out>;
    });
  }
}

/** Predicts the weighted mean of the targets of a point's k nearest training rows. */
export class KnnRegressor<Out extends Estimates = Float64Array> extends VotingRegressor<Out, KnnOptions> {
  /** The name under which it is saved. */
  static override readonly kind = "KnnRegressor";

  constructor(options: KnnOptions = {}) {
    super(KnnRegressor.kind, options, ["k"]);
  }

  /** The number of votes in the fitted model. */
  get k(): number {
    return this.getFittedState().k;
  }

  /** Fits `points` and a target, or a row of targets, for each, replacing any earlier rows. Returns this model. */
  fit<Given extends Numbers>(
    points: Rows,
    targets: Given,
    options: FitOptions = {},
  ): KnnRegressor<EstimatesFor<Given>> {
    this.fitState(points, targets, options, { isStreaming: false });
    return this as KnnRegressor<Estimates> as KnnRegressor<EstimatesFor<Given>>;
  }

  /** Adds rows to those fitted before, if there are any. Returns this model. */
  partialFit<Given extends Numbers>(
    points: Rows,
    targets: Given,
    options: FitOptions = {},
  ): KnnRegressor<EstimatesFor<Given>> {
    this.partialFitState(points, targets, options);
    return this as KnnRegressor<Estimates> as KnnRegressor<EstimatesFor<Given>>;
  }
}

/** Predicts the weighted mean of the targets of the training rows within a radius of a point. */
export class RadiusRegressor<Out extends Estimates = Float64Array> extends VotingRegressor<
  Out,
  RadiusRegressorOptions
> {
  /** The name under which it is saved. */
  static override readonly kind = "RadiusRegressor";

  constructor(options: RadiusRegressorOptions) {
    super(RadiusRegressor.kind, options, ["radius", "fallback"]);
    const { fallback = 0 } = options;
    if (!Number.isNaN(fallback)) checkNumber("fallback", fallback, -Number.MAX_VALUE);
  }

  /** Fits `points` and a target, or a row of targets, for each, replacing any earlier rows. Returns this model. */
  fit<Given extends Numbers>(
    points: Rows,
    targets: Given,
    options: FitOptions = {},
  ): RadiusRegressor<EstimatesFor<Given>> {
    this.fitState(points, targets, options, { isStreaming: false });
    return this as RadiusRegressor<Estimates> as RadiusRegressor<EstimatesFor<Given>>;
  }

  /** Adds rows to those fitted before, if there are any. Returns this model. */
  partialFit<Given extends Numbers>(
    points: Rows,
    targets: Given,
    options: FitOptions = {},
  ): RadiusRegressor<EstimatesFor<Given>> {
    this.partialFitState(points, targets, options);
    return this as RadiusRegressor<Estimates> as RadiusRegressor<EstimatesFor<Given>>;
  }
}
