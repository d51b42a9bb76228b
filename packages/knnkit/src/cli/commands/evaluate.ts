// `knnkit evaluate`: scores a saved model on labeled rows.
import type { Table, TableCell } from "@knnkit/datasets";
import { BatchPredictor, createDiagnosticReport, Evaluator, formatCount } from "@knnkit/tabular/internal";
import type { Command } from "commander";
import { formatFlag } from "../format/error";
import { formatBaseline, formatPredictionErrors, formatScore } from "../format/scores";
import { type ReadOptions, readBatches } from "../io/input";
import { withInputPath } from "../io/input-error";
import { loadModelFile } from "../io/model-file";
import { printWarnings, withProgress } from "../io/terminal";
import { addGpuOption, executor } from "./executor";
import { addModelCommand, addReadOptions } from "./options";

async function runEvaluate(
  modelPath: string,
  path: string,
  options: ReadOptions & { json?: boolean },
  command: Command,
): Promise<void> {
  const model = await loadModelFile(modelPath);
  const evaluator = new Evaluator(model);

  async function* takeLabeledRows(batches: AsyncIterable<Table<TableCell>>): AsyncGenerator<Table<TableCell>> {
    for await (const batch of batches) yield evaluator.takeLabeledRows(batch);
  }
  const evaluation = await withInputPath(path, () =>
    withProgress("predicting", async (onProgress) => {
      const tables = takeLabeledRows(readBatches(path, options, onProgress));
      const batches = new BatchPredictor(model, { includeProbabilities: true }).predictBatches(tables, {
        dateOrder: options.dateOrder,
        pool: executor,
      });
      for await (const batch of batches) evaluator.addPredictions(batch);
      return evaluator.computeEvaluation();
    }),
  );

  const report = createDiagnosticReport(evaluation.diagnostics, (name) => formatFlag(command, name));
  printWarnings(report.warnings);
  if (options.json) return console.log(JSON.stringify({ ...evaluation, ...report }));
  const { task, rows, score, baseline } = evaluation;
  console.log(`${formatPredictionErrors(evaluation, evaluator.targets)}\n`);
  console.log(`${formatScore(task, score)} (${formatCount(rows, "row")})\n${formatBaseline(task, baseline)}`);
}

/** Adds `evaluate`. */
export function addEvaluateCommand(program: Command): void {
  const command = addModelCommand(program, "evaluate")
    .description("score a saved model on a table that has the target column")
    .option("--json", "print one JSON object");
  addGpuOption(addReadOptions(command)).action(runEvaluate);
}
