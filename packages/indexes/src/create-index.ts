// Chooses between a k-d tree and a scan, from the number of distances that searches compute in a tree over a sample.
import { checkOptions, createRandom, type Matrix, type Points, takeRows, toMatrix } from "@knnkit/core";
import { EUCLIDEAN, hasKernels } from "@knnkit/kernels";
import type { Metric } from "@knnkit/metrics";
import { allowsNaN, getBoundingNorm, getMetricDefinition, resolveMetric } from "@knnkit/metrics/internal";
import type { NearestIterable } from "./api/nearest-iterator";
import type { IndexOptions, NeighborIndex } from "./api/neighbor-index";
import {
  estimateKdTreeQueryCost,
  estimateLowDimensionScanCost,
  MAX_ALWAYS_TREE_DIMENSION,
  MAX_TREE_DIMENSION,
} from "./cost-model";
import { BruteForce } from "./exact/flat/brute-force";
import { buildKdSegment, supportsKdTree } from "./exact/kdtree/kd-segment";
import { KdTree } from "./exact/kdtree/kd-tree";
import { SearchParameters } from "./query/search-parameters";

/** An index that `createIndex` chose. Its `kind` is the class name. */
export type ChosenIndex = NeighborIndex &
  NearestIterable & {
    /** The reason for the choice, in a sentence. */
    readonly reason: string;
  };

/** The sample tree holds every point of a small set, and a fraction of a larger one. */
const SAMPLE_SIZE = { min: 2048, fraction: 1 / 8, max: 131_072 };
const SAMPLE_QUERY_COUNT = 24;
/** The sampled queries are stored points, so this finds 10 others. */
const SAMPLE_K = 11;

/** The mean number of distances that a k-d tree over `sample` computes in a search. */
function countMeanDistances(sample: Matrix, metric: Metric): number {
  const tree = buildKdSegment(sample, metric);
  const queries = takeRows(sample, createRandom().sample(sample.rows, SAMPLE_QUERY_COUNT));
  const parameters = Object.assign(new SearchParameters(), { k: SAMPLE_K });
  tree.search(queries, parameters, { writeResult(): void {}, reportProgress(): void {} });
  return tree.distanceCount / queries.rows;
}

/** The count grows in proportion to the data while a search computes nearly all distances, and slowly if it computes few. */
function extrapolateDistanceCount(sampleCount: number, sampleSize: number, rowCount: number): number {
  let count = sampleCount;
  for (let size = sampleSize; size < rowCount; size *= 1.1) {
    count *= 1 + 0.1 * (0.15 + 0.85 * Math.sqrt(Math.min(count / size, 1)));
  }
  return count;
}

function chooseIndexKind(matrix: Matrix, metric: Metric): { isTree: boolean; reason: string } {
  const { rows, cols } = matrix;
  const name = getMetricDefinition(metric)?.spec.name;
  if (!hasKernels()) return { isTree: false, reason: "WebAssembly is not available" };
  if (!supportsKdTree(metric))
    return { isTree: false, reason: `${name ?? "a custom metric"} has no bounds along axes` };
  if (cols > 0 && cols <= MAX_ALWAYS_TREE_DIMENSION) {
    return { isTree: true, reason: `a tree prunes well in ${cols} dimensions` };
  }
  if (cols > MAX_TREE_DIMENSION) return { isTree: false, reason: `a tree prunes too little in ${cols} dimensions` };
  if (rows === 0) return { isTree: false, reason: "there are no points to sample" };

  const isFloat32Euclidean = matrix.data.BYTES_PER_ELEMENT === 4 && name === "euclidean";
  if (estimateKdTreeQueryCost(rows, cols, isFloat32Euclidean) < estimateLowDimensionScanCost(0, 0, cols)) {
    return { isTree: true, reason: `a tree is faster for only ${rows} points` };
  }

  // Validates the values now, so that an error names a row of the points and not of the sample.
  toMatrix(matrix);
  const preferredSize = Math.min(Math.ceil(rows * SAMPLE_SIZE.fraction), SAMPLE_SIZE.max);
  const sampleSize = Math.min(rows, Math.max(SAMPLE_SIZE.min, preferredSize));
  const sample = sampleSize === rows ? matrix : takeRows(matrix, createRandom().sample(rows, sampleSize));
  const sampleCount = countMeanDistances(sample, metric);
  const distanceCount = extrapolateDistanceCount(sampleCount, sampleSize, rows);
  // Only a Euclidean scan prunes leaves. They are larger than a tree's, so it scans more points.
  const scannedCount = getBoundingNorm(metric) === EUCLIDEAN ? Math.min(4 * distanceCount, rows) : rows;
  const treeCost = estimateKdTreeQueryCost(distanceCount, cols, isFloat32Euclidean);
  const percentage = (100 * Math.min(sampleCount / sampleSize, 1)).toFixed(1);
  return {
    isTree: treeCost < estimateLowDimensionScanCost(rows, scannedCount, cols),
    reason: `a tree over ${sampleSize} sampled points computes the distance to ${percentage}% of them in a search`,
  };
}

/** Creates the fastest exact index for these points. The same points and metric always give the same choice. */
export function createIndex(points: Points, options: IndexOptions = {}): ChosenIndex {
  checkOptions("createIndex", options, ["metric", "storage"]);
  // The index validates the values.
  const matrix = toMatrix(points, { shapeOnly: true, allowNaN: allowsNaN(options.metric) });
  const metric = resolveMetric(options.metric, matrix);
  const { isTree, reason } = chooseIndexKind(matrix, metric);
  return Object.assign(new (isTree ? KdTree : BruteForce)(matrix, { ...options, metric }), { reason });
}
