// The input of every kind of cross-validation: validated data, its folds, and a model split into its steps.

import {
  checkBoolean,
  checkFunction,
  checkInteger,
  checkOptions,
  isSparse,
  type Label,
  type OnProgress,
  type Points,
  type Predictor,
  type TargetInput,
  type Task,
  toMatrix,
  toSparse,
} from "@knnkit/core";
import {
  createTypeError,
  createValueError,
  formatValue,
  getRowCount,
  groupCopiedRows,
  hasErrorCode,
  type RowCollection,
  relocateError,
} from "@knnkit/core/internal";
import { createRange, type Rows, selectRows, type ValidatedRows, validateNonEmptyRows } from "../neighbors/rows";
import type { FlatSteps, TransformerStep } from "../pipeline/steps";
import {
  checkRowCount,
  type EncodedTargets,
  encodeAnyTargets,
  encodeClasses,
  isEncodedLabels,
  takeTargets,
  validateSampleWeights,
} from "../targets";
import { KnnClassifier } from "../voting/classifier";
import { groupLeaveOneOutRows, type LeaveOneOutRows } from "../voting/leave-one-out";
import type { VotingOptions } from "../voting/options";
import { KnnRegressor } from "../voting/regressor";
import {
  assignGroups,
  assignRows,
  assignStratifiedRows,
  createFold,
  type Fold,
  type FoldAssignment,
  validateFolds,
} from "./folds";
import type { ScoreOption } from "./score-option";

/** The options of every kind of cross-validation. */
export interface CrossValidationOptions {
  /**
   * The number of shuffled folds, "leave-one-out", or your own folds. Unless you pass folds or `groups`, copies of a row
   * are held out together. Default: 5.
   */
  readonly folds?: number | "leave-one-out" | readonly Fold<ArrayLike<number>>[];
  /** The same seed gives the same folds. */
  readonly seed?: number;
  /** Gives each fold an equal part of every class. Default: true for a classifier without `groups`. */
  readonly stratify?: boolean;
  /** A group for each row. The rows of a group are held out together. */
  readonly groups?: ArrayLike<Label>;
  /** The weight of each row's vote, as in `fit`. Scores weight all rows equally. */
  readonly sampleWeights?: ArrayLike<number>;
  /** Called with `{ done, total }` as the work advances. */
  readonly onProgress?: OnProgress;
}

/** The options of `crossValidate`. */
export interface CrossValidateOptions extends CrossValidationOptions {
  /** The score of each fold. Default: "accuracy" or "rSquared". */
  readonly score?: ScoreOption;
}

/** The input of a model's `fit`. */
export type InputOf<M extends Predictor> = Parameters<M["fit"]>[0];

/** Rows with their targets and weights. */
export interface DataSubset<Input = RowCollection> {
  readonly input: Input;
  /** Classes have the codes that they have among all rows. */
  readonly targets: EncodedTargets;
  readonly sampleWeights: Float64Array | undefined;
}

/** A model, its data and the folds. */
export interface CrossValidationContext extends DataSubset {
  readonly rowCount: number;
  readonly task: Task;
  /** The steps before the model. */
  readonly transformers: readonly TransformerStep[];
  /** The last step. */
  readonly model: Predictor<unknown>;
  /** Its options, if it is a k-NN model. */
  readonly knnOptions: VotingOptions | undefined;
  readonly folds: readonly Fold[] | FoldAssignment;
  /** Whether the predictions of all folds are scored together. */
  readonly isLeaveOneOut: boolean;
  /** For leave-one-out without transformers: the rows, grouped for one shared index. */
  readonly leaveOneOutRows: LeaveOneOutRows | undefined;
  readonly onProgress: OnProgress | undefined;
}

/** Validates what can be validated before folds renumber the rows. Transformers may take NaN, records and texts. */
function validateInput(input: unknown, hasTransformers: boolean): RowCollection {
  if (!hasTransformers) return validateNonEmptyRows(input as Rows);
  if (isSparse(input)) return toSparse(input);
  return Array.isArray(input) ? input : toMatrix(input as Points, { allowNaN: true });
}

function planFolds(
  input: RowCollection,
  targets: EncodedTargets,
  options: CrossValidationOptions,
  grouped: LeaveOneOutRows | undefined,
): CrossValidationContext["folds"] {
  const rowCount = getRowCount(input);
  const { folds, seed, groups, stratify = isEncodedLabels(targets) && !groups } = options;
  if (folds !== undefined && typeof folds !== "number") {
    if (groups || options.stratify) {
      throw createTypeError(
        "unsupported-option",
        `groups and stratify need a number of folds; got ${formatValue(folds)}`,
        { parameter: "folds" },
      );
    }
    if (folds !== "leave-one-out") return validateFolds(folds, rowCount);
    const units = grouped
      ? grouped.isHeldOutTogether && groupCopiedRows(input, grouped.partition, grouped.isHeldOutTogether)
      : groupCopiedRows(input);
    return { foldIds: units?.groupIds ?? createRange(0, rowCount), foldCount: units?.firstRows.length ?? rowCount };
  }
  const classCodes = checkBoolean("stratify", stratify) && isEncodedLabels(targets) ? targets.codes : undefined;
  if (stratify && (groups || !classCodes))
    throw createTypeError("unsupported-option", "stratify needs one label for each row, and no groups", {
      parameter: "stratify",
    });
  if (groups !== undefined) {
    checkRowCount("groups", groups, rowCount);
    const { codes, labels } = encodeClasses(groups, rowCount, "groups");
    return assignGroups(codes, labels.length, { folds, seed });
  }
  const units = groupCopiedRows(input);
  if (!units)
    return classCodes ? assignStratifiedRows(classCodes, { folds, seed }) : assignRows(rowCount, { folds, seed });
  const unitCount = units.firstRows.length;
  const foldCount =
    folds === undefined ? folds : Math.min(checkInteger("folds", folds, 2, rowCount, "the number of rows"), unitCount);
  return assignGroups(units.groupIds, unitCount, { folds: foldCount, seed }, classCodes);
}

/** Validates the arguments of the cross-validation function `owner`, which also takes `extraOptionNames`. */
export function createContext<Options extends CrossValidationOptions>(
  owner: string,
  [{ transformers, finalStep }, givenInput, givenTargets]: [steps: FlatSteps, input: unknown, targets: TargetInput],
  options: Options,
  extraOptionNames: readonly (keyof Options & string)[],
): CrossValidationContext {
  checkOptions(owner, options, [
    ...extraOptionNames,
    "folds",
    "seed",
    "stratify",
    "groups",
    "sampleWeights",
    "onProgress",
  ]);
  const task = finalStep?.task;
  if (task !== "classification" && task !== "regression")
    throw createValueError("model", "a classifier, a regressor, or a pipeline that ends in one", finalStep);
  const input = validateInput(givenInput, transformers.length > 0);
  const rowCount = checkInteger("the number of rows in points", getRowCount(input), 2);
  const targets = encodeAnyTargets(task, givenTargets, rowCount);
  const isLeaveOneOut = options.folds === "leave-one-out";
  const leaveOneOutRows =
    isLeaveOneOut && transformers.length === 0 ? groupLeaveOneOutRows(input as ValidatedRows) : undefined;
  return {
    input,
    rowCount,
    targets,
    task,
    transformers,
    model: finalStep as Predictor<unknown>,
    knnOptions: finalStep instanceof KnnClassifier || finalStep instanceof KnnRegressor ? finalStep.options : undefined,
    sampleWeights: validateSampleWeights(options.sampleWeights, rowCount),
    folds: planFolds(input, targets, options, leaveOneOutRows),
    isLeaveOneOut,
    leaveOneOutRows,
    onProgress: checkFunction("onProgress", options.onProgress),
  };
}

/** The given rows of the data. */
export function takeSubset({ input, targets, sampleWeights }: DataSubset, rows: Uint32Array): DataSubset {
  return {
    input: selectRows(input, rows),
    targets: takeTargets(targets, rows),
    sampleWeights: sampleWeights && Float64Array.from(rows, (row) => sampleWeights[row]),
  };
}

/** If `error` names a row of the subset `rows`, renumbers it among all rows. Returns `error`. */
export function restoreRowIndex(error: unknown, rows: Uint32Array): unknown {
  return hasErrorCode(error) && error.row !== undefined ? relocateError(error, { row: rows[error.row] }) : error;
}

/** Runs `operation` on the subset `rows`, so that its errors name rows by their indices among all rows. */
export function withOriginalRowIndices<Result>(rows: Uint32Array, operation: () => Result): Result {
  try {
    return operation();
  } catch (error) {
    throw restoreRowIndex(error, rows);
  }
}

/** Yields each fold, and reports progress after it. */
export function* iterateFolds({ folds, onProgress }: CrossValidationContext): Generator<Fold> {
  const total = "foldCount" in folds ? folds.foldCount : folds.length;
  for (let foldId = 0; foldId < total; foldId++) {
    yield "foldCount" in folds ? createFold(folds, foldId) : folds[foldId];
    onProgress?.({ done: foldId + 1, total });
  }
}

/** The least number of active training rows in any fold. */
export function countMinTrainingRows({ folds, sampleWeights }: CrossValidationContext): number {
  const countActive = (row: number): number => Number(sampleWeights?.[row] !== 0);
  if (!("foldCount" in folds)) {
    return folds.reduce(
      (min, { train }) =>
        Math.min(
          min,
          train.reduce((count, row) => count + countActive(row), 0),
        ),
      Infinity,
    );
  }
  const heldOutCounts = new Uint32Array(folds.foldCount);
  for (let row = 0; row < folds.foldIds.length; row++) heldOutCounts[folds.foldIds[row]] += countActive(row);
  return heldOutCounts.reduce((a, b) => a + b) - heldOutCounts.reduce((a, b) => Math.max(a, b));
}

/** Whether one index gives all leave-one-out predictions: so it does if neither a step nor the metric is fitted. */
export function canShareIndex({ leaveOneOutRows }: CrossValidationContext, { metric }: VotingOptions): boolean {
  return leaveOneOutRows !== undefined && metric !== "mahalanobis";
}
