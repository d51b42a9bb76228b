import { checkInteger, MAX_ROWS } from "@knnkit/core";
import { checkNoOptions, createValueError } from "@knnkit/core/internal";
import { hasBit, toggleBit } from "../segments/segment-entry";

let lastRevision = 0;

/**
 * A set of ids for the `include` and `exclude` options, stored as one bit for each id up to the largest. An index
 * keeps what it derives from a set until either changes, so reusing one is faster than passing a long array each time.
 */
export class IdSet implements Iterable<number> {
  /** The bitset. @hidden */
  words: Uint32Array = new Uint32Array(0);
  /** Identifies the current contents among all sets of this thread. @hidden */
  revision: number = ++lastRevision;
  private count = 0;

  /** Creates a set of `ids`, which may repeat. */
  constructor(ids?: Iterable<number>);
  constructor(ids: Iterable<number> = [], ...extraArguments: unknown[]) {
    checkNoOptions("IdSet", extraArguments);
    if (typeof ids?.[Symbol.iterator] !== "function") throw createValueError("ids", "an iterable of ids", ids);
    for (const id of ids) this.add(id);
  }

  /** The number of ids. */
  get size(): number {
    return this.count;
  }

  /** Whether the set contains `id`. */
  has(id: number): boolean {
    return Number.isInteger(id) && id >= 0 && id < 32 * this.words.length && hasBit(this.words, id);
  }

  /** Adds `id`, and returns the set. */
  add(id: number): this {
    if (this.has(checkInteger("id", id, 0, MAX_ROWS))) return this;
    if (id >= 32 * this.words.length) {
      const words = new Uint32Array(Math.max((id >>> 5) + 1, 2 * this.words.length));
      words.set(this.words);
      this.words = words;
    }
    this.toggle(id, 1);
    return this;
  }

  /** Removes `id`, and returns whether the set contained it. */
  delete(id: number): boolean {
    if (!this.has(id)) return false;
    this.toggle(id, -1);
    return true;
  }

  /** Yields the ids in ascending order. */
  *[Symbol.iterator](): Iterator<number> {
    for (let wordIndex = 0; wordIndex < this.words.length; wordIndex++) {
      for (let word = this.words[wordIndex]; word !== 0; word &= word - 1) {
        yield 32 * wordIndex + 31 - Math.clz32(word & -word);
      }
    }
  }

  private toggle(id: number, countChange: number): void {
    toggleBit(this.words, id);
    this.count += countChange;
    this.revision = ++lastRevision;
  }
}

/** Recreates a set from its structured clone, which has lost the class. */
export function reviveIdSet(clone: IdSet): IdSet {
  return Object.assign(new IdSet(), clone, { revision: ++lastRevision });
}
