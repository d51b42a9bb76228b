// The fitted state of a local model, and the validation of its training data.
import { checkInteger, type Matrix, type Points, type TargetInput, type Task, takeRows, toMatrix } from "@knnkit/core";
import { createValueError, getCanonicalOrder } from "@knnkit/core/internal";
import { type EncodedTargets, encodeTargets, isEncodedLabels, takeTargets } from "../targets";
import type { Calibration } from "./calibration";
import type { FeatureMap, Projection } from "./feature-map";
import type { PointSet } from "./point-set";
import type { Smoothing } from "./smoother";

/** A smoother with its fraction of the prediction. */
export interface WeightedSmoothing extends Smoothing {
  /** Its fraction of the prediction. The weights of a model sum to 1. */
  readonly weight: number;
}

/** A metric space, and the smoothers that use its neighbors. */
export interface LocalSpace {
  readonly pointSet: PointSet;
  /** Absent if the coordinates are the input columns. */
  readonly projection?: Projection;
  /** A linear fit uses this many of the first coordinates. */
  readonly linearColumnCount: number;
  readonly smoothings: readonly WeightedSmoothing[];
}

/** Training rows in an order that depends only on their values, so that no sum depends on the caller's order. */
export interface OrderedRows {
  readonly points: Matrix<Float64Array>;
  readonly targets: EncodedTargets;
  /** The caller's index of each row. */
  readonly rowIds: Uint32Array;
}

/** The fitted state of a local model. */
export interface LocalState extends Omit<OrderedRows, "points"> {
  readonly columnCount: number;
  readonly featureMap?: FeatureMap;
  /** The space with the greatest total weight is first. Distances are reported in it. */
  readonly spaces: readonly LocalSpace[];
  /** Present in classification. */
  readonly calibration?: Calibration;
}

/** Validates and copies at least `minRowCount` training rows, in canonical order. */
export function orderTrainingRows(task: Task, input: Points, labels: TargetInput, minRowCount: number): OrderedRows {
  const matrix = toMatrix(input);
  checkInteger("the number of rows in points", matrix.rows, minRowCount);
  const targets = encodeTargets(task, labels, matrix.rows);
  if (!isEncodedLabels(targets) && !targets.isFlat)
    throw createValueError("targets", "an array with one number for each row", labels);
  const points = { ...matrix, data: Float64Array.from(matrix.data) };
  const values = isEncodedLabels(targets) ? Float64Array.from(targets.codes) : targets.data;
  const rowIds = getCanonicalOrder(points, { data: values, rows: points.rows, cols: 1 });
  return { points: takeRows(points, rowIds), targets: takeTargets(targets, rowIds), rowIds };
}
