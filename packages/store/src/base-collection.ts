// What all backends share: validation, the order of calls, closing, and the shape of results.
import {
  checkInteger,
  checkOptions,
  checkVector,
  type Label,
  type Matrix,
  type Points,
  type Vector,
} from "@knnkit/core";
import { checkNoOptions, createError, createValueError, yieldIfDue } from "@knnkit/core/internal";
import type {
  Collection,
  CollectionHit,
  CollectionMetric,
  CollectionPredictOptions,
  CollectionRecord,
  CollectionSearchOptions,
  RecordInput,
  WhereOptions,
} from "./collection";
import { isPlainObject } from "./json";
import { type Neighbor, searchThroughTies } from "./neighbors";
import { createFieldVote } from "./predict";
import { type RecordBatch, validateIds, validateQueries, validateRecords } from "./records";
import { type CollectionSettings, DEFAULT_SEARCH_K } from "./settings";
import { type Condition, parseWhere, requireField } from "./where/condition";

/** A record as a backend returns it. */
export interface StoredRecord {
  readonly vector: Float32Array;
  readonly metadataText: string;
}

/** The storage and search behind a collection. Its arguments are validated, and its writes never overlap. */
export interface CollectionBackend {
  /** Whether reads may overlap other calls. If not, all calls run one at a time. */
  readonly hasConcurrentReads: boolean;
  /** Writes all records or none. */
  upsert(batch: RecordBatch): Promise<void>;
  /** The `k` nearest records of each query that satisfy `condition`, ordered by distance and then by id. */
  search(queries: Matrix, k: number, condition: Condition | undefined): Promise<Neighbor[][]>;
  get(ids: readonly string[]): Promise<(StoredRecord | undefined)[]>;
  /** Deletes records by id or by condition, and returns their number. */
  delete(selection: string[] | Condition): Promise<number>;
  count(condition: Condition | undefined): Promise<number>;
  /** May overlap any other call but `close`. `runExclusively` runs an operation in turn with the writes. */
  optimize(runExclusively: (operation: () => Promise<void>) => Promise<void>): Promise<void>;
  close(): Promise<void>;
}

function parseOptionalWhere({ where }: WhereOptions): Condition | undefined {
  return where === undefined ? undefined : parseWhere(where);
}

/** A collection over a backend. */
export class BaseCollection<Metadata extends object> implements Collection<Metadata> {
  readonly dimensions: number;
  readonly metric: CollectionMetric;
  readonly recall: number | undefined;
  private readonly backend: CollectionBackend;
  /** Resolves when the latest queued operation has ended. */
  private queueEnd: Promise<unknown> = Promise.resolve();
  private readonly pendingCalls = new Set<Promise<unknown>>();
  private closing: Promise<void> | undefined = undefined;

  constructor({ dimensions, metric, recall }: CollectionSettings, backend: CollectionBackend) {
    this.dimensions = dimensions;
    this.metric = metric;
    this.recall = recall;
    this.backend = backend;
  }

  async upsert(records: readonly RecordInput<Metadata>[], ...extraArguments: never[]): Promise<void> {
    checkNoOptions("upsert", extraArguments);
    const batch = validateRecords(records, this);
    return this.runWrite(() => this.backend.upsert(batch));
  }

  async search(vector: Vector, options: CollectionSearchOptions = {}): Promise<CollectionHit<Metadata>[]> {
    checkVector("vector", vector, this.dimensions);
    return (await this.findHits("search", validateQueries([vector], "vector", this), options))[0];
  }

  async searchBatch(vectors: Points, options: CollectionSearchOptions = {}): Promise<CollectionHit<Metadata>[][]> {
    return this.findHits("searchBatch", validateQueries(vectors, "vectors", this), options);
  }

  async get(ids: readonly string[], ...extraArguments: never[]): Promise<(CollectionRecord<Metadata> | undefined)[]> {
    checkNoOptions("get", extraArguments);
    const validIds = validateIds(ids);
    const records = await this.runRead(() => this.backend.get(validIds));
    return records.map(
      (record, i) => record && { id: validIds[i], vector: record.vector, metadata: JSON.parse(record.metadataText) },
    );
  }

  async delete(selection: readonly string[] | Required<WhereOptions>, ...extraArguments: never[]): Promise<number> {
    checkNoOptions("delete", extraArguments);
    let parsed: string[] | Condition;
    if (Array.isArray(selection)) parsed = validateIds(selection);
    else if (isPlainObject(selection)) {
      checkOptions("delete", selection, ["where"]);
      parsed = parseWhere(selection.where);
    } else throw createValueError("selection", "an array of ids, or { where }", selection);
    return this.runWrite(() => this.backend.delete(parsed));
  }

  async count(options: WhereOptions = {}): Promise<number> {
    checkOptions("count", options, ["where"]);
    const condition = parseOptionalWhere(options);
    return this.runRead(() => this.backend.count(condition));
  }

  predict(vectors: Points, options: CollectionPredictOptions & { readonly task: "regression" }): Promise<number[]>;
  predict(vectors: Points, options: CollectionPredictOptions): Promise<Label[]>;
  async predict(vectors: Points, options: CollectionPredictOptions): Promise<Label[]> {
    const { field, k, vote } = createFieldVote(options, this.metric);
    const queries = validateQueries(vectors, "vectors", this);
    const condition = requireField(field, parseOptionalWhere(options));
    const search = (rows: Matrix, count: number): Promise<Neighbor[][]> => this.backend.search(rows, count, condition);
    return vote(await this.runRead(() => searchThroughTies(search, queries, k)));
  }

  async optimize(...extraArguments: never[]): Promise<void> {
    checkNoOptions("optimize", extraArguments);
    return this.track(async () => {
      await this.queueEnd;
      await this.backend.optimize((operation) => this.enqueue(operation));
    });
  }

  close(): Promise<void> {
    this.closing ??= Promise.allSettled(this.pendingCalls).then(() => this.backend.close());
    return this.closing;
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  protected assertOpen(): void {
    if (this.closing) throw createError("closed", "the collection is closed");
  }

  private async findHits(
    owner: string,
    queries: Matrix,
    options: CollectionSearchOptions,
  ): Promise<CollectionHit<Metadata>[][]> {
    checkOptions(owner, options, ["k", "where"]);
    const k = checkInteger("k", options.k ?? DEFAULT_SEARCH_K, 1, Number.MAX_SAFE_INTEGER);
    const condition = parseOptionalWhere(options);
    const results = await this.runRead(() => this.backend.search(queries, k, condition));
    return results.map((neighbors) =>
      neighbors.map(({ id, distance, metadataText }) => ({ id, distance, metadata: JSON.parse(metadataText) })),
    );
  }

  private runRead<Result>(operation: () => Promise<Result>): Promise<Result> {
    return this.backend.hasConcurrentReads ? this.track(operation) : this.runWrite(operation);
  }

  private runWrite<Result>(operation: () => Promise<Result>): Promise<Result> {
    return this.track(() => this.enqueue(operation));
  }

  private enqueue<Result>(operation: () => Promise<Result>): Promise<Result> {
    // Without the yield, a caller's loop of awaited calls would run on microtasks alone, and starve timers and I/O.
    const result = this.queueEnd.then(yieldIfDue).then(operation);
    this.queueEnd = result.catch(() => undefined);
    return result;
  }

  private async track<Result>(operation: () => Promise<Result>): Promise<Result> {
    this.assertOpen();
    const call = operation();
    this.pendingCalls.add(call);
    try {
      return await call;
    } finally {
      this.pendingCalls.delete(call);
    }
  }
}
