// Frozen: converts the models' states from format 1 to format 2. The results are validated as format 2 is.
import { migrateIndexV1 } from "@knnkit/indexes/internal";
import type { SavedPoints } from "../grouped-index";
import type { SavedKnnState } from "../knn-state";
import type { SavedCentroids, SavedDensity, SavedOutlierFactors } from "../schemas";

interface MatrixV1 {
  readonly data: Float64Array;
  readonly rows: number;
  readonly cols: number;
}

/** A whole format 1 container. */
interface IndexV1 {
  readonly bytes: DataView;
}

interface LabelsV1 {
  readonly labels: readonly (string | number | boolean)[];
  readonly codes: Uint32Array;
}

/** The state of a k-NN or radius model in format 1. */
export interface KnnStateV1 {
  readonly index: IndexV1;
  readonly sparse: boolean;
  readonly answers: LabelsV1 | (MatrixV1 & { readonly flat: boolean });
  readonly sampleWeights?: Float64Array;
  readonly k: number;
}

/** The state of a `NearestCentroid` in format 1. */
export interface CentroidsV1 {
  readonly centroids: MatrixV1;
  readonly sizes: Float64Array;
  readonly sparse: boolean;
  /** A `KnnClassifier` of the centroids. */
  readonly nearest: {
    readonly content: {
      readonly metric?: "caller" | { readonly name: "mahalanobis"; readonly whitening: MatrixV1 };
      readonly state: { readonly answers: LabelsV1 };
    };
  };
}

/** The state of a `LocalOutlierFactor` in format 1. */
export interface OutlierFactorsV1 {
  readonly index: IndexV1;
  readonly sparse: boolean;
  readonly k: number;
  readonly floor: number;
  readonly threshold: number;
  readonly kthDistances: Float64Array;
  readonly sparseness: Float64Array;
  readonly factors: Float64Array;
}

/** The state of a `KernelDensity` in format 1. */
export interface DensityV1 {
  readonly points: MatrixV1;
  readonly bandwidth: number;
  readonly index?: IndexV1;
}

function migratePoints({ index, sparse }: { index: IndexV1; sparse: boolean }): SavedPoints {
  return { index: migrateIndexV1(index.bytes), isSparse: sparse, isNonNegative: false };
}

/** Migrates a k-NN or radius model. */
export function migrateKnnStateV1(state: KnnStateV1): SavedKnnState {
  const { answers, sampleWeights, k } = state;
  const targets =
    "codes" in answers
      ? { labels: answers.labels, codes: answers.codes }
      : { data: answers.data, rows: answers.rows, cols: answers.cols, isFlat: answers.flat };
  return { points: migratePoints(state), targets, sampleWeights, k, isKExternal: false, isUngrouped: true };
}

/** Migrates a `NearestCentroid`. */
export function migrateCentroidsV1({ centroids, sizes, sparse, nearest }: CentroidsV1): SavedCentroids {
  const { metric, state } = nearest.content;
  const fixedMetric = typeof metric === "object" && metric.name === "mahalanobis" ? metric : undefined;
  return { labels: state.answers.labels, centroids, classSizes: sizes, isSparse: sparse, fixedMetric };
}

/** Migrates a `LocalOutlierFactor`. */
export function migrateOutlierFactorsV1(state: OutlierFactorsV1): SavedOutlierFactors {
  const { k, floor, threshold, kthDistances, sparseness, factors } = state;
  return {
    points: migratePoints(state),
    k,
    epsilon: floor,
    threshold,
    kDistances: kthDistances,
    meanReachabilityDistances: sparseness,
    factors,
  };
}

/** Migrates a `KernelDensity`. */
export function migrateDensityV1({ points, bandwidth, index }: DensityV1): SavedDensity {
  return { points, bandwidth, index: index && migrateIndexV1(index.bytes) };
}
