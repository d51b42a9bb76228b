import type { Matrix } from "@knnkit/core";

/** The columns that one pass copies, so that each cache line of the matrix is fetched once. */
const COLUMNS_PER_PASS = 16;

/** Calls `visit` with a temporary copy of each column, which it may reorder but must not retain. */
export function forEachColumn(
  { data, rows, cols }: Matrix,
  visit: (values: Float64Array, column: number) => void,
): void {
  const buffer = new Float64Array(Math.min(COLUMNS_PER_PASS, cols) * rows);
  for (let firstColumn = 0; firstColumn < cols; firstColumn += COLUMNS_PER_PASS) {
    const count = Math.min(COLUMNS_PER_PASS, cols - firstColumn);
    for (let row = 0; row < rows; row++) {
      for (let j = 0, offset = row * cols + firstColumn; j < count; j++) buffer[j * rows + row] = data[offset + j];
    }
    for (let j = 0; j < count; j++) visit(buffer.subarray(j * rows, (j + 1) * rows), firstColumn + j);
  }
}
