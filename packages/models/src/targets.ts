// Validation and encoding of the values that accompany training rows: class labels, numeric targets and sample weights.
import {
  checkInteger,
  checkNumber,
  type Label,
  type Matrix,
  type Points,
  type TargetInput,
  type Task,
  takeRows,
  toMatrix,
  toRows,
} from "@knnkit/core";
import {
  checkLabel,
  compareLabels,
  createDimensionError,
  createRangeError,
  createValueError,
  type EncodedLabels,
  encodeLabels,
  isLabel,
} from "@knnkit/core/internal";

export type { TargetInput, Task } from "@knnkit/core";
export type { EncodedLabels } from "@knnkit/core/internal";

/** Numeric targets: a row for each point and a column for each output. */
export interface NumericTargets extends Matrix<Float64Array> {
  /** Whether they were given as one number for each point. Predictions have the same form. */
  readonly isFlat: boolean;
}

/** A row of labels for each point. Its values, and those of its predictions, are indices into `labels`. */
export interface EncodedLabelRows extends NumericTargets {
  /** The distinct labels of all outputs. */
  readonly labels: readonly Label[];
}

/** Validated class labels or numeric targets. */
export type EncodedTargets = EncodedLabels | NumericTargets;

/** Predictions in the form of `EncodedTargets`: a class code for each row, or the outputs in row-major order. */
export type EncodedPredictions = Uint32Array | Float64Array;

/** A regressor's predictions: a number for each point or, if it was fitted on rows of targets, a row for each. */
export type Estimates = Float64Array | Matrix<Float64Array>;

/** Keeps every sum of weights finite. */
const MAX_SAMPLE_WEIGHT = 1e100;

/** Whether `targets` has a row of numbers for each point. */
export function isTargetMatrix(targets: TargetInput): targets is Points {
  if (Array.isArray(targets)) return typeof targets[0] === "object" && targets[0] !== null;
  return (targets as Partial<Matrix> | undefined)?.data !== undefined;
}

/** Whether `targets` are class labels. */
export function isEncodedLabels(targets: EncodedTargets): targets is EncodedLabels {
  return "codes" in targets;
}

/** Whether `targets` have several labels for each point. */
export function isLabelRows(targets: EncodedTargets): targets is EncodedLabelRows {
  return "labels" in targets && "data" in targets;
}

/** The number of rows in `targets`. */
export function countTargetRows(targets: EncodedTargets): number {
  return isEncodedLabels(targets) ? targets.codes.length : targets.rows;
}

/** Throws unless `values` is an array of `rowCount` entries. */
export function checkRowCount(parameter: string, values: ArrayLike<unknown>, rowCount: number): void {
  if (typeof values !== "object" || typeof values?.length !== "number")
    throw createValueError(parameter, "an array", values);
  if (values.length === rowCount) return;
  const message = `${parameter} must have ${rowCount} entries, one for each row of points; got ${values.length}`;
  throw createRangeError("length-mismatch", message, { parameter });
}

/** Throws unless `targets` has `expectedCount` outputs. */
export function checkOutputCount(parameter: string, targets: NumericTargets, expectedCount: number): void {
  if (targets.cols === expectedCount) return;
  const message = `${parameter} must have ${expectedCount} outputs in each row; got ${targets.cols}`;
  throw createRangeError("dimension-mismatch", message, { parameter });
}

/** Throws unless `given`, which is of the same task, has the outputs of `expected`. */
export function checkSameOutputs(expected: EncodedTargets, given: EncodedTargets): void {
  const parameter = "labels" in expected ? "labels" : "targets";
  if (!isEncodedLabels(expected) && !isEncodedLabels(given)) checkOutputCount(parameter, given, expected.cols);
  else if (isEncodedLabels(expected) !== isEncodedLabels(given)) {
    const form = isEncodedLabels(expected) ? "one label" : `an array of ${expected.cols} labels`;
    throw createRangeError("dimension-mismatch", `labels must have ${form} for each point`, { parameter });
  }
}

/** Renumbers classes in ascending order of their labels: booleans, numbers, then strings. */
export function sortClasses<L extends Label>({ labels, codes }: EncodedLabels<L>): EncodedLabels<L> {
  const order = Array.from(labels.keys()).sort((a, b) => compareLabels(labels[a], labels[b]));
  const ranks = new Uint32Array(labels.length);
  for (let rank = 0; rank < order.length; rank++) ranks[order[rank]] = rank;
  const sortedCodes = new Uint32Array(codes.length);
  for (let row = 0; row < codes.length; row++) sortedCodes[row] = ranks[codes[row]];
  return { labels: Object.freeze(order.map((code) => labels[code])), codes: sortedCodes };
}

/** Validates one label for each of `rowCount` rows, and numbers the classes in ascending order. */
export function encodeClasses<L extends Label>(
  values: ArrayLike<L>,
  rowCount: number,
  parameter = "labels",
): EncodedLabels<L> {
  checkRowCount(parameter, values, rowCount);
  return sortClasses(encodeLabels(values, parameter));
}

/** Validates and copies one finite target, or one row of them, for each of `rowCount` rows. */
export function toNumericTargets(targets: TargetInput, rowCount: number, parameter = "targets"): NumericTargets {
  if (isTargetMatrix(targets)) {
    const matrix = toMatrix(targets, { name: parameter });
    checkRowCount(parameter, { length: matrix.rows }, rowCount);
    return { ...matrix, data: new Float64Array(matrix.data), isFlat: false };
  }
  checkRowCount(parameter, targets, rowCount);
  for (let row = 0; row < rowCount; row++) {
    if (!Number.isFinite(targets[row])) checkNumber({ parameter, row }, targets[row], -Number.MAX_VALUE);
  }
  return { data: new Float64Array(targets as ArrayLike<number>), rows: rowCount, cols: 1, isFlat: true };
}

/** Validates the labels or the numeric targets of `task`. */
export function encodeTargets(task: Task, targets: TargetInput, rowCount: number): EncodedTargets {
  return task === "classification"
    ? encodeClasses(targets as ArrayLike<Label>, rowCount)
    : toNumericTargets(targets, rowCount);
}

/** Validates a row of labels for each of `rowCount` rows, and numbers the labels in ascending order. */
export function encodeLabelRows(values: TargetInput, rowCount: number, parameter = "labels"): EncodedLabelRows {
  const rows = (
    Array.isArray(values) ? values : toRows(toMatrix(values as Points, { name: parameter }))
  ) as ArrayLike<Label>[];
  checkRowCount(parameter, rows, rowCount);
  const cols = checkInteger(`the number of columns in ${parameter}`, rows[0]?.length, 1);
  const cells = new Array<Label>(rowCount * cols);
  for (let row = 0; row < rowCount; row++) {
    const labels = rows[row];
    if (typeof labels !== "object" || labels?.length === undefined)
      throw createValueError({ parameter, row }, "an array of labels", labels);
    if (labels.length !== cols) throw createDimensionError({ parameter, row }, cols, labels.length);
    for (let column = 0; column < cols; column++) {
      if (!isLabel(labels[column])) checkLabel({ parameter, row, column }, labels[column]);
      cells[row * cols + column] = labels[column];
    }
  }
  const { labels, codes } = encodeClasses(cells, cells.length);
  return { labels, data: new Float64Array(codes), rows: rowCount, cols, isFlat: false };
}

/** Like `encodeTargets`, but in classification it also takes a row of labels for each point. */
export function encodeAnyTargets(task: Task, targets: TargetInput, rowCount: number): EncodedTargets {
  const hasLabelRows = task === "classification" && rowCount > 0 && isTargetMatrix(targets);
  return hasLabelRows ? encodeLabelRows(targets, rowCount) : encodeTargets(task, targets, rowCount);
}

/** Allocates predictions of `rowCount` rows in the form of `targets`. */
export function allocatePredictions(targets: EncodedTargets, rowCount: number): EncodedPredictions {
  return isEncodedLabels(targets) ? new Uint32Array(rowCount) : new Float64Array(rowCount * targets.cols);
}

/** Converts `predictions`, or by default the targets themselves, to the form in which callers pass targets. */
export function decodePredictions(
  targets: EncodedTargets,
  predictions?: EncodedPredictions,
  fallback?: Label,
): Label[] | Label[][] | Estimates {
  if (!isEncodedLabels(targets)) {
    const data = predictions instanceof Float64Array ? predictions : targets.data;
    if (isLabelRows(targets)) {
      const matrix = { data, rows: data.length / targets.cols, cols: targets.cols };
      return toRows(matrix).map((codes) => codes.map((code) => targets.labels[code] ?? fallback));
    }
    return targets.isFlat ? data : { data, rows: data.length / targets.cols, cols: targets.cols };
  }
  const codes = predictions ?? targets.codes;
  const labels = new Array<Label>(codes.length);
  for (let row = 0; row < codes.length; row++) labels[row] = targets.labels[codes[row]] ?? fallback;
  return labels;
}

/** The targets of the given rows. Classes keep their codes. */
export function takeTargets(targets: EncodedTargets, rows: Uint32Array): EncodedTargets {
  if (isEncodedLabels(targets)) return { labels: targets.labels, codes: rows.map((row) => targets.codes[row]) };
  return { ...targets, ...takeRows(targets, rows) };
}

/** Validates and copies the weights of `rowCount` rows, if there are any. They may all be 0. */
export function copySampleWeights(values: ArrayLike<number> | undefined, rowCount: number): Float64Array | undefined {
  if (values === undefined) return undefined;
  checkRowCount("sampleWeights", values, rowCount);
  for (let row = 0; row < rowCount; row++) {
    const weight = values[row];
    if (typeof weight === "number" && weight >= 0 && weight <= MAX_SAMPLE_WEIGHT) continue;
    checkNumber({ parameter: "sampleWeights", row }, weight, 0, MAX_SAMPLE_WEIGHT);
  }
  return new Float64Array(values);
}

/** Like `copySampleWeights`, but at least one weight must be positive. */
export function validateSampleWeights(
  values: ArrayLike<number> | undefined,
  rowCount: number,
): Float64Array | undefined {
  const weights = copySampleWeights(values, rowCount);
  if (!weights || weights.some((weight) => weight > 0)) return weights;
  throw createRangeError("out-of-range", "sampleWeights must have a weight above 0; all are 0", {
    parameter: "sampleWeights",
  });
}

/** How many of `rowCount` rows are active: have a weight above 0. */
export function countActiveRows(sampleWeights: Float64Array | undefined, rowCount: number): number {
  return sampleWeights ? sampleWeights.reduce((count, weight) => count + Number(weight > 0), 0) : rowCount;
}
