// The saved state of a voting model. docs/saved-models.md has the schema.
import { checkBoolean, checkInteger, type Label, type Matrix, type Task } from "@knnkit/core";
import {
  assertValidField,
  getTypedArrayName,
  isLabel,
  type LoadContext,
  validateFloat64Array,
  validateMatrix,
} from "@knnkit/core/internal";
import { GroupedIndex } from "../neighbors/grouped-index";
import {
  type EncodedLabelRows,
  type EncodedTargets,
  isEncodedLabels,
  isLabelRows,
  sortClasses,
  validateSampleWeights,
} from "../targets";
import type { FittedKnnState } from "../voting/fitted-state";
import type { VotingOptions } from "../voting/options";
import { TrainingSet } from "../voting/training-set";
import { deserializePoints, type SavedPoints, serializePoints } from "./grouped-index";

/** The class labels of the training rows. */
interface SavedLabels {
  readonly labels: readonly Label[];
  readonly codes: Uint32Array;
}

/** The numeric targets of the training rows. */
interface SavedNumericTargets extends Matrix<Float64Array> {
  readonly isFlat: boolean;
  /** With several labels a row: the labels whose indices the matrix holds. */
  readonly labels?: readonly Label[];
}

/** A voting model's state as plain data. */
export interface SavedKnnState {
  readonly points: SavedPoints;
  readonly targets: SavedLabels | SavedNumericTargets;
  readonly sampleWeights?: Float64Array;
  readonly k: number;
  /** The number of rows from which k and the covariance were last estimated. Default: all. */
  readonly fittedRowCount?: number;
  readonly isKExternal: boolean;
  /** Whether identical rows have yet to be grouped, as after a migration. */
  readonly isUngrouped?: boolean;
}

/** Validates saved class labels, which must be distinct. */
export function validateClassLabels(labels: readonly Label[]): readonly Label[] {
  assertValidField(Array.isArray(labels) && labels.every(isLabel) && new Set(labels).size === labels.length, "labels");
  return labels;
}

function deserializeTargets(saved: SavedKnnState["targets"], task: Task, rowCount: number): EncodedTargets {
  if (task === "classification" && "codes" in saved) {
    const { labels, codes } = saved as SavedLabels;
    const classCount = validateClassLabels(labels).length;
    assertValidField(
      getTypedArrayName(codes) === "Uint32Array" &&
        codes.length === rowCount &&
        codes.every((code) => code < classCount),
      "codes",
    );
    return { labels, codes: codes.slice() };
  }
  const targets = saved as SavedNumericTargets;
  const { data, rows, cols } = validateMatrix("targets", targets);
  assertValidField(
    rows === rowCount && (!checkBoolean("isFlat", targets.isFlat) || cols === 1),
    "the shape of targets",
  );
  if (task === "regression") return { data: data.slice(), rows, cols, isFlat: targets.isFlat };
  const labels = validateClassLabels(targets.labels as readonly Label[]);
  assertValidField(
    data.every((code) => Number.isInteger(code) && code >= 0 && code < labels.length),
    "targets",
  );
  const labelRows: EncodedLabelRows = { labels, data: data.slice(), rows, cols, isFlat: false };
  return labelRows;
}

/** The saved form of `state`. */
export function serializeKnnState({
  points,
  trainingSet,
  k,
  fittedRowCount,
  isKExternal,
}: FittedKnnState): SavedKnnState {
  const { targets, sampleWeights } = trainingSet;
  return {
    points: serializePoints(points),
    targets: isEncodedLabels(targets)
      ? sortClasses(targets)
      : {
          data: targets.data,
          rows: targets.rows,
          cols: targets.cols,
          isFlat: targets.isFlat,
          labels: isLabelRows(targets) ? targets.labels : undefined,
        },
    sampleWeights,
    k,
    fittedRowCount,
    isKExternal,
  };
}

/** The inverse of `serializeKnnState`. */
export function deserializeKnnState(
  saved: SavedKnnState,
  task: Task,
  options: VotingOptions,
  context: LoadContext,
): FittedKnnState {
  const savedWeights =
    saved.sampleWeights === undefined ? undefined : validateFloat64Array("sampleWeights", saved.sampleWeights);
  const sampleWeights = savedWeights && validateSampleWeights(savedWeights, savedWeights.length);
  let points = deserializePoints(saved.points, context, sampleWeights);
  const { rowCount } = points.groups;
  if (saved.isUngrouped && rowCount === points.index.size)
    points = GroupedIndex.fromIndex(points.index, points.isSparse, options, sampleWeights);
  const trainingSet = new TrainingSet(deserializeTargets(saved.targets, task, rowCount), sampleWeights, points.groups);
  return {
    points,
    trainingSet,
    k: checkInteger("k", saved.k, 1, trainingSet.activeRowCount),
    fittedRowCount: checkInteger("fittedRowCount", saved.fittedRowCount ?? rowCount, 1, rowCount),
    isKExternal: checkBoolean("isKExternal", saved.isKExternal),
  };
}
