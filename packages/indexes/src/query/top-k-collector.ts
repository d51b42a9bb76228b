// The last stage of every search. The collector takes exact distances, and applies k, the radius and the tie rule.
//
// It appends each candidate that precedes the last known k-th neighbor, and sorts only periodically. Kernels deliver
// candidates nearly in order, which the sort handles in linear time.
import { sortNeighbors } from "./sort-neighbors";

const INITIAL_CAPACITY = 64;
/** Buffers beyond this many entries are not kept for the next search. */
const MAX_RETAINED_CAPACITY = 4096;
/** Greater than every id. */
const NO_ID = 1_000_000_000;

/** The search parameters that a collector applies. */
export interface ResultLimits {
  /** The maximum number of neighbors, or Infinity. */
  readonly k: number;
  /** See `SearchParameters`. Default: 0. */
  readonly maxTiedCount?: number;
  /** The maximum distance of a neighbor. */
  readonly radius: number;
  /** Whether the neighbors are only counted. */
  readonly countOnly: boolean;
}

/** The nearest points added so far for one query. */
export class TopKCollector {
  /** The ids. After `finish`, the first `count` are the result. */
  ids: Uint32Array = new Uint32Array(INITIAL_CAPACITY);
  /** The distances that correspond to `ids`. */
  distances: Float64Array = new Float64Array(INITIAL_CAPACITY);
  /** The number of points held. */
  count = 0;
  /** No point farther than this can be part of the result. */
  maxResultDistance: number = Infinity;
  private maxResultId: number = NO_ID;
  private k: number = NO_ID;
  private maxTiedCount = 0;
  private countOnly = false;
  private isSorted = true;

  /** Starts a new query. */
  reset({ k, maxTiedCount = 0, radius, countOnly }: ResultLimits): void {
    this.count = 0;
    // A small integer keeps the comparisons with it cheap.
    this.k = k < NO_ID ? k | 0 : NO_ID;
    this.maxTiedCount = maxTiedCount;
    this.isSorted = true;
    this.countOnly = countOnly;
    this.maxResultDistance = radius;
    this.maxResultId = NO_ID;
  }

  /** Adds one point that has passed the filter. No point may be added twice. */
  addCandidate(id: number, distance: number): void {
    if (distance > this.maxResultDistance || (distance === this.maxResultDistance && id > this.maxResultId)) return;
    const index = this.count++;
    if (this.countOnly) return;
    this.ids[index] = id;
    this.distances[index] = distance;
    this.isSorted = false;
    if (this.count === this.ids.length) this.ensureCapacity();
  }

  /**
   * Adds `count` points. Their distances are in `f64` from `distancesIndex`, and their rows in `u32` from `rowsIndex`.
   * The id of each row is in `u32` from `idsIndex`; if that is negative, the row is the id.
   */
  addCandidates(
    f64: Float64Array,
    distancesIndex: number,
    u32: Uint32Array,
    rowsIndex: number,
    idsIndex: number,
    count: number,
  ): void {
    if (this.countOnly) {
      for (let i = 0; i < count; i++) this.count += Number(f64[distancesIndex + i] <= this.maxResultDistance);
      return;
    }
    if (this.count + count >= this.ids.length) this.resize(2 * (this.count + count));
    const { ids, distances, maxResultDistance } = this;
    let index = this.count;
    // Strictly increasing distances need no sort, and no tie rule.
    let previousDistance = index === 0 ? -Infinity : Infinity;
    let isSorted = true;
    for (let i = 0; i < count; i++) {
      const distance = f64[distancesIndex + i];
      if (distance > maxResultDistance) continue;
      const row = u32[rowsIndex + i];
      ids[index] = idsIndex < 0 ? row : u32[idsIndex + row];
      distances[index++] = distance;
      if (distance <= previousDistance) isSorted = false;
      previousDistance = distance;
    }
    this.isSorted &&= isSorted;
    this.count = index;
  }

  /** Lowers `maxResultDistance` to the k-th distance, if there are k points. */
  updateThreshold(): void {
    if (this.count >= this.k) this.finish();
  }

  /** Sorts the result and truncates it to k and the ties that it keeps. More points may still be added afterwards. */
  finish(): void {
    if (this.countOnly) return;
    if (!this.isSorted) sortNeighbors(this.ids, this.distances, this.count);
    this.isSorted = true;
    if (this.count < this.k) return;
    const { distances, maxTiedCount } = this;
    let count = this.k;
    this.maxResultDistance = distances[count - 1];
    while (count < maxTiedCount && count < this.count && distances[count] === distances[count - 1]) count++;
    this.count = count;
    this.maxResultId = count < maxTiedCount ? NO_ID : this.ids[count - 1];
  }

  /** Removes the point `id` from a finished result, and keeps at most `k` of the others. */
  excludeId(id: number, k: number): void {
    const { ids, distances } = this;
    let keptCount = 0;
    for (let i = 0; i < this.count; i++) {
      ids[keptCount] = ids[i];
      distances[keptCount] = distances[i];
      keptCount += Number(ids[i] !== id);
    }
    this.count = Math.min(keptCount, k);
  }

  /** Copies a finished result into two arrays, from `start`. */
  copyTo(ids: Uint32Array, distances: Float64Array, start: number): void {
    const { ids: sourceIds, distances: sourceDistances, count } = this;
    for (let i = 0; i < count; i++) {
      ids[start + i] = sourceIds[i];
      distances[start + i] = sourceDistances[i];
    }
  }

  /** Releases the buffers of a large result. */
  shrink(): void {
    if (this.ids.length <= MAX_RETAINED_CAPACITY) return;
    this.count = 0;
    this.resize(INITIAL_CAPACITY);
  }

  private ensureCapacity(): void {
    if (this.count >= 2 * Math.max(this.k, this.maxTiedCount)) this.finish();
    else this.resize(2 * this.count);
  }

  private resize(capacity: number): void {
    const ids = new Uint32Array(capacity);
    const distances = new Float64Array(capacity);
    this.copyTo(ids, distances, 0);
    this.ids = ids;
    this.distances = distances;
  }
}
