// The report's charts. Each description names the rows that the chart draws and explains its colors and lines.
import { toMatrix } from "@knnkit/core";
import { MAX_CONFUSION_CLASS_COUNT, renderConfusion } from "../plots/confusion";
import { errorCurvePlot, getErrorName } from "../plots/error-curve";
import { predictionPlot } from "../plots/prediction";
import { calibrationPlot, rocPlot } from "../plots/probabilities";
import { renderProjection } from "../plots/projection";
import { MAX_DOT_COUNT } from "../render/sampling";
import { type Content, embedPlot, renderCard } from "./html";
import { formatCount } from "./numbers";
import type { ReportData } from "./report-data";

/** At this width, text shrinks to no less than 10 pixels on a phone. */
const width = 400;

/** Describes a chart's rows, as in "All 344 training rows" or "A sample of 2,000 of the 53,940 training rows". */
function describeRows(availableCount: number, totalCount: number, noun: string): string {
  const drawnCount = Math.min(availableCount, MAX_DOT_COUNT);
  const total = `${formatCount(totalCount)} ${noun}`;
  return drawnCount < totalCount ? `A sample of ${formatCount(drawnCount)} of the ${total}` : `All ${total}`;
}

/** Renders the predicted against the actual values of a regression. */
export function renderPredictionCard({ predictions, target }: ReportData): Content {
  if (!predictions) return undefined;
  const { actual, predicted } = predictions;
  const svg = predictionPlot(actual, predicted, { width });
  const rows = describeRows(actual.length, actual.length, "held-out rows");
  return renderCard(
    `Predicted and actual ${target}`,
    `${rows}. Exact predictions lie on the dashed line.`,
    embedPlot(svg),
  );
}

/** Renders the confusion matrix of a classification. */
export function renderConfusionCard({ confusion }: ReportData): Content {
  if (!confusion || confusion.labels.length > MAX_CONFUSION_CLASS_COUNT) return undefined;
  const { svg, isWider } = renderConfusion(confusion, width);
  const rowCount = confusion.counts.flat().reduce((sum, count) => sum + count, 0);
  const description = `All ${formatCount(rowCount)} held-out rows. The diagonal holds the correct predictions. A darker cell holds a larger fraction of its actual class.`;
  return renderCard("Confusion matrix", description, embedPlot(svg, isWider), isWider);
}

/** Renders the ROC curves of a classification. */
export function renderRocCard({ roc }: ReportData): Content {
  if (!roc?.length) return undefined;
  return renderCard(
    "ROC curve",
    "Held-out rows. Each color is one class against all others, as the probability threshold varies. Random predictions follow the dashed line.",
    embedPlot(rocPlot(roc, { width })),
  );
}

/** Renders the calibration curve of a classification. */
export function renderCalibrationCard({ calibration }: ReportData): Content {
  if (!calibration) return undefined;
  return renderCard(
    "Calibration",
    "Held-out rows, in bins of predicted probability. A larger dot is a bin with more rows. Calibrated probabilities lie on the dashed line.",
    embedPlot(calibrationPlot(calibration, { width })),
  );
}

/** Renders the tuning error against k, unless k was fixed. */
export function renderTuningCard({ curve, k, task }: ReportData): Content {
  if (!curve || curve.k?.length < 2) return undefined;
  const namedCurve = { ...curve, scoreName: curve.scoreName ?? (task === "regression" ? "R²" : "accuracy") };
  return renderCard(
    "Tuning of k",
    `The tuning score, as ${getErrorName(namedCurve)}, from cross-validation on the tuning rows. The dashed line is the chosen k. The model was selected on this score, so it differs from the held-out score above.`,
    embedPlot(errorCurvePlot(namedCurve, { chosen: k, width })),
  );
}

/** Renders the PCA projection of the training rows. */
export function renderProjectionCard({ sample, task, target, k, rows }: ReportData): Content {
  if (!sample) return undefined;
  const points = toMatrix(sample.points, { name: "sample.points" });
  if (points.rows < 2) return undefined;
  const regionK = task === "classification" ? Math.min(k, points.rows) : undefined;
  const description = [
    `${describeRows(points.rows, Math.max(rows, points.rows), "training rows")} along the two directions of greatest variance, colored by ${target}.`,
    regionK !== undefined && " The shaded regions are a vote in these two dimensions; the model uses all dimensions.",
  ];
  const svg = renderProjection(points, sample.labels, { task, width, legendTitle: target, regionK });
  return renderCard("PCA projection", description, embedPlot(svg));
}
