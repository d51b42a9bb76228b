// The score and the time of each metric learner on a table.
import { readFileSync } from "node:fs";
import { findColumn, findNumericColumns, parseNumberColumn, readCsv, textColumn } from "@knnkit/datasets";
import { ColumnWeights, crossValidate, KnnClassifier, KnnRegressor, type Label, Nca, pipeline } from "@knnkit/models";
import { TableEncoder } from "@knnkit/preprocess";
import { readInstalledFile } from "../data/workloads";
import { formatNumber, formatTable, logProgress, type Report } from "../harness/report";
import type { Settings } from "./job";

/** Cross-validates a pipeline with and without each learner, on letter or a CSV file. A numericIndices target selects regression. */
export async function runLearnJob({ workload, target, k = 5 }: Settings): Promise<Report> {
  const isLetter = workload === "letter";
  if (!isLetter && target === undefined) throw new RangeError("the job learn needs letter, or a CSV file and --target");
  const table = readCsv(isLetter ? readInstalledFile("letter.csv") : readFileSync(workload));
  const numericIndices = findNumericColumns(table);
  const cells = table.columns.map((_, j) => (numericIndices.includes(j) ? parseNumberColumn : textColumn)(table, j));
  const targetIndex = findColumn(table, target ?? 0);
  const records = table.rows.map((_, row) =>
    Object.fromEntries(table.columns.flatMap((name, j) => (j === targetIndex ? [] : [[name, cells[j][row]]]))),
  );
  const options = { k, weights: "distance" } as const;
  const model = numericIndices.includes(targetIndex) ? new KnnRegressor(options) : new KnnClassifier(options);
  const learners = { none: [], ColumnWeights: [new ColumnWeights()], Nca: [new Nca()] };
  const results = Object.entries(learners).map(([learner, steps]) => {
    logProgress(learner);
    const start = performance.now();
    const scores = crossValidate(pipeline(new TableEncoder(), ...steps, model), records, cells[targetIndex] as Label[]);
    return { learner, ...scores, ms: performance.now() - start };
  });
  const header = ["learner", model.task === "regression" ? "R²" : "accuracy", "std", "ms"];
  const rows = results.map(({ learner, mean, std, ms }) => [
    learner,
    mean.toFixed(4),
    std.toFixed(4),
    formatNumber(ms),
  ]);
  const title = `${workload}: five folds of ${formatNumber(records.length)} records, k = ${k}, distance weights, one thread`;
  const timings = results.map(({ learner, ms }) => [learner, ms] as const);
  return { text: `${title}\n${formatTable(header, rows)}`, data: { results }, timings, passed: true };
}
