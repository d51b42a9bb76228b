// Frozen: migrates the state of `Nca` and `ColumnWeights` from format 1. `deserializeState` validates the result.
import type { SavedColumnWeights, SavedNca } from "../../metric-learning/schema";

/** `Nca` in format 1. */
export interface NcaV1 {
  readonly data: Float64Array;
  readonly rows: number;
  readonly cols: number;
}

/** `ColumnWeights` in format 1. */
export interface ColumnWeightsV1 {
  readonly weights: Float64Array;
  readonly importances: Float64Array;
}

/** Migrates `Nca`. */
export function migrateNcaV1({ data, rows, cols }: NcaV1): SavedNca {
  return { components: { data, rows, cols } };
}

/** Migrates `ColumnWeights`. */
export function migrateColumnWeightsV1({ weights, importances }: ColumnWeightsV1): SavedColumnWeights {
  return { weights, importances };
}
