// Classification with several labels a row. One search serves all outputs, and each has a vote of its own.
import type { FitOptions, Label, Matrix, PredictOptions, SparseVector, Vector } from "@knnkit/core";
import type { Rows } from "../neighbors/rows";
import type { AsyncPredictOptions } from "../neighbors/search-driver";
import type { VotingNeighbor } from "./explain";

/** A row of labels for each point, all of one length. A matrix of 0 and 1 marks the tags that each point has. */
export type LabelRows<L extends Label = Label> = readonly (readonly L[])[] | Matrix;

/** The members of a classifier whose types depend on whether it has several outputs. */
export interface MultiOutputMembers<L extends Label> {
  /** For each output, its distinct labels in ascending order. */
  readonly classes: readonly (readonly L[])[];
  /** Adds rows to those fitted before. Returns this model. */
  partialFit(points: Rows, labels: LabelRows<L>, options?: FitOptions): this;
  /** A row of labels for each point. */
  predict(points: Rows, options?: PredictOptions): L[][];
  /** Like `predict`, but does not block this thread. */
  predictAsync(points: Rows, options?: AsyncPredictOptions): Promise<L[][]>;
  /** For each output, a matrix with a row for each point and a column for each of its `classes`. */
  predictProba(points: Rows, options?: PredictOptions): Matrix<Float64Array>[];
  /** The fraction of the points whose predicted labels are all correct. */
  score(points: Rows, labels: LabelRows, options?: PredictOptions): number;
  /** The training rows that vote on `point`, nearest first. */
  explain(point: Vector | SparseVector): (VotingNeighbor & { readonly label: L[] })[];
}

/** A `KnnClassifier` or a `RadiusClassifier` that was fitted on a row of labels for each point. */
export type MultiOutputClassifier<Model, L extends Label = Label> = Omit<Model, keyof MultiOutputMembers<L>> &
  MultiOutputMembers<L>;
