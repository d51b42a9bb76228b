// An approximate structure and a scan over the same rows. The scan builds its codes once its queries justify them.
//
//   | rows | the structure | row hash table | the scan's codes, if any |
import { type Matrix, type NumericTypedArray, sliceRows, takeRows } from "@knnkit/core";
import { assertValidField } from "@knnkit/core/internal";
import type { Metric } from "@knnkit/metrics";
import { estimateSmallBatchFactor } from "../cost-model";
import { FLAT_CACHE_READER, type FlatCacheState, FlatSegment } from "../exact/flat/flat-segment";
import { ObjectPool } from "../query/object-pool";
import { computeOversampledK, type ResultHandler, type SearchParameters } from "../query/search-parameters";
import type { BuildStages, CacheFormat, Segment, SegmentCache, SegmentLayout, SubsetPlan } from "../segments/segment";
import type { VectorStorage } from "../storage/vector-storage";
import { AnnSearch } from "./ann-search";
import type { AnnAlgorithm, AnnSettings, AnnStructure } from "./ann-structure";
import { type CalibrationState, CalibrationTable, type PlanSource } from "./calibration/calibration-table";
import { type BudgetPlan, Calibrator } from "./calibration/calibrator";
import {
  computeGroundTruth,
  type GroundTruth,
  INITIAL_GROUND_TRUTH_K,
  SAMPLE_QUERY_COUNT,
} from "./calibration/ground-truth";
import { QuerySampler } from "./calibration/query-sampler";
import { RecallMonitor } from "./calibration/recall-monitor";
import { VALIDATION_QUERY_COUNT } from "./calibration/recall-validation";
import { RowHashTable } from "./row-hash-table";

/** A search for more neighbors than this count, or this fraction of the points, is exact. */
const MAX_NEIGHBORS = { count: 1024, fraction: 1 / 4 };
/** The queries that are searched, and tested by the monitor, before their results are written. */
const MIN_CHUNK_SIZE = 1024;
/** The number of ids that a caller's filter is called with, to estimate its selectivity. */
const SELECTIVITY_SAMPLE_SIZE = 128;
/** The fractional part of the golden ratio. Its multiples align with no periodic pattern of ids. */
const SELECTIVITY_SAMPLE_STEP = 0.618_033_988_749_895;
/** A bitset that allows more of the points, as tombstones do, leaves the choice of the scan to the calibration. */
const MAX_SCANNED_SELECTIVITY = 0.7;
/** A batch for workers is tested on this many of its queries, plus this fraction of them. */
const WORKER_SAMPLE = { count: 128, fraction: 1 / 64 };

/** What the cache of an approximate segment holds besides its block. */
export interface AnnCacheState {
  /** The state of the scan, and the layout version of its codes. */
  readonly scan: FlatCacheState & { readonly layoutVersion: number };
  /** The structure's state. */
  readonly structure: object;
  /** The calibration. */
  readonly calibration: CalibrationState;
}

/** Points that are searched through an approximate structure, or scanned where that is cheaper or necessary. */
export class AnnSegment implements Segment {
  readonly size: number;
  private readonly calibrator: Calibrator;
  private readonly calibrations: CalibrationTable;
  private readonly sampler: QuerySampler;
  private readonly searches: ObjectPool<AnnSearch>;
  private readonly maxNeighborCount: number;
  private readonly fixedPlan: BudgetPlan | undefined;
  /** Whether a search is in progress. A search from inside its filter is not monitored. */
  private isSearching = false;

  private constructor(
    private readonly scan: FlatSegment,
    private readonly structure: AnnStructure,
    rowTable: RowHashTable,
    private readonly algorithm: AnnAlgorithm,
    private readonly settings: AnnSettings,
    groundTruth?: GroundTruth,
  ) {
    const { fixedBudget } = algorithm;
    this.size = scan.size;
    this.calibrator = new Calibrator(scan, structure, rowTable, settings);
    this.calibrations = new CalibrationTable(this.calibrator, groundTruth);
    this.sampler = new QuerySampler(scan, settings.seed);
    this.searches = new ObjectPool(() => new AnnSearch(scan.storage, structure, rowTable));
    this.maxNeighborCount = Math.min(MAX_NEIGHBORS.count, MAX_NEIGHBORS.fraction * scan.size);
    this.fixedPlan = fixedBudget
      ? { budget: Math.min(fixedBudget, structure.maxBudget), relativeCost: 0, cost: 0 }
      : undefined;
  }

  /** Copies the points and builds the structure. */
  static *build(
    points: Matrix,
    metric: Metric,
    algorithm: AnnAlgorithm,
    settings: AnnSettings,
  ): BuildStages<AnnSegment> {
    const temporaryScan = yield* FlatSegment.buildInStages(points, metric);
    const storage = temporaryScan.storage;
    // The ground truth comes first, while the scan's codes can use the memory of the structure.
    const k = Math.min(INITIAL_GROUND_TRUTH_K, Math.floor(MAX_NEIGHBORS.fraction * storage.size));
    const groundTruth = algorithm.fixedBudget ? undefined : computeGroundTruth(temporaryScan, k, settings.seed);
    const structure = yield* algorithm.build(storage, settings.seed);
    const rowTable = RowHashTable.build(storage, structure.endOffset);
    storage.codesOffset = rowTable.endOffset;
    return new AnnSegment(new FlatSegment(storage), structure, rowTable, algorithm, settings, groundTruth);
  }

  /** Validates a cache, and returns its segment with its calibration. */
  static restore(
    storage: VectorStorage,
    state: AnnCacheState,
    isReplica: boolean,
    algorithm: AnnAlgorithm,
    settings: AnnSettings,
  ): AnnSegment {
    assertValidField("plans" in state.calibration === isReplica, "the calibration");
    const structure = algorithm.restore(storage, state.structure as never);
    assertValidField(structure.endOffset <= storage.block.size, `the length of the ${algorithm.className} structure`);
    const rowTable = RowHashTable.restore(storage, structure.endOffset);
    storage.codesOffset = rowTable.endOffset;
    // The scan builds its codes again if their layout has changed.
    const hasKnownCodes = state.scan.layoutVersion === FLAT_CACHE_READER.layoutVersion;
    const scan = hasKnownCodes ? FlatSegment.restore(state.scan, storage) : new FlatSegment(storage);
    const segment = new AnnSegment(scan, structure, rowTable, algorithm, settings);
    segment.calibrations.restore(state.calibration, structure.maxBudget, segment.maxNeighborCount);
    return segment;
  }

  get revision(): number {
    return this.calibrations.revision + this.scan.revision;
  }

  /** Drops the calibration, after the requested recall has changed. */
  clearCalibration(): void {
    this.calibrations.clear();
  }

  /** Calibrates `k`, and returns the budget of a large batch, or undefined if that is searched exactly. */
  getSearchBudget(k: number): number | undefined {
    if (this.isCalibrated(k)) this.calibrations.prepare(k, Infinity);
    const source = this.findPlanSource(k);
    return source && this.canUseStructure(source, 1, Infinity) ? source.plan.budget : undefined;
  }

  /** Calibrates `k` on a sample of `queries`. */
  calibrate(queries: Matrix, k: number): void {
    if (!this.isCalibrated(k) || queries.rows === 0) return;
    this.calibrations.prepare(k, Infinity);
    const monitor = this.calibrations.find(k);
    if (monitor instanceof RecallMonitor) this.sampler.recalibrate(monitor, queries, SAMPLE_QUERY_COUNT);
  }

  prepareForQueries(queryCount: number, k: number): void {
    if (this.isCalibrated(k)) this.calibrations.prepare(k, queryCount);
    const source = this.findPlanSource(k);
    if (!source || !this.canUseStructure(source, 1, queryCount)) this.scan.prepareForQueries(queryCount, k);
  }

  /** Lets the monitor test a sample of a batch that workers are about to search. */
  inspectQueries(queries: Matrix, parameters: SearchParameters): void {
    const monitor = this.findPlanSource(parameters.k);
    if (!(monitor instanceof RecallMonitor) || queries.rows === 0) return;
    if (this.prefersFilteredScan(monitor, parameters, queries.rows)) {
      this.prepareScan(parameters, queries.rows);
      return;
    }
    const selectivity = this.estimateSelectivity(parameters);
    if (!this.canOversample(monitor.k, selectivity)) return;
    if (this.canUseStructure(monitor, selectivity, queries.rows)) {
      monitor.startValidationIfDue(selectivity);
      const minSampleSize = monitor.isValidating ? VALIDATION_QUERY_COUNT.max : WORKER_SAMPLE.count;
      const sampleSize = minSampleSize + Math.floor(WORKER_SAMPLE.fraction * queries.rows);
      const sample = this.sampler.sampleRows(queries, Math.min(sampleSize, MIN_CHUNK_SIZE));
      const search = this.searches.acquire();
      try {
        search.configure(monitor.k, monitor.plan.budget, selectivity);
        search.run(sample, parameters);
        this.sampler.observeSearch(monitor, sample, search, queries.rows, parameters, selectivity);
      } finally {
        this.searches.release();
      }
    } else if (!this.canUseStructure(monitor, 1, queries.rows)) monitor.observeScan(queries.rows);
    if (monitor.needsSamples) this.sampler.addSamples(monitor, queries, parameters, selectivity);
    if (!this.canUseStructure(monitor, selectivity, queries.rows)) this.scan.prepareForQueries(queries.rows, monitor.k);
  }

  search(queries: Matrix, parameters: SearchParameters, handler: ResultHandler): void {
    const source = parameters.exact ? undefined : this.findPlanSource(parameters.k);
    if (!source || this.prefersFilteredScan(source, parameters, queries.rows)) {
      if (source || parameters.exact) this.prepareScan(parameters, queries.rows);
      this.scan.search(queries, parameters, handler);
      return;
    }
    const { isSearching } = this;
    const search = this.searches.acquire();
    this.isSearching = true;
    try {
      const monitor = source instanceof RecallMonitor && !isSearching ? source : undefined;
      this.searchInChunks(queries, parameters, handler, source, monitor, search);
    } finally {
      this.isSearching = isSearching;
      search.shrink();
      this.searches.release();
    }
  }

  planSubset(parameters: SearchParameters, queryCount: number): SubsetPlan | undefined {
    if (!this.settings.fallback) return undefined;
    const source = parameters.exact ? undefined : this.findPlanSource(parameters.k);
    const selectivity = parameters.allowedCount / this.size;
    if (this.collectsSamples(source, selectivity)) return undefined;
    const usesStructure = source && this.canUseStructure(source, selectivity, queryCount);
    const cost = usesStructure ? this.estimateStructureCost(source, selectivity, queryCount) : Infinity;
    return this.scan.planSubset(parameters, queryCount, cost);
  }

  viewRow(localId: number): NumericTypedArray {
    return this.scan.viewRow(localId);
  }

  readRows(start: number, count: number): { points: Matrix; ids: Uint32Array } {
    return this.scan.readRows(start, count);
  }

  exportCache(): SegmentCache<AnnCacheState> {
    return this.createCache(this.scan.exportCache(), this.calibrations.exportState());
  }

  shareWithWorkers(): SegmentCache<AnnCacheState> {
    return this.createCache(this.scan.shareWithWorkers(), this.calibrations.exportPlans());
  }

  prepareFallback(k: number): void {
    this.scan.prepareForQueries(Infinity, k);
  }

  exportBuildState(): GroundTruth | undefined {
    return this.calibrations.groundTruth;
  }

  importBuildState(groundTruth: GroundTruth | undefined): void {
    this.calibrations.groundTruth = groundTruth;
  }

  describeLayout(): SegmentLayout {
    const { algorithm, structure, calibrations, scan } = this;
    const { codes } = scan.describeLayout();
    return { type: algorithm.type, ...structure.exportState(), calibratedKs: calibrations.listKs(), codes };
  }

  private createCache(
    scanCache: SegmentCache<FlatCacheState>,
    calibration: CalibrationState,
  ): SegmentCache<AnnCacheState> {
    const scan = { ...scanCache.state, layoutVersion: scanCache.layoutVersion };
    const state = { scan, structure: this.structure.exportState(), calibration };
    return { ...getCacheFormat(this.algorithm), storage: scanCache.storage, state };
  }

  private isCalibrated(k: number): boolean {
    return !this.fixedPlan && this.settings.recall < 1 && k <= this.maxNeighborCount;
  }

  /** Returns undefined if searches for `k` neighbors are exact, whatever the queries are. */
  private findPlanSource(k: number): PlanSource | undefined {
    if (this.isCalibrated(k)) return this.calibrations.find(k);
    return this.fixedPlan && k <= this.maxNeighborCount ? { k, plan: this.fixedPlan } : undefined;
  }

  private canOversample(k: number, selectivity: number): boolean {
    return computeOversampledK(k, selectivity) <= this.maxNeighborCount;
  }

  /** Whether the structure reaches the recall under a filter and, with the fallback, is cheaper than a scan. */
  private canUseStructure({ k, plan }: PlanSource, selectivity: number, queryCount: number): boolean {
    if (!this.canOversample(k, selectivity) || plan.budget > selectivity * this.structure.maxBudget) return false;
    return !this.settings.fallback || plan.relativeCost <= selectivity * this.calibrator.getScanCost(queryCount);
  }

  /** The cost of one query through the structure, in a batch of `queryCount`. */
  private estimateStructureCost({ plan }: PlanSource, selectivity: number, queryCount: number): number {
    const batchFactor = estimateSmallBatchFactor(queryCount) / this.calibrator.getScanCost(queryCount);
    return (plan.cost * batchFactor) / selectivity;
  }

  /** Whether the scan, which skips the rows that a bitset excludes, is cheaper than the structure for that reason. */
  private prefersFilteredScan(source: PlanSource, parameters: SearchParameters, queryCount: number): boolean {
    const { allowedBits, allowedCount } = parameters;
    if (!allowedBits || !this.settings.fallback || allowedCount > MAX_SCANNED_SELECTIVITY * this.size) return false;
    const selectivity = allowedCount / this.size;
    if (this.collectsSamples(source, selectivity)) return false;
    return (
      this.scan.estimateFilteredCost(allowedCount, queryCount) <
      this.estimateStructureCost(source, selectivity, queryCount)
    );
  }

  /** Whether the monitor waits for queries of this selectivity. Until it has them, its plan says nothing about costs. */
  private collectsSamples(source: PlanSource | undefined, selectivity: number): boolean {
    return source instanceof RecallMonitor && source.needsSamples && this.canOversample(source.k, selectivity);
  }

  /** Lets the scan build its codes for `queryCount` queries, unless their filter leaves it no use for them. */
  private prepareScan({ allowedBits, allowedCount, k }: SearchParameters, queryCount: number): void {
    if (!allowedBits || this.scan.benefitsFromCodes(allowedCount, queryCount))
      this.scan.prepareForQueries(queryCount, k);
  }

  private estimateSelectivity({ filter, filterSelectivity }: SearchParameters): number {
    if (!filter) return 1;
    if (filterSelectivity > 0) return filterSelectivity;
    let passCount = 0;
    for (let i = 1; i <= SELECTIVITY_SAMPLE_SIZE; i++) {
      if (filter(Math.floor(((i * SELECTIVITY_SAMPLE_STEP) % 1) * this.size))) passCount++;
    }
    return passCount / SELECTIVITY_SAMPLE_SIZE;
  }

  /** Searches chunk by chunk. If the monitor raises the budget after it has seen a chunk, that chunk is searched again. */
  private searchInChunks(
    queries: Matrix,
    parameters: SearchParameters,
    handler: ResultHandler,
    source: PlanSource,
    monitor: RecallMonitor | undefined,
    search: AnnSearch,
  ): void {
    const { sampler } = this;
    const { rows } = queries;
    const selectivity = this.estimateSelectivity(parameters);
    const isMonitored = monitor !== undefined && this.canOversample(source.k, selectivity);
    const chunkCount = Math.ceil(rows / Math.max(search.chunkSize, MIN_CHUNK_SIZE));
    const chunkSize = Math.ceil(rows / chunkCount);
    const isScanPrepared = !this.canUseStructure(source, 1, rows);
    if (isMonitored && isScanPrepared) monitor.observeScan(rows);
    for (let start = 0, isObserved = false; start < rows; ) {
      const chunk = chunkCount === 1 ? queries : sliceRows(queries, start, start + chunkSize);
      const chunkHandler = start === 0 ? handler : createOffsetHandler(handler, start);
      if (
        isMonitored &&
        monitor.needsSamples &&
        sampler.addSamples(monitor, chunk, parameters, selectivity, chunkHandler)
      ) {
        start += chunkSize;
        isObserved = false;
        continue;
      }
      if (!this.canUseStructure(source, selectivity, rows)) {
        if (!isScanPrepared) this.prepareScan(parameters, rows - start);
        this.scan.search(start === 0 ? queries : sliceRows(queries, start, rows), parameters, chunkHandler);
        return;
      }
      const { budget } = source.plan;
      search.configure(source.k, budget, selectivity);
      search.run(chunk, parameters);
      if (isMonitored && !isObserved) {
        sampler.observeSearch(monitor, chunk, search, chunk.rows, parameters, selectivity);
        isObserved = true;
        if (monitor.plan.budget > budget) continue;
      }
      this.writeResults(chunk, search, parameters, chunkHandler);
      start += chunkSize;
      isObserved = false;
    }
  }

  /** Writes the results of `search`. Queries with fewer than k neighbors are searched again, exactly. */
  private writeResults(queries: Matrix, search: AnnSearch, parameters: SearchParameters, handler: ResultHandler): void {
    let incomplete: number[] | undefined;
    for (let query = 0; query < queries.rows; query++) {
      if (search.counts[query] === search.k) handler.writeResult(query, search.getResult(query, parameters));
      else if (incomplete) incomplete.push(query);
      else incomplete = [query];
    }
    const completeCount = queries.rows - (incomplete?.length ?? 0);
    if (completeCount > 0) handler.reportProgress(completeCount);
    if (!incomplete) return;
    const queryIndices = Uint32Array.from(incomplete);
    this.scan.prepareForQueries(queryIndices.length, parameters.k);
    this.scan.search(takeRows(queries, queryIndices), parameters, {
      writeResult: (query, collector) => handler.writeResult(queryIndices[query], collector),
      reportProgress: (queryCount) => handler.reportProgress(queryCount),
    });
  }
}

/** Must change with the layout of the row hash table or of the calibration state. */
const FRAMEWORK_LAYOUT_VERSION = 3;

/** The cache format of the segments of `algorithm`. Its version changes with the framework's and with the structure's. */
export function getCacheFormat({ type, layoutVersion }: AnnAlgorithm): CacheFormat {
  return { type, layoutVersion: 1000 * FRAMEWORK_LAYOUT_VERSION + layoutVersion };
}

function createOffsetHandler(handler: ResultHandler, firstQueryIndex: number): ResultHandler {
  return {
    writeResult: (query, collector) => handler.writeResult(firstQueryIndex + query, collector),
    reportProgress: (queryCount) => handler.reportProgress(queryCount),
  };
}
