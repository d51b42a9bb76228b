// The table of a collection. Its comment holds the settings, and marks it as knnkit's.
import { LoadError } from "@knnkit/core";
import { createValueError } from "@knnkit/core/internal";
import type { CollectionOptions } from "@knnkit/store";
import { type CollectionSettings, isApproximate, resolveSettings, type StoredSettings } from "@knnkit/store/internal";
import { escapeIdentifier, escapeLiteral } from "pg";
import { execute, type PostgresPool, type Queryable, runTransaction, selectRows } from "./connection";
import { getOperators } from "./pgvector";

const SCHEMA_VERSION = 1;
/** PostgreSQL silently truncates an identifier to 63 bytes, and the names of shards and indexes add up to 23 to this. */
const MAX_NAME_BYTES = 40;

/** Serializes schema changes: `IF NOT EXISTS` does not make concurrent statements safe. */
export const SCHEMA_LOCK = "SELECT pg_advisory_xact_lock(hashtext('knnkit schema'))";

interface TableComment extends StoredSettings {
  readonly knnkit: number;
  readonly shardCount: number;
}

/** A collection's table, as the catalog describes it. */
export interface Table {
  /** Its name, quoted and with its schema. */
  readonly name: string;
  readonly schema: string;
  readonly settings: CollectionSettings;
  /** The quoted names of its foreign partitions, or none if it is an ordinary table. */
  readonly shardNames: readonly string[];
}

/** Throws unless `name` can be a table's name. */
export function checkTableName(name: string): void {
  const isValid = typeof name === "string" && /^[^\0]+$/.test(name) && name.isWellFormed();
  if (isValid && Buffer.byteLength(name) <= MAX_NAME_BYTES) return;
  throw createValueError("name", `a string of 1 to ${MAX_NAME_BYTES} bytes without NUL`, name, "string");
}

function parseComment(name: string, comment: string | null): TableComment {
  const parsed: TableComment | undefined = comment?.startsWith('{"knnkit":') ? JSON.parse(comment) : undefined;
  if (!parsed) throw new LoadError("foreign", `the table ${name} exists, and is not a knnkit collection`);
  if (parsed.knnkit <= SCHEMA_VERSION) return parsed;
  const message = `${name} has schema version ${parsed.knnkit}, and this release reads up to ${SCHEMA_VERSION}`;
  throw new LoadError("newer", `${message}; upgrade knnkit`);
}

/** Describes the table `name` on the search path, or returns undefined if there is none. `options` must suit it. */
export async function findTable(
  database: Queryable,
  name: string,
  options: Partial<CollectionOptions>,
): Promise<Table | undefined> {
  const [row] = await selectRows<{ schema: string; comment: string | null; partitions: string[] }>(
    database,
    `SELECT nspname AS schema, obj_description(class.oid, 'pg_class') AS comment,
       ARRAY(SELECT inhrelid::regclass::text FROM pg_inherits WHERE inhparent = class.oid ORDER BY 1) AS partitions
     FROM pg_class class JOIN pg_namespace ON pg_namespace.oid = relnamespace WHERE class.oid = to_regclass($1)`,
    [escapeIdentifier(name)],
  );
  if (!row) return undefined;
  const { schema, comment, partitions } = row;
  const quotedName = `${escapeIdentifier(schema)}.${escapeIdentifier(name)}`;
  const stored = parseComment(quotedName, comment);
  if (partitions.length !== stored.shardCount) {
    throw new LoadError("altered", `${quotedName} must have ${stored.shardCount} shards; it has ${partitions.length}`);
  }
  return { name: quotedName, schema, settings: resolveSettings(options, stored), shardNames: partitions };
}

/** Creates the table: an ordinary one if `shardCount` is 0, and otherwise the parent of that many hash partitions. */
export async function createTable(
  database: Queryable,
  name: string,
  settings: CollectionSettings,
  shardCount: number,
): Promise<void> {
  getOperators(settings);
  const { dimensions, metric } = settings;
  const comment: TableComment = { knnkit: SCHEMA_VERSION, dimensions, metric, shardCount };
  // The "C" collation orders ids by code point. MAIN storage keeps a vector in its row, where a scan reads it fastest.
  await execute(
    database,
    `CREATE EXTENSION IF NOT EXISTS vector;
     CREATE TABLE ${escapeIdentifier(name)} (
       id text COLLATE "C" ${shardCount > 0 ? "NOT NULL" : "PRIMARY KEY"},
       vector vector(${dimensions}) NOT NULL,
       metadata jsonb NOT NULL
     ) ${shardCount > 0 ? "PARTITION BY HASH (id)" : ""};
     ALTER TABLE ${escapeIdentifier(name)} ALTER vector SET STORAGE MAIN;
     COMMENT ON TABLE ${escapeIdentifier(name)} IS ${escapeLiteral(JSON.stringify(comment))}`,
  );
}

/** Whether the table lacks the HNSW index that its settings call for. A cluster has its indexes on the shards. */
async function isIndexMissing(database: Queryable, { name, settings, shardNames }: Table): Promise<boolean> {
  getOperators(settings);
  if (!isApproximate(settings) || shardNames.length > 0) return false;
  const indexes = await selectRows(
    database,
    `SELECT FROM pg_index JOIN pg_class class ON class.oid = indexrelid JOIN pg_am ON pg_am.oid = relam
     WHERE indrelid = $1::regclass AND amname = 'hnsw' AND indisvalid`,
    [name],
  );
  return indexes.length === 0;
}

/** Describes the table `name`, after creating it and its index where they are missing. Otherwise it takes no lock. */
export async function ensureTable(
  pool: PostgresPool,
  name: string,
  options: Partial<CollectionOptions>,
): Promise<Table> {
  const existing = await findTable(pool, name, options);
  if (existing && !(await isIndexMissing(pool, existing))) return existing;
  return runTransaction(pool, SCHEMA_LOCK, async (client) => {
    if (!(await findTable(client, name, options))) await createTable(client, name, resolveSettings(options), 0);
    const table = (await findTable(client, name, options)) as Table;
    if (await isIndexMissing(client, table)) {
      await execute(
        client,
        `CREATE INDEX ON ${table.name} USING hnsw (vector ${getOperators(table.settings).operatorClass})`,
      );
    }
    return table;
  });
}
