// Validation and selection of the dense or sparse rows that a model takes.
import {
  checkInteger,
  isSparse,
  type Matrix,
  type Points,
  type SparseMatrix,
  type SparsePoints,
  takeRows,
  takeSparseRows,
  toDense,
  toMatrix,
  toSparse,
} from "@knnkit/core";
import type { RowCollection } from "@knnkit/core/internal";
import type { NeighborIndex } from "@knnkit/indexes";
import { resolveMetric } from "@knnkit/metrics/internal";

/** The input of a model: nested arrays, `{ data, rows, cols }`, or sparse rows. */
export type Rows = Points | SparsePoints;

/** Validated `Rows`. */
export type ValidatedRows = Matrix | SparseMatrix;

/** Queries that a pipeline has annotated. */
export interface AnnotatedQueries {
  /** The queries that carry no information, such as texts with no known word. All training rows vote on them equally. */
  readonly featurelessRows?: readonly number[];
}

/** Validates at least `minRowCount` rows, of `columnCount` columns if that is given. */
export function validateNonEmptyRows(points: Rows, columnCount?: number, minRowCount = 1): ValidatedRows {
  const rows = isSparse(points) ? toSparse(points, { cols: columnCount }) : toMatrix(points, { cols: columnCount });
  checkInteger("the number of rows in points", rows.rows, minRowCount);
  return rows;
}

/** Validates all queries before any search, and converts them to the form of the index. */
export function validateQueries(
  points: Rows,
  index: NeighborIndex,
  isSparseIndex: boolean,
): ValidatedRows & AnnotatedQueries {
  const { cols, metric } = index;
  const featurelessRows = (points as AnnotatedQueries | undefined)?.featurelessRows;
  const queries = isSparseIndex
    ? toSparse(points, { cols })
    : isSparse(points)
      ? toDense(toSparse(points, { cols }))
      : toMatrix(points, { cols });
  if (!isSparse(queries)) resolveMetric(metric, queries);
  return featurelessRows ? { ...queries, featurelessRows } : queries;
}

/** The integers from `start` up to `end`. */
export function createRange(start: number, end: number): Uint32Array {
  const range = new Uint32Array(end - start);
  for (let i = 0; i < range.length; i++) range[i] = start + i;
  return range;
}

/** A copy of the given rows. */
export function selectRows(rows: ValidatedRows, indices: ArrayLike<number>): ValidatedRows;
export function selectRows(rows: RowCollection, indices: ArrayLike<number>): RowCollection;
export function selectRows(rows: RowCollection, indices: ArrayLike<number>): RowCollection {
  if ("length" in rows) return Array.from(indices, (row) => rows[row]);
  return isSparse(rows) ? takeSparseRows(rows, indices) : takeRows(rows, indices);
}

/** Whether the rows are sparse and have no negative value. */
export function isNonNegativeSparse(rows: ValidatedRows): boolean {
  if (!isSparse(rows)) return false;
  for (let i = 0; i < rows.values.length; i++) if (rows.values[i] < 0) return false;
  return true;
}
