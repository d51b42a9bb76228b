// Scores of predictions against the true targets.
import type { Label, Matrix, Task } from "@knnkit/core";
import { accuracy, classScores, rocAuc, rSquared } from "@knnkit/models";
import { countValues } from "../arrays";

/** The true and the predicted targets of some rows. */
export interface PredictedTargets {
  readonly actual: readonly Label[];
  readonly predicted: readonly Label[];
}

/** How well one class is predicted. */
export interface ClassRecall {
  /** The class. */
  readonly label: Label;
  /** The fraction of its rows that were predicted correctly. */
  readonly recall: number;
  /** The number of its rows that were scored. */
  readonly rows: number;
}

/** Concatenates the predictions of several subsets. */
export function concatPredictions(subsets: readonly PredictedTargets[]): PredictedTargets {
  return { actual: subsets.flatMap(({ actual }) => actual), predicted: subsets.flatMap(({ predicted }) => predicted) };
}

/** Computes accuracy or R². */
export function computeScore(task: Task, { actual, predicted }: PredictedTargets): number {
  return task === "regression" ? rSquared(actual as number[], predicted as number[]) : accuracy(actual, predicted);
}

function computeBaselinePrediction(task: Task, targets: readonly Label[]): Label {
  if (task === "regression") return (targets as number[]).reduce((mean, value) => mean + value / targets.length, 0);
  return [...countValues(targets)].reduce((majority, entry) => (entry[1] > majority[1] ? entry : majority))[0];
}

/** Predicts the majority class or the mean of `trainingTargets` for each of `actual`. */
export function predictBaseline(
  task: Task,
  trainingTargets: readonly Label[],
  actual: readonly Label[],
): PredictedTargets {
  return { actual, predicted: new Array(actual.length).fill(computeBaselinePrediction(task, trainingTargets)) };
}

/** Computes the recall of each class that occurs in `actual`. */
export function computeClassRecalls({ actual, predicted }: PredictedTargets): ClassRecall[] {
  return classScores(actual, predicted).flatMap(({ label, recall, rows }) => (rows > 0 ? { label, recall, rows } : []));
}

/** The quality of prediction intervals. */
export interface IntervalScores {
  /** The fraction of rows that they are meant to cover. */
  readonly level: number;
  /** The fraction that they covered. */
  readonly coverage: number;
  /** Their mean width, in the unit of the target. */
  readonly meanWidth: number;
}

/** The scores besides accuracy or R², on the same rows. */
export interface SecondaryScores {
  /** For classification, the mean of −ln(the probability of the true class). */
  readonly logLoss?: number;
  /** For two classes that both occur, the area under the ROC curve. */
  readonly auc?: number;
  /** For regression, the mean absolute error. */
  readonly meanAbsoluteError?: number;
  /** For regression, the quality of the 90% intervals, if there are enough rows to calibrate them. */
  readonly interval?: IntervalScores;
}

/** Scores class probabilities batch by batch, and keeps one number for each row. */
export class ProbabilityScorer {
  private readonly columns: Map<Label, number>;
  private readonly binaryRows = { isPositive: [] as boolean[], probabilities: [] as number[] };
  private totalLoss = 0;
  private rowCount = 0;

  constructor(classes: readonly Label[]) {
    this.columns = new Map(classes.map((label, column) => [label, column]));
  }

  /** Adds rows with the classes `actual`. One that the model lacks has the probability 0, clipped as `logLoss` does. */
  addRows(actual: readonly Label[], { data, cols }: Matrix): void {
    actual.forEach((label, row) => {
      const column = this.columns.get(label);
      this.totalLoss -= Math.log(Math.max(Number.EPSILON, column === undefined ? 0 : data[row * cols + column]));
      if (cols !== 2 || column === undefined) return;
      this.binaryRows.isPositive.push(column === 1);
      this.binaryRows.probabilities.push(data[2 * row + 1]);
    });
    this.rowCount += actual.length;
  }

  /** Computes the scores of all rows so far. */
  computeScores(): SecondaryScores {
    const { isPositive, probabilities } = this.binaryRows;
    const hasBothClasses = new Set(isPositive).size === 2;
    return {
      logLoss: this.totalLoss / this.rowCount,
      ...(hasBothClasses && { auc: rocAuc(isPositive, probabilities) }),
    };
  }
}
