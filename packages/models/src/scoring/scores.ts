// The public scores: they validate their arguments and call the formulas of scorers.ts.

import {
  checkChoice,
  checkInteger,
  checkOptions,
  type Label,
  type Points,
  type TargetInput,
  toMatrix,
} from "@knnkit/core";
import { createTypeError, createValueError, formatValue } from "@knnkit/core/internal";
import {
  checkOutputCount,
  checkRowCount,
  type EncodedLabels,
  encodeClasses,
  encodeLabelRows,
  isTargetMatrix,
  type NumericTargets,
  toNumericTargets,
  validateSampleWeights,
} from "../targets";
import { computeSubsetAccuracy, encodeRowsJointly } from "./label-rows";
import {
  type ClassCounts,
  computeAccuracy,
  computeBalancedAccuracy,
  computeF1,
  computeMeanAbsoluteError,
  computePrecision,
  computeR2,
  computeRecall,
  computeRootMeanSquaredError,
  computeWeightedMean,
  countClasses,
} from "./scorers";

/** A confusion matrix of more classes than this would take gigabytes. Its labels are probably regression targets. */
const MAX_CONFUSION_CLASS_COUNT = 10_000;

/** Regression targets or predictions: a number for each row, or a row of outputs. */
export type Numbers = ArrayLike<number> | Points;

/** The options of every score. */
export interface ScoreOptions {
  /** The weight of each row. Row counts in a result are then sums of weights. Default: 1 for every row. */
  readonly sampleWeights?: ArrayLike<number>;
}

/** The options of `precision`, `recall` and `f1`. Give at most one of `average` and `positive`. */
export interface AverageOptions<L extends Label = Label> extends ScoreOptions {
  /** "macro" (the default) weights all classes equally, "weighted" by their row counts, and "micro" pools all rows. */
  readonly average?: "macro" | "weighted" | "micro";
  /** Scores this class alone. */
  readonly positive?: L;
}

/** The scores of one class. */
export interface ClassScore<L extends Label = Label> {
  /** The class. */
  readonly label: L;
  /** The fraction of the rows predicted as this class that belong to it, or 0 if there are none. */
  readonly precision: number;
  /** The fraction of its rows that were predicted as it, or 0 if it has none. */
  readonly recall: number;
  /** The harmonic mean of precision and recall. */
  readonly f1: number;
  /** The number of rows that belong to it. */
  readonly rows: number;
}

/** A confusion matrix. */
export interface Confusion<L extends Label = Label> {
  /** The classes that occur, in the order of a model's `classes`. */
  readonly labels: readonly L[];
  /** `counts[i][j]` rows of class `labels[i]` were predicted as `labels[j]`. */
  readonly counts: number[][];
}

function countRows(truth: ArrayLike<unknown> | Points): number {
  const rowCount = (truth as { rows?: number })?.rows ?? (truth as ArrayLike<unknown>)?.length;
  if (typeof truth !== "object" || rowCount === undefined) throw createValueError("truth", "an array", truth);
  return checkInteger("the number of rows in truth", rowCount, 1);
}

/** Throws if `labels` share no type with `knownLabels`: "1" against 1 would silently score 0. */
function checkLabelTypes(parameter: string, labels: readonly Label[], knownLabels: readonly Label[]): void {
  const types = new Set(knownLabels.map((label) => typeof label));
  if (labels.some((label) => types.has(typeof label))) return;
  throw createValueError(parameter, `of the type of the classes, such as ${formatValue(knownLabels[0])}`, labels[0]);
}

/** Encodes the truth and the predictions with the classes that occur in either. */
export function encodeJointly<L extends Label>(
  truth: EncodedLabels<L>,
  predicted: EncodedLabels<L>,
): [EncodedLabels<L>, Uint32Array] {
  const allLabels = [...truth.labels, ...predicted.labels];
  const { labels, codes } = encodeClasses(allLabels, allLabels.length);
  return [
    { labels, codes: truth.codes.map((code) => codes[code]) },
    predicted.codes.map((code) => codes[truth.labels.length + code]),
  ];
}

function validateLabels<L extends Label>(
  owner: string,
  truth: ArrayLike<L>,
  predicted: ArrayLike<L>,
  options: AverageOptions<L>,
  extraOptionNames: readonly (keyof AverageOptions)[] = [],
): [truth: EncodedLabels<L>, predictions: Uint32Array, sampleWeights: Float64Array | undefined] {
  checkOptions(owner, options, [...extraOptionNames, "sampleWeights"]);
  const trueClasses = encodeClasses(truth, countRows(truth), "truth");
  const predictedClasses = encodeClasses(predicted, truth.length, "predicted");
  checkLabelTypes("predicted", predictedClasses.labels, trueClasses.labels);
  return [...encodeJointly(trueClasses, predictedClasses), validateSampleWeights(options.sampleWeights, truth.length)];
}

function validateNumbers(
  owner: string,
  truth: Numbers,
  predicted: Numbers,
  options: ScoreOptions,
): [truth: NumericTargets, predictions: Float64Array, sampleWeights: Float64Array | undefined] {
  checkOptions(owner, options, ["sampleWeights"]);
  const targets = toNumericTargets(truth, countRows(truth), "truth");
  const predictions = toNumericTargets(predicted, targets.rows, "predicted");
  checkOutputCount("predicted", predictions, targets.cols);
  return [targets, predictions.data, validateSampleWeights(options.sampleWeights, targets.rows)];
}

function computeAverageRate<L extends Label>(
  owner: string,
  computeRate: (counts: ClassCounts) => number,
  truth: ArrayLike<L>,
  predicted: ArrayLike<L>,
  options: AverageOptions<L>,
): number {
  const validated = validateLabels(owner, truth, predicted, options, ["average", "positive"]);
  const { average = "macro", positive } = options;
  const counts = countClasses(...validated);
  if (positive !== undefined) {
    if (options.average !== undefined)
      throw createTypeError("unsupported-option", `${owner} takes average or positive, not both`, {
        parameter: "average",
      });
    const { labels } = validated[0];
    if (labels.includes(positive)) return computeRate(counts[labels.indexOf(positive)]);
    throw createValueError(
      "positive",
      `a label that occurs, such as ${formatValue(labels[0])}`,
      positive,
      typeof positive,
    );
  }
  if (checkChoice("average", average, ["macro", "weighted", "micro"]) === "micro") return computeAccuracy(...validated);
  // As in scikit-learn, a class whose rows all have weight 0 still counts in the macro average.
  const classWeights = average === "weighted" ? Float64Array.from(counts, ({ actualCount }) => actualCount) : undefined;
  return computeWeightedMean(Float64Array.from(counts, computeRate), classWeights);
}

/** The fraction of predictions that are correct. A row of several labels is correct if all of them are. */
export function accuracy(truth: TargetInput, predicted: TargetInput, options: ScoreOptions = {}): number {
  if (!isTargetMatrix(truth))
    return computeAccuracy(
      ...validateLabels("accuracy", truth as ArrayLike<Label>, predicted as ArrayLike<Label>, options),
    );
  checkOptions("accuracy", options, ["sampleWeights"]);
  const trueRows = encodeLabelRows(truth, countRows(truth), "truth");
  const [rows, predictions] = encodeRowsJointly(trueRows, predicted);
  checkLabelTypes(
    "predicted",
    Array.from(new Set(predictions), (code) => rows.labels[code]),
    trueRows.labels,
  );
  return computeSubsetAccuracy(rows, predictions, validateSampleWeights(options.sampleWeights, rows.rows));
}

/** The mean recall of the classes in `truth`: an accuracy in which a rare class counts as much as a common one. */
export function balancedAccuracy(
  truth: ArrayLike<Label>,
  predicted: ArrayLike<Label>,
  options: ScoreOptions = {},
): number {
  return computeBalancedAccuracy(...validateLabels("balancedAccuracy", truth, predicted, options));
}

/** The fraction of the rows predicted as a class that belong to it. */
export function precision<L extends Label>(
  truth: ArrayLike<L>,
  predicted: ArrayLike<L>,
  options: AverageOptions<L> = {},
): number {
  return computeAverageRate("precision", computePrecision, truth, predicted, options);
}

/** The fraction of a class's rows that were predicted as it. */
export function recall<L extends Label>(
  truth: ArrayLike<L>,
  predicted: ArrayLike<L>,
  options: AverageOptions<L> = {},
): number {
  return computeAverageRate("recall", computeRecall, truth, predicted, options);
}

/** The harmonic mean of precision and recall. */
export function f1<L extends Label>(
  truth: ArrayLike<L>,
  predicted: ArrayLike<L>,
  options: AverageOptions<L> = {},
): number {
  return computeAverageRate("f1", computeF1, truth, predicted, options);
}

/** The precision, recall and F1 of each class that occurs. */
export function classScores<L extends Label>(
  truth: ArrayLike<L>,
  predicted: ArrayLike<L>,
  options: ScoreOptions = {},
): ClassScore<L>[] {
  const validated = validateLabels("classScores", truth, predicted, options);
  return countClasses(...validated).map((counts, code) => ({
    label: validated[0].labels[code],
    precision: computePrecision(counts),
    recall: computeRecall(counts),
    f1: computeF1(counts),
    rows: counts.actualCount,
  }));
}

/** The confusion matrix, with a row for each true class and a column for each predicted one. */
export function confusionMatrix<L extends Label>(
  truth: ArrayLike<L>,
  predicted: ArrayLike<L>,
  options: ScoreOptions = {},
): Confusion<L> {
  const [{ labels, codes }, predictions, sampleWeights] = validateLabels("confusionMatrix", truth, predicted, options);
  checkInteger("the number of classes", labels.length, 1, MAX_CONFUSION_CLASS_COUNT);
  const counts = labels.map(() => labels.map(() => 0));
  for (let row = 0; row < codes.length; row++) counts[codes[row]][predictions[row]] += sampleWeights?.[row] ?? 1;
  return { labels, counts };
}

/**
 * The mean of −ln(the probability of the true class), with probabilities clipped to 2⁻⁵² from 0 and 1. `classes` names
 * the columns of `probabilities`; by default they are the classes of `truth`, in ascending order.
 */
export function logLoss(
  truth: ArrayLike<Label>,
  probabilities: Points,
  classes?: readonly Label[],
  options: ScoreOptions = {},
): number {
  checkOptions("logLoss", options, ["sampleWeights"]);
  const trueClasses = encodeClasses(truth, countRows(truth), "truth");
  const columnLabels = classes ?? trueClasses.labels;
  encodeClasses(columnLabels, columnLabels.length, "classes");
  const { data, rows, cols } = toMatrix(probabilities, { name: "probabilities", cols: columnLabels.length });
  checkRowCount("probabilities", { length: rows }, truth.length);
  const invalidIndex = data.findIndex((value) => value < 0 || value > 1);
  if (invalidIndex >= 0) {
    const location = { parameter: "probabilities", row: Math.floor(invalidIndex / cols), column: invalidIndex % cols };
    throw createValueError(location, "in 0..1", data[invalidIndex], "number");
  }
  const columnByLabel = new Map(columnLabels.map((label, column) => [label, column]));
  const losses = Float64Array.from(truth, (label, row) => {
    const column = columnByLabel.get(label);
    if (column === undefined)
      throw createValueError({ parameter: "truth", row }, "one of classes", label, typeof label);
    return -Math.log(Math.min(Math.max(data[row * cols + column], Number.EPSILON), 1 - Number.EPSILON));
  });
  return computeWeightedMean(losses, validateSampleWeights(options.sampleWeights, rows));
}

/** The mean of |truth − predicted|. */
export function meanAbsoluteError(truth: Numbers, predicted: Numbers, options: ScoreOptions = {}): number {
  return computeMeanAbsoluteError(...validateNumbers("meanAbsoluteError", truth, predicted, options));
}

/** The root of the mean of (truth − predicted)². For several outputs it is the mean of their errors. */
export function rootMeanSquaredError(truth: Numbers, predicted: Numbers, options: ScoreOptions = {}): number {
  return computeRootMeanSquaredError(...validateNumbers("rootMeanSquaredError", truth, predicted, options));
}

/** R²: 1 for perfect predictions, and 0 for ones no better than the mean. For several outputs it is the mean of theirs. */
export function rSquared(truth: Numbers, predicted: Numbers, options: ScoreOptions = {}): number {
  return computeR2(...validateNumbers("rSquared", truth, predicted, options));
}

/** The accuracy of `predict` on `labels`, which must have the type of the model's `classes`. */
export function scoreLabels(
  classes: readonly Label[],
  labels: ArrayLike<Label>,
  rowCount: number,
  predict: () => Label[],
): number {
  const truth = encodeClasses(labels, checkInteger("the number of rows in points", rowCount, 1));
  checkLabelTypes("labels", truth.labels, classes);
  return computeAccuracy(...encodeJointly(truth, encodeClasses(predict(), rowCount)));
}
