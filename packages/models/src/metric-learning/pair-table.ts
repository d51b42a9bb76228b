// The distances between all pairs of points, updated while their columns are reweighted one at a time.
//
// Squared Euclidean and Manhattan distances are sums with a term for each column. To evaluate another weight, that
// column's term is subtracted and added back scaled, at a cost that is independent of the column count. A row's current
// neighbors bound its new k-th distance, so two comparisons, one for the decreased weights and one for the increased
// ones, prune most pairs for all the weights at once.
import { createMatrix, type Matrix } from "@knnkit/core";
import { pairwise } from "@knnkit/metrics";
import type { NeighborLists } from "../voting/weights";
import { scaleColumns } from "./training-sample";

/** Subtracting a term that exceeds the sum of the others by this factor would leave only rounding error. */
const MAX_DOMINANCE = 1e6;

/** The search for every row's neighbors under several scales of one column's term. */
class MultiScaleSearch {
  /** For each row and scale, the largest sum that may still be among the k smallest. */
  private readonly bounds: Float64Array;
  /** For each row, the maximum of its bounds for the scales below 1, and for the others. */
  readonly decreaseBounds: Float64Array;
  readonly increaseBounds: Float64Array;
  /** The smallest scale of at least 1. */
  readonly minIncrease: number;
  /** The buffer for the rows that `findCandidates` does not prune. */
  readonly candidates: Uint32Array;

  constructor(
    /** The neighbors so far for each scale, with sums for distances. */
    private readonly neighborLists: readonly NeighborLists[],
    private readonly scales: Float64Array,
    private readonly k: number,
    rows: number,
  ) {
    this.bounds = new Float64Array(rows * scales.length);
    this.decreaseBounds = new Float64Array(rows);
    this.increaseBounds = new Float64Array(rows);
    this.candidates = new Uint32Array(rows);
    this.minIncrease = Math.min(Number.MAX_VALUE, ...scales.filter((scale) => scale >= 1));
    for (const { distances } of neighborLists) distances.fill(Infinity);
  }

  /** Widens a row's bounds to include one of its current neighbors. */
  widenBounds(row: number, otherTerms: number, term: number): void {
    const { bounds, scales } = this;
    for (let i = 0, index = row * scales.length; i < scales.length; i++, index++) {
      bounds[index] = Math.max(bounds[index], otherTerms + scales[i] * term);
    }
  }

  /** Recomputes a row's `decreaseBounds` and `increaseBounds`. */
  updateRowBounds(row: number): void {
    const { bounds, scales } = this;
    let decreaseBounds = 0;
    let increaseBounds = 0;
    for (let i = 0, index = row * scales.length; i < scales.length; i++, index++) {
      if (scales[i] < 1) decreaseBounds = Math.max(decreaseBounds, bounds[index]);
      else increaseBounds = Math.max(increaseBounds, bounds[index]);
    }
    this.decreaseBounds[row] = decreaseBounds;
    this.increaseBounds[row] = increaseBounds;
  }

  /** Inserts a candidate neighbor of `row`. Ids must ascend, so that ties go to the lower; the sample's order is random. */
  addCandidate(row: number, id: number, otherTerms: number, term: number): void {
    const { bounds, scales, k } = this;
    for (let i = 0; i < scales.length; i++) {
      const sum = otherTerms + scales[i] * term;
      if (sum > bounds[row * scales.length + i]) continue;
      const { ids, distances } = this.neighborLists[i];
      let index = row * k + k - 1;
      if (sum >= distances[index]) continue;
      for (; index > row * k && distances[index - 1] > sum; index--) {
        distances[index] = distances[index - 1];
        ids[index] = ids[index - 1];
      }
      distances[index] = sum;
      ids[index] = id;
      if (distances[row * k + k - 1] >= bounds[row * scales.length + i]) continue;
      bounds[row * scales.length + i] = distances[row * k + k - 1];
      this.updateRowBounds(row);
    }
  }
}

/** The table, with each row's k nearest other rows. */
export class PairTable {
  /** The neighbors under the current weights. */
  neighbors: NeighborLists;
  /** A square table, of which only the part above the diagonal is kept up to date. */
  private sums: Float64Array;

  /** `power` is 2 for Euclidean distances and 1 for Manhattan ones. */
  constructor(
    private readonly points: Matrix<Float64Array>,
    private readonly deviations: Float64Array,
    /** The factor of each column. */
    readonly weights: Float64Array,
    private readonly k: number,
    private readonly power: 1 | 2,
  ) {
    this.sums = this.computeSums(this.weights);
    // Any k other rows give a first bound.
    this.neighbors = this.allocateLists();
    this.neighbors.ids.forEach((_, index, ids) => {
      ids[index] = (Math.floor(index / k) + 1 + (index % k)) % points.rows;
    });
    [this.neighbors] = this.findNeighbors(this.sums, new Float64Array(points.rows), 0, [0]);
  }

  /** Computes each column's contribution to the mean sum, up to a common factor. */
  computeContributions(): Float64Array {
    return this.weights.map((weight, column) => (weight * this.deviations[column]) ** this.power);
  }

  /** Finds the neighbors if the weight of `column` were multiplied by each of `factors`. */
  evaluateFactors(column: number, factors: readonly number[]): NeighborLists[] {
    const scales = factors.map((factor) => factor ** this.power);
    if (!this.isDominant(column)) return this.findNeighbors(this.sums, this.getWeightedColumn(column), 1, scales);
    return this.findNeighbors(
      this.computeSums(this.weights.with(column, 0)),
      this.getWeightedColumn(column),
      0,
      scales,
    );
  }

  /** Multiplies the weight of `column`. `neighbors` are the result of `evaluateFactors` for this factor. */
  applyFactor(column: number, factor: number, neighbors: NeighborLists): void {
    const { sums, power } = this;
    const values = this.getWeightedColumn(column);
    const scale = factor ** power;
    const mustRecompute = this.isDominant(column);
    this.weights[column] *= factor;
    this.neighbors = neighbors;
    if (mustRecompute) this.sums = this.computeSums(this.weights);
    else
      for (let row = 0; row < values.length; row++)
        rescaleRow(sums.subarray(row * values.length), values, row, power, scale);
  }

  private isDominant(column: number): boolean {
    const contributions = this.computeContributions();
    return (
      contributions[column] >
      MAX_DOMINANCE * contributions.with(column, 0).reduce((sum, contribution) => sum + contribution, 0)
    );
  }

  private getWeightedColumn(column: number): Float64Array {
    const { data, rows, cols } = this.points;
    return new Float64Array(rows).map((_, row) => this.weights[column] * data[row * cols + column]);
  }

  private computeSums(weights: Float64Array): Float64Array {
    const weighted = scaleColumns(this.points, weights, createMatrix(this.points.rows, this.points.cols));
    const sums = pairwise(weighted, weighted, { metric: this.power === 2 ? "euclidean" : "manhattan" }).data;
    if (this.power === 2) for (let index = 0; index < sums.length; index++) sums[index] *= sums[index];
    return sums;
  }

  private allocateLists(): NeighborLists {
    const { rows } = this.points;
    return {
      offsets: new Uint32Array(rows + 1).map((_, row) => row * this.k),
      ids: new Uint32Array(rows * this.k),
      distances: new Float64Array(rows * this.k),
    };
  }

  /** Finds the neighbors for each of `scales`. A pair's sum is its entry in `sums` + (scale − `currentScale`) × term. */
  private findNeighbors(
    sums: Float64Array,
    values: Float64Array,
    currentScale: number,
    scales: readonly number[],
  ): NeighborLists[] {
    const { k, power } = this;
    const rows = values.length;
    const currentIds = this.neighbors.ids;
    const neighborLists = scales.map(() => this.allocateLists());
    const search = new MultiScaleSearch(neighborLists, Float64Array.from(scales), k, rows);
    for (let row = 0, index = 0; row < rows; row++) {
      for (; index < (row + 1) * k; index++) {
        const term = computeTerm(values[row] - values[currentIds[index]], power);
        search.widenBounds(
          row,
          sums[Math.min(row, currentIds[index]) * rows + Math.max(row, currentIds[index])] - currentScale * term,
          term,
        );
      }
      search.updateRowBounds(row);
    }
    for (let row = 0; row < rows; row++) {
      const rowSums = sums.subarray(row * rows);
      const count = findCandidates(rowSums, values, row, power, currentScale, search);
      for (let index = 0; index < count; index++) {
        const other = search.candidates[index];
        const term = computeTerm(values[row] - values[other], power);
        search.addCandidate(row, other, rowSums[other] - currentScale * term, term);
        search.addCandidate(other, row, rowSums[other] - currentScale * term, term);
      }
    }
    for (const { distances } of neighborLists) {
      for (let index = 0; index < distances.length; index++) {
        distances[index] = power === 2 ? Math.sqrt(Math.max(distances[index], 0)) : Math.max(distances[index], 0);
      }
    }
    return neighborLists;
  }
}

function computeTerm(difference: number, power: number): number {
  return power === 2 ? difference * difference : Math.abs(difference);
}

function rescaleRow(sums: Float64Array, values: Float64Array, row: number, power: number, scale: number): void {
  const rowValue = values[row];
  for (let other = row + 1, rows = values.length; other < rows; other++) {
    const term = computeTerm(rowValue - values[other], power);
    sums[other] = sums[other] - term + scale * term;
  }
}

/** Lists the later rows that the bounds do not prune as neighbors of `row`, or it as theirs. Returns their count. */
function findCandidates(
  sums: Float64Array,
  values: Float64Array,
  row: number,
  power: number,
  currentScale: number,
  search: MultiScaleSearch,
): number {
  const { decreaseBounds, increaseBounds, minIncrease, candidates } = search;
  const [rowValue, rowDecreaseBound, rowIncreaseBound] = [values[row], decreaseBounds[row], increaseBounds[row]];
  let count = 0;
  for (let other = row + 1, rows = values.length; other < rows; other++) {
    const term = computeTerm(rowValue - values[other], power);
    const otherTerms = sums[other] - currentScale * term;
    const increasedSum = otherTerms + minIncrease * term;
    if (
      otherTerms <= rowDecreaseBound ||
      increasedSum <= rowIncreaseBound ||
      otherTerms <= decreaseBounds[other] ||
      increasedSum <= increaseBounds[other]
    )
      candidates[count++] = other;
  }
  return count;
}
