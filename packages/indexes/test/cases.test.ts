// Small inputs with known results. Each is a known bug of some k-NN library, or a textbook result.
import { mahalanobis, minkowski } from "@knnkit/metrics";
import { describe, expect, test } from "vitest";
import { APPROXIMATE, INDEXES } from "./indexes";
import { expectErrorFields, toPlainResult } from "./reference";

const toColumn = (values) => Array.from(values, (value) => [value]);
const createSequence = (length, value = (i) => i) => toColumn(Array.from({ length }, (_, i) => value(i)));
const getIds = ({ ids }) => Array.from(ids);

describe.each(INDEXES)("$name", ({ create }) => {
  test.each([
    [1, 0, 4],
    [2, 0, 4],
    [3, 1, 3.7798],
    [4, 1, 3.5676],
    [Infinity, 1, 3],
  ])("at p = %s the nearest is point %s", (p, id, distance) => {
    const { ids, distances } = create(
      [
        [5, 1],
        [4, 4],
      ],
      { metric: minkowski(p) },
    ).search([1, 1], 1);
    expect(ids[0]).toBe(id);
    expect(distances[0]).toBeCloseTo(distance, 4);
  });

  test.each([0, 1e9])("distinguishes points at 20,000 + %s, alone and in a batch", (shift) => {
    const index = create(toColumn([20003, 20001, 20000].map((x) => x + shift)));
    const expected = { ids: [2, 1, 0], distances: [0, 1, 3] };
    expect(toPlainResult(index.search([20000 + shift], 3))).toEqual(expected);
    expect(
      Array.from(
        index.searchBatch(
          createSequence(2000, () => 20000 + shift),
          3,
        ),
        toPlainResult,
      ),
    ).toEqual(new Array(2000).fill(expected));
  });

  test.each([15, 400])("does not overflow at p = %s", (p) => {
    expect(getIds(create(toColumn([0, 900, 11, 9]), { metric: minkowski(p) }).within([0], 10))).toEqual([0, 3]);
  });

  test("searches by angle for cosine", () => {
    const { ids, distances } = create(
      [
        [100, 1],
        [1, 1],
      ],
      { metric: "cosine" },
    ).search([1, 0], 1);
    expect(ids[0]).toBe(0);
    expect(distances[0]).toBeCloseTo(4.9996e-5, 9);
  });

  test("takes a given covariance, and estimates a singular one", () => {
    const metric = mahalanobis({
      covariance: [
        [100, 0],
        [0, 1],
      ],
    });
    expect(
      toPlainResult(
        create(
          [
            [5, 0],
            [0, 1],
          ],
          { metric },
        ).search([0, 0], 1),
      ),
    ).toEqual({ ids: [0], distances: [0.5] });
    const { distances } = create(
      [
        [0, 0],
        [1, 1],
        [2, 2],
      ],
      { metric: "mahalanobis" },
    ).search([0, 0], 2);
    expect(distances[1]).toBeCloseTo(1, 12);
  });

  test("finds the first of 100,000 repeated values", () => {
    const data = Float64Array.from({ length: 300_000 }, (_, i) => i % 3);
    expect(getIds(create({ data, rows: data.length, cols: 1 }).search([1], 2))).toEqual([1, 4]);
  });
});

describe.each([...INDEXES, ...APPROXIMATE])("$name", ({ create }) => {
  test("breaks ties by id", () => {
    expect(getIds(create(toColumn([2, -2, 2, -2])).search([0], 2))).toEqual([0, 1]);
  });

  test("neighborGraph() excludes each point from its own neighbors, among duplicates too", () => {
    expect(getIds(create(toColumn([7, 7, 7, 9])).neighborGraph(1))).toEqual([1, 0, 0, 0]);
  });

  test("returns a shorter list when there are too few points", () => {
    expect(getIds(create(toColumn([1, 4])).search([0], 5))).toEqual([0, 1]);
    expect(getIds(create([]).search([0], 5))).toEqual([]);
    expect(create([]).searchBatch([[0], [1]], 5).offsets).toEqual(new Uint32Array(3));
  });

  test("includes the boundary of maxDistance", () => {
    expect(getIds(create(toColumn([0, 3, 8])).search([0], 9, { maxDistance: 8 }))).toEqual([0, 1, 2]);
  });

  test("finds the only points that a filter allows", () => {
    const filter = (id) => id === 5 || id === 900;
    expect(getIds(create(createSequence(1000)).search([0], 10, { filter }))).toEqual([5, 900]);
  });

  test("finds the few points that are not removed", () => {
    const index = create(createSequence(1000));
    index.remove(createSequence(990).flat());
    expect(getIds(index.search([0], 5))).toEqual([990, 991, 992, 993, 994]);
  });

  test("finds an outlier, and many duplicates", () => {
    const index = create([...new Array(500).fill([0, 0]), [9, 9]]);
    expect(getIds(index.search([9, 9], 1))).toEqual([500]);
    expect(new Set(index.search([0, 0], 200).ids).size).toBe(200);
  });

  test("names the row and column of bad input", () => {
    expectErrorFields(() => create(toColumn([0, Number.NaN, 1])), { code: "out-of-range", row: 1, column: 0 });
    expectErrorFields(() => create([[1, 2], [3]]), { code: "dimension-mismatch", row: 1 });
    expectErrorFields(() => create([[1, "2"]]), { code: "invalid-type", row: 0, column: 1 });
    const index = create([[1, 2]]);
    expectErrorFields(() => index.search([1], 1), { code: "dimension-mismatch", parameter: "point" });
    expectErrorFields(() => index.search([1, Infinity], 1), { code: "out-of-range", column: 1 });
    expectErrorFields(() => index.search([1, 2], 0), { code: "out-of-range", parameter: "k" });
    expectErrorFields(() => index.within([1, 2], -1), { code: "out-of-range", parameter: "radius" });
    expectErrorFields(() => create([[1, 2]], { metric: "euclid" }), { parameter: "metric" });
  });

  test("every method rejects an unknown option", () => {
    const index = create([[1]]);
    const argumentLists = {
      search: [[1], 1],
      searchInto: [[1], 1, index.search([1], 1)],
      searchBatch: [[[1]], 1],
      within: [[1], 1],
      withinBatch: [[[1]], 1],
      countWithin: [[1], 1],
      neighborGraph: [1],
      prepare: [],
      getPoint: [0],
      has: [0],
      ids: [],
      add: [[[1]]],
      remove: [0],
      toBytes: [],
    };
    const fields = { code: "unknown-option", parameter: "typo" };
    for (const [name, list] of Object.entries(argumentLists))
      expectErrorFields(() => index[name](...list, { typo: 1 }), fields);
    expectErrorFields(() => create([[1]], { typo: 1 }), fields);
    expectErrorFields(() => index.constructor.fromBytes(index.toBytes(), { typo: 1 }), fields);
  });

  test("a filter that returns a promise is a TypeError", () => {
    const index = create(createSequence(100));
    const fields = { name: "TypeError", code: "async-callback", parameter: "filter" };
    expectErrorFields(() => index.search([0], 2, { filter: async () => false }), fields);
    index.remove(50);
    expectErrorFields(() => index.withinBatch([[0]], 2, { filter: async () => false }), fields);
  });

  test("copies a view of the caller's array, and leaves it as it was", () => {
    const whole = Float32Array.from({ length: 203 }, (_, i) => 203 - i);
    const index = create({ data: whole.subarray(3), rows: 200, cols: 1 });
    expect(whole).toEqual(Float32Array.from({ length: 203 }, (_, i) => 203 - i));
    whole.fill(0);
    expect(toPlainResult(index.search([0], 2))).toEqual({ ids: [199, 198], distances: [1, 2] });
  });

  test("searchInto() fills the arrays that it is given", () => {
    const index = create(createSequence(100));
    const reused = { ids: new Uint32Array(3), distances: new Float64Array(3) };
    expect(index.searchInto([50.25], 3, reused, { maxDistance: 1 })).toBe(2);
    expect(toPlainResult(reused)).toEqual({ ids: [50, 51, 0], distances: [0.25, 0.75, 0] });
    expectErrorFields(() => index.searchInto([0], 4, reused), { code: "out-of-range", parameter: "k" });
  });

  test("reports progress up to the total", () => {
    const progressEvents = [];
    create(createSequence(100)).searchBatch(createSequence(70), 2, {
      onProgress: (progress) => progressEvents.push(progress),
    });
    expect(progressEvents.at(-1)).toEqual({ done: 70, total: 70 });
  });

  test("refuses a result that is too large before it allocates", () => {
    const index = create(createSequence(30_000));
    expectErrorFields(() => index.searchBatch(createSequence(30_000), 30_000), { code: "limit-exceeded" });
  });
});
