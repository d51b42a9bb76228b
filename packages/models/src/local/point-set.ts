// The training rows in one metric space. Identical rows share a point, so that no cost grows with their number.
import { type Matrix, takeRows } from "@knnkit/core";
import { groupIdenticalRows } from "@knnkit/core/internal";
import type { NeighborIndex } from "@knnkit/indexes";
import { createIndex } from "@knnkit/indexes/exact";
import { RowGroups } from "../neighbors/row-groups";
import { type EncodedTargets, isEncodedLabels } from "../targets";

/** The metrics of local models. */
export const LOCAL_METRICS = ["euclidean", "manhattan"] as const;

/** One of `LOCAL_METRICS`. */
export type LocalMetric = (typeof LOCAL_METRICS)[number];

/** The number of outputs: one for each class, or one number. */
export function countOutputs(targets: EncodedTargets): number {
  return isEncodedLabels(targets) ? targets.labels.length : 1;
}

/** The distance between row `rowA` of `a` and row `rowB` of `b`. */
export function computeDistance(metric: LocalMetric, a: Matrix, rowA: number, b: Matrix, rowB: number): number {
  const { data: left, cols } = a;
  const right = b.data;
  const i = rowA * cols;
  const j = rowB * cols;
  let sum = 0;
  if (metric === "manhattan") {
    for (let c = 0; c < cols; c++) sum += Math.abs(left[i + c] - right[j + c]);
    return sum;
  }
  for (let c = 0; c < cols; c++) sum += (left[i + c] - right[j + c]) * (left[i + c] - right[j + c]);
  return Math.sqrt(sum);
}

/** Distinct points, each with its rows and their mean outputs. */
export class PointSet {
  readonly points: Matrix<Float64Array>;
  readonly index: NeighborIndex;
  readonly groups: RowGroups;
  /** The number of rows of each point. */
  readonly rowCounts: Uint32Array;
  /** The mean outputs of each point with several rows. */
  private readonly means = new Map<number, Float64Array>();

  constructor(
    rows: Matrix<Float64Array>,
    readonly targets: EncodedTargets,
    readonly metric: LocalMetric,
  ) {
    const { groupIds, firstRows } = groupIdenticalRows(rows);
    const hasRepeats = firstRows.length < rows.rows;
    this.points = hasRepeats ? takeRows(rows, firstRows) : rows;
    this.index = createIndex(this.points, { metric });
    this.groups = new RowGroups(rows.rows, hasRepeats ? groupIds : undefined);
    this.rowCounts = new Uint32Array(firstRows.length);
    for (const pointId of groupIds) this.rowCounts[pointId]++;
    groupIds.forEach((pointId, row) => {
      if (this.rowCounts[pointId] === 1) return;
      const sums = this.means.get(pointId) ?? new Float64Array(countOutputs(targets));
      this.addRowOutputs(row, 1, sums, 0);
      this.means.set(pointId, sums);
    });
    for (const [pointId, sums] of this.means) sums.set(sums.map((sum) => sum / this.rowCounts[pointId]));
  }

  /** Adds `weight` times the mean outputs of a point to `outputs`, from `offset` on. */
  addOutputs(pointId: number, weight: number, outputs: Float64Array, offset: number): void {
    const means = this.rowCounts[pointId] > 1 ? this.means.get(pointId) : undefined;
    if (!means) this.addRowOutputs(this.groups.getRow(pointId, 0), weight, outputs, offset);
    else for (let i = 0; i < means.length; i++) outputs[offset + i] += weight * means[i];
  }

  private addRowOutputs(row: number, weight: number, outputs: Float64Array, offset: number): void {
    const { targets } = this;
    if (isEncodedLabels(targets)) outputs[offset + targets.codes[row]] += weight;
    else outputs[offset] += weight * targets.data[row];
  }
}
