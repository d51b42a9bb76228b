import type { Points, Vector } from "@knnkit/core";
import type { MetricName } from "@knnkit/metrics";
import type { Weights } from "@knnkit/models";
import type { JsonObject } from "./json";
import type { Where } from "./where/condition";

/** The metrics of a collection. The others need fitted parameters or an element type other than float32. */
export type CollectionMetric = Exclude<MetricName, "mahalanobis" | "bitHamming" | "nanEuclidean">;

/** The options of every collection. */
export interface CollectionOptions {
  /** The length of every vector. */
  readonly dimensions: number;
  /** The distance between vectors. Default: "euclidean". */
  readonly metric?: CollectionMetric;
  /** The fraction of the true neighbors that searches must find on average, such as 0.95. Default: exact search. */
  readonly recall?: number;
}

/** A record as `upsert` takes it. */
export interface RecordInput<Metadata> {
  /** The key of the record. */
  readonly id: string;
  /** The vector, which is rounded to float32. */
  readonly vector: Vector;
  /** A JSON object. Default: an empty one. */
  readonly metadata?: Metadata;
}

/** A record as `get` returns it. It is a copy, so changing it does not change the collection. */
export interface CollectionRecord<Metadata> {
  /** The key of the record. */
  id: string;
  /** The stored vector. */
  vector: Float32Array;
  /** The stored metadata. */
  metadata: Metadata;
}

/** A record that a search found. */
export interface CollectionHit<Metadata> {
  /** The key of the record. */
  id: string;
  /** Its distance from the query. */
  distance: number;
  /** A copy of its metadata. */
  metadata: Metadata;
}

/** The option that restricts a call to some records. */
export interface WhereOptions {
  /** A condition on the metadata. Default: all records. */
  readonly where?: Where;
}

/** The options of `search` and `searchBatch`. */
export interface CollectionSearchOptions extends WhereOptions {
  /** The number of neighbors. Default: 10. */
  readonly k?: number;
}

/** The options of `predict`. */
export interface CollectionPredictOptions extends WhereOptions {
  /** The metadata field to predict, which may be a dotted path. Records in which it is missing or null do not vote. */
  readonly field: string;
  /** The number of neighbors that vote. All records at the k-th distance share the last votes. Default: 5. */
  readonly k?: number;
  /** The weight of a neighbor's vote, as in `KnnClassifier`. Default: "uniform". */
  readonly weights?: Weights;
  /** "classification" returns the label with the most votes, and "regression" the mean. Default: "classification". */
  readonly task?: "classification" | "regression";
}

/** Vectors with string keys and JSON metadata. A write that has resolved is visible to every later call. */
export interface Collection<Metadata extends object = JsonObject> extends AsyncDisposable {
  /** The length of every vector. */
  readonly dimensions: number;
  /** The distance between vectors. */
  readonly metric: CollectionMetric;
  /** The requested recall, or undefined for exact search. */
  readonly recall: number | undefined;
  /** Inserts or replaces records: all of them, or none if the call fails. Of records with one id, the last is kept. */
  upsert(records: readonly RecordInput<Metadata>[]): Promise<void>;
  /** The `k` nearest records, ordered by distance and then by id. */
  search(vector: Vector, options?: CollectionSearchOptions): Promise<CollectionHit<Metadata>[]>;
  /** The result of `search` for each vector. */
  searchBatch(vectors: Points, options?: CollectionSearchOptions): Promise<CollectionHit<Metadata>[][]>;
  /** The record for each id, or undefined where there is none. */
  get(ids: readonly string[]): Promise<(CollectionRecord<Metadata> | undefined)[]>;
  /** Deletes the records with these ids, or those that match `where`. Returns their number. */
  delete(selection: readonly string[] | Required<WhereOptions>): Promise<number>;
  /** The number of records that match `where`. */
  count(options?: WhereOptions): Promise<number>;
  /** For each vector, the mean of a metadata field over its nearest records. */
  predict(vectors: Points, options: CollectionPredictOptions & { readonly task: "regression" }): Promise<number[]>;
  /** For each vector, the vote of its nearest records on a metadata field. */
  predict(vectors: Points, options: CollectionPredictOptions): Promise<(string | number | boolean)[]>;
  /** Does now the indexing that would otherwise happen later or in the background. Searches are correct without it. */
  optimize(): Promise<void>;
  /** Waits for the calls in progress and frees the collection's resources. Later calls are errors. */
  close(): Promise<void>;
}
