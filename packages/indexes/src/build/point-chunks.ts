// Reads a caller's dense points in chunks, so that no step takes time in proportion to all of them.
import { allocateLike, type Matrix, type NumericTypedArray, type Points, sliceRows, toMatrix } from "@knnkit/core";
import { getTypedArrayName, relocateError } from "@knnkit/core/internal";

const CHUNK_VALUE_COUNT = 262_144;

/** Points whose values may not be validated yet. */
export interface PointChunks {
  readonly rows: number;
  readonly cols: number;
  /** An empty array of the element type that `toMatrix` would give all the points. */
  readonly template: NumericTypedArray;
  /** The number of rows in a chunk, except the last. */
  readonly chunkRowCount: number;
  /** The points, if the caller gave one flat array. */
  readonly matrix: Matrix | undefined;
  /** The chunk from row `start`, with the element type of `template`. It may be a view of the caller's array. */
  read(start: number): Matrix;
}

/** Runs `work` on a chunk from row `start`, and makes the row of its error count from the first of all points. */
export function withRowOffset<Result>(start: number, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    const located = error as Parameters<typeof relocateError>[0];
    throw located.row === undefined ? error : relocateError(located, { row: start + located.row });
  }
}

/** Validates the shape of `points`, as far as that needs no pass over their values. */
export function createPointChunks(points: Points): PointChunks {
  if (!Array.isArray(points)) {
    const matrix = toMatrix(points, { shapeOnly: true });
    const chunkRowCount = Math.ceil(CHUNK_VALUE_COUNT / matrix.cols);
    const read = (start: number): Matrix => sliceRows(matrix, start, start + chunkRowCount);
    return {
      rows: matrix.rows,
      cols: matrix.cols,
      template: allocateLike(matrix.data, 0),
      chunkRowCount,
      matrix,
      read,
    };
  }
  const { data: firstRow, cols } = toMatrix(points.slice(0, 1), { allowNaN: true });
  const typeName = getTypedArrayName(firstRow);
  const isUniform = points.every((point) => getTypedArrayName(point) === typeName);
  const template = isUniform ? allocateLike(firstRow, 0) : new Float64Array(0);
  const chunkRowCount = Math.ceil(CHUNK_VALUE_COUNT / cols);
  function read(start: number): Matrix {
    const rows = (points as number[][]).slice(start, start + chunkRowCount);
    const chunk = withRowOffset(start, () => toMatrix(rows, { cols, allowNaN: true }));
    return isUniform || chunk.data instanceof Float64Array ? chunk : { ...chunk, data: new Float64Array(chunk.data) };
  }
  return { rows: points.length, cols, template, chunkRowCount, matrix: undefined, read };
}
