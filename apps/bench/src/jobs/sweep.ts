// The sweep: many features and call modes, each beside its fastest peer, in ascending order of speedup.
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { withTemporaryDirectory } from "../harness/arrays";
import { getBenchPath, getPeerPath, INSTALL_COMMAND } from "../harness/paths";
import { formatNumber, formatTable, logProgress, type Report } from "../harness/report";
import { createSingleThreadEnvironment } from "../harness/session";
import { type BenchmarkCase, CASES, formatCaseName } from "../sweep/cases";
import { generateValues } from "../sweep/data";
import type { Timing } from "../sweep/features";
import type { Settings } from "./job";

interface Row {
  readonly name: string;
  readonly knnkit: Timing;
  readonly peer?: Timing & { readonly name: string };
}

function timeInProcess<Result>(program: string, ...args: string[]): Result {
  return JSON.parse(execFileSync(program, args, { encoding: "utf8", env: createSingleThreadEnvironment() }));
}

async function timeRow(benchmarkCase: BenchmarkCase, path: string, settings: Settings): Promise<Row> {
  const args = [JSON.stringify(benchmarkCase), path];
  const runner = getBenchPath("dist/sweep-runner.js");
  const python = getPeerPath("python", "bin", "python");
  const knnkit =
    benchmarkCase.callMode === "chromium"
      ? await (await import("../sweep/chromium")).timeInChromium(benchmarkCase)
      : timeInProcess<Timing>(settings.node, runner, ...args);
  const peers: NonNullable<Row["peer"]>[] =
    settings.peers && existsSync(python) ? [timeInProcess(python, "-B", getBenchPath("peers/sweep.py"), ...args)] : [];
  // On more points than this, static-kdtree is several times slower than scikit-learn.
  const includesStaticKdTree =
    benchmarkCase.feature === "search" &&
    benchmarkCase.metric === "euclidean" &&
    benchmarkCase.rowCount * benchmarkCase.dimension <= 50_000;
  if (settings.peers && includesStaticKdTree && existsSync(getPeerPath("npm", "node_modules", "static-kdtree"))) {
    peers.push({ name: "static-kdtree", ...timeInProcess<Timing>(process.execPath, runner, ...args, "npm") });
  }
  return { name: formatCaseName(benchmarkCase), knnkit, peer: peers.sort((a, b) => a.warmMs - b.warmMs)[0] };
}

/** Times the cases whose names match the workload as a regular expression, or all of them for "all". */
export async function runSweepJob(settings: Settings): Promise<Report> {
  const { workload } = settings;
  const rows: Row[] = [];
  for (const benchmarkCase of CASES.filter(
    (candidate) => workload === "all" || new RegExp(workload).test(formatCaseName(candidate)),
  )) {
    logProgress(formatCaseName(benchmarkCase));
    rows.push(
      await withTemporaryDirectory({ values: generateValues(benchmarkCase).data }, (directory) =>
        timeRow(benchmarkCase, join(directory, "values"), settings),
      ),
    );
  }
  const computeRatio = ({ knnkit, peer }: Row, timingName: keyof Timing): number | undefined =>
    peer && peer[timingName] / knnkit[timingName];
  rows.sort((a, b) => (computeRatio(a, "warmMs") ?? 0) - (computeRatio(b, "warmMs") ?? 0));
  const header = ["", "cold ms", "warm ms", "peer", "cold ms", "warm ms", "cold ×", "warm ×"];
  const lines = rows.map((row) => [
    row.name,
    ...[row.knnkit.coldMs, row.knnkit.warmMs].map(formatNumber),
    row.peer?.name ?? (settings.peers ? `not installed; run: ${INSTALL_COMMAND}` : "-"),
    ...[row.peer?.coldMs, row.peer?.warmMs, computeRatio(row, "coldMs"), computeRatio(row, "warmMs")].map(formatNumber),
  ]);
  const legend =
    "×: the peer's time divided by knnkit's. ~: extrapolated from fewer queries. Results are not compared here.";
  const timings = rows.flatMap(
    ({ name, knnkit }) =>
      [
        [`${name}, cold`, knnkit.coldMs],
        [`${name}, warm`, knnkit.warmMs],
      ] as const,
  );
  return { text: `${formatTable(header, lines)}\n${legend}`, data: { rows }, timings, passed: true };
}
