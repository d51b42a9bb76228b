import { createRandom, toRows } from "@knnkit/core";
import { BruteForce, KdTree, loadIndex, SparseIndex } from "@knnkit/indexes";
import { getIndexAccess, viewPoint } from "@knnkit/indexes/internal";
import { describe, expect, test } from "vitest";
import { APPROXIMATE, INDEXES } from "./indexes";
import { expectErrorFields, expectExact, generatePoints } from "./reference";

const PRECISIONS = [
  ["float32", Math.fround, 1e39],
  ["float16", Math.f16round, 70_000],
];

describe.each([...INDEXES, ...APPROXIMATE])("$name", ({ create }) => {
  test("has(), getPoint() and ids() follow updates", () => {
    const rows = toRows(generatePoints("normal", 310, 3, 1));
    const index = create(rows.slice(0, 300));
    const expectedIds = [...rows.keys()].filter((id) => id >= 300 || (id % 3 > 0 && id !== 1));
    index.remove([...rows.keys()].filter((id) => id < 300 && id % 3 === 0));
    index.add(rows.slice(300));
    index.remove(1);
    expect(Array.from(index.ids())).toEqual(expectedIds);
    expect([-1, 2.5, ...rows.keys(), 310].filter((id) => index.has(id))).toEqual(expectedIds);
    expect(expectedIds.map((id) => Array.from(index.getPoint(id)))).toEqual(expectedIds.map((id) => rows[id]));
    for (const id of [0, 1, 310]) expectErrorFields(() => index.getPoint(id), { code: "unknown-id", parameter: "id" });
  });

  test.each(PRECISIONS)("storage: %s rounds on input, and is saved", (storage, round, tooLarge) => {
    const rows = toRows(generatePoints("normal", 101, 3, 1));
    const index = loadIndex(create(rows.slice(0, 100), { storage }).toBytes());
    index.add(rows.slice(100));
    expect(Array.from(index.ids(), (id) => Array.from(index.getPoint(id)))).toEqual(rows.map((row) => row.map(round)));
    expectErrorFields(() => index.add([[0, tooLarge, 0]]), { code: "out-of-range", row: 0, column: 1 });
    expectErrorFields(() => create(rows, { storage: "float8" }), { parameter: "storage" });
  });
});

test.each(INDEXES)("$name is exact for the stored values, and for a Float16Array", ({ create }) => {
  const [points, queries] = [generatePoints("normal", 300, 5, 1), generatePoints("normal", 5, 5, 2)];
  const rounded = { ...points, data: new Float16Array(points.data) };
  expectExact(create(points, { storage: "float16" }), rounded, queries, 4);
  expectExact(create(rounded), rounded, { ...queries, data: new Float16Array(queries.data) }, 4);
});

test("SparseIndex.getPoint() returns a sparse vector", () => {
  expect(
    new SparseIndex([
      [1, 0, 0],
      [0, 2, 3],
    ]).getPoint(1),
  ).toEqual({ values: Float64Array.of(2, 3), indices: Uint32Array.of(1, 2) });
});

test("viewPoint() views the stored values of a reordered segment and of a small one", () => {
  const rows = Array.from({ length: 100 }, (_, row) => Float32Array.of((37 * row) % 100, row));
  const index = new KdTree(rows.slice(0, 98));
  index.add(rows.slice(98));
  for (const [id, row] of rows.entries()) expect(viewPoint(index, id)).toEqual(row);
  expect(() => viewPoint(new SparseIndex([[1]]), 0)).toThrow(expect.objectContaining({ code: "invalid-type" }));
});

describe.each([...INDEXES, ...APPROXIMATE])("float16 rows in $name", ({ create }) => {
  test.each(["euclidean", "cosine"])("take 2 bytes a value, and give exact %s distances", (metric) => {
    const random = createRandom(1);
    // The scales cover subnormal values and the largest exponents.
    const createRow = () => Array.from({ length: 9 }, (_, column) => (random.uniform() - 0.5) * 2 ** (4 * column - 18));
    const rows = Array.from({ length: 300 }, createRow);
    const options = { metric, storage: "float16" };
    const index = create(rows, options);
    const reference = new BruteForce(
      rows.map((row) => row.map(Math.f16round)),
      { metric },
    );
    expect(viewPoint(index, 0)).toBeInstanceOf(Float16Array);
    const queries = [...rows.slice(0, 20), rows[20].map(Math.f16round)];
    for (const searched of [index, loadIndex(index.toBytes())]) {
      const batch = searched.searchExactly?.(queries, 5) ?? searched.searchBatch(queries, 5);
      expect(batch).toEqual(reference.searchBatch(queries, 5));
      expect(searched.search(queries[20], 1).distances[0]).toBe(reference.search(queries[20], 1).distances[0]);
    }
  });
});

test.each([Float64Array, Float32Array, Float16Array])(
  "areRowsFinite() finds each non-finite value of a $name",
  (Type) => {
    const maxValue = { 8: Number.MAX_VALUE, 4: 2 ** 127, 2: 65_504 }[Type.BYTES_PER_ELEMENT];
    const index = new BruteForce({ data: new Type(9).fill(-maxValue), rows: 3, cols: 3 });
    const { storage } = getIndexAccess(index).segments.list[0].segment.exportCache();
    for (let i = 0; i < 9; i++) {
      for (const value of [Number.NaN, Infinity, -Infinity, maxValue]) {
        storage.viewRow(Math.floor(i / 3))[i % 3] = value;
        expect(storage.areRowsFinite()).toBe(value === maxValue);
      }
    }
  },
);
