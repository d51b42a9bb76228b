// The saved state of the metric learners in format 2, as docs/saved-transformers.md specifies it.
import type { Matrix } from "@knnkit/core";

/** `Nca`. */
export interface SavedNca {
  readonly components: Matrix<Float64Array>;
}

/** `ColumnWeights`. */
export interface SavedColumnWeights {
  readonly weights: Float64Array;
  readonly importances: Float64Array;
}
