// An index in which identical training rows share one point, so that a search does not grow with their number.
// Grouping only saves time: no result depends on whether two identical rows share a point.
import { isSparse, type Points, toMatrix } from "@knnkit/core";
import {
  areRowsEqual,
  concatenateSparseRows,
  groupIdenticalRows,
  hashRow,
  type RowPartition,
  toSparseRow,
} from "@knnkit/core/internal";
import type { NeighborIndex } from "@knnkit/indexes";
import { resolveMetric } from "@knnkit/metrics/internal";
import { buildIndex, fitMetric, type NeighborSearchOptions } from "./index-option";
import { RowGroups } from "./row-groups";
import { createRange, isNonNegativeSparse, selectRows, type ValidatedRows } from "./rows";

/** Rows are grouped if one in this many, taken evenly, include a repeat. That finds any group of a few dozen rows. */
const SAMPLE_STRIDE = 16;
const MIN_SAMPLE_SIZE = 64;

/** Copies points out of an index. `ids` must not be empty. */
export function readPoints(index: NeighborIndex, isSparseIndex: boolean, ids: ArrayLike<number>): ValidatedRows {
  if (!isSparseIndex) return toMatrix(Array.from(ids, (id) => index.getPoint(id) as ArrayLike<number>));
  return concatenateSparseRows(Array.from(ids, (id) => toSparseRow(index.getPoint(id), "point", index.cols)));
}

/** Whether a sample of `rowCount` rows, which `readRows` copies, includes a repeated row. */
function hasRepeatsInSample(rowCount: number, readRows: (rows: Uint32Array) => ValidatedRows): boolean {
  const sampleSize = Math.min(rowCount, Math.max(MIN_SAMPLE_SIZE, Math.floor(rowCount / SAMPLE_STRIDE)));
  const sample = createRange(0, sampleSize).map((i) => (i * rowCount) / sampleSize);
  return groupIdenticalRows(readRows(sample)).firstRows.length < sampleSize;
}

/** An index of points, and the training rows that each point stands for. */
export class GroupedIndex {
  /** The point with each row hash. It is built by the first `append`. */
  private pointIdByHash: Map<number, number> | undefined = undefined;

  constructor(
    readonly index: NeighborIndex,
    readonly groups: RowGroups,
    readonly isSparse: boolean,
    /** True only if the rows are sparse and have no negative value, which bounds their cosine distances by 1. */
    public isNonNegative = false,
  ) {}

  /** Indexes `rows`. `partition` is their grouping, if the caller has computed it. */
  static build(
    rows: ValidatedRows,
    options: NeighborSearchOptions,
    sampleWeights?: Float64Array,
    partition?: RowPartition,
  ): GroupedIndex {
    const metric = fitMetric(options.metric, rows);
    const hasRepeats = partition
      ? partition.firstRows.length < rows.rows
      : hasRepeatsInSample(rows.rows, (sample) => selectRows(rows, sample));
    // Validates all rows, so that an error names a row and not a point.
    if (hasRepeats && !isSparse(rows)) resolveMetric(metric, rows);
    const grouping = hasRepeats ? (partition ?? groupIdenticalRows(rows)) : undefined;
    const points = grouping ? selectRows(rows, grouping.firstRows) : rows;
    let index = buildIndex(points, { index: options.index, metric }, rows.rows);
    // A factory may return an index of all rows that it built beforehand. It serves unless the groups must be its points.
    if (partition && index.size !== points.rows) index = buildIndex(points, { metric: index.metric });
    const groups = new RowGroups(rows.rows, index.size === points.rows ? grouping?.groupIds : undefined, sampleWeights);
    return new GroupedIndex(index, groups, isSparse(rows), isNonNegativeSparse(rows));
  }

  /** Wraps an index that has a point for each row. If rows repeat, it builds an index of the distinct ones instead. */
  static fromIndex(
    index: NeighborIndex,
    isSparseIndex: boolean,
    options: NeighborSearchOptions,
    sampleWeights?: Float64Array,
  ): GroupedIndex {
    const readRows = (rows: Uint32Array): ValidatedRows => readPoints(index, isSparseIndex, rows);
    if (!hasRepeatsInSample(index.size, readRows)) {
      return new GroupedIndex(index, new RowGroups(index.size, undefined, sampleWeights), isSparseIndex);
    }
    return GroupedIndex.build(
      readRows(createRange(0, index.size)),
      { index: options.index, metric: index.metric },
      sampleWeights,
    );
  }

  /** A copy of all training rows. */
  readRows(): ValidatedRows {
    const pointIds = createRange(0, this.groups.rowCount).map((row) => this.groups.getPointId(row));
    return readPoints(this.index, this.isSparse, pointIds);
  }

  /** Adds rows in the form and width of the index. A call that throws changes nothing. */
  append(rows: ValidatedRows, sampleWeights: Float64Array | undefined): void {
    const { index } = this;
    this.pointIdByHash ??= new Map(
      Array.from(createRange(0, index.nextId), (id) => [hashRow(this.readPoint(id), 0), id]),
    );
    const { pointIdByHash } = this;
    const { groupIds, firstRows } = groupIdenticalRows(rows);
    const newRows: number[] = [];
    const pointIds = firstRows.map((row) => {
      const id = pointIdByHash.get(hashRow(rows, row));
      return id !== undefined && areRowsEqual(rows, row, this.readPoint(id), 0)
        ? id
        : index.nextId + newRows.push(row) - 1;
    });
    if (newRows.length > 0) index.add((newRows.length === rows.rows ? rows : selectRows(rows, newRows)) as Points);
    for (const row of newRows) pointIdByHash.set(hashRow(rows, row), pointIds[groupIds[row]]);
    for (let row = 0; row < rows.rows; row++) this.groups.append(pointIds[groupIds[row]], sampleWeights?.[row] !== 0);
    this.isNonNegative &&= isNonNegativeSparse(rows);
  }

  private readPoint(id: number): ValidatedRows {
    return readPoints(this.index, this.isSparse, [id]);
  }
}
