import { alignToCacheLine } from "@knnkit/kernels";

/** Assigns consecutive, cache-line-aligned offsets to the sections of a block. */
export class SectionTable {
  /** `end` is the offset at which the next section will start. */
  constructor(public end: number) {}

  /** Appends a section of `byteLength`, and returns its offset. */
  add(byteLength: number): number {
    const start = this.end;
    this.end += alignToCacheLine(byteLength);
    return start;
  }
}
