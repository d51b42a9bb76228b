// Classifies Fashion-MNIST's test images on standardized pixels, beside published accuracies.
import { sliceRows } from "@knnkit/core";
import { loadFashion } from "../data/workloads";
import { withTemporaryDirectory } from "../harness/arrays";
import { type Measurement, measureImplementation } from "../harness/measure";
import type { Task } from "../harness/protocol";
import {
  formatMegabytes,
  formatNumber,
  formatTable,
  logProgress,
  type Report,
  type TimingEntry,
} from "../harness/report";
import type { Settings } from "./job";

const ACCURACY_TOLERANCE = 0.0005;
const CLASSIFIER = { name: "classifier", runtime: "knnkit", adapter: "knnkit-classifier" } as const;

interface BenchmarkCase extends Pick<Task, "metric" | "k" | "weights"> {
  /** From Xiao, Rasul and Vollgraf (2017), table 3. */
  readonly paperAccuracy?: number;
  /** The accuracy of scikit-learn 1.9.1 on the same files. */
  readonly sklearnAccuracy?: number;
}

const CASES: readonly BenchmarkCase[] = [
  { metric: "euclidean", k: 1, weights: "uniform", paperAccuracy: 0.839, sklearnAccuracy: 0.8413 },
  { metric: "euclidean", k: 1, weights: "distance", paperAccuracy: 0.839, sklearnAccuracy: 0.8413 },
  { metric: "euclidean", k: 5, weights: "uniform", paperAccuracy: 0.849, sklearnAccuracy: 0.8533 },
  { metric: "euclidean", k: 5, weights: "distance", paperAccuracy: 0.852, sklearnAccuracy: 0.8535 },
  { metric: "euclidean", k: 9, weights: "uniform", paperAccuracy: 0.847, sklearnAccuracy: 0.8494 },
  { metric: "euclidean", k: 9, weights: "distance", paperAccuracy: 0.849, sklearnAccuracy: 0.8513 },
  { metric: "manhattan", k: 1, weights: "uniform", paperAccuracy: 0.838 },
  { metric: "manhattan", k: 1, weights: "distance", paperAccuracy: 0.838 },
  { metric: "manhattan", k: 5, weights: "uniform", paperAccuracy: 0.852 },
  { metric: "manhattan", k: 5, weights: "distance", paperAccuracy: 0.854 },
  { metric: "manhattan", k: 9, weights: "uniform", paperAccuracy: 0.853 },
  { metric: "manhattan", k: 9, weights: "distance", paperAccuracy: 0.854 },
];

async function runCases(cases: readonly BenchmarkCase[], { workload, queryCount, node }: Settings): Promise<Report> {
  if (workload !== "fashion")
    throw new RangeError(`the jobs classify and table need the workload fashion; got ${workload}`);
  const { train, test } = await loadFashion();
  const images = sliceRows(test.points, 0, queryCount ?? Infinity);
  const arrays = { points: train.points.data, queries: images.data, labels: Uint32Array.from(train.labels) };
  const results: (BenchmarkCase & Measurement & { accuracy: number })[] = [];
  await withTemporaryDirectory(arrays, async (directory) => {
    for (const benchmarkCase of cases) {
      logProgress(`classifier, ${benchmarkCase.metric}, k = ${benchmarkCase.k}, ${benchmarkCase.weights}`);
      const parameters = { ...benchmarkCase, directory, type: "uint8", dimension: images.cols, mode: "batch" } as const;
      const options = { maxRunCount: 1, timeLimitSeconds: Infinity, node };
      const { measurement, results: predictions } = await measureImplementation(
        CLASSIFIER,
        parameters,
        images.rows,
        options,
      );
      const correctCount = predictions.ids.filter((label, row) => label === test.labels[row]).length;
      results.push({ ...benchmarkCase, ...measurement, accuracy: correctCount / images.rows });
    }
  });
  const isFullTestSet = images.rows === test.points.rows;
  const mismatches = results.filter(
    ({ accuracy, sklearnAccuracy }) =>
      isFullTestSet && sklearnAccuracy && Math.abs(accuracy - sklearnAccuracy) > ACCURACY_TOLERANCE + 1e-9,
  );
  const rows = results.map((result) => [
    `${result.metric}, k = ${result.k}, ${result.weights}`,
    result.accuracy.toFixed(4),
    result.sklearnAccuracy?.toFixed(4) ?? "-",
    result.paperAccuracy?.toFixed(3) ?? "-",
    formatNumber(result.buildMs),
    formatNumber(result.queryMs),
    formatMegabytes(result.peakBytes),
  ]);
  const text = [
    `fashion: classifying ${formatNumber(images.rows)} test images, standardized, one thread, knnkit ${results[0].version}`,
    formatTable(["", "accuracy", "scikit-learn", "paper", "fit ms", "predict ms", "peak MB"], rows),
    `scikit-learn (1.9.1) and paper: recorded accuracies on all ${formatNumber(test.points.rows)} images, not run here.`,
    ...mismatches.map(
      ({ k, weights }) => `incorrect: k = ${k}, ${weights} is more than ${ACCURACY_TOLERANCE} from scikit-learn`,
    ),
  ].join("\n");
  const timings = results.flatMap(({ buildMs, queryMs }, index): TimingEntry[] => [
    [`${rows[index][0]}, fit`, buildMs],
    [`${rows[index][0]}, predict`, queryMs],
  ]);
  return { text, data: { imageCount: images.rows, results }, timings, passed: mismatches.length === 0 };
}

/** Classifies with distance weights; by default Euclidean, with k = 5. */
export function runClassifyJob(settings: Settings): Promise<Report> {
  const { k = 5, metric = "euclidean" } = settings;
  const publishedCase = CASES.find(
    (benchmarkCase) => benchmarkCase.k === k && benchmarkCase.metric === metric && benchmarkCase.weights === "distance",
  );
  return runCases([publishedCase ?? { metric, k, weights: "distance" }], settings);
}

/** Runs the paper's twelve cases, or those with the given k and metric. */
export function runTableJob(settings: Settings): Promise<Report> {
  const cases = CASES.filter(({ k, metric }) => k === (settings.k ?? k) && metric === (settings.metric ?? metric));
  if (cases.length === 0) throw new RangeError("the table has k = 1, 5 and 9, with euclidean and manhattan");
  return runCases(cases, settings);
}
