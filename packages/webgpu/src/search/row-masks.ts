// The rows of a segment that a search may return, after tombstones, `include` and `exclude`.
import {
  ABSENT,
  acquireMask,
  type BatchIdFilter,
  createRange,
  getQueryFilter,
  isUniformFilter,
  listAllowedRows,
  releaseMask,
  SegmentEntry,
  toggleBit,
  type VectorStorage,
} from "@knnkit/indexes/internal";

/** Bitsets over the rows of a segment, in storage order. */
export interface RowMasks {
  readonly words: Uint32Array<ArrayBuffer>;
  /** The number of words for each query, or 0 if all have the same bitset. */
  readonly stride: number;
}

/** The filter of one search on one segment, which later updates of the index do not change. */
export class RowFilter {
  /** A copy of the segment's entry, with its ids and its tombstones. */
  readonly entry: SegmentEntry<unknown>;

  /** `filter` must be a private copy. */
  constructor(
    { segment, ids, firstId, liveBits, liveCount: live }: SegmentEntry<unknown>,
    private readonly storage: VectorStorage,
    private readonly filter: BatchIdFilter | undefined,
  ) {
    this.entry = Object.assign(new SegmentEntry(segment, ids ?? firstId), { liveBits: liveBits?.slice(), live });
  }

  /** Whether all queries allow the same rows. */
  get isUniform(): boolean {
    return isUniformFilter(this.filter);
  }

  private get allowsAllRows(): boolean {
    return !this.filter && !this.entry.liveBits;
  }

  /** The masks of the queries with these indices in the batch. Undefined if all rows are allowed. */
  createMasks(queryIndices: Uint32Array): RowMasks | undefined {
    if (this.allowsAllRows) return undefined;
    const { storage, isUniform } = this;
    const wordCount = Math.ceil(storage.size / 32);
    const maskCount = isUniform ? 1 : queryIndices.length;
    const words = new Uint32Array(maskCount * wordCount);
    for (let i = 0; i < maskCount; i++) {
      const target = words.subarray(i * wordCount);
      this.withLocalIdMask(queryIndices[i], (bits, count) => {
        if (storage.idsOffset === ABSENT) target.set(bits);
        else for (const row of listAllowedRows(storage, bits, count)) toggleBit(target, row);
      });
    }
    return { words, stride: isUniform ? 0 : wordCount };
  }

  /** The rows that the query with this index in the batch allows. */
  listRows(queryIndex: number): Uint32Array {
    if (this.allowsAllRows) return createRange(0, this.storage.size);
    return this.withLocalIdMask(queryIndex, (bits, count) => listAllowedRows(this.storage, bits, count));
  }

  private withLocalIdMask<Result>(queryIndex: number, use: (bits: Uint32Array, count: number) => Result): Result {
    const mask = acquireMask(this.entry, getQueryFilter(this.filter ?? {}, queryIndex));
    try {
      return use(mask.bits, mask.count);
    } finally {
      releaseMask(this.entry, mask);
    }
  }
}
