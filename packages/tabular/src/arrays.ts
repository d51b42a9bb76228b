// Selection and counting on plain arrays.

/** Returns the items at `indices`. */
export function takeItems<Item>(items: ArrayLike<Item>, indices: ArrayLike<number>): Item[] {
  const selected = new Array<Item>(indices.length);
  for (let i = 0; i < indices.length; i++) selected[i] = items[indices[i]];
  return selected;
}

/** Counts each distinct value, in order of first occurrence. */
export function countValues<Value>(values: Iterable<Value>): Map<Value, number> {
  const counts = new Map<Value, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return counts;
}

/** Returns the minimum and the maximum of `values`, ignoring NaN. */
export function computeRange(values: Float64Array): [min: number, max: number] {
  let [min, max] = [Infinity, -Infinity];
  for (const value of values) {
    if (value < min) min = value;
    if (value > max) max = value;
  }
  return [min, max];
}

/** The arithmetic mean of `values`. */
export function computeMean(values: Float64Array): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}
