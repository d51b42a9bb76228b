// Frozen: migrates a table model from format 1, which `knnkit train --out` of release 0.1 wrote. The result is validated
// like any data in format 2.
import { migrateIndexV1 } from "@knnkit/indexes/internal";
import { Pipeline } from "@knnkit/models";
import type { SavedFeature, SavedTableModel } from "../v2/schema";

type ColumnV1 =
  | { readonly name: string; readonly kind: "number" | "date"; readonly range: readonly [number, number] }
  | { readonly name: string; readonly kind: "category"; readonly categories: readonly string[] };

/** A table model in format 1. */
export interface TableModelV1 {
  readonly schema: {
    readonly target: { readonly name: string; readonly task: string; readonly isNumeric: boolean };
    readonly header: readonly string[];
    readonly columns: readonly ColumnV1[];
  };
  /** The line of each indexed row in the training file. */
  readonly lines: Uint32Array;
  /** The out-of-distribution threshold. */
  readonly reach: number;
  /** The target of each indexed row. */
  readonly answers: readonly (string | number)[];
  readonly voting: { readonly k: number; readonly weights: string; readonly classWeights?: string };
  /** A whole container of the kind "Pipeline". */
  readonly steps: Uint8Array;
  /** A whole container of an index. */
  readonly index: Uint8Array;
}

function migrateColumnV1(column: ColumnV1): SavedFeature {
  const { name, kind: type } = column;
  return type === "category"
    ? { name, type, categories: column.categories }
    : { name, type, min: column.range[0], max: column.range[1] };
}

/** Converts untrusted format 1 content to the data of format 2. Format 1 has no training record. */
export function migrateTableModelV1({
  schema,
  lines,
  reach,
  answers,
  voting,
  steps,
  index,
}: TableModelV1): SavedTableModel {
  const { name, task, isNumeric } = schema.target;
  return {
    columnNames: schema.header,
    target: { name, task, valueType: isNumeric ? "number" : "string" },
    features: schema.columns.map(migrateColumnV1),
    encoder: Pipeline.fromBytes(steps).serialize(),
    index: migrateIndexV1(index),
    targets: answers,
    k: voting.k,
    weights: voting.weights,
    classWeights: voting.classWeights,
    positionUnit: "line",
    positions: lines,
    outOfDistributionThreshold: reach,
  };
}
