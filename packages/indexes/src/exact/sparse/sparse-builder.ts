import { MAX_ROWS, type SparseMatrix, takeSparseRows } from "@knnkit/core";
import { createSparse } from "@knnkit/core/internal";
import { createRange, type SegmentBuilder } from "../../segments/segment";
import { SparseSegment } from "./sparse-segment";

function concatenateRows(chunks: SparseMatrix[]): SparseMatrix {
  const rows = chunks.reduce((sum, chunk) => sum + chunk.rows, 0);
  const joined = createSparse(
    rows,
    chunks[0].cols,
    chunks.reduce((sum, chunk) => sum + chunk.values.length, 0),
  );
  let row = 0;
  for (const { values, indices, offsets } of chunks) {
    const start = joined.offsets[row];
    joined.values.set(values, start);
    joined.indices.set(indices, start);
    for (let i = 1; i < offsets.length; i++) joined.offsets[++row] = start + offsets[i];
  }
  return joined;
}

/** Creates the builder of a sparse index. It has no cache: inverting the rows is as fast as validating one would be. */
export function createSparseBuilder(isCosine: boolean): SegmentBuilder<SparseMatrix> {
  return {
    growthFactor: 16,
    getCapacity: () => MAX_ROWS,
    build: (points) => new SparseSegment(points, isCosine),
    slice: (points, start, end) =>
      start === 0 && end >= points.rows
        ? points
        : takeSparseRows(points, createRange(start, Math.min(end, points.rows) - start)),
    take: takeSparseRows,
    join: concatenateRows,
  };
}
