// The contract of an approximate algorithm. Its structure lists likely neighbors, and more of the true ones the higher
// its search budget is. The framework does the rest: float64 refinement, filters, calibration, recall monitoring, exact
// fallbacks, updates, saving and workers. A new index is an `AnnAlgorithm` and a subclass of `ApproximateIndex`.
import type { CandidateBuffers, SearchState } from "../query/candidate-generator";
import type { BuildStages, CacheFormat } from "../segments/segment";
import type { VectorStorage } from "../storage/vector-storage";

/** The parameters of one call of `AnnStructure.generateCandidates`. */
export interface AnnSearchParameters {
  /** The search budget, an integer in 1..maxBudget: a beam width, or a number of probes or lists. */
  readonly budget: number;
  /** The number of nearest points that must be among the candidates: k, or more if a filter will reject some. */
  readonly neighborCount: number;
  /**
   * Rows to treat as absent. Calibration holds a stored point and its copies out of that point's own search. It is
   * always empty if `batchSize` is above 1: the framework then raises `neighborCount`, and drops the rows afterwards.
   */
  readonly excludedRows: Uint32Array;
}

/** A search structure in the block of a `VectorStorage`, after the rows. It never changes once it is built. */
export interface AnnStructure {
  /** The offset in the block at which the structure ends. */
  readonly endOffset: number;
  /** The highest useful budget. Its scratch memory must fit in a worker's scratch region. */
  readonly maxBudget: number;
  /**
   * The most queries that share work in one call of `generateCandidates`, or 1 if each is searched by itself. Above 1,
   * a small batch is assumed to lose as much speed as it does in a scan.
   */
  readonly batchSize: number;
  /** The budget at which calibration for `k` neighbors starts. */
  getMinBudget(k: number): number;
  /**
   * Writes each query's candidate rows, without duplicates, to its buffer, and flushes a buffer that is full. Buffers
   * start empty, and each holds the index of its query at `search.transformedQueriesAddress`. A query's candidates must
   * not depend on the other queries. Returns the estimated cost in nanoseconds of the call and of refining its
   * candidates (`estimateExactDistanceCost`), computed from counts and never from a clock.
   */
  generateCandidates(search: SearchState, buffers: CandidateBuffers, parameters: AnnSearchParameters): number;
  /** What `AnnAlgorithm.restore` needs besides the block, as plain data. */
  exportState(): object;
}

/** One approximate algorithm with its options. `type` and `layoutVersion` identify its caches in saved files. */
export interface AnnAlgorithm extends CacheFormat {
  /** The name of the index class. */
  readonly className: string;
  /** The names of the supported metrics. */
  readonly metricNames: readonly string[];
  /** The validated options of this algorithm, as plain data. They are saved, and passed to the constructor on load. */
  readonly options: object;
  /** The budget, if an option fixes it. Nothing is then calibrated or monitored. */
  readonly fixedBudget: number | undefined;
  /** The most bytes that a point of this dimension takes during a build, besides its row. */
  getBytesPerPoint(dimension: number): number;
  /** Writes a structure to the block, from `storage.rowsEnd`. The rows keep their order. There are at least 64. */
  build(storage: VectorStorage, seed: number): BuildStages<AnnStructure>;
  /** Validates `state` and the block, which are untrusted, and returns their structure. The block may extend past it. */
  restore(storage: VectorStorage, state: never): AnnStructure;
}

/** The settings that an index shares with its segments. */
export interface AnnSettings {
  /** The requested recall. It may change between searches. */
  recall: number;
  /** Seeds the structure and the samples. */
  readonly seed: number;
  /** Whether to scan wherever that is cheaper. */
  readonly fallback: boolean;
}
