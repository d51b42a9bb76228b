// A few columns, such as the most frequent words, account for most of the inverted index's work. For a batch of
// queries, their terms of the dot products are computed as one small matrix product.
import { createMatrix, type Matrix, type SparseMatrix } from "@knnkit/core";
import { multiplyTransposed } from "@knnkit/linalg";
import { MIN_DENSE_COLUMN_FRACTION, MIN_DENSE_PRODUCT_QUERY_COUNT } from "../../cost-model";

const MAX_COLUMN_COUNT = 4096;
/** The maximum number of dot products in memory at a time. */
const MAX_PRODUCT_COUNT = 4_194_304;
const MAX_CHUNK_SIZE = 400;

/** The columns that many stored rows have, as a dense matrix. */
export class DenseColumns {
  /** For each column, its one-based index in the dense matrix, or 0 if it is not in the matrix. */
  readonly columnNumbers: Uint16Array;
  /** The number of queries to multiply at a time. */
  readonly chunkSize: number;
  private columnCount = 0;
  private denseRows: Matrix | undefined = undefined;

  /** Row j of `postings` lists the stored rows that have a value in column j. */
  constructor(
    private readonly points: SparseMatrix,
    { offsets, rows: columns }: SparseMatrix,
  ) {
    this.columnNumbers = new Uint16Array(columns);
    for (let j = 0; j < columns && this.columnCount < MAX_COLUMN_COUNT; j++) {
      if (offsets[j + 1] - offsets[j] > MIN_DENSE_COLUMN_FRACTION * points.rows)
        this.columnNumbers[j] = ++this.columnCount;
    }
    this.chunkSize = Math.min(MAX_CHUNK_SIZE, Math.ceil(MAX_PRODUCT_COUNT / points.rows));
  }

  /** Returns the dot products over these columns for the queries from `start` up to `end`, or undefined for too few. */
  multiplyQueries(queries: SparseMatrix, start: number, end: number): Matrix<Float64Array> | undefined {
    if (end - start < MIN_DENSE_PRODUCT_QUERY_COUNT || this.columnCount === 0) return undefined;
    this.denseRows ??= this.extractColumns(this.points, 0, this.points.rows);
    return multiplyTransposed(this.extractColumns(queries, start, end), this.denseRows);
  }

  private extractColumns({ values, indices, offsets }: SparseMatrix, start: number, end: number): Matrix {
    const matrix = createMatrix(end - start, this.columnCount);
    for (let row = start; row < end; row++) {
      for (let entry = offsets[row]; entry < offsets[row + 1]; entry++) {
        const denseColumn = this.columnNumbers[indices[entry]] - 1;
        if (denseColumn >= 0) matrix.data[(row - start) * matrix.cols + denseColumn] = values[entry];
      }
    }
    return matrix;
  }
}
