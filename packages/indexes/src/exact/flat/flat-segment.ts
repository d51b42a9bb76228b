// A scan builds its acceleration structures in stages, each once the queries so far have cost as much as building it: first
// nothing, then full-dimension codes, then projections if a sample shows that they prune enough.
import { allocateLike, type Matrix, OutOfMemoryError, takeRows } from "@knnkit/core";
import { EUCLIDEAN, INT8_CODES } from "@knnkit/kernels";
import type { Metric } from "@knnkit/metrics";
import {
  countQueriesBeforeCodes,
  estimateAllowedRowsCost,
  estimateAllowedRowsOverhead,
  estimateFilteredScanCost,
  estimateFullScanCost,
  estimateScanBuildCost,
  estimateSmallBatchFactor,
} from "../../cost-model";
import {
  estimateProjectionBuildCost,
  getProjectionSampleSize,
  type ProjectionPlan,
  planProjection,
} from "../../quantization/pca-projection";
import { sampleTransformedRows } from "../../quantization/sampling";
import {
  centerAndScale,
  fitQuantizer,
  getQuantizerSampleSize,
  type QuantizerParameters,
} from "../../quantization/scalar";
import { copyAllowedRows, searchAllowedRows } from "../../query/allowed-rows";
import type { ResultHandler, SearchParameters } from "../../query/search-parameters";
import { FilterRefineSegment } from "../../segments/filter-refine-segment";
import {
  type BuildStages,
  type CacheReader,
  runBuildStages,
  type SegmentCache,
  type SegmentLayout,
  type SubsetPlan,
} from "../../segments/segment";
import { VectorStorage } from "../../storage/vector-storage";
import { buildCodes } from "./build-codes";
import { buildProjections } from "./build-projections";
import { type CodeShape, validateCodes } from "./code-layout";
import { ExhaustiveCandidateGenerator } from "./exhaustive-candidate-generator";
import { QuantizedCandidateGenerator } from "./quantized-candidate-generator";
import { orderQueriesByLocality } from "./query-order";

/** With fewer points, there are too few leaves to prune. */
const MIN_PROJECTED_ROW_COUNT = 1024;
/** The k for which projections are planned when the first searches are by radius. */
const DEFAULT_PLANNING_K = 10;

const CACHE_FORMAT = { type: "flat", layoutVersion: 3 };

/** Restores the caches of flat segments. */
export const FLAT_CACHE_READER: CacheReader = {
  ...CACHE_FORMAT,
  restore: (storage, state: FlatCacheState) => FlatSegment.restore(state, storage),
};

/** What a flat segment's cache holds besides its block. */
export interface FlatCacheState {
  /** The shape of the codes, if any are built. */
  readonly codes?: CodeShape;
  /** Whether the segment builds no further stage. */
  readonly isFullyBuilt: boolean;
}

/** A segment that is searched by a scan. */
export class FlatSegment extends FilterRefineSegment {
  revision = 0;
  private queryCount = 0;
  private quantizer: QuantizerParameters | undefined = undefined;
  /** The query count at which the next stage is built, or NaN after the last stage. */
  private nextStageQueryCount: number;

  /** Creates a scan, without codes, of the rows that `storage` already holds. */
  constructor(storage: VectorStorage) {
    super(storage, new ExhaustiveCandidateGenerator(storage.size));
    this.nextStageQueryCount = countQueriesBeforeCodes(storage.size);
  }

  /** Copies the rows of `matrix` into a new segment. */
  static buildFromMatrix(matrix: Matrix, metric: Metric): FlatSegment {
    return runBuildStages(FlatSegment.buildInStages(matrix, metric));
  }

  /** `buildFromMatrix` in stages. */
  static *buildInStages(matrix: Matrix, metric: Metric): BuildStages<FlatSegment> {
    return new FlatSegment(yield* VectorStorage.copyInStages(matrix, metric));
  }

  /** Restores a segment from an untrusted cache. */
  static restore({ codes, isFullyBuilt }: FlatCacheState, storage: VectorStorage): FlatSegment {
    const segment = new FlatSegment(storage);
    if (codes !== undefined) {
      validateCodes(storage, codes);
      segment.generator = new QuantizedCandidateGenerator(storage, codes);
    }
    if (isFullyBuilt) segment.nextStageQueryCount = Number.NaN;
    return segment;
  }

  private get codes(): CodeShape | undefined {
    return this.generator instanceof QuantizedCandidateGenerator ? this.generator.shape : undefined;
  }

  /** The codes, if any are built. They derive from the stored rows alone. */
  exportCache(): SegmentCache<FlatCacheState> {
    const state = { codes: this.codes, isFullyBuilt: Number.isNaN(this.nextStageQueryCount) };
    return { ...CACHE_FORMAT, storage: this.storage, state };
  }

  /** The cache for workers, which must not build anything in a shared block. */
  shareWithWorkers(): SegmentCache<FlatCacheState> {
    return { ...this.exportCache(), state: { codes: this.codes, isFullyBuilt: true } };
  }

  /** Describes the codes, for tests. */
  describeLayout(): SegmentLayout {
    return { type: CACHE_FORMAT.type, codes: this.codes, chunkSize: this.generator.chunkSize };
  }

  override prepareForQueries(queryCount: number, k: number): void {
    this.queryCount += queryCount;
    if (this.queryCount >= this.nextStageQueryCount && !this.storage.block.isInUse) this.buildNextStage(k);
  }

  override search(queries: Matrix, parameters: SearchParameters, handler: ResultHandler): void {
    if (parameters.allowedBits && this.prefersAllowedRows(parameters.allowedCount, queries.rows)) {
      searchAllowedRows(this.storage, queries, parameters, handler);
    } else if (queries.rows > 2 * this.generator.chunkSize && this.codes?.projection) {
      this.searchInLocalityOrder(queries, parameters, handler);
    } else {
      super.search(queries, parameters, handler);
    }
  }

  /** The cost of one query in a batch of `queryCount`, with projections if `withProjections` and they are worthwhile. */
  estimateQueryCost(k: number, withProjections: boolean, queryCount: number = Infinity): number {
    const plan = withProjections && this.canProject() ? this.planProjection(k) : undefined;
    return (plan?.cost ?? this.estimateFullScanCost()) * estimateSmallBatchFactor(queryCount);
  }

  /** The cost of one query in a batch of `queryCount` that allows `allowedCount` rows, once any codes are built. */
  estimateFilteredCost(allowedCount: number, queryCount: number): number {
    const rowsCost = estimateAllowedRowsCost(allowedCount, this.storage.cols, queryCount);
    const overhead = estimateAllowedRowsOverhead(this.size, queryCount);
    return Math.min(overhead + rowsCost, this.estimateCodeScanCost(allowedCount, queryCount));
  }

  /** Whether a scan of codes, built or not, costs less than exact distances to the allowed rows. */
  benefitsFromCodes(allowedCount: number, queryCount: number): boolean {
    const rowsCost = estimateAllowedRowsCost(allowedCount, this.storage.cols, queryCount);
    return this.estimateCodeScanCost(allowedCount, queryCount) <= rowsCost;
  }

  /** `maxCost` is that of a query by other means than this scan. */
  planSubset(parameters: SearchParameters, queryCount: number, maxCost: number = Infinity): SubsetPlan {
    const { storage: points } = this;
    const { allowedCount } = parameters;
    const subsetCost = Math.min(
      estimateAllowedRowsCost(allowedCount, points.cols, Infinity),
      estimateFilteredScanCost(allowedCount, allowedCount, points.cols, this.getCodeType(), queryCount),
    );
    return {
      savings: Math.min(this.estimateFilteredCost(allowedCount, queryCount), maxCost) - subsetCost,
      buildCost: estimateScanBuildCost(allowedCount, points.cols),
      build: () => FlatSegment.buildFromMatrix(copyAllowedRows(points, parameters), points.metric),
    };
  }

  private prefersAllowedRows(allowedCount: number, queryCount: number): boolean {
    return this.codes ? !this.benefitsFromCodes(allowedCount, queryCount) : allowedCount < this.size / 2;
  }

  /** The type of the full-dimension codes, or the usual one. */
  private getCodeType(): number {
    return this.codes && !this.codes.projection ? this.codes.codeType : INT8_CODES;
  }

  private estimateCodeScanCost(allowedCount: number, queryCount: number): number {
    const { codes, size } = this;
    // Only a full-dimension scan skips the rows that are not allowed.
    return codes?.projection
      ? estimateFullScanCost(size, codes.projection.coarseDimension, codes.codeType) *
          estimateSmallBatchFactor(queryCount)
      : estimateFilteredScanCost(size, allowedCount, this.storage.transform.cols, this.getCodeType(), queryCount);
  }

  private searchInLocalityOrder(queries: Matrix, parameters: SearchParameters, handler: ResultHandler): void {
    const { chunkSize } = this.generator;
    const order = orderQueriesByLocality(queries);
    const chunkData = allocateLike(queries.data, chunkSize * queries.cols);
    for (let start = 0; start < order.length; start += chunkSize) {
      const queryIndices = order.subarray(start, start + chunkSize);
      super.search(takeRows(queries, queryIndices, chunkData), parameters, {
        writeResult: (query, collector) => handler.writeResult(queryIndices[query], collector),
        reportProgress: (count) => handler.reportProgress(count),
      });
    }
  }

  private canProject(): boolean {
    return this.storage.transform.norm === EUCLIDEAN && this.size >= MIN_PROJECTED_ROW_COUNT;
  }

  private getQuantizer(): QuantizerParameters {
    const { storage: points } = this;
    this.quantizer ??= fitQuantizer(
      sampleTransformedRows(points, getQuantizerSampleSize(this.size)),
      points.transform.norm,
    );
    return this.quantizer;
  }

  private estimateFullScanCost(): number {
    return estimateFullScanCost(this.size, this.storage.transform.cols, this.getQuantizer().codeType);
  }

  private planProjection(k: number): ProjectionPlan | undefined {
    const { center, inputScale: unit } = this.getQuantizer();
    const sample = sampleTransformedRows(this.storage, getProjectionSampleSize(this.storage.transform.cols));
    const planningK = k === Infinity ? DEFAULT_PLANNING_K : k;
    return planProjection(centerAndScale(sample, center, unit), this.size, planningK, this.estimateFullScanCost());
  }

  private buildNextStage(k: number): void {
    const { storage: points } = this;
    const quantizer = this.getQuantizer();
    const projectionQueryCount = this.canProject()
      ? estimateProjectionBuildCost(this.size, points.transform.cols) / this.estimateFullScanCost()
      : Number.NaN;
    const isProjectionDue = this.queryCount >= projectionQueryCount;
    this.nextStageQueryCount = isProjectionDue ? Number.NaN : projectionQueryCount;
    const plan = isProjectionDue ? this.planProjection(k) : undefined;
    if (plan) this.replaceCodes(() => buildProjections(points, quantizer, plan));
    if (!this.codes) this.replaceCodes(() => buildCodes(points, quantizer));
  }

  /** Codes only make searches faster, so the scan continues without them if memory is insufficient. */
  private replaceCodes(build: () => CodeShape): void {
    this.revision++;
    this.generator = new ExhaustiveCandidateGenerator(this.size);
    try {
      this.generator = new QuantizedCandidateGenerator(this.storage, build());
    } catch (error) {
      if (!(error instanceof OutOfMemoryError)) throw error;
    }
  }
}
