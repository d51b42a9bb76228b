// The dot products of one query with every stored row, computed from the inverted index.
import type { SparseMatrix } from "@knnkit/core";
import { createRange } from "../../segments/segment";

/** One query's dot products over a subset of the columns. */
export interface PartialProducts {
  readonly dotProducts: Float64Array;
  /** Nonzero for each column in the subset. */
  readonly columnNumbers: Uint16Array;
}

/** One query's dot products, and the rows for which they may be nonzero. */
export class DotProducts {
  /** The dot product with each row. */
  readonly dotProducts: Float64Array;
  /** Its first `matchedCount` entries include every row that shares a column with the query. */
  matchedRows: Uint32Array;
  /** The number of matched rows. */
  matchedCount = 0;
  /** 1 for each matched row, unless all rows are matched. */
  readonly matchedFlags: Uint8Array;
  private readonly allRows: Uint32Array;
  private readonly listedRows: Uint32Array;

  /** Row j of `postings` lists the stored rows that have a value in column j. */
  constructor(private readonly postings: SparseMatrix) {
    const size = postings.cols;
    this.dotProducts = new Float64Array(size);
    this.matchedFlags = new Uint8Array(size);
    this.allRows = createRange(0, size);
    this.matchedRows = this.listedRows = new Uint32Array(size);
  }

  /** Replaces the dot products by those of one query. The columns of `partial` are not computed again. */
  multiplyQuery({ values, indices, offsets }: SparseMatrix, query: number, partial?: PartialProducts): void {
    const { postings, dotProducts } = this;
    this.clearProducts();
    const columns = indices.subarray(offsets[query], offsets[query + 1]);
    let termCount = 0;
    if (partial) dotProducts.set(partial.dotProducts);
    for (let i = 0; i < columns.length; i++) {
      if (partial?.columnNumbers[columns[i]]) continue;
      const [start, end] = [postings.offsets[columns[i]], postings.offsets[columns[i] + 1]];
      addColumn(dotProducts, postings.indices, postings.values, start, end, values[offsets[query] + i]);
      termCount += end - start;
    }
    // Listing the matched rows takes a second pass, which saves time only if it is shorter than a pass over all rows.
    this.matchedRows = !partial && termCount < dotProducts.length ? this.listedRows : this.allRows;
    if (this.matchedRows === this.allRows) this.matchedCount = dotProducts.length;
    else for (const column of columns) this.listMatchedRows(column);
  }

  private listMatchedRows(column: number): void {
    const { indices, offsets } = this.postings;
    for (let entry = offsets[column]; entry < offsets[column + 1]; entry++) {
      if (this.matchedFlags[indices[entry]]) continue;
      this.matchedFlags[indices[entry]] = 1;
      this.listedRows[this.matchedCount++] = indices[entry];
    }
  }

  private clearProducts(): void {
    const { matchedRows, dotProducts, matchedFlags, matchedCount } = this;
    if (matchedRows === this.allRows) dotProducts.fill(0);
    else for (let i = 0; i < matchedCount; i++) dotProducts[matchedRows[i]] = matchedFlags[matchedRows[i]] = 0;
    this.matchedCount = 0;
  }
}

function addColumn(
  dotProducts: Float64Array,
  ids: Uint32Array,
  values: Float64Array,
  start: number,
  end: number,
  factor: number,
): void {
  let entry = start;
  // Unrolling by four shares the engine's checks of the arrays.
  for (; entry + 4 <= end; entry += 4) {
    dotProducts[ids[entry]] += factor * values[entry];
    dotProducts[ids[entry + 1]] += factor * values[entry + 1];
    dotProducts[ids[entry + 2]] += factor * values[entry + 2];
    dotProducts[ids[entry + 3]] += factor * values[entry + 3];
  }
  for (; entry < end; entry++) dotProducts[ids[entry]] += factor * values[entry];
}
