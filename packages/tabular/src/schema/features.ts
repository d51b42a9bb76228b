// The parsed values of feature columns, and their transposition to the rows that `TableEncoder` takes.
import type { Matrix } from "@knnkit/core";
import { parseDateColumn, parseNumberColumn } from "@knnkit/datasets/csv";
import type { CellOptions } from "../options";
import type { InputTable } from "./input";
import { inferCategories } from "./missing-values";
import type { FeatureSource, FeatureType } from "./schema";

/** Numbers or days, with NaN for a missing value; or categories, with null. */
export type FeatureValues = Float64Array | (string | null)[];

/** The feature values of one row. They are keyed by index, because a column name may be any string. */
export type FeatureRow = (number | string | null)[];

/** A feature column with its values. */
export interface Feature {
  readonly name: string;
  readonly type: FeatureType;
  readonly values: FeatureValues;
  readonly source?: FeatureSource;
}

/** Parses a training column as `type`. */
export function readFeatureValues(
  table: InputTable,
  columnIndex: number,
  type: FeatureType,
  { dateOrder }: CellOptions,
): FeatureValues {
  if (type === "date") return parseDateColumn(table, columnIndex, { dateOrder });
  return type === "number" ? parseNumberColumn(table, columnIndex) : inferCategories(table, columnIndex);
}

/** Returns the element at `index` of each vector. */
export function extractElement({ data, rows, cols }: Matrix, index: number): Float64Array {
  const values = new Float64Array(rows);
  for (let row = 0; row < rows; row++) values[row] = data[row * cols + index];
  return values;
}

/** Whether a parsed value is not missing. */
export function isPresent(value: number | string | null): boolean {
  return value !== null && !Number.isNaN(value);
}

/** Transposes columns to rows. */
export function toFeatureRows(columns: readonly FeatureValues[]): FeatureRow[] {
  const rows = new Array<FeatureRow>(columns[0].length);
  for (let rowIndex = 0; rowIndex < rows.length; rowIndex++) {
    const row: FeatureRow = new Array(columns.length).fill(null);
    for (let i = 0; i < columns.length; i++) row[i] = columns[i][rowIndex];
    rows[rowIndex] = row;
  }
  return rows;
}
