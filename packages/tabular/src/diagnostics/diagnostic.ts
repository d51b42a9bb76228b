// Warnings as data. Checks produce findings, models save them, and only `createDiagnostic` turns them into English.
import type { Label } from "@knnkit/core";
import { formatValue } from "@knnkit/core/internal";
import type { RowLocation } from "@knnkit/datasets/csv";
import { formatRowLocation } from "@knnkit/datasets/internal";
import { formatCount, formatNumber } from "../format-number";

/** A class with fewer rows is reported as rare. */
export const MIN_CLASS_SIZE = 3;

/** The number of affected rows, and the position of the first. */
export interface AffectedRows extends RowLocation {
  readonly count: number;
}

/** The fields of each diagnostic code. docs/table-models.md says when each is reported. */
export interface FindingFields {
  "missing-target": { readonly column: string; readonly count: number };
  "merged-spellings": { readonly column: string; readonly value: string; readonly canonicalValue: string };
  "distinct-spellings": { readonly column: string; readonly value: string; readonly canonicalValue: string };
  "mixed-currencies": { readonly column: string; readonly currencies: readonly string[] };
  "na-category": { readonly column: string };
  "spreadsheet-errors": AffectedRows & { readonly column: string; readonly value: string };
  "numbers-with-unit": { readonly column: string; readonly unit: string };
  "duplicate-rows": AffectedRows & { readonly original: RowLocation };
  "target-leakage": { readonly column: string; readonly evidence: "value" | "presence" };
  "class-never-predicted": { readonly column: string; readonly count: number; readonly value: Label };
  "rare-classes": { readonly column: string; readonly count: number; readonly value: Label };
  "unseen-category": AffectedRows & { readonly column: string; readonly value: string };
  "number-out-of-range": AffectedRows & {
    readonly column: string;
    readonly value: Label;
    readonly range: readonly [number, number];
  };
  "date-out-of-range": AffectedRows & { readonly column: string; readonly value: Label };
  "date-past-range": AffectedRows & { readonly column: string; readonly value: Label };
  "out-of-distribution": AffectedRows;
  "training-rows": { readonly count: number };
}

/** Identifies the cause of a warning. Unlike the message, it is stable between releases. */
export type DiagnosticCode = keyof FindingFields;

/** A warning without its message. `column` is absent if it concerns whole rows. */
export type Finding<Code extends DiagnosticCode = DiagnosticCode> = {
  [C in Code]: { readonly code: C; readonly column?: string } & FindingFields[C];
}[Code];

/** A warning about the data: `{ code, column, message }`, and the fields of its code. */
export type Diagnostic = Finding & { readonly message: string };

/** Formats the name of an option for a message. The command passes one that returns the flag. */
export type OptionNameFormatter = (optionName: string) => string;

function formatRows(rows: AffectedRows & { readonly value?: Label }, description: string): string {
  const example = rows.value === undefined ? "" : `: ${formatValue(rows.value)}`;
  return `${formatCount(rows.count, "row")} ${description} (the first on ${formatRowLocation(rows)}${example})`;
}

const MESSAGE_FORMATTERS: {
  [Code in DiagnosticCode]: (finding: FindingFields[Code], formatOptionName: OptionNameFormatter) => string;
} = {
  "missing-target": ({ column, count }) =>
    `${formatCount(count, "row")} without a value of ${formatValue(column)} left out`,
  "merged-spellings": ({ column, value, canonicalValue }) =>
    `${formatValue(column)} has several spellings of a category, so ${formatValue(value)} counts as ${formatValue(canonicalValue)}`,
  "distinct-spellings": ({ column, value, canonicalValue }) =>
    `${formatValue(column)} has both ${formatValue(canonicalValue)} and ${formatValue(value)}, which count as different`,
  "mixed-currencies": ({ column, currencies }) =>
    `${formatValue(column)} has amounts in several currencies (${currencies.join(", ")}); convert them to one to use them as numbers`,
  "na-category": ({ column }, formatOptionName) =>
    `"NA" in ${formatValue(column)} counts as a code, like the other values; if it is a missing value, pass it to ${formatOptionName("na")}`,
  "spreadsheet-errors": (rows) =>
    formatRows(rows, `with a spreadsheet error in ${formatValue(rows.column)}, which counts as a missing value`),
  "numbers-with-unit": ({ column, unit }) =>
    `${formatValue(column)} has values with a unit such as ${formatValue(unit)}; remove the unit to use them as numbers`,
  "duplicate-rows": (rows) =>
    `${formatCount(rows.count, "duplicate row")} in the columns used (${formatRowLocation(rows)} repeats ${formatRowLocation(rows.original)})`,
  "target-leakage": ({ column, evidence }, formatOptionName) =>
    `possible target leakage in column ${formatValue(column)}: ${evidence === "presence" ? "whether it is empty" : "its value"} almost determines the target; exclude it with ${formatOptionName("ignore")} unless it is available at prediction time`,
  "class-never-predicted": ({ count, value }, formatOptionName) =>
    `${count === 1 ? `the class ${formatValue(value)} is` : `${count} classes, such as ${formatValue(value)}, are`} never predicted correctly on the held-out rows; to give every class the same weight, use ${formatOptionName("balanced")}`,
  "rare-classes": ({ count, value }) =>
    `${formatCount(count, "class", "classes")} with fewer than ${MIN_CLASS_SIZE} rows, such as ${formatValue(value)}; check for typos`,
  "unseen-category": (rows) =>
    formatRows(rows, `with a category of ${formatValue(rows.column)} that is not in the training data`),
  "number-out-of-range": (rows) =>
    `${formatRows(rows, `with ${formatValue(rows.column)} far outside the training range, ${rows.range.map(formatNumber).join(" to ")}`)}; check the unit`,
  "date-out-of-range": (rows) => formatRows(rows, `with ${formatValue(rows.column)} far outside the training dates`),
  "date-past-range": (rows) =>
    `${formatRows(rows, `with ${formatValue(rows.column)} past the training range`)}; neighbors from earlier dates may miss a trend`,
  "out-of-distribution": (rows) => formatRows(rows, "far from every training row"),
  "training-rows": ({ count }) => `${formatCount(count, "row")} identical to training rows, which inflates the score`,
};

/** Whether this release has a message for `code`. */
export function isDiagnosticCode(code: string): code is DiagnosticCode {
  return Object.hasOwn(MESSAGE_FORMATTERS, code);
}

/** Adds the message to a finding. */
export function createDiagnostic(
  finding: Finding,
  formatOptionName: OptionNameFormatter = (name) => `the ${name} option`,
): Diagnostic {
  const formatMessage = <Code extends DiagnosticCode>(code: Code, fields: FindingFields[Code]): string =>
    MESSAGE_FORMATTERS[code](fields, formatOptionName);
  return { ...finding, message: formatMessage(finding.code, finding) };
}

/** The warnings of a summary or an evaluation. */
export interface DiagnosticReport {
  /** The message of each diagnostic. */
  readonly warnings: readonly string[];
  /** The same warnings as data. */
  readonly diagnostics: readonly Diagnostic[];
}

/** Formats `findings`. */
export function createDiagnosticReport(
  findings: readonly Finding[],
  formatOptionName?: OptionNameFormatter,
): DiagnosticReport {
  const diagnostics = findings.map((finding) => createDiagnostic(finding, formatOptionName));
  return { warnings: diagnostics.map(({ message }) => message), diagnostics };
}
