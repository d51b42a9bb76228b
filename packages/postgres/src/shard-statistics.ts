// postgres_fdw sends a limit to a shard only if the planner estimates more rows than that, and autovacuum never updates
// the estimate of a foreign table. A shard that was analyzed while small would otherwise send all its rows forever.
import { execute, type Queryable, selectRows } from "./connection";

/** A little below what the planner assumes of a foreign table that was never analyzed: ten pages. */
const DEFAULT_ROW_ESTIMATE = 600;
/** The estimate must exceed twice the limit by this much, for the cost difference to decide the plan. */
const ROW_MARGIN = 100;
const CHECK_INTERVAL_MS = 60_000;

/** The coordinator's row estimates for the shards of one collection. */
export class ShardStatistics {
  private readonly database: Queryable;
  private readonly shardNames: readonly string[];
  private checkedLimit = 0;
  private nextCheckTime = 0;

  constructor(database: Queryable, shardNames: readonly string[]) {
    this.database = database;
    this.shardNames = shardNames;
  }

  /** Makes the next `prepare` check again. */
  invalidate(): void {
    this.nextCheckTime = 0;
  }

  /** Analyzes the shards whose estimate is too small for `limit`. One that stays so is small, and cheap to fetch. */
  async prepare(limit: number): Promise<void> {
    if (this.shardNames.length === 0 || (limit <= this.checkedLimit && Date.now() < this.nextCheckTime)) return;
    const rows = await selectRows<{ name: string }>(
      this.database,
      `SELECT oid::regclass::text AS name FROM pg_class
       WHERE oid = ANY ($1::regclass[]) AND CASE WHEN reltuples < 0 THEN $2 ELSE reltuples END < $3`,
      [this.shardNames, DEFAULT_ROW_ESTIMATE, 2 * limit + ROW_MARGIN],
    );
    if (rows.length > 0) await execute(this.database, `ANALYZE (SKIP_LOCKED) ${rows.map(({ name }) => name)}`);
    this.checkedLimit = limit;
    this.nextCheckTime = Date.now() + CHECK_INTERVAL_MS;
  }
}
