// The `knnkit` command from start to exit, on all cores.
import { spawnSync } from "node:child_process";
import { createReadStream, existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { findNumericColumns, streamCsv, tableToMatrix } from "@knnkit/datasets";
import { withTemporaryDirectory } from "../harness/arrays";
import { getBenchPath, getCheckoutPath, getPeerPath } from "../harness/paths";
import { formatMegabytes, formatNumber, formatTable, logProgress, type Report } from "../harness/report";
import { createSingleThreadEnvironment } from "../harness/session";
import type { Settings } from "./job";

/** The command of the checkout whose build is timed. */
export const CLI_PATH: string = getCheckoutPath("packages/knnkit/dist/cli.js");
/** A module that prints the process's peak memory when the main thread exits. */
const PEAK_MEMORY_HOOK = `data:text/javascript,import { isMainThread } from "node:worker_threads";
if (isMainThread) process.on("exit", () => console.error("peak", process.resourceUsage().maxRSS))`;
/** Under a time limit, scikit-learn tries only every tenth k. */
const K_STRIDE = 10;
const STREAM_ROW_COUNTS = [100_000, 1_000_000, 4_000_000];

/** Runs `program` to its exit, and throws if it fails. */
export function runTimed(program: string, args: readonly string[]): { ms: number; stdout: string; stderr: string } {
  const start = performance.now();
  const { status, stdout, stderr, error } = spawnSync(program, args, {
    encoding: "utf8",
    env: createSingleThreadEnvironment(),
  });
  if (status !== 0) throw new Error(`${program} failed: ${error?.message ?? stderr}`);
  return { ms: performance.now() - start, stdout, stderr };
}

/** Runs the Python file `script` of peers/, unless peers are disabled or not installed. */
export function runPeerScript(
  { peers }: Settings,
  script: string,
  ...args: string[]
): ReturnType<typeof runTimed> | undefined {
  const program = getPeerPath("python", "bin", "python");
  return peers && existsSync(program) ? runTimed(program, ["-B", getBenchPath("peers", script), ...args]) : undefined;
}

function getTable({ workload, target }: Settings): [path: string, target: string] {
  if (workload === "letter") return [getPeerPath("letter.csv"), "lettr"];
  if (target === undefined) throw new RangeError("this job needs letter, or a CSV file and --target");
  return [workload, target];
}

/** Times `knnkit train` with only a target; on letter, beside a pandas and scikit-learn script. */
export async function runTrainJob(settings: Settings): Promise<Report> {
  const [path, target] = getTable(settings);
  logProgress("knnkit");
  const runs = Array.from({ length: settings.maxRunCount }, () =>
    runTimed(settings.node, [CLI_PATH, "train", path, "--target", target, "--json"]),
  );
  const results = [
    {
      name: "knnkit",
      ms: Math.min(...runs.map(({ ms }) => ms)),
      score: JSON.parse(runs[0].stdout).score,
      isExtrapolated: false,
    },
  ];
  const stride = settings.timeLimitSeconds === Infinity ? 1 : K_STRIDE;
  const peer =
    settings.workload === "letter"
      ? runPeerScript(settings, "command.py", "train", path, target, `${stride}`)
      : undefined;
  if (peer) {
    const { score, searchMs } = JSON.parse(peer.stdout);
    results.push({ name: "scikit-learn", ms: peer.ms + (stride - 1) * searchMs, score, isExtrapolated: stride > 1 });
  }
  const rows = results.map(({ name, ms, score, isExtrapolated }) => [
    name,
    `${isExtrapolated ? "~" : ""}${formatNumber(ms)}`,
    score.toFixed(4),
  ]);
  const text = `${settings.workload}: train, start to exit\n${formatTable(["", "ms", "score"], rows)}`;
  return { text, data: { results }, timings: [["knnkit train", results[0].ms]], passed: true };
}

async function timeReading(path: string): Promise<number> {
  const start = performance.now();
  let numericIndices: number[] | undefined;
  for await (const table of streamCsv(createReadStream(path))) {
    numericIndices ??= findNumericColumns(table);
    tableToMatrix(table, numericIndices);
  }
  return performance.now() - start;
}

/** Times `knnkit predict` on repetitions of a CSV file with one line for each row, and CSV parsing beside pandas. */
export async function runStreamJob(settings: Settings): Promise<Report> {
  const [path, target] = getTable(settings);
  const [headerLine, ...lines] = readFileSync(path, "utf8").trimEnd().split("\n");
  const results = await withTemporaryDirectory({}, async (directory) => {
    const [model, input, output] = ["model.knn", "input.csv", "output.csv"].map((name) => join(directory, name));
    const measurements = [];
    runTimed(settings.node, [CLI_PATH, "train", path, "--target", target, "--out", model]);
    for (const rowCount of settings.queryCount ? [settings.queryCount] : STREAM_ROW_COUNTS) {
      logProgress(`${rowCount} rows`);
      writeFileSync(
        input,
        `${headerLine}\n${Array.from({ length: rowCount }, (_, row) => lines[row % lines.length]).join("\n")}\n`,
      );
      const { ms, stderr } = runTimed(settings.node, [
        "--import",
        PEAK_MEMORY_HOOK,
        CLI_PATH,
        "predict",
        model,
        input,
        "--out",
        output,
      ]);
      const peakBytes = 1024 * Number(/peak (\d+)/.exec(stderr)?.[1]);
      const pandasMs: number | undefined = JSON.parse(
        runPeerScript(settings, "command.py", "read", input)?.stdout ?? "{}",
      ).ms;
      measurements.push({ rowCount, ms, peakBytes, readMs: await timeReading(input), pandasMs });
    }
    return measurements;
  });
  const header = ["rows", "predict ms", "peak MB", "streamCsv ms", "pandas ms"];
  const rows = results.map((result) => [
    formatNumber(result.rowCount),
    formatNumber(result.ms),
    formatMegabytes(result.peakBytes),
    formatNumber(result.readMs),
    formatNumber(result.pandasMs),
  ]);
  return {
    text: `${settings.workload}: predict, start to exit\n${formatTable(header, rows)}`,
    data: { results },
    timings: results.map(({ rowCount, ms }) => [`knnkit predict, ${rowCount} rows`, ms]),
    passed: true,
  };
}
