// Reads the points and the queries of `search`.
import { type Matrix, toMatrix } from "@knnkit/core";
import { createRangeError, formatValue } from "@knnkit/core/internal";
import {
  findColumn,
  findNumericColumns,
  type Table,
  type TableCell,
  tableToMatrix,
  vectorColumn,
} from "@knnkit/datasets";
import { createCellError, findVectorLength, isHeaderless } from "@knnkit/datasets/internal";
import { isIdentifierColumn } from "@knnkit/tabular/internal";
import { concatBatches, openInput, type ReadOptions, readOpenedBatches } from "./input";
import { printWarnings } from "./terminal";

/** Points, with the names of their columns if the file has a header. */
export interface VectorSet {
  readonly points: Matrix;
  readonly columnNames?: readonly string[];
}

/** A column of vectors is the point, and numbers beside it, such as a year, are metadata. */
function findCoordinateColumns(table: Table<TableCell>, hasHeader: boolean): number[] {
  const vectorIndex = table.columns.findIndex((_, index) => findVectorLength(table, index));
  if (vectorIndex >= 0) return [vectorIndex];
  const indices = findNumericColumns(table).filter((index) => !(hasHeader && isIdentifierColumn(table, index)));
  if (indices.length === 0) throw createRangeError("empty-input", "the table has no numeric column of coordinates");
  return indices;
}

/** Reads a file of points. With a `reference`, it reads the same columns as that has. */
export async function readVectors(path: string, options: ReadOptions, reference?: VectorSet): Promise<VectorSet> {
  const input = await openInput(path, options);
  const rules = { name: "the array", cols: reference?.points.cols };
  if ("data" in input.content) return { points: toMatrix(input.content, rules) };
  const table = await concatBatches(readOpenedBatches(input, options));
  const hasHeader = !isHeaderless(table);
  const indices =
    reference?.columnNames && hasHeader
      ? reference.columnNames.map((name) => findColumn(table, name))
      : findCoordinateColumns(table, hasHeader);
  const unusedNames = table.columns.filter((_, index) => !indices.includes(index));
  if (!reference && unusedNames.length > 0)
    printWarnings([`columns that are not coordinates are left out: ${unusedNames.map(formatValue).join(", ")}`]);
  const isVector = indices.length === 1 && findVectorLength(table, indices[0]) !== undefined;
  const points = isVector ? vectorColumn(table, indices[0]) : tableToMatrix(table, indices);
  const missingIndex = points.data.findIndex(Number.isNaN);
  if (missingIndex >= 0) {
    const cell = {
      table,
      rowIndex: Math.floor(missingIndex / points.cols),
      columnIndex: indices[missingIndex % indices.length],
    };
    throw createCellError("missing-value", cell, "is a missing value, and a coordinate must be a number");
  }
  return {
    points: toMatrix(points, rules),
    columnNames: hasHeader ? indices.map((index) => table.columns[index]) : undefined,
  };
}
