// The targets and weights of the training rows, and exact sums of their votes.
//
// A vote is a set of terms, each under an integer key. In classification a row adds its weight under its class code. In
// regression it adds weight × target under each output's index, and its weight under the key after the last output.
// With several labels a row, it adds its weight under code × outputs + output for each of them.
import { ExactSum } from "@knnkit/core/internal";
import { RowGroups } from "../neighbors/row-groups";
import { countActiveRows, countTargetRows, type EncodedTargets, isEncodedLabels, isLabelRows } from "../targets";

/** The rows of a point with more than this many are summed once, and not for each query. */
export const MAX_UNSUMMARIZED_ROW_COUNT = 8;
/** In place of a point id: all active rows. */
export const ALL_POINTS = -1;

/** Exact sums of vote terms, by key. */
export interface VoteSums {
  /** Returns the sum under `key`, which starts at 0. */
  getSum(key: number): ExactSum;
}

/** The summed votes of a point's first `rowCount` rows. */
class VoteSummary implements VoteSums {
  readonly sums: Map<number, ExactSum> = new Map();
  rowCount = 0;

  getSum(key: number): ExactSum {
    let sum = this.sums.get(key);
    if (!sum) {
      sum = new ExactSum();
      this.sums.set(key, sum);
    }
    return sum;
  }
}

/** A snapshot of the training rows. `partialFit` creates a new one, so a prediction in progress keeps its own. */
export class TrainingSet {
  /** The number of rows, active or not. */
  readonly rowCount: number;
  private summaries: Map<number, VoteSummary> | undefined = undefined;

  constructor(
    readonly targets: EncodedTargets,
    readonly sampleWeights: Float64Array | undefined = undefined,
    readonly groups: RowGroups = new RowGroups(countTargetRows(targets), undefined, sampleWeights),
    /** The number of rows with a weight above 0. */
    readonly activeRowCount: number = countActiveRows(sampleWeights, countTargetRows(targets)),
  ) {
    this.rowCount = countTargetRows(targets);
  }

  /** The next snapshot, whose arrays start with this one's. It takes over the summaries. */
  extend(targets: EncodedTargets, sampleWeights: Float64Array | undefined, addedActiveRowCount: number): TrainingSet {
    const next = new TrainingSet(targets, sampleWeights, this.groups, this.activeRowCount + addedActiveRowCount);
    next.summaries = this.summaries;
    this.summaries = undefined;
    return next;
  }

  /** The number of active rows of a point. */
  countRows(pointId: number): number {
    return pointId === ALL_POINTS ? this.activeRowCount : this.groups.countRows(pointId, this.rowCount);
  }

  /** Adds the vote of `row` to `sums`, or subtracts it if `sign` is −1. */
  addRow(sums: VoteSums, row: number, sign: 1 | -1): void {
    const { targets } = this;
    const weight = sign * (this.sampleWeights?.[row] ?? 1);
    if (isEncodedLabels(targets)) {
      sums.getSum(targets.codes[row]).add(weight);
      return;
    }
    const { data, cols } = targets;
    if (isLabelRows(targets)) {
      for (let output = 0; output < cols; output++) sums.getSum(data[row * cols + output] * cols + output).add(weight);
      return;
    }
    for (let output = 0; output < cols; output++) sums.getSum(output).add(weight * data[row * cols + output]);
    sums.getSum(cols).add(weight);
  }

  /** Adds the votes of a point's rows to `sums`, or subtracts them if `sign` is −1. Returns the signed row count. */
  addPoint(sums: VoteSums, pointId: number, sign: 1 | -1): number {
    const rowCount = this.countRows(pointId);
    if (rowCount > MAX_UNSUMMARIZED_ROW_COUNT || pointId === ALL_POINTS) {
      for (const [key, sum] of this.getSummary(pointId)) sums.getSum(key).addSum(sum, sign);
    } else {
      for (let rank = 0; rank < rowCount; rank++) this.addRow(sums, this.groups.getRow(pointId, rank), sign);
    }
    return sign * rowCount;
  }

  /** The summed votes of a point's rows, by key. Only rows that are new since the last call are read. */
  getSummary(pointId: number): ReadonlyMap<number, ExactSum> {
    this.summaries ??= new Map();
    let summary = this.summaries.get(pointId);
    if (!summary) {
      summary = new VoteSummary();
      this.summaries.set(pointId, summary);
    }
    const isAll = pointId === ALL_POINTS;
    for (const end = isAll ? this.rowCount : this.countRows(pointId); summary.rowCount < end; summary.rowCount++) {
      this.addRow(summary, isAll ? summary.rowCount : this.groups.getRow(pointId, summary.rowCount), 1);
    }
    return summary.sums;
  }
}
