// Inference and parsing of the target column.
import type { Label, Task } from "@knnkit/core";
import { createRangeError, formatValue } from "@knnkit/core/internal";
import { parseNumberColumn } from "@knnkit/datasets/csv";
import { isNumericColumn } from "@knnkit/datasets/internal";
import { inferTask, MAX_INTEGER_CLASS_COUNT } from "@knnkit/models/internal";
import { takeItems } from "../arrays";
import { isPresent } from "./features";
import { isZeroPaddedColumn } from "./infer-column";
import type { InputTable } from "./input";
import { hasNaCode, inferCategories, readCategories } from "./missing-values";
import type { TargetSchema } from "./schema";
import { createCategoryMatcher } from "./spellings";

const matchBoolean = /* @__PURE__ */ createCategoryMatcher(["false", "true"]);

function checkClassCount(name: string, cells: readonly string[]): void {
  const classCount = new Set(cells).size;
  const maxClassCount = Math.max(MAX_INTEGER_CLASS_COUNT, Math.floor(cells.length / 2));
  if (classCount <= maxClassCount) return;
  throw createRangeError(
    "too-many-classes",
    ({ parameter }) =>
      `target column ${formatValue(name)} has ${classCount} distinct values in ${cells.length} rows, above the limit of ${maxClassCount} classes; set ${parameter} to "classification" to override`,
    { parameter: "task", column: name },
  );
}

/** Infers the value type of the target column and, unless `task` is given, the task. */
export function inferTarget(table: InputTable, columnIndex: number, task?: Task): TargetSchema {
  const name = table.columns[columnIndex];
  if (task === "regression") return { name, task, valueType: "number" };
  if (table.rows.every(({ [columnIndex]: cell }) => typeof cell === "boolean" || cell === ""))
    return { name, task: "classification", valueType: "boolean" };
  const cells = inferCategories(table, columnIndex).filter((cell) => cell !== null);
  const textTarget: TargetSchema = {
    name,
    task: "classification",
    valueType: "string",
    hasNaClass: hasNaCode(table, columnIndex),
  };
  if (!isNumericColumn(table, columnIndex)) {
    if (!task) checkClassCount(name, cells);
    return textTarget;
  }
  // A code such as 007 keeps its leading zeros.
  if (isZeroPaddedColumn(table, columnIndex)) return textTarget;
  let values: Float64Array;
  try {
    values = parseNumberColumn(table, columnIndex).filter(isPresent);
  } catch (error) {
    if (task) return textTarget;
    throw error;
  }
  return { name, task: task ?? inferTask(values), valueType: "number" };
}

/** Converts "true" and "false", in any spelling, to booleans. */
function parseBoolean(text: Label): Label {
  const match = matchBoolean(text as string);
  return match === undefined ? text : match === "true";
}

/** Returns the rows of `table` that have a target, and their targets. */
export function selectLabeledRows(
  table: InputTable,
  columnIndex: number,
  { valueType, hasNaClass }: TargetSchema,
): { table: InputTable; targets: Label[] } {
  const values =
    valueType === "number"
      ? parseNumberColumn(table, columnIndex)
      : readCategories(table, columnIndex, new Set(hasNaClass ? ["NA"] : []));
  const indices = [...table.rows.keys()].filter((row) => isPresent(values[row]));
  const targets = takeItems<Label | null>(values, indices) as Label[];
  return {
    table: { ...table, rows: takeItems(table.rows, indices), lines: takeItems(table.lines, indices) },
    targets: valueType === "boolean" ? targets.map(parseBoolean) : targets,
  };
}
