import type { Collection, CollectionOptions, JsonObject } from "@knnkit/store";
import { BaseCollection, checkCollectionOptions } from "@knnkit/store/internal";
import { checkPool, type PostgresPool } from "./connection";
import { PostgresBackend } from "./postgres-backend";
import { checkTableName, ensureTable } from "./table";

/**
 * Connects to the collection in the table `name`, which is created if it is missing. For an existing one, `dimensions`
 * and `metric` may be omitted. With `recall`, a missing HNSW index is built first. `close` leaves `pool` open.
 */
export async function connectCollection<Metadata extends object = JsonObject>(
  pool: PostgresPool,
  name: string,
  options: Partial<CollectionOptions> = {},
): Promise<Collection<Metadata>> {
  checkPool("pool", pool);
  checkTableName(name);
  checkCollectionOptions("connectCollection", options);
  const table = await ensureTable(pool, name, options);
  return new BaseCollection(table.settings, new PostgresBackend(pool, table));
}
