import { createRandom, rowOf, takeRows } from "@knnkit/core";
import { BallTree, BruteForce, Hnsw, IdSet, KdTree } from "@knnkit/indexes";
import { getIndexAccess } from "@knnkit/indexes/internal";
import { describe, expect, test, vi } from "vitest";

const ROW_COUNT = 5000;
const K = 4;

function createPoints(rows, cols, seed) {
  const random = createRandom(seed);
  // Few distinct values cause ties, which a subset must break by the ids of the index.
  return { data: Float32Array.from({ length: rows * cols }, () => random.integer(6)), rows, cols };
}

function findNearestIds(points, ids, query) {
  const { data, cols } = takeRows(points, ids);
  const computeSquare = (i) => query.reduce((sum, value, j) => sum + (value - data[i * cols + j]) ** 2, 0);
  const pairs = Array.from(ids, (id, i) => [computeSquare(i), id]).sort((a, b) => a[0] - b[0] || a[1] - b[1]);
  return pairs.slice(0, K).map(([, id]) => id);
}

describe.each([
  ["BruteForce", BruteForce, 16],
  ["KdTree", KdTree, 3],
  ["BallTree", BallTree, 3],
  ["Hnsw", Hnsw, 16],
])("a reused include on %s", (_, IndexClass, dimension) => {
  const points = createPoints(ROW_COUNT, dimension, 1);
  const queries = createPoints(200, dimension, 2);
  const ids = Array.from(createRandom(3).sample(ROW_COUNT, 60));

  /** Searches for every query, and returns how many of the searches reached the index's own segment. */
  function expectExactResults(index, options, allowedIds) {
    const search = vi.spyOn(getIndexAccess(index).segments.list[0].segment, "search");
    for (let row = 0; row < queries.rows; row++) {
      const query = rowOf(queries, row);
      expect([...index.search(query, K, options).ids]).toEqual(findNearestIds(points, allowedIds, query));
    }
    const { length } = search.mock.calls;
    search.mockRestore();
    return length;
  }

  test("moves to a segment of its own points, which follows changes of the set and of the index", () => {
    const index = new IndexClass(points);
    const include = new IdSet(ids);
    expect(expectExactResults(index, { include }, ids)).toBeLessThan(queries.rows / 2);
    const isEven = (id) => id % 2 === 0;
    expect(expectExactResults(index, { include, filter: isEven }, ids.filter(isEven))).toBe(0);
    include.delete(ids[0]);
    expectExactResults(index, { include }, ids.slice(1));
    index.remove(ids.slice(1, 20));
    expectExactResults(index, { include }, ids.slice(20));
    expectExactResults(index, { include, exclude: ids.slice(20, 30) }, ids.slice(30));
    expectExactResults(index, { include }, ids.slice(20));
  });

  test("as an array follows a change of that array, and of an excluded set", () => {
    const index = new IndexClass(points);
    const include = ids.slice(0, 30);
    expect(expectExactResults(index, { include }, include)).toBeLessThan(queries.rows / 2);
    include.splice(0, 30, ...ids.slice(30));
    expectExactResults(index, { include }, include);
    expectExactResults(index, { include, exclude: new IdSet(include.slice(10)) }, include.slice(0, 10));
  });
});

test("trace() traverses the index's tree under a filter that has a subset", () => {
  const tree = new KdTree(createPoints(ROW_COUNT, 3, 1));
  const include = new IdSet([5, 50, 500]);
  for (let i = 0; i < 200; i++) tree.search([1, 2, 3], 1, { include });
  expect(tree.trace([1, 2, 3], 1, { include }).visited).toContain(0);
});
