// Matrix products. The result is made one block at a time, from panels of the operands that are converted to float64
// and interleaved for the kernel, so no operand is ever copied whole. Each sum takes its terms from first to last.
import { createMatrix, type Matrix, type Points, toMatrix } from "@knnkit/core";
import { checkNoOptions, createRangeError } from "@knnkit/core/internal";
import { FLOAT32, FLOAT64, getElementType, PRODUCT_GROUP_SIZE } from "@knnkit/kernels";
import { type VectorOperations, withWorkspace } from "./workspace";

/** The maximum row and column count of a block of the result. */
const BLOCK_SIZE = 800;

/** The terms that one pass over a block adds to each sum. A panel of BLOCK_SIZE × PANEL_DEPTH fits a 1 MB cache. */
const PANEL_DEPTH = 96;

/** With fewer values in a panel, copying it for the packing kernel costs more than it saves. */
const MIN_KERNEL_PANEL_SIZE = 512;

/** A matrix as a product reads it: each value minus its column's `center`, times `scale`, and then `transposed`. */
export interface Operand extends Matrix {
  /** Default: zeros. */
  readonly center?: Float64Array;
  /** Default: 1. */
  readonly scale?: number;
  /** Default: false. */
  readonly transposed?: boolean;
}

/** The part of an operand that one pass reads: `rows` from `row` on, and `depth` terms from `term` on. */
interface Panel {
  readonly row: number;
  readonly rows: number;
  readonly term: number;
  readonly depth: number;
}

/** The product a·b. */
export function multiply(a: Points, b: Points): Matrix<Float64Array>;
export function multiply(a: Points, b: Points, ...extraArguments: unknown[]): Matrix<Float64Array> {
  checkNoOptions("multiply", extraArguments);
  const left = toMatrix(a, { name: "a" });
  const right = toMatrix(b, { name: "b" });
  if (left.rows > 0 && left.cols !== right.rows) {
    const message = `b must have ${left.cols} rows (the column count of a); got ${right.rows}`;
    throw createRangeError("dimension-mismatch", message, { parameter: "b" });
  }
  return computeRowProducts(left, { ...right, transposed: true });
}

/** The product a·bᵀ: row i, column j is the dot product of row i of `a` and row j of `b`. */
export function multiplyTransposed(a: Points, b: Points): Matrix<Float64Array>;
export function multiplyTransposed(a: Points, b: Points, ...extraArguments: unknown[]): Matrix<Float64Array> {
  checkNoOptions("multiplyTransposed", extraArguments);
  const left = toMatrix(a, { name: "a" });
  return computeRowProducts(left, a === b ? left : toMatrix(b, { name: "b", cols: left.cols || undefined }));
}

/** Computes a·bᵀ for validated operands. Given the same object twice, it does half the work. */
export function computeRowProducts(a: Operand, b: Operand): Matrix<Float64Array> {
  const termCount = a.transposed ? a.rows : a.cols;
  const result = createMatrix(a.transposed ? a.cols : a.rows, b.transposed ? b.cols : b.rows);
  const maxRows = padToGroup(Math.min(BLOCK_SIZE, result.rows));
  const maxCols = padToGroup(Math.min(BLOCK_SIZE, result.cols));
  const maxDepth = Math.min(PANEL_DEPTH, termCount);
  const left = maxRows * maxCols;
  // The packing kernel may read and write one term past a panel.
  const right = left + maxRows * (maxDepth + 1);
  const staging = right + maxCols * (maxDepth + 1);
  const stagingLength = (Math.max(maxRows, maxCols) + 1) * (maxDepth + 2);
  withWorkspace(staging + stagingLength, (workspace, operations) => {
    const { addProduct } = operations;
    const packPanel = createPanelPacker(workspace, operations, staging);
    for (let row = 0; row < result.rows; row += BLOCK_SIZE) {
      const rows = Math.min(BLOCK_SIZE, result.rows - row);
      for (let col = 0; col < (a === b ? row + 1 : result.cols); col += BLOCK_SIZE) {
        const cols = Math.min(BLOCK_SIZE, result.cols - col);
        const onDiagonal = a === b && row === col;
        workspace.fill(0, 0, padToGroup(rows) * padToGroup(cols));
        for (let term = 0; term < termCount; term += PANEL_DEPTH) {
          const depth = Math.min(PANEL_DEPTH, termCount - term);
          packPanel(left, a, { row, rows, term, depth });
          if (!onDiagonal) packPanel(right, b, { row: col, rows: cols, term, depth });
          addProduct(0, left, onDiagonal ? left : right, padToGroup(rows), padToGroup(cols), depth);
        }
        copyBlock(workspace, rows, cols, result, row * result.cols + col);
      }
    }
  });
  if (a === b) mirrorLowerTriangle(result);
  return result;
}

/** Rounds `size` up to whole groups of packed rows. */
export function padToGroup(size: number): number {
  return Math.ceil(size / PRODUCT_GROUP_SIZE) * PRODUCT_GROUP_SIZE;
}

/** Returns a function that packs a panel at `start`. The workspace from `staging` on holds the kernel's input. */
export function createPanelPacker(
  workspace: Float64Array,
  { packPanel }: VectorOperations,
  staging: number,
): (start: number, operand: Operand, panel: Panel) => void {
  return (start, operand, panel) => {
    const { row, rows, term, depth } = panel;
    if (!packPanel || rows * depth < MIN_KERNEL_PANEL_SIZE) return packPanelInLoop(workspace, start, operand, panel);
    const { data, cols, center, scale = 1, transposed } = operand;
    const [firstRow, rowCount, firstColumn, width] = transposed ? [term, depth, row, rows] : [row, rows, term, depth];
    if (center) workspace.set(center.subarray(firstColumn, firstColumn + width), staging);
    else workspace.fill(0, staging, staging + width);
    const source = staging + width;
    const type = getElementType(data) === FLOAT64 ? FLOAT64 : FLOAT32;
    const View = type === FLOAT64 ? Float64Array : Float32Array;
    const values = new View(workspace.buffer as ArrayBuffer, workspace.byteOffset + 8 * source, rowCount * width);
    // Whole rows are adjacent, and take one copy.
    const runLength = width === cols ? values.length : width;
    for (
      let target = 0, index = firstRow * cols + firstColumn;
      target < values.length;
      target += runLength, index += cols
    ) {
      values.set(data.subarray(index, index + runLength), target);
    }
    packPanel(type, Number(transposed === true), start, source, rows, depth, staging, scale);
  };
}

function packPanelInLoop(
  workspace: Float64Array,
  start: number,
  operand: Operand,
  { row, rows, term, depth }: Panel,
): void {
  const { data, cols, center, scale = 1, transposed } = operand;
  const rowStep = transposed ? 1 : cols;
  const termStep = transposed ? cols : 1;
  const last = row + rows - 1;
  for (let r0 = row, target = start; r0 <= last; r0 += PRODUCT_GROUP_SIZE) {
    // An incomplete group repeats its last row, which affects only sums that are never read.
    const r1 = Math.min(r0 + 1, last);
    const r2 = Math.min(r0 + 2, last);
    const r3 = Math.min(r0 + 3, last);
    const step1 = (r1 - r0) * rowStep;
    const step2 = (r2 - r0) * rowStep;
    const step3 = (r3 - r0) * rowStep;
    // `center` is indexed by row if the operand is transposed, and otherwise by term.
    const rowCenters = transposed && center;
    const termCenters = transposed ? undefined : center;
    let c0 = rowCenters ? rowCenters[r0] : 0;
    let c1 = rowCenters ? rowCenters[r1] : 0;
    let c2 = rowCenters ? rowCenters[r2] : 0;
    let c3 = rowCenters ? rowCenters[r3] : 0;
    for (
      let t = term, source = term * termStep + r0 * rowStep;
      t < term + depth;
      t++, source += termStep, target += PRODUCT_GROUP_SIZE
    ) {
      if (termCenters !== undefined) c0 = c1 = c2 = c3 = termCenters[t];
      workspace[target] = (data[source] - c0) * scale;
      workspace[target + 1] = (data[source + step1] - c1) * scale;
      workspace[target + 2] = (data[source + step2] - c2) * scale;
      workspace[target + 3] = (data[source + step3] - c3) * scale;
    }
  }
}

function copyBlock(
  workspace: Float64Array,
  rows: number,
  cols: number,
  result: Matrix<Float64Array>,
  index: number,
): void {
  const { data, cols: stride } = result;
  const sourceStride = padToGroup(cols);
  for (let i = 0; i < rows; i++) {
    for (let j = 0, source = i * sourceStride; j < cols; j++) data[index + i * stride + j] = workspace[source + j];
  }
}

function mirrorLowerTriangle({ data, cols }: Matrix<Float64Array>): void {
  for (let i = 0; i < cols; i++) for (let j = 0; j < i; j++) data[j * cols + i] = data[i * cols + j];
}
