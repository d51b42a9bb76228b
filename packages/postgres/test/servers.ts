// The servers under test: the three that `npm run test:cluster` started, or else PGlite in this process.
import { PGlite } from "@electric-sql/pglite";
import { vector } from "@electric-sql/pglite-pgvector";
import { PGLiteSocketServer } from "@electric-sql/pglite-socket";
import { Pool } from "pg";
import { afterAll } from "vitest";

export const SERVER_URLS = process.env.KNNKIT_POSTGRES_URLS?.split(" ") ?? [];

/** A pool that ends with the test file. */
export function createPool(config) {
  const pool = new Pool(config).on("error", () => undefined);
  afterAll(() => pool.end());
  return pool;
}

/** A pool on the first server. */
export async function connectFirstServer() {
  if (SERVER_URLS.length > 0) return createPool({ connectionString: SERVER_URLS[0] });
  const db = await PGlite.create({ extensions: { vector } });
  const server = new PGLiteSocketServer({ db, host: "127.0.0.1", port: 0, maxConnections: 4 });
  await server.start();
  afterAll(() => server.stop());
  // PGlite has one session.
  return createPool({ connectionString: `postgres://postgres@${server.getServerConn()}/postgres`, max: 1 });
}

/** A pool that records the statements that run outside transactions. */
export function recordStatements(pool, statements) {
  return {
    connect: () => pool.connect(),
    query(text, values) {
      statements.push({ text, values });
      return pool.query(text, values);
    },
  };
}

/** The plan of a recorded statement. */
export async function explainStatement(pool, { text, values }) {
  const { rows } = await pool.query(`EXPLAIN (VERBOSE, COSTS OFF) ${text}`, values);
  return rows.map((row) => row["QUERY PLAN"]).join("\n");
}
