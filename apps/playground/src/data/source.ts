// A table to plot, and the choice of its columns.
import type { Task } from "@knnkit/core";
import { createRangeError } from "@knnkit/core/internal";
import { findNumericColumns, parseNumberColumn, type Table, type TableCell, textColumn } from "@knnkit/datasets";
import { inferTask } from "@knnkit/models/internal";

/** The maximum number of classes. Colors are hard to distinguish well before it. */
export const MAX_CLASS_COUNT = 50;

/** What the menus need to know about a column. */
export interface ColumnInfo {
  readonly name: string;
  /** Whether most of its values are numbers. */
  readonly isNumeric: boolean;
  /** The number of distinct non-missing values. */
  readonly distinctCount: number;
}

/** A built-in data set or a parsed file. */
export interface Source {
  readonly table: Table<TableCell>;
  readonly columns: readonly ColumnInfo[];
  readonly credit?: string;
}

/** The indices of the plotted columns, and how the target is interpreted. */
export interface ColumnSelection {
  readonly x: number;
  readonly y: number;
  readonly target: number;
  readonly task: Task;
}

/** Describes the columns of `table`. */
export function createSource(table: Table<TableCell>, credit?: string): Source {
  const numericIndices = new Set(findNumericColumns(table));
  const columns = table.columns.map((name, index) => {
    const distinctValues = new Set(textColumn(table, index));
    distinctValues.delete(null);
    return { name, isNumeric: numericIndices.has(index), distinctCount: distinctValues.size };
  });
  return { table, columns, credit };
}

/** Returns the reason that `column` cannot be the target of `task`, if there is one. */
export function findTargetProblem({ isNumeric, distinctCount }: ColumnInfo, task: Task): string | undefined {
  if (distinctCount === 0) return "empty";
  if (task === "regression") return isNumeric ? undefined : "not numeric";
  return distinctCount > MAX_CLASS_COUNT ? `over ${MAX_CLASS_COUNT} classes` : undefined;
}

/** Infers the task for the column at `target`. */
export function inferColumnTask({ table, columns }: Source, target: number): Task {
  if (!columns[target].isNumeric) return "classification";
  return inferTask(parseNumberColumn(table, target).filter((value) => !Number.isNaN(value)));
}

function isRowCounter({ rows }: Table<TableCell>, index: number): boolean {
  return rows.every((cells, row) => Number(cells[index]) === Number(rows[0][index]) + row);
}

/**
 * Selects the initial columns among those not in `excludedIndices`. The target is the first text column with few
 * values, or else the last numeric one. The axes are the first numeric columns that do not merely count the rows.
 */
export function selectDefaultColumns(source: Source, excludedIndices: readonly number[] = []): ColumnSelection {
  const { table, columns } = source;
  const indices = [...columns.keys()].filter((index) => !excludedIndices.includes(index));
  const numericIndices = indices.filter((index) => columns[index].isNumeric);
  if (numericIndices.length < 2) {
    const message = `the plot needs 2 numeric columns; found ${numericIndices.length}`;
    throw createRangeError("too-few-columns", message);
  }
  const isClassColumn = (column: ColumnInfo): boolean =>
    !column.isNumeric && column.distinctCount > 1 && !findTargetProblem(column, "classification");
  const target = indices.find((index) => isClassColumn(columns[index])) ?? numericIndices[numericIndices.length - 1];
  const getPenalty = (index: number): number => (index === target ? 2 : Number(isRowCounter(table, index)));
  const [x, y] = numericIndices.toSorted((a, b) => getPenalty(a) - getPenalty(b));
  return { x, y, target, task: inferColumnTask(source, target) };
}
