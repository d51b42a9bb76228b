// A stratified split is a systematic sample: group the shuffled rows by class, and take rows at equal intervals from
// a random offset. Every class keeps its proportion to within one row, and every row has the same inclusion
// probability, so the split is also unbiased for regression targets that rarely repeat. Copies of a row are sampled as one.
import {
  checkBoolean,
  checkInteger,
  checkNumber,
  checkOptions,
  createRandom,
  type Points,
  takeRows,
  toMatrix,
} from "@knnkit/core";
import { createValueError, groupCopiedRows } from "@knnkit/core/internal";
import type { LabeledPoints } from "./dataset";

/** The options of `trainTestSplit`. */
export interface SplitOptions {
  /** The fraction of the rows to hold out, between 0 and 1. Default: 0.25. */
  readonly testShare?: number;
  /** Keeps the class proportions the same in both subsets. Default: true. */
  readonly stratify?: boolean;
  /** The same seed gives the same split. */
  readonly seed?: number;
}

/** One subset of a split, in shuffled order. */
export interface SplitSubset<Label> extends LabeledPoints<Label> {
  /** The row index of each point in the input. */
  readonly ids: Uint32Array;
}

function groupByLabel<Label>(order: Uint32Array, labels: ArrayLike<Label>): Uint32Array {
  const groups = new Map<Label, number[]>();
  for (const id of order) {
    const group = groups.get(labels[id]);
    if (group) group.push(id);
    else groups.set(labels[id], [id]);
  }
  const groupedIds = new Uint32Array(order.length);
  let index = 0;
  for (const group of groups.values()) for (const id of group) groupedIds[index++] = id;
  return groupedIds;
}

/**
 * Splits labeled points at random into a training and a test set, which are new arrays. NaN passes through. Identical
 * rows that cannot be chance go to the same set, whose size is then approximate.
 */
export function trainTestSplit<Label>(
  points: Points,
  labels: ArrayLike<Label>,
  options: SplitOptions = {},
): { train: SplitSubset<Label>; test: SplitSubset<Label> } {
  checkOptions("trainTestSplit", options, ["testShare", "stratify", "seed"]);
  const { testShare = 0.25, stratify = true, seed } = options;
  const matrix = toMatrix(points, { allowNaN: true });
  const rows = checkInteger("the number of rows in points", matrix.rows, 2);
  if (typeof labels !== "object" || labels?.length !== rows) {
    throw createValueError("labels", `an array of ${rows} labels, one for each row`, labels);
  }
  if (checkNumber("testShare", testShare, 0, 1) % 1 === 0) {
    throw createValueError("testShare", "above 0 and below 1", testShare, "number");
  }
  const random = createRandom(seed);
  const order = random.permutation(rows);
  const copies = groupCopiedRows(matrix);
  const getRepresentative = (id: number): number => (copies ? copies.firstRows[copies.groupIds[id]] : id);
  const representatives = order.filter((id) => getRepresentative(id) === id);
  const { length: unitCount } = representatives;
  const testCount = Math.min(Math.max(Math.round(unitCount * testShare), 1), unitCount - 1);
  const groupedIds = checkBoolean("stratify", stratify) ? groupByLabel(representatives, labels) : representatives;
  const isTestRow = new Uint8Array(rows);
  const offset = random.integer(unitCount);
  for (let step = 0; step < testCount; step++) {
    isTestRow[groupedIds[Math.floor((offset + step * unitCount) / testCount)]] = 1;
  }

  function takeSubset(flag: number): SplitSubset<Label> {
    const ids = order.filter((id) => isTestRow[getRepresentative(id)] === flag);
    return { points: takeRows(matrix, ids), labels: Array.from(ids, (id) => labels[id]), ids };
  }
  return { train: takeSubset(0), test: takeSubset(1) };
}
