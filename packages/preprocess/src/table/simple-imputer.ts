import { checkBoolean, checkChoice, checkInteger, type Matrix, type Points, toMatrix } from "@knnkit/core";
import {
  checkNoOptions,
  computeQuantiles,
  sumUnordered,
  validateColumnIndices,
  validateFloat64Array,
} from "@knnkit/core/internal";
import { checkNonEmpty, DenseTransformer } from "../base-transformer";
import { forEachColumn } from "../columns";
import { allocateOutput, type DenseOutput } from "../output";
import type { SavedImputer } from "../serialization/schema";
import { type ImputerV1, migrateImputerV1 } from "../serialization/v1/transformers";

/** The statistics that can replace a missing value. */
export const STRATEGIES = ["mean", "median", "mode"] as const;

/** One of `STRATEGIES`. */
export type Strategy = (typeof STRATEGIES)[number];

/** The options of `SimpleImputer`. */
export interface SimpleImputerOptions {
  /** The statistic of a column that replaces its missing values. Default: "mean". Of tied modes, the smallest is used. */
  readonly strategy?: Strategy;
  /** Appends a column of 0 and 1 for each column that had a missing value when fitted. Default: false. */
  readonly indicators?: boolean;
}

/** The replacement for each column's missing values, and the columns that get an indicator. */
export interface ImputerState {
  readonly fillValues: Float64Array;
  readonly indicatorColumns: Uint32Array;
}

/** Replaces each NaN by a statistic of its column. A column that had no value at all gets 0. */
export class SimpleImputer extends DenseTransformer<Required<SimpleImputerOptions>, ImputerState> {
  /** The name under which the class is saved. */
  static override readonly kind = "SimpleImputer";

  constructor(options: SimpleImputerOptions = {}) {
    super(options, { strategy: "mean", indicators: false });
    checkChoice("strategy", this.options.strategy, STRATEGIES);
    checkBoolean("indicators", this.options.indicators);
  }

  /** The replacement for a missing value in each column. */
  get statistics(): Float64Array {
    return this.getFittedState().fillValues.slice();
  }

  /** Returns the imputed points, followed by any indicator columns. */
  transform(points: Points, ...extraArguments: never[]): DenseOutput {
    checkNoOptions("transform", extraArguments);
    const state = this.getFittedState();
    return imputeMissingValues(toMatrix(points, { cols: state.fillValues.length, allowNaN: true }), state);
  }

  protected fitState(points: Points): ImputerState {
    const matrix = checkNonEmpty(toMatrix(points, { allowNaN: true }));
    return fitImputer(matrix, this.options.strategy, this.options.indicators);
  }

  protected static override migrateStateV1(state: ImputerV1): SavedImputer {
    return migrateImputerV1(state);
  }

  protected serializeState(state: ImputerState): SavedImputer {
    return serializeImputer(state);
  }

  protected deserializeState(saved: SavedImputer): ImputerState {
    return deserializeImputer(saved, checkInteger("the column count", saved.fillValues.length, 1));
  }
}

/** Converts an imputer's state to its saved form. */
export function serializeImputer({ fillValues, indicatorColumns }: ImputerState): SavedImputer {
  return { fillValues, indicatorColumns };
}

/** Validates the saved state of an imputer of `columnCount` columns. */
export function deserializeImputer(saved: SavedImputer, columnCount: number): ImputerState {
  return {
    fillValues: validateFloat64Array("fillValues", saved.fillValues, columnCount),
    indicatorColumns: validateColumnIndices("indicatorColumns", saved.indicatorColumns, columnCount),
  };
}

/** Computes the statistic `strategy` of the non-missing values of each column. */
export function fitImputer(matrix: Matrix, strategy: Strategy, indicators: boolean): ImputerState {
  const fillValues = new Float64Array(matrix.cols);
  const indicatorColumns: number[] = [];
  forEachColumn(matrix, (column, j) => {
    let count = 0;
    for (let i = 0; i < column.length; i++) if (!Number.isNaN(column[i])) column[count++] = column[i];
    if (indicators && count < column.length) indicatorColumns.push(j);
    if (count > 0) fillValues[j] = computeStatistic(column.subarray(0, count), strategy);
  });
  return { fillValues, indicatorColumns: Uint32Array.from(indicatorColumns) };
}

function computeStatistic(values: Float64Array, strategy: Strategy): number {
  if (strategy === "median") return computeQuantiles(values, [0.5])[0];
  // The mean of a constant column must be exact.
  if (strategy === "mean")
    return values.every((value) => value === values[0]) ? values[0] : sumUnordered(values) / values.length;
  values.sort();
  let maxRunLength = 1;
  let mode = values[0];
  for (let i = 1; i < values.length; i++) {
    if (values[i] !== values[i - maxRunLength]) continue;
    mode = values[i];
    maxRunLength++;
  }
  return mode;
}

/** Copies `input` with each NaN replaced, and appends the indicator columns. */
export function imputeMissingValues(input: Matrix, { fillValues, indicatorColumns }: ImputerState): DenseOutput {
  const { data, rows, cols } = input;
  const output = allocateOutput(input, cols + indicatorColumns.length);
  for (let row = 0, outputIndex = 0; row < rows; row++) {
    const offset = row * cols;
    for (let j = 0; j < cols; j++)
      output.data[outputIndex++] = Number.isNaN(data[offset + j]) ? fillValues[j] : data[offset + j];
    for (let i = 0; i < indicatorColumns.length; i++)
      output.data[outputIndex++] = Number(Number.isNaN(data[offset + indicatorColumns[i]]));
  }
  return output;
}
