// Columns whose cells are vectors: [0.1, 0.9] as JSON, pandas and pgvector write them, or [0.1 0.9] as NumPy prints them.
import { createMatrix, type Matrix } from "@knnkit/core";
import { checkNoOptions } from "@knnkit/core/internal";
import { isMissing, isMissingNumber, parseNumber, type TableCell } from "./cells";
import { type Column, findColumn } from "./columns";
import { createCellError } from "./errors";
import type { Table } from "./table";

const SAMPLE_ROW_COUNT = 100;
/** Lists of varying length, such as those of tags, are not vectors. */
const MIN_EQUAL_LENGTH_FRACTION = 0.9;

/** Returns the elements, with NaN for a missing one, or undefined if the cell is not a list of numbers. */
function parseVector(cell: TableCell): number[] | undefined {
  if (typeof cell !== "string" || !cell.startsWith("[") || !cell.endsWith("]") || cell.length === 2) return undefined;
  const items = cell
    .slice(1, -1)
    .trim()
    .split(cell.includes(",") ? "," : /\s+/);
  const values = items.map((item) => parseNumber(item.trim(), "."));
  return values.every((value, i) => Number.isFinite(value) || isMissingNumber(items[i].trim())) ? values : undefined;
}

function isMissingVector({ missingValues }: Table<TableCell>, cell: TableCell): boolean {
  return cell === "[]" || isMissingNumber(cell) || isMissing(cell, missingValues);
}

/** Returns the length of the vectors in a column, or undefined if it holds anything else. */
export function findVectorLength(table: Table<TableCell>, columnIndex: number): number | undefined {
  const lengths: number[] = [];
  for (let row = 0; row < table.rows.length && lengths.length < SAMPLE_ROW_COUNT; row++) {
    const cell = table.rows[row][columnIndex];
    if (!isMissingVector(table, cell)) lengths.push(parseVector(cell)?.length ?? 0);
  }
  const median = lengths.sort((a, b) => a - b)[lengths.length >> 1];
  const equalCount = lengths.filter((length) => length === median).length;
  return median > 0 && equalCount >= MIN_EQUAL_LENGTH_FRACTION * lengths.length ? median : undefined;
}

/** Returns a column of vectors of `length` elements as a matrix, with NaN for a missing value. */
export function readVectorColumn(table: Table<TableCell>, columnIndex: number, length: number): Matrix<Float64Array> {
  const matrix = createMatrix(table.rows.length, length);
  for (const [rowIndex, { [columnIndex]: cell }] of table.rows.entries()) {
    const values = isMissingVector(table, cell) ? new Array(length).fill(Number.NaN) : parseVector(cell);
    if (values?.length !== length) {
      const problem = `must be a vector of ${length} numbers${values ? `; got ${values.length}` : ""}`;
      throw createCellError(
        values ? "dimension-mismatch" : "invalid-number",
        { table, rowIndex, columnIndex },
        problem,
      );
    }
    matrix.data.set(values, rowIndex * length);
  }
  return matrix;
}

/** Returns a column whose cells are like [0.1, 0.9] as a matrix, with NaN for a missing value. */
export function vectorColumn(
  table: Table<TableCell>,
  column: Column,
  ...extraArguments: never[]
): Matrix<Float64Array> {
  checkNoOptions("vectorColumn", extraArguments);
  const columnIndex = findColumn(table, column);
  const firstCell = table.rows.find((cells) => !isMissingVector(table, cells[columnIndex]))?.[columnIndex] ?? "";
  return readVectorColumn(
    table,
    columnIndex,
    findVectorLength(table, columnIndex) ?? parseVector(firstCell)?.length ?? 1,
  );
}
