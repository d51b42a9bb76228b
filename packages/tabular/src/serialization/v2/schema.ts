// The data of a table model in format 2, as docs/table-models.md specifies it. These types are separate from those of the
// live model, so that renaming a field there is a type error in serialize.ts, and never a change of the format.
import type { SavedEstimator } from "@knnkit/core/internal";
import type { SerializedIndex } from "@knnkit/indexes/internal";

/** A feature. One that is derived from a column has a `source`. */
export type SavedFeature = {
  readonly source?: {
    readonly column: string;
    readonly part: string;
    readonly index?: number;
    readonly length?: number;
  };
} & (
  | { readonly name: string; readonly type: "number" | "date"; readonly min: number; readonly max: number }
  | { readonly name: string; readonly type: "category"; readonly categories: readonly string[] }
);

/** What training did with a column. */
export interface SavedColumnPlan {
  readonly name: string;
  readonly type: string;
  readonly missingCount?: number;
  readonly categoryCount?: number;
  readonly reason?: string;
}

/** The decisions and scores of training. */
export interface SavedTraining {
  readonly score: number;
  readonly scoreStandardDeviation: number;
  readonly baselineScore: number;
  readonly logLoss?: number;
  readonly auc?: number;
  readonly meanAbsoluteError?: number;
  readonly interval?: { readonly level: number; readonly coverage: number; readonly meanWidth: number };
  readonly scoring: string;
  readonly scoredRowCount: number;
  readonly validation: { readonly method: string; readonly reason: string; readonly column?: string };
  readonly scale: string;
  readonly impute: string;
  readonly columnWeights: boolean;
  readonly classes?: readonly {
    readonly label: string | number | boolean;
    readonly recall: number;
    readonly rowCount: number;
  }[];
  readonly columns: readonly SavedColumnPlan[];
  readonly importances?: Float64Array;
  /** Public diagnostics, without `message`. */
  readonly diagnostics: readonly { readonly code: string }[];
}

/** Plain k-NN. */
export interface SavedPlainPredictor {
  readonly encoder: SavedEstimator;
  readonly index: SerializedIndex;
  readonly targets: readonly (string | number | boolean)[];
  readonly k: number;
  readonly weights: string;
  readonly classWeights?: string;
}

/** A blend. */
export interface SavedBlend {
  readonly categories: readonly (readonly (string | null)[] | null)[];
  readonly imputer: SavedEstimator;
  readonly model: SavedEstimator;
  readonly balanced: boolean;
}

/** The keys of either type of model. */
export type SavedPredictor = SavedPlainPredictor | { readonly blend: SavedBlend };

/** The parameters of prediction intervals. */
export interface SavedIntervals {
  readonly constant: number;
  readonly spreadFactor: number;
  readonly distanceFactor: number;
  readonly ratios: Float64Array;
}

/** The data of a container of the kind "TableModel". */
export type SavedTableModel = SavedPredictor & {
  readonly columnNames: readonly string[];
  readonly target: {
    readonly name: string;
    readonly task: string;
    readonly valueType: string;
    readonly hasNaClass?: boolean;
  };
  readonly conventions?: {
    readonly delimiter?: string;
    readonly decimal?: string;
    readonly dateOrder?: string;
    readonly missingValues?: readonly string[];
  };
  readonly features: readonly SavedFeature[];
  readonly positionUnit: string;
  readonly positions: Uint32Array;
  readonly outOfDistributionThreshold: number;
  readonly rowHashes?: Float64Array;
  readonly calibration?: { readonly floor: number; readonly exponent: number };
  readonly intervals?: SavedIntervals;
  readonly training?: SavedTraining;
};
