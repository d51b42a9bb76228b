// The shared arena, dedicated memories and nested searches.
import { rowOf, sliceRows, toRows } from "@knnkit/core";
import { BallTree, BruteForce, KdTree } from "@knnkit/indexes";
import { describe, expect, test } from "vitest";
import { INDEXES } from "./indexes";
import { expectErrorFields, expectExact, generatePoints, scanExactly, toPlainResult } from "./reference";

test("nested searches are correct when small indexes overflow the arena", () => {
  const pointSets = Array.from({ length: 14 }, (_, seed) => generatePoints("normal", 3000, 128, seed));
  const indexes = pointSets.map((points) => new BruteForce(points));
  for (const round of [1, 2]) {
    indexes.forEach((index, i) => {
      // The filter searches every other index while this one's block is in use.
      const filter = (id) =>
        id !== 0 || indexes.every((other, j) => other.search(rowOf(pointSets[j], 9), 1).ids[0] === 9);
      const query = rowOf(pointSets[i], round);
      if (i % 7) expect(index.search(query, 1).ids[0]).toBe(round);
      else
        expect(toPlainResult(index.search(query, 3, { filter }))).toEqual(
          scanExactly(toRows(pointSets[i]), index.metric, query, { k: 3 }),
        );
    });
  }
});

test("a thousand indexes can be alive at once", () => {
  const trees = Array.from({ length: 1000 }, (_, i) => new KdTree([[i], [i + 0.5], [-1]]));
  expect(trees.map((tree, i) => tree.search([i + 0.375], 1).distances[0])).toEqual(new Array(1000).fill(0.125));
});

describe.each(INDEXES)("$name", ({ create }) => {
  describe.each([500, 70_000])("of %s points", (rows) => {
    const points = generatePoints("uniform", rows, rows > 500 ? 8 : 3, 1);
    const queries = sliceRows(points, 0, 2);

    test("remains usable after a filter that throws, and one that searches again", () => {
      const index = create(points);
      const expected = Array.from(index.searchBatch(queries, 5), toPlainResult);
      const throwingFilter = () => {
        throw new Error("from the filter");
      };
      expect(() => index.searchBatch(queries, 5, { filter: throwingFilter })).toThrow("from the filter");
      let remainingCalls = 30;
      const filter = (id) => remainingCalls-- < 0 || index.search(rowOf(points, id), 100).ids[0] === id;
      expect(Array.from(index.searchBatch(queries, 5, { filter }), toPlainResult)).toEqual(expected);
      expectExact(index, points, sliceRows(points, 5, 6), 5);
    });
  });
});

test.each([BruteForce, BallTree])(
  "%o remains usable after a metric that throws, searches again, or changes its arguments",
  (Index) => {
    const points = generatePoints("uniform", 300, 2, 1);
    const other = new KdTree(points);
    const computeDistance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
    let returnsNaN = false;
    const metric = (a, b) => {
      const distance = returnsNaN ? Number.NaN : computeDistance(a, b);
      other.search(b, 1);
      b.fill(0);
      return distance;
    };
    const index = new Index(points, { metric });
    returnsNaN = true;
    expectErrorFields(() => index.search([0, 0], 1), { parameter: "metric" });
    returnsNaN = false;
    expect(toPlainResult(index.search([0.3, 0.4], 7))).toEqual(
      scanExactly(toRows(points), computeDistance, [0.3, 0.4], { k: 7 }),
    );
  },
);

test.each([BruteForce, BallTree])("%o rejects a metric that returns a promise", (Index) => {
  const search = () => new Index([[0], [1]], { metric: async () => 1 }).search([0], 1);
  expectErrorFields(search, { name: "TypeError", code: "async-callback", parameter: "metric" });
});
