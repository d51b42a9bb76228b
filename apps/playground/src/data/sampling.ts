import { createRandom } from "@knnkit/core";

/** The maximum number of plotted rows. */
export const MAX_POINT_COUNT = 5000;
/** A sample has at least this many rows of each class, or all of them. */
export const MIN_ROWS_PER_CLASS = 20;

/** Samples up to `MAX_POINT_COUNT` of `rows` at random, but includes `MIN_ROWS_PER_CLASS` of each class first. */
export function sampleRows(rows: readonly number[], getClass: (row: number) => unknown): readonly number[] {
  if (rows.length <= MAX_POINT_COUNT) return rows;
  const shuffledRows = Array.from(createRandom().permutation(rows.length), (index) => rows[index]);
  const reservedRows = [...Map.groupBy(shuffledRows, getClass).values()].flatMap((classRows) =>
    classRows.slice(0, MIN_ROWS_PER_CLASS),
  );
  return [...new Set([...reservedRows, ...shuffledRows])].slice(0, MAX_POINT_COUNT);
}
