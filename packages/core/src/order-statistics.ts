// Quantiles by quickselect, ranks by a bucket sort, and binary search.

/** Ranges up to this length are sorted. */
const MAX_SORTED_LENGTH = 32;
/** At this recursion depth a range is sorted, which bounds the cost of unbalanced pivots. */
const MAX_DEPTH = 64;
const MEAN_BUCKET_SIZE = 2;
const MAX_INSERTION_SORT_LENGTH = 16;

/** Interpolates `sorted` linearly at the fractional index `position`. */
export function interpolateSorted(sorted: Float64Array, position: number): number {
  const index = Math.floor(position);
  return position === index ? sorted[index] : sorted[index] + (sorted[index + 1] - sorted[index]) * (position - index);
}

/** Computes the linearly interpolated quantiles at `probabilities`, in linear time. It reorders `values`. */
export function computeQuantiles(values: Float64Array, probabilities: readonly number[]): number[] {
  const positions = probabilities.map((probability) => probability * (values.length - 1));
  const ranks = positions.flatMap((position) => [Math.floor(position), Math.ceil(position)]);
  selectRanks(values, ranks, 0, values.length, MAX_DEPTH);
  return positions.map((position) => interpolateSorted(values, position));
}

/** The element of `values` that has this `fraction` of them below it, without interpolation. `values` is not modified. */
export function computeQuantile(values: ArrayLike<number>, fraction: number): number {
  const copy = new Float64Array(values);
  const rank = Math.min(Math.floor(fraction * copy.length), copy.length - 1);
  selectRanks(copy, [rank], 0, copy.length, MAX_DEPTH);
  return copy[rank];
}

/** Reorders `start..end` so that each index in `ranks` holds the value that it would hold after sorting. */
function selectRanks(values: Float64Array, ranks: readonly number[], start: number, end: number, depth: number): void {
  if (!ranks.some((rank) => rank >= start && rank < end)) return;
  if (end - start <= MAX_SORTED_LENGTH || depth === 0) {
    values.subarray(start, end).sort();
    return;
  }
  const [a, b, c] = [1, 2, 3].map((quarter) => values[start + Math.floor(((end - start) * quarter) / 4)]);
  const pivot = Math.max(Math.min(a, b), Math.min(Math.max(a, b), c));
  const split = partitionRange(values, start, end, pivot, false);
  selectRanks(values, ranks, start, split, depth - 1);
  // If the pivot is the minimum, its copies are excluded, so that repeated values cost one pass.
  selectRanks(values, ranks, split > start ? split : partitionRange(values, start, end, pivot, true), end, depth - 1);
}

/** Moves the values below `pivot`, or with `matchEqual` equal to it, to the front. Branchless code is 3× faster here. */
function partitionRange(values: Float64Array, start: number, end: number, pivot: number, matchEqual: boolean): number {
  let split = start;
  for (let index = start; index < end; index++) {
    const value = values[index];
    values[index] = values[split];
    values[split] = value;
    split += matchEqual ? Number(value === pivot) : Number(value < pivot);
  }
  return split;
}

/**
 * Sorts the indices of `keys` by key, then by `compareTies`, then by index, and returns those at the ascending `ranks`,
 * by default all. Only the buckets that hold a rank are sorted. Differences of keys must be finite.
 */
export function orderByKey(
  keys: Float64Array,
  compareTies?: (a: number, b: number) => number,
  ranks?: Uint32Array,
): Uint32Array {
  let [min, max] = [Infinity, -Infinity];
  for (let i = 0; i < keys.length; i++) {
    if (keys[i] < min) min = keys[i];
    if (keys[i] > max) max = keys[i];
  }
  const lastBucket = Math.floor(keys.length / MEAN_BUCKET_SIZE);
  const range = max - min || 1;
  const buckets = new Uint32Array(keys.length);
  const offsets = new Uint32Array(lastBucket + 2);
  for (let i = 0; i < keys.length; i++) {
    buckets[i] = ((keys[i] - min) / range) * lastBucket;
    offsets[buckets[i]]++;
  }
  for (let bucket = 1; bucket < offsets.length; bucket++) offsets[bucket] += offsets[bucket - 1];
  const order = new Uint32Array(keys.length);
  for (let i = keys.length - 1; i >= 0; i--) order[--offsets[buckets[i]]] = i;

  const compare = (a: number, b: number): number => keys[a] - keys[b] || (compareTies?.(a, b) ?? 0);
  for (let i = 0, sortedEnd = 0; i < (ranks ?? order).length; i++) {
    const rank = ranks ? ranks[i] : i;
    if (rank < sortedEnd) continue;
    const bucket = buckets[order[rank]];
    sortedEnd = offsets[bucket + 1];
    sortRange(order, offsets[bucket], sortedEnd, compare);
  }
  return ranks ? ranks.map((rank) => order[rank]) : order;
}

function sortRange(order: Uint32Array, start: number, end: number, compare: (a: number, b: number) => number): void {
  if (end - start > MAX_INSERTION_SORT_LENGTH) {
    order.subarray(start, end).sort(compare);
    return;
  }
  for (let i = start + 1; i < end; i++) {
    const index = order[i];
    let j = i;
    for (; j > start && compare(order[j - 1], index) > 0; j--) order[j] = order[j - 1];
    order[j] = index;
  }
}

/** Returns the index of the first value that fails `predicate`, which must also fail for all later values. */
export function findPartitionPoint(sorted: ArrayLike<number>, predicate: (value: number) => boolean): number {
  let low = 0;
  for (let high = sorted.length; low < high; ) {
    const middle = (low + high) >>> 1;
    if (predicate(sorted[middle])) low = middle + 1;
    else high = middle;
  }
  return low;
}
