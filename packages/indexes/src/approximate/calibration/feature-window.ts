import type { Matrix } from "@knnkit/core";
import type { AnnSearch } from "../ann-search";
import {
  assignBins,
  FEATURE_COUNT,
  type FeatureExtractor,
  matchesDistribution,
  type QueryDistribution,
} from "./query-distribution";

/** The lengths of the tested runs of recent queries. Short runs expose a large change early, and long ones a small change. */
const RUN_LENGTHS = [8, 16, 32, 128, 512];
const MIN_RUN_LENGTH = 8;
const MAX_RUN_LENGTH = 512;
/** The most queries that are taken from one batch. */
const MAX_BATCH_SAMPLE_SIZE = 1024;

/** The features of the most recent queries. */
export class FeatureWindow {
  private readonly features = new Float64Array(FEATURE_COUNT * (2 * MAX_RUN_LENGTH + MAX_BATCH_SAMPLE_SIZE));
  /** The bin of each feature by `binEdges`, for the first `binnedLength` queries. Most tests use the same edges. */
  private readonly bins = new Uint8Array(this.features.length);
  private binEdges: Float64Array | undefined = undefined;
  private binnedLength = 0;
  private length = 0;
  /** The length before the last `append`. */
  private previousLength = 0;

  constructor(private readonly extractor: FeatureExtractor) {}

  /** Whether no query has yielded features since the last `clear`. */
  get isEmpty(): boolean {
    return this.length === 0;
  }

  /** Appends the queries of the last run of `search`. Stored points that equal a query do not count as its neighbors. */
  append(queries: Matrix, { k, counts, equalCounts, distances }: AnnSearch): void {
    const { features } = this;
    while (this.length >= 2 * MAX_RUN_LENGTH) {
      features.copyWithin(0, FEATURE_COUNT * MAX_RUN_LENGTH);
      this.length -= MAX_RUN_LENGTH;
      this.binnedLength = 0;
    }
    this.previousLength = this.length;
    const sampleSize = Math.min(queries.rows, MAX_BATCH_SAMPLE_SIZE);
    for (let i = 0; i < sampleSize; i++) {
      const query = Math.floor((i * queries.rows) / sampleSize);
      // These results are exact, whatever the budget.
      if (counts[query] < k || equalCounts[query] >= k) continue;
      const nearestDistance = distances[query * k + equalCounts[query]];
      const kthDistance = distances[query * k + k - 1];
      this.extractor.writeFeatures(
        queries,
        query,
        nearestDistance,
        kthDistance,
        features,
        FEATURE_COUNT * this.length++,
      );
    }
  }

  /**
   * Tests the last batch, and each longer run that has advanced by half its length since it was last tested. Returns the
   * length of the first that does not match `distribution`, or 0.
   */
  findMismatch(distribution: QueryDistribution): number {
    const { length, previousLength } = this;
    const batchLength = length - previousLength;
    if (batchLength >= MIN_RUN_LENGTH && !this.matches(distribution, batchLength)) return batchLength;
    for (const runLength of RUN_LENGTHS) {
      const interval = Math.max(runLength >> 1, MIN_RUN_LENGTH);
      const isDue = runLength > batchLength && runLength <= length && length % interval < batchLength;
      if (isDue && !this.matches(distribution, runLength)) return runLength;
    }
    return 0;
  }

  /** Whether the last `runLength` queries may come from `distribution`. */
  matches(distribution: QueryDistribution, runLength: number): boolean {
    const { features, bins, length } = this;
    const { edges } = distribution;
    assignBins(edges, features, edges === this.binEdges ? this.binnedLength : 0, length, bins);
    this.binEdges = edges;
    this.binnedLength = length;
    return matchesDistribution(distribution, bins, length - runLength, length);
  }

  /** Forgets all queries. */
  clear(): void {
    this.length = 0;
    this.binnedLength = 0;
  }
}
