// A collection on a coordinator and two shards, beside the same SQL written by hand. packages/postgres/scripts/test-cluster.ts
// starts the servers, and names them in KNNKIT_POSTGRES_URLS.
import { rowOf } from "@knnkit/core";
import { createCluster } from "@knnkit/postgres";
import { Pool } from "pg";
import { loadWorkload } from "../data/workloads";
import { formatNumber, formatTable, type Report } from "../harness/report";
import type { Settings } from "./job";

const BATCH_SIZE = 1000;

/** Times exact searches through the collection and through hand-written SQL, in turn. */
export async function runClusterJob({ workload, queryCount = 50, rowCount, k = 10 }: Settings): Promise<Report> {
  const urls = process.env.KNNKIT_POSTGRES_URLS?.split(" ");
  if (!urls) throw new Error("run this job through: npm run test:cluster -- npm run bench -- WORKLOAD --job cluster");
  const { points, queries } = await loadWorkload(workload, queryCount, rowCount);
  const [coordinator, ...shardPools] = urls.map((connectionString) => new Pool({ connectionString }));
  const shards = shardPools.map((pool) => ({ pool }));
  const collection = await createCluster(coordinator, "records", { dimensions: points.cols, shards });
  const records = Array.from({ length: points.rows }, (_, row) => ({ id: String(row), vector: rowOf(points, row) }));
  const upsertStart = performance.now();
  for (let start = 0; start < records.length; start += BATCH_SIZE)
    await collection.upsert(records.slice(start, start + BATCH_SIZE));
  const upsertMs = performance.now() - upsertStart;
  const branches = shards.map(
    (_, i) =>
      `(SELECT id, vector <-> $1 AS distance, metadata FROM records_partition_${i} ORDER BY distance, id LIMIT ${k})`,
  );
  const sql = `SELECT * FROM (${branches.join(" UNION ALL ")}) candidates ORDER BY distance + 0, id LIMIT ${k}`;
  const searches = [
    (vector: ArrayLike<number>): Promise<{ id: string }[]> => collection.search(vector, { k }),
    async (vector: ArrayLike<number>): Promise<{ id: string }[]> =>
      (await coordinator.query(sql, [JSON.stringify(Array.from(vector))])).rows,
  ];
  const totalMs = [0, 0];
  let passed = true;
  // The first query warms the caches and connections up.
  for (let query = -1; query < queries.rows; query++) {
    const results = new Set<string>();
    for (const [i, search] of searches.entries()) {
      const start = performance.now();
      results.add((await search(rowOf(queries, Math.max(query, 0)))).map(({ id }) => id).join());
      if (query >= 0) totalMs[i] += performance.now() - start;
    }
    passed &&= results.size === 1;
  }
  await Promise.all([coordinator, ...shardPools].map((pool) => pool.end()));
  const [searchMs, sqlMs] = totalMs.map((ms) => ms / queries.rows);
  return {
    text: formatTable(
      ["upsert ms", "search ms", "SQL by hand ms", "overhead ×"],
      [[upsertMs, searchMs, sqlMs, searchMs / sqlMs].map(formatNumber)],
    ),
    data: { upsertMs, searchMs, sqlMs },
    timings: [["search", searchMs]],
    passed,
  };
}
