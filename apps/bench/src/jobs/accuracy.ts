// The accuracy of `knnkit train` with default settings, beside boosted trees, on rows that neither has seen.
import { readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { createRandom } from "@knnkit/core";
import { parseNumberColumn, readCsv, type Table, writeCsv } from "@knnkit/datasets";
import { withTemporaryDirectory } from "../harness/arrays";
import { formatTable, logProgress, type Report } from "../harness/report";
import { CLI_PATH, runPeerScript, runTimed } from "./command";
import type { Settings } from "./job";

const TEST_FRACTION = 0.25;
const INTERVAL_LEVEL = 0.9;

/** The heading of each measure. */
const HEADINGS = {
  score: "score",
  peerScore: "trees",
  logLoss: "log loss",
  peerLogLoss: "trees",
  auc: "AUC",
  peerAuc: "trees",
  coverage: "coverage",
  widthRatio: "width / constant",
  reportedScore: "reported",
  spread: "±",
  isWithinSpread: "within ±",
  seconds: "train s",
};
type Measures = Partial<Record<keyof typeof HEADINGS, number>>;
const MEASURE_NAMES = Object.keys(HEADINGS) as (keyof Measures)[];

function computeMean(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

/** Averages each measure over the results that have it. */
function averageMeasures(results: readonly Measures[]): Measures {
  const entries = MEASURE_NAMES.map((name) => [name, results.flatMap((result) => result[name] ?? [])] as const);
  return Object.fromEntries(
    entries.filter(([, values]) => values.length > 0).map(([name, values]) => [name, computeMean(values)]),
  );
}

/** Compares the intervals in the output of `predict` with the narrowest constant ones of the same coverage. */
function measureIntervals(output: Table, target: string): Measures {
  const [actual, predicted, lower, upper] = [target, "prediction", "lower", "upper"].map((name) => [
    ...parseNumberColumn(output, output.columns.indexOf(name)),
  ]);
  const coveredCount = actual.filter((value, row) => value >= lower[row] && value <= upper[row]).length;
  const errors = actual.map((value, row) => Math.abs(value - predicted[row])).sort((a, b) => a - b);
  const meanWidth = computeMean(upper.map((value, row) => value - lower[row]));
  return { coverage: coveredCount / actual.length, widthRatio: meanWidth / (2 * errors[coveredCount - 1]) };
}

function measureSplit(settings: Settings, table: Table, target: string, seed: number, directory: string): Measures {
  const [train, test, model, output] = ["train.csv", "test.csv", "model.knn", "output.csv"].map((name) =>
    join(directory, name),
  );
  const order = createRandom(seed).permutation(table.rows.length);
  const testRows = new Set(order.subarray(0, Math.round(TEST_FRACTION * order.length)));
  for (const path of [train, test])
    writeFileSync(
      path,
      writeCsv([table.columns, ...table.rows.filter((_, row) => testRows.has(row) === (path === test))]),
    );
  const runCommand = (...args: string[]): ReturnType<typeof runTimed> => runTimed(settings.node, [CLI_PATH, ...args]);
  const training = runCommand("train", train, "--target", target, "--out", model, "--json");
  const { task, score: reportedScore, spread, interval } = JSON.parse(training.stdout);
  const { score, logLoss, auc } = JSON.parse(runCommand("evaluate", model, test, "--json").stdout);
  const peer = JSON.parse(runPeerScript(settings, "boosted_trees.py", train, test, target, task)?.stdout ?? "{}");
  if (interval) runCommand("predict", model, test, "--interval", `${INTERVAL_LEVEL}`, "--out", output);
  return {
    ...{
      score,
      logLoss,
      auc,
      reportedScore,
      spread,
      peerScore: peer.score,
      peerLogLoss: peer.logLoss,
      peerAuc: peer.auc,
    },
    ...(interval && measureIntervals(readCsv(readFileSync(output, "utf8")), target)),
    isWithinSpread: Number(Math.abs(reportedScore - score) <= spread),
    seconds: training.ms / 1000,
  };
}

/** Parses a workload such as `a.csv:price,b.csv:class`. A path without a target takes `--target`. */
function parseTables({ workload, target: defaultTarget }: Settings): { path: string; target: string }[] {
  return workload.split(",").map((entry) => {
    const [, path = entry, target = defaultTarget] = /^(.+\.csv):(.+)$/i.exec(entry) ?? [];
    if (target === undefined)
      throw new RangeError(`this job needs a list of FILE.csv:TARGET, or --target; got ${entry}`);
    return { path, target };
  });
}

/** Trains on three quarters of each table and scores on the rest, for `--runs` random splits. */
export async function runAccuracyJob(settings: Settings): Promise<Report> {
  const results = await withTemporaryDirectory({}, async (directory) =>
    parseTables(settings).map(({ path, target }) => {
      logProgress(path);
      const table = readCsv(readFileSync(path, "utf8"));
      const splits = Array.from({ length: settings.maxRunCount }, (_, seed) =>
        measureSplit(settings, table, target, seed, directory),
      );
      return { name: basename(path), ...averageMeasures(splits), splits };
    }),
  );
  const mean = averageMeasures(results);
  const rows = [...results, { name: "mean", ...mean }].map((result) => [
    result.name,
    ...MEASURE_NAMES.map((name) => result[name]?.toFixed(name === "seconds" ? 1 : 3) ?? "-"),
  ]);
  return {
    text: `accuracy or R² on held-out rows; "trees" is HistGradientBoosting\n${formatTable(["", ...Object.values(HEADINGS)], rows)}`,
    data: { results, mean },
    timings: results.map(({ name, seconds = 0 }) => [`knnkit train, ${name}`, 1000 * seconds]),
    passed: true,
  };
}
