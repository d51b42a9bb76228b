import { connectCollection, createCluster } from "@knnkit/postgres";
import { describe, expect, test } from "vitest";
import { createRecords, defineConformanceTests, getIds, measureRecall } from "../../store/test/conformance";
import { createPool, explainStatement, recordStatements, SERVER_URLS } from "./servers";

const [coordinator, ...shardPools] = SERVER_URLS.map((connectionString) => createPool({ connectionString }));
const shards = shardPools.map((pool) => ({ pool }));

// PGlite has no postgres_fdw, so these run only under `npm run test:cluster`.
describe.runIf(shards.length > 0)("a cluster", () => {
  const [records, queries] = [createRecords(3000, 24), createRecords(60, 24, 1)];
  let tableCount = 0;

  defineConformanceTests(
    (options) => createCluster(coordinator, `cluster "${tableCount++}"`, { ...options, shards }),
    1e-4,
  );

  test.each([undefined, 0.95])(
    "with recall %s sends the filter and the limit to all shards at once",
    async (recall) => {
      const [name, statements] = [`pushdown_${tableCount++}`, []];
      const cluster = await createCluster(recordStatements(coordinator, statements), name, {
        dimensions: 24,
        recall,
        shards,
      });
      // Statistics of the empty shards must not keep the limit on the coordinator.
      if (recall) await cluster.optimize();
      await cluster.upsert(records);
      const where = { group: { $in: [1, 2, [3]] }, rank: { $gte: 10 }, "missing.0": { $exists: false } };
      statements.length = 0;
      await cluster.search(queries[0].vector, { where });
      const plan = await explainStatement(
        coordinator,
        statements.find(({ text }) => text.includes("candidates")),
      );
      expect(plan.match(/Async Foreign Scan/g), plan).toHaveLength(2);
      expect(plan.match(/Remote SQL: .*WHERE .*jsonb_path.*ORDER BY .*LIMIT/g), plan).toHaveLength(2);
      expect(await measureRecall(cluster, records, queries)).toBeGreaterThanOrEqual(recall ?? 1);
      expect(await measureRecall(cluster, records, queries, { rank: { $lt: 15 } })).toBe(1);
      for (const [i, pool] of shardPools.entries()) {
        expect(await (await connectCollection(pool, `${name}_shard_${i}_of_2`)).count()).toBeGreaterThan(1300);
      }
    },
  );

  test("returns the same results as one server, after concurrent writers", async () => {
    await createCluster(coordinator, "same", { dimensions: 24, shards });
    const writers = await Promise.all(
      ["same", "same", "same_single"].map((name) => connectCollection(coordinator, name, { dimensions: 24 })),
    );
    await Promise.all(writers.map((writer) => writer.upsert(records)));
    const vectors = queries.map(({ vector }) => vector);
    expect(await writers[0].searchBatch(vectors)).toEqual(await writers[2].searchBatch(vectors));
    await expect(createCluster(coordinator, "same", { dimensions: 24, shards: shards.slice(1) })).rejects.toMatchObject(
      { parameter: "shards" },
    );
  });

  test("fails every call while a shard refuses connections, and takes a retry afterwards", async () => {
    const [shardUrl, admin] = [new URL("/unreliable", SERVER_URLS[2]), shardPools[1]];
    await admin.query("CREATE DATABASE unreliable");
    await using pool = Object.assign(
      new admin.constructor({ connectionString: shardUrl.href }).on("error", () => undefined),
      {
        [Symbol.asyncDispose]: () => pool.end(),
      },
    );
    const cluster = await createCluster(coordinator, "unreliable", { dimensions: 24, shards: [shards[0], { pool }] });
    await cluster.upsert(records.slice(0, 50));
    await admin.query("ALTER DATABASE unreliable ALLOW_CONNECTIONS false");
    await admin.query("SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = 'unreliable'");
    const batch = records.slice(0, 100);
    const calls = [
      () => cluster.search(queries[0].vector),
      () => cluster.count(),
      () => cluster.get(getIds(batch)),
      () => cluster.upsert(batch),
    ];
    for (const call of calls) await expect(call()).rejects.toMatchObject({ code: "database-failed" });
    await admin.query("ALTER DATABASE unreliable ALLOW_CONNECTIONS true");
    expect(await cluster.count()).toBe(50);
    await cluster.upsert(batch);
    expect(await cluster.get(getIds(batch))).toEqual(batch);
  });

  test("reports a connection that is lost inside a write", async () => {
    const cluster = await createCluster(coordinator, "interrupted", { dimensions: 24, shards });
    await shardPools[0].query(`CREATE FUNCTION disconnect() RETURNS trigger LANGUAGE plpgsql AS
      'BEGIN PERFORM pg_terminate_backend(pg_backend_pid()); RETURN NEW; END';
      CREATE TRIGGER disconnect BEFORE INSERT ON interrupted_shard_0_of_2 FOR EACH ROW EXECUTE FUNCTION disconnect()`);
    await expect(cluster.upsert(records.slice(0, 100))).rejects.toMatchObject({ code: "database-failed" });
    expect(await cluster.count()).toBe(0);
  });
});
