import {
  checkInteger,
  isSparse,
  type Matrix,
  type OnProgress,
  type Points,
  type SparseMatrix,
  type SparsePoints,
  toMatrix,
  toSparse,
} from "@knnkit/core";
import { createRangeError } from "@knnkit/core/internal";
import { createIndex, type NeighborBatch, SparseIndex } from "@knnkit/indexes";
import type { MetricOption } from "@knnkit/metrics";
import { getMetricDefinition } from "@knnkit/metrics/internal";

/** The options that `tsne` and `umap` share. */
export interface MapOptions {
  /** The distance between the points. Default: "euclidean". */
  readonly metric?: MetricOption;
  /** The same seed gives the same embedding on the same JavaScript engine. */
  readonly seed?: number;
  /** Called with { done, total }, in iterations, after each iteration. The neighbor search precedes the first call. */
  readonly onProgress?: OnProgress;
}

/** Validates dense or sparse points, of which there must be at least 4. */
export function validatePoints(points: Points | SparsePoints): Matrix | SparseMatrix {
  const matrix = isSparse(points) ? toSparse(points) : toMatrix(points);
  checkInteger("the number of rows in points", matrix.rows, 4);
  return matrix;
}

/** Finds the `k` nearest other points of each point. */
export function buildNeighborGraph(
  points: Matrix | SparseMatrix,
  k: number,
  metric: MetricOption | undefined,
): NeighborBatch {
  const index = isSparse(points) ? new SparseIndex(points, { metric }) : createIndex(points, { metric });
  const graph = index.neighborGraph(k);
  const invalidIndex = graph.distances.findIndex((distance) => !(distance >= 0 && distance < Infinity));
  if (invalidIndex < 0) return graph;
  const name = getMetricDefinition(index.metric)?.spec.name ?? "metric";
  const row = Math.floor(invalidIndex / k);
  throw createRangeError(
    "out-of-range",
    `an embedding needs finite distances of at least 0; ${name} gave ${graph.distances[invalidIndex]} for row ${row}`,
    { parameter: "metric", row },
  );
}
