// Evaluates conditions on the rows of one segment, as bitsets, from field indexes that are built on first use.
import { yieldIfDue } from "@knnkit/core/internal";
import type { Condition } from "./condition";
import { FieldIndex } from "./field-index";

/** The rows that are indexed between two checks of whether the event loop is due. */
const INDEXING_CHUNK_ROWS = 512;

/** The rows of a segment. A deleted row is undefined. */
type MetadataRows = readonly ({ readonly metadataText: string } | undefined)[];

/** Finds the rows that satisfy conditions. Rows may be appended and deleted between calls. */
export class Matcher {
  private readonly rows: MetadataRows;
  private readonly fieldIndexes = new Map<string, FieldIndex>();

  constructor(rows: MetadataRows) {
    this.rows = rows;
  }

  /** The rows that satisfy `condition` and are not deleted, ascending. */
  async findRows(condition: Condition): Promise<number[]> {
    const words = await this.evaluate(condition);
    const matchingRows: number[] = [];
    for (let i = 0; i < words.length; i++) {
      for (let word = words[i] | 0; word !== 0; word &= word - 1) {
        const row = 32 * i + 31 - Math.clz32(word & -word);
        if (row < this.rows.length && this.rows[row] !== undefined) matchingRows.push(row);
      }
    }
    return matchingRows;
  }

  /** A bitset of the matching rows. The bits of deleted rows, and those past the last row, are unspecified. */
  private async evaluate(condition: Condition): Promise<Uint32Array> {
    if (condition.type === "not") return (await this.evaluate(condition.operand)).map((word) => ~word);
    const words = new Uint32Array(Math.ceil(this.rows.length / 32));
    if ("path" in condition) {
      (await this.getFieldIndex(condition.path)).markMatches(condition, words);
      return words;
    }
    const isIntersection = condition.type === "and";
    if (isIntersection) words.fill(~0);
    for (const operand of condition.operands) {
      const operandWords = await this.evaluate(operand);
      for (let i = 0; i < words.length; i++) {
        words[i] = isIntersection ? words[i] & operandWords[i] : words[i] | operandWords[i];
      }
    }
    return words;
  }

  private async getFieldIndex(path: string): Promise<FieldIndex> {
    const index = this.fieldIndexes.get(path) ?? new FieldIndex(path);
    this.fieldIndexes.set(path, index);
    while (index.rowCount < this.rows.length) {
      const end = Math.min(index.rowCount + INDEXING_CHUNK_ROWS, this.rows.length);
      while (index.rowCount < end) index.append(this.rows[index.rowCount]?.metadataText);
      await yieldIfDue();
    }
    return index;
  }
}
