// Scores and confusion matrices for the terminal.
import type { Task } from "@knnkit/core";
import { confusionMatrix } from "@knnkit/models";
import {
  computeClassRecalls,
  formatNumber,
  type PredictedTargets,
  type SecondaryScores,
} from "@knnkit/tabular/internal";
import { formatTable } from "./text";

/** A wider confusion matrix does not fit a terminal. */
const MAX_MATRIX_CLASS_COUNT = 26;
const MAX_LISTED_CLASS_COUNT = 100;
const MAX_HEADER_LENGTH = 60;

/** Formats accuracy or R² with its name, to four decimals and never as -0.0000. */
export function formatScore(task: Task, score: number): string {
  return `${task === "regression" ? "R²" : "accuracy"} ${Number(score.toFixed(4)).toFixed(4)}`;
}

/** Formats the score of the constant prediction. */
export function formatBaseline(task: Task, score: number): string {
  return `baseline ${formatScore(task, score)} (${task === "regression" ? "mean target" : "majority class"})`;
}

/** Formats the confusion matrix with the recall of each class, if there are classes, and the secondary scores. */
export function formatPredictionErrors(
  { task, logLoss, auc, meanAbsoluteError, interval }: SecondaryScores & { readonly task: Task },
  targets: PredictedTargets,
): string {
  const formatPercentage = (fraction: number): string => `${Number((100 * fraction).toFixed(1))}%`;
  return [
    task === "classification" && formatConfusionMatrix(targets),
    logLoss !== undefined && `log loss ${logLoss.toFixed(4)}${auc === undefined ? "" : `, AUC ${auc.toFixed(4)}`}`,
    meanAbsoluteError !== undefined && `mean absolute error ${formatNumber(meanAbsoluteError)}`,
    interval &&
      `${formatPercentage(interval.level)} intervals cover ${formatPercentage(interval.coverage)}, with a mean width of ${formatNumber(interval.meanWidth)}`,
  ]
    .filter(Boolean)
    .join("\n");
}

function formatConfusionMatrix(targets: PredictedTargets): string {
  const { actual, predicted } = targets;
  const recalls = computeClassRecalls(targets);
  if (new Set([...actual, ...predicted]).size > MAX_MATRIX_CLASS_COUNT) {
    const lowest = recalls.sort((a, b) => a.recall - b.recall).slice(0, MAX_LISTED_CLASS_COUNT);
    const rows = lowest.map(({ label, rows, recall }) => [label, rows, recall.toFixed(3)]);
    return formatTable([`class (the worst ${lowest.length} of ${recalls.length})`, "rows", "recall"], rows);
  }
  const { labels, counts } = confusionMatrix(actual, predicted);
  const usesNumbers = labels.join("").length > MAX_HEADER_LENGTH;
  const rows = labels.map((label, i) => [
    usesNumbers ? `(${i + 1}) ${label}` : label,
    ...counts[i],
    recalls.find((entry) => entry.label === label)?.recall.toFixed(3) ?? "",
  ]);
  return formatTable(
    ["actual \\ predicted", ...labels.map((label, i) => (usesNumbers ? `(${i + 1})` : `${label}`)), "recall"],
    rows,
  );
}
