// Validation of records and queries. The result is a copy, so the caller may reuse its arrays as soon as a call returns.
import { checkOptions, checkVector, type Matrix, type Points, takeRows, toMatrix } from "@knnkit/core";
import { createValueError, getTypedArrayName, hasErrorCode, relocateError } from "@knnkit/core/internal";
import { resolveMetric } from "@knnkit/metrics/internal";
import type { RecordInput } from "./collection";
import { checkJson, isPlainObject } from "./json";
import type { CollectionSettings } from "./settings";

/** Validated records with distinct ids. */
export interface RecordBatch {
  readonly ids: readonly string[];
  readonly vectors: Matrix<Float32Array>;
  /** The metadata of each record, as JSON text. */
  readonly metadataTexts: readonly string[];
}

const RECORD_KEYS = ["id", "vector", "metadata"] as const;

/** Databases store UTF-8, in which two ids with unpaired surrogates could become one. PostgreSQL refuses NUL. */
function checkId(id: unknown, parameter: string, row: number): string {
  if (typeof id === "string" && id.isWellFormed() && !id.includes("\0")) return id;
  throw createValueError({ parameter, row }, "a string without NUL or unpaired surrogates", id, "string");
}

/** Validates a list of ids, and returns a copy. */
export function validateIds(ids: readonly string[]): string[] {
  if (!Array.isArray(ids)) throw createValueError("ids", "an array of strings", ids);
  return Array.from(ids, (id, row) => checkId(id, "ids", row));
}

function serializeMetadata(metadata: unknown, row: number): string {
  if (metadata === undefined) return "{}";
  if (!isPlainObject(metadata)) throw createValueError({ parameter: "metadata", row }, "a plain object", metadata);
  checkJson(metadata, "metadata", { parameter: "records", row });
  return JSON.stringify(metadata);
}

function packVectors(records: readonly RecordInput<unknown>[], settings: CollectionSettings): Matrix<Float32Array> {
  const { dimensions: cols, metric } = settings;
  const data = new Float32Array(records.length * cols);
  records.forEach(({ vector }, row) => {
    try {
      // The values of a Float32Array need only the check of the whole matrix below.
      if (getTypedArrayName(vector) !== "Float32Array" || vector.length !== cols) checkVector("vector", vector, cols);
    } catch (error) {
      throw hasErrorCode(error) ? relocateError(error, { row }) : error;
    }
    data.set(vector, row * cols);
  });
  const vectors = { data, rows: records.length, cols };
  resolveMetric(metric, toMatrix(vectors, { name: "float32 vector" }), "vector");
  return vectors;
}

/** Validates records. Of those with one id, the last is kept. */
export function validateRecords(records: readonly RecordInput<unknown>[], settings: CollectionSettings): RecordBatch {
  if (!Array.isArray(records)) throw createValueError("records", "an array of { id, vector, metadata }", records);
  const rowById = new Map<string, number>();
  const metadataTexts = Array.from(records, (record, row) => {
    if (typeof record !== "object" || record === null) {
      throw createValueError({ parameter: "records", row }, "{ id, vector, metadata }", record);
    }
    checkOptions(`records row ${row}`, record, RECORD_KEYS);
    rowById.set(checkId(record.id, "id", row), row);
    return serializeMetadata(record.metadata, row);
  });
  const batch = { ids: records.map(({ id }) => id), vectors: packVectors(records, settings), metadataTexts };
  return selectRecords(batch, [...rowById.values()]);
}

/** The records in `rows`, which are distinct, and ascending if they are all the rows. */
export function selectRecords(batch: RecordBatch, rows: readonly number[]): RecordBatch {
  if (rows.length === batch.ids.length) return batch;
  const { ids, vectors, metadataTexts } = batch;
  return {
    ids: rows.map((row) => ids[row]),
    vectors: takeRows(vectors, rows),
    metadataTexts: rows.map((row) => metadataTexts[row]),
  };
}

/** Validates query vectors, and returns a copy. */
export function validateQueries(vectors: Points, name: string, { dimensions, metric }: CollectionSettings): Matrix {
  const queries = toMatrix(vectors, { name, cols: dimensions });
  resolveMetric(metric, queries, name);
  // `toMatrix` has copied an array of rows already. A Node Buffer's `slice` would not copy.
  return Array.isArray(vectors) ? queries : { ...queries, data: new Float64Array(queries.data) };
}
