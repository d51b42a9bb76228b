// The saved state of each transformer in format 2, as docs/saved-transformers.md specifies it. These types are the file
// format: they change only with its version.
import type { Matrix } from "@knnkit/core";
import type { SavedEstimator } from "@knnkit/core/internal";

/** `MinMaxScaler` and `RobustScaler`: output = (input − inputCenter) / inputScale × outputScale + outputCenter. */
export interface SavedAffineScaler {
  readonly inputCenter: Float64Array;
  readonly inputScale: Float64Array;
  readonly outputCenter: Float64Array;
  readonly outputScale: Float64Array;
}

/** `StandardScaler`. */
export interface SavedStandardScaler extends SavedAffineScaler {
  readonly mean: Float64Array;
}

/** `RankScaler`. */
export interface SavedRankScaler {
  readonly quantiles: Matrix<Float64Array>;
}

/** `Pca`. */
export interface SavedPca {
  readonly mean: Float64Array;
  readonly components: Matrix<Float64Array>;
  readonly explainedVariance: Float64Array;
  readonly totalVariance: number;
}

/** `SelectBest` and `SelectByL1`. */
export interface SavedSelector {
  readonly scores: Float64Array;
  readonly selectedColumns: Uint32Array;
}

/** `SimpleImputer`. */
export interface SavedImputer {
  readonly fillValues: Float64Array;
  readonly indicatorColumns: Uint32Array;
}

/** `KnnImputer`. */
export interface SavedKnnImputer extends SavedImputer {
  readonly donors: Matrix<Float64Array>;
  readonly sharesTies: boolean;
}

/** A category. Null stands for a missing cell. */
export type SavedCategory = string | number | boolean | null;

/** `OneHotEncoder`. */
export interface SavedOneHotEncoder {
  readonly categories: readonly (readonly SavedCategory[])[];
}

/** `TargetEncoder`. */
export interface SavedTargetEncoder {
  readonly classes: readonly (string | number | boolean)[];
  readonly prior: Float64Array;
  readonly columns: readonly { readonly categories: readonly SavedCategory[]; readonly encodings: Float64Array }[];
}

/** `TableEncoder`. */
export interface SavedTableEncoder {
  readonly numericColumns: readonly string[];
  readonly categoricalColumns: readonly {
    readonly name: string;
    readonly categories: readonly SavedCategory[];
    readonly hashedCategories: readonly SavedCategory[];
  }[];
  readonly requiredColumns: readonly string[];
  readonly imputer: SavedImputer;
  readonly scaler: SavedEstimator | undefined;
}

/** `BagOfWords` and `TfIdf`. */
export interface SavedVectorizer {
  readonly vocabulary: readonly string[];
  readonly idf: Float64Array;
}
