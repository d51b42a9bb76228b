// `knnkit predict`: copies each row of a table, with its prediction. Memory does not grow with the input.
import { checkInteger } from "@knnkit/core";
import { createRangeError } from "@knnkit/core/internal";
import { BatchPredictor, createDiagnosticReport, FindingCounter, type PredictionBatch } from "@knnkit/tabular/internal";
import type { Command } from "commander";
import { formatFlag } from "../format/error";
import { formatPredictionHeader, formatPredictionRows } from "../format/predictions";
import { type ReadOptions, readBatches } from "../io/input";
import { withInputPath } from "../io/input-error";
import { loadModelFile } from "../io/model-file";
import { checkOutputPaths } from "../io/output";
import { OUTPUT_DESCRIPTION } from "../io/read-options";
import { checkOutputFormat, type OutputRows, writeTableOutput } from "../io/table-output";
import { printWarnings, withOutputProgress } from "../io/terminal";
import { addGpuOption, executor } from "./executor";
import { addModelCommand, addReadOptions, createIntegerParser } from "./options";

interface PredictFlags extends ReadOptions {
  readonly out?: string;
  readonly neighbors?: number | true;
  readonly probabilities?: boolean;
  readonly interval?: number;
}

async function runPredict(modelPath: string, path: string, flags: PredictFlags, command: Command): Promise<void> {
  const { out, neighbors = 0, probabilities: includeProbabilities, interval, dateOrder } = flags;
  checkOutputPaths([out], [modelPath, path]);
  checkOutputFormat(out);
  const model = await loadModelFile(modelPath);
  const { k } = model.predictor.description;
  const neighborCount = neighbors === true ? k : checkInteger("neighbors", neighbors, 0, k, "the model's k");
  if (includeProbabilities && model.schema.target.task === "regression") {
    throw createRangeError("unsupported-option", ({ parameter }) => `${parameter} applies only to classification`, {
      parameter: "probabilities",
    });
  }
  const batchPredictor = new BatchPredictor(model, { includeProbabilities, interval, maxNeighborCount: neighborCount });
  const findingCounter = new FindingCounter(model.schema);

  async function* formatBatches(batches: AsyncIterable<PredictionBatch>): AsyncGenerator<OutputRows> {
    for await (const batch of batches) {
      findingCounter.addFindings(batch.findings);
      const columns = formatPredictionHeader(batch, model, neighborCount);
      yield { columns, rows: formatPredictionRows(batch, model, neighborCount), source: batch.table };
    }
  }
  await withOutputProgress("predicting", out, (onProgress) => {
    const batches = batchPredictor.predictBatches(readBatches(path, flags, onProgress), { dateOrder, pool: executor });
    return withInputPath(path, () => writeTableOutput(out, formatBatches(batches), model.schema.conventions?.decimal));
  });
  printWarnings(createDiagnosticReport(findingCounter.listFindings(), (name) => formatFlag(command, name)).warnings);
}

/** Adds `predict`. */
export function addPredictCommand(program: Command): void {
  const command = addModelCommand(program, "predict")
    .description("add a prediction to each row of a table")
    .option("-o, --out <file>", OUTPUT_DESCRIPTION)
    .option("--probabilities", "for classes: add the probability of each")
    .option(
      "--interval <level>",
      "for numbers: add an interval that covers this fraction of rows, such as 0.9",
      (text) => (Number.isNaN(Number(text)) ? text : Number(text)),
    )
    .option(
      "--neighbors [count]",
      "also list the nearest training rows (default: all k)",
      createIntegerParser("--neighbors", 1),
    );
  addGpuOption(addReadOptions(command)).action(runPredict);
}
