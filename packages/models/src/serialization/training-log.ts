// The saved training rows of a pipeline. docs/saved-models.md has the schema.
import {
  checkBoolean,
  checkInteger,
  isSparse,
  type Matrix,
  rowOf,
  type SparseMatrix,
  toMatrix,
  toRows,
  toSparse,
} from "@knnkit/core";
import {
  assertValidField,
  getRowCount,
  type RowCollection,
  validateFloat64Array,
  validateUniqueStrings,
} from "@knnkit/core/internal";
import { TermCounts } from "@knnkit/preprocess/internal";
import type { RefitSchedule } from "../pipeline/refit-schedule";
import { holdsScaledRows, MAX_DECIMAL_COUNT, type ScaledRows } from "../pipeline/scaled-rows";
import type { FlatSteps } from "../pipeline/steps";
import { appendBatch } from "../pipeline/training-log";
import { concealTrainingRecord, countCompactRows, type TrainingRecord } from "../pipeline/training-record";

/** Rows in the form in which they were passed. Arrays of numbers are packed. */
type SavedRows =
  | { readonly form: "matrix" | "nested" | "typed-rows"; readonly matrix: Matrix }
  | { readonly form: "sparse"; readonly matrix: SparseMatrix }
  | { readonly form: "array"; readonly items: readonly unknown[] };

/** The terms of the training texts, and their counts as compressed sparse rows. */
interface SavedTermCounts {
  readonly terms: readonly string[];
  readonly counts: Uint8Array | Uint32Array;
  readonly indices: Uint32Array;
  readonly offsets: Uint32Array;
}

/** A training log as plain data. */
export interface SavedTrainingLog {
  readonly termCounts?: SavedTermCounts;
  readonly scaledRows?: ScaledRows;
  /** The rows after those of `termCounts` or `scaledRows`. */
  readonly input: SavedRows;
  readonly targets: SavedRows;
  readonly sampleWeights?: Float64Array;
  /** The number of rows on which the transformers were last fitted. */
  readonly fittedRowCount: number;
}

function isNumericRow(row: unknown): row is ArrayLike<number> {
  return (
    ArrayBuffer.isView(row) ||
    (Array.isArray(row) && row.every((value) => typeof value === "number" && Math.abs(value) !== Infinity))
  );
}

/** A missing cell is saved as null. */
function replaceUndefined(row: unknown): unknown {
  if (Array.isArray(row)) return Array.from(row, (cell) => cell ?? null);
  if (typeof row !== "object" || row === null) return row ?? null;
  return Object.fromEntries(Object.entries(row).map(([name, cell]) => [name, cell ?? null]));
}

function serializeRows(rows: RowCollection): SavedRows {
  if (!("length" in rows)) return isSparse(rows) ? { form: "sparse", matrix: rows } : { form: "matrix", matrix: rows };
  if (!rows.every(isNumericRow)) return { form: "array", items: rows.map(replaceUndefined) };
  return { form: Array.isArray(rows[0]) ? "nested" : "typed-rows", matrix: toMatrix(rows, { allowNaN: true }) };
}

function deserializeRows(saved: SavedRows): RowCollection {
  if (saved.form === "sparse") return toSparse(saved.matrix);
  if (saved.form === "array") {
    assertValidField(Array.isArray(saved.items), "items");
    return saved.items;
  }
  const matrix = toMatrix(saved.matrix, { allowNaN: true });
  if (saved.form === "typed-rows") return Array.from({ length: matrix.rows }, (_, row) => rowOf(matrix, row));
  assertValidField(saved.form === "matrix" || saved.form === "nested", "form");
  return saved.form === "matrix" ? matrix : toRows(matrix);
}

function serializeTermCounts({ terms, counts }: TermCounts): SavedTermCounts {
  const { values, indices, offsets } = counts;
  const fitsInBytes = values.every((count) => count <= 0xff);
  return { terms, counts: new (fitsInBytes ? Uint8Array : Uint32Array)(values), indices, offsets };
}

function deserializeCompactRows(
  { termCounts, scaledRows }: SavedTrainingLog,
  steps: FlatSteps,
): TrainingRecord["compactRows"] {
  if (termCounts !== undefined) {
    const { terms, counts: values, indices, offsets } = termCounts;
    assertValidField(steps.transformers[0].countAllTerms && values.every((count) => count > 0), "termCounts");
    const cols = validateUniqueStrings("terms", terms).length;
    return new TermCounts(terms, toSparse({ values, indices, offsets, rows: offsets.length - 1, cols }));
  }
  if (scaledRows === undefined) return undefined;
  assertValidField(holdsScaledRows(steps), "scaledRows");
  return {
    rowCount: checkInteger("rowCount", scaledRows.rowCount, 1),
    decimalCount: checkInteger("decimalCount", scaledRows.decimalCount, 0, MAX_DECIMAL_COUNT),
    isFloat32: checkBoolean("isFloat32", scaledRows.isFloat32),
  };
}

/** The saved form of the training rows of `steps`. */
export function serializeTrainingLog(steps: FlatSteps, schedule: RefitSchedule): SavedTrainingLog {
  const { compactRows, input, targets, sampleWeights } = concealTrainingRecord(steps, schedule);
  return {
    ...(compactRows instanceof TermCounts
      ? { termCounts: serializeTermCounts(compactRows) }
      : { scaledRows: compactRows }),
    input: serializeRows(input),
    targets: serializeRows(targets),
    sampleWeights,
    fittedRowCount: schedule.fittedRowCount,
  };
}

/** The inverse of `serializeTrainingLog`. The steps validate the rows when they are refitted. */
export function deserializeTrainingLog(saved: SavedTrainingLog, steps: FlatSteps): RefitSchedule {
  const { sampleWeights } = saved;
  assertValidField(steps.transformers.length > 0, "training");
  const [input, targets] = [deserializeRows(saved.input), deserializeRows(saved.targets)];
  const compactRows = deserializeCompactRows(saved, steps);
  const rowCount = countCompactRows(compactRows) + getRowCount(input);
  assertValidField(getRowCount(targets) === rowCount, "the number of targets");
  if (sampleWeights !== undefined) validateFloat64Array("sampleWeights", sampleWeights, rowCount);
  return {
    compactRows,
    log: appendBatch(undefined, { input, targets, sampleWeights }),
    fittedRowCount: checkInteger("fittedRowCount", saved.fittedRowCount, 1, rowCount),
    isUrgent: false,
    urgentRowCount: 0,
  };
}
