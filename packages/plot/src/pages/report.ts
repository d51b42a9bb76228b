// The training report: its scores, tables and layout. The charts are in report-charts.ts.
import { checkChoice, checkInteger, checkNumber } from "@knnkit/core";
import { checkNoOptions, createValueError } from "@knnkit/core/internal";
import { type Content, html, type Markup, renderCard, renderPage } from "./html";
import { formatCount, formatPercent, formatQuantity, formatScore } from "./numbers";
import {
  renderCalibrationCard,
  renderConfusionCard,
  renderPredictionCard,
  renderProjectionCard,
  renderRocCard,
  renderTuningCard,
} from "./report-charts";
import type { ReportData } from "./report-data";

/** A longer table of columns gets the full width of the page. */
const MAX_NARROW_ROW_COUNT = 10;
const OPTIONAL_SCORE_NAMES = ["spread", "meanAbsoluteError", "logLoss", "auc"] as const;

function renderTile(name: string, value: string, detail: string): Markup {
  return html`<div><dt>${name}</dt><dd>${value}<small>${detail}</small></dd></div>`;
}

function renderTiles(data: ReportData): Markup {
  const { score, spread, baseline, meanAbsoluteError, logLoss, auc, interval, k, weights, metric, rows } = data;
  const [scoreName, formatMainScore, baselinePrediction] =
    data.task === "classification" ? ["Accuracy", formatPercent, "majority class"] : ["R²", formatScore, "mean"];
  const spreadText = spread === undefined ? "" : `± ${formatMainScore(spread)} `;
  const tiles = [
    renderTile(scoreName, formatMainScore(score), `${spreadText}on held-out rows`),
    renderTile("Baseline", formatMainScore(baseline), `always predicting the ${baselinePrediction}`),
    meanAbsoluteError !== undefined &&
      renderTile("Mean absolute error", formatQuantity(meanAbsoluteError), `in the unit of ${data.target}`),
    logLoss !== undefined && renderTile("Log loss", formatScore(logLoss), "lower is better"),
    auc !== undefined && renderTile("ROC AUC", formatScore(auc), "0.5 is random, 1 is perfect"),
    interval &&
      renderTile(
        `Coverage of ${formatCount(100 * interval.level)}% intervals`,
        formatPercent(interval.coverage),
        `mean width ${formatQuantity(interval.meanWidth)}`,
      ),
    renderTile("Neighbors", `k = ${k}`, `${weights} weights, ${metric}`),
    renderTile("Rows", formatCount(rows), "in the final model"),
  ];
  return html`<dl class="tiles">${tiles}</dl>\n`;
}

/** A table row whose last cell is a bar. */
interface BarTableRow {
  readonly name: string;
  readonly detail: string;
  readonly fraction: number | undefined;
}

function renderBar(fraction: number): Markup {
  const barWidth = formatPercent(Math.min(1, Math.max(0, fraction)));
  return html`<div><span class="track"><i style="width:${barWidth}"></i></span><b>${formatPercent(fraction)}</b></div>`;
}

function renderBarTable(headers: readonly string[], rows: readonly BarTableRow[]): Markup {
  const body = rows.map(
    ({ name, detail, fraction }) =>
      html`<tr><th scope="row">${name}</th><td>${detail}</td><td class="fraction">${fraction !== undefined && renderBar(fraction)}</td></tr>\n`,
  );
  return html`<table><thead><tr>${headers.map((header) => html`<th>${header}</th>`)}</tr></thead><tbody>${body}</tbody></table>`;
}

function renderRecallCard({ classes }: ReportData): Content {
  if (!classes?.length) return undefined;
  const rows = classes.map(({ label, rows, recall }) => ({
    name: String(label),
    detail: formatCount(rows),
    fraction: recall,
  }));
  const rowCount = classes.reduce((sum, { rows }) => sum + rows, 0);
  return renderCard(
    "Recall by class",
    `All ${formatCount(rowCount)} held-out rows. Recall is the fraction of a class that was predicted correctly.`,
    renderBarTable(["Class", "Held-out rows", "Recall"], rows),
  );
}

function renderColumnsCard({ columns }: ReportData): Content {
  if (!columns?.length) return undefined;
  const rows = columns
    .toSorted((a, b) => (b.importance ?? -1) - (a.importance ?? -1))
    .map(({ name, treatment, importance }) => ({ name, detail: treatment, fraction: importance }));
  return renderCard(
    "Columns",
    "The preprocessing of each column, and its fraction of the total importance.",
    renderBarTable(["Column", "Preprocessing", "Importance"], rows),
    rows.length > MAX_NARROW_ROW_COUNT,
  );
}

const CARD_RENDERERS = [
  renderPredictionCard,
  renderConfusionCard,
  renderRecallCard,
  renderRocCard,
  renderCalibrationCard,
  renderTuningCard,
  renderProjectionCard,
  renderColumnsCard,
];

function validateReportData(data: ReportData): void {
  checkChoice("task", data?.task, ["classification", "regression"]);
  if (typeof data.target !== "string") throw createValueError("target", "a string", data.target);
  for (const name of ["rows", "k"] as const) checkInteger(name, data[name], 1);
  for (const name of ["score", "baseline"] as const) checkNumber(name, data[name], -Number.MAX_VALUE);
  for (const name of OPTIONAL_SCORE_NAMES) if (data[name] !== undefined) checkNumber(name, data[name], 0);
}

/** Returns the report of one training run: an HTML document that runs no script and loads nothing. Text is escaped. */
export function reportHtml(data: ReportData, ...extraArguments: never[]): string {
  checkNoOptions("reportHtml", extraArguments);
  validateReportData(data);
  const { task, target, source, modelDescription, validationDescription, warnings = [] } = data;
  const subtitle = [
    `Nearest-neighbor ${task}${source ? `, trained on ${source}` : ""}.`,
    modelDescription && ` Model: ${modelDescription}.`,
    validationDescription && ` Validation: ${validationDescription}.`,
  ];
  const warningItems = warnings.map((warning) => html`<li>${warning}</li>`);
  return renderPage(`Predicting ${target}`, subtitle, [
    renderTiles(data),
    warnings.length > 0 && html`<ul class="warnings" aria-label="Warnings">${warningItems}</ul>\n`,
    CARD_RENDERERS.map((renderSection) => renderSection(data)),
  ]);
}
