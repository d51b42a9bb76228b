// The collection backend on a table, which may be partitioned over shards.
import { type Matrix, rowOf } from "@knnkit/core";
import { createRangeError } from "@knnkit/core/internal";
import {
  type CollectionBackend,
  type Condition,
  isApproximate,
  type Neighbor,
  type RecordBatch,
  type StoredRecord,
} from "@knnkit/store/internal";
import { escapeLiteral } from "pg";
import { execute, Parameters, type PostgresPool, type Queryable, runTransaction, selectRows } from "./connection";
import { checkNorms, encodeVector } from "./pgvector";
import { RecallController } from "./recall-controller";
import { compileSearch, type SearchRequest } from "./search-sql";
import { ShardStatistics } from "./shard-statistics";
import type { Table } from "./table";
import { compileCondition } from "./where-sql";

const INSERT_CHUNK_ROWS = 500;
/** The queries of a batch that run at a time. It leaves most of a default pool of 10 to other callers. */
const BATCH_CONCURRENCY = 4;
/** pgvector's limit on `hnsw.ef_search`. An iterative scan continues past it. */
const MAX_EF_SEARCH = 1000;
/** In JSON text, the escape of NUL or of an unpaired surrogate, neither of which jsonb can hold. */
const UNSTORABLE_ESCAPE = /(?<!\\)(?:\\\\)*\\u(?:0000|d[89a-f])/;

function checkStorable({ ids, metadataTexts }: RecordBatch): void {
  const row = metadataTexts.findIndex((text) => UNSTORABLE_ESCAPE.test(text));
  if (row < 0) return;
  const message = `the metadata of ${JSON.stringify(ids[row])} has a NUL or an unpaired surrogate, which jsonb cannot hold`;
  throw createRangeError("out-of-range", message, { parameter: "metadata", row });
}

/** Records in PostgreSQL. */
export class PostgresBackend implements CollectionBackend {
  readonly hasConcurrentReads = true;
  private readonly pool: PostgresPool;
  private readonly table: Table;
  private readonly isCluster: boolean;
  private readonly statistics: ShardStatistics;
  private readonly recallControllers = new Map<string, RecallController>();

  constructor(pool: PostgresPool, table: Table) {
    this.pool = pool;
    this.table = table;
    this.isCluster = table.shardNames.length > 0;
    this.statistics = new ShardStatistics(pool, table.shardNames);
  }

  async upsert(batch: RecordBatch): Promise<void> {
    const { ids, vectors, metadataTexts } = batch;
    checkNorms(vectors, this.table.settings);
    checkStorable(batch);
    // Writers that lock rows in the same order cannot deadlock.
    const rows = Array.from(ids.keys()).sort((a, b) => (ids[a] < ids[b] ? -1 : 1));
    const update = "ON CONFLICT (id) DO UPDATE SET vector = excluded.vector, metadata = excluded.metadata";
    await this.runWrite(async (client) => {
      // Foreign partitions do not support ON CONFLICT DO UPDATE.
      if (this.isCluster) await execute(client, `DELETE FROM ${this.table.name} WHERE id = ANY ($1::text[])`, [ids]);
      for (let start = 0; start < rows.length; start += INSERT_CHUNK_ROWS) {
        const parameters = new Parameters();
        const tuples = rows.slice(start, start + INSERT_CHUNK_ROWS).map((row) => {
          const vector = parameters.bind(encodeVector(rowOf(vectors, row)), "vector");
          return `(${parameters.bind(ids[row], "text")}, ${vector}, ${parameters.bind(metadataTexts[row], "jsonb")})`;
        });
        const insert = `INSERT INTO ${this.table.name} (id, vector, metadata) VALUES ${tuples}`;
        await execute(client, this.isCluster ? insert : `${insert} ${update}`, parameters.values);
      }
    });
  }

  async search(queries: Matrix, k: number, condition: Condition | undefined): Promise<Neighbor[][]> {
    checkNorms(queries, this.table.settings);
    const results: Neighbor[][] = [];
    for (let start = 0; start < queries.rows; start += BATCH_CONCURRENCY) {
      const searches = Array.from({ length: Math.min(BATCH_CONCURRENCY, queries.rows - start) }, (_, i) =>
        this.searchOne({ vector: rowOf(queries, start + i), k, condition }),
      );
      results.push(...(await Promise.all(searches)));
    }
    return results;
  }

  async get(ids: readonly string[]): Promise<(StoredRecord | undefined)[]> {
    const rows = await selectRows<{ id: string; vector: string; metadata: string }>(
      this.pool,
      `SELECT id, vector::text, metadata::text FROM ${this.table.name} WHERE id = ANY ($1::text[])`,
      [ids],
    );
    const rowById = new Map(rows.map((row) => [row.id, row]));
    return ids.map((id) => {
      const row = rowById.get(id);
      return row && { vector: new Float32Array(JSON.parse(row.vector)), metadataText: row.metadata };
    });
  }

  delete(selection: string[] | Condition): Promise<number> {
    const parameters = new Parameters();
    const filter = Array.isArray(selection)
      ? `id = ANY (${parameters.bind(selection, "text[]")})`
      : compileCondition(selection, parameters);
    return this.runWrite((client) =>
      execute(client, `DELETE FROM ${this.table.name} WHERE ${filter}`, parameters.values),
    );
  }

  async count(condition: Condition | undefined): Promise<number> {
    const parameters = new Parameters();
    const filter = compileCondition(condition, parameters);
    // Each shard counts its own rows, instead of sending them.
    const sources = this.isCluster ? this.table.shardNames : [this.table.name];
    const text = sources.map((source) => `SELECT count(*) FROM ${source} WHERE ${filter}`).join(" UNION ALL ");
    const rows = await selectRows<{ count: string }>(this.pool, text, parameters.values);
    return rows.reduce((sum, { count }) => sum + Number(count), 0);
  }

  async optimize(): Promise<void> {
    await execute(this.pool, `ANALYZE ${this.table.name}`);
    this.statistics.invalidate();
  }

  async close(): Promise<void> {
    // The pool is the caller's, and nothing else is held between calls.
  }

  private runWrite<Result>(work: (client: Queryable) => Promise<Result>): Promise<Result> {
    // Shards run REPEATABLE READ transactions and cannot detect a deadlock that spans them, so a cluster has one writer.
    const lock = `SELECT pg_advisory_xact_lock(hashtext(${escapeLiteral(`knnkit ${this.table.name}`)}))`;
    return runTransaction(this.pool, this.isCluster ? lock : "", work).finally(() => this.statistics.invalidate());
  }

  private async searchOne(request: SearchRequest): Promise<Neighbor[]> {
    const controller = this.getRecallController(request);
    const candidateCount = controller?.candidateCount;
    await this.statistics.prepare(candidateCount ?? request.k);
    if (!controller || candidateCount === undefined) return this.runSearch(this.pool, request, undefined);
    const isChecked = controller.shouldCheck();
    // A setting does not reach the shards, whose connections have it from the options of their foreign servers.
    const settings = `SET LOCAL hnsw.iterative_scan = relaxed_order; SET LOCAL enable_seqscan = off;
      SET LOCAL hnsw.ef_search = ${Math.min(candidateCount, MAX_EF_SEARCH)}`;
    const approximate = await (this.isCluster
      ? this.runSearch(this.pool, request, candidateCount)
      : runTransaction(this.pool, settings, (client) => this.runSearch(client, request, candidateCount)));
    // An index scan may end early under a selective filter, while more matching records exist.
    const isComplete = approximate.length === request.k;
    if (isComplete && !isChecked) return approximate;
    const exact = await this.runSearch(this.pool, request, undefined);
    if (isComplete) controller.recordCheck(candidateCount, approximate, exact);
    return exact;
  }

  private runSearch(
    database: Queryable,
    request: SearchRequest,
    candidateCount: number | undefined,
  ): Promise<Neighbor[]> {
    const { text, values } = compileSearch(this.table, request, candidateCount);
    return selectRows<Neighbor>(database, text, values);
  }

  /** Queries share a controller if their k rounds up to the same power of two, and both or neither have a filter. */
  private getRecallController({ k, condition }: SearchRequest): RecallController | undefined {
    const { settings } = this.table;
    if (!isApproximate(settings)) return undefined;
    const maxK = 2 ** Math.ceil(Math.log2(k));
    const key = `${maxK} ${condition !== undefined}`;
    return this.recallControllers.getOrInsertComputed(key, () => new RecallController(settings.recall, maxK));
  }
}
