// Infers the type of a column, and whether it is usable as a feature. Measurements are often all distinct, so uniqueness
// alone never marks a numeric column as an identifier: that takes its name, or values that count the rows.
import { findColumn, isDateColumn, textColumn } from "@knnkit/datasets/csv";
import {
  findAmountCurrencies,
  findVectorLength,
  isNumericColumn,
  isTimeColumn,
  readTimeColumn,
  readVectorColumn,
} from "@knnkit/datasets/internal";
import { computeRange } from "../arrays";
import type { Finding } from "../diagnostics/diagnostic";
import type { CellOptions } from "../options";
import { extractDatePart, listDateParts } from "./date-parts";
import { extractElement, type Feature, type FeatureValues, isPresent, readFeatureValues } from "./features";
import type { InputTable } from "./input";
import { findMarkerFindings } from "./missing-values";
import type { FeatureType } from "./schema";
import { mergeSpellings } from "./spellings";

/** Only this many of the most frequent categories of a column are encoded. */
export const MAX_CATEGORY_COUNT = 100;

/** Why a column is not a feature. */
export type ExclusionReason = "ignored" | "group" | "empty" | "constant" | "row-number" | "identifier" | "free-text";

/** What training does with a column. */
export type ColumnPlan =
  | { readonly name: string; readonly type: "number" | "date"; readonly missingCount: number }
  | { readonly name: string; readonly type: "category"; readonly missingCount: number; readonly categoryCount: number }
  | { readonly name: string; readonly type: "excluded"; readonly reason: ExclusionReason };

/** The plan for a column and, unless it is excluded, its values. */
export interface InferredColumn {
  readonly plan: ColumnPlan;
  readonly feature?: Feature;
  readonly findings?: readonly Finding[];
}

interface ValueCounts {
  readonly presentCount: number;
  readonly distinctCount: number;
}

/** A column with fewer distinct values names groups, and not rows. */
const MIN_IDENTIFIER_VALUE_COUNT = 13;
/** The fraction of the rows at which a row number must increase by 1. */
const MIN_INCREMENT_FRACTION = 0.6;
const IDENTIFIER_NAME =
  /(^|_)(id|uuid|guid|identifier)$|^id_|^(row_?(id|num|names?)?|index|index_level_\d|idx|unnamed_0|)$/;
/** "Sample number" is an identifier and "atomic number" may not be, so these also require many distinct values. */
const SERIAL_NUMBER_NAME = /(^|_)(number|num|no|nr|serial|key|code)$/;
/** These are measurements even if they increase by 1 from row to row. */
const TIME_STEP_NAME = /(^|_)(years?|months?|weeks?|days?|hours?|minutes?|seconds?|time|age|t|x)(_|$)/;
const CALENDAR_FIELD_NAME = /(^|_)(year|month|week|day|hour|minute|second)s?(_|$)/;

/** Converts a column name to lower-case words that are joined by underscores. */
export function toSnakeCase(name: string): string {
  const spaced = name.replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2").replace(/#$/, " no");
  return (spaced.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).join("_");
}

function countPresentValues(values: FeatureValues): ValueCounts {
  const present = (values as Float64Array).filter(isPresent);
  return { presentCount: present.length, distinctCount: new Set(present).size };
}

/** Whether distinct integers mostly increase by 1 from row to row, or are a shuffled range. */
function isRowNumber(values: Float64Array, distinctCount: number): boolean {
  if (distinctCount < values.length) return false;
  const incrementCount = values.reduce((count, value, row) => count + Number(value === values[row - 1] + 1), 0);
  const [min, max] = computeRange(values);
  const stepCount = values.length - 1;
  return incrementCount >= MIN_INCREMENT_FRACTION * stepCount || max - min === stepCount;
}

function findExclusionReason(
  { name, type, values }: Feature,
  { presentCount, distinctCount }: ValueCounts,
): ExclusionReason | undefined {
  if (presentCount === 0) return "empty";
  if (distinctCount === 1 && (type !== "category" || presentCount === values.length)) return "constant";
  const hasManyValues = (fraction: number): boolean =>
    distinctCount >= MIN_IDENTIFIER_VALUE_COUNT && distinctCount > fraction * presentCount;
  if (Array.isArray(values))
    return hasManyValues(1 / 2) || (distinctCount === values.length && distinctCount > 2) ? "free-text" : undefined;
  if (type === "date" || !values.every((value) => Number.isInteger(value) || !isPresent(value))) return undefined;
  const snakeCaseName = toSnakeCase(name);
  if (!TIME_STEP_NAME.test(snakeCaseName) && isRowNumber(values, distinctCount)) return "row-number";
  return SERIAL_NUMBER_NAME.test(snakeCaseName) && hasManyValues(1 / 4) ? "identifier" : undefined;
}

/** Whether a column holds only digits, and some with a leading zero, as postal codes do. */
export function isZeroPaddedColumn(table: InputTable, columnIndex: number): boolean {
  const isPadded = (cell: unknown): boolean => typeof cell === "string" && cell[0] === "0" && /^0\d+$/.test(cell);
  if (!table.rows.some((cells) => isPadded(cells[columnIndex]))) return false;
  // ZIP+4 codes have a hyphen.
  return textColumn(table, columnIndex).every((cell) => cell === null || /^\d+(-\d+)?$/.test(cell));
}

function inferColumnType(table: InputTable, columnIndex: number): FeatureType | "identifier" {
  const isNumeric = isNumericColumn(table, columnIndex);
  if (!isNumeric && isDateColumn(table, columnIndex)) return "date";
  const snakeCaseName = toSnakeCase(table.columns[columnIndex]);
  if (!IDENTIFIER_NAME.test(snakeCaseName)) {
    // The months 01 to 12 are padded too, but ordered.
    return isNumeric && (CALENDAR_FIELD_NAME.test(snakeCaseName) || !isZeroPaddedColumn(table, columnIndex))
      ? "number"
      : "category";
  }
  // An "index" with fractions is a measurement, and an id that many rows share names a group, such as a shop.
  const cells = textColumn(table, columnIndex);
  if (isNumeric && cells.some((cell) => /[.,]\d*[1-9]/.test(cell ?? ""))) return "number";
  const { presentCount, distinctCount } = countPresentValues(cells);
  return distinctCount > Math.min(MAX_CATEGORY_COUNT, presentCount / 4) ? "identifier" : "category";
}

/** Creates the result for a column that is not a feature. */
export function excludeColumn(name: string, reason: ExclusionReason): InferredColumn {
  return { plan: { name, type: "excluded", reason } };
}

/** Plans a feature. One that `isDeclared` is excluded only if it is empty. */
function planFeature(feature: Feature, isDeclared: boolean): InferredColumn {
  const { name, type } = feature;
  const findings = Array.isArray(feature.values) ? mergeSpellings(name, feature.values) : [];
  const counts = countPresentValues(feature.values);
  const reason = isDeclared && counts.presentCount > 0 ? undefined : findExclusionReason(feature, counts);
  if (reason) return excludeColumn(name, reason);
  const missingCount = feature.values.length - counts.presentCount;
  const plan: ColumnPlan =
    type === "category"
      ? { name, type, missingCount, categoryCount: counts.distinctCount }
      : { name, type, missingCount };
  return { plan, feature, findings };
}

function planDateParts({ name: column, values }: Feature): InferredColumn[] {
  const days = values as Float64Array;
  return listDateParts(column, days).flatMap(({ part, name }) => {
    const type = part === "timeOfDay" ? "number" : "category";
    const feature: Feature = { name, type, values: extractDatePart(days, part), source: { column, part } };
    return countPresentValues(feature.values).distinctCount > 1 ? planFeature(feature, true) : [];
  });
}

function planFeatures(
  table: InputTable,
  columnIndex: number,
  declaredType: FeatureType | undefined,
  options: CellOptions,
): InferredColumn[] {
  const column = table.columns[columnIndex];
  const isDeclared = declaredType !== undefined;
  const length = isDeclared && declaredType !== "number" ? undefined : findVectorLength(table, columnIndex);
  if (length) {
    const vectors = readVectorColumn(table, columnIndex, length);
    return Array.from({ length }, (_, index) => {
      const source = { column, part: "element", index, length } as const;
      return planFeature(
        { name: `${column}[${index}]`, type: "number", values: extractElement(vectors, index), source },
        true,
      );
    });
  }
  if (declaredType !== "category" && isTimeColumn(table, columnIndex)) {
    const values = readTimeColumn(table, columnIndex);
    const feature: Feature = { name: column, type: "number", values, source: { column, part: "hours" } };
    return [planFeature(feature, isDeclared || countPresentValues(values).distinctCount > 1)];
  }
  const type = declaredType ?? inferColumnType(table, columnIndex);
  if (type === "identifier") return [excludeColumn(column, type)];
  const feature = { name: column, type, values: readFeatureValues(table, columnIndex, type, options) };
  const planned = planFeature(feature, isDeclared);
  return type === "date" && planned.feature ? [planned, ...planDateParts(feature)] : [planned];
}

/** Parses a column, and plans its features: one for each element of a vector, and for each periodic part of a date. */
export function inferColumn(
  table: InputTable,
  columnIndex: number,
  declaredType: FeatureType | undefined,
  options: CellOptions,
): InferredColumn[] {
  const [first, ...rest] = planFeatures(table, columnIndex, declaredType, options);
  const column = table.columns[columnIndex];
  // A model finds its features by name, so this throws if the name is not unique.
  if (first.feature) findColumn(table, column);
  const findings = [...(first.findings ?? []), ...findMarkerFindings(table, columnIndex)];
  const isText = !declaredType && (first.plan.type === "category" || first.plan.type === "excluded");
  const currencies = isText ? (findAmountCurrencies(table.rows, columnIndex) ?? []) : [];
  if (currencies.length > 1) findings.push({ code: "mixed-currencies", column, currencies });
  return [{ ...first, findings }, ...rest];
}

/** Whether a numeric column counts or identifies the rows. */
export function isIdentifierColumn(table: InputTable, columnIndex: number): boolean {
  const [{ plan }] = inferColumn(table, columnIndex, undefined, {});
  return plan.type === "excluded" && plan.reason !== "empty" && plan.reason !== "constant";
}
