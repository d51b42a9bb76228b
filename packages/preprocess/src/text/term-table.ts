// Terms and their columns, in a hash table that looks a word up by its character codes. A Map would need a string
// for each word, and allocating those dominates the cost of counting.
import { allocateLike, type NumericTypedArray } from "@knnkit/core";

const INITIAL_SLOT_COUNT = 1024;
/** The maximum number of characters that are passed as the arguments of one call. */
const MAX_ARGUMENT_COUNT = 4096;

/** The initial hash value. It is random, so that no text or saved file can be made of terms that all collide. */
export const INITIAL_HASH: number = /* @__PURE__ */ createRandomHash();

function createRandomHash(): number {
  return (Math.random() * 2 ** 32) | 0;
}

/** Updates `hash` with one character code (FNV-1a). */
export function updateHash(hash: number, code: number): number {
  return Math.imul(hash ^ code, 0x01000193);
}

/** Assigns column indices to terms in insertion order. */
export class TermTable {
  /** The number of terms. */
  size = 0;
  /** Whether a term that is not found is added. */
  allowsInsertion = true;
  /** The buffer for the characters of the word that `find` looks up. */
  word: Uint16Array = new Uint16Array(256);
  /** For each column, the index of its last entry in the sparse matrix that is being built. */
  lastEntryIndices: Uint32Array = new Uint32Array(0);
  /** Four numbers a slot: the hash, the column plus 1, and where its characters start and end. */
  private slots = new Int32Array(4 * INITIAL_SLOT_COUNT);
  private characters = new Uint16Array(8 * INITIAL_SLOT_COUNT);
  private characterCount = 0;

  /** Grows `word` to at least `length`, and returns it. */
  reserveWord(length: number): Uint16Array {
    if (length > this.word.length) this.word = new Uint16Array(2 * length);
    return this.word;
  }

  /** Returns the column of a term, or −1. */
  findTerm(term: string): number {
    const word = this.reserveWord(term.length);
    let hash = INITIAL_HASH;
    for (let i = 0; i < term.length; i++) {
      word[i] = term.charCodeAt(i);
      hash = updateHash(hash, word[i]);
    }
    return this.findWord(term.length, hash);
  }

  /** Returns the column of the first `length` characters of `word`, which have this hash, or −1. */
  findWord(length: number, hash: number): number {
    const { slots, characters, word } = this;
    const mask = slots.length - 4;
    for (let slot = computeHomeSlot(hash) & mask; ; slot = (slot + 4) & mask) {
      if (slots[slot + 1] === 0) return this.allowsInsertion ? this.insertWord(slot, length, hash) : -1;
      const start = slots[slot + 2];
      if (slots[slot] !== hash || slots[slot + 3] - start !== length) continue;
      let matchLength = 0;
      while (matchLength < length && characters[start + matchLength] === word[matchLength]) matchLength++;
      if (matchLength === length) return slots[slot + 1] - 1;
    }
  }

  /** Returns the terms, by column. */
  listTerms(): string[] {
    const { slots, characters } = this;
    let joined = "";
    for (let offset = 0; offset < this.characterCount; offset += MAX_ARGUMENT_COUNT) {
      joined += Reflect.apply(String.fromCharCode, null, characters.subarray(offset, offset + MAX_ARGUMENT_COUNT));
    }
    const terms = new Array<string>(this.size);
    for (let slot = 0; slot < slots.length; slot += 4) {
      if (slots[slot + 1] > 0) terms[slots[slot + 1] - 1] = joined.slice(slots[slot + 2], slots[slot + 3]);
    }
    return terms;
  }

  /** Returns a function that orders columns as `sort` orders their terms, which is several times faster than comparing the strings. */
  createComparator(): (a: number, b: number) => number {
    const { slots, characters } = this;
    const [starts, lengths] = [new Int32Array(this.size), new Int32Array(this.size)];
    for (let slot = 0; slot < slots.length; slot += 4) {
      if (slots[slot + 1] === 0) continue;
      starts[slots[slot + 1] - 1] = slots[slot + 2];
      lengths[slots[slot + 1] - 1] = slots[slot + 3] - slots[slot + 2];
    }
    return (a, b) => {
      for (let i = 0, commonLength = Math.min(lengths[a], lengths[b]); i < commonLength; i++) {
        const order = characters[starts[a] + i] - characters[starts[b] + i];
        if (order !== 0) return order;
      }
      return lengths[a] - lengths[b];
    };
  }

  /** Disables insertion, and gives the term of column `order[i]` the column i. `order` lists every column. */
  reorderColumns(order: Uint32Array): void {
    const { slots } = this;
    const newColumns = new Int32Array(this.size + 1);
    for (let i = 0; i < order.length; i++) newColumns[order[i] + 1] = i + 1;
    for (let slot = 0; slot < slots.length; slot += 4) slots[slot + 1] = newColumns[slots[slot + 1]];
    this.allowsInsertion = false;
  }

  private insertWord(slot: number, length: number, hash: number): number {
    const { slots, word, characterCount } = this;
    if (characterCount + length > this.characters.length)
      this.characters = growArray(this.characters, characterCount + length);
    for (let i = 0; i < length; i++) this.characters[characterCount + i] = word[i];
    this.characterCount += length;
    slots[slot] = hash;
    slots[slot + 1] = ++this.size;
    slots[slot + 2] = characterCount;
    slots[slot + 3] = this.characterCount;
    if (8 * this.size > slots.length) this.rehash();
    return this.size - 1;
  }

  private rehash(): void {
    const oldSlots = this.slots;
    const slots = new Int32Array(2 * oldSlots.length);
    const mask = slots.length - 4;
    for (let oldSlot = 0; oldSlot < oldSlots.length; oldSlot += 4) {
      if (oldSlots[oldSlot + 1] === 0) continue;
      let slot = computeHomeSlot(oldSlots[oldSlot]) & mask;
      while (slots[slot + 1] !== 0) slot = (slot + 4) & mask;
      for (let i = 0; i < 4; i++) slots[slot + i] = oldSlots[oldSlot + i];
    }
    this.slots = slots;
  }
}

/** FNV's low bits are weak, so the high ones are folded in. */
function computeHomeSlot(hash: number): number {
  return (hash ^ (hash >>> 15)) << 2;
}

/** Copies `array` into one with capacity for 2 × `length` entries. */
export function growArray<Data extends NumericTypedArray>(array: Data, length: number): Data {
  const copy = allocateLike(array, 2 * length);
  copy.set(array);
  return copy;
}
