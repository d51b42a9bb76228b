import { createRandom } from "@knnkit/core";
import { BallTree, BruteForce, Hnsw, KdTree, SparseIndex } from "@knnkit/indexes";
import { describeLayout, INDEX_CLASSES } from "@knnkit/indexes/internal";
import { WorkerPool } from "@knnkit/indexes/parallel";
import { afterAll, afterEach, describe, expect, test, vi } from "vitest";

function createPoints(rows, cols, seed = 1) {
  const random = createRandom(seed);
  return { data: Float32Array.from({ length: rows * cols }, () => random.uniform() - 0.5), rows, cols };
}

function toNestedRows({ data, rows, cols }) {
  return Array.from({ length: rows }, (_, row) => Array.from(data.subarray(row * cols, (row + 1) * cols)));
}

function expectSameBytes(actual, expected) {
  expect(Buffer.compare(actual.toBytes(), expected.toBytes())).toBe(0);
}

function refuseWorkers() {
  const getBuiltinModule = process.getBuiltinModule;
  const spy = (name) => (name === "node:worker_threads" ? undefined : getBuiltinModule(name));
  vi.spyOn(process, "getBuiltinModule").mockImplementation(spy);
}

const pool = new WorkerPool({ workers: 3 });
const points = createPoints(4500, 12);
const fewPoints = createPoints(1200, 12);
const queries = createPoints(50, 12, 2);

afterEach(() => vi.restoreAllMocks());
afterAll(() => pool.close());

describe.each(Object.entries(INDEX_CLASSES))("%s.build()", (_, IndexClass) => {
  const options = "recall" in IndexClass.prototype ? { metric: "cosine", fallback: false } : { metric: "cosine" };

  test("gives the constructor's bytes and answers on a pool, on a temporary worker and without workers", async () => {
    const indexes = [
      await IndexClass.build(fewPoints, { ...options, pool }),
      await IndexClass.build(fewPoints, options),
    ];
    refuseWorkers();
    indexes.push(await IndexClass.build(fewPoints, options));
    const expected = new IndexClass(fewPoints, options);
    for (const index of indexes) expectSameBytes(index, expected);
    const expectedNeighbors = expected.searchBatch(queries, 5);
    for (const index of indexes) {
      expect(index).toBeInstanceOf(IndexClass);
      expect(index.searchBatch(queries, 5)).toEqual(expectedNeighbors);
      expectSameBytes(index, expected);
      expect(index.add(queries)).toBe(fewPoints.rows);
    }
  });

  test("builds an index without points", async () => {
    expectSameBytes(await IndexClass.build([]), new IndexClass([]));
  });
});

describe.each(["a worker", "the calling thread"])("build() on %s", (location) => {
  function build(IndexClass, input, options) {
    if (location !== "a worker") refuseWorkers();
    return IndexClass.build(input, options);
  }
  // Several chunks of input, and a block with a memory of its own.
  const widePoints = createPoints(2700, 400);

  test.each([
    ["nested arrays", () => toNestedRows(widePoints), {}],
    ["typed rows", () => toNestedRows(widePoints).map((row) => Float32Array.from(row)), {}],
    [
      "rows of two types",
      () => toNestedRows(widePoints).map((row, i) => (i < 2000 ? Int8Array.from(row) : row)),
      { storage: "float32" },
    ],
    ["int16 values", () => ({ ...points, data: Int16Array.from(points.data, (value) => 1000 * value) }), {}],
    ["float16 storage", () => widePoints, { storage: "float16" }],
    ["an estimated covariance", () => points, { metric: "mahalanobis" }],
    ["a metric without a kernel", () => points, { metric: "canberra" }],
  ])("gives the constructor's bytes for %s", async (_, createInput, options) => {
    const input = createInput();
    expectSameBytes(await build(BruteForce, input, options), new BruteForce(input, options));
  });

  test("reports the row and column of a bad value in a later chunk", async () => {
    const rows = toNestedRows(widePoints);
    rows[2500][7] = Number.NaN;
    await expect(build(KdTree, rows)).rejects.toMatchObject({ parameter: "points", row: 2500, column: 7 });
    rows[2500] = [1];
    await expect(KdTree.build(rows)).rejects.toMatchObject({ code: "dimension-mismatch", row: 2500 });
  });

  test("reports ascending progress that ends at the point count", async () => {
    const counts = [];
    await build(Hnsw, points, { onProgress: ({ done, total }) => counts.push(done / total) });
    expect(counts).toEqual([...new Set(counts)].sort((a, b) => a - b));
    expect(counts.at(-1)).toBe(1);
  });

  test("rejects with the reason of an abort", async () => {
    const controller = new AbortController();
    const promise = build(Hnsw, widePoints, { signal: controller.signal });
    controller.abort("stop");
    await expect(promise).rejects.toBe("stop");
  });

  test("with prepare, builds the codes and the calibration", async () => {
    const [scan] = describeLayout(await build(BruteForce, points, { prepare: {} }));
    expect(scan.codes).toBeDefined();
    const [graph] = describeLayout(await Hnsw.build(points, { prepare: { k: 7 } }));
    expect(graph).toMatchObject({ calibratedKs: [7], codes: expect.any(Object) });
  });
});

describe("build()", () => {
  test("gives an approximate index in few dimensions the constructor's tree", async () => {
    const lowDimensionPoints = createPoints(2000, 3);
    expectSameBytes(await Hnsw.build(lowDimensionPoints), new Hnsw(lowDimensionPoints));
  });

  test.each([BruteForce, BallTree])("takes a caller's metric, with a pool too", async (IndexClass) => {
    const metric = (a, b) => Math.abs(a[0] - b[0]) + Math.abs(a[1] - b[1]);
    expectSameBytes(await IndexClass.build(points, { metric, pool }), new IndexClass(points, { metric }));
  });

  test.each([
    [{ leafSise: 3 }, "unknown-option"],
    [{ prepare: { queries } }, "unknown-option"],
    [{ prepare: { k: 0 } }, "out-of-range"],
    [{ pool: { workers: 2 } }, "invalid-type"],
    [{ signal: true }, "invalid-type"],
    [null, "invalid-type"],
  ])("rejects the options %j", async (options, code) => {
    await expect(KdTree.build(points, options)).rejects.toMatchObject({ code });
  });

  test("rejects input that is not points", async () => {
    await expect(KdTree.build(undefined)).rejects.toMatchObject({ code: "invalid-type" });
    await expect(SparseIndex.build(undefined)).rejects.toMatchObject({ code: "invalid-type" });
  });

  test("continues with a pool's next build after an abort, and rejects the others when it closes", async () => {
    const ownPool = new WorkerPool({ workers: 2 });
    const controller = new AbortController();
    const [first, second, third] = [controller.signal, undefined, undefined].map((signal) =>
      KdTree.build(points, { pool: ownPool, signal }),
    );
    controller.abort();
    await expect(first).rejects.toMatchObject({ name: "AbortError" });
    expect((await second).size).toBe(points.rows);
    ownPool.close();
    await expect(third).rejects.toMatchObject({ code: "closed" });
  });
});
