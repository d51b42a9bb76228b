// Replaces the categories beyond an encoder's limit by their digests, in the rows that a pipeline saves for refitting.
// Such a category can only become one of the most frequent by occurring again, which supplies its value.
import type { Label } from "@knnkit/core";
import { computeDigest, isDigest } from "../digest";
import { type Category, rankCategories, readCell } from "./cells";

type Row = Record<string, unknown>;

function copyRows(rows: readonly object[]): Row[] {
  return rows.map((row) => (Array.isArray(row) || ArrayBuffer.isView(row) ? Array.from(row as []) : { ...row }) as Row);
}

function readCategories(rows: readonly object[], key: string): Category[] {
  return rows.map((row, i) => readCell(Object.hasOwn(row, key) ? (row as Row)[key] : null, "rows", i, key));
}

/** Copies records or arrays, with a digest for each cell under `keys` that is not among the `maxCount` most frequent. */
export function concealCategories(rows: readonly object[], keys: readonly string[], maxCount: number): object[] {
  const copies = copyRows(rows);
  for (const key of keys) {
    const cells = readCategories(rows, key);
    const rareCategories = new Set(rankCategories(cells).slice(maxCount));
    cells.forEach((cell, row) => {
      if (cell !== null && rareCategories.has(cell)) copies[row][key] = computeDigest(cell);
    });
  }
  return copies;
}

/** Replaces each digest by its category, if another row has that in the same column. `rows` is not modified. */
export function revealCategories(rows: readonly object[]): readonly object[] {
  const keys = new Set(rows.flatMap((row) => Object.keys(row).filter((key) => isDigest((row as Row)[key]))));
  if (keys.size === 0) return rows;
  const copies = copyRows(rows);
  for (const key of keys) {
    const cells = readCategories(rows, key);
    const categories = [...new Set(cells)].filter((cell): cell is Label => cell !== null && !isDigest(cell));
    const categoryByDigest = new Map<Category, Label>(categories.map((cell) => [computeDigest(cell), cell]));
    cells.forEach((cell, row) => {
      if (categoryByDigest.has(cell)) copies[row][key] = categoryByDigest.get(cell);
    });
  }
  return copies;
}
