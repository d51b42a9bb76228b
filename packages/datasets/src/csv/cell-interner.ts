// Most cells of a typical table repeat. Sharing their strings spares the allocations, and the garbage collector's copying.

const MAX_INTERNED_LENGTH = 8;
const SLOT_BITS = 14;
const SLOT_COUNT = 1 << SLOT_BITS;

/** A direct-mapped cache of short cells, which turns itself off for a file whose cells rarely repeat. */
export class CellInterner {
  /** The characters of each slot's cell, one a byte, in two words. */
  private readonly keys = new Int32Array(2 * SLOT_COUNT);
  private readonly cells = new Array<string>(SLOT_COUNT).fill("");
  /** Hits less misses, within 0..`SLOT_COUNT`. At 0 the cache is off. */
  private credit = SLOT_COUNT;

  /** Returns `text.slice(start, end)`. `text` has no null character, so a key determines its cell's length. */
  sliceCell(text: string, start: number, end: number): string {
    if (end - start > MAX_INTERNED_LENGTH || end - start < 2 || this.credit === 0) return text.slice(start, end);
    let high = 0;
    let low = 0;
    for (let index = start; index < end; index++) {
      const code = text.charCodeAt(index);
      if (code > 0xff) return text.slice(start, end);
      high = (high << 8) | (low >>> 24);
      low = (low << 8) | code;
    }
    const { keys, cells } = this;
    const slot = Math.imul(low ^ Math.imul(high, 0x01000193), 0x9e3779b1) >>> (32 - SLOT_BITS);
    if (keys[2 * slot] === high && keys[2 * slot + 1] === low) {
      if (this.credit < SLOT_COUNT) this.credit++;
      return cells[slot];
    }
    this.credit--;
    keys[2 * slot] = high;
    keys[2 * slot + 1] = low;
    cells[slot] = text.slice(start, end);
    return cells[slot];
  }
}
