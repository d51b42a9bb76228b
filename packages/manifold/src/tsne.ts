// t-SNE (van der Maaten and Hinton, 2008) in O(n log n) an iteration: only neighbors attract, and a tree sums the
// repulsion. The schedule is scikit-learn's.
import {
  checkFunction,
  checkInteger,
  checkNumber,
  checkOptions,
  createMatrix,
  createRandom,
  isSparse,
  type Matrix,
  type Points,
  type Random,
  type SparseMatrix,
  type SparsePoints,
} from "@knnkit/core";
import { mean, meanAndVariance, principalDirections, project } from "@knnkit/linalg";
import { computeAffinities } from "./affinities";
import { buildNeighborGraph, type MapOptions, validatePoints } from "./graph";
import { Repulsion } from "./repulsion";

/** The factor of the attraction in the early iterations, which lets clusters form and move past each other. */
const EXAGGERATION = 12;
const EARLY_ITERATIONS = 250;
const INITIAL_STANDARD_DEVIATION = 1e-4;
const MIN_GAIN = 0.01;

/** The options of `tsne`. */
export interface TsneOptions extends MapOptions {
  /** The dimensions of the map, 2 or 3. Default: 2. */
  readonly components?: number;
  /** The effective number of neighbors of a point. Default: 30, or a third of the other rows. */
  readonly perplexity?: number;
  /** The number of gradient descent steps. Default: 1,000. */
  readonly iterations?: number;
  /** Trades accuracy for speed, from 0 (every pair is summed) to 1. Default: 0.5. */
  readonly angle?: number;
}

/** Embeds the points in two or three dimensions. It preserves neighborhoods, and not the distances between clusters. */
export function tsne(points: Points | SparsePoints, options: TsneOptions = {}): Matrix<Float64Array> {
  checkOptions("tsne", options, ["components", "perplexity", "iterations", "angle", "metric", "seed", "onProgress"]);
  const matrix = validatePoints(points);
  const { rows } = matrix;
  const { components = 2, perplexity = Math.min(30, (rows - 1) / 3), iterations = 1000, angle = 0.5 } = options;
  checkInteger("components", components, 2, 3);
  checkNumber("perplexity", perplexity, 1, rows - 1);
  checkInteger("iterations", iterations, 1);
  checkNumber("angle", angle, 0, 1);
  const onProgress = checkFunction("onProgress", options.onProgress);
  const embedding = initializeEmbedding(matrix, components, createRandom(options.seed));
  const k = Math.min(rows - 1, Math.floor(3 * perplexity + 1));
  const pairs = computeAffinities(buildNeighborGraph(matrix, k, options.metric), perplexity);

  const { data } = embedding;
  const computeAttraction = components === 2 ? computeAttraction2d : computeAttraction3d;
  const repulsion = new Repulsion(data, angle, components);
  const [attractiveForces, repulsiveForces, velocities, gains] = Array.from(
    { length: 4 },
    () => new Float64Array(data.length),
  );
  const learningRate = Math.max(rows / EXAGGERATION, 200);
  const earlyIterationCount = Math.min(EARLY_ITERATIONS, Math.floor(iterations / 4));
  for (let done = 0; done < iterations; done++) {
    if (done === 0 || done === earlyIterationCount) {
      velocities.fill(0);
      gains.fill(1);
    }
    const [exaggeration, momentum] = done < earlyIterationCount ? [EXAGGERATION, 0.5] : [1, 0.8];
    const kernelSum = repulsion.computeForces(repulsiveForces);
    computeAttraction(data, pairs, attractiveForces);
    for (let index = 0; index < data.length; index++) {
      const gradient = exaggeration * attractiveForces[index] - repulsiveForces[index] / kernelSum;
      gains[index] = velocities[index] * gradient < 0 ? gains[index] + 0.2 : Math.max(0.8 * gains[index], MIN_GAIN);
      velocities[index] = momentum * velocities[index] - learningRate * gains[index] * gradient;
      data[index] += velocities[index];
    }
    onProgress?.({ done: done + 1, total: iterations });
  }
  return embedding;
}

/** Dense points start from their principal directions, with a little noise; sparse ones from noise alone. */
function initializeEmbedding(points: Matrix | SparseMatrix, dimension: number, random: Random): Matrix<Float64Array> {
  const embedding = createMatrix(points.rows, dimension);
  const noise = isSparse(points) ? INITIAL_STANDARD_DEVIATION : INITIAL_STANDARD_DEVIATION / 100;
  for (let index = 0; index < embedding.data.length; index++) embedding.data[index] = noise * random.normal();
  if (isSparse(points)) return embedding;
  const { data, cols } = project(points, principalDirections(points, dimension, { iterations: 10 }), mean(points));
  if (cols === 0) return embedding;
  const standardDeviation = Math.sqrt(meanAndVariance({ data, rows: points.rows, cols }).variance[0]) || 1;
  for (let index = 0; index < data.length; index++) {
    const target = Math.floor(index / cols) * dimension + (index % cols);
    embedding.data[target] += (data[index] / standardDeviation) * INITIAL_STANDARD_DEVIATION;
  }
  return embedding;
}

/** Writes Σ p × q × (point − other) over each point's neighbors, where q = 1 / (1 + d²). */
function computeAttraction2d(
  embedding: Float64Array,
  { values, indices, offsets, rows }: SparseMatrix,
  attractiveForces: Float64Array,
): void {
  attractiveForces.fill(0);
  for (let row = 0; row < rows; row++) {
    const x = embedding[2 * row];
    const y = embedding[2 * row + 1];
    let forceX = 0;
    let forceY = 0;
    for (let index = offsets[row], end = offsets[row + 1]; index < end; index++) {
      const other = indices[index] << 1;
      const dx = x - embedding[other];
      const dy = y - embedding[other + 1];
      const weight = values[index] / (1 + dx * dx + dy * dy);
      forceX += weight * dx;
      forceY += weight * dy;
      attractiveForces[other] -= weight * dx;
      attractiveForces[other + 1] -= weight * dy;
    }
    attractiveForces[2 * row] += forceX;
    attractiveForces[2 * row + 1] += forceY;
  }
}

/** `computeAttraction2d` in three dimensions. One loop for both would be slower in two. */
function computeAttraction3d(
  embedding: Float64Array,
  { values, indices, offsets, rows }: SparseMatrix,
  attractiveForces: Float64Array,
): void {
  attractiveForces.fill(0);
  for (let row = 0; row < rows; row++) {
    const x = embedding[3 * row];
    const y = embedding[3 * row + 1];
    const z = embedding[3 * row + 2];
    let forceX = 0;
    let forceY = 0;
    let forceZ = 0;
    for (let index = offsets[row], end = offsets[row + 1]; index < end; index++) {
      const other = 3 * indices[index];
      const dx = x - embedding[other];
      const dy = y - embedding[other + 1];
      const dz = z - embedding[other + 2];
      const weight = values[index] / (1 + dx * dx + dy * dy + dz * dz);
      forceX += weight * dx;
      forceY += weight * dy;
      forceZ += weight * dz;
      attractiveForces[other] -= weight * dx;
      attractiveForces[other + 1] -= weight * dy;
      attractiveForces[other + 2] -= weight * dz;
    }
    attractiveForces[3 * row] += forceX;
    attractiveForces[3 * row + 1] += forceY;
    attractiveForces[3 * row + 2] += forceZ;
  }
}
