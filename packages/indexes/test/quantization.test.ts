// The scan's lower bounds on adversarial data, at sizes that select each code type and projection.
import { createRandom, sliceRows } from "@knnkit/core";
import { BruteForce } from "@knnkit/indexes";
import { describeLayout } from "@knnkit/indexes/internal";
import { BIT_CODES, HASH_CODES, INT8_CODES, MANHATTAN_CODES } from "@knnkit/kernels";
import { describe, expect, test } from "vitest";
import { expectExact, generatePoints, toPlainResult } from "./reference";

const getCodes = (index) => describeLayout(index)[0].codes;
const mapMatrix = (matrix, mapValue) => ({
  ...matrix,
  data: matrix.data.map((value, index) => mapValue(value, Math.floor(index / matrix.cols), index % matrix.cols)),
});

const ADVERSARIAL_TRANSFORMS = {
  "unchanged values": (value) => value,
  "constant columns": (value, _, j) => (j % 3 ? value : 5),
  "a huge offset": (value) => value + 1e9,
  "a tiny scale": (value) => value * 1e-30,
  "a huge scale": (value) => value * 1e30,
  outliers: (value, i) => (i % 211 === 5 ? value * 1e12 : value),
  "outliers in one column": (value, i, j) => (j === 7 && i % 50 === 0 ? 1e4 : value),
  "integers, which cause ties": (value) => Math.round(value),
  "zero rows": (value, i) => (i % 9 ? value : 0),
};

/** Queries that are like the points, equal to one, nearly tied between two, at the center, and far outside. */
function createQueries(points, typicalQueries) {
  const { cols } = points;
  const getValue = (i, j) => points.data[i * cols + j];
  const random = createRandom(3);
  return mapMatrix(
    typicalQueries,
    (value, i, j) =>
      [
        getValue(i, j),
        (getValue(1, j) + getValue(2, j)) / 2,
        0,
        value * 1e3,
        value * 1e20,
        getValue(5, j) * (1 + 1e-13 * random.normal()),
        random.normal(),
      ][i] ?? value,
  );
}

function createAdversarialData(shape, rows, cols, transformName) {
  const all = mapMatrix(generatePoints(shape, rows + 13, cols, cols), ADVERSARIAL_TRANSFORMS[transformName]);
  const points = sliceRows(all, 0, rows);
  return { points, queries: createQueries(points, sliceRows(all, rows, Infinity)) };
}

describe.each(Object.keys(ADVERSARIAL_TRANSFORMS))("with %s", (transformName) => {
  test.each([
    ["lowRank", 70, "euclidean"],
    ["correlated", 131, "euclidean"],
    ["correlated", 40, "cosine"],
  ])("projections of %s data in %s dimensions are exact by %s", (shape, cols, metric) => {
    const { points, queries } = createAdversarialData(shape, 2500, cols, transformName);
    const index = new BruteForce(points, { metric }).prepare();
    if (transformName === "unchanged values") expect(getCodes(index).projection).toBeDefined();
    expectExact(index, points, queries, 10);
    expectExact(index, points, queries, 3, { filter: (id) => id % 7 === 0 });
  });

  test.each(["euclidean", "cosine", "innerProduct", "manhattan", "chebyshev"])(
    "codes of noise are exact by %s",
    (metric) => {
      const { points, queries } = createAdversarialData("normal", 900, 101, transformName);
      const index = new BruteForce(points, { metric }).prepare();
      if (metric === "euclidean" && transformName === "unchanged values")
        expect(getCodes(index).codeType).toBe(INT8_CODES);
      expectExact(index, points, queries, 10);
    },
  );
});

test("most adversarial transforms still select projections", () => {
  const projected = Object.keys(ADVERSARIAL_TRANSFORMS).filter(
    (transformName) =>
      getCodes(new BruteForce(createAdversarialData("correlated", 2500, 131, transformName).points).prepare())
        .projection,
  );
  expect(projected.length).toBeGreaterThanOrEqual(7);
});

test("the fine projection is exact", () => {
  const all = mapMatrix(generatePoints("normal", 6013, 400, 1), (value, _, j) => value / (1 + j) ** 0.6);
  const points = sliceRows(all, 0, 6000);
  const index = new BruteForce(points).prepare();
  expect(getCodes(index).projection.fineDimension).toBeGreaterThan(0);
  expectExact(index, points, createQueries(points, sliceRows(all, 6000, Infinity)), 10);
});

test("a batch that is reordered for the cache gives each query its own result", () => {
  const points = generatePoints("lowRank", 2000, 24, 1);
  const queries = generatePoints("lowRank", 9000, 24, 2);
  const index = new BruteForce(points).prepare();
  expect(queries.rows).toBeGreaterThan(2 * describeLayout(index)[0].chunkSize);
  const batch = index.searchBatch(queries, 3);
  for (let i = 0; i < queries.rows; i += 97)
    expect(toPlainResult(batch.at(i))).toEqual(toPlainResult(index.searchBatch(sliceRows(queries, i, i + 1), 3).at(0)));
});

test.each([
  ["binary", "hamming", BIT_CODES],
  ["grid", "hamming", HASH_CODES],
  ["binary", "jaccard", BIT_CODES],
  ["skewed", "manhattan", MANHATTAN_CODES],
])("wide %s data is exact by %s", (shape, metric, codeType) => {
  const points = generatePoints(shape, 600, 1001, 1);
  const index = new BruteForce(points, { metric }).prepare();
  expect(getCodes(index).codeType).toBe(codeType);
  expectExact(index, points, createQueries(points, generatePoints(shape, 10, 1001, 2)), 5);
});

test("searchBatch() builds nothing for a few queries, then codes, then projections", () => {
  const points = generatePoints("correlated", 5000, 64, 1);
  const index = new BruteForce(points);
  index.searchBatch(sliceRows(points, 0, 3), 5);
  expect(getCodes(index)).toBeUndefined();
  index.searchBatch(sliceRows(points, 0, 30), 5);
  expect(getCodes(index).projection).toBeUndefined();
  index.searchBatch(points, 5);
  expect(getCodes(index).projection).toBeDefined();
});

test("prepare() builds no projection of isotropic noise", () => {
  expect(getCodes(new BruteForce(generatePoints("normal", 3000, 128, 1)).prepare()).projection).toBeUndefined();
});

test("prepare() chooses shorter spans, and so finer int8 codes, where distances concentrate", () => {
  const getSpan = (dimension) =>
    getCodes(new BruteForce(generatePoints("normal", 300, dimension, 1)).prepare()).spanWordCount;
  expect(getSpan(1024)).toBeLessThan(getSpan(128));
});
