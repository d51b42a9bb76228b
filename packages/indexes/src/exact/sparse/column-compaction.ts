import type { SparseMatrix } from "@knnkit/core";

/**
 * Creates a function that renumbers columns for the inverted index, whose size is proportional to the column count. If
 * the stored rows use few of very many columns, as hashed features do, the used columns are numbered consecutively and
 * all others map to one empty column.
 */
export function createColumnCompactor({ indices, cols }: SparseMatrix): (rows: SparseMatrix) => SparseMatrix {
  if (cols <= 4 * indices.length + 64) return (rows) => rows;
  const usedColumns = Uint32Array.from(new Set(indices)).sort();
  function findCompactIndex(column: number): number {
    let [low, high] = [0, usedColumns.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (usedColumns[middle] < column) low = middle + 1;
      else high = middle;
    }
    return usedColumns[low] === column ? low : usedColumns.length;
  }
  return (rows) => ({ ...rows, indices: rows.indices.map(findCompactIndex), cols: usedColumns.length + 1 });
}
