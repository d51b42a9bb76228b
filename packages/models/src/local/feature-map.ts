// Expands a row of numbers and category codes to the features from which a blend selects and weights its coordinates:
//
//   | numbers | their ranks | target encodings | category indicators | additive predictions |
//
// The target encodings and the additive predictions of a training row are fitted without its fold, so they never
// contain its own target.
import { createMatrix, type Matrix } from "@knnkit/core";
import type { RankScaler, TargetEncoder } from "@knnkit/preprocess";
import { evaluateRamps, type Ramp } from "./additive-model";

/** A feature that is 1 if `column` has the code `category`, and otherwise 0. */
export interface Indicator {
  readonly column: number;
  readonly category: number;
}

/** The fitted parameters of the expansion. */
export interface FeatureMap {
  readonly numericColumns: readonly number[];
  readonly categoricalColumns: readonly number[];
  /** Present if there are numeric columns. */
  readonly rankScaler: RankScaler | undefined;
  /** Present if there are categorical columns. */
  readonly targetEncoder: TargetEncoder | undefined;
  readonly indicators: readonly Indicator[];
  readonly ramps: readonly Ramp[];
  /** A row for each additive prediction, and a column for each ramp and for the constant term. */
  readonly coefficients: Matrix<Float64Array>;
}

/** The index of the first feature of each block after the numbers, and the total count. */
export interface FeatureOffsets {
  readonly ranks: number;
  readonly encodings: number;
  readonly indicators: number;
  readonly predictions: number;
  readonly end: number;
}

/** The coordinates of a metric space: some features, each multiplied by a weight. */
export interface Projection {
  readonly features: Uint32Array;
  readonly weights: Float64Array;
}

/** Computes the layout of the features. `outputCount` is the number of encodings of one categorical column. */
export function computeFeatureOffsets(
  map: Pick<FeatureMap, "numericColumns" | "categoricalColumns" | "indicators">,
  outputCount: number,
): FeatureOffsets {
  const ranks = map.numericColumns.length;
  const indicators = 2 * ranks + map.categoricalColumns.length * outputCount;
  const predictions = indicators + map.indicators.length;
  return { ranks, encodings: 2 * ranks, indicators, predictions, end: predictions + outputCount };
}

/** Copies `columns` of `points`. */
export function takeColumns({ data, rows, cols }: Matrix, columns: readonly number[]): Matrix<Float64Array> {
  const result = createMatrix(rows, columns.length);
  for (let row = 0, i = 0; row < rows; row++)
    for (const column of columns) result.data[i++] = data[row * cols + column];
  return result;
}

/** Copies `columns` of `points` to the rows of cells that `TargetEncoder` takes. */
export function takeCells({ data, rows, cols }: Matrix, columns: readonly number[]): number[][] {
  return Array.from({ length: rows }, (_, row) => columns.map((column) => data[row * cols + column]));
}

/** The cross-fitted values that replace those of the map for the training rows. */
export interface CrossFitting {
  readonly encodings: Matrix | undefined;
  readonly getCoefficients: (row: number) => Matrix<Float64Array>;
}

/** Computes the features of one row at a time, so that memory does not depend on their number. */
export class FeatureReader {
  /** After `readRow`: its features. */
  readonly features: Float64Array;
  /** After `readRow`: its terms in the additive model. */
  readonly terms: Float64Array;
  private readonly offsets: FeatureOffsets;
  /** The numbers, the ranks and the encodings of all rows. */
  private readonly blocks: Matrix[];

  constructor(
    private readonly map: FeatureMap,
    private readonly points: Matrix,
    private readonly crossFitting?: CrossFitting,
  ) {
    const { numericColumns, categoricalColumns, rankScaler, targetEncoder } = map;
    const numbers = takeColumns(points, numericColumns);
    const encodings = crossFitting?.encodings ?? targetEncoder?.transform(takeCells(points, categoricalColumns));
    this.blocks = [numbers, rankScaler?.transform(numbers), encodings].filter((block) => block !== undefined);
    this.offsets = computeFeatureOffsets(map, map.coefficients.rows);
    this.features = new Float64Array(this.offsets.end);
    this.terms = new Float64Array(map.ramps.length + 1);
  }

  /** Fills `features` and `terms`. */
  readRow(row: number): void {
    const { features, terms, points, map } = this;
    let feature = 0;
    for (const { data, cols } of this.blocks) for (let c = 0; c < cols; c++) features[feature++] = data[row * cols + c];
    for (const { column, category } of map.indicators)
      features[feature++] = points.data[row * points.cols + column] === category ? 1 : 0;
    evaluateRamps(map.ramps, features, terms);
    const { data } = this.crossFitting?.getCoefficients(row) ?? map.coefficients;
    for (let start = 0; start < data.length; start += terms.length) {
      let sum = 0;
      for (let i = 0; i < terms.length; i++) sum += data[start + i] * terms[i];
      features[feature++] = sum;
    }
  }

  /** Returns the coordinates of `rows`, by default all, in each of `projections`. */
  project(projections: readonly Projection[], rows?: Uint32Array): Matrix<Float64Array>[] {
    const rowCount = rows?.length ?? this.points.rows;
    const results = projections.map(({ features }) => createMatrix(rowCount, features.length));
    for (let i = 0; i < rowCount; i++) {
      this.readRow(rows ? rows[i] : i);
      projections.forEach(({ features, weights }, space) => {
        const { data, cols } = results[space];
        for (let c = 0; c < cols; c++) data[i * cols + c] = weights[c] * this.features[features[c]];
      });
    }
    return results;
  }
}
