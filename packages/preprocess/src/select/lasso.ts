// Linear models with an L1 penalty, by coordinate descent (Friedman, Hastie and Tibshirani, 2010).
//
// Columns are never centered, so sparse ones stay sparse: the intercept is kept at its optimum, the weighted mean of
// the residuals, which is the same thing. Logistic regression is a series of weighted lassos (Newton's method).
import type { SparseMatrix } from "@knnkit/core";
import { createRangeError } from "@knnkit/core/internal";

/** Descent ends when no step changes the fit by more than this fraction of the targets' variance. */
const TOLERANCE = 1e-12;
const MAX_SWEEPS = 100_000;
const MAX_NEWTON_STEPS = 200;
/** Keeps the working targets of nearly certain rows finite. */
const MIN_WEIGHT = 1e-5;

/** A gradient within this fraction of the penalty gives coefficient 0, so that rounding never selects a duplicate column. */
const THRESHOLD_TOLERANCE = 1e-9;

function createConvergenceError(): Error {
  const message = "the L1 fit did not converge; scale the columns, or increase penalty";
  return createRangeError("not-converged", message, { parameter: "penalty" });
}

/** The state of coordinate descent on one linear model. */
class CoordinateDescent {
  readonly coefficients: Float64Array;
  intercept = 0;
  private readonly means: Float64Array;
  private readonly curvatures: Float64Array;

  /** Row j of `columns` is column j of the points. */
  constructor(
    private readonly columns: SparseMatrix,
    private readonly penalty: number,
  ) {
    this.coefficients = new Float64Array(columns.rows);
    this.means = new Float64Array(columns.rows);
    this.curvatures = new Float64Array(columns.rows);
  }

  /**
   * Minimizes ½ Σ weight × (residual − intercept)² + penalty × ‖coefficients‖₁. `residuals` are the targets minus the
   * linear term, and are updated in place. Returns the size of the largest step.
   */
  solve(residuals: Float64Array, weights: Float64Array, tolerance: number): number {
    const totalWeight = weights.reduce((a, b) => a + b);
    this.intercept = residuals.reduce((sum, residual, row) => sum + residual * weights[row], 0) / totalWeight;
    const allColumns = Array.from(this.coefficients.keys());
    for (const j of allColumns) this.computeColumnMoments(j, weights, totalWeight);
    let maxChange = 0;
    // A sweep over all columns finds the active set; sweeps over that set then run to convergence.
    for (let sweeps = 0, activeColumns = allColumns; sweeps < MAX_SWEEPS; sweeps++) {
      const change = activeColumns.reduce((max, j) => Math.max(max, this.updateCoefficient(j, residuals, weights)), 0);
      maxChange = Math.max(maxChange, change);
      if (change <= tolerance && activeColumns === allColumns) return maxChange;
      activeColumns = change <= tolerance ? allColumns : activeColumns.filter((j) => this.coefficients[j] !== 0);
    }
    throw createConvergenceError();
  }

  private computeColumnMoments(j: number, weights: Float64Array, totalWeight: number): void {
    const { values, indices, offsets, cols: rowCount } = this.columns;
    let [sum, storedWeight, squareSum] = [0, 0, 0];
    // A dense column is shifted by its first value, so that a constant one has a curvature of exactly 0.
    const isDense = offsets[j + 1] - offsets[j] === rowCount;
    const origin = isDense ? values[offsets[j]] : 0;
    for (let index = offsets[j]; index < offsets[j + 1]; index++) {
      sum += weights[indices[index]] * (values[index] - origin);
      storedWeight += weights[indices[index]];
    }
    const mean = origin + sum / totalWeight;
    for (let index = offsets[j]; index < offsets[j + 1]; index++)
      squareSum += weights[indices[index]] * (values[index] - mean) * (values[index] - mean);
    this.means[j] = mean;
    this.curvatures[j] = isDense ? squareSum : squareSum + (totalWeight - storedWeight) * mean * mean;
  }

  private updateCoefficient(j: number, residuals: Float64Array, weights: Float64Array): number {
    const { values, indices, offsets, cols: rowCount } = this.columns;
    const curvature = this.curvatures[j];
    if (!(curvature > 0)) return 0;
    const [start, end] = [offsets[j], offsets[j + 1]];
    // The weighted errors sum to 0, so subtracting the mean only reduces the rounding error.
    const origin = end - start === rowCount ? this.means[j] : 0;
    const { intercept } = this;
    let correlation = curvature * this.coefficients[j];
    for (let index = start; index < end; index++)
      correlation += weights[indices[index]] * (values[index] - origin) * (residuals[indices[index]] - intercept);
    const excess = Math.abs(correlation) - this.penalty;
    const coefficient = excess > THRESHOLD_TOLERANCE * this.penalty ? (Math.sign(correlation) * excess) / curvature : 0;
    const change = coefficient - this.coefficients[j];
    if (change === 0) return 0;
    for (let index = start; index < end; index++) residuals[indices[index]] -= change * values[index];
    this.intercept -= change * this.means[j];
    this.coefficients[j] = coefficient;
    return curvature * change * change;
  }
}

/** Returns the coefficients that minimize half the mean squared error plus `penalty` times their absolute sum. */
export function fitLasso(columns: SparseMatrix, targets: Float64Array, penalty: number): Float64Array {
  const rowCount = targets.length;
  const mean = targets.reduce((a, b) => a + b) / rowCount;
  const residuals = targets.map((target) => target - mean);
  const variance = residuals.reduce((sum, residual) => sum + residual * residual, 0) / rowCount;
  const descent = new CoordinateDescent(columns, penalty);
  descent.solve(residuals, new Float64Array(rowCount).fill(1 / rowCount), TOLERANCE * variance);
  return descent.coefficients;
}

/** Like `fitLasso`, for the mean log loss of targets that are 0 or 1. */
export function fitLogistic(columns: SparseMatrix, targets: Float64Array, penalty: number): Float64Array {
  const rowCount = targets.length;
  const descent = new CoordinateDescent(columns, penalty);
  const positiveRate = targets.reduce((a, b) => a + b) / rowCount;
  descent.intercept = Math.log(positiveRate / (1 - positiveRate));
  // Each row's log odds without the intercept.
  const linearTerms = new Float64Array(rowCount);
  const weights = new Float64Array(rowCount);
  const residuals = new Float64Array(rowCount);
  for (let step = 0; step < MAX_NEWTON_STEPS; step++) {
    const previousIntercept = descent.intercept;
    for (let row = 0; row < rowCount; row++) {
      const probability = 1 / (1 + Math.exp(-linearTerms[row] - previousIntercept));
      const weight = Math.max(probability * (1 - probability), MIN_WEIGHT);
      weights[row] = weight / rowCount;
      residuals[row] = previousIntercept + (targets[row] - probability) / weight;
      linearTerms[row] += residuals[row];
    }
    const maxChange = descent.solve(residuals, weights, TOLERANCE);
    for (let row = 0; row < rowCount; row++) linearTerms[row] -= residuals[row];
    if (maxChange <= TOLERANCE) return descent.coefficients;
  }
  throw createConvergenceError();
}
