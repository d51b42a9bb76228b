// The interfaces of a pipeline's steps. A caller's own object may implement them.
import type { Label } from "../labels";
import type { Matrix, Points } from "../matrix";
import type { OnProgress } from "../progress";

/** Whether the targets are classes or numbers. */
export type Task = "classification" | "regression";

/** The targets of a set of rows: a label or a number for each row, or a row of them for each. */
export type TargetInput = ArrayLike<Label> | Points | readonly (readonly Label[])[];

/** The options of a model's `fit`. */
export interface FitOptions {
  /** The weight of each row. A row of weight 0 is ignored. Default: 1 for every row. */
  readonly sampleWeights?: ArrayLike<number>;
}

/** The options of `predict`, `predictProba` and `score`. */
export interface PredictOptions {
  /** Called with `{ done, total }`, in rows. */
  readonly onProgress?: OnProgress;
}

/** An object that is fitted to training data. */
export interface Estimator<In = never> {
  /** Fits `input`, replacing any earlier state. An unsupervised estimator ignores `targets`. */
  fit(input: In, targets?: TargetInput): unknown;
}

/** An estimator that maps any input in the way that it derived from the training input. */
export interface Transformer<In = Points, Out = Matrix> extends Estimator<In> {
  /** Fits `input`, replacing any earlier state. An unsupervised transformer ignores `labels`. */
  fit(input: In, labels?: ArrayLike<Label>): this;
  /** Maps `input`, without modifying it. */
  transform(input: In): Out;
  /** Equivalent to `fit` and then `transform`. A pipeline calls it, if it exists. */
  fitTransform?(input: In, labels?: ArrayLike<Label>): Out;
  /** If true, a pipeline passes `{ task }`, the task of its model, as the third argument of `fit`. */
  readonly wantsTask?: boolean;
  /** Whether `fit` reads `labels`. Validation then refits it in each fold. Default: true, which is always safe. */
  readonly isSupervised?: boolean;
}

/** A classifier, a regressor, or a pipeline that ends in one. */
export interface Predictor<In = never, Out = unknown> extends Estimator<In> {
  /** Whether it predicts classes or numbers. */
  readonly task: Task | undefined;
  /** Fits `input` and `targets`, replacing any earlier state. */
  fit(input: In, targets: TargetInput, options?: FitOptions): unknown;
  /** Returns a prediction for each row. */
  predict(input: In, options?: PredictOptions): Out;
}
