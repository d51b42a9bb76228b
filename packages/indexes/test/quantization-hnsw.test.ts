// A graph of many points stores the codes of each node's links beside the node.
import { createRandom, sliceRows, toRows } from "@knnkit/core";
import { BruteForce, Hnsw } from "@knnkit/indexes";
import { describeLayout } from "@knnkit/indexes/internal";
import { loadIndex } from "@knnkit/indexes/load";
import { WorkerPool } from "@knnkit/indexes/parallel";
import { expect, test } from "vitest";
import { createGraphLayout } from "../src/approximate/hnsw/layout";
import { computeRecall, corruptWord, getCache } from "./ann-helpers";
import { toPlainResult } from "./reference";

const POINT_COUNT = 16_400;
const QUERY_COUNT = 200;

/** Points and queries around 400 centers, whose coordinates are uniform in 0..1, with uniform noise in 0..`noise`. */
function createClusters(cols, noise) {
  const random = createRandom(cols);
  const centers = new Float32Array(400 * cols).map(random.uniform);
  const rows = POINT_COUNT + QUERY_COUNT;
  const data = new Float32Array(rows * cols).map((_, i) => centers[i % centers.length] + noise * random.uniform());
  const matrix = { data, rows, cols };
  return { points: sliceRows(matrix, 0, POINT_COUNT), queries: sliceRows(matrix, POINT_COUNT, rows) };
}

const { points, queries } = createClusters(40, 1);
const exactIndex = new BruteForce(points);
const index = new Hnsw(points, { fallback: false, ef: 40 });
const bytes = index.toBytes();

test.each([
  ["euclidean", 40, 16],
  ["cosine", 25, 12],
  ["innerProduct", 32, 20],
  ["mahalanobis", 24, 16],
  ["euclidean", 530, 16],
])("a packed graph has a high recall and true distances, by %s in %s dimensions with m = %s", (metric, cols, m) => {
  const data = createClusters(cols, 1);
  const packedIndex = new Hnsw(data.points, { metric, m, fallback: false, ef: 100, efConstruction: 24 });
  expect(describeLayout(packedIndex)[0].isPacked).toBe(true);
  const results = packedIndex.searchBatch(data.queries, 10);
  expect(computeRecall(results, packedIndex.searchExactly(data.queries, 10), 10)).toBeGreaterThan(0.95);
  const [rows, [query]] = [toRows(data.points), toRows(data.queries)];
  const { ids, distances } = toPlainResult(results.at(0));
  expect(distances).toEqual(ids.map((id) => packedIndex.metric(query, rows[id])));
  expect(toPlainResult(packedIndex.search(query, 10))).toEqual({ ids, distances });
});

test("a packed graph reaches each requested recall, at k = 1, 10 and 100", () => {
  const calibratedIndex = new Hnsw(points, { fallback: false });
  const exactResults = exactIndex.searchBatch(queries, 100);
  for (const recall of [0.9, 0.99]) {
    calibratedIndex.recall = recall;
    for (const k of [1, 10, 100]) {
      expect(computeRecall(calibratedIndex.searchBatch(queries, k), exactResults, k)).toBeGreaterThan(recall - 0.02);
      expect(calibratedIndex.effortFor(k)).toBeLessThan(1000);
    }
  }
});

test("a packed graph returns only the ids that include and remove() allow", () => {
  const [updated, reference] = [loadIndex(bytes), new BruteForce(points)];
  const include = Array.from({ length: POINT_COUNT / 2 }, (_, i) => 2 * i);
  for (const each of [updated, reference]) each.remove(include.filter((id) => id % 10 === 0));
  const results = toRows(queries).map((query) => updated.search(query, 10, { include }));
  expect(results.every(({ ids }) => ids.every((id) => id % 2 === 0 && id % 10 > 0))).toBe(true);
  expect(computeRecall(results, reference.searchBatch(queries, 10, { include }), 10)).toBeGreaterThan(0.93);
});

test("build() on three workers gives the constructor's bytes, and a loaded graph gives its results", async () => {
  await using pool = new WorkerPool({ workers: 3 });
  const built = await Hnsw.build(points, { fallback: false, ef: 40, pool });
  expect(Buffer.compare(built.toBytes(), bytes)).toBe(0);
  expect(loadIndex(bytes).searchBatch(queries, 10)).toEqual(index.searchBatch(queries, 10));
});

test("a graph stays compact where clusters are too tight for the estimates", () => {
  const data = createClusters(40, 0.02);
  const compactIndex = new Hnsw(data.points, { fallback: false, ef: 100 });
  expect(describeLayout(compactIndex)[0].isPacked).toBe(false);
  const results = loadIndex(compactIndex.toBytes()).searchBatch(data.queries, 10);
  expect(computeRecall(results, compactIndex.searchExactly(data.queries, 10), 10)).toBeGreaterThan(0.9);
});

test("a neighbor id outside the graph never gives an id outside the index", () => {
  const corruptIndex = loadIndex(bytes);
  const { storage, state } = getCache(corruptIndex);
  const { recordsOffset, recordStride, packedNode, layerSizes } = createGraphLayout(storage, 32, state.structure);
  const nodeCount = layerSizes.reduce((sum, size) => sum + size);
  for (let node = 0; node < nodeCount; node++) {
    corruptWord(storage, recordsOffset + node * recordStride + packedNode.linkGroupsOffset, 0xffff_fff0);
  }
  const results = corruptIndex.searchBatch(queries, 10);
  expect(results.ids.length).toBe(10 * QUERY_COUNT);
  expect(Math.max(...results.ids)).toBeLessThan(POINT_COUNT);
});
