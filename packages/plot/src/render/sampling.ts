import { createRandom } from "@knnkit/core";

/** More dots than this overlap, and only increase the file size. */
export const MAX_DOT_COUNT = 2000;

/** Returns the indices of the rows to draw: all of them, or a seeded sample of `MAX_DOT_COUNT`. */
export function sampleRowIndices(rowCount: number): number[] {
  if (rowCount > MAX_DOT_COUNT) return Array.from(createRandom().sample(rowCount, MAX_DOT_COUNT));
  return Array.from({ length: rowCount }, (_, row) => row);
}
