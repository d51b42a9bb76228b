// Queries and transactions on the caller's pool.
import { createError, createValueError } from "@knnkit/core/internal";

/** A pool or one of its clients. */
export interface Queryable {
  /** Runs one statement with bound parameters, or several without. */
  query(text: string, values?: unknown[]): Promise<{ rows: unknown[]; rowCount: number | null }>;
}

/** The members of `pg.PoolClient` that knnkit uses. */
export interface PostgresClient extends Queryable {
  /** Returns the client to its pool, or closes it if `isBroken`. */
  release(isBroken?: boolean): void;
  /** Adds a listener for the loss of the connection. */
  on(event: "error", listener: () => void): unknown;
  /** Removes such a listener. */
  off(event: "error", listener: () => void): unknown;
}

/** The members of `pg.Pool` that knnkit uses. */
export interface PostgresPool extends Queryable {
  /** Checks out a client. */
  connect(): Promise<PostgresClient>;
}

/** SQL text under construction has `$1`, `$2` and so on for the `values`. */
export class Parameters {
  /** The bound values. */
  readonly values: unknown[] = [];

  /** Binds `value`, and returns its placeholder with a cast to `type`. */
  bind(value: unknown, type: string): string {
    return `$${this.values.push(value)}::${type}`;
  }
}

/** Throws unless `pool` is a pool. A single client has `connect` too, but cannot run transactions side by side. */
export function checkPool(parameter: string, pool: PostgresPool): void {
  if (typeof pool?.connect !== "function" || "connectionParameters" in pool) {
    throw createValueError(parameter, "a Pool from the pg package", pool);
  }
}

function throwDatabaseError(cause: unknown): never {
  const { message, code, detail } = cause as { message?: string; code?: string; detail?: string };
  throw createError("database-failed", `PostgreSQL failed: ${message || code}${detail ? ` (${detail})` : ""}`, {
    cause,
  });
}

/** Runs a statement and returns its rows, whose type the caller states. */
export async function selectRows<Row>(database: Queryable, text: string, values?: unknown[]): Promise<Row[]> {
  return (await database.query(text, values).catch(throwDatabaseError)).rows as Row[];
}

/** Runs statements, and returns the number of rows that a single one changed. */
export async function execute(database: Queryable, text: string, values?: unknown[]): Promise<number> {
  return (await database.query(text, values).catch(throwDatabaseError)).rowCount ?? 0;
}

/** Runs `work` in a transaction. `setup` holds statements without parameters that share the round trip of BEGIN. */
export async function runTransaction<Result>(
  pool: PostgresPool,
  setup: string,
  work: (client: Queryable) => Promise<Result>,
): Promise<Result> {
  const client = await pool.connect().catch(throwDatabaseError);
  let isBroken = false;
  // A checked-out client that loses its connection emits an error, which would end the process if nothing listened.
  const markBroken = (): void => {
    isBroken = true;
  };
  client.on("error", markBroken);
  try {
    await execute(client, `BEGIN ISOLATION LEVEL READ COMMITTED; ${setup}`);
    const result = await work(client);
    await execute(client, "COMMIT");
    return result;
  } catch (error) {
    await client.query("ROLLBACK").catch(markBroken);
    throw error;
  } finally {
    client.release(isBroken);
    client.off("error", markBroken);
  }
}
