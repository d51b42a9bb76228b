// Combines tombstones, `include` and `exclude` into one bitset over the local ids of a segment.
//
// Each entry keeps its recent masks. The part that comes from tombstones and `IdSet`s is reused until one of them changes.
// Arrays of ids toggle single bits, which are toggled back when other arrays replace them. So a query costs time in
// proportion to the length of its arrays, and not to the size of the segment.
import type { IdFilter } from "../api/id-filter";
import { IdSet } from "../api/id-set";
import { createFullBitset, hasBit, type SegmentEntry, toggleBit } from "./segment-entry";

/** The local ids that a search may return. */
export interface SegmentMask {
  readonly bits: Uint32Array;
  /** The number of set bits. */
  count: number;
  /** Identifies the inputs of the reusable part. */
  readonly key: string;
  /** The local ids whose bits differ from the reusable part. */
  readonly toggledIds: number[];
  /** The filter whose arrays those bits come from. */
  filter: IdFilter;
  /** The allowed points as a segment of their own, once searches have justified it. See subset-segment.ts. */
  subset: SegmentEntry<unknown> | undefined;
  /** The estimated nanoseconds that `subset` would have saved so far. */
  forgoneSavings: number;
  /** The number of queries that `subset` has served. */
  subsetQueryCount: number;
}

const MAX_IDLE_MASK_COUNT = 32;

/** Least recently used first. A mask is taken out while it is in use, so a search inside a callback creates its own. */
const idleMasks = /* @__PURE__ */ new WeakMap<SegmentEntry<unknown>, { liveCount: number; masks: SegmentMask[] }>();

/** The entry's masks that are not in use. A removal discards them all. */
export function getIdleMasks(entry: SegmentEntry<unknown>): SegmentMask[] {
  let idle = idleMasks.get(entry);
  if (idle?.liveCount !== entry.liveCount) {
    idle = { liveCount: entry.liveCount, masks: [] };
    idleMasks.set(entry, idle);
  }
  return idle.masks;
}

function countBits(word: number): number {
  const pairs = word - ((word >>> 1) & 0x5555_5555);
  const nibbles = (pairs & 0x3333_3333) + ((pairs >>> 2) & 0x3333_3333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f_0f0f, 0x0101_0101) >>> 24;
}

/** The membership in `set` of the 32 local ids from `32 * wordIndex`, as bits. */
function readLocalWord({ words }: IdSet, { ids, firstId }: SegmentEntry<unknown>, wordIndex: number): number {
  if (!ids) {
    const [index, shift] = [(firstId >>> 5) + wordIndex, firstId & 31];
    return ((words[index] ?? 0) >>> shift) | (shift === 0 ? 0 : (words[index + 1] ?? 0) << (32 - shift));
  }
  let word = 0;
  for (let localId = 32 * wordIndex, end = Math.min(localId + 32, ids.length); localId < end; localId++) {
    if (hasBit(words, ids[localId])) word |= 1 << localId;
  }
  return word;
}

function createMask(entry: SegmentEntry<unknown>, { include, exclude }: IdFilter, key: string): SegmentMask {
  const bits = entry.liveBits?.slice() ?? createFullBitset(entry.segment.size);
  let count = 0;
  if (include instanceof Uint32Array) bits.fill(0);
  else {
    for (let i = 0; i < bits.length; i++) {
      if (include) bits[i] &= readLocalWord(include, entry, i);
      if (exclude instanceof IdSet) bits[i] &= ~readLocalWord(exclude, entry, i);
      count += countBits(bits[i]);
    }
  }
  return { bits, count, key, toggledIds: [], filter: {}, subset: undefined, forgoneSavings: 0, subsetQueryCount: 0 };
}

function toggleLocalId(mask: SegmentMask, localId: number): void {
  mask.count += hasBit(mask.bits, localId) ? -1 : 1;
  toggleBit(mask.bits, localId);
}

function assignIds(
  mask: SegmentMask,
  entry: SegmentEntry<unknown>,
  ids: Uint32Array,
  isAllowed: boolean,
  skippedIds?: IdSet,
): void {
  for (let i = 0; i < ids.length; i++) {
    const localId = entry.findLocalId(ids[i]);
    if (localId < 0 || hasBit(mask.bits, localId) === isAllowed || skippedIds?.has(ids[i])) continue;
    toggleLocalId(mask, localId);
    mask.toggledIds.push(localId);
  }
}

/** Whether two lists toggle the same bits: neither is an array, or they are equal arrays. */
function haveSameArray(first: IdFilter["include"], second: IdFilter["include"]): boolean {
  if (!(first instanceof Uint32Array && second instanceof Uint32Array)) {
    return !(first instanceof Uint32Array || second instanceof Uint32Array);
  }
  if (first.length !== second.length) return false;
  for (let i = 0; i < first.length; i++) if (first[i] !== second[i]) return false;
  return true;
}

/** The mask of `filter` for an entry. Pair it with `releaseMask` in a `finally`. */
export function acquireMask(entry: SegmentEntry<unknown>, filter: IdFilter): SegmentMask {
  const { include, exclude } = filter;
  const excludedSet = exclude instanceof IdSet ? exclude : undefined;
  const key = `${include instanceof Uint32Array ? "array" : include?.revision} ${excludedSet?.revision}`;
  const masks = getIdleMasks(entry);
  const index = masks.findLastIndex((mask) => mask.key === key);
  const mask = index >= 0 ? masks.splice(index, 1)[0] : createMask(entry, filter, key);
  if (haveSameArray(mask.filter.include, include) && haveSameArray(mask.filter.exclude, exclude)) return mask;
  for (const localId of mask.toggledIds) toggleLocalId(mask, localId);
  mask.toggledIds.length = 0;
  mask.filter = filter;
  mask.subset = undefined;
  mask.forgoneSavings = 0;
  if (include instanceof Uint32Array) assignIds(mask, entry, include, true, excludedSet);
  if (exclude instanceof Uint32Array) assignIds(mask, entry, exclude, false);
  return mask;
}

/** Keeps a mask for the entry's later searches. Release it before the index can change. */
export function releaseMask(entry: SegmentEntry<unknown>, mask: SegmentMask): void {
  const masks = getIdleMasks(entry);
  if (masks.push(mask) > MAX_IDLE_MASK_COUNT) masks.shift();
}
