// What is particular to Ivf. The plain SIMD project reruns this file. ann-indexes.test.ts covers what it shares.
import { createRandom, sliceRows, toRows } from "@knnkit/core";
import { BruteForce, IdSet, Ivf, measureRecall } from "@knnkit/indexes";
import { INT8_CODES, INT16_CODES } from "@knnkit/kernels";
import { expect, test } from "vitest";
import { createListLayout } from "../src/approximate/ivf/layout";
import { computeRecall, corruptWord, getCache } from "./ann-helpers";
import { expectErrorFields, generatePoints, toPlainResult } from "./reference";

/** Points around 20 centers, whose coordinates have the standard deviation `spread`. Noise is scaled by `getNoise(j)`. */
function createClusters(rows, cols, spread, getNoise = (_column) => 1) {
  const random = createRandom(1);
  const centers = new Float32Array(20 * cols).map(() => spread * random.normal());
  const noises = Array.from({ length: cols }, (_, j) => getNoise(j));
  const data = new Float32Array((rows + 200) * cols).map(
    (_, i) => centers[i % centers.length] + noises[i % cols] * (random.uniform() - 0.5) * Math.sqrt(12),
  );
  const all = { data, rows: rows + 200, cols };
  return [sliceRows(all, 200, all.rows), sliceRows(all, 0, 200)];
}

const [points, queries] = createClusters(3000, 61, 1);
const createIndex = (options) => new Ivf(points, { fallback: false, ...options });
const getShape = (index) => getCache(index).state.structure;

function expectExactDistancesOfDistinctIds(index, indexedPoints, batch) {
  const results = index.searchBatch(batch, 10);
  for (const [i, query] of toRows(sliceRows(batch, 0, 20)).entries()) {
    const { ids, distances } = toPlainResult(results.at(i));
    const rows = ids.map((id) => toRows(sliceRows(indexedPoints, id, id + 1))[0]);
    expect(new Set(ids).size).toBe(10);
    expect(distances).toEqual(rows.map((row) => index.metric(query, row)));
    expect(toPlainResult(index.search(query, 10))).toEqual({ ids, distances });
  }
}

test.each(["euclidean", "cosine", "innerProduct"])(
  "a search by %s reaches the recall, with exact distances and the same result for one query as in a batch",
  (metric) => {
    const index = createIndex({ metric });
    expect(measureRecall(index, queries, 10)).toBeGreaterThanOrEqual(0.93);
    expectExactDistancesOfDistinctIds(createIndex({ metric, probes: index.effortFor(10) }), points, queries);
  },
);

test("a search by mahalanobis reaches the recall", () => {
  const index = new Ivf(generatePoints("correlated", 1000, 6, 1), { metric: "mahalanobis", fallback: false });
  expect(measureRecall(index, generatePoints("correlated", 100, 6, 2), 10)).toBeGreaterThan(0.92);
});

test("some rows are in two lists, and a search of all lists returns each once", () => {
  const index = createIndex({ probes: 1e6, lists: 16 });
  expect(getShape(index).codeType).toBe(INT8_CODES);
  expect(getShape(index).positionCount).toBeGreaterThan(1.2 * points.rows);
  expect(measureRecall(index, queries, 10)).toBeGreaterThan(0.995);
  for (const { ids } of index.searchBatch(sliceRows(queries, 0, 5), 700)) expect(new Set(ids).size).toBe(700);
});

test("clusters that are too tight for int8 codes get int16 codes", () => {
  const [tightPoints, tightQueries] = createClusters(3000, 32, 100);
  const index = new Ivf(tightPoints, { fallback: false, probes: 200 });
  expect(getShape(index).codeType).toBe(INT16_CODES);
  expect(measureRecall(index, tightQueries, 10)).toBeGreaterThan(0.98);
});

test("points with few principal directions are projected, and rescored after a reload too", () => {
  const [flatPoints, flatQueries] = createClusters(16_400, 147, 0, (j) => (j < 8 ? 1 : 0.02));
  const index = new Ivf(flatPoints, { fallback: false, lists: 32, probes: 100 });
  const loaded = Ivf.fromBytes(index.toBytes());
  expect(getShape(loaded).projectedDimension).toBe(32);
  expect(measureRecall(loaded, flatQueries, 10)).toBeGreaterThan(0.98);
  expectExactDistancesOfDistinctIds(loaded, flatPoints, flatQueries);
});

test("the recall rises with the probes, and does not depend on the data's scale or origin", () => {
  const [normalPoints, normalQueries] = [generatePoints("normal", 2000, 24, 1), generatePoints("normal", 300, 24, 2)];
  const measure = (probes, transform = (x) => x) => {
    const transformRows = (matrix) => ({ ...matrix, data: matrix.data.map(transform) });
    const index = new Ivf(transformRows(normalPoints), { probes, fallback: false });
    return measureRecall(index, transformRows(normalQueries), 10);
  };
  const baseline = measure(20);
  expect(measure(80)).toBeGreaterThan(baseline + 0.1);
  for (const transform of [(x) => 1e6 + x, (x) => 1e-30 * x]) expect(measure(20, transform)).toBeCloseTo(baseline, 1);
});

test.each(["include", "exclude"])("the kernel keeps only the rows that %s allows", (option) => {
  const ids = new IdSet(Array.from({ length: 1000 }, (_, i) => 3 * i));
  const results = createIndex({ probes: 30 }).searchBatch(queries, 10, { [option]: ids });
  expect(results.ids.every((id) => (id % 3 === 0) === (option === "include"))).toBe(true);
  const exactResults = new BruteForce(points).searchBatch(queries, 10, { [option]: ids });
  expect(computeRecall(results, exactResults, 10)).toBeGreaterThan(0.95);
});

test("a batch whose pools exceed their memory gets the results of smaller batches", () => {
  const index = createIndex({ probes: 1e6 });
  const batch = sliceRows(points, 0, 1000);
  const { ids } = index.searchBatch(batch, 400);
  expect(ids.subarray(900 * 400)).toEqual(index.searchBatch(sliceRows(batch, 900, 1000), 400).ids);
});

test("add() clusters again once the points have grown, also where they have drifted", () => {
  const index = new Ivf(sliceRows(points, 0, 500), { fallback: false, probes: 30 });
  const shiftRows = (matrix) => ({ ...matrix, data: matrix.data.map((x) => 5 - x) });
  const { listCount } = getShape(index);
  index.add(shiftRows(points));
  expect(getShape(index).listCount).toBeGreaterThan(2 * listCount);
  expect(measureRecall(index, shiftRows(queries), 10)).toBeGreaterThan(0.95);
});

test("a query at the center, or far outside the data, gets k distinct points", () => {
  const index = createIndex({ probes: 4 });
  for (const value of [0, 1e150]) expect(new Set(index.search(new Array(61).fill(value), 10).ids).size).toBe(10);
});

test.each([
  ["a list that ends past the positions", "listRangesOffset", 0, 1e6],
  ["a row past the points", "positionRowsOffset", 4, points.rows],
  ["a row in the position of another", "positionRowsOffset", 4, 1234],
  ["another list that does not exist", "otherListsOffset", 2, 0xffff_ffff],
])("loading rejects %s", (_, section, bytesPerPosition, value) => {
  const index = createIndex({ probes: 4, lists: 16 });
  const { storage, state } = getCache(index);
  // The first 16 positions hold the centroids.
  corruptWord(storage, createListLayout(storage, state.structure)[section] + 16 * bytesPerPosition + 4, value);
  expectErrorFields(() => Ivf.fromBytes(index.toBytes()), { name: "LoadError" });
});

test("the constructor rejects too many lists, and the Manhattan metric", () => {
  expectErrorFields(() => new Ivf([[0]], { lists: 8193 }), { code: "out-of-range", parameter: "lists" });
  expectErrorFields(() => new Ivf([[0]], { metric: "manhattan" }), { code: "unsupported-metric" });
});
