// Class labels and their integer codes.
import { createValueError } from "./checks";
import type { ErrorLocation } from "./errors";

/** The name of a class. Labels of different types are different classes, so 1 is not "1". */
export type Label = string | number | boolean;

/** Labels as integer codes. */
export interface EncodedLabels<L extends Label = Label> {
  /** The distinct labels. */
  readonly labels: readonly L[];
  /** For each row, the index of its label in `labels`. */
  readonly codes: Uint32Array;
}

/** Whether `value` is a label. */
export function isLabel(value: unknown): value is Label {
  return typeof value === "string" || typeof value === "boolean" || Number.isFinite(value);
}

/** Throws unless `value` is a label. */
export function checkLabel(name: string | ErrorLocation, value: unknown): void {
  if (!isLabel(value)) throw createValueError(name, "a string, a finite number or a boolean", value, "number");
}

/** Orders booleans, numbers, then strings, each ascending. The names of the three types sort in that order. */
export function compareLabels(a: Label, b: Label): number {
  if (a === b) return 0;
  return (typeof a === typeof b ? a < b : typeof a < typeof b) ? -1 : 1;
}

/** Validates labels, and assigns codes in order of first occurrence. */
export function encodeLabels<L extends Label>(values: ArrayLike<L>, parameter: string): EncodedLabels<L> {
  const codeByLabel = new Map<L, number>();
  const codes = new Uint32Array(values.length);
  for (let row = 0; row < codes.length; row++) {
    let code = codeByLabel.get(values[row]);
    if (code === undefined) {
      checkLabel({ parameter, row }, values[row]);
      code = codeByLabel.size;
      codeByLabel.set(values[row], code);
    }
    codes[row] = code;
  }
  return { labels: Array.from(codeByLabel.keys()), codes };
}
