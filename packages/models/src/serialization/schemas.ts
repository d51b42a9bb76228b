// The saved states of the models that do not vote. docs/saved-models.md describes them.
import type { Label, Matrix } from "@knnkit/core";
import type { SerializedIndex } from "@knnkit/indexes/internal";
import type { SavedMetric } from "@knnkit/metrics/internal";
import type { SavedPoints } from "./grouped-index";

/** The state of a `NearestCentroid`. */
export interface SavedCentroids {
  readonly labels: readonly Label[];
  /** A row for each label. */
  readonly centroids: Matrix<Float64Array>;
  readonly classSizes: Float64Array;
  readonly isSparse: boolean;
  /** With the metric "euclidean": for each column, the sum of the squared deviations of the rows from their centroids. */
  readonly squaredDeviations?: Float64Array;
  /** With the metric "mahalanobis": the sums of products of the rows' deviations from their mean. */
  readonly scatter?: Matrix<Float64Array>;
  /** With the metric "mahalanobis", in place of `scatter`, which format 1 lacks: the metric as it was estimated. */
  readonly fixedMetric?: SavedMetric;
}

/** The state of a `LocalOutlierFactor`. Its arrays have an entry for each point of the index. */
export interface SavedOutlierFactors {
  readonly points: SavedPoints;
  readonly k: number;
  readonly epsilon: number;
  readonly threshold: number;
  readonly kDistances: Float64Array;
  readonly meanReachabilityDistances: Float64Array;
  readonly factors: Float64Array;
}

/** The state of a `KernelDensity`. */
export interface SavedDensity {
  readonly points: Matrix<Float64Array>;
  readonly sampleWeights?: Float64Array;
  readonly bandwidth: number;
  readonly index?: SerializedIndex;
}
