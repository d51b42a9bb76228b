// The leave-one-out scores. This module is loaded on demand, because Observable Plot is most of the page's size.
import {
  accuracy,
  balancedAccuracy,
  crossPredict,
  KnnClassifier,
  KnnRegressor,
  meanAbsoluteError,
  rSquared,
  selectK,
} from "@knnkit/models";
import { errorCurvePlot } from "@knnkit/plot";
import type { FittedModel } from "../model/fit-model";
import { getElement, setText } from "./dom";

const FOLDS = "leave-one-out";

function formatNumber(value: number, options: Intl.NumberFormatOptions): string {
  return value.toLocaleString("en-US", { signDisplay: "negative", ...options });
}

/** Truncates, so that only a perfect score reads 100.0%. */
function formatPercent(fraction: number): string {
  return formatNumber(fraction, { style: "percent", minimumFractionDigits: 1, roundingMode: "trunc" });
}

function formatScores(isRegression: boolean, actual: readonly number[], predicted: ArrayLike<number>): string {
  if (isRegression) {
    const score = formatNumber(rSquared(actual, predicted), { minimumFractionDigits: 3 });
    const error = formatNumber(meanAbsoluteError(actual, predicted), { maximumSignificantDigits: 4 });
    return `R² ${score}, mean absolute error ${error}.`;
  }
  // Plain accuracy hides a rare class that is never predicted.
  const [plain, balanced] = [accuracy, balancedAccuracy].map((scorer) => formatPercent(scorer(actual, predicted)));
  return `Accuracy ${plain}, balanced accuracy ${balanced}.`;
}

/** Shows the scores of `model`, which has at least 2 points, and its error at each k up to `maxK`. */
export function renderScores({ points, targets, estimator, metric, settings }: FittedModel, maxK: number): void {
  const kValues = Array.from({ length: Math.min(maxK, points.length - 1) }, (_, offset) => offset + 1);
  const k = Math.min(settings.k, kValues.length);
  const isRegression = estimator.task === "regression";
  // The metric is already fitted. By name, Mahalanobis would estimate a covariance for each held-out point.
  const options = { k, weights: settings.weights, metric };
  const model = isRegression ? new KnnRegressor(options) : new KnnClassifier(options);
  const predicted = crossPredict(model, points, targets, { folds: FOLDS }) as ArrayLike<number>;
  const { best, curves } = selectK(model, points, targets, { k: kValues, folds: FOLDS });
  setText("score", `${formatScores(isRegression, targets, predicted)} The error is lowest at k = ${best.k}.`);
  const curve = { ...curves[0], scoreName: isRegression ? "R²" : "accuracy" };
  const width = Math.max(200, getElement("curve").clientWidth);
  // This SVG contains no user-supplied text.
  getElement("curve").innerHTML = errorCurvePlot(curve, { chosen: k, width, height: 220 });
}
