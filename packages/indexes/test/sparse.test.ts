import { createRandom, sparseRowOf, takeSparseRows, toDense, toRows, toSparse } from "@knnkit/core";
import { SparseIndex } from "@knnkit/indexes/sparse";
import { cosine, euclidean } from "@knnkit/metrics";
import { describe, expect, test } from "vitest";
import { scanExactly, toPlainResult } from "./reference";

const VALUE_GENERATORS = {
  counts: (random) => 1 + random.integer(2),
  signed: (random) => random.normal(),
  "nearly equal": (random) => 1e8 + random.uniform(),
  extreme: (random) => random.normal() * [1e-200, 1e-160, 1e-30, 1, 1e30, 1e160, 1e200][random.integer(7)],
};
const toPairs = ({ ids, distances }) => Array.from(ids, (id, i) => [id, distances[i]]);

describe.each([cosine, euclidean])("%o", (metric) => {
  const cases = Object.keys(VALUE_GENERATORS).flatMap((distribution) =>
    [0.02, 0.1, 0.9].map((density) => [distribution, density]),
  );
  test.each(cases)("%s values at density %d give the bits of a dense scan", (distribution, density) => {
    const random = createRandom(1);
    const createRow = () =>
      Array.from({ length: 30 }, () => (random.uniform() < density ? VALUE_GENERATORS[distribution](random) : 0));
    const rows = Array.from({ length: 150 }, createRow);
    const queries = [...Array.from({ length: 15 }, createRow), rows[3], Array(30).fill(0)];
    const scanRows = (query, filter = () => true) =>
      rows
        .map((row, id) => [id, metric(query, row)])
        .filter(([id]) => filter(id))
        .sort((a, b) => a[1] - b[1] || a[0] - b[0]);
    const index = new SparseIndex(toSparse(rows), { metric });
    const sparse = toSparse(queries);
    const filter = (id) => id % 3 === 1;
    for (const k of [1, 7, 90, 200]) {
      expect([...index.searchBatch(sparse, k)].map(toPairs)).toEqual(
        queries.map((query) => scanRows(query).slice(0, k)),
      );
    }
    queries.forEach((query, i) => {
      const radius = scanRows(query)[9][1];
      const expectedWithin = scanRows(query).filter(([, distance]) => distance <= radius);
      expect(toPairs(index.search(sparseRowOf(sparse, i), 5, { filter }))).toEqual(scanRows(query, filter).slice(0, 5));
      expect(toPairs(index.search(query, 12, { maxDistance: radius }))).toEqual(expectedWithin.slice(0, 12));
      expect(toPairs(index.within(takeSparseRows(sparse, [i]), radius))).toEqual(expectedWithin);
      expect(toPairs(index.withinBatch([query], radius).at(0))).toEqual(expectedWithin);
      expect(index.countWithin(query, radius)).toBe(expectedWithin.length);
    });
    expect([...index.neighborGraph(4)].map(toPairs)).toEqual(
      rows.map((row, self) => scanRows(row, (id) => id !== self).slice(0, 4)),
    );
  });
});

const createWideRows = () => ({
  values: [3, 4, 1],
  indices: [5, 9_999_999, 7],
  offsets: [0, 2, 3],
  rows: 2,
  cols: 10_000_000,
});

test("rows of ten million columns are copied and searched", () => {
  const points = toSparse(createWideRows());
  const index = new SparseIndex(points, { metric: "cosine" });
  points.values.fill(0);
  expect(toPairs(index.search({ values: [2], indices: [5] }, 2))).toEqual([
    [0, 0.4],
    [1, 1],
  ]);
  expect(new SparseIndex([]).search([1], 1).ids).toHaveLength(0);
});

test("sparse and dense rows convert both ways", () => {
  const rows = [
    [0, 2, 0],
    [0, 0, 0],
    [1, 0, 3],
  ];
  expect(toRows(toDense(takeSparseRows(toSparse(rows), [2, 1, 0])))).toEqual(rows.toReversed());
});

test.each([
  [{ values: [3, NaN, 1] }, { code: "out-of-range", row: 0, column: 9_999_999 }],
  [{ indices: [5, 5, 7] }, { name: "RangeError", row: 0 }],
  [{ cols: 8 }, { code: "out-of-range", row: 0 }],
  [{ offsets: [0, 4, 3] }, { code: "out-of-range" }],
  [{ offsets: [0, 3] }, { code: "length-mismatch" }],
  [{ values: undefined }, { code: "invalid-type" }],
])("the constructor rejects %o", (invalidFields, error) => {
  expect(() => new SparseIndex({ ...createWideRows(), ...invalidFields })).toThrow(expect.objectContaining(error));
});

test("other metrics and dimensions are rejected", () => {
  expect(() => new SparseIndex(createWideRows(), { metric: "manhattan" })).toThrow(
    expect.objectContaining({ code: "out-of-range", parameter: "metric" }),
  );
  expect(() => new SparseIndex(createWideRows()).searchBatch({ ...createWideRows(), cols: 2e7 }, 1)).toThrow(
    expect.objectContaining({ code: "dimension-mismatch" }),
  );
});

test.each([cosine, euclidean])(
  "every method accepts unsorted column indices with %o, and leaves them unchanged",
  (metric) => {
    const rows = [
      [1, 0, 2, 3],
      [0, 5, 4, 0],
      [7, 1, 0, 2],
    ];
    const createUnsorted = () => ({
      values: [3, 1, 2, 4, 5, 1, 2, 7],
      indices: Uint32Array.of(3, 0, 2, 2, 1, 1, 3, 0),
      offsets: [0, 3, 5, 8],
      rows: 3,
      cols: 4,
    });
    const unsorted = createUnsorted();
    const query = { values: [3, 1, 2], indices: [3, 0, 2] };
    const index = new SparseIndex(unsorted, { metric });
    index.add(unsorted);
    const expected = rows.map((row) => scanExactly([...rows, ...rows], metric, row));
    const reused = { ids: new Uint32Array(6), distances: new Float64Array(6) };
    index.searchInto(query, 6, reused);
    for (const neighbors of [reused, index.search(query, 6), index.within(query, 99)])
      expect(toPlainResult(neighbors)).toEqual(expected[0]);
    for (const batch of [index.searchBatch(unsorted, 6), index.withinBatch(unsorted, 99)])
      expect(Array.from(batch, toPlainResult)).toEqual(expected);
    expect(index.countWithin(query, 0)).toBe(2);
    expect(unsorted).toEqual(createUnsorted());
  },
);

test("memory does not grow with the number of unused columns", () => {
  const cols = 60_000_000;
  const row = (indices, values) => ({ indices, values, offsets: [0, indices.length], rows: 1, cols });
  const initialBytes = process.memoryUsage().arrayBuffers;
  const index = new SparseIndex(row([5, 59_000_000], [3, 4]));
  index.add(row([7], [1]));
  const { ids, distances } = index.search(row([6, 59_000_000], [4, 4]), 2);
  expect([[...ids], [...distances]]).toEqual([
    [0, 1],
    [5, Math.sqrt(33)],
  ]);
  expect(process.memoryUsage().arrayBuffers - initialBytes).toBeLessThan(1e7);
});
