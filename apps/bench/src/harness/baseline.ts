// `--baseline`: runs the same command alternately on two builds of knnkit, and compares their times.
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { getCheckoutPath } from "./paths";
import { formatNumber, formatTable, logProgress, type Report } from "./report";

/** Rows whose time exceeds the baseline's by more than this factor are marked. */
const REGRESSION_RATIO = 1.05;

/** Runs this process's command line on the build in `checkout`, without peers, and returns each job's report. */
function runOnCheckout(checkout: string): Record<string, Pick<Report, "timings" | "passed">> {
  logProgress(checkout);
  const { stdout, stderr } = spawnSync(process.execPath, [...process.argv.slice(1), "--json", "--no-peers"], {
    env: { ...process.env, KNNKIT_CHECKOUT: checkout },
    encoding: "utf8",
  });
  if (!stdout) throw new Error(`the build in ${checkout} failed: ${stderr.trim()}`);
  return JSON.parse(stdout);
}

/** Compares the minimum times of the jobs over `roundCount` rounds. The build that runs first alternates. */
export function compareWithBaseline(directory: string, jobNames: readonly string[], roundCount: number): Report {
  const checkouts = { baseline: resolve(directory), current: getCheckoutPath() };
  if (!existsSync(resolve(directory, "packages/indexes/dist"))) {
    throw new RangeError(`--baseline must be a built checkout of knnkit; ${directory} has no packages/indexes/dist`);
  }
  const minTimes = new Map<string, { baseline?: number; current?: number }>();
  const failures = new Set<string>();
  const builds: (keyof typeof checkouts)[] = ["baseline", "current"];
  for (let round = 0; round < roundCount; round++, builds.reverse()) {
    for (const build of builds) {
      const reports = runOnCheckout(checkouts[build]);
      for (const jobName of jobNames) {
        if (!reports[jobName].passed) failures.add(`the job ${jobName} failed on the build in ${checkouts[build]}`);
        for (const [label, ms] of reports[jobName].timings.filter(([, ms]) => ms)) {
          const name = `${jobName}: ${label}`;
          const times = minTimes.get(name);
          minTimes.set(name, { ...times, [build]: Math.min(times?.[build] ?? Infinity, Number(ms)) });
        }
      }
    }
  }
  const results = Array.from(minTimes, ([name, { baseline, current }]) => {
    return { name, baselineMs: baseline, currentMs: current, ratio: baseline && current && current / baseline };
  });
  const rows = results.map(({ name, baselineMs, currentMs, ratio }) => [
    name,
    ...[baselineMs, currentMs, ratio].map(formatNumber),
    ratio && ratio > REGRESSION_RATIO ? "SLOWER" : "",
  ]);
  const table = formatTable(["", "baseline ms", "current ms", "current ÷ baseline", ""], rows);
  const data = { results, failures: [...failures] };
  return { text: [table, ...failures].join("\n"), data, timings: [], passed: failures.size === 0 };
}
