// The first stage of training: infers the schema, parses the cells and checks the data.
import type { Label } from "@knnkit/core";
import { createRangeError, createTypeError, formatValue } from "@knnkit/core/internal";
import type { PositionUnit } from "@knnkit/datasets/csv";
import { createCellError, formatColumnNames } from "@knnkit/datasets/internal";
import { computeRange } from "../arrays";
import type { Finding } from "../diagnostics/diagnostic";
import { findTargetLeakage } from "../diagnostics/leakage";
import { findDuplicateRows, findNumbersWithUnits, findRareClasses } from "../diagnostics/training-checks";
import { checkTableOptions, type TrainTableOptions } from "../options";
import { planValidation } from "../validation/plan-validation";
import type { ValidationPlan } from "../validation/validation-plan";
import { findConventions } from "./conventions";
import { type Feature, toFeatureRows } from "./features";
import { formatColumnPlan } from "./format-plan";
import type { ColumnPlan } from "./infer-column";
import { type InputTable, type TableInput, toInputTable } from "./input";
import { findMarkerFindings, inferCategories } from "./missing-values";
import { planColumns, resolveColumnRoles } from "./plan-columns";
import type { FeatureSchema, TableSchema, TargetSchema } from "./schema";
import { mergeSpellings } from "./spellings";
import { inferTarget, selectLabeledRows } from "./target";
import type { TrainingSet } from "./training-set";

const MIN_ROW_COUNT = 6;
const MIN_GROUP_COUNT = 3;
const MAX_LISTED_EXCLUSIONS = 5;

/** The position of each training row in its file or array of records. */
export interface SourcePositions {
  readonly positionUnit: PositionUnit;
  readonly lines: Uint32Array;
}

/** A table that is ready for tuning. */
export interface PreparedDataset {
  readonly schema: TableSchema;
  readonly trainingSet: TrainingSet;
  readonly source: SourcePositions;
  /** The plan of every column but the target. */
  readonly columnPlans: readonly ColumnPlan[];
  readonly validationPlan: ValidationPlan;
  readonly findings: readonly Finding[];
}

function toFeatureSchema({ name, type, values, source }: Feature): FeatureSchema {
  if (!Array.isArray(values)) return { name, source, type: type as "number" | "date", range: computeRange(values) };
  return { name, source, type: "category", categories: [...new Set(values)].filter((value) => value !== null) };
}

function readGroups(table: InputTable, columnIndex: number): string[] {
  const groups = inferCategories(table, columnIndex);
  const rowIndex = groups.indexOf(null);
  if (rowIndex >= 0) {
    const describe = (option?: string): string => `is a missing value, and ${option} requires a value in every row`;
    throw createCellError("missing-value", { table, rowIndex, columnIndex }, describe, "group");
  }
  const groupCount = new Set(groups).size;
  if (groupCount >= MIN_GROUP_COUNT) return groups as string[];
  const column = table.columns[columnIndex];
  throw createRangeError(
    "too-few-groups",
    ({ parameter }) =>
      `${parameter} requires at least ${MIN_GROUP_COUNT} groups in column ${formatValue(column)}; got ${groupCount}`,
    { parameter: "group", column },
  );
}

function checkTargets({ name: column, task }: TargetSchema, targets: readonly Label[], isBalanced?: boolean): void {
  const name = formatValue(column);
  if (targets.length < MIN_ROW_COUNT) {
    const message = `training requires at least ${MIN_ROW_COUNT} rows with a value of ${name}; got ${targets.length}`;
    throw createRangeError("too-few-rows", message, { column });
  }
  if (targets.every((target) => target === targets[0])) {
    const message = `target column ${name} must have at least 2 distinct values; it is always ${formatValue(targets[0])}`;
    throw createRangeError("constant-target", message, { column });
  }
  if (isBalanced && task === "regression") {
    throw createRangeError(
      "unsupported-option",
      ({ parameter }) => `${parameter} applies only to classification; the task for ${name} is regression`,
      { parameter: "balanced" },
    );
  }
}

function throwNoFeatures(plans: readonly ColumnPlan[]): never {
  const reasons = plans
    .slice(0, MAX_LISTED_EXCLUSIONS)
    .map((plan) => ` (${formatValue(plan.name)} is ${formatColumnPlan(plan, "median")})`);
  throw createRangeError(
    "no-features",
    ({ parameter }) =>
      `no column is left to predict from${reasons.join("")}; to keep one, declare its type, as with ${parameter}`,
    { parameter: "number" },
  );
}

/** Validates `options`, and prepares `input` for tuning. */
export function prepareDataset(input: TableInput, options: TrainTableOptions): PreparedDataset {
  checkTableOptions("trainTableModel", options);
  const inputTable = toInputTable(input, options);
  if (inputTable.columns.length === 0)
    throw createRangeError("empty-input", "records must have at least one column", { parameter: "records" });
  if (options.target === undefined) {
    const names = formatColumnNames(inputTable.columns);
    throw createTypeError(
      "missing-option",
      ({ parameter }) => `name the column to predict with ${parameter}: one of ${names}`,
      {
        parameter: "target",
      },
    );
  }
  const roles = resolveColumnRoles(inputTable, options);
  const target = inferTarget(inputTable, roles.indexOf("target"), options.task);
  const { table, targets } = selectLabeledRows(inputTable, roles.indexOf("target"), target);
  const findings = mergeSpellings(target.name, targets);
  checkTargets(target, targets, options.balanced);

  const plannedColumns = planColumns(table, roles, options);
  if (!plannedColumns.some(({ feature }) => feature)) throwNoFeatures(plannedColumns.map(({ plan }) => plan));
  const declaredGroups = roles.includes("group") ? readGroups(table, roles.indexOf("group")) : undefined;
  const {
    plan: validationPlan,
    columns,
    groups,
    times,
  } = planValidation(
    { table, roles, columns: plannedColumns, task: target.task, targets, groups: declaredGroups },
    options,
  );
  const columnPlans = columns.map(({ plan }) => plan);
  const features = columns.flatMap(({ feature }) => feature ?? []);
  const trainingSet: TrainingSet = {
    task: target.task,
    featureTypes: features.map(({ type }) => type),
    rows: toFeatureRows(features.map(({ values }) => values)),
    targets,
    groups,
    times,
  };

  const unlabeledCount = inputTable.rows.length - targets.length;
  if (unlabeledCount > 0) findings.push({ code: "missing-target", column: target.name, count: unlabeledCount });
  findings.push(
    ...findMarkerFindings(inputTable, roles.indexOf("target")),
    ...columns.flatMap((column) => column.findings ?? []),
    ...findNumbersWithUnits(table).filter(
      ({ column }) => !features.some(({ name, type }) => name === column && type !== "category"),
    ),
    ...findDuplicateRows(trainingSet, table),
    ...findTargetLeakage(trainingSet, features, times && validationPlan.column),
    ...findRareClasses(trainingSet, target.name),
  );
  return {
    schema: {
      target,
      columnNames: [...table.columns],
      features: features.map(toFeatureSchema),
      conventions: findConventions(table, options),
    },
    trainingSet,
    source: { positionUnit: table.positionUnit ?? "line", lines: Uint32Array.from(table.lines) },
    columnPlans,
    validationPlan,
    findings,
  };
}
