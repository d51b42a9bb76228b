import {
  checkFunction,
  checkInteger,
  checkNumber,
  checkOptions,
  createRandom,
  type Matrix,
  type Points,
  type SparsePoints,
} from "@knnkit/core";
import { buildNeighborGraph, type MapOptions, validatePoints } from "./graph";
import loadUmapJs from "./lazy/umap-js";

/** The options of `umap`. */
export interface UmapOptions extends MapOptions {
  /** The size of a neighborhood, with the point itself. Default: 15, or one less than the rows. */
  readonly neighbors?: number;
  /** The minimum distance between embedded points, from 0 to 1. Default: 0.1. */
  readonly minDistance?: number;
  /** The dimension of the embedding. Default: 2. */
  readonly components?: number;
  /** The number of optimization epochs. Default: from 500 for up to 2,500 rows down to 200 for over 7,500. */
  readonly iterations?: number;
}

/** Embeds the points by UMAP (McInnes, Healy and Melville, 2018): umap-js on the exact neighbor graph. */
export function umap(points: Points | SparsePoints, options: UmapOptions = {}): Matrix<Float64Array> {
  checkOptions("umap", options, [
    "neighbors",
    "minDistance",
    "components",
    "iterations",
    "metric",
    "seed",
    "onProgress",
  ]);
  const matrix = validatePoints(points);
  const { rows } = matrix;
  const { neighbors = Math.min(15, rows - 1), minDistance = 0.1, components = 2, iterations } = options;
  const onProgress = checkFunction("onProgress", options.onProgress);
  const { UMAP } = loadUmapJs();
  const layout = new UMAP({
    nNeighbors: checkInteger("neighbors", neighbors, 2, rows - 1, "fewer than the rows"),
    minDist: checkNumber("minDistance", minDistance, 0, 1),
    nComponents: checkInteger("components", components, 1, 100),
    nEpochs: iterations === undefined ? undefined : checkInteger("iterations", iterations, 1),
    random: createRandom(options.seed).uniform,
  });
  const graph = buildNeighborGraph(matrix, neighbors - 1, options.metric);
  // umap-js starts its search for each bandwidth at 1 and takes 64 steps, so the distances are scaled to a mean of 1.
  const meanDistance = graph.distances.reduce((sum, distance) => sum + distance / graph.distances.length, 0) || 1;
  const neighborLists = [...graph];
  layout.setPrecomputedKNN(
    neighborLists.map(({ ids }, row) => [row, ...ids]),
    // umap-js recomputes the global mean for each row of zero distances; adding an epsilon avoids that cost.
    neighborLists.map(({ distances }) => [0, ...distances.map((distance) => distance / meanDistance + Number.EPSILON)]),
  );
  // With a precomputed graph, umap-js reads only the number of points.
  const total = layout.initializeFit(new Array(rows));
  for (let done = 1; done <= total; done++) {
    layout.step();
    onProgress?.({ done, total });
  }
  return { data: new Float64Array(layout.getEmbedding().flat()), rows, cols: components };
}
