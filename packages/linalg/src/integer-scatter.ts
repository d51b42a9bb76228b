// The scatter matrix of pixels, counts and other small integers. Around an integer origin every product and sum is
// exact, in int16 arithmetic as in float64. So neither the kernel, which is four times faster, nor the row order changes
// a bit.
import { createMatrix, type Matrix, rowOf } from "@knnkit/core";
import {
  FLOAT32,
  FLOAT64,
  getElementSize,
  getElementType,
  getElementView,
  hasKernels,
  SCATTER_GROUP_SIZE,
  scatterModule,
} from "@knnkit/kernels";
import { computeRowProducts } from "./product";
import { withLinearMemory } from "./workspace";

/** The maximum difference between two values of a column. */
const MAX_RANGE = 2047;
/** The row count of one pass. With products under 2²², their sums fit an int32. */
const PANEL_ROW_COUNT = 512;
/** Rows are copied and packed in chunks of about this many values, which stay in the cache. */
const CHUNK_VALUE_COUNT = 16_384;

/** The columns' means, and the sums of products of the centered columns. */
export interface Scatter {
  readonly mean: Float64Array;
  readonly products: Matrix<Float64Array>;
}

/** The sums of the differences from an origin, and the lower triangle of the sums of their products. */
interface IntegerSums {
  readonly sums: Float64Array;
  readonly products: Matrix<Float64Array>;
}

/** Computes the scatter if the points are integers in a small range, and otherwise returns undefined. */
export function computeIntegerScatter(matrix: Matrix): Scatter | undefined {
  const { rows, cols } = matrix;
  const origin = new Float64Array(rowOf(matrix, 0));
  if (!origin.every(Number.isInteger)) return undefined;
  const result = hasKernels() ? sumInKernel(matrix, origin) : sumInLoop(matrix, origin);
  if (!result) return undefined;
  const { sums, products } = result;
  const { data } = products;
  // Moving the origin to the integers nearest the mean is exact too, and leaves no cancellation for the last term.
  const shifts = sums.map((sum) => Math.round(sum / rows));
  const residuals = sums.map((sum, j) => sum - rows * shifts[j]);
  for (let i = 0; i < cols; i++) {
    for (let j = 0; j <= i; j++) {
      const shifted = data[i * cols + j] - shifts[i] * sums[j] - shifts[j] * residuals[i];
      data[i * cols + j] = data[j * cols + i] = shifted - (residuals[i] * residuals[j]) / rows;
    }
  }
  return { mean: residuals.map((residual, j) => origin[j] + shifts[j] + residual / rows), products };
}

function sumInLoop(matrix: Matrix, origin: Float64Array): IntegerSums | undefined {
  const { data, cols } = matrix;
  const [minima, maxima, sums] = [origin.slice(), origin.slice(), new Float64Array(cols)];
  for (let index = 0; index < data.length; ) {
    for (let j = 0; j < cols; j++, index++) {
      minima[j] = Math.min(minima[j], data[index]);
      maxima[j] = Math.max(maxima[j], data[index]);
      if (!Number.isInteger(data[index]) || maxima[j] - minima[j] > MAX_RANGE) return undefined;
      sums[j] += data[index] - origin[j];
    }
  }
  const columns = { ...matrix, center: origin, transposed: true };
  return { sums, products: computeRowProducts(columns, columns) };
}

/** The padding columns, up to a whole group, affect only sums that are not read. */
function sumInKernel({ data, rows, cols }: Matrix, origin: Float64Array): IntegerSums | undefined {
  const width = Math.ceil(cols / SCATTER_GROUP_SIZE) * SCATTER_GROUP_SIZE;
  const type = getElementType(data) === FLOAT64 ? FLOAT64 : FLOAT32;
  const chunkRowCount = Math.min(PANEL_ROW_COUNT, 2 * Math.ceil(CHUNK_VALUE_COUNT / 2 / cols));
  const sizes = [8 * width, 2 * PANEL_ROW_COUNT, 8 * (chunkRowCount + 1), 8 * 5].map((bytes) => bytes * width);
  const totalSize = sizes.reduce((sum, size) => sum + size);
  return withLinearMemory(totalSize, (memory) => {
    const [productsAddress, wordsAddress, chunkAddress, tableAddress] = sizes.map((size) => memory.allocate(size));
    const { addScatter, packWords } = memory.kernels(scatterModule);
    const chunk = getElementView(memory, type).subarray(chunkAddress / getElementSize(type));
    const getRow = (address: number, row: number): Float64Array =>
      memory.f64.subarray(address / 8 + row * width, address / 8 + row * width + cols);
    const [origins, minima, maxima, sums, fractions] = [0, 1, 2, 3, 4].map((row) => getRow(tableAddress, row));
    memory.u8.fill(0, productsAddress, productsAddress + sizes[0]);
    memory.u8.fill(0, tableAddress, tableAddress + sizes[3]);
    for (const values of [origins, minima, maxima]) values.set(origin);
    for (let start = 0; start < rows; start += PANEL_ROW_COUNT) {
      const end = Math.min(start + PANEL_ROW_COUNT, rows);
      const pairCount = Math.ceil((end - start) / 2);
      for (let row = start; row < end; row += chunkRowCount) {
        const rowCount = Math.min(chunkRowCount, end - row);
        chunk.set(data.subarray(row * cols, (row + rowCount) * cols));
        // The origin completes an odd row count, and adds nothing to any sum.
        if (rowCount % 2) chunk.set(origin, rowCount * cols);
        const words = wordsAddress + 2 * SCATTER_GROUP_SIZE * (row - start);
        const groupBytes = 4 * SCATTER_GROUP_SIZE * pairCount;
        packWords(type, words, groupBytes, chunkAddress, Math.ceil(rowCount / 2), cols, tableAddress, width);
      }
      for (let j = 0; j < cols; j++) if (fractions[j] !== 0 || maxima[j] - minima[j] > MAX_RANGE) return undefined;
      addScatter(productsAddress, wordsAddress, width, pairCount);
    }
    const products = createMatrix(cols, cols);
    for (let i = 0; i < cols; i++) products.data.set(getRow(productsAddress, i), i * cols);
    return { sums: sums.slice(), products };
  });
}
