import { toRows } from "@knnkit/core";
import { Lsh, measureRecall } from "@knnkit/indexes";
import { expect, test } from "vitest";
import { createTableLayout } from "../src/approximate/lsh/layout";
import { corruptWord, getCache } from "./ann-helpers";
import { expectErrorFields, generatePoints, toPlainResult } from "./reference";

const points = generatePoints("normal", 2500, 24, 1);
const queries = generatePoints("normal", 500, 24, 2);
const createIndex = (options) => new Lsh(points, { fallback: false, ...options });

test.each([
  ["cosine", "normal", 20, Float32Array],
  ["cosine", "lowRank", 300, Float32Array],
  ["manhattan", "uniform", 21, Float64Array],
  ["manhattan", "grid", 30, Uint8Array],
  ["manhattan", "correlated", 130, Float32Array],
  ["mahalanobis", "skewed", 9, Float64Array],
  ["euclidean", "offset", 19, Float64Array],
  ["euclidean", "tiny", 19, Float64Array],
  ["euclidean", "correlated", 130, Float32Array],
])("few probes reach the recall, with true distances, by %s on %s points", (metric, shape, dimension, Type) => {
  const [shapePoints, shapeQueries] = [
    generatePoints(shape, 1500, dimension, 1, Type),
    generatePoints(shape, 400, dimension, 2, Type),
  ];
  const index = new Lsh(shapePoints, { metric, recall: 0.9, fallback: false });
  expect(measureRecall(index, shapeQueries, 10)).toBeGreaterThanOrEqual(0.89);
  expect(index.effortFor(10)).toBeLessThan(100);
  const [rows, [query]] = [toRows(shapePoints), toRows(shapeQueries)];
  const { ids, distances } = toPlainResult(index.searchBatch(shapeQueries, 10).at(0));
  expect(distances).toEqual(ids.map((id) => index.metric(query, rows[id])));
  expect(toPlainResult(index.search(query, 10))).toEqual({ ids, distances });
});

test.each(["euclidean", "manhattan"])("the recall by %s does not depend on the data's scale or origin", (metric) => {
  const [baseline, ...recalls] = [(x) => x, (x) => 1000 * x, (x) => 1e6 + x, (x) => 1e-30 * x].map((transform) => {
    const [newPoints, newQueries] = [points, queries].map((matrix) => ({
      ...matrix,
      data: matrix.data.map(transform),
    }));
    return measureRecall(new Lsh(newPoints, { metric, probes: 8, fallback: false }), newQueries, 10);
  });
  expect(baseline).toBeLessThan(0.95);
  for (const recall of recalls) expect(recall).toBeCloseTo(baseline, 2);
});

test("the recall rises with the tables and with the probes", () => {
  const [baseline, withMoreTables, withMoreProbes] = [
    { tables: 2, probes: 8 },
    { tables: 32, probes: 8 },
    { tables: 2, probes: 32 },
  ].map((options) => measureRecall(createIndex(options), queries, 10));
  expect(Math.min(withMoreTables, withMoreProbes)).toBeGreaterThan(baseline + 0.05);
});

test("a query at the center, or far outside the data, gets k distinct points", () => {
  const index = createIndex({ probes: 4 });
  for (const value of [0, 1e150]) expect(new Set(index.search(new Array(24).fill(value), 10).ids).size).toBe(10);
});

test.each(["bucketStartsOffset", "bucketRowsOffset"])("loading rejects an index past the table at %s", (section) => {
  const index = createIndex({ probes: 4 });
  const { storage, state } = getCache(index);
  corruptWord(storage, createTableLayout(storage, state.structure)[section] + 40, points.rows + 1);
  expectErrorFields(() => Lsh.fromBytes(index.toBytes()), { name: "LoadError" });
});

test("the constructor rejects too many tables, and the inner product", () => {
  expectErrorFields(() => new Lsh([[0]], { tables: 257 }), { code: "out-of-range", parameter: "tables" });
  expectErrorFields(() => new Lsh([[0]], { metric: "innerProduct" }), { code: "unsupported-metric" });
});
