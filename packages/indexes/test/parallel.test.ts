import { execFileSync } from "node:child_process";
import { mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { sliceRows } from "@knnkit/core";
import { BallTree, BruteForce, Hnsw, IdSet, KdTree } from "@knnkit/indexes";
import { getIndexAccess, inlineExecutor } from "@knnkit/indexes/internal";
import { WORKER_SOURCE, WorkerPool } from "@knnkit/indexes/parallel";
import { SparseIndex } from "@knnkit/indexes/sparse";
import { minkowski } from "@knnkit/metrics";
import { afterAll, afterEach, expect, test, vi } from "vitest";
import { generatePoints } from "./reference";

const pool = new WorkerPool({ workers: 2 });
afterAll(() => pool.close());
afterEach(() => vi.unstubAllGlobals());

function writeScript(source) {
  const path = join(mkdtempSync(join(tmpdir(), "knnkit-")), "worker.cjs");
  writeFileSync(path, source);
  return path;
}

test.each([
  [BruteForce, 500, 9, "mahalanobis"],
  [BruteForce, 12_000, 64, "cosine"],
  [KdTree, 500, 3, minkowski(3)],
  [KdTree, 200_000, 3, "euclidean"],
  [BallTree, 500, 4, "manhattan"],
  [SparseIndex, 500, 9, "cosine"],
])("workers give the results of %o on %s × %s points, before and after updates", async (Index, rows, cols, metric) => {
  const index = new Index(generatePoints("correlated", rows, cols, 1), { metric });
  const queries = generatePoints("correlated", 101, cols, 2);
  const first = pool.searchBatch(index, queries, 7);
  const expected = index.searchBatch(queries, 7);
  index.remove(expected.at(0).ids);
  index.add(sliceRows(queries, 3, 9));
  const radius = expected.distances[6];
  expect(await pool.withinBatch(index.prepare(), queries, radius)).toEqual(index.withinBatch(queries, radius));
  expect(await first).toEqual(expected);
  expect(await pool.searchBatch(index, queries, 3, { maxDistance: radius })).toEqual(
    index.searchBatch(queries, 3, { maxDistance: radius }),
  );
  expect((await pool.searchBatch(index, [], 3)).length).toBe(0);
});

test("a large index is shared where there is SharedArrayBuffer, and copied where there is not", async () => {
  const points = generatePoints("uniform", 200_000, 3, 1);
  const queries = sliceRows(points, 0, 50);
  const isShared = (index) =>
    getIndexAccess(index)
      .segments.singleSegment.exportCache()
      .storage.block.withReadAccess((memory) => memory.shared);
  const [shared, copied] = [new KdTree(points), new KdTree(points)];
  const expected = await pool.searchBatch(shared, queries, 3);
  vi.stubGlobal("SharedArrayBuffer", undefined);
  expect(await pool.searchBatch(copied, queries, 3)).toEqual(expected);
  expect([isShared(shared), isShared(copied)]).toEqual([true, false]);
  expect(KdTree.fromBytes(shared.toBytes()).searchBatch(queries, 3)).toEqual(expected);
});

test("progress rises to the total, and a signal stops the work", async () => {
  const points = generatePoints("normal", 20_000, 64, 1);
  const index = new BruteForce(points);
  const progressValues = [];
  await pool.searchBatch(index, sliceRows(points, 0, 300), 1, { onProgress: ({ done }) => progressValues.push(done) });
  expect(progressValues).toEqual(progressValues.toSorted((a, b) => a - b));
  expect(progressValues.at(-1)).toBe(300);

  const controller = new AbortController();
  const call = pool.searchBatch(index, points, 1, { signal: controller.signal, onProgress: () => controller.abort() });
  await expect(call).rejects.toMatchObject({ name: "AbortError" });
  await expect(pool.searchBatch(index, points, 1, { signal: controller.signal })).rejects.toMatchObject({
    name: "AbortError",
  });
  expect((await pool.searchBatch(index, sliceRows(points, 4, 5), 1)).ids[0]).toBe(4);
});

test("searchBatch() rejects a caller's function and invalid input", async () => {
  const taxicab = (a, b) => Math.abs(a[0] - b[0]);
  await expect(pool.searchBatch(new BruteForce([[1]], { metric: taxicab }), [[1]], 1)).rejects.toMatchObject({
    code: "unsupported-option",
    parameter: "metric",
  });
  const index = new KdTree([[1]]);
  await expect(pool.searchBatch(index, [[1]], 1, { filter: () => true })).rejects.toMatchObject({
    code: "unsupported-option",
    parameter: "filter",
  });
  await expect(pool.searchBatch(index, [[1], [Number.NaN]], 1)).rejects.toMatchObject({ row: 1, column: 0 });
  await expect(pool.searchBatch({ size: 1 }, [[1]], 1)).rejects.toMatchObject({ parameter: "index" });
  await expect(pool.searchBatch(index, [[1]], 1, { radius: 1 })).rejects.toMatchObject({ code: "unknown-option" });
  // The worker detects this one.
  const fields = { name: "RangeError", code: "out-of-range", parameter: "radius" };
  await expect(pool.withinBatch(index, [[1]], -1)).rejects.toMatchObject(fields);
});

test("a worker that exits rejects the call, and so does closing the pool", async () => {
  const index = new KdTree([[1], [2]]);
  const exiting = new WorkerPool({ workers: 1, workerUrl: writeScript("process.exit(3)") });
  await expect(exiting.searchBatch(index, [[1]], 1)).rejects.toMatchObject({ code: "worker-failed" });
  const served = new WorkerPool({ workers: 1, workerUrl: writeScript(WORKER_SOURCE) });
  const call = served.searchBatch(index, [[1]], 1);
  served.close();
  await expect(call).rejects.toMatchObject({ code: "closed" });
  expect((await served.searchBatch(index, [[2]], 1)).ids[0]).toBe(1);
  served.close();
});

test("a process waits for its search, and then exits without closing the pool", () => {
  const script = `
    import { KdTree } from "./dist/kdtree.js";
    import { WorkerPool } from "./dist/parallel.js";
    new WorkerPool().searchBatch(new KdTree([[1], [2]]), [[2]], 1).then(({ ids }) => console.log(ids[0]));`;
  const options = { cwd: new URL("..", import.meta.url), encoding: "utf8", timeout: 30_000, env: { NO_COLOR: "1" } };
  expect(execFileSync(process.execPath, ["--input-type=module", "-e", script], options)).toBe("1\n");
});

test.each([
  ["WorkerPool", pool],
  ["inlineExecutor", inlineExecutor],
])("%s applies include and exclude as they are at the call", async (_, executor) => {
  const points = generatePoints("normal", 500, 3, 1);
  const index = new KdTree(points);
  index.remove(4);
  const queries = sliceRows(points, 0, 9);
  const include = new IdSet(Array.from({ length: 250 }, (_, i) => 2 * i));
  const options = { include, exclude: Array.from({ length: 9 }, (_, id) => [id]) };
  const expected = [index.searchBatch(queries, 3, options), index.withinBatch(queries, 1, options)];
  const results = [executor.searchBatch(index, queries, 3, options), executor.withinBatch(index, queries, 1, options)];
  for (const id of expected[1].ids) include.delete(id);
  expect(await Promise.all(results)).toEqual(expected);
});

test("workers give the results of an approximate index", async () => {
  const index = new Hnsw(generatePoints("normal", 2000, 16, 1), { fallback: false, ef: 10 });
  index.remove(5);
  const queries = generatePoints("normal", 50, 16, 2);
  expect(await pool.searchBatch(index, queries, 5)).toEqual(index.searchBatch(queries, 5));
});

test("a pool and its workers ignore messages that are not theirs, and `await using` closes the pool", async () => {
  // `node --watch` makes each worker post such a message for every module that it requires.
  const preamble = `const { parentPort } = require("node:worker_threads");
    for (const data of [{ "watch:require": ["x"] }, null, { type: "result" }]) parentPort.postMessage(data);`;
  const epilogue = `;for (const data of [null, { type: "search" }]) parentPort.dispatchEvent(new MessageEvent("message", { data }));`;
  const index = new KdTree([[1], [2]]);
  let pendingResult = null;
  {
    await using noisyPool = new WorkerPool({ workers: 1, workerUrl: writeScript(preamble + WORKER_SOURCE + epilogue) });
    expect((await noisyPool.searchBatch(index, [[2]], 1)).ids[0]).toBe(1);
    pendingResult = noisyPool.searchBatch(index, [[2]], 1).catch((error) => error);
  }
  expect(await pendingResult).toMatchObject({ code: "closed" });
});
