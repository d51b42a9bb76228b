import {
  checkInteger,
  checkOptions,
  createMatrix,
  type Matrix,
  type Points,
  rowOf,
  sliceRows,
  toMatrix,
} from "@knnkit/core";
import {
  COSINE,
  EUCLIDEAN,
  FLOAT64,
  hasKernels,
  isComputedInKernel,
  MANHATTAN,
  measureModule,
  NO_FORMULA,
  PRODUCT_GROUP_SIZE,
  pairwiseModule,
  withScratch,
} from "@knnkit/kernels";
import { getMetricDefinition } from "./metric";
import { allowsNaN, getDistanceFunction, type MetricOption, resolveMetric } from "./resolve";

/** The options of `pairwise`. */
export interface PairwiseOptions {
  /** The distance between two rows. Default: "euclidean". The name "mahalanobis" estimates the covariance from both sets together. */
  readonly metric?: MetricOption;
}

/** The maximum number of distances that `pairwise` returns: 8 GiB of them. */
const MAX_PAIRS = 1_073_741_824;
/** Rows of `b` are taken in panels of about this many values, which stay in the cache while all of `a` passes. */
const PANEL_VALUE_COUNT = 65_536;
/** The formulas that have a kernel for tiles of pairs, and the rows of `a` from which packing `b` for it pays. */
const [TILED_FORMULAS, MIN_TILED_ROW_COUNT] = [[EUCLIDEAN, MANHATTAN, COSINE], 8];

/** The distance from every row of `a` to every row of `b` (default: `a`), with the same bits as the metric gives. */
export function pairwise(a: Points, b: Points = a, options: PairwiseOptions = {}): Matrix<Float64Array> {
  checkOptions("pairwise", options, ["metric"]);
  const allowNaN = allowsNaN(options.metric);
  const left = toMatrix(a, { name: "a", allowNaN });
  const right = b === a ? left : toMatrix(b, { name: "b", cols: left.cols || undefined, allowNaN });
  checkInteger("the number of pairs", left.rows * right.rows, 0, MAX_PAIRS, "use an index to find only the near pairs");
  const estimatesCovariance = options.metric === "mahalanobis" && right !== left;
  const metric = resolveMetric(options.metric, estimatesCovariance ? concatenateRows(left, right) : left, "a");
  const definition = getMetricDefinition(metric);
  const result = createMatrix(left.rows, right.rows);
  if (result.data.length === 0) return result;
  definition?.validatePoints?.(right, "b");

  const formula = hasKernels() ? (definition?.formula ?? NO_FORMULA) : NO_FORMULA;
  if (formula === NO_FORMULA) result.data.fill(Number.NaN);
  else if (TILED_FORMULAS.includes(formula) && left.rows >= MIN_TILED_ROW_COUNT)
    computeByTiles(formula, left, right, result.data);
  else computeByRows(formula, left, right, result.data);
  if (isComputedInKernel(formula)) return result;

  // NaN marks the pairs that the kernel did not compute.
  const distance = getDistanceFunction(metric);
  const leftRow = new Float64Array(left.cols);
  const rightRow = new Float64Array(left.cols);
  for (let i = 0, index = 0; i < left.rows; i++) {
    leftRow.set(rowOf(left, i));
    for (let j = 0; j < right.rows; j++, index++) {
      if (!Number.isNaN(result.data[index])) continue;
      for (let column = 0; column < left.cols; column++) rightRow[column] = right.data[j * left.cols + column];
      result.data[index] = distance(leftRow, rightRow);
    }
  }
  return result;
}

function concatenateRows(top: Matrix, bottom: Matrix): Matrix {
  const concatenated = createMatrix(top.rows + bottom.rows, bottom.cols);
  concatenated.data.set(top.data);
  concatenated.data.set(bottom.data, top.data.length);
  return concatenated;
}

function padToGroup(rowCount: number): number {
  return Math.ceil(rowCount / PRODUCT_GROUP_SIZE) * PRODUCT_GROUP_SIZE;
}

function computeByTiles(formula: number, left: Matrix, right: Matrix, result: Float64Array): void {
  const { cols } = left;
  const panelRowCount = padToGroup(Math.min(right.rows, PANEL_VALUE_COUNT / (cols + PRODUCT_GROUP_SIZE)));
  withScratch((memory) => {
    const { computeCosineRows, computeEuclideanRows, computeManhattanRows, packRows } = memory.kernels(pairwiseModule);
    const computeRows =
      formula === EUCLIDEAN ? computeEuclideanRows : formula === MANHATTAN ? computeManhattanRows : computeCosineRows;
    // The extra values are the padding that `packRows` needs.
    const allocate = (length: number): number => memory.allocate(8 * (length + PRODUCT_GROUP_SIZE));
    const [source, panel, group] = [panelRowCount, panelRowCount, PRODUCT_GROUP_SIZE].map((rows) =>
      allocate(rows * cols),
    );
    const [panelSquares, groupSquares, zeros] = [panelRowCount, PRODUCT_GROUP_SIZE, cols].map(allocate);
    const distances = allocate(PRODUCT_GROUP_SIZE * panelRowCount);
    memory.f64.fill(0, zeros / 8, zeros / 8 + cols + 1);
    const pack = (matrix: Matrix, start: number, maxRowCount: number, target: number, squares: number): number => {
      const rowCount = Math.min(maxRowCount, matrix.rows - start);
      memory.f64.set(matrix.data.subarray(start * cols, (start + rowCount) * cols), source / 8);
      packRows(target, squares, source, rowCount, cols, zeros);
      return rowCount;
    };
    for (let start = 0; start < right.rows; start += panelRowCount) {
      const columnCount = pack(right, start, panelRowCount, panel, panelSquares);
      const stride = padToGroup(columnCount);
      const tileRows = Array.from({ length: PRODUCT_GROUP_SIZE }, (_, i) =>
        memory.f64.subarray(distances / 8 + i * stride, distances / 8 + i * stride + columnCount),
      );
      for (let row = 0; row < left.rows; row += PRODUCT_GROUP_SIZE) {
        const rowCount = pack(left, row, PRODUCT_GROUP_SIZE, group, groupSquares);
        computeRows(distances, 8 * stride, group, groupSquares, panel, panelSquares, cols);
        for (let i = 0; i < rowCount; i++) result.set(tileRows[i], (row + i) * right.rows + start);
      }
    }
  });
}

function computeByRows(formula: number, left: Matrix, right: Matrix, result: Float64Array): void {
  const { cols } = left;
  const panelRowCount = Math.min(right.rows, padToGroup(PANEL_VALUE_COUNT / cols));
  withScratch((memory) => {
    const { measure } = memory.kernels(measureModule);
    const queryAddress = memory.allocate(8 * cols);
    const panelAddress = memory.allocate(8 * cols * panelRowCount);
    const distancesAddress = memory.allocate(8 * panelRowCount);
    for (let start = 0; start < right.rows; start += panelRowCount) {
      const { data, rows } = sliceRows(right, start, start + panelRowCount);
      memory.f64.set(data, panelAddress / 8);
      const distances = memory.f64.subarray(distancesAddress / 8, distancesAddress / 8 + rows);
      for (let i = 0; i < left.rows; i++) {
        memory.f64.set(rowOf(left, i), queryAddress / 8);
        measure(formula, FLOAT64, queryAddress, cols, panelAddress, 0, rows, distancesAddress);
        result.set(distances, i * right.rows + start);
      }
    }
  });
}
