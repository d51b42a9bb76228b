// The joint probabilities of t-SNE, which weight the attraction between neighbors.

import { type SparseMatrix, transposeSparse } from "@knnkit/core";
import { createSparse } from "@knnkit/core/internal";
import type { NeighborBatch } from "@knnkit/indexes";

const ENTROPY_TOLERANCE = 1e-5;
const MAX_STEPS = 100;

/**
 * Computes the joint probabilities, which sum to 1 over ordered pairs. Each pair is stored once, in the row of its
 * lower id.
 */
export function computeAffinities(graph: NeighborBatch, perplexity: number): SparseMatrix {
  const { ids, distances, offsets, length: rows } = graph;
  const values = new Float64Array(ids.length);
  for (let row = 0; row < rows; row++) {
    const [start, end] = [offsets[row], offsets[row + 1]];
    computeConditionalProbabilities(distances.subarray(start, end), values.subarray(start, end), Math.log(perplexity));
  }
  const outgoing = { values, indices: ids, offsets, rows, cols: rows };
  const incoming = transposeSparse(outgoing);
  const pairs = createSparse(rows, rows, ids.length);
  const pairIndices = new Int32Array(rows).fill(-1);
  for (let row = 0, pairCount = 0; row < rows; row++) {
    for (const edges of [outgoing, incoming]) {
      for (let index = edges.offsets[row]; index < edges.offsets[row + 1]; index++) {
        const other = edges.indices[index];
        if (other < row) continue;
        if (pairIndices[other] < pairs.offsets[row]) pairIndices[other] = pairCount++;
        pairs.indices[pairIndices[other]] = other;
        pairs.values[pairIndices[other]] += edges.values[index] / (2 * rows);
      }
    }
    pairs.offsets[row + 1] = pairCount;
  }
  return pairs;
}

/** Writes Gaussian probabilities for ascending distances. Bisection finds the bandwidth that gives them `entropy`. */
function computeConditionalProbabilities(distances: Float64Array, probabilities: Float64Array, entropy: number): void {
  // Subtracting the nearest distance and dividing by the farthest prevents underflow at any scale.
  const scale = distances[distances.length - 1] || 1;
  const squaredOffsets = distances.map(
    (distance) => ((distance - distances[0]) / scale) * ((distance + distances[0]) / scale),
  );
  let [low, high, precision, sum] = [0, Infinity, 1, 0];
  for (let step = 0; step < MAX_STEPS; step++) {
    let weightedSum = 0;
    sum = 0;
    for (let i = 0; i < squaredOffsets.length; i++) {
      probabilities[i] = Math.exp(-precision * squaredOffsets[i]);
      sum += probabilities[i];
      weightedSum += probabilities[i] * squaredOffsets[i];
    }
    const entropyError = Math.log(sum) + (precision * weightedSum) / sum - entropy;
    if (Math.abs(entropyError) < ENTROPY_TOLERANCE) break;
    if (entropyError > 0) low = precision;
    else high = precision;
    precision = high === Infinity ? 2 * precision : (low + high) / 2;
  }
  for (let i = 0; i < probabilities.length; i++) probabilities[i] /= sum;
}
