// Chooses how rows are held out, so that the score is that of new data and not of rows that the model has in effect seen.
import type { Label, Task } from "@knnkit/core";
import { createRangeError } from "@knnkit/core/internal";
import { findColumn, isDateColumn } from "@knnkit/datasets/csv";
import type { TrainTableOptions } from "../options";
import { readFeatureValues, toFeatureRows } from "../schema/features";
import { excludeColumn, type InferredColumn } from "../schema/infer-column";
import type { InputTable } from "../schema/input";
import { type ColumnRole, resolveColumn } from "../schema/plan-columns";
import { findEntityColumn, isConstantWithin, mergeGroups } from "./find-groups";
import { fillMissingTimes, findTimeColumn } from "./find-time-column";
import type { ValidationPlan } from "./validation-plan";

/** With fewer, an inner fold would have nothing to train on. */
const MIN_TIME_COUNT = 6;
const MIN_GROUP_COUNT = 3;

/** A training table with its planned columns. */
export interface PlannedTable {
  readonly table: InputTable;
  readonly roles: readonly (ColumnRole | undefined)[];
  readonly columns: readonly InferredColumn[];
  readonly task: Task;
  readonly targets: readonly Label[];
  /** The values of the column that the option `group` names. */
  readonly groups: readonly string[] | undefined;
}

/** A validation plan, with the data that its folds need. */
export interface PlannedValidation {
  readonly plan: ValidationPlan;
  /** The columns, with a detected entity excluded: new entities cannot be predicted from it. */
  readonly columns: readonly InferredColumn[];
  readonly groups?: readonly Label[];
  readonly times?: readonly number[];
}

/** Returns the method that the options require, if they do. */
function resolveMethod({ validation, group, time }: TrainTableOptions): ValidationPlan["method"] | undefined {
  const methods = new Set([
    validation,
    group === undefined ? undefined : "grouped",
    time === undefined ? undefined : "time",
  ] as const);
  methods.delete(undefined);
  if (methods.size <= 1) return [...methods][0];
  throw createRangeError(
    "conflicting-options",
    ({ parameter }) =>
      `${parameter} conflicts with another option: they select ${[...methods].join(" and ")} validation`,
    { parameter: time === undefined ? "group" : "time" },
  );
}

/** Plans by the column `options.time`, or else a detected one, or else the first date, or else the row order. */
function planRequestedTime(
  { table, columns }: PlannedTable,
  options: TrainTableOptions,
  detectedName?: string,
): PlannedValidation {
  const name = detectedName ?? columns.find(({ plan }) => plan.type === "date")?.plan.name;
  const columnIndex =
    options.time === undefined
      ? name === undefined
        ? -1
        : findColumn(table, name)
      : resolveColumn(table, options.time);
  const column = table.columns[columnIndex] as string | undefined;
  const times =
    column === undefined
      ? Float64Array.from(table.rows.keys())
      : (readFeatureValues(
          table,
          columnIndex,
          isDateColumn(table, columnIndex) ? "date" : "number",
          options,
        ) as Float64Array);
  const timeCount = new Set(times.filter(Number.isFinite)).size;
  if (timeCount < MIN_TIME_COUNT) {
    throw createRangeError(
      "too-few-times",
      ({ parameter }) =>
        `${parameter} requires a column with at least ${MIN_TIME_COUNT} distinct times; got ${timeCount}`,
      { parameter: "time", column },
    );
  }
  return {
    plan: { method: "time", reason: "option", ...(column !== undefined && { column }) },
    columns,
    times: [...fillMissingTimes(times)],
  };
}

/** Plans the validation of `input`. */
export function planValidation(input: PlannedTable, options: TrainTableOptions): PlannedValidation {
  const { table, roles, columns, task, targets, groups } = input;
  const method = resolveMethod(options);
  if (method === "shuffled") return { plan: { method, reason: "option" }, columns };
  if (groups)
    return {
      plan: { method: "grouped", reason: "option", column: table.columns[roles.indexOf("group")] },
      columns,
      groups,
    };
  const features = columns.flatMap(({ feature }) => feature ?? []);
  const time = method === "grouped" ? undefined : findTimeColumn(features, targets, task === "regression");
  if (method === "time") return planRequestedTime(input, options, time?.name);

  const undeclaredColumns = columns.filter(({ plan }) => roles[table.columns.indexOf(plan.name)] === undefined);
  const entity = findEntityColumn(table, undeclaredColumns, features);
  // A series of known entities is forecast. But if each entity keeps one target, its later rows would only be recognized.
  if (time && !(entity && isConstantWithin(entity.pairs, targets)))
    return { plan: { method: "time", reason: time.reason, column: time.name }, columns, times: [...time.times] };

  const otherFeatures = features.filter((feature) => feature !== entity?.column.feature);
  const groupIds = mergeGroups(toFeatureRows(otherFeatures.map(({ values }) => values)), entity?.pairs ?? []);
  if (groupIds && new Set(groupIds).size >= MIN_GROUP_COUNT) {
    const column = entity?.column.plan.name;
    return {
      plan:
        column === undefined
          ? { method: "grouped", reason: "copied-rows" }
          : { method: "grouped", reason: "repeated-entity", column },
      columns: columns.map((other) => (other === entity?.column ? excludeColumn(other.plan.name, "group") : other)),
      groups: [...groupIds],
    };
  }
  if (method === undefined) return { plan: { method: "shuffled", reason: "independent-rows" }, columns };
  throw createRangeError(
    "missing-option",
    ({ parameter }) => `grouped validation found no repeated entity and no copies; name a column with ${parameter}`,
    { parameter: "group" },
  );
}
