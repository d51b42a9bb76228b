// A scatter matrix whose bits do not depend on the row order. Centered values are scaled into −1..1, and each product is
// rounded to a multiple of 2⁻⁵¹ by adding 3. Those multiples are summed exactly, as a high and a low part.
//
//   workspace:  | int64 sums (width × width) | scales (width) | packed panel | staging for the packing kernel |
import { createMatrix, type Matrix } from "@knnkit/core";
import { hasKernels } from "@knnkit/kernels";
import type { Scatter } from "./integer-scatter";
import { createPanelPacker, padToGroup } from "./product";
import { withWorkspace } from "./workspace";

const PANEL_DEPTH = 128;
/** The kernel's sums are emptied after this many rows, a multiple of `PANEL_DEPTH`. They overflow after 4,095. */
const MAX_SUMMED_ROW_COUNT = 2048;
/** The upper word of the float64 3, which the kernel adds with each product. */
const OFFSET_WORD = 0x4008_0000;

/** Computes the scatter about `mean`. `scales` are powers of 2 that bring each column's deviations into −1..1. */
export function computeRoundedScatter(matrix: Matrix, mean: Float64Array, scales: Float64Array): Scatter {
  const { cols } = matrix;
  const products = createMatrix(cols, cols);
  const [highSums, lowSums] = [products.data, new Float64Array(cols * cols)];
  (hasKernels() ? sumInKernel : sumInLoop)(matrix, mean, scales, highSums, lowSums);
  for (let i = 0; i < cols; i++) {
    for (let j = 0; j <= i; j++) {
      const sum = (highSums[i * cols + j] + lowSums[i * cols + j]) / scales[i] / scales[j];
      products.data[i * cols + j] = products.data[j * cols + i] = sum;
    }
  }
  return { mean, products };
}

function sumInLoop(
  { data, rows, cols }: Matrix,
  mean: Float64Array,
  scales: Float64Array,
  highSums: Float64Array,
  lowSums: Float64Array,
): void {
  const highOffset = 1.5 * 2 ** (34 - Math.clz32(rows));
  const terms = new Float64Array(cols);
  for (let index = 0; index < data.length; index += cols) {
    for (let i = 0; i < cols; i++) {
      terms[i] = (data[index + i] - mean[i]) * scales[i];
      for (let j = 0; j <= i; j++) {
        const product = terms[i] * terms[j] + 3 - 3;
        const high = product + highOffset - highOffset;
        highSums[i * cols + j] += high;
        lowSums[i * cols + j] += product - high;
      }
    }
  }
}

function sumInKernel(
  matrix: Matrix,
  mean: Float64Array,
  scales: Float64Array,
  highSums: Float64Array,
  lowSums: Float64Array,
): void {
  const { rows, cols } = matrix;
  const width = padToGroup(cols);
  const columns = { ...matrix, center: mean, transposed: true };
  const scalesStart = width * width;
  const panel = scalesStart + width;
  const staging = panel + width * PANEL_DEPTH;
  withWorkspace(staging + width * (PANEL_DEPTH + 2), (workspace, operations) => {
    const packPanel = createPanelPacker(workspace, operations, staging);
    const words = new Uint32Array(workspace.buffer, workspace.byteOffset, 2 * scalesStart);
    workspace.set(scales, scalesStart);
    for (let start = 0; start < rows; start += MAX_SUMMED_ROW_COUNT) {
      const end = Math.min(rows, start + MAX_SUMMED_ROW_COUNT);
      for (let term = start; term < end; term += PANEL_DEPTH) {
        const depth = Math.min(PANEL_DEPTH, end - term);
        packPanel(panel, columns, { row: 0, rows: cols, term, depth });
        operations.addRoundedProduct?.(0, panel, scalesStart, width, depth, 3);
      }
      const offsetSum = Math.imul(end - start, OFFSET_WORD);
      for (let i = 0; i < cols; i++) {
        for (let j = 0, word = 2 * i * width; j <= i; j++, word += 2) {
          lowSums[i * cols + j] += words[word] * 2 ** -51;
          highSums[i * cols + j] += ((words[word + 1] - offsetSum) | 0) * 2 ** -19;
        }
      }
      words.fill(0);
    }
  });
}
