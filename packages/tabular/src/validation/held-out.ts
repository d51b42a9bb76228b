// The predictions for held-out rows, in one form for all folds.
import { type Label, type Matrix, takeRows } from "@knnkit/core";
import { takeItems } from "../arrays";
import type { PredictedTargets } from "../evaluation/scores";
import type { ExecutionOptions } from "../options";
import type { ErrorIndicators } from "../prediction/intervals";
import type { TablePredictor } from "../prediction/table-predictor";
import type { TrainingSet } from "../schema/training-set";

/** Held-out rows with their uncalibrated outputs. In classification, `spreads` are 0. */
export interface HeldOutRows extends PredictedTargets, ErrorIndicators {
  /** A column for each class of the whole table; in regression, none. */
  readonly votes: Matrix<Float64Array>;
}

/** Predicts `testSet`. `classes` are those of the whole table, of which `predictor` may lack some. */
export async function predictHeldOutRows(
  predictor: TablePredictor,
  { rows, targets }: TrainingSet,
  classes: readonly Label[],
  options: ExecutionOptions,
): Promise<HeldOutRows> {
  const request = classes.length > 0 ? { includeVotes: true } : { includeSpreads: true };
  const outputs = await predictor.predictRowsAsync(rows, request, options);
  const votes = { data: new Float64Array(rows.length * classes.length), rows: rows.length, cols: classes.length };
  const columns = findClassIndices(classes, predictor.classes);
  outputs.votes?.data.forEach((vote, i) => {
    votes.data[Math.floor(i / columns.length) * classes.length + columns[i % columns.length]] = vote;
  });
  const { predictions, nearestDistances, spreads = new Float64Array(rows.length) } = outputs;
  return { actual: targets, predicted: Array.from(predictions), votes, spreads, nearestDistances };
}

/** Returns the index in `classes` of each of `labels`, or -1 for one that is absent. */
export function findClassIndices(classes: readonly Label[], labels: readonly Label[]): number[] {
  const indices = new Map(classes.map((label, i) => [label, i]));
  return labels.map((label) => indices.get(label) ?? -1);
}

function concatArrays(arrays: readonly Float64Array[]): Float64Array {
  const result = new Float64Array(arrays.reduce((length, array) => length + array.length, 0));
  let offset = 0;
  for (const array of arrays) {
    result.set(array, offset);
    offset += array.length;
  }
  return result;
}

/** Concatenates the rows of one or more matrices of the same width. */
export function concatMatrices(matrices: readonly Matrix<Float64Array>[]): Matrix<Float64Array> {
  const rows = matrices.reduce((count, matrix) => count + matrix.rows, 0);
  return { data: concatArrays(matrices.map(({ data }) => data)), rows, cols: matrices[0].cols };
}

/** Concatenates one or more subsets. */
export function concatHeldOutRows(subsets: readonly HeldOutRows[]): HeldOutRows {
  return {
    actual: subsets.flatMap(({ actual }) => actual),
    predicted: subsets.flatMap(({ predicted }) => predicted),
    votes: concatMatrices(subsets.map(({ votes }) => votes)),
    spreads: concatArrays(subsets.map(({ spreads }) => spreads)),
    nearestDistances: concatArrays(subsets.map(({ nearestDistances }) => nearestDistances)),
  };
}

/** Returns the rows at `indices`. */
export function takeHeldOutRows(rows: HeldOutRows, indices: Uint32Array): HeldOutRows {
  return {
    actual: takeItems(rows.actual, indices),
    predicted: takeItems(rows.predicted, indices),
    votes: rows.votes.cols > 0 ? takeRows(rows.votes, indices) : { ...rows.votes, rows: indices.length },
    spreads: Float64Array.from(takeItems(rows.spreads, indices)),
    nearestDistances: Float64Array.from(takeItems(rows.nearestDistances, indices)),
  };
}
