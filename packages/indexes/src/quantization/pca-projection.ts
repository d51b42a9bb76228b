// Decides from a sample whether projections onto principal directions make a scan faster, and chooses their dimensions.
// The kernels' scan/projection.ts proves that they bound distances. Costs are in the units of cost-model.ts.

import { type Matrix, rowOf, sliceRows } from "@knnkit/core";
import { computeQuantile } from "@knnkit/core/internal";
import { MAX_RUN_LENGTH } from "@knnkit/kernels";
import { multiplyTransposed, principalDirections } from "@knnkit/linalg";
import {
  estimatePcaCost,
  estimateProjectedQueryCost,
  estimateProjectingCost,
  MAX_PROJECTED_COST_RATIO,
} from "../cost-model";

/** The projections that a scan should use. */
export interface ProjectionPlan {
  /** The principal directions, as rows: at least as many as the longer projection uses. */
  readonly directions: Matrix<Float64Array>;
  /** The directions of the projection that the tile scans. */
  readonly coarseDimension: number;
  /** The directions of the projection on which its survivors are tested, or 0 for none. */
  readonly fineDimension: number;
  /** The estimated cost of one query in a large batch. */
  readonly cost: number;
}

/** With the residual norm, these fill whole words. */
const COARSE_DIMENSIONS = [7, 15, 23, 31, 47, 63, 95, 127];
/** With the residual norm and a header, these fill whole cache lines. */
const FINE_DIMENSIONS = [55, 119, 183, 247];
/** The first rows of the sample, which serve as queries. They are not used to compute the directions. */
const SAMPLE_QUERY_COUNT = 24;
/** The maximum number of the other rows, which give the directions and serve as points. */
const MAX_SAMPLE_POINT_COUNT = 1024;
/** Thresholds start high and fall, so a search meets about this many times the points that pass its final threshold. */
const EARLY_SURVIVOR_FACTOR = 1.3;

function getMaxDirectionCount(dimension: number): number {
  return Math.min(dimension, MAX_RUN_LENGTH - 9, Math.max(63, Math.floor(dimension / 2)));
}

/** The number of rows that `planProjection` needs. */
export function getProjectionSampleSize(dimension: number): number {
  return SAMPLE_QUERY_COUNT + Math.min(MAX_SAMPLE_POINT_COUNT, 512 + 4 * dimension);
}

/** The cost of planning and building the projections of `rowCount` points. */
export function estimateProjectionBuildCost(rowCount: number, dimension: number): number {
  const directionCount = getMaxDirectionCount(dimension);
  return (
    estimatePcaCost(getProjectionSampleSize(dimension), dimension, directionCount) +
    rowCount * estimateProjectingCost(dimension, directionCount)
  );
}

/** For each row and each count of directions from 1, the norm of the residual. */
function computeResidualNorms(squaredNorms: Float64Array, { data, rows, cols }: Matrix): Float64Array {
  const residualNorms = new Float64Array(data.length);
  for (let i = 0; i < rows; i++) {
    let squaredResidual = squaredNorms[i];
    for (let j = 0; j < cols; j++) {
      squaredResidual -= data[i * cols + j] ** 2;
      residualNorms[i * cols + j] = Math.sqrt(Math.max(squaredResidual, 0));
    }
  }
  return residualNorms;
}

/** For each count of directions from 1, the fraction of points that a projection onto them cannot prune. */
function computeSurvivalRates(
  sample: Matrix<Float64Array>,
  directions: Matrix,
  neighborFraction: number,
): Float64Array {
  const { rows } = sample;
  const count = directions.rows;
  const pointCount = rows - SAMPLE_QUERY_COUNT;
  const projected = multiplyTransposed(sample, directions);
  const squaredNorms = new Float64Array(rows).map((_, i) => rowOf(sample, i).reduce((sum, x) => sum + x * x, 0));
  const residualNorms = computeResidualNorms(squaredNorms, projected);
  const dotProducts = multiplyTransposed(sliceRows(sample, 0, SAMPLE_QUERY_COUNT), sample).data;
  const survivorCounts = new Float64Array(count);
  const squaredDistances = new Float64Array(pointCount);
  for (let query = 0; query < SAMPLE_QUERY_COUNT; query++) {
    for (let i = SAMPLE_QUERY_COUNT; i < rows; i++) {
      squaredDistances[i - SAMPLE_QUERY_COUNT] =
        squaredNorms[query] + squaredNorms[i] - 2 * dotProducts[query * rows + i];
    }
    // In a large set the k-th neighbor is nearer than any in the sample, so this favors longer projections.
    const threshold = computeQuantile(squaredDistances, neighborFraction);
    for (let i = SAMPLE_QUERY_COUNT; i < rows; i++) {
      // The nearest point is not counted: it would survive in a set of any size.
      if (squaredDistances[i - SAMPLE_QUERY_COUNT] <= threshold && neighborFraction * rows < 1 && threshold > 0)
        continue;
      let square = 0;
      for (let j = 0; j < count; j++) {
        square += (projected.data[query * count + j] - projected.data[i * count + j]) ** 2;
        // More directions never lower the bound.
        if (square + (residualNorms[query * count + j] - residualNorms[i * count + j]) ** 2 > threshold) break;
        survivorCounts[j]++;
      }
    }
  }
  return survivorCounts.map((survivorCount) => survivorCount / (SAMPLE_QUERY_COUNT * pointCount));
}

/**
 * The cheapest projections for `rowCount` points like the centered and scaled `sample`, or undefined if none is clearly
 * cheaper than `fullScanCost`.
 */
export function planProjection(
  sample: Matrix<Float64Array>,
  rowCount: number,
  k: number,
  fullScanCost: number,
): ProjectionPlan | undefined {
  const { cols: dimension, rows } = sample;
  if (rows < 4 * SAMPLE_QUERY_COUNT) return undefined;
  const directions = principalDirections(sliceRows(sample, SAMPLE_QUERY_COUNT, rows), getMaxDirectionCount(dimension));
  const directionCount = directions.rows;
  if (directionCount === 0) return undefined;
  const rates = computeSurvivalRates(sample, directions, Math.min(k / rowCount, 1));
  const countSurvivors = (count: number): number => rowCount * Math.min(EARLY_SURVIVOR_FACTOR * rates[count - 1], 1);
  // A leaf is about seven splits larger than a point, so it is pruned about as often as a projection onto a few directions.
  const scannedCount = rowCount * Math.min(4 * rates[Math.min(directionCount, 6) - 1], 1);

  let bestPlan: ProjectionPlan | undefined;
  let minCost = MAX_PROJECTED_COST_RATIO * fullScanCost;
  for (const coarseDimension of new Set(COARSE_DIMENSIONS.map((count) => Math.min(count, directionCount)))) {
    const fineDimensions = FINE_DIMENSIONS.filter((count) => count > coarseDimension && count <= directionCount);
    for (const fineDimension of [0, ...fineDimensions]) {
      const cost = estimateProjectedQueryCost(dimension, coarseDimension, fineDimension, scannedCount, countSurvivors);
      if (cost < minCost) {
        minCost = cost;
        bestPlan = { directions, coarseDimension, fineDimension, cost };
      }
    }
  }
  return bestPlan;
}
