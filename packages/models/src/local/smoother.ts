// Linear smoothers: each gives a query's neighbors shares that sum to 1 and do not depend on their targets. A prediction is
// the sum of share × target, so any blend of smoothers is again a list of neighbors with shares.
//
//   "vote"     shares fall quadratically with the distance, to 0 just past the k-th neighbor
//   "linear"   the value at the query of a ridge regression on the neighbors, with tricube weights (Cleveland, 1979)
//   "kriging"  ordinary kriging with an exponential covariance: neighbors that are close to each other divide their share
//
// The last two can give negative shares, which is how they follow a trend. Rows tied at the k-th distance share the
// remaining weight equally.
import type { Matrix } from "@knnkit/core";
import type { NeighborLists } from "../neighbors/search-task";
import { computeDistance, type PointSet } from "./point-set";
import { factorInPlace, solveInPlace } from "./triangular";

/** The names of the smoothers. */
export const SMOOTHING_METHODS = ["vote", "linear", "kriging"] as const;

/** A smoother and its parameters. */
export interface Smoothing {
  /** "vote" is a weighted mean, "linear" a local linear fit, and "kriging" a local Gaussian process. */
  readonly method: (typeof SMOOTHING_METHODS)[number];
  /** The number of neighbors. */
  readonly k: number;
  /** The penalty of a linear fit, or the noise variance of kriging, relative to the variance. It is 0 for a vote. */
  readonly ridge: number;
}

/** The covariance falls by a factor of e over this many bandwidths. */
const COVARIANCE_RANGE = 2;
/** Kriging takes cubic time, so it is replaced by a vote if ties extend the neighbors to this many times k. */
const MAX_TIE_FACTOR = 3;
/** The least tricube weight of a neighbor. */
const MIN_WEIGHT = 1e-9;

function ensureLength(buffer: Float64Array, length: number): Float64Array {
  return buffer.length >= length ? buffer : new Float64Array(2 * length);
}

/** Computes shares for one query at a time. Consecutive calls that differ only in `ridge` reuse their matrix. */
export class Smoother {
  /** The ids of the loaded neighbors, nearest first. */
  ids: Uint32Array = new Uint32Array(0);
  /** After `computeShares`: the share of each neighbor. */
  shares: Float64Array = new Float64Array(0);
  private distances: Float64Array = new Float64Array(0);
  private query = 0;
  /** The method and k that the fields below were computed for. */
  private prepared: Smoothing | undefined = undefined;
  private count = 0;
  private bandwidth = 0;
  /** The number of rows that each neighbor counts as. For "vote" and "linear", times its kernel weight, and normalized. */
  private weights: Float64Array = new Float64Array(0);
  /** The covariance matrix of the columns for "linear", and of the neighbors for "kriging". */
  private covariance: Float64Array = new Float64Array(0);
  private factor: Float64Array = new Float64Array(0);
  /** For "linear": a row for each column, with each neighbor's centered value times the root of its weight. */
  private design: Float64Array = new Float64Array(0);
  private readonly rightSide: Float64Array;
  private solution: Float64Array = new Float64Array(0);
  private secondMoment = 0;

  /** A linear fit uses the first `linearColumnCount` columns. */
  constructor(
    private readonly pointSet: PointSet,
    private readonly queries: Matrix,
    private readonly linearColumnCount: number,
  ) {
    this.rightSide = new Float64Array(linearColumnCount);
  }

  /** Loads list `position`, which holds the neighbors of row `query`, with those tied at the greatest k. */
  loadNeighbors({ offsets, ids, distances }: NeighborLists, position: number, query: number): void {
    this.ids = ids.subarray(offsets[position], offsets[position + 1]);
    this.distances = distances.subarray(offsets[position], offsets[position + 1]);
    this.query = query;
    this.prepared = undefined;
    this.shares = ensureLength(this.shares, this.ids.length);
    this.weights = ensureLength(this.weights, this.ids.length);
    this.solution = ensureLength(this.solution, Math.max(this.ids.length, this.linearColumnCount));
  }

  /** Writes `shares`, and returns the number of neighbors that have one. */
  computeShares(smoothing: Smoothing): number {
    const { method, k, ridge } = smoothing;
    const isPrepared = this.prepared?.method === method && this.prepared.k === k;
    this.prepared = smoothing;
    if (!isPrepared) this.selectNeighbors(k);
    if (method === "kriging" && this.bandwidth > 0 && this.count <= MAX_TIE_FACTOR * k) {
      if (!isPrepared) this.computeNeighborCovariance();
      this.solveKriging(ridge);
      return this.count;
    }
    if (!isPrepared) this.applyKernel(method === "linear");
    for (let i = 0; i < this.count; i++) this.shares[i] = this.weights[i];
    if (method === "linear") {
      if (!isPrepared) this.computeColumnCovariance();
      if (this.secondMoment > 0 && this.secondMoment < Infinity) this.addLinearCorrection(ridge);
    }
    return this.count;
  }

  private selectNeighbors(k: number): void {
    const { ids, distances, weights } = this;
    const { rowCounts } = this.pointSet;
    let end = 0;
    for (let rowCount = 0; rowCount < k && end < ids.length; ) {
      const start = end;
      let levelRowCount = 0;
      do levelRowCount += rowCounts[ids[end++]];
      while (end < ids.length && distances[end] === distances[start]);
      const fraction = Math.min(1, (k - rowCount) / levelRowCount);
      for (let i = start; i < end; i++) weights[i] = fraction * rowCounts[ids[i]];
      rowCount += levelRowCount;
    }
    this.count = end;
    // An estimate of the distance of neighbor k + 1, so that the k-th has a positive weight.
    const bandwidth = distances[end - 1] + (distances[end - 1] - distances[0]) / k;
    this.bandwidth = Number.isFinite(bandwidth) ? bandwidth : 0;
  }

  private applyKernel(isTricube: boolean): void {
    const { count, distances, weights, bandwidth } = this;
    let total = 0;
    for (let i = 0; i < count; i++) {
      if (bandwidth > distances[0]) {
        const ratio = distances[i] / bandwidth;
        const base = isTricube ? 1 - ratio * ratio * ratio : (bandwidth - distances[i]) / (bandwidth - distances[0]);
        weights[i] *= isTricube ? Math.max(MIN_WEIGHT, base * base * base) : base * base;
      }
      total += weights[i];
    }
    for (let i = 0; i < count; i++) weights[i] /= total;
  }

  private computeColumnCovariance(): void {
    const { count, ids, weights, rightSide, linearColumnCount: size, solution: roots } = this;
    const { data, cols } = this.pointSet.points;
    this.design = ensureLength(this.design, size * count);
    this.covariance = ensureLength(this.covariance, size * size);
    const { design, covariance } = this;
    for (let i = 0; i < count; i++) roots[i] = Math.sqrt(weights[i]);
    this.secondMoment = 0;
    for (let c = 0, row = 0; c < size; c++, row += count) {
      const origin = this.queries.data[this.query * cols + c];
      let mean = 0;
      for (let i = 0; i < count; i++) {
        design[row + i] = data[ids[i] * cols + c] - origin;
        mean += weights[i] * design[row + i];
      }
      for (let i = 0; i < count; i++) design[row + i] = (design[row + i] - mean) * roots[i];
      // Three sums at a time hide the latency of each addition. Those past the diagonal repeat it.
      for (let first = 0; first <= c; first += 3) {
        const second = Math.min(first + 1, c);
        const third = Math.min(first + 2, c);
        let firstSum = 0;
        let secondSum = 0;
        let thirdSum = 0;
        for (let i = 0, j = first * count, l = second * count, m = third * count; i < count; i++) {
          const value = design[row + i];
          firstSum += value * design[j + i];
          secondSum += value * design[l + i];
          thirdSum += value * design[m + i];
        }
        covariance[c * size + first] = firstSum;
        covariance[c * size + second] = secondSum;
        covariance[c * size + third] = thirdSum;
      }
      rightSide[c] = -mean;
      // The moment is about the query, so the penalty grows, and the trend fades, for a query far from its neighbors.
      this.secondMoment += covariance[c * size + c] + mean * mean;
    }
  }

  private addLinearCorrection(ridge: number): void {
    const { count, design, weights, shares, solution, linearColumnCount: size } = this;
    const factor = this.copyCovariance(size);
    for (let c = 0; c < size; c++) factor[c * size + c] += ridge * this.secondMoment;
    factorInPlace(factor, size);
    solution.set(this.rightSide);
    solveInPlace(factor, size, solution);
    for (let i = 0; i < count; i++) {
      let sum = 0;
      for (let c = 0; c < size; c++) sum += design[c * count + i] * solution[c];
      shares[i] += Math.sqrt(weights[i]) * sum;
    }
  }

  private computeNeighborCovariance(): void {
    const { count, ids } = this;
    const { points, metric } = this.pointSet;
    this.covariance = ensureLength(this.covariance, count * count);
    const rate = -1 / (COVARIANCE_RANGE * this.bandwidth);
    for (let i = 0; i < count; i++) {
      for (let j = 0; j < i; j++)
        this.covariance[i * count + j] = Math.exp(rate * computeDistance(metric, points, ids[i], points, ids[j]));
      this.covariance[i * count + i] = 1;
    }
  }

  private solveKriging(ridge: number): void {
    const { count, distances, weights, shares, solution: meanShares } = this;
    const factor = this.copyCovariance(count);
    for (let i = 0; i < count; i++) {
      factor[i * count + i] += ridge / weights[i];
      shares[i] = Math.exp(-distances[i] / (COVARIANCE_RANGE * this.bandwidth));
      meanShares[i] = 1;
    }
    factorInPlace(factor, count);
    solveInPlace(factor, count, shares);
    solveInPlace(factor, count, meanShares);
    // The share that the covariances leave goes to the generalized least squares estimate of the local mean.
    let [remainder, total] = [1, 0];
    for (let i = 0; i < count; i++) {
      remainder -= shares[i];
      total += meanShares[i];
    }
    for (let i = 0; i < count; i++) shares[i] += (remainder * meanShares[i]) / total;
  }

  private copyCovariance(size: number): Float64Array {
    this.factor = ensureLength(this.factor, size * size);
    this.factor.set(this.covariance.subarray(0, size * size));
    return this.factor;
  }
}
