// Fitting and predicting, and choosing k. Each job times knnkit beside one reference, and compares their outputs.
import { type Matrix, sliceRows } from "@knnkit/core";
import { loadLabeled } from "../data/labeled";
import { withTemporaryDirectory } from "../harness/arrays";
import { type Measurement, measureImplementation } from "../harness/measure";
import { ARRAY_TYPES, SCORE_SCALE, type TaskParameters } from "../harness/protocol";
import { formatMegabytes, formatNumber, formatTable, logProgress, type Report } from "../harness/report";
import { NotInstalledError } from "../harness/session";
import type { Implementation } from "../implementations";
import type { Settings } from "./job";

/** scikit-learn breaks distance ties differently, and letter has many ties. */
const MIN_AGREEMENT = 0.98;
const SCORE_TOLERANCE = 0.003;

interface Comparison {
  readonly title: string;
  /** knnkit, and then the reference. */
  readonly implementations: readonly [Implementation, Implementation];
  readonly points: Matrix;
  readonly queries: Matrix;
  readonly labels: Uint32Array;
  readonly k: number;
  readonly type: TaskParameters["type"];
  readonly compareOutputs: (actual: Uint32Array, expected: Uint32Array) => { note: string; passed: boolean };
}

const createKnnkitImplementation = (name: string): Implementation => ({
  name,
  runtime: "knnkit",
  adapter: "knnkit-models",
});
const pairWithScikitLearn = (name: string): Comparison["implementations"] => [
  createKnnkitImplementation(name),
  { name, runtime: "python", adapter: "sklearn_models" },
];

async function comparePair(
  { title, implementations, points, queries, labels, k, type, compareOutputs }: Comparison,
  settings: Settings,
): Promise<Report> {
  const arrays = { points: new ARRAY_TYPES[type](points.data), queries: new ARRAY_TYPES[type](queries.data), labels };
  const results: (Measurement & { name: string; totalMs: number })[] = [];
  const outputs: Uint32Array[] = [];
  let validation = { note: "", passed: true };
  try {
    await withTemporaryDirectory(arrays, async (directory) => {
      for (const implementation of implementations.filter(({ runtime }) => settings.peers || runtime === "knnkit")) {
        const name = implementation.runtime === "python" ? "scikit-learn" : `knnkit ${implementation.name}`;
        logProgress(name);
        const parameters: TaskParameters = {
          directory,
          type,
          dimension: points.cols,
          metric: "euclidean",
          mode: "batch",
          k,
        };
        const { measurement, results: output } = await measureImplementation(implementation, parameters, queries.rows, {
          ...settings,
          timeLimitSeconds: Infinity,
        });
        results.push({ name, ...measurement, totalMs: measurement.buildMs + measurement.queryMs });
        outputs.push(output.ids);
      }
    });
    if (outputs.length === 2) validation = compareOutputs(outputs[0], outputs[1]);
  } catch (error) {
    if (!(error instanceof NotInstalledError)) throw error;
    validation.note = `scikit-learn is not installed: ${error.message}`;
  }
  const rows = results.map(({ name, version, buildMs, queryMs, totalMs, peakBytes }) => [
    `${name} (${version})`,
    ...[buildMs, queryMs, totalMs, totalMs / results[0].totalMs].map(formatNumber),
    formatMegabytes(peakBytes),
  ]);
  const text = [
    `${settings.workload}: ${title}, ${type}, one thread`,
    formatTable(["", "fit ms", "predict ms", "total ms", "× the first", "peak MB"], rows),
    validation.passed ? validation.note : `incorrect: ${validation.note}`,
  ].join("\n");
  const timings = results
    .filter(({ name }) => name !== "scikit-learn")
    .map(({ name, totalMs }) => [name, totalMs] as const);
  return { text, data: { results, note: validation.note }, timings, passed: validation.passed };
}

/** Fits and predicts with default options: knnkit from nested arrays, and scikit-learn from NumPy arrays. */
export async function runPredictJob(settings: Settings): Promise<Report> {
  const { points, labels, trainCount } = await loadLabeled(settings.workload);
  const queries = sliceRows(points, trainCount, trainCount + (settings.queryCount ?? 50_000));
  const compareOutputs: Comparison["compareOutputs"] = (actual, expected) => {
    const computeAgreement = (a: Uint32Array, b: Uint32Array): number =>
      a.filter((label, row) => label === b[row]).length / a.length;
    const accuracies = [actual, expected].map((predictions) =>
      computeAgreement(predictions, labels.subarray(trainCount)).toFixed(4),
    );
    const note = `accuracy ${accuracies.join(" and ")}; ${(100 * computeAgreement(actual, expected)).toFixed(1)}% of the labels are the same`;
    return { note, passed: computeAgreement(actual, expected) >= MIN_AGREEMENT };
  };
  return comparePair(
    {
      title: `fit ${formatNumber(trainCount)} × ${points.cols} and predict ${formatNumber(queries.rows)}`,
      implementations: pairWithScikitLearn("fitPredict"),
      points: sliceRows(points, 0, trainCount),
      queries,
      labels: labels.subarray(0, trainCount),
      k: settings.k ?? 5,
      type: "float64",
      compareOutputs,
    },
    settings,
  );
}

async function compareSelection(
  method: string,
  implementations: Comparison["implementations"],
  tolerance: number,
  settings: Settings,
): Promise<Report> {
  const { points, labels } = await loadLabeled(settings.workload);
  const { k = 30, type } = settings;
  const title = `k = 1..${k}, two weightings, ${method} on ${formatNumber(points.rows)} × ${points.cols}`;
  const compareOutputs: Comparison["compareOutputs"] = (actual, expected) => {
    const maxDifference = Math.max(...Array.from(expected, (score, i) => Math.abs(score - actual[i]))) / SCORE_SCALE;
    const note = `best accuracy ${(Math.max(...actual) / SCORE_SCALE).toFixed(4)}; shared scores differ by at most ${maxDifference.toFixed(4)}`;
    return { note, passed: maxDifference <= tolerance };
  };
  return comparePair(
    { title, implementations, points, queries: sliceRows(points, 0, 1), labels, k, type, compareOutputs },
    settings,
  );
}

/** Times `selectK` beside `GridSearchCV`, on the same five folds. */
export function runSelectJob(settings: Settings): Promise<Report> {
  return compareSelection("five folds", pairWithScikitLearn("selectK"), SCORE_TOLERANCE, settings);
}

/** Times `selectK` by leave-one-out, beside the neighbor graph that it needs. */
export function runLeaveOneOutJob(settings: Settings): Promise<Report> {
  return compareSelection(
    "leave-one-out",
    [createKnnkitImplementation("leaveOneOut"), createKnnkitImplementation("neighborGraph")],
    0,
    settings,
  );
}
