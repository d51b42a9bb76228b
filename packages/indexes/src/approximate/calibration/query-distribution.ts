// Detects a change in the distribution of the queries without any exact search. One exact search costs as much as 5 to
// 50 approximate ones, so a sample that shows a loss of 0.02 in recall is too expensive to take all the time.
//
// Each answered query yields five features for almost nothing: the distances to its nearest and k-th neighbors and, on a
// few coordinates, its distance from the centroid and its position along two directions, which expose queries from one
// region. A two-sample G-test compares their histograms with those of the queries that a budget was calibrated on.

import type { Matrix } from "@knnkit/core";
import { assertValidField, computeQuantile } from "@knnkit/core/internal";
import type { VectorStorage } from "../../storage/vector-storage";
import { readStoredRows, sampleIndices } from "./ground-truth";

/** The number of features of a query. */
export const FEATURE_COUNT = 5;

/** The quantiles between bins. Narrow outer bins expose a small fraction of unusual queries. */
const EDGE_QUANTILES = [0.01, 0.05, 0.15, 0.3, 0.5, 0.7, 0.85, 0.95, 0.99];
const EDGE_COUNT = EDGE_QUANTILES.length;
const BIN_COUNT = EDGE_COUNT + 1;
/** χ² with 9 degrees of freedom exceeds this with probability 10⁻⁶. */
const MAX_G_STATISTIC = 45;
const CENTROID_COORDINATE_COUNT = 24;
const CENTROID_SAMPLE_SIZE = 256;

/** Computes the features of queries for one segment. */
export class FeatureExtractor {
  private readonly columnStep: number;
  private readonly centroid: Float64Array;

  constructor(storage: VectorStorage) {
    const { data, rows, cols } = readStoredRows(storage, sampleIndices(storage.size, CENTROID_SAMPLE_SIZE, 0));
    this.columnStep = Math.ceil(cols / CENTROID_COORDINATE_COUNT);
    this.centroid = new Float64Array(Math.ceil(cols / this.columnStep)).map((_, i) => {
      let mean = 0;
      for (let row = 0; row < rows; row++) mean += data[row * cols + i * this.columnStep] / rows;
      return mean;
    });
  }

  /** Writes the features of a query to `target`, from index `start`. */
  writeFeatures(
    { data, cols }: Matrix,
    queryIndex: number,
    nearestDistance: number,
    kthDistance: number,
    target: Float64Array,
    start: number,
  ): void {
    const { centroid, columnStep } = this;
    let centroidDistance = 0;
    let alternatingSum = 0;
    let sum = 0;
    for (let i = 0; i < centroid.length; i++) {
      const difference = data[queryIndex * cols + i * columnStep] - centroid[i];
      centroidDistance += Math.abs(difference);
      if (i & 1) sum += difference;
      else alternatingSum = difference - alternatingSum;
    }
    target[start] = nearestDistance;
    target[start + 1] = kthDistance;
    target[start + 2] = centroidDistance;
    target[start + 3] = alternatingSum;
    target[start + 4] = sum;
  }
}

/** A histogram of each feature, over a sample of queries. */
export interface QueryDistribution {
  /** The number of queries. */
  readonly queryCount: number;
  /** For each feature, the ascending values between its bins. */
  readonly edges: Float64Array;
  /** For each feature, the number of queries in each bin. */
  readonly binCounts: Uint32Array;
}

/** Writes to `bins` the index in a `binCounts` of each feature of the queries `start..end − 1`. */
export function assignBins(
  edges: Float64Array,
  features: Float64Array,
  start: number,
  end: number,
  bins: Uint8Array,
): void {
  for (let query = start; query < end; query++) {
    for (let feature = 0; feature < FEATURE_COUNT; feature++) {
      const value = features[query * FEATURE_COUNT + feature];
      let bin = 0;
      // A branch-free binary search: steps of 5, 2, 1 and 1 cover the ten bins.
      const firstEdge = feature * EDGE_COUNT;
      bin += 5 * +(value > edges[firstEdge + 4]);
      bin += 2 * +(value > edges[firstEdge + bin + 1]);
      bin += +(value > edges[firstEdge + bin]);
      bin += +(value > edges[firstEdge + bin]);
      bins[query * FEATURE_COUNT + feature] = feature * BIN_COUNT + bin;
    }
  }
}

/** Fills `binCounts` from the `bins` of the queries `start..end − 1`. */
function countBins(bins: Uint8Array, start: number, end: number, binCounts: Uint32Array): void {
  binCounts.fill(0);
  for (let i = start * FEATURE_COUNT; i < end * FEATURE_COUNT; i++) binCounts[bins[i]]++;
}

/** Summarizes `features`, which has `FEATURE_COUNT` values for each query. */
export function createDistribution(features: Float64Array): QueryDistribution {
  const queryCount = features.length / FEATURE_COUNT;
  const edges = new Float64Array(FEATURE_COUNT * EDGE_COUNT);
  for (let feature = 0; queryCount > 0 && feature < FEATURE_COUNT; feature++) {
    const values = features.filter((_, i) => i % FEATURE_COUNT === feature);
    edges.set(
      EDGE_QUANTILES.map((fraction) => computeQuantile(values, fraction)),
      feature * EDGE_COUNT,
    );
  }
  const binCounts = new Uint32Array(FEATURE_COUNT * BIN_COUNT);
  const bins = new Uint8Array(features.length);
  assignBins(edges, features, 0, queryCount, bins);
  countBins(bins, 0, queryCount, binCounts);
  return { queryCount, edges, binCounts };
}

/** Validates a saved distribution. */
export function restoreDistribution({ edges, binCounts }: QueryDistribution): QueryDistribution {
  assertValidField(edges instanceof Float64Array && edges.length === FEATURE_COUNT * EDGE_COUNT, "a histogram's edges");
  assertValidField(binCounts instanceof Uint32Array && binCounts.length === FEATURE_COUNT * BIN_COUNT, "a histogram");
  return { queryCount: binCounts.subarray(0, BIN_COUNT).reduce((sum, count) => sum + count), edges, binCounts };
}

/** Caches n ln n for the counts of a bin. A 0 has not been computed yet, or is that of 0 or 1. */
const entropyTerms = /* @__PURE__ */ new Float64Array(1024);

function getEntropyTerm(count: number): number {
  if (count >= entropyTerms.length) return count * Math.log(count);
  if (entropyTerms[count] === 0 && count > 1) entropyTerms[count] = count * Math.log(count);
  return entropyTerms[count];
}

/** The log-likelihood of splitting `a + b` items into `a` and `b` at their own ratio. */
function computeLogLikelihood(a: number, b: number): number {
  return getEntropyTerm(a) + getEntropyTerm(b) - getEntropyTerm(a + b);
}

const observedBinCounts = /* @__PURE__ */ new Uint32Array(FEATURE_COUNT * BIN_COUNT);

/** Whether the queries `start..end − 1` may come from `distribution`, by whose edges their `bins` are assigned. */
export function matchesDistribution(
  { queryCount, binCounts }: QueryDistribution,
  bins: Uint8Array,
  start: number,
  end: number,
): boolean {
  countBins(bins, start, end, observedBinCounts);
  const pooledLogLikelihood = computeLogLikelihood(queryCount, end - start);
  for (let feature = 0; feature < FEATURE_COUNT; feature++) {
    let logLikelihood = 0;
    for (let bin = feature * BIN_COUNT; bin < (feature + 1) * BIN_COUNT; bin++) {
      logLikelihood += computeLogLikelihood(binCounts[bin], observedBinCounts[bin]);
    }
    if (2 * (logLikelihood - pooledLogLikelihood) > MAX_G_STATISTIC) return false;
  }
  return true;
}
