// The layout of a cluster: on the coordinator, a table whose hash partitions are foreign tables; on each shard, an
// ordinary collection table.
import { checkInteger, checkOptions } from "@knnkit/core";
import { createRangeError, createValueError } from "@knnkit/core/internal";
import type { Collection, CollectionOptions, JsonObject } from "@knnkit/store";
import { resolveSettings } from "@knnkit/store/internal";
import { escapeIdentifier, escapeLiteral } from "pg";
import { connectCollection } from "./connect-collection";
import { checkPool, execute, type PostgresPool, type Queryable, runTransaction, selectRows } from "./connection";
import { checkTableName, createTable, ensureTable, findTable, SCHEMA_LOCK } from "./table";

/** How the coordinator connects to a shard. */
export interface ShardConnection {
  /** The host name or address. */
  readonly host?: string;
  /** The TCP port. */
  readonly port?: number;
  /** The database name. */
  readonly database?: string;
  /** The role name. */
  readonly user?: string;
  /** The role's password, which the coordinator keeps in a user mapping. */
  readonly password?: string;
  /** libpq's `sslmode`. Default: "verify-full" if the shard's pool uses TLS, and otherwise "prefer". */
  readonly sslmode?: string;
  /** The path, on the coordinator, of the certificate authority that signed the shard's certificate. */
  readonly sslrootcert?: string;
}

/** A server that holds a part of the records. Each omitted connection option is taken from `pool`. */
export interface Shard extends ShardConnection {
  /** A pool on the shard, which creates its table. It is not used afterwards. */
  readonly pool: PostgresPool;
}

/** The options of `createCluster`. */
export interface ClusterOptions extends CollectionOptions {
  /** The shards. Their number and order determine where each record is, and cannot change. */
  readonly shards: readonly Shard[];
}

const MAX_SHARD_COUNT = 1024;
const SHARD_KEYS = ["pool", "host", "port", "database", "user", "password", "sslmode", "sslrootcert"] as const;

/** Shards can evaluate pgvector's operators, run concurrently, and continue an index scan until the limit is reached. */
const SERVER_OPTIONS = {
  extensions: "vector",
  async_capable: "true",
  fetch_size: 1000,
  batch_size: 500,
  connect_timeout: 10,
  options: "-c hnsw.iterative_scan=relaxed_order",
};

function formatOptions(options: Readonly<Record<string, string | number | null | undefined>>): string {
  const present = Object.entries(options).filter(([, value]) => value !== undefined && value !== null);
  return `OPTIONS (${present.map(([name, value]) => `${name} ${escapeLiteral(String(value))}`).join(", ")})`;
}

/** The connection options of a shard. A client, unlike its pool, has resolved the URL and the environment variables. */
function resolveConnection({ pool, ...overrides }: Shard): Promise<ShardConnection> {
  return runTransaction(pool, "", async (client) => {
    const { host, port, database, user, password, ssl } = client as ShardConnection & { ssl?: unknown };
    const given = Object.entries(overrides).filter(([, value]) => value !== undefined);
    return {
      host,
      port,
      database,
      user,
      password,
      sslmode: ssl ? "verify-full" : "prefer",
      ...Object.fromEntries(given),
    };
  });
}

async function attachShard(
  coordinator: Queryable,
  name: string,
  { user, password, database, ...address }: ShardConnection,
  { tableName, schema, index, count }: { tableName: string; schema: string; index: number; count: number },
): Promise<void> {
  // Foreign servers have no schema, so the name includes the OID of the parent table.
  const [{ oid }] = await selectRows<{ oid: number }>(coordinator, "SELECT $1::regclass::oid", [
    escapeIdentifier(name),
  ]);
  const server = escapeIdentifier(`${name}_${oid}_${index}`);
  await execute(
    coordinator,
    `CREATE SERVER ${server} FOREIGN DATA WRAPPER postgres_fdw ${formatOptions({ ...address, dbname: database, ...SERVER_OPTIONS })};
     CREATE USER MAPPING FOR CURRENT_USER SERVER ${server} ${formatOptions({ user, password })};
     CREATE FOREIGN TABLE ${escapeIdentifier(`${name}_partition_${index}`)} PARTITION OF ${escapeIdentifier(name)}
       FOR VALUES WITH (MODULUS ${count}, REMAINDER ${index})
       SERVER ${server} ${formatOptions({ schema_name: schema, table_name: tableName })}`,
  );
}

/**
 * Creates a collection that is partitioned over `shards` by a hash of the id, and connects to it. Later,
 * `connectCollection` on the coordinator suffices. Repeating the call is safe; with `recall`, it indexes the shards.
 */
export async function createCluster<Metadata extends object = JsonObject>(
  coordinator: PostgresPool,
  name: string,
  options: ClusterOptions,
): Promise<Collection<Metadata>> {
  checkPool("coordinator", coordinator);
  checkTableName(name);
  checkOptions("createCluster", options, ["dimensions", "metric", "recall", "shards"]);
  const { shards, ...collectionOptions } = options;
  if (!Array.isArray(shards)) throw createValueError("shards", "an array of { pool }", shards);
  const count = checkInteger("shards.length", shards.length, 1, MAX_SHARD_COUNT);
  for (const [index, shard] of shards.entries()) {
    checkOptions(`shards[${index}]`, shard, SHARD_KEYS);
    checkPool(`shards[${index}].pool`, shard.pool);
  }
  const existing = await findTable(coordinator, name, collectionOptions);
  if (existing && existing.shardNames.length !== count) {
    const message = `${existing.name} exists with ${existing.shardNames.length} shards; got ${count}`;
    throw createRangeError("settings-mismatch", message, { parameter: "shards" });
  }
  const settings = existing?.settings ?? resolveSettings(collectionOptions);
  // The shard count is part of a shard table's name, since rows that were placed for another count are misplaced.
  const remotes = await Promise.all(
    shards.map(async (shard: Shard, index) => {
      const tableName = `${name}_shard_${index}_of_${count}`;
      const { schema } = await ensureTable(shard.pool, tableName, settings);
      return { connection: await resolveConnection(shard), location: { tableName, schema, index, count } };
    }),
  );
  await runTransaction(coordinator, SCHEMA_LOCK, async (client) => {
    if (await findTable(client, name, settings)) return;
    await execute(client, "CREATE EXTENSION IF NOT EXISTS postgres_fdw");
    await createTable(client, name, settings, count);
    for (const { connection, location } of remotes) await attachShard(client, name, connection, location);
    // A shard that the coordinator cannot reach fails here, and leaves nothing behind on the coordinator.
    await execute(client, `SELECT FROM ${escapeIdentifier(name)} WHERE id >= '' AND id <= ''`);
  });
  return connectCollection(coordinator, name, settings);
}
