import { createRandom, type Matrix } from "@knnkit/core";
import type { BenchmarkCase } from "./cases";

const CLUSTER_COUNT = 12;

/**
 * Generates the points of a case followed by its queries, in float64: overlapping clusters of unequal size, each
 * stretched along its own axes. Nothing in the library was tuned to them.
 */
export function generateValues({ rowCount, queryCount, dimension, metric }: BenchmarkCase): Matrix<Float64Array> {
  const random = createRandom(dimension);
  const centers = Float64Array.from({ length: CLUSTER_COUNT * dimension }, () => 2 * random.normal());
  const scales = centers.map(() => 0.1 + 2 * random.uniform() ** 3);
  const data = new Float64Array((rowCount + queryCount) * dimension);
  for (let index = 0; index < data.length; ) {
    const centerOffset = Math.floor(CLUSTER_COUNT * random.uniform() ** 2) * dimension;
    for (let j = 0; j < dimension; j++) {
      const value = centers[centerOffset + j] + scales[centerOffset + j] * 3 * (random.uniform() - random.uniform());
      if (metric === "haversine") data[index++] = Math.tanh(value / 5) * 90 * (j + 1);
      else data[index++] = metric === "hamming" || metric === "jaccard" ? Number(value > 0) : value;
    }
  }
  return { data, rows: rowCount + queryCount, cols: dimension };
}
