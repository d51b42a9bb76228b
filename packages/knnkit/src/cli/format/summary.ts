// The summary of `train` for the terminal.
import type { TableSummary } from "@knnkit/tabular";
import { formatCount, type PredictedTargets } from "@knnkit/tabular/internal";
import { formatBaseline, formatPredictionErrors, formatScore } from "./scores";
import { formatTable, toSingleLine } from "./text";

const MAX_LISTED_COLUMN_COUNT = 100;

function formatColumns({ columns }: TableSummary): string {
  const rows = columns
    .slice(0, MAX_LISTED_COLUMN_COUNT)
    .map(({ name, treatment, importance }) => [
      name,
      treatment,
      importance === undefined ? "" : `${Math.round(100 * importance)}%`,
    ]);
  if (columns.length > rows.length) rows.push([`${columns.length - rows.length} more`, "see --json", ""]);
  return formatTable(["column", "treatment", "importance"], rows, 2);
}

function formatHyperparameters({ k, weights, metric, scale, columnWeights, modelDescription }: TableSummary): string {
  if (modelDescription) return `model: ${modelDescription}, k up to ${k}`;
  const scaling = `${scale === "none" ? "no" : scale} scaling`;
  return `model: k = ${k}, ${weights} weights, ${metric}, ${scaling}${columnWeights ? ", learned column weights" : ""}`;
}

/** Formats the result of training on the table `sourceName`. */
export function formatSummary(sourceName: string, summary: TableSummary, heldOut: PredictedTargets): string {
  const { task, target, rows, score, spread, baseline, validationDescription } = summary;
  return [
    toSingleLine(`${sourceName}: ${task} of ${target}, ${formatCount(rows, "row")}`),
    formatColumns(summary),
    formatHyperparameters(summary),
    formatPredictionErrors(summary, heldOut),
    `${formatScore(task, score)} ± ${spread.toFixed(4)} (${toSingleLine(validationDescription)})\n${formatBaseline(task, baseline)}`,
  ].join("\n\n");
}
