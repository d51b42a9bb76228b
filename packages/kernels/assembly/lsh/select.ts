// Selects the lowest of many distance estimates.
//
//   candidate:  | index in the row list, or row u32 | estimate f32 |     compared as a u64, so no two are equal

/** Offset in a candidate, float32: its distance estimate. */
export const CANDIDATE_ESTIMATE = 4;
/** Candidates accumulate up to this many times the number that is kept, before the rest are dropped. */
export const BUFFER_SIZE_FACTOR = 3;

/** Quickselect: moves the `keptCount` lowest of `count` candidates to the front, their highest last. Returns how many. */
export function selectLowest(candidates: usize, count: i32, keptCount: i32): i32 {
  if (count <= keptCount) return count;
  const target = candidates + ((keptCount - 1) << 3);
  let low = candidates;
  let high = candidates + ((count - 1) << 3);
  while (low < high) {
    const middle = low + (((high - low) >> 4) << 3);
    const pivot = load<u64>(middle);
    store<u64>(middle, load<u64>(high));
    let split = low;
    for (let address = low; address < high; address += 8) {
      const value = load<u64>(address);
      store<u64>(address, load<u64>(split));
      store<u64>(split, value);
      split += ((value < pivot) as usize) << 3;
    }
    store<u64>(high, load<u64>(split));
    store<u64>(split, pivot);
    if (split === target) break;
    if (split < target) low = split + 8;
    else high = split - 8;
  }
  return keptCount;
}

/**
 * Merges the estimates from index `start` up to `end` into `candidates`, which hold the `keptCount` lowest of the earlier
 * ones. Returns the new number of candidates.
 */
export function mergeLowest(estimates: usize, start: i32, end: i32, candidates: usize, keptCount: i32): i32 {
  let count = min(start, keptCount);
  let threshold = start > keptCount ? load<u32>(candidates + ((count - 1) << 3), CANDIDATE_ESTIMATE) : u32.MAX_VALUE;
  for (let index = start; index < end; index++) {
    const estimate = load<u32>(estimates + (index << 2));
    if (estimate > threshold) continue;
    store<u64>(candidates + (count++ << 3), ((estimate as u64) << 32) | (index as u64));
    if (count < BUFFER_SIZE_FACTOR * keptCount) continue;
    count = selectLowest(candidates, count, keptCount);
    threshold = load<u32>(candidates + ((count - 1) << 3), CANDIDATE_ESTIMATE);
  }
  return selectLowest(candidates, count, keptCount);
}
