// A fixed-width code for any number of categories. Each category gets a unit vector of 32 pseudo-random signs, so two
// categories are about √2 apart, as under one-hot encoding. Saved encoders depend on these exact codes.

import type { Matrix } from "@knnkit/core";
import { computeDigest } from "../digest";
import { type Category, getCategoryIndices } from "./cells";

/** The number of columns of a code. */
export const HASH_WIDTH = 32;

/** Mixes an index with MurmurHash3's finalizer. It is a bijection, so no two categories have the same code. */
function hashIndex(index: number): number {
  let hash = index + 1;
  hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
  hash = Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35);
  return hash ^ (hash >>> 16);
}

/** The form in which a hashed category is listed. */
export function digestCategory(category: Category): Category {
  return category === null ? null : computeDigest(category);
}

/** Writes the code of each cell whose digest is in `digests`, from `firstColumn` on. */
export function writeHashCodes(
  cells: readonly Category[],
  digests: readonly Category[],
  { data, cols }: Matrix,
  firstColumn: number,
): void {
  const indices = getCategoryIndices(digests);
  const magnitude = 1 / Math.sqrt(HASH_WIDTH);
  for (let row = 0; row < cells.length; row++) {
    const index = indices.get(digestCategory(cells[row]));
    if (index === undefined) continue;
    const hash = hashIndex(index);
    const offset = row * cols + firstColumn;
    for (let bit = 0; bit < HASH_WIDTH; bit++) data[offset + bit] = (2 * ((hash >>> bit) & 1) - 1) * magnitude;
  }
}
