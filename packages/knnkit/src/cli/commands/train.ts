// `knnkit train`: tunes, scores and saves a model of a table.
import { basename } from "node:path";
import { loadPenguinRecords, loadPenguins } from "@knnkit/datasets";
import type { TrainTableOptions } from "@knnkit/tabular";
import {
  createDiagnosticReport,
  OPTION_CHOICES,
  prepareDataset,
  runTraining,
  writeTableModel,
} from "@knnkit/tabular/internal";
import type { Command } from "commander";
import { formatFlag } from "../format/error";
import { renderReport } from "../format/report";
import { formatSummary } from "../format/summary";
import { formatElapsedTime, toSingleLine } from "../format/text";
import { concatBatches, type ReadOptions, readBatches } from "../io/input";
import { STANDARD_INPUT, withInputPath } from "../io/input-error";
import { checkOutputPaths, writeOutput } from "../io/output";
import { INPUT_FORMATS } from "../io/read-options";
import { printWarnings, withProgress } from "../io/terminal";
import { addGpuOption, executor } from "./executor";
import { addReadOptions, createChoiceOption, createIntegerParser } from "./options";

interface TrainFlags extends ReadOptions, TrainTableOptions {
  readonly out?: string;
  readonly report?: string;
  readonly json?: boolean;
}

function getSourceName(path: string | undefined): string {
  if (path === undefined) return "the bundled penguins";
  return path === STANDARD_INPUT ? "standard input" : basename(path);
}

async function runTrain(file: string | undefined, flags: TrainFlags, command: Command): Promise<void> {
  const startTime = performance.now();
  // Every flag that is not about input or output is an option of `trainTableModel`.
  const { out, report, json, encoding, delimiter, header, sheet, ...modelOptions } = flags;
  const options = { ...modelOptions, pool: executor };
  // A target without a file means that the table is piped in.
  const path = file ?? (flags.target === undefined ? undefined : STANDARD_INPUT);
  checkOutputPaths([out, report], [path]);
  const dataset =
    path === undefined
      ? prepareDataset(loadPenguinRecords(), { ...options, target: "species" })
      : await withInputPath(path, async () => {
          const table = await withProgress("reading", (onProgress) =>
            concatBatches(readBatches(path, flags, onProgress)),
          );
          return prepareDataset(table, options);
        });
  const formatOptionName = (name: string): string => formatFlag(command, name);
  printWarnings(createDiagnosticReport(dataset.findings, formatOptionName).warnings);

  const run = await withProgress("tuning", (onProgress) => runTraining(dataset, { ...options, onProgress }));
  const summary = { ...run.summary, ...createDiagnosticReport(run.summary.diagnostics, formatOptionName) };
  printWarnings(summary.warnings.slice(dataset.findings.length));
  const source = getSourceName(path);
  if (out !== undefined) await writeOutput(out, writeTableModel(run.model));
  if (report !== undefined) await writeOutput(report, await renderReport({ ...summary, source }, run));
  if (json) return console.log(JSON.stringify(summary));
  console.log(`${formatSummary(source, summary, run.validation.heldOut)}\n${formatElapsedTime(startTime)}`);
  for (const outputPath of [out, report])
    if (outputPath !== undefined) console.log(toSingleLine(`wrote ${outputPath}`));
  if (path === undefined)
    console.log(`\ndata: ${loadPenguins().credit}\nfor your own table: knnkit train table.csv --target COLUMN`);
}

/** Adds `train`. */
export function addTrainCommand(program: Command): void {
  const appendValue = (value: string, previous: string[] = []): string[] => [...previous, value];
  const command = program
    .command("train")
    .description("tune a model of a table, score it and save it")
    .argument("[table]", `${INPUT_FORMATS}, or "-" for standard input (default: the bundled penguins)`)
    .option("-t, --target <column>", "the column to predict: its name, or its number from 1")
    .option("-o, --out <file>", "save the model")
    .option("--report <file>", "write an HTML report")
    .option("--json", "print one JSON object")
    .optionsGroup("Columns (separate several by commas, or repeat the option):")
    .option("--ignore <columns>", "exclude these", appendValue)
    .option("--number <columns>", "use these as numbers", appendValue)
    .option("--category <columns>", "use these as categories", appendValue)
    .option("--date <columns>", "use these as dates", appendValue)
    .optionsGroup("Model (each is inferred or tuned unless given):")
    .addOption(createChoiceOption("--task <name>", "the type of prediction", OPTION_CHOICES.task))
    .option("--blend", "blend learned metrics and local fits")
    .option("--no-blend", "use plain k-NN, which -k, --weights, --metric, --scale and --column-weights imply")
    .option("-k, --k <count>", "the number of neighbors", createIntegerParser("-k", 1))
    .addOption(createChoiceOption("--weights <name>", "how their votes are weighted", OPTION_CHOICES.weights))
    .addOption(createChoiceOption("--metric <name>", "the distance", OPTION_CHOICES.metric))
    .addOption(createChoiceOption("--scale <name>", "how numbers are scaled", OPTION_CHOICES.scale))
    .addOption(
      createChoiceOption("--impute <name>", "what replaces a missing number (default: median)", OPTION_CHOICES.impute),
    )
    .option("--column-weights", "learn a weight for each column")
    .option("--no-column-weights", "do not learn column weights")
    .option("--balanced", "give every class the same total weight")
    .optionsGroup("Scoring:")
    .addOption(
      createChoiceOption("--validation <name>", "how rows are held out (default: detected)", OPTION_CHOICES.validation),
    )
    .option("--time <column>", "validate forward in time by this column")
    .option("--group <column>", "hold out the rows of a group, such as one patient's, together")
    .option("--folds <count>", "the number of folds (default: 5)", createIntegerParser("--folds", 2))
    .addOption(
      createChoiceOption(
        "--scoring <name>",
        "(default: nested up to 1,000 rows, and otherwise holdout)",
        OPTION_CHOICES.scoring,
      ),
    )
    .option("--seed <number>", "the seed of the shuffle (default: 0)", createIntegerParser("--seed", 0));
  addGpuOption(addReadOptions(command)).action(runTrain);
}
