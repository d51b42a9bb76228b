import { connectCollection } from "@knnkit/postgres";
import { expect, test } from "vitest";
import { createRecords, defineConformanceTests, getIds, measureRecall } from "../../store/test/conformance";
import { connectFirstServer, explainStatement, recordStatements } from "./servers";

const pool = await connectFirstServer();
let tableCount = 0;

defineConformanceTests((options) => connectCollection(pool, `conformance_${tableCount++}`, options), 1e-4);

test("connectCollection() quotes the name, and checks the settings of an existing table", async () => {
  const name = 'My "table"; DROP TABLE x; --';
  const [first] = await Promise.all(
    [0, 1].map(() => connectCollection(pool, name, { dimensions: 2, metric: "cosine" })),
  );
  await first.upsert([{ id: "'); --", vector: [1, 0], metadata: { text: "\\u0000" } }]);
  const second = await connectCollection(pool, name);
  expect([second.metric, getIds(await second.search([1, 1]))]).toEqual(["cosine", ["'); --"]]);
  await expect(connectCollection(pool, name, { dimensions: 3 })).rejects.toMatchObject({ code: "settings-mismatch" });
  await pool.query("CREATE TABLE orders (id integer)");
  await expect(connectCollection(pool, "orders", { dimensions: 2 })).rejects.toMatchObject({ fault: "foreign" });
});

test("what pgvector cannot do is refused by name", async () => {
  const connect = (options, name = "refused") => connectCollection(pool, name, { dimensions: 2, ...options });
  await expect(connect({ metric: "chebyshev" })).rejects.toMatchObject({ parameter: "metric" });
  await expect(connect({ dimensions: 16_001 })).rejects.toMatchObject({ parameter: "dimensions" });
  await expect(connect({ dimensions: 2001, recall: 0.9 })).rejects.toMatchObject({ parameter: "dimensions" });
  await expect(connect({}, "x".repeat(41))).rejects.toMatchObject({ parameter: "name" });
  const collection = await connect({ metric: "cosine" });
  await expect(collection.upsert([{ id: "a", vector: [0, 0] }])).rejects.toMatchObject({ parameter: "vector", row: 0 });
  await expect(collection.search([1e20, 0])).rejects.toMatchObject({ parameter: "vector" });
  const withNul = { id: "a", vector: [1, 0], metadata: { text: "\0" } };
  await expect(collection.upsert([withNul])).rejects.toMatchObject({ parameter: "metadata" });
});

test("upsert() writes nothing if the server refuses a later row", async () => {
  const collection = await connectCollection(pool, "constrained", { dimensions: 2 });
  await pool.query("ALTER TABLE constrained ADD CHECK (id <> 'record-999')");
  await expect(collection.upsert(createRecords(1000, 2))).rejects.toMatchObject({ code: "database-failed" });
  expect(await collection.count()).toBe(0);
});

test("search() reaches the requested recall through HNSW, and stays exact without one", async () => {
  const [records, queries, statements] = [createRecords(1500, 48), createRecords(80, 48, 1), []];
  const exact = await connectCollection(recordStatements(pool, statements), "approximate", { dimensions: 48 });
  await exact.upsert(records);
  const approximate = await connectCollection(pool, "approximate", { recall: 0.98 });
  await approximate.optimize();
  expect(await measureRecall(approximate, records, queries)).toBeGreaterThanOrEqual(0.98);
  for (const where of [{ group: 4 }, { rank: { $lt: 12 } }]) {
    expect(await measureRecall(approximate, records, queries.slice(0, 30), where)).toBeGreaterThanOrEqual(0.98);
  }
  await pool.query("SELECT pg_stat_force_next_flush()");
  const { rows } = await pool.query(
    "SELECT idx_scan FROM pg_stat_user_indexes WHERE indexrelname = 'approximate_vector_idx'",
  );
  expect(Number(rows[0].idx_scan)).toBeGreaterThan(0);
  expect(await measureRecall(exact, records, queries.slice(0, 10))).toBe(1);
  expect(await explainStatement(pool, statements.at(-1))).not.toContain("approximate_vector_idx");
});
