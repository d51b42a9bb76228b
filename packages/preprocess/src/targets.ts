// Validation of the labels of the supervised transformers.
import type { TargetInput, Task } from "@knnkit/core";
import {
  compareLabels,
  createNonFiniteError,
  createRangeError,
  createValueError,
  encodeLabels,
  formatLocation,
  formatValue,
} from "@knnkit/core/internal";
import type { Labels } from "./base-transformer";

/** Validated labels. */
export interface Targets {
  /** Each row's numeric target, or the index of its class. */
  readonly values: Float64Array;
  /** The class labels, ascending. Empty for regression. */
  readonly classes: readonly Labels[number][];
  /** The row count of each class. Empty for regression. */
  readonly classSizes: readonly number[];
}

/** The task of a transformer: its own option, or else the option of `fit`, or else classification. */
export function resolveTask(option: Task | "auto", fitTask: Task | undefined): Task {
  return option === "auto" ? (fitTask ?? "classification") : option;
}

/** Validates one label for each of `rowCount` rows. */
export function readTargets(input: TargetInput | undefined, rowCount: number, task: Task): Targets {
  const parameter = "labels";
  if (typeof input !== "object" || input === null || !("length" in input)) {
    throw createValueError(parameter, `an array of ${rowCount} entries, one for each row`, input);
  }
  if (input.length !== rowCount) {
    const message = `labels must have ${rowCount} entries, one for each row; got ${input.length}`;
    throw createRangeError("length-mismatch", message, { parameter });
  }
  const labels = input as Labels;
  if (task === "regression") {
    const values = Float64Array.from(labels, (label, row) => {
      if (typeof label === "number" && Number.isFinite(label)) return label;
      throw createNonFiniteError({ parameter, row }, label);
    });
    return { values, classes: [], classSizes: [] };
  }
  const { labels: distinctLabels, codes } = encodeLabels(labels, parameter);
  const fractionalCode = distinctLabels.findIndex((label) => typeof label === "number" && !Number.isInteger(label));
  if (fractionalCode >= 0) {
    const problem = `must be an integer, string or boolean for classification; got ${distinctLabels[fractionalCode]}`;
    throw createRangeError(
      "out-of-range",
      (location) => `${formatLocation(location)} ${problem}. Set task: "regression" for continuous targets`,
      { parameter, row: codes.indexOf(fractionalCode) },
    );
  }
  const classes = distinctLabels.toSorted(compareLabels);
  const indexByClass = new Map(classes.map((label, index) => [label, index]));
  const values = Float64Array.from(labels, (label) => indexByClass.get(label) as number);
  const classSizes = classes.map(() => 0);
  for (const classIndex of values) classSizes[classIndex]++;
  return { values, classes, classSizes };
}

/** Returns `targets` unless all rows have one class, against which no column can be scored. */
export function checkClassCount(targets: Targets): Targets {
  if (targets.classes.length !== 1) return targets;
  const message = `labels must have at least 2 classes; got only ${formatValue(targets.classes[0])}`;
  throw createRangeError("out-of-range", message, { parameter: "labels" });
}
