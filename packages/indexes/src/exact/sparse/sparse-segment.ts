// Exact search on sparse rows. Dot products and squared lengths give a lower and an upper bound on each distance. The
// k-th smallest upper bound is the threshold, and only rows whose lower bound is within it get an exact distance: from
// the dense metric, on the columns that either row uses. Columns that are 0 in both change none of its sums, so the
// result has the bits of the dense distance.
//
// Unmatched rows share no column with the query, and have a dot product of 0. They are visited nearest first (by id for
// cosine, where all are at distance 1, and by length for Euclidean), until one exceeds the threshold.
import { rowOf, type SparseMatrix, takeSparseRows, transposeSparse } from "@knnkit/core";
import { cosine, euclidean, type Metric } from "@knnkit/metrics";
import { getDistanceFunction, isSafeSquare } from "@knnkit/metrics/internal";
import { ObjectPool } from "../../query/object-pool";
import type { ResultHandler, SearchParameters } from "../../query/search-parameters";
import { TopKCollector } from "../../query/top-k-collector";
import { createRange, type Segment, type SegmentLayout } from "../../segments/segment";
import { createColumnCompactor } from "./column-compaction";
import { DenseColumns } from "./dense-columns";
import { DotProducts } from "./dot-products";

/** The working memory of one search. */
interface SparseSearchState {
  readonly products: DotProducts;
  /** For each matched row, a lower bound on its distance. */
  readonly lowerBounds: Float64Array;
  readonly collector: TopKCollector;
  /** A buffer for two rows, aligned on the columns that either uses. */
  alignedRows: Float64Array;
}

/** Sparse rows and their inverted index. */
export class SparseSegment implements Segment<SparseMatrix> {
  readonly size: number;
  readonly meanRowValueCount: number;
  private readonly points: SparseMatrix;
  private readonly squaredLengths: Float64Array;
  /** For cosine, the inverse of each row's length. */
  private readonly inverseLengths: Float64Array;
  private readonly unmatchedOrder: Uint32Array;
  private readonly maxRowLength: number = 0;
  private readonly distance: Metric;
  private readonly compactColumns: (rows: SparseMatrix) => SparseMatrix;
  private readonly denseColumns: DenseColumns;
  private readonly states: ObjectPool<SparseSearchState>;

  constructor(
    points: SparseMatrix,
    private readonly isCosine: boolean,
  ) {
    const { values, indices, offsets, rows } = points;
    const squaredLengths = Float64Array.from({ length: rows }, (_, row) => computeSquaredLength(points, row));
    this.compactColumns = createColumnCompactor(points);
    const postings = transposeSparse(this.compactColumns(points));
    this.size = rows;
    this.meanRowValueCount = 1 + values.length / rows;
    this.points = { ...points, values: values.slice(), indices: indices.slice(), offsets: offsets.slice() };
    this.denseColumns = new DenseColumns(this.compactColumns(this.points), postings);
    this.squaredLengths = squaredLengths;
    this.inverseLengths = isCosine ? squaredLengths.map(computeInverseLength) : new Float64Array(0);
    this.unmatchedOrder = createRange(0, rows);
    if (!isCosine) this.unmatchedOrder.sort((a, b) => squaredLengths[a] - squaredLengths[b] || a - b);
    for (let row = 0; row < rows; row++)
      this.maxRowLength = Math.max(this.maxRowLength, offsets[row + 1] - offsets[row]);
    this.distance = getDistanceFunction(isCosine ? cosine : euclidean);
    this.states = new ObjectPool(() => ({
      products: new DotProducts(postings),
      lowerBounds: new Float64Array(rows),
      collector: new TopKCollector(),
      alignedRows: new Float64Array(0),
    }));
  }

  prepareForQueries(): void {}

  search(queries: SparseMatrix, parameters: SearchParameters, handler: ResultHandler): void {
    const { denseColumns } = this;
    const compactQueries = this.compactColumns(queries);
    const state = this.states.acquire();
    try {
      for (let start = 0; start < queries.rows; start += denseColumns.chunkSize) {
        const end = Math.min(start + denseColumns.chunkSize, queries.rows);
        const partial = denseColumns.multiplyQueries(compactQueries, start, end);
        for (let query = start; query < end; query++) {
          state.collector.reset(parameters);
          if (this.size > 0) {
            state.products.multiplyQuery(
              compactQueries,
              query,
              partial && { dotProducts: rowOf(partial, query - start), columnNumbers: denseColumns.columnNumbers },
            );
            this.collectNeighbors(queries, query, parameters, state);
          }
          state.collector.finish();
          handler.writeResult(query, state.collector);
          handler.reportProgress(1);
        }
      }
    } finally {
      state.collector.shrink();
      this.states.release();
    }
  }

  describeLayout(): SegmentLayout {
    return { type: "inverted-index" };
  }

  readRows(start: number, rowCount: number): { points: SparseMatrix; ids: Uint32Array } {
    const ids = createRange(start, rowCount);
    return { points: takeSparseRows(this.points, ids), ids };
  }

  /** Adds the rows that may be neighbors of a query to the collector, after its dot products are computed. */
  private collectNeighbors(
    queries: SparseMatrix,
    query: number,
    parameters: SearchParameters,
    state: SparseSearchState,
  ): void {
    const { products, lowerBounds, collector } = state;
    const { filter } = parameters;
    const squaredLength = computeSquaredLength(queries, query);
    const termCount = queries.offsets[query + 1] - queries.offsets[query] + this.maxRowLength;
    // The estimate and the metric each round sums of at most `termCount` terms.
    const relativeError = 4 * (termCount + 8) * Number.EPSILON;
    if (state.alignedRows.length < 2 * termCount) state.alignedRows = new Float64Array(4 * termCount);
    const threshold = this.computeBounds(squaredLength, relativeError, parameters, state);
    collector.reset(parameters);
    const { matchedRows, matchedCount, matchedFlags } = products;
    for (let i = 0; i < matchedCount; i++) {
      if (lowerBounds[i] > threshold || (filter && !filter(matchedRows[i]))) continue;
      collector.addCandidate(matchedRows[i], this.computeDistance(queries, query, matchedRows[i], state));
    }
    if (matchedCount === this.size) return;
    collector.updateThreshold();
    for (let i = 0, addedCount = 0; i < this.size; i++) {
      const id = this.unmatchedOrder[i];
      const lowerBound = this.isCosine
        ? 1
        : computeEuclideanLowerBound(squaredLength + this.squaredLengths[id], 0, relativeError);
      if (lowerBound > collector.maxResultDistance || (this.isCosine && addedCount === parameters.k)) break;
      if (matchedFlags[id] || (filter && !filter(id))) continue;
      collector.addCandidate(id, this.isCosine ? 1 : this.computeDistance(queries, query, id, state));
      addedCount++;
    }
  }

  /** Fills `lowerBounds`, and returns a distance that no neighbor exceeds. */
  private computeBounds(
    squaredLength: number,
    relativeError: number,
    parameters: SearchParameters,
    { products, lowerBounds, collector }: SparseSearchState,
  ): number {
    const { squaredLengths, inverseLengths, isCosine } = this;
    const inverseLength = computeInverseLength(squaredLength);
    const { matchedRows, matchedCount, dotProducts } = products;
    const { filter, k } = parameters;
    for (let i = 0; i < matchedCount; i++) {
      const id = matchedRows[i];
      let lowerBound = 0;
      let upperBound = Infinity;
      if (!isCosine) {
        const sum = squaredLength + squaredLengths[id];
        lowerBound = computeEuclideanLowerBound(sum, dotProducts[id], relativeError);
        if (isSafeSquare(sum)) upperBound = Math.sqrt(sum * (1 + relativeError) - 2 * dotProducts[id]);
      } else {
        const estimate = 1 - dotProducts[id] * inverseLength * inverseLengths[id];
        lowerBound = estimate - relativeError;
        upperBound = estimate + relativeError;
      }
      lowerBounds[i] = lowerBound;
      if (upperBound < collector.maxResultDistance && k < matchedCount && (!filter || filter(id)))
        collector.addCandidate(id, upperBound);
    }
    collector.updateThreshold();
    return collector.maxResultDistance;
  }

  /** Returns the metric's distance from a query to a stored row. */
  private computeDistance(
    queries: SparseMatrix,
    query: number,
    id: number,
    { alignedRows }: SparseSearchState,
  ): number {
    const { values, indices, offsets } = this.points;
    const rowOffset = alignedRows.length / 2;
    const [queryEnd, rowEnd] = [queries.offsets[query + 1], offsets[id + 1]];
    let columnCount = 0;
    for (let a = queries.offsets[query], b = offsets[id]; a < queryEnd || b < rowEnd; columnCount++) {
      const order = a === queryEnd ? 1 : b === rowEnd ? -1 : queries.indices[a] - indices[b];
      alignedRows[columnCount] = order <= 0 ? queries.values[a++] : 0;
      alignedRows[rowOffset + columnCount] = order >= 0 ? values[b++] : 0;
    }
    return this.distance(
      alignedRows.subarray(0, columnCount),
      alignedRows.subarray(rowOffset, rowOffset + columnCount),
    );
  }
}

function computeSquaredLength({ values, offsets }: SparseMatrix, row: number): number {
  let squaredLength = 0;
  for (let entry = offsets[row]; entry < offsets[row + 1]; entry++) squaredLength += values[entry] * values[entry];
  return squaredLength;
}

/** Returns 1 / length, or NaN if it may overflow or underflow. The bounds are then NaN too, and prune nothing. */
function computeInverseLength(squaredLength: number): number {
  return isSafeSquare(squaredLength) ? 1 / Math.sqrt(squaredLength) : NaN;
}

/**
 * Returns a lower bound on the distance between two rows, from the sum of their squared lengths and their dot product.
 */
function computeEuclideanLowerBound(sum: number, dot: number, relativeError: number): number {
  return isSafeSquare(sum) ? Math.sqrt(Math.max(0, sum * (1 - relativeError) - 2 * dot)) : 0;
}
