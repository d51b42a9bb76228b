// Validation of table cells, and lists of categories.
import {
  assertValidField,
  compareLabels,
  createDimensionError,
  createValueError,
  isLabel,
} from "@knnkit/core/internal";
import type { SavedCategory } from "../serialization/schema";

/** One cell. Null, undefined, NaN and the empty string are missing. */
export type Cell = string | number | boolean | Date | null | undefined;

/** Rows of cells. */
export type CellRows = readonly ArrayLike<Cell>[];

/** A category. Null stands for a missing cell, and a date is represented by its time in milliseconds. */
export type Category = string | number | boolean | null;

/** Validates a cell and returns it as a primitive. The other arguments locate it in an error. */
export function readCell(cell: unknown, parameter: string, row: number, column: string | number): Category {
  if (typeof cell === "string") return cell === "" ? null : cell;
  if (isLabel(cell)) return cell;
  if (cell === null || cell === undefined || Number.isNaN(cell)) return null;
  if (cell instanceof Date && !Number.isNaN(cell.getTime())) return cell.getTime();
  const expectation = "a string, a finite number, a boolean, a valid date or null";
  throw createValueError({ parameter, row, column }, expectation, cell, "number");
}

/** Throws unless `entries` is an array whose entries all have the given type. */
export function checkEntries(parameter: string, entries: readonly unknown[], type: "object" | "string"): void {
  if (!Array.isArray(entries)) throw createValueError(parameter, `an array of ${type}s`, entries);
  const row = entries.findIndex((entry) => typeof entry !== type || entry === null);
  if (row >= 0) throw createValueError({ parameter, row }, type === "object" ? "an object" : "a string", entries[row]);
}

/** Validates rows of `columnCount` cells, by default as many as the first row has, and returns their columns. */
export function readCellColumns(rows: CellRows, columnCount?: number): Category[][] {
  checkEntries("rows", rows, "object");
  const expectedCount = columnCount ?? rows[0]?.length ?? 0;
  const row = rows.findIndex(({ length }) => length !== expectedCount);
  if (row >= 0) {
    const location = { parameter: "rows", row };
    if (typeof rows[row].length !== "number") throw createValueError(location, "an array of cells", rows[row]);
    throw createDimensionError(location, expectedCount, rows[row].length);
  }
  return Array.from({ length: expectedCount }, (_, j) => rows.map((cells, i) => readCell(cells[j], "rows", i, j)));
}

/** Orders booleans, numbers and strings, each ascending, and then null. */
export function compareCategories(a: Category, b: Category): number {
  return a === null || b === null ? Number(a === null) - Number(b === null) : compareLabels(a, b);
}

/** Returns the distinct cells by descending frequency. Ties follow `compareCategories`, not the row order. */
export function rankCategories(cells: readonly Category[]): Category[] {
  const counts = new Map<Category, number>();
  for (const cell of cells) counts.set(cell, (counts.get(cell) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1] || compareCategories(a[0], b[0])).map(([category]) => category);
}

/** Validates a saved list of at least `minLength` distinct categories. */
export function validateCategories(categories: readonly SavedCategory[], minLength = 1): readonly Category[] {
  const areCells = Array.isArray(categories) && categories.every((cell) => cell === null || isLabel(cell));
  const isValid = areCells && categories.length >= minLength && new Set(categories).size === categories.length;
  assertValidField(isValid, "a list of categories");
  return categories;
}

const indexCache = new WeakMap<readonly Category[], Map<Category, number>>();

/** Maps each category to its index in `categories`. The result is cached, so the list must never change. */
export function getCategoryIndices(categories: readonly Category[]): ReadonlyMap<Category, number> {
  const indices = indexCache.get(categories) ?? new Map(categories.map((category, index) => [category, index]));
  indexCache.set(categories, indices);
  return indices;
}

/** Counts the distinct cells that are not in `categories`. */
export function countUnknownCategories(cells: readonly Category[], categories: readonly Category[]): number {
  const indices = getCategoryIndices(categories);
  return new Set(cells.filter((cell) => !indices.has(cell))).size;
}
