import { Worker } from "node:worker_threads";
import { createRandom, sliceRows, toMatrix, toRows } from "@knnkit/core";
import { BallTree, BruteForce, Hnsw, IdSet, KdTree, SparseIndex } from "@knnkit/indexes";
import { WorkerPool } from "@knnkit/indexes/parallel";
import { minkowski } from "@knnkit/metrics";
import { KnnClassifier, selectK, selectKAsync } from "@knnkit/models";
import { createGpuSearcher } from "@knnkit/webgpu";
import { afterAll, afterEach, describe, expect, test, vi } from "vitest";
import { generatePoints, SHAPES } from "../../indexes/test/reference";
import { device, expectScanResults } from "./device";

const searcher = device && (await createGpuSearcher({ device, workers: 2 }));
afterAll(() => searcher?.close());
afterEach(() => vi.restoreAllMocks());

async function expectExact(index, points, queries, k, options = {}) {
  const batch = await searcher.searchBatch(index, queries, k, options);
  expectScanResults(batch, toRows(points), index.metric, queries, () => ({ k, ...options }));
}

describe.skipIf(!device)("searchBatch()", () => {
  const TYPES = [Float64Array, Float32Array, Float64Array, Float32Array, Uint8Array, Int16Array];
  const ROUND_COUNT = Number(process.env.KNNKIT_RUNS ?? 1);

  test.each(["euclidean", "cosine", "innerProduct", "mahalanobis"])(
    "returns a float64 scan's bits, by %s",
    async (metric) => {
      const random = createRandom(metric.length);
      const choose = (values) => values[random.integer(values.length)];
      // The other metrics differ only in their transform, and SwiftShader is slow.
      const shapes =
        metric === "euclidean" ? Object.keys(SHAPES) : ["offset", "nearTies", "zeros", "outliers", "skewed"];
      for (const shape of Array(ROUND_COUNT).fill(shapes).flat()) {
        const cols = choose(metric === "mahalanobis" ? [2, 5] : [1, 3, 16, 33, 67]);
        const points = generatePoints(
          shape,
          choose([5, 127, 129, 300, 1300]),
          cols,
          random.integer(1e6),
          choose(TYPES),
        );
        const queryShape = choose([shape, shape, choose(Object.keys(SHAPES))]);
        const queries = generatePoints(
          queryShape,
          choose([1, 2, 2, 2, 2, 2, 2, 9]),
          cols,
          random.integer(1e6),
          choose(TYPES.slice(0, 2)),
        );
        queries.data.set(sliceRows(points, 0, 1).data);
        await expectExact(new BruteForce(points, { metric }), points, queries, choose([1, 3, 10, 10, 150]));
      }
    },
  );

  test("returns all points when k exceeds their number", async () => {
    const points = generatePoints("grid", 200, 3, 1);
    await expectExact(new BruteForce(points), points, sliceRows(points, 0, 1), 1e9);
  });

  test("supports haversine and minkowski(2)", async () => {
    const [points, queries] = [700, 2].map((rows) => generatePoints("normal", rows, 2, rows));
    for (const metric of ["haversine", minkowski(2)])
      await expectExact(new BruteForce(points, { metric }), points, queries, 5);
  });

  test.each(["euclidean", "cosine"])("stays exact where squares underflow and overflow, by %s", async (metric) => {
    const cases = [1e-320, 1e-160, 1e155, 1e307].map((factor) => [factor, Float64Array]);
    for (const [factor, Type] of [...cases, [1e-42, Float32Array], [1e-9, Float32Array], [5e37, Float32Array]]) {
      const [points, queries] = [300, 2].map((rows) => generatePoints("normal", rows, 5, rows, Type));
      for (const { data } of [points, queries]) data.set(data.map((value) => value * factor));
      await expectExact(new BruteForce(points, { metric }), points, queries, 4);
    }
  });

  test("searches several tiles of queries, and leaves few candidates to the CPU", async () => {
    const [points, queries] = [1300, 131].map((rows) => generatePoints("normal", rows, 40, rows, Float32Array));
    const index = new BruteForce(points);
    const mapAsync = vi.spyOn(Object.getPrototypeOf(device.createBuffer({ size: 4, usage: 1 })), "mapAsync");
    await expectExact(index, points, queries, 10);
    // More candidates than the output's 36 for each query, or an unproven result, would need a second readback.
    expect(mapAsync.mock.calls.filter(([mode]) => mode === 1)).toHaveLength(1);
  });

  test("retries when ties overflow the candidate buffer", async () => {
    const points = generatePoints("duplicates", 6000, 3, 1);
    await expectExact(new BruteForce(points), points, sliceRows(points, 0, 2), 3);
  });

  test("scans again when the GPU's estimate of the k-th distance is too low", async () => {
    // The first coordinate makes the codes integers. Point 0 rounds to the query from a distance of 0.49 × √255 = 7.8,
    // so its estimate is near 0. That discards point 1, which has exact codes and is nearer, at 5.
    const createRow = (value) => [127, ...Array(255).fill(value)];
    const points = toMatrix([createRow(10.49), createRow(10).with(1, 15), ...Array(3).fill(Array(256).fill(0))]);
    const { ids, distances } = await searcher.searchBatch(new BruteForce(points), [createRow(10)], 1);
    expect([ids[0], distances[0]]).toEqual([1, 5]);
  });

  test("scans on the CPU when k exceeds every buffer", async () => {
    const points = generatePoints("uniform", 140_000, 1, 1);
    const index = new BruteForce(points);
    expect(await searcher.searchBatch(index, [[0.5]], 135_000)).toEqual(index.searchBatch([[0.5]], 135_000));
  });

  test("is exact on trees, which reorder their rows, and on an approximate index", async () => {
    const [points, queries] = [600, 3].map((rows) => generatePoints("normal", rows, 9, rows));
    const exclude = Array.from({ length: 300 }, (_, i) => 2 * i);
    for (const index of [new KdTree(points), new BallTree(points), new Hnsw(points, { fallback: false })]) {
      const batch = await searcher.searchBatch(index, queries, 5, { exclude });
      expectScanResults(batch, toRows(points), index.metric, queries, () => ({ k: 5, filter: (id) => id % 2 === 1 }));
    }
  });

  test("applies maxDistance, including a point exactly on it", async () => {
    const points = generatePoints("grid", 1400, 4, 1);
    await expectExact(new BruteForce(points), points, sliceRows(points, 0, 3), 100, { maxDistance: 1 });
  });

  test("applies include and exclude, for all queries and for each", async () => {
    const [points, queries] = [300, 9].map((rows) => generatePoints("normal", rows, 6, rows));
    const index = new BruteForce(points);
    const listIds = (predicate) => Array.from(index.ids()).filter(predicate);
    const listForEach = (createList) => Array.from({ length: queries.rows }, (_, query) => createList(query));
    const nearest = Array.from(index.searchBatch(queries, 2), ({ ids }) => Array.from(ids));
    const cases = [
      [{ include: new IdSet(listIds((id) => id % 50 === 0)), exclude: [0, 50] }, (id) => id % 50 === 0 && id > 50],
      [{ include: [] }, () => false],
      [{ exclude: nearest }, (id, query) => !nearest[query].includes(id)],
      [{ exclude: listForEach((query) => listIds((id) => id % 3 === query % 3)) }, (id, query) => id % 3 !== query % 3],
      [{ include: listForEach((query) => listIds((id) => id < query)) }, (id, query) => id < query],
    ];
    for (const [options, isAllowed] of cases) {
      const batch = await searcher.searchBatch(index, queries, 4, options);
      const getOptions = (query) => ({ k: 4, filter: (id) => isAllowed(id, query) });
      expectScanResults(batch, toRows(points), index.metric, queries, getOptions);
    }
  });

  test("follows add() and remove(), and answers for the index and the queries at the time of the call", async () => {
    const rows = toRows(generatePoints("normal", 900, 8, 1));
    const queries = generatePoints("normal", 3, 8, 2);
    const index = new BruteForce(rows);
    for (const addedCount of [0, 40, 5]) {
      const added = toRows(generatePoints("normal", addedCount, 8, rows.length));
      index.add(added);
      rows.push(...added);
      const [rowsAtCall, callerQueries] = [[...rows], structuredClone(queries)];
      const pending = searcher.searchBatch(index, callerQueries, 50);
      const removedIds = index.search(toRows(queries)[0], 3).ids;
      index.remove(removedIds);
      for (const id of removedIds) rows[id] = undefined;
      callerQueries.data.fill(0);
      expectScanResults(await pending, rowsAtCall, index.metric, queries, () => ({ k: 50 }));
    }
    const batch = await searcher.searchBatch(index, queries, 50);
    expectScanResults(batch, rows, index.metric, queries, () => ({ k: 50 }));
  });

  test("uploads the points once", async () => {
    const index = new BruteForce(generatePoints("normal", 300, 8, 1));
    const queries = generatePoints("normal", 2, 8, 2);
    const createBuffer = vi.spyOn(device, "createBuffer");
    const countPointBuffers = () => createBuffer.mock.calls.filter(([{ size }]) => size === 300 * 8 * 4).length;
    await searcher.searchBatch(index, queries, 3);
    index.remove(0);
    index.add(queries);
    await searcher.searchBatch(index, queries, 3);
    expect(countPointBuffers()).toBe(1);
  });

  test("refines on workers", async () => {
    const [points, queries] = [128, 8].map((rows) => generatePoints("normal", rows, 4100, rows, Float32Array));
    const postMessage = vi.spyOn(Worker.prototype, "postMessage");
    await expectExact(new BruteForce(points, { metric: "cosine" }), points, queries, 128);
    expect(postMessage).toHaveBeenCalledTimes(2);
  });

  test("splits a batch into chunks, and reports progress", async () => {
    const [points, queries] = [3, 1030].map((rows) => generatePoints("normal", rows, 1, rows));
    const onProgress = vi.fn();
    await expectExact(new BruteForce(points), points, queries, 4, { onProgress });
    expect(onProgress).toHaveBeenCalledTimes(2);
    expect(onProgress).toHaveBeenLastCalledWith({ done: 1030, total: 1030 });
  });

  test("returns empty results for an empty index and for no queries", async () => {
    expect((await searcher.searchBatch(new BruteForce([]), [[1, 2]], 3)).offsets).toEqual(Uint32Array.of(0, 0));
    expect((await searcher.searchBatch(new BruteForce([[1, 2]]), [], 3)).length).toBe(0);
  });

  test("rejects with the signal's reason, and stays usable", async () => {
    const points = generatePoints("normal", 200, 4, 1);
    const index = new BruteForce(points);
    const controller = new AbortController();
    const pending = searcher.searchBatch(index, points, 3, { signal: controller.signal });
    controller.abort("reason");
    await expect(pending).rejects.toBe("reason");
    await expect(searcher.searchBatch(index, points, 3, { signal: controller.signal })).rejects.toBe("reason");
    await expectExact(index, points, sliceRows(points, 0, 2), 3);
  });

  test.each([
    ["metric", () => [new BruteForce([[1, 2]], { metric: "manhattan" }), [[1, 2]], 1]],
    ["metric", () => [new BruteForce([[1, 2]], { metric: minkowski(3) }), [[1, 2]], 1]],
    ["metric", () => [new BruteForce([[1, 2]], { metric: () => 0 }), [[1, 2]], 1]],
    ["index", () => [new SparseIndex([[1, 2]]), [[1, 2]], 1]],
    ["index", () => [{}, [[1, 2]], 1]],
    ["points", () => [new BruteForce([[1, 2]]), [[1, Number.NaN]], 1]],
    ["k", () => [new BruteForce([[1, 2]]), [[1, 2]], 0]],
    ["maxDistance", () => [new BruteForce([[1, 2]]), [[1, 2]], 1, { maxDistance: -1 }]],
    ["filter", () => [new BruteForce([[1, 2]]), [[1, 2]], 1, { filter: () => true }]],
  ])("rejects an unsupported %s", async (parameter, createArguments) => {
    await expect(searcher.searchBatch(...createArguments())).rejects.toMatchObject({ parameter });
  });
});

describe.skipIf(!device)("the other users of an executor", () => {
  test("neighborGraph() has the result of the index's, on the GPU and on workers", async () => {
    const index = new KdTree(generatePoints("grid", 60, 3, 1));
    index.remove([3, 50]);
    index.add([[0, 0, 0]]);
    await using pool = new WorkerPool({ workers: 1 });
    const expected = index.neighborGraph(4, { exclude: [7] });
    for (const executor of [searcher, pool])
      expect(await executor.neighborGraph(index, 4, { exclude: [7] })).toEqual(expected);
  });

  test("predictAsync() and selectKAsync() have the results of their synchronous forms", async () => {
    const points = generatePoints("grid", 50, 5, 1);
    const labels = toRows(points).map((row, i) => (row[0] + (i % 2) > 2 ? "a" : "b"));
    const model = new KnnClassifier({ k: 3 }).fit(points, labels);
    const queries = generatePoints("grid", 20, 5, 2);
    expect(await model.predictAsync(queries, { gpu: searcher })).toEqual(model.predict(queries));
    const { curves } = selectK(new KnnClassifier(), points, labels);
    expect(await selectKAsync(new KnnClassifier(), points, labels, { gpu: searcher })).toMatchObject({ curves });
  });
});
