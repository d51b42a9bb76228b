// The protocol between the benchmark and an implementation's process, in any language.
//
// The process takes a Task as JSON in its one argument, loads its library and the arrays, and prints a line of JSON:
// { version } or { notInstalled }. It then reads one Command a line, as JSON, and replies to each with { ms }.
//
// The task's directory holds raw arrays: "points", "queries" and, for classification, "labels" (uint32). The results
// are "counts" (one for each query) and "ids", both uint32. Scheduling and validation run in the benchmark's process.

/** The metrics on numeric vectors that can be compared. */
export const VECTOR_METRICS = ["euclidean", "manhattan", "chebyshev", "cosine"] as const;
/** One of `VECTOR_METRICS`, or the Hamming distance between rows of packed bits. */
export type MetricName = (typeof VECTOR_METRICS)[number] | "bitHamming";

/** All queries in one call, one call for each query, or all points within a radius. */
export const MODES = ["batch", "one", "within"] as const;
/** One of `MODES`. */
export type Mode = (typeof MODES)[number];

/** The element types of the input arrays. */
export const ARRAY_TYPES: Record<
  "float32" | "float64" | "uint8",
  Float32ArrayConstructor | Float64ArrayConstructor | Uint8ArrayConstructor
> = { float32: Float32Array, float64: Float64Array, uint8: Uint8Array };

/** Scores are multiplied by this and rounded, so that they pass between processes as uint32. */
export const SCORE_SCALE = 1_000_000;

/** The inputs and parameters that a job gives to an implementation. */
export interface TaskParameters {
  readonly directory: string;
  readonly type: keyof typeof ARRAY_TYPES;
  readonly dimension: number;
  readonly metric: MetricName;
  readonly mode: Mode;
  readonly k: number;
  /** For the mode "within". */
  readonly radius?: number;
  /** For the classifier. */
  readonly weights?: "uniform" | "distance";
  /** Passes arrays of rows to knnkit instead of one typed array. */
  readonly nested?: boolean;
  /** Allows knnkit's approximate indexes to search exactly. */
  readonly fallback?: boolean;
}

/** The argument of an implementation's process. */
export interface Task extends TaskParameters {
  /** The name of the adapter module, in src/adapters or peers/adapters. */
  readonly adapter: string;
  /** Selects among the indexes or algorithms of one adapter. */
  readonly variant: string;
  readonly peersDirectory: string;
}

/** A line of an implementation's standard input. */
export type Command =
  /** Discards the index and builds a new one. */
  | ["build", null]
  /** Searches for the first `queryCount` queries. */
  | ["query", queryCount: number]
  /** Sets a peer's search budget, or the target recall of a knnkit index. */
  | ["tune", setting: number]
  | ["save-index" | "load-index", path: string]
  /** Writes the last query command's results to the task's directory. */
  | ["write-results", null];

/** The ids of all queries, concatenated, and the id count of each query. */
export interface SearchResults {
  readonly counts: Uint32Array;
  readonly ids: Uint32Array;
}
