// A ball tree prunes by symmetry and the triangle inequality, so it misses neighbors for a function that lacks them, such
// as a squared distance. A sample cannot prove the axioms, but it finds the functions that commonly violate them.
import { createRandom, type Matrix, takeRows } from "@knnkit/core";
import { CUSTOM_METRIC_TOLERANCE } from "@knnkit/kernels";
import { type Metric, pairwise } from "@knnkit/metrics";

const SAMPLE_SIZE = 32;

/** Whether `metric` is symmetric and satisfies the triangle inequality on all triples of a sample of `points`. */
export function satisfiesMetricAxioms(points: Matrix, metric: Metric): boolean {
  const sample = takeRows(points, createRandom().sample(points.rows, SAMPLE_SIZE));
  const { data: distances, rows: count } = pairwise(sample, sample, { metric });
  const maxDistance = distances.reduce((max, distance) => (distance < Infinity ? Math.max(max, distance) : max), 0);
  const tolerance = 2 * CUSTOM_METRIC_TOLERANCE * maxDistance;
  for (let a = 0; a < count; a++) {
    for (let b = 0; b < count; b++) {
      const direct = distances[a * count + b] - tolerance;
      if (direct > distances[b * count + a]) return false;
      for (let c = 0; c < count; c++) if (direct > distances[a * count + c] + distances[c * count + b]) return false;
    }
  }
  return true;
}
