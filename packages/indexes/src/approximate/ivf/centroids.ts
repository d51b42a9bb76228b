// The update step of k-means.
import { type Matrix, rowOf } from "@knnkit/core";

/**
 * Moves each centroid to the mean of its `points`, whose lists are the even entries of `assignments`.
 *
 * In many dimensions the mean of a diffuse list is close to the origin, and so nearer to most points than their own
 * neighbors are: that list would grow without limit. So a centroid is scaled to the root mean square norm of its points.
 * Each empty list takes a point of one of the longest, which splits that list in the next iteration.
 */
export function updateCentroids(
  points: Matrix<Float32Array>,
  assignments: Uint32Array,
  centroids: Matrix<Float32Array>,
): void {
  const { data, cols } = points;
  const sums = new Float64Array(centroids.data.length);
  const squareSums = new Float64Array(centroids.rows);
  const members = Array.from({ length: centroids.rows }, (): number[] => []);
  for (let i = 0; i < points.rows; i++) {
    const list = assignments[2 * i];
    let squareSum = 0;
    for (let j = 0, from = i * cols, to = list * cols; j < cols; j++) {
      const value = data[from + j];
      sums[to + j] += value;
      squareSum += value * value;
    }
    squareSums[list] += squareSum;
    members[list].push(i);
  }
  const longestFirst = members.filter(({ length }) => length > 0).sort((a, b) => b.length - a.length);
  let splitCount = 0;
  for (const [list, { length }] of members.entries()) {
    if (length === 0) {
      const donor = longestFirst[splitCount % longestFirst.length];
      centroids.data.set(rowOf(points, donor[splitCount++ % donor.length]), list * cols);
      continue;
    }
    const sum = sums.subarray(list * cols, (list + 1) * cols);
    const squaredNorm = sum.reduce((total, value) => total + value * value, 0);
    const factor = squaredNorm > 0 ? Math.sqrt(squareSums[list] / length / squaredNorm) : 0;
    for (let j = 0; j < cols; j++) centroids.data[list * cols + j] = factor * sum[j];
  }
}
