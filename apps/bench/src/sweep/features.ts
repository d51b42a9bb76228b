// The calls that the sweep times, each from the raw points to the result. peers/sweep.py has scikit-learn's.
import { type Matrix, type Points, rowOf, sliceRows, toRows } from "@knnkit/core";
import { createIndex, type NeighborBatch } from "@knnkit/indexes";
import { WorkerPool } from "@knnkit/indexes/parallel";
import { type MetricOption, minkowski, pairwise } from "@knnkit/metrics";
import {
  crossValidate,
  KernelDensity,
  KnnClassifier,
  KnnRegressor,
  LocalOutlierFactor,
  NearestCentroid,
  pipeline,
} from "@knnkit/models";
import { KnnImputer, MinMaxScaler, Normalizer, Pca, RobustScaler, StandardScaler } from "@knnkit/preprocess";
import type { BenchmarkCase, Feature } from "./cases";

/** The times of one case, in milliseconds. */
export interface Timing {
  /** The first call in a new process or page. */
  readonly coldMs: number;
  /** The minimum of the later calls. */
  readonly warmMs: number;
}

/** A call repeats until it reaches either limit. peers/sweep.py follows the same rule. */
const REPEAT_LIMITS = { callCount: 30, totalMs: 700 };

function createSearchCall(
  { callMode, k }: BenchmarkCase,
  metric: MetricOption,
  points: Points,
  queries: Points,
): () => unknown {
  if (callMode === "workers") {
    const pool = new WorkerPool({ workers: 2 });
    return (): Promise<NeighborBatch> => pool.searchBatch(createIndex(points, { metric }), queries, k);
  }
  if (callMode !== "one by one") return () => createIndex(points, { metric }).searchBatch(queries, k);
  const queryRows = Array.from({ length: (queries as Matrix).rows }, (_, i) => rowOf(queries as Matrix, i));
  return () => {
    const index = createIndex(points, { metric });
    return queryRows.map((query) => index.search(query, k));
  };
}

function createCall(benchmarkCase: BenchmarkCase, values: Matrix<Float64Array>): () => unknown {
  const { feature, callMode, rowCount, dimension, k } = benchmarkCase;
  const metric = benchmarkCase.metric === "minkowski" ? minkowski(3) : (benchmarkCase.metric as MetricOption);
  const toInput = (matrix: Matrix): Points => (callMode === "nested" ? toRows(matrix) : matrix);
  const targets = Float64Array.from({ length: rowCount }, (_, i) => values.data[i * dimension]);
  const labels = Array.from(targets, (target) => Math.abs(Math.floor(target)) % 3);
  for (let index = 0; feature === "impute" && index < rowCount * dimension; index += 199)
    values.data[index] = Number.NaN;
  const points = toInput(sliceRows(values, 0, rowCount));
  const queries = toInput(sliceRows(values, rowCount, Infinity));
  if (feature === "search") return createSearchCall(benchmarkCase, metric, points, queries);
  const calls: Record<Exclude<Feature, "search">, () => unknown> = {
    within: () => createIndex(points).withinBatch(queries, 4 / rowCount ** 0.2),
    graph: () => createIndex(points).neighborGraph(k),
    pairwise: () => pairwise(queries, points),
    classify: () => new KnnClassifier({ k }).fit(points, labels).predict(queries),
    regress: () => new KnnRegressor({ k, weights: "distance" }).fit(points, targets).predict(queries),
    probabilities: () => new KnnClassifier({ k }).fit(points, labels).predictProba(queries),
    pipeline: () => pipeline(new StandardScaler(), new KnnClassifier({ k })).fit(points, labels).predict(queries),
    centroids: () => new NearestCentroid().fit(points, labels).predict(queries),
    "cross-validate": () => crossValidate(new KnnClassifier({ k }), points, labels, { folds: 5 }),
    outliers: () => new LocalOutlierFactor({ k }).fit(points),
    density: () => new KernelDensity({ bandwidth: 1 }).fit(points).logDensity(queries),
    impute: () => new KnnImputer({ k }).fitTransform(points),
    standardize: () => new StandardScaler().fitTransform(points),
    "min-max": () => new MinMaxScaler().fitTransform(points),
    "robust scale": () => new RobustScaler().fitTransform(points),
    normalize: () => new Normalizer().fitTransform(points),
    pca: () => new Pca({ components: 5 }).fitTransform(points),
  };
  return calls[feature];
}

/** Times the first call, and then repeated calls. */
export async function timeCall(call: () => unknown): Promise<Timing> {
  const times: number[] = [];
  for (
    let totalMs = 0;
    times.length < 2 || (times.length < REPEAT_LIMITS.callCount && totalMs < REPEAT_LIMITS.totalMs);
  ) {
    const start = performance.now();
    await call();
    times.push(performance.now() - start);
    totalMs += times[times.length - 1];
  }
  return { coldMs: times[0], warmMs: Math.min(...times.slice(1)) };
}

/** Times knnkit on a case's values. */
export function timeCase(benchmarkCase: BenchmarkCase, values: Matrix<Float64Array>): Promise<Timing> {
  return timeCall(createCall(benchmarkCase, values));
}
