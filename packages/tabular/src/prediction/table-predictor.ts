// The interface of the two models of parsed rows: plain k-NN, and a blend.
import type { Label, Matrix } from "@knnkit/core";
import type { NeighborIndex } from "@knnkit/indexes";
import type { BlendComponent } from "@knnkit/models";
import type { PredictionResult } from "@knnkit/models/internal";
import type { ExecutionOptions, OptionChoice } from "../options";
import type { FeatureRow } from "../schema/features";

/** The outputs that a prediction has besides the predicted target. */
export interface OutputRequest {
  /** Whether `votes` is required. */
  readonly includeVotes?: boolean;
  /** Whether `spreads` is required. */
  readonly includeSpreads?: boolean;
  /** Requires `neighbors`, with up to this many for each row; it may be Infinity. */
  readonly maxNeighborCount?: number;
}

/** The uncalibrated outputs for a batch of rows. */
export interface PredictorOutputs {
  /** The predicted class or number of each row. */
  readonly predictions: ArrayLike<Label>;
  /** The distance from each row to the nearest training row. */
  readonly nearestDistances: Float64Array;
  /** In plain classification: the predicted class's fraction of each row's vote. */
  readonly shares?: Float64Array;
  /** In classification: for each row, the vote for each of the predictor's classes. */
  readonly votes?: Matrix<Float64Array>;
  /** In regression: the weighted standard deviation of the targets of each row's neighbors. */
  readonly spreads?: Float64Array;
  /** The training rows that have a share in each prediction, nearest first. */
  readonly neighbors?: PredictionResult["neighbors"];
}

/** The hyperparameters that a summary reports. */
export interface PredictorDescription {
  /** The number of neighbors. For a blend, the greatest of its components. */
  readonly k: number;
  /** How their votes are weighted. */
  readonly weights: OptionChoice<"weights">;
  /** The distance between encoded rows. For a blend, that of the components with the greater total weight. */
  readonly metric: OptionChoice<"metric">;
  /** The components of a blend. Absent for plain k-NN. */
  readonly blend?: readonly BlendComponent[];
}

/** A fitted model of feature rows. */
export interface TablePredictor {
  /** The target of each training row. */
  readonly targets: readonly Label[];
  /** The classes, in ascending order. In regression there are none. */
  readonly classes: readonly Label[];
  readonly description: PredictorDescription;
  /** The index in which distances are reported. */
  readonly index: NeighborIndex;
  /** Encodes `rows` as points of `index`. */
  encodeRows(rows: readonly FeatureRow[]): Matrix;
  /** Predicts `rows` on the calling thread. */
  predictRows(rows: readonly FeatureRow[], request: OutputRequest): PredictorOutputs;
  /** Predicts `rows` on `options.pool`. */
  predictRowsAsync(
    rows: readonly FeatureRow[],
    request: OutputRequest,
    options: ExecutionOptions,
  ): Promise<PredictorOutputs>;
}
