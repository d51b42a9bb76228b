import {
  checkChoice,
  checkInteger,
  checkNumber,
  checkOptions,
  type Label,
  type Points,
  type TargetInput,
  type Task,
} from "@knnkit/core";
import { DEFAULT_CALIBRATION } from "./calibration";
import { LocalClassifier, LocalRegressor } from "./local-model";
import { type LocalState, orderTrainingRows } from "./local-state";
import { LOCAL_METRICS, type LocalMetric, PointSet } from "./point-set";

const DEFAULT_K = 100;
const DEFAULT_RIDGE = 0.01;
/** A smaller penalty would be lost in the rounding of the covariance matrix. */
const MIN_RIDGE = 1e-10;
/** Each prediction takes cubic time in the column count. */
const MAX_COLUMN_COUNT = 256;

/** The options of `LocalLinearRegressor` and `LocalLinearClassifier`. */
export interface LocalLinearOptions {
  /** The number of neighbors in each fit. Default: 100, or all rows if there are fewer. */
  readonly k?: number;
  /** The penalty on the slopes, as a fraction of the neighbors' mean squared distance from the point. Default: 0.01. */
  readonly ridge?: number;
  /** The distance between points. Default: "euclidean". */
  readonly metric?: LocalMetric;
}

function checkLocalLinearOptions(kind: string, options: LocalLinearOptions): LocalLinearOptions {
  checkOptions(kind, options, ["k", "ridge", "metric"]);
  const { k = DEFAULT_K, ridge = DEFAULT_RIDGE, metric = "euclidean" } = options;
  checkInteger("k", k, 1);
  checkNumber("ridge", ridge, MIN_RIDGE);
  checkChoice("metric", metric, LOCAL_METRICS);
  return options;
}

function fitLocalLinear(
  { task, options }: { task: Task; options: LocalLinearOptions },
  input: Points,
  labels: TargetInput,
  fitOptions: object,
): LocalState {
  checkOptions<object>("fit", fitOptions, []);
  const { points, targets, rowIds } = orderTrainingRows(task, input, labels, 1);
  const { k = Math.min(DEFAULT_K, points.rows), ridge = DEFAULT_RIDGE, metric = "euclidean" } = options;
  checkInteger("k", k, 1, points.rows, "the training row count");
  const columnCount = checkInteger("the number of columns in points", points.cols, 1, MAX_COLUMN_COUNT);
  const smoothings = [{ method: "linear", k, ridge, weight: 1 } as const];
  return {
    columnCount,
    targets,
    rowIds,
    spaces: [{ pointSet: new PointSet(points, targets, metric), linearColumnCount: columnCount, smoothings }],
    calibration: task === "classification" ? DEFAULT_CALIBRATION : undefined,
  };
}

/** Predicts by a weighted ridge regression on a point's k nearest training rows, which follows trends that a mean misses. */
export class LocalLinearRegressor extends LocalRegressor<LocalLinearOptions> {
  /** The name under which it is saved. */
  static override readonly kind = "LocalLinearRegressor";

  constructor(options: LocalLinearOptions = {}) {
    super(checkLocalLinearOptions(LocalLinearRegressor.kind, options));
  }

  /** Fits `points`, of at most 256 columns, and a target for each. It has no options. Returns this model. */
  fit(points: Points, targets: ArrayLike<number>, options: object = {}): this {
    this.state = this.guard.mutate("fit", () => fitLocalLinear(this, points, targets, options));
    return this;
  }
}

/** Predicts by a weighted ridge regression of each class's indicator on a point's k nearest training rows. */
export class LocalLinearClassifier<L extends Label = Label> extends LocalClassifier<L, LocalLinearOptions> {
  /** The name under which it is saved. */
  static override readonly kind = "LocalLinearClassifier";

  constructor(options: LocalLinearOptions = {}) {
    super(checkLocalLinearOptions(LocalLinearClassifier.kind, options));
  }

  /** Fits `points`, of at most 256 columns, and a label for each. It has no options. Returns this model. */
  fit(points: Points, labels: ArrayLike<L>, options: object = {}): this {
    this.state = this.guard.mutate("fit", () => fitLocalLinear(this, points, labels, options));
    return this;
  }
}
