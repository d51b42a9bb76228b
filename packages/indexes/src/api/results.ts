import { checkInteger } from "@knnkit/core";

/** The neighbors of one query, nearest first. */
export interface Neighbors {
  /** Their ids. */
  readonly ids: Uint32Array;
  /** Their distances from the query. */
  readonly distances: Float64Array;
}

/** The neighbors of many queries. Those of query `i` are at the indices from `offsets[i]` up to `offsets[i + 1]`. */
export class NeighborBatch implements Iterable<Neighbors> {
  /** The number of queries. */
  readonly length: number;

  /** Wraps the three arrays without copying them. */
  constructor(
    /** The start of each query's neighbors, followed by the total count. */
    readonly offsets: Uint32Array,
    /** All the ids, in query order. */
    readonly ids: Uint32Array,
    /** All the distances, in query order. */
    readonly distances: Float64Array,
  ) {
    this.length = offsets.length - 1;
  }

  /** The neighbors of one query, as views of the batch's arrays. A negative number counts from the end. */
  at(query: number): Neighbors {
    const i = checkInteger("query", query, -this.length, this.length - 1) + (query < 0 ? this.length : 0);
    const start = this.offsets[i];
    const end = this.offsets[i + 1];
    return { ids: this.ids.subarray(start, end), distances: this.distances.subarray(start, end) };
  }

  /** Yields the neighbors of each query. */
  *[Symbol.iterator](): Iterator<Neighbors> {
    for (let i = 0; i < this.length; i++) yield this.at(i);
  }
}
