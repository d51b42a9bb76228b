import { createRandom, sliceRows, toRows } from "@knnkit/core";
import { IdSet, KdTree } from "@knnkit/indexes";
import { describe, expect, test } from "vitest";
import { APPROXIMATE, INDEXES, SPARSE } from "./indexes";
import { expectErrorFields, generatePoints, scanExactly, toPlainResult } from "./reference";

const ROW_COUNT = 900;
const points = generatePoints("normal", ROW_COUNT, 4, 1);
const queries = toRows(generatePoints("normal", 6, 4, 2));

/** An index with a segment that has gaps in its ids, one that starts inside a word of bits, and tombstones. */
function createUpdatedIndex(create) {
  const rows = toRows(points);
  const index = create(sliceRows(points, 0, 850));
  const removeIds = (ids) => {
    index.remove(ids);
    for (const id of ids) rows[id] = undefined;
  };
  removeIds(Array.from({ length: 220 }, (_, i) => 3 * i));
  index.add(sliceRows(points, 850, 885));
  index.add(sliceRows(points, 885, 900));
  removeIds([1, 500, 860]);
  return { index, rows };
}

/** Random ids, among them removed ones and ones that were never added. */
const sampleIds = (count, seed) => Array.from(createRandom(seed).sample(ROW_COUNT + 50, count));

function createPredicate({ include, exclude, filter = () => true }) {
  const [includedIds, excludedIds] = [include && new Set(include), new Set(exclude)];
  return (id) => (includedIds?.has(id) ?? true) && !excludedIds.has(id) && filter(id);
}

const OPTION_SETS = [
  { include: sampleIds(300, 1) },
  { include: Uint32Array.from(sampleIds(7, 2)) },
  { include: [] },
  { exclude: [] },
  { exclude: sampleIds(600, 3) },
  { include: new IdSet(sampleIds(400, 4)) },
  { exclude: new IdSet(sampleIds(400, 5)) },
  { include: new IdSet(sampleIds(500, 6)), exclude: sampleIds(300, 7) },
  { include: sampleIds(500, 8), exclude: new IdSet(sampleIds(300, 9)) },
  { include: [2, 2, 4, 5], exclude: [4, 4] },
  { include: sampleIds(500, 10), filter: (id) => id % 2 === 0 },
];

describe.each([...INDEXES, SPARSE])("$name", ({ create }) => {
  test("include and exclude give the results of a filtered scan, in every search method", () => {
    const { index, rows } = createUpdatedIndex(create);
    for (const options of OPTION_SETS) {
      const filter = createPredicate(options);
      const scanRows = (query, limits) => scanExactly(rows, index.metric, query, { filter, ...limits });
      const nearest = queries.map((query) => scanRows(query, { k: 8 }));
      const inside = queries.map((query) => scanRows(query, { maxDistance: 1.5 }));
      expect(queries.map((query) => toPlainResult(index.search(query, 8, options)))).toEqual(nearest);
      expect(Array.from(index.searchBatch(queries, 8, options), toPlainResult)).toEqual(nearest);
      expect(Array.from(index.withinBatch(queries, 1.5, options), toPlainResult)).toEqual(inside);
      expect(toPlainResult(index.within(queries[0], 1.5, options))).toEqual(inside[0]);
      expect(index.countWithin(queries[1], 1.5, options)).toBe(inside[1].ids.length);
    }
    const [options] = OPTION_SETS;
    const graph = index.neighborGraph(3, options);
    for (const id of [2, 4, 851, 899]) {
      const filter = (other) => other !== id && options.include.includes(other);
      expect(toPlainResult(graph.at(id))).toEqual(scanExactly(rows, index.metric, rows[id], { k: 3, filter }));
    }
  });

  test("searchBatch() takes one list for each query", () => {
    const { index, rows } = createUpdatedIndex(create);
    const createLists = (k) => queries.map((query, i) => Array.from(index.search(query, k + i).ids).slice(1));
    const optionSets = [
      { exclude: createLists(1) },
      { exclude: createLists(3), include: sampleIds(700, 1) },
      { exclude: createLists(50) },
      { include: queries.map((_, i) => new IdSet(sampleIds(100, i))), exclude: createLists(20) },
    ];
    for (const { include, exclude } of optionSets) {
      const expected = queries.map((query, i) => {
        const includedIds = include?.[0] instanceof IdSet ? include[i] : include;
        return scanExactly(rows, index.metric, query, {
          k: 4,
          filter: createPredicate({ include: includedIds, exclude: exclude[i] }),
        });
      });
      expect(Array.from(index.searchBatch(queries, 4, { include, exclude }), toPlainResult)).toEqual(expected);
    }
  });
});

test.each(APPROXIMATE)("$name returns k allowed points, most of them the nearest", ({ create }) => {
  const { index, rows } = createUpdatedIndex(create);
  const recalls = OPTION_SETS.flatMap((options) => {
    const filter = createPredicate(options);
    return Array.from(index.searchBatch(queries, 8, options), ({ ids }, i) => {
      const expected = scanExactly(rows, index.metric, queries[i], { k: 8, filter }).ids;
      expect(ids.filter((id) => rows[id] && filter(id)).length).toBe(expected.length);
      return expected.map((id) => Number(ids.includes(id)));
    }).flat();
  });
  expect(recalls.reduce((sum, hit) => sum + hit) / recalls.length).toBeGreaterThan(0.93);
});

test("a reused IdSet reflects changes to itself and to the index", () => {
  const index = new KdTree(Array.from({ length: 100 }, (_, i) => [i]));
  const include = new IdSet([70, 50]);
  const searchIds = () => Array.from(index.search([0], 5, { include }).ids);
  expect(searchIds()).toEqual([50, 70]);
  include.add(3).delete(70);
  expect(searchIds()).toEqual([3, 50]);
  index.remove(3);
  expect(searchIds()).toEqual([50]);
});

test("a filter can search the same index with other ids", () => {
  const index = new KdTree(Array.from({ length: 100 }, (_, i) => [i]));
  const filter = (id) => index.search([0], 1, { include: [id + 1] }).ids[0] === id + 1;
  expect(Array.from(index.search([0], 5, { include: [9, 20], filter }).ids)).toEqual([9, 20]);
});

test("IdSet behaves as a set of integers", () => {
  const set = new IdSet([64, 31, 0, 31]);
  expect([set.size, [...set]]).toEqual([3, [0, 31, 64]]);
  expect([31, 32, 0.5, -1, 2 ** 32].map((id) => set.has(id))).toEqual([true, false, false, false, false]);
  expect([set.delete(31), set.delete(31), set.size]).toEqual([true, false, 2]);
  expectErrorFields(() => set.add(-1), { code: "out-of-range", parameter: "id" });
  expectErrorFields(() => new IdSet(5), { code: "invalid-type", parameter: "ids" });
});

test("invalid lists of ids are errors", () => {
  const index = new KdTree([[0], [1]]);
  expectErrorFields(() => index.search([0], 1, { include: [0, 0.5] }), {
    code: "out-of-range",
    parameter: "include",
    column: 1,
  });
  expectErrorFields(() => index.search([0], 1, { exclude: ["1"] }), { code: "invalid-type", parameter: "exclude" });
  expectErrorFields(() => index.search([0], 1, { include: null }), { code: "invalid-type", parameter: "include" });
  expectErrorFields(() => index.searchBatch([[0], [1]], 1, { exclude: [[0]] }), { code: "length-mismatch" });
});
