// Sorts neighbors by distance and then by id. A counting sort into buckets of distance puts them nearly in order without
// a comparison to mispredict, and an insertion sort finishes. If a bucket is large, a merge sort does, in n log n at worst.

/** Runs up to this long are sorted by insertion. */
const MAX_INSERTION_LENGTH = 32;
/** Up to this many neighbors, the counting sort costs more than it saves. */
const MAX_UNBUCKETED_COUNT = 12;
/** The capacity of the scratch arrays that are reused between calls. */
const SCRATCH_CAPACITY = 4096;

const scratchIds = /* @__PURE__ */ new Uint32Array(SCRATCH_CAPACITY);
const scratchDistances = /* @__PURE__ */ new Float64Array(SCRATCH_CAPACITY);

const scratchBucketEnds = /* @__PURE__ */ new Uint32Array(SCRATCH_CAPACITY);

/** The tie rule: whether a neighbor comes before another. */
function precedes(distance: number, id: number, otherDistance: number, otherId: number): boolean {
  return distance < otherDistance || (distance === otherDistance && id < otherId);
}

function sortByInsertion(ids: Uint32Array, distances: Float64Array, start: number, end: number): void {
  for (let i = start + 1; i < end; i++) {
    const id = ids[i];
    const distance = distances[i];
    let index = i;
    for (; index > start && precedes(distance, id, distances[index - 1], ids[index - 1]); index--) {
      ids[index] = ids[index - 1];
      distances[index] = distances[index - 1];
    }
    ids[index] = id;
    distances[index] = distance;
  }
}

function mergeRuns(ids: Uint32Array, distances: Float64Array, start: number, middle: number, end: number): void {
  if (precedes(distances[middle - 1], ids[middle - 1], distances[middle], ids[middle])) return;
  const length = middle - start;
  const leftIds = length > SCRATCH_CAPACITY ? new Uint32Array(length) : scratchIds;
  const leftDistances = length > SCRATCH_CAPACITY ? new Float64Array(length) : scratchDistances;
  for (let i = 0; i < length; i++) {
    leftIds[i] = ids[start + i];
    leftDistances[i] = distances[start + i];
  }
  for (let left = 0, right = middle, index = start; left < length; index++) {
    if (right < end && precedes(distances[right], ids[right], leftDistances[left], leftIds[left])) {
      ids[index] = ids[right];
      distances[index] = distances[right++];
    } else {
      ids[index] = leftIds[left];
      distances[index] = leftDistances[left++];
    }
  }
}

function sortByMerging(ids: Uint32Array, distances: Float64Array, start: number, end: number): void {
  if (end - start <= MAX_INSERTION_LENGTH) {
    sortByInsertion(ids, distances, start, end);
    return;
  }
  const middle = (start + end) >>> 1;
  sortByMerging(ids, distances, start, middle);
  sortByMerging(ids, distances, middle, end);
  mergeRuns(ids, distances, start, middle, end);
}

/** Runs the counting sort. Returns a number from the size of the largest bucket up to twice that. */
function sortIntoBuckets(ids: Uint32Array, distances: Float64Array, count: number): number {
  const sourceIds = count > SCRATCH_CAPACITY ? new Uint32Array(count) : scratchIds;
  const sourceDistances = count > SCRATCH_CAPACITY ? new Float64Array(count) : scratchDistances;
  const bucketEnds = count > SCRATCH_CAPACITY ? new Uint32Array(count) : scratchBucketEnds;
  let minDistance = Infinity;
  let maxDistance = -Infinity;
  for (let i = 0; i < count; i++) {
    const distance = distances[i];
    sourceIds[i] = ids[i];
    sourceDistances[i] = distance;
    bucketEnds[i] = 0;
    if (distance < minDistance) minDistance = distance;
    if (distance > maxDistance) maxDistance = distance;
  }
  const scale = (count - 0.5) / (maxDistance - minDistance);
  if (!(scale > 0 && scale < Infinity)) return count;
  for (let i = 0; i < count; i++) bucketEnds[((sourceDistances[i] - minDistance) * scale) | 0]++;
  let maxBucketSize = 0;
  for (let i = 0, total = 0; i < count; i++) {
    maxBucketSize |= bucketEnds[i];
    total += bucketEnds[i];
    bucketEnds[i] = total;
  }
  for (let i = count - 1; i >= 0; i--) {
    const index = --bucketEnds[((sourceDistances[i] - minDistance) * scale) | 0];
    ids[index] = sourceIds[i];
    distances[index] = sourceDistances[i];
  }
  return maxBucketSize;
}

/** Sorts the first `count` neighbors in place. */
export function sortNeighbors(ids: Uint32Array, distances: Float64Array, count: number): void {
  if (count <= MAX_UNBUCKETED_COUNT || sortIntoBuckets(ids, distances, count) < 2 * MAX_INSERTION_LENGTH)
    sortByInsertion(ids, distances, 0, count);
  else sortByMerging(ids, distances, 0, count);
}
