// Exact search: each implementation indexes the same points and searches for the same queries.
import { checkInteger } from "@knnkit/core";
import { convertMatrix, loadWorkload } from "../data/workloads";
import { withTemporaryDirectory } from "../harness/arrays";
import { type Measurement, measureImplementation } from "../harness/measure";
import { INSTALL_COMMAND } from "../harness/paths";
import type { SearchResults } from "../harness/protocol";
import { formatMegabytes, formatNumber, formatTable, logProgress, type Report } from "../harness/report";
import { NotInstalledError } from "../harness/session";
import { EXACT_IMPLEMENTATIONS, findSkipReason, formatLabel, selectImplementations } from "../implementations";
import {
  chooseRadius,
  computeCorrectFractions,
  countScannedQueries,
  type SearchProblem,
} from "../validation/exact-results";
import type { Settings } from "./job";

interface Run {
  readonly name: string;
  readonly label: string;
  readonly isKnnkit: boolean;
}

interface CompletedRun extends Run {
  readonly measurement: Measurement;
  readonly results: SearchResults;
}

interface IncompleteRun extends Run {
  readonly status: "skipped" | "not installed" | "failed";
  readonly reason: string;
}

interface Result extends Run, Measurement {
  /** The query time, extrapolated to all queries. */
  readonly allQueriesMs: number;
  readonly correctFraction: number;
  /** Times divided by those of the knnkit index with the fastest queries. */
  readonly ratios?: { build: number; query: number; total: number };
}

async function runImplementations(
  { points, queries, metric, k, radius }: SearchProblem,
  settings: Settings,
): Promise<{ completedRuns: CompletedRun[]; incompleteRuns: IncompleteRun[] }> {
  const { only, mode, type, nested } = settings;
  const implementations = selectImplementations(EXACT_IMPLEMENTATIONS, settings);
  const completedRuns: CompletedRun[] = [];
  const incompleteRuns: IncompleteRun[] = [];
  await withTemporaryDirectory({ points: points.data, queries: queries.data }, async (directory) => {
    for (const implementation of implementations) {
      const { name, runtime } = implementation;
      const run = { name, label: formatLabel(implementation), isKnnkit: runtime === "knnkit" };
      const reason = findSkipReason(implementation, metric, mode, only ? undefined : points.cols);
      if (reason) {
        incompleteRuns.push({ ...run, status: "skipped", reason });
        continue;
      }
      logProgress(name);
      const parameters = { directory, type, dimension: points.cols, metric, mode, k, radius, nested };
      await measureImplementation(implementation, parameters, queries.rows, settings).then(
        (output) => completedRuns.push({ ...run, ...output }),
        (error) => {
          const status = error instanceof NotInstalledError ? "not installed" : "failed";
          incompleteRuns.push({ ...run, status, reason: error.message });
        },
      );
    }
  });
  return { completedRuns, incompleteRuns };
}

function evaluateRuns(problem: SearchProblem, completedRuns: readonly CompletedRun[]): Result[] {
  const correctFractions = computeCorrectFractions(
    problem,
    completedRuns.map(({ results }) => results),
  );
  const results = completedRuns.map(({ name, label, isKnnkit, measurement }, index) => {
    const allQueriesMs = (measurement.queryMs * problem.queries.rows) / measurement.queryCount;
    return { name, label, isKnnkit, ...measurement, allQueriesMs, correctFraction: correctFractions[index] };
  });
  const [fastest] = results.filter(({ isKnnkit }) => isKnnkit).sort((a, b) => a.allQueriesMs - b.allQueriesMs);
  if (!fastest) return results;
  return results.map((result) => {
    const total = (result.buildMs + result.allQueriesMs) / (fastest.buildMs + fastest.allQueriesMs);
    const ratios = {
      build: result.buildMs / fastest.buildMs,
      query: result.allQueriesMs / fastest.allQueriesMs,
      total,
    };
    return { ...result, ratios };
  });
}

function formatResults(
  problem: SearchProblem,
  settings: Settings,
  results: Result[],
  incompleteRuns: IncompleteRun[],
): string {
  const { points, queries, metric, k, radius } = problem;
  const rows = results.map(({ label, ratios, ...result }) => [
    label,
    formatNumber(result.buildMs),
    (result.queryCount < queries.rows ? "~" : "") + formatNumber(result.allQueriesMs),
    formatMegabytes(result.peakBytes),
    ...[ratios?.build, ratios?.query, ratios?.total].map(formatNumber),
    `${Math.floor(result.correctFraction * 1e5) / 1e3}%`,
    String(result.runCount),
    result.version,
  ]);
  const header = ["", "build ms", "query ms", "peak MB", "build ×", "query ×", "both ×", "correct", "runs", "version"];
  return [
    `${settings.workload}: ${formatNumber(points.rows)} × ${points.cols} ${settings.type} ` +
      `(${formatMegabytes(points.data.byteLength)} MB), ${formatNumber(queries.rows)} queries, ${metric}, ` +
      `${radius === undefined ? `k = ${k}` : `radius ${radius}`}, mode ${settings.mode}, one thread`,
    formatTable(header, rows),
    "×: time divided by that of the knnkit index with the fastest queries; above 1, knnkit is faster.",
    `correct: against a float64 scan for ${countScannedQueries(problem)} queries, and the union of all results for the others.`,
    ...results
      .filter(({ queryCount }) => queryCount < queries.rows)
      .map(({ name, queryCount }) => `~ ${name}: extrapolated from ${formatNumber(queryCount)} queries (time limit)`),
    ...Array.from(
      Map.groupBy(incompleteRuns, ({ reason }) => reason),
      ([reason, runs]) => {
        const advice = runs[0].status === "not installed" ? `; run: ${INSTALL_COMMAND}` : "";
        return `${runs[0].status}: ${runs.map(({ name }) => name).join(", ")} (${reason}${advice})`;
      },
    ),
  ].join("\n");
}

/** Times the implementations' exact searches on one workload, and validates their results. */
export async function runSearchJob(settings: Settings): Promise<Report> {
  const workload = await loadWorkload(settings.workload, settings.queryCount, settings.rowCount);
  const metric = settings.metric ?? workload.metric ?? "euclidean";
  const type = metric === "bitHamming" ? "uint8" : settings.type;
  const [points, queries] = [convertMatrix(workload.points, type), convertMatrix(workload.queries, type)];
  const k = checkInteger("k", settings.k ?? 10, 1, points.rows, "the number of points");
  const { mode } = settings;
  const radius = mode === "within" ? (settings.radius ?? chooseRadius({ points, queries, metric, k })) : undefined;
  const problem = { points, queries, metric, k, radius };
  const { completedRuns, incompleteRuns } = await runImplementations(problem, { ...settings, type });
  const results = evaluateRuns(problem, completedRuns);
  const knnkitResults = results.filter(({ isKnnkit }) => isKnnkit);
  const shape = { rowCount: points.rows, dimension: points.cols, type, queryCount: queries.rows };
  return {
    text: formatResults(problem, { ...settings, type }, results, incompleteRuns),
    data: {
      ...shape,
      metric,
      mode,
      k,
      radius,
      scannedQueryCount: countScannedQueries(problem),
      results,
      incompleteRuns,
    },
    timings: knnkitResults.flatMap(({ label, buildMs, allQueriesMs }) => [
      [`${label}, build`, buildMs],
      [`${label}, queries`, allQueriesMs],
    ]),
    passed:
      knnkitResults.every(({ correctFraction }) => correctFraction === 1) &&
      incompleteRuns.every(({ isKnnkit, status }) => !isKnnkit || status === "skipped"),
  };
}
