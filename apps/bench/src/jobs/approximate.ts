// Approximate search: each implementation builds one index, and is timed at the settings around each target recall.
import { statSync, writeFileSync } from "node:fs";
import { checkChoice, checkInteger } from "@knnkit/core";
import { convertMatrix, loadWorkload } from "../data/workloads";
import { readResults, withTemporaryDirectory } from "../harness/arrays";
import { computeFingerprint, getCachePath, writeCacheFile } from "../harness/cache";
import { getCheckoutPath, INSTALL_COMMAND } from "../harness/paths";
import type { TaskParameters } from "../harness/protocol";
import { formatMegabytes, formatNumber, formatTable, logProgress, type Report } from "../harness/report";
import { NotInstalledError, Session } from "../harness/session";
import {
  APPROXIMATE_IMPLEMENTATIONS,
  findSkipReason,
  formatLabel,
  type Implementation,
  selectImplementations,
} from "../implementations";
import { type Curve, drawCurves, interpolateTime, type Trial } from "../recall-curve";
import { computeRecall, getGroundTruth } from "../validation/recall";
import type { Settings } from "./job";

/** The maximum shortfall of a measured recall below the requested one. */
const RECALL_TOLERANCE = 0.01;
const DEFAULT_QUERY_COUNT = 2000;
const SEARCH_BUDGET_STEP = 1.5;
/** A knnkit index's miss rate, 1 - recall, is multiplied or divided by this to bracket a target recall. */
const MISS_RATE_STEP = 1.5;
const MAX_BRACKETING_STEPS = 4;
/** A peer's sweep ends when this many consecutive budgets do not raise its recall. */
const MAX_STALLED_STEPS = 3;
const TIMEOUT_SECONDS = 3600;

interface Result extends Curve {
  readonly isKnnkit: boolean;
  readonly version: string;
  /** Undefined, like `peakBytes`, for an index that `--reuse` loaded. */
  readonly buildMs?: number;
  readonly peakBytes?: number;
  /** For knnkit's approximate indexes, the trial of each target recall. */
  readonly requestedTrials: readonly Trial[];
}

interface Context {
  readonly settings: Settings;
  readonly parameters: TaskParameters;
  readonly queryCount: number;
  readonly rowCount: number;
  /** Identifies the points in the cache. Defined with `--reuse`. */
  readonly pointsFingerprint?: string;
  /** Returns the recall of the results that were last written. */
  readonly readRecall: () => number;
}

type TrialRunner = (setting: number) => Promise<Trial>;

/** Runs each target recall, and further requests until measured recalls lie on both sides of it. */
async function sweepRecalls(runTrial: TrialRunner, recalls: readonly number[]): Promise<Trial[]> {
  const trials: Trial[] = [];
  for (const recall of recalls) {
    let trial = await runTrial(recall);
    trials.push(trial);
    const isAbove = trial.recall >= recall;
    for (let step = 0; step < MAX_BRACKETING_STEPS && trial.recall >= recall === isAbove; step++) {
      const setting = 1 - (1 - trial.setting) * MISS_RATE_STEP ** (isAbove ? 1 : -1);
      if (setting <= 0) break;
      trial = await runTrial(setting);
      trials.push(trial);
    }
  }
  return trials.sort((a, b) => a.setting - b.setting);
}

/** Raises a peer's search budget until it reaches the highest target recall, the time limit or a plateau. */
async function sweepBudgets(
  runTrial: TrialRunner,
  minBudget: number,
  { settings, rowCount }: Context,
): Promise<Trial[]> {
  const trials: Trial[] = [];
  for (let budget = minBudget; ; budget = Math.ceil(budget * SEARCH_BUDGET_STEP)) {
    const trial = await runTrial(budget);
    trials.push(trial);
    const isStalled = trial.recall <= (trials.at(-1 - MAX_STALLED_STEPS)?.recall ?? -1);
    const isOverLimit = trial.ms > 1000 * settings.timeLimitSeconds || budget >= rowCount;
    if (trial.recall >= Math.max(...settings.recalls) || isStalled || isOverLimit) return trials;
  }
}

/**
 * Calls `prepareIndex`, and with `--reuse` saves the resulting index. If an index is already saved under `key`, loads
 * it instead. A knnkit index is keyed by checkout and expires with the build, because rebuilding keeps its version.
 */
async function withIndexCache(
  session: Session,
  { name, runtime }: Implementation,
  { parameters: { metric, k, fallback }, pointsFingerprint }: Context,
  key: string,
  prepareIndex: () => Promise<unknown>,
): Promise<void> {
  const buildPath = runtime === "knnkit" ? getCheckoutPath("packages/indexes/dist/index.js") : undefined;
  const path =
    pointsFingerprint && getCachePath(name, key, pointsFingerprint, metric, buildPath && [buildPath, k, fallback]);
  const savedTime = path && statSync(path, { throwIfNoEntry: false })?.mtimeMs;
  if (path && savedTime && (!buildPath || savedTime > statSync(buildPath).mtimeMs)) {
    await session.runCommand("load-index", path);
    return;
  }
  await prepareIndex();
  if (path) await writeCacheFile(path, (temporaryPath) => session.runCommand("save-index", temporaryPath));
}

async function measureCurve(implementation: Implementation, context: Context): Promise<Result> {
  const { settings, queryCount } = context;
  const isKnnkit = implementation.runtime === "knnkit";
  const isExact = implementation.variant === "BruteForce";
  const parameters = { ...context.parameters, fallback: isExact ? undefined : context.parameters.fallback };
  await using session = new Session(implementation, parameters, settings.node, TIMEOUT_SECONDS);
  const version = await session.waitUntilReady();
  let build: Pick<Result, "buildMs" | "peakBytes"> | undefined;
  await withIndexCache(session, implementation, context, version, async () => {
    session.resetPeakMemory();
    const buildMs = await session.runCommand("build", null);
    await session.runCommand("query", queryCount);
    build = { buildMs, peakBytes: session.getPeakMemoryGrowth() };
  });
  // A built index has already run the queries once, which compiles the search code.
  if (!build) await session.runCommand("query", queryCount);

  const runTrial: TrialRunner = async (setting) => {
    const tuneIndex = (): Promise<number> => session.runCommand("tune", setting);
    if (!isKnnkit) await tuneIndex();
    // Calibrating a high recall can take as long as a build, so each calibrated index is cached too.
    else if (!isExact) await withIndexCache(session, implementation, context, `recall ${setting}`, tuneIndex);
    let [ms, runCount] = [Infinity, 0];
    const start = performance.now();
    do ms = Math.min(ms, await session.runCommand("query", queryCount));
    while (++runCount < settings.maxRunCount && performance.now() - start < 100 * settings.timeLimitSeconds);
    await session.runCommand("write-results", null);
    return { setting, recall: context.readRecall(), ms };
  };

  const result = { label: formatLabel(implementation), isKnnkit, version, ...build, requestedTrials: [] };
  if (isExact) return { ...result, trials: [await runTrial(1)] };
  if (!isKnnkit) {
    return { ...result, trials: await sweepBudgets(runTrial, implementation.minSearchBudget ?? parameters.k, context) };
  }
  const trials = await sweepRecalls(runTrial, settings.recalls);
  const requestedTrials = settings.recalls.flatMap((recall) => trials.find(({ setting }) => setting === recall) ?? []);
  return { ...result, trials, requestedTrials };
}

function formatResults(
  results: readonly Result[],
  recalls: readonly number[],
  queryCount: number,
  dataBytes: number,
): string[] {
  const speedRows = results.map(({ label, buildMs, peakBytes, trials, version }) => [
    label,
    buildMs === undefined ? "not measured" : formatNumber(buildMs),
    formatMegabytes(peakBytes),
    formatNumber(peakBytes && peakBytes / dataBytes),
    ...recalls
      .map((recall) => interpolateTime(trials, recall))
      .map((ms) => formatNumber(ms && (1000 * queryCount) / ms)),
    version,
  ]);
  const recallRows = results
    .filter(({ requestedTrials }) => requestedTrials.length > 0)
    .map(({ label, requestedTrials }) => [label, ...requestedTrials.map(({ recall }) => recall.toFixed(3))]);
  const speedHeader = ["", "build ms", "peak MB", "× data", ...recalls.map((recall) => `QPS at ${recall}`), "version"];
  return [
    formatTable(speedHeader, speedRows),
    "QPS: queries a second at a measured recall, interpolated between the two nearest settings.",
    ...(recallRows.length > 0 ? [formatTable(["requested recall", ...recalls.map(String)], recallRows)] : []),
  ];
}

/** Times the approximate indexes at equal recall, and checks that knnkit's reach the requested recall. */
export async function runApproximateJob(settings: Settings): Promise<Report> {
  const { recalls, fallback = false } = settings;
  const implementations = selectImplementations(APPROXIMATE_IMPLEMENTATIONS, settings);
  const mode = checkChoice("--mode", settings.mode, ["batch", "one"]);
  const workload = await loadWorkload(settings.workload, settings.queryCount ?? DEFAULT_QUERY_COUNT, settings.rowCount);
  const [points, queries] = [workload.points, workload.queries].map((matrix) => convertMatrix(matrix, "float32"));
  const metric = checkChoice("--metric", settings.metric ?? workload.metric ?? "euclidean", [
    "euclidean",
    "cosine",
    "manhattan",
  ]);
  const k = checkInteger("k", settings.k ?? 10, 1, points.rows, "the number of points");
  const problem = { points, queries, metric, k };
  const shape = { rowCount: points.rows, dimension: points.cols, queryCount: queries.rows };
  const pointsFingerprint = settings.reuse ? computeFingerprint(points) : undefined;
  const groundTruthPath =
    pointsFingerprint && getCachePath("neighbors", pointsFingerprint, computeFingerprint(queries), metric, k);
  const groundTruth = await getGroundTruth(problem, groundTruthPath);
  const results: Result[] = [];
  const incompleteRuns: { name: string; isKnnkit: boolean; reason: string }[] = [];
  await withTemporaryDirectory({ points: points.data, queries: queries.data }, async (directory) => {
    const parameters = { directory, type: "float32", dimension: points.cols, metric, mode, k, fallback } as const;
    const readRecall = (): number => computeRecall(problem, groundTruth, readResults(directory));
    for (const implementation of implementations.filter((candidate) => !findSkipReason(candidate, metric, mode))) {
      const { name, runtime } = implementation;
      logProgress(name);
      await measureCurve(implementation, { settings, parameters, ...shape, pointsFingerprint, readRecall }).then(
        (result) => results.push(result),
        (error) => {
          const reason =
            error instanceof NotInstalledError ? `${error.message}; run: ${INSTALL_COMMAND}` : error.message;
          incompleteRuns.push({ name, isKnnkit: runtime === "knnkit", reason });
        },
      );
    }
  });
  const title =
    `${settings.workload}: ${formatNumber(points.rows)} × ${points.cols}, ${formatNumber(queries.rows)} queries, ` +
    `${metric}, k = ${k}, mode ${mode}, one thread${fallback ? ", with the fallback" : ""}`;
  if (settings.svg) writeFileSync(settings.svg, drawCurves(title, results, queries.rows));
  const notes = incompleteRuns.map(({ name, reason }) => `not run: ${name} (${reason})`);
  const resultsWithTimes = results.map((result) => {
    const msByRecall = Object.fromEntries(recalls.map((recall) => [recall, interpolateTime(result.trials, recall)]));
    return { ...result, msByRecall };
  });
  return {
    text: [title, ...formatResults(results, recalls, queries.rows, points.data.byteLength), ...notes].join("\n"),
    data: { ...shape, metric, mode, k, results: resultsWithTimes, incompleteRuns },
    timings: resultsWithTimes
      .filter(({ isKnnkit }) => isKnnkit)
      .flatMap(({ label, buildMs, msByRecall }) => [
        [`${label}, build`, buildMs] as const,
        ...recalls.map((recall) => [`${label}, queries at recall ${recall}`, msByRecall[recall]] as const),
      ]),
    passed:
      incompleteRuns.every(({ isKnnkit }) => !isKnnkit) &&
      results
        .flatMap((result) => result.requestedTrials)
        .every(({ setting, recall }) => recall >= setting - RECALL_TOLERANCE),
  };
}
