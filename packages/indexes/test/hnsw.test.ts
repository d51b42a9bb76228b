import { createRandom, sliceRows, toRows } from "@knnkit/core";
import { BruteForce, Hnsw } from "@knnkit/indexes";
import { describeLayout } from "@knnkit/indexes/internal";
import { loadIndex } from "@knnkit/indexes/load";
import { expect, test } from "vitest";
import { connectUnreachableNodes } from "../src/approximate/hnsw/connectivity";
import { createGraphLayout } from "../src/approximate/hnsw/layout";
import { computeRecall, corruptWord, getCache } from "./ann-helpers";
import { expectErrorFields, generatePoints, toPlainResult } from "./reference";

test.each([
  ["cosine", "normal", 20, Float32Array],
  ["manhattan", "uniform", 21, Float64Array],
  ["manhattan", "grid", 30, Uint8Array],
  ["mahalanobis", "skewed", 9, Float64Array],
  ["innerProduct", "normal", 16, Float32Array],
  ["euclidean", "offset", 19, Float64Array],
  ["euclidean", "tiny", 19, Float64Array],
  ["euclidean", "correlated", 130, Float32Array],
  ["cosine", "lowRank", 200, Float32Array],
])("a narrow beam reaches the recall, with true distances, by %s on %s points", (metric, shape, dimension, Type) => {
  const [points, queries] = [
    generatePoints(shape, 2600, dimension, 1, Type),
    generatePoints(shape, 400, dimension, 2, Type),
  ];
  const index = new Hnsw(points, { metric, fallback: false });
  const results = index.searchBatch(queries, 10);
  const exactResults = new BruteForce(points, { metric }).searchBatch(queries, 10);
  expect(computeRecall(results, exactResults, 10)).toBeGreaterThanOrEqual(0.94);
  expect(index.effortFor(10)).toBeLessThan(120);
  const [rows, [query]] = [toRows(points), toRows(queries)];
  const { ids, distances } = toPlainResult(results.at(0));
  expect(distances).toEqual(ids.map((id) => index.metric(query, rows[id])));
  expect(toPlainResult(index.search(query, 10))).toEqual({ ids, distances });
});

test("many high-dimensional points get 4-bit codes, which reach a high recall", () => {
  const [cols, random] = [500, createRandom(1)];
  const centers = generatePoints("uniform", 2000, cols, 2).data;
  const data = new Float32Array(16_300 * cols).map((_, i) => centers[i % centers.length] + 0.5 * random.uniform());
  const matrix = { data, rows: 16_300, cols };
  const [points, queries] = [sliceRows(matrix, 0, 16_000), sliceRows(matrix, 16_000, 16_300)];
  const index = new Hnsw(points, { fallback: false, ef: 300, efConstruction: 16 });
  expect(describeLayout(index)[0].uses4BitCodes).toBe(true);
  const results = index.searchBatch(queries, 5);
  expect(computeRecall(results, new BruteForce(points).searchBatch(queries, 5), 5)).toBeGreaterThan(0.9);
  expect(loadIndex(index.toBytes()).searchBatch(queries, 5)).toEqual(results);
});

/** The number of nodes that have a path from node 0. */
function countReachableNodes(lists, maxDegree) {
  const reached = new Set([0]);
  for (const node of reached)
    for (const neighbor of lists.subarray(node * maxDegree, (node + 1) * maxDegree)) reached.add(neighbor);
  return reached.size;
}

test.each(["duplicates", "constant", "outliers", "clusters"])(
  "every node of a graph of %s points is reachable",
  (shape) => {
    const index = new Hnsw(generatePoints(shape, 2000, 12, 1), { fallback: false, m: 2, ef: 10 });
    const { storage, state } = getCache(index);
    const { neighborListsOffset } = createGraphLayout(storage, 4, state.structure);
    const reachableCount = storage.block.withReadAccess(({ u32 }, blockAddress) =>
      countReachableNodes(u32.subarray((blockAddress + neighborListsOffset) / 4), 4),
    );
    expect(reachableCount).toBe(2000);
  },
);

test("connectUnreachableNodes() joins cliques whose lists are full, with one new link for each", () => {
  const lists = Uint32Array.from({ length: 60 }, (_, slot) => {
    const node = slot >> 1;
    return node - (node % 3) + ((node + 1 + (slot & 1)) % 3);
  });
  const original = lists.slice();
  expect(countReachableNodes(lists, 2)).toBe(3);
  connectUnreachableNodes(lists, 2);
  expect(countReachableNodes(lists, 2)).toBe(30);
  expect(lists.filter((node, slot) => node !== original[slot]).length).toBe(9);
});

test("loading rejects a neighbor id outside its layer", () => {
  const index = new Hnsw(generatePoints("normal", 320, 8, 1), { fallback: false, ef: 10 });
  const { storage, state } = getCache(index);
  const { neighborListsOffset } = createGraphLayout(storage, 32, state.structure);
  // Layer 1 has 320 / 16 nodes.
  corruptWord(storage, neighborListsOffset + 4 * 32 * 320, 20);
  expectErrorFields(() => loadIndex(index.toBytes()), { name: "LoadError" });
});

test("the constructor rejects m below 2", () => {
  expectErrorFields(() => new Hnsw([[0]], { m: 1 }), { code: "out-of-range", parameter: "m" });
});
