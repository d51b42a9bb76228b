import type { Segment } from "./segment";

/** Whether bit `index` of a bitset is set. Bit `i` is bit `i & 31` of word `i >>> 5`. */
export function hasBit(bits: Uint32Array, index: number): boolean {
  return (bits[index >>> 5] & (1 << index)) !== 0;
}

/** Inverts bit `index` of a bitset. */
export function toggleBit(bits: Uint32Array, index: number): void {
  bits[index >>> 5] ^= 1 << index;
}

/** The ascending indices of the first `count` set bits. */
export function listSetBits(bits: Uint32Array, count: number): Uint32Array {
  const indices = new Uint32Array(count);
  for (let wordIndex = 0, listedCount = 0; listedCount < count && wordIndex < bits.length; wordIndex++) {
    for (let word = bits[wordIndex] | 0; word !== 0; word &= word - 1) {
      indices[listedCount++] = 32 * wordIndex + 31 - Math.clz32(word & -word);
    }
  }
  return indices;
}

/** Creates a bitset in which exactly the first `count` bits are set. */
export function createFullBitset(count: number): Uint32Array {
  const bits = new Uint32Array(Math.ceil(count / 32)).fill(0xffff_ffff);
  if (count % 32 > 0) bits[bits.length - 1] >>>= 32 - (count % 32);
  return bits;
}

/** A segment of an index, with the ids of its points and their tombstones. Ids ascend with local ids. */
export class SegmentEntry<Rows> {
  /** The points. */
  readonly segment: Segment<Rows>;
  /** The id of local id 0. */
  readonly firstId: number;
  /** The id of each local id, unless they are consecutive. */
  readonly ids: Uint32Array | undefined;
  /** A bitset of the local ids that are not removed, once one is. `remove` updates it in place. */
  liveBits: Uint32Array | undefined = undefined;
  /** The number of points that are not removed. */
  liveCount: number;
  /** The number of times that a search has evaluated a removed point. */
  tombstoneHitCount = 0;

  /** `ids` has the id of each point, or is the first of consecutive ids. */
  constructor(segment: Segment<Rows>, ids: Uint32Array | number) {
    this.segment = segment;
    this.liveCount = segment.size;
    this.firstId = typeof ids === "number" ? ids : ids[0];
    this.ids = typeof ids === "number" || ids[ids.length - 1] - ids[0] === ids.length - 1 ? undefined : ids;
  }

  /** The id of the point with this local id. */
  getId(localId: number): number {
    return this.ids ? this.ids[localId] : this.firstId + localId;
  }

  /** Whether the point with this local id is not removed. */
  isLive(localId: number): boolean {
    return !this.liveBits || hasBit(this.liveBits, localId);
  }

  /** The local id of the live point with this id, or −1. */
  findLocalId(id: number): number {
    const { ids } = this;
    let localId = id - this.firstId;
    if (ids) {
      localId = 0;
      for (let high = ids.length - 1; localId < high; ) {
        const middle = (localId + high) >>> 1;
        if (ids[middle] < id) localId = middle + 1;
        else high = middle;
      }
      if (ids[localId] !== id) return -1;
    }
    return localId >= 0 && localId < this.segment.size && this.isLive(localId) ? localId : -1;
  }

  /** Adds the tombstone of a live point. */
  markRemoved(localId: number): void {
    this.liveBits ??= createFullBitset(this.segment.size);
    toggleBit(this.liveBits, localId);
    this.liveCount--;
  }
}
