import {
  checkInteger,
  createMatrix,
  createRandom,
  type Matrix,
  type Points,
  rowOf,
  takeRows,
  toMatrix,
} from "@knnkit/core";
import { checkNoOptions, DEFAULT_SEED, interpolateSorted, validateMatrix } from "@knnkit/core/internal";
import { checkNonEmpty, DenseTransformer } from "../base-transformer";
import { forEachColumn } from "../columns";
import { allocateOutput, type DenseOutput } from "../output";
import { sampleRows } from "../row-order";
import type { SavedRankScaler } from "../serialization/schema";
import { migrateRankScalerV1, type RankScalerV1 } from "../serialization/v1/transformers";

/** Rows that are ranked together, column by column, so that a column's quantiles stay in the cache. */
const BLOCK_ROW_COUNT = 512;

/** The options of `RankScaler`. */
export interface RankScalerOptions {
  /** The number of quantiles of each column, limited to the row count. Default: 1,000. */
  readonly quantiles?: number;
  /** The maximum number of rows that quantiles are estimated from. Default: 10,000. */
  readonly sample?: number;
  /** The seed of that sample. */
  readonly seed?: number;
}

/** Replaces each value by its rank among the fitted ones, from 0 to 1, which removes skew and the effect of outliers. */
export class RankScaler extends DenseTransformer<Required<RankScalerOptions>, Matrix<Float64Array>> {
  /** The name under which the class is saved. */
  static override readonly kind = "RankScaler";

  constructor(options: RankScalerOptions = {}) {
    super(options, { quantiles: 1000, sample: 10_000, seed: DEFAULT_SEED });
    checkInteger("quantiles", this.options.quantiles, 2);
    checkInteger("sample", this.options.sample, 2);
    createRandom(this.options.seed);
  }

  /** Returns the ranks. Equal values get their mean rank, except that the fitted minimum is 0 and the maximum is 1. */
  transform(points: Points, ...extraArguments: never[]): DenseOutput {
    checkNoOptions("transform", extraArguments);
    return this.mapColumns(points, computeRank);
  }

  /** Returns the values that have these ranks. */
  inverseTransform(points: Points, ...extraArguments: never[]): DenseOutput {
    checkNoOptions("inverseTransform", extraArguments);
    return this.mapColumns(points, (quantiles, rank) =>
      interpolateSorted(quantiles, Math.min(Math.max(rank, 0), 1) * (quantiles.length - 1)),
    );
  }

  /** Row j of the state holds the quantiles of column j. */
  protected fitState(points: Points): Matrix<Float64Array> {
    const { quantiles: quantileCount, sample, seed } = this.options;
    const input = checkNonEmpty(toMatrix(points, { shapeOnly: true }));
    const matrix =
      input.rows > sample ? takeRows(input, sampleRows(input, sample, createRandom(seed))) : toMatrix(input);
    const quantiles = createMatrix(matrix.cols, Math.max(2, Math.min(quantileCount, matrix.rows)));
    forEachColumn(matrix, (values, j) => {
      values.sort();
      for (let i = 0; i < quantiles.cols; i++) {
        quantiles.data[j * quantiles.cols + i] = interpolateSorted(
          values,
          (i * (matrix.rows - 1)) / (quantiles.cols - 1),
        );
      }
    });
    return quantiles;
  }

  protected static override migrateStateV1(state: RankScalerV1): SavedRankScaler {
    return migrateRankScalerV1(state);
  }

  protected serializeState({ data, rows, cols }: Matrix<Float64Array>): SavedRankScaler {
    return { quantiles: { data, rows, cols } };
  }

  protected deserializeState({ quantiles }: SavedRankScaler): Matrix<Float64Array> {
    checkInteger("the quantile count", quantiles.cols, 2);
    return validateMatrix("quantiles", quantiles);
  }

  private mapColumns(points: Points, map: (quantiles: Float64Array, value: number) => number): DenseOutput {
    const quantileTable = this.getFittedState();
    const input = toMatrix(points, { cols: quantileTable.rows });
    const { data, rows, cols } = input;
    const output = allocateOutput(input);
    for (let firstRow = 0; firstRow < rows; firstRow += BLOCK_ROW_COUNT) {
      const end = Math.min(firstRow + BLOCK_ROW_COUNT, rows) * cols;
      for (let j = 0; j < cols; j++) {
        const quantiles = rowOf(quantileTable, j);
        for (let index = firstRow * cols + j; index < end; index += cols)
          output.data[index] = map(quantiles, data[index]);
      }
    }
    return output;
  }
}

function computeRank(quantiles: Float64Array, value: number): number {
  const last = quantiles.length - 1;
  if (value <= quantiles[0]) return 0;
  if (value >= quantiles[last]) return 1;
  // Two interleaved branchless searches: for the last quantile below `value`, and the last one not above it.
  let below = 0;
  let notAbove = 0;
  for (let size = last; size > 1; ) {
    const half = size >> 1;
    below += half & -Number(quantiles[below + half] < value);
    notAbove += half & -Number(quantiles[notAbove + half] <= value);
    size -= half;
  }
  if (notAbove > below) return (below + 1 + notAbove) / 2 / last;
  return (below + (value - quantiles[below]) / (quantiles[below + 1] - quantiles[below])) / last;
}
