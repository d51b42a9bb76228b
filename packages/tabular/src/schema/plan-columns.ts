// Applies the options that name columns, and infers the types of the others.
import { createRangeError, formatValue, hasErrorCode } from "@knnkit/core/internal";
import { findColumn, type RowLocation } from "@knnkit/datasets/csv";
import type { SchemaOptions } from "../options";
import { excludeColumn, type InferredColumn, inferColumn } from "./infer-column";
import type { InputTable } from "./input";
import { FEATURE_TYPES, type FeatureType } from "./schema";

/** The option that names a column. */
export type ColumnRole = FeatureType | "ignore" | "target" | "group";

/** Returns the index of the column that `reference` names, or whose number it is, counting from 1. */
export function resolveColumn(table: InputTable, reference: string): number {
  const isColumnNumber =
    /^[1-9]\d*$/.test(reference) && !table.columns.includes(reference) && Number(reference) <= table.columns.length;
  return isColumnNumber ? Number(reference) - 1 : findColumn(table, reference);
}

/** Returns the role of each column, or undefined for one that no option names. */
export function resolveColumnRoles(table: InputTable, options: SchemaOptions): (ColumnRole | undefined)[] {
  const roles = new Array<ColumnRole | undefined>(table.columns.length).fill(undefined);
  for (const role of ["target", "group", ...FEATURE_TYPES, "ignore"] as const) {
    const isList = role !== "target" && role !== "group";
    const references = [options[role] ?? []]
      .flat()
      .flatMap((text) => (isList && !table.columns.includes(text) ? text.split(",") : text));
    for (const columnIndex of references.map((reference) => resolveColumn(table, reference))) {
      if ((roles[columnIndex] ?? role) !== role) {
        const column = table.columns[columnIndex];
        throw createRangeError(
          "conflicting-options",
          ({ parameter }) => `${parameter} names column ${formatValue(column)}, which another option also names`,
          { parameter: role, column },
        );
      }
      roles[columnIndex] = role;
    }
  }
  return roles;
}

/** A cell that does not parse as the inferred type is a typo, or shows that the column is categorical. */
function addCategoryHint(cause: unknown): unknown {
  if (!hasErrorCode(cause) || !["invalid-number", "invalid-date"].includes(cause.code)) return cause;
  const error = createRangeError(
    cause.code,
    ({ parameter }) => `${cause.message}; correct it, or declare the column categorical with ${parameter}`,
    { parameter: "category", column: cause.column, row: cause.row, cause },
  );
  const { line } = cause as RowLocation;
  return line === undefined ? error : Object.assign(error, { line });
}

/** Plans every column but the target. The group column comes last. */
export function planColumns(
  table: InputTable,
  roles: readonly (ColumnRole | undefined)[],
  options: SchemaOptions,
): InferredColumn[] {
  const columns = roles.flatMap((role, columnIndex) => {
    if (role === "target" || role === "group") return [];
    if (role === "ignore") return excludeColumn(table.columns[columnIndex], "ignored");
    try {
      return inferColumn(table, columnIndex, role, options);
    } catch (error) {
      throw role ? error : addCategoryHint(error);
    }
  });
  if (roles.includes("group")) columns.push(excludeColumn(table.columns[roles.indexOf("group")], "group"));
  return columns;
}
