// Finds the stored rows that equal a query, so that a stored point finds itself and its copies at any search budget.
//
//   | prefilter: 16 bits a bucket | first row of each bucket, uint32 | next row in the bucket, uint32 × rowCount |
//
// Rows are stored plus 1, and 0 ends a chain. Chains ascend. The prefilter has a bit for the hash of a few coordinates
// of each row, so most queries that are not stored points are rejected without reading all their coordinates.
import { createRandom, type NumericTypedArray } from "@knnkit/core";
import { assertValidField } from "@knnkit/core/internal";
import { getElementSize, getElementView, type LinearMemory } from "@knnkit/kernels";
import { SectionTable } from "../storage/section-table";
import type { VectorStorage } from "../storage/vector-storage";
import { areAllBelow } from "./row-indices";

/** The most bytes that the table takes for each row. */
export const ROW_HASH_TABLE_BYTES_PER_ROW = 10;

const PREFILTER_COORDINATE_COUNT = 16;
const PREFILTER_BITS_PER_BUCKET = 16;

const hashSum = /* @__PURE__ */ new Float64Array(1);
const hashWords = /* @__PURE__ */ new Int32Array(hashSum.buffer);

/** Whether each row's successor, which is stored plus 1, is a later row or absent. */
function areChainsAscending(nextRows: Uint32Array): boolean {
  for (let row = 0; row < nextRows.length; row++) {
    if (nextRows[row] !== 0 && (nextRows[row] <= row + 1 || nextRows[row] > nextRows.length)) return false;
  }
  return true;
}

/** A hash table of the rows of a `VectorStorage`, in its block. */
export class RowHashTable {
  /** The offset in the block at which the table ends. */
  readonly endOffset: number;
  private readonly bucketCount: number;
  private readonly prefilterOffset: number;
  private readonly firstRowsOffset: number;
  private readonly nextRowsOffset: number;
  private readonly prefilterStep: number;
  private readonly weights: Float64Array;

  private constructor(
    private readonly storage: VectorStorage,
    offset: number,
  ) {
    const { size, cols } = storage;
    const sections = new SectionTable(offset);
    this.bucketCount = Math.max(2 ** (31 - Math.clz32(size)), 2);
    this.prefilterOffset = sections.add((this.bucketCount * PREFILTER_BITS_PER_BUCKET) / 8);
    this.firstRowsOffset = sections.add(4 * this.bucketCount);
    this.nextRowsOffset = sections.add(4 * size);
    this.endOffset = sections.end;
    this.prefilterStep = Math.ceil(cols / PREFILTER_COORDINATE_COUNT);
    const random = createRandom();
    // The weights sum to less than 1, so the weighted sum of a finite row is finite.
    this.weights = Float64Array.from({ length: cols }, () => random.uniform() / cols);
  }

  /** Writes a table to the block, from `offset`. */
  static build(storage: VectorStorage, offset: number): RowHashTable {
    const table = new RowHashTable(storage, offset);
    storage.block.withWriteAccess(offset, table.endOffset, (memory, blockAddress) => {
      const { data, rows, cols } = storage.view(memory, blockAddress, 0, storage.size);
      const { u8, u32 } = memory;
      for (let row = rows - 1; row >= 0; row--) {
        const bit = table.getPrefilterBit(data, row * cols);
        u8[blockAddress + table.prefilterOffset + (bit >>> 3)] |= 1 << (bit & 7);
        const bucket = (blockAddress + table.firstRowsOffset) / 4 + table.getBucket(data, row * cols);
        u32[(blockAddress + table.nextRowsOffset) / 4 + row] = u32[bucket];
        u32[bucket] = row + 1;
      }
      return table.endOffset;
    });
    return table;
  }

  /** Validates that every chain of the table at `offset` ends, and stays among the rows. */
  static restore(storage: VectorStorage, offset: number): RowHashTable {
    const table = new RowHashTable(storage, offset);
    const { block, size } = storage;
    assertValidField(table.endOffset <= block.size, "the length of the row hash table");
    block.withReadAccess(({ u32 }, blockAddress) => {
      const firstRows = u32.subarray((blockAddress + table.firstRowsOffset) / 4).subarray(0, table.bucketCount);
      const nextRows = u32.subarray((blockAddress + table.nextRowsOffset) / 4).subarray(0, size);
      assertValidField(
        areAllBelow(firstRows, size + 1) && areChainsAscending(nextRows),
        "a chain of the row hash table",
      );
    });
    return table;
  }

  /** Returns the lowest row that equals the vector at index `start` of `values`, or −1. The block must be open. */
  findFirstRow(memory: LinearMemory, blockAddress: number, values: NumericTypedArray, start: number): number {
    const bit = this.getPrefilterBit(values, start);
    if (!(memory.u8[blockAddress + this.prefilterOffset + (bit >>> 3)] & (1 << (bit & 7)))) return -1;
    const row = memory.u32[(blockAddress + this.firstRowsOffset) / 4 + this.getBucket(values, start)] - 1;
    return this.skipUnequalRows(memory, blockAddress, values, start, row);
  }

  /** Returns the next row after `row` that equals the vector, or −1. */
  findNextRow(
    memory: LinearMemory,
    blockAddress: number,
    values: NumericTypedArray,
    start: number,
    row: number,
  ): number {
    const nextRow = memory.u32[(blockAddress + this.nextRowsOffset) / 4 + row] - 1;
    return this.skipUnequalRows(memory, blockAddress, values, start, nextRow);
  }

  private skipUnequalRows(
    memory: LinearMemory,
    blockAddress: number,
    values: NumericTypedArray,
    start: number,
    firstRow: number,
  ): number {
    const { type, cols } = this.storage;
    const elements = getElementView(memory, type);
    for (let row = firstRow; row >= 0; row = memory.u32[(blockAddress + this.nextRowsOffset) / 4 + row] - 1) {
      const rowStart = blockAddress / getElementSize(type) + row * cols;
      let column = 0;
      while (column < cols && elements[rowStart + column] === values[start + column]) column++;
      if (column === cols) return row;
    }
    return -1;
  }

  private getPrefilterBit(values: NumericTypedArray, start: number): number {
    return (
      (this.computeHash(values, start, this.prefilterStep) & (this.bucketCount * PREFILTER_BITS_PER_BUCKET - 1)) >>> 0
    );
  }

  private getBucket(values: NumericTypedArray, start: number): number {
    return this.computeHash(values, start, 1) & (this.bucketCount - 1);
  }

  /** Hashes the weighted sum of every `step`-th coordinate. It is the same in every element type, and for 0 and −0. */
  private computeHash(values: NumericTypedArray, start: number, step: number): number {
    const { weights } = this;
    let sum = 0;
    for (let column = 0; column < weights.length; column += step) sum += weights[column] * values[start + column];
    hashSum[0] = sum;
    const mixed = Math.imul(hashWords[0] ^ Math.imul(hashWords[1], 0x85eb_ca6b), 0x9e37_79b1);
    return mixed ^ (mixed >>> 15);
  }
}
