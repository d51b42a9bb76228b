import type { Label, TargetInput, Task } from "@knnkit/core";
import { encodeClasses, isTargetMatrix } from "./targets";

/** Integer targets with more distinct values than this are numbers. */
export const MAX_INTEGER_CLASS_COUNT = 30;
const MIN_ROWS_PER_CLASS = 3;

/**
 * Infers the task from the targets. Strings and booleans are classes. Integers are classes if they have at most two
 * distinct values, or few values that each repeat. All other numbers are regression targets.
 */
export function inferTask(targets: TargetInput): Task {
  if (isTargetMatrix(targets)) return "regression";
  const { labels, codes } = encodeClasses(targets as ArrayLike<Label>, targets?.length);
  if (labels.some((label) => typeof label !== "number")) return "classification";
  const maxClassCount = Math.min(
    MAX_INTEGER_CLASS_COUNT,
    Math.sqrt(2 * codes.length),
    codes.length / MIN_ROWS_PER_CLASS,
  );
  return labels.length <= Math.max(2, maxClassCount) && labels.every(Number.isInteger)
    ? "classification"
    : "regression";
}
