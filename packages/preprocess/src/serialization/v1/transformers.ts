// Frozen: migrates the state of each transformer from format 1. The input is untrusted; `deserializeState` validates
// the result.
import type { NestedEstimatorV1, SavedEstimator } from "@knnkit/core/internal";
import type * as Schema from "../schema";

interface MatrixV1 {
  readonly data: Float64Array;
  readonly rows: number;
  readonly cols: number;
}

interface FrameV1 {
  readonly center: Float64Array;
  readonly scale: Float64Array;
}

/** `MinMaxScaler` and `RobustScaler` in format 1. */
export interface AffineScalerV1 {
  readonly source: FrameV1;
  readonly target: FrameV1;
}

/** `SimpleImputer` in format 1. */
export interface ImputerV1 {
  readonly values: Float64Array;
  readonly flagged: Uint32Array;
}

type CategoriesV1 = readonly (string | number | boolean | null)[];

/** `StandardScaler` in format 1. */
export type StandardScalerV1 = AffineScalerV1 & { readonly mean: Float64Array };

/** `RankScaler` in format 1. */
export type RankScalerV1 = MatrixV1;

/** `KnnImputer` in format 1. */
export type KnnImputerV1 = ImputerV1 & { readonly points: MatrixV1 };

/** `OneHotEncoder` in format 1. */
export type OneHotEncoderV1 = readonly CategoriesV1[];

/** `Pca` in format 1. */
export interface PcaV1 {
  readonly mean: Float64Array;
  readonly components: MatrixV1;
  readonly variances: Float64Array;
  readonly totalVariance: number;
}

/** `SelectBest` and `SelectByL1` in format 1. */
export interface SelectorV1 {
  readonly scores: Float64Array;
  readonly kept: Uint32Array;
}

/** `BagOfWords` and `TfIdf` in format 1. */
export interface VectorizerV1 {
  readonly terms: readonly string[];
  readonly idf: Float64Array;
}

/** `TableEncoder` in format 1. */
export interface TableEncoderV1 {
  readonly numbers: readonly string[];
  readonly groups: readonly { readonly name: string; readonly categories: CategoriesV1 }[];
  readonly required: readonly string[];
  readonly fillings: ImputerV1;
  readonly scaler?: NestedEstimatorV1;
}

/** Migrates `MinMaxScaler` and `RobustScaler`. */
export function migrateAffineScalerV1({ source, target }: AffineScalerV1): Schema.SavedAffineScaler {
  return {
    inputCenter: source.center,
    inputScale: source.scale,
    outputCenter: target.center,
    outputScale: target.scale,
  };
}

/** Migrates `StandardScaler`. */
export function migrateStandardScalerV1(state: StandardScalerV1): Schema.SavedStandardScaler {
  return { ...migrateAffineScalerV1(state), mean: state.mean };
}

/** Migrates `RankScaler`. */
export function migrateRankScalerV1(quantiles: RankScalerV1): Schema.SavedRankScaler {
  return { quantiles };
}

/** Migrates `Pca`. */
export function migratePcaV1(state: PcaV1): Schema.SavedPca {
  const { mean, components, variances, totalVariance } = state;
  return { mean, components, explainedVariance: variances, totalVariance };
}

/** Migrates `SelectBest` and `SelectByL1`. */
export function migrateSelectorV1(state: SelectorV1): Schema.SavedSelector {
  return { scores: state.scores, selectedColumns: state.kept };
}

/** Migrates `SimpleImputer`. */
export function migrateImputerV1({ values, flagged }: ImputerV1): Schema.SavedImputer {
  return { fillValues: values, indicatorColumns: flagged };
}

/** Migrates `KnnImputer`, which broke ties by row index. */
export function migrateKnnImputerV1(state: KnnImputerV1): Schema.SavedKnnImputer {
  return { ...migrateImputerV1(state), donors: state.points, sharesTies: false };
}

/** Migrates `OneHotEncoder`. */
export function migrateOneHotEncoderV1(categories: OneHotEncoderV1): Schema.SavedOneHotEncoder {
  return { categories };
}

/** Migrates `TableEncoder`, which had no hashed categories. */
export function migrateTableEncoderV1(
  state: TableEncoderV1,
  migrateScaler: (scaler: NestedEstimatorV1) => SavedEstimator,
): Schema.SavedTableEncoder {
  return {
    numericColumns: state.numbers,
    categoricalColumns: state.groups.map(({ name, categories }) => ({ name, categories, hashedCategories: [] })),
    requiredColumns: state.required,
    imputer: migrateImputerV1(state.fillings),
    scaler: state.scaler === undefined ? undefined : migrateScaler(state.scaler),
  };
}

/** Migrates `BagOfWords` and `TfIdf`. */
export function migrateVectorizerV1(state: VectorizerV1): Schema.SavedVectorizer {
  return { vocabulary: state.terms, idf: state.idf };
}
