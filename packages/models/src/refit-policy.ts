// When to re-estimate what `partialFit` cannot update incrementally: transformers, a covariance, or k.

/** Up to this many rows, estimates change quickly and a refit is cheap, so every new row makes one due. */
const SMALL_ROW_COUNT = 256;
/** Geometric growth bounds the total cost of all refits by 11 times that of the last. */
const GROWTH_FACTOR = 1.1;

/** Whether estimates from `fittedRowCount` rows are out of date at `rowCount` rows. */
export function isRefitDue(rowCount: number, fittedRowCount: number): boolean {
  return rowCount > fittedRowCount && (rowCount <= SMALL_ROW_COUNT || rowCount >= GROWTH_FACTOR * fittedRowCount);
}
