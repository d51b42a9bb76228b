import { rowOf, sliceRows } from "@knnkit/core";
import { BallTree, createIndex, KdTree } from "@knnkit/indexes";
import { describeLayout } from "@knnkit/indexes/internal";
import { euclidean } from "@knnkit/metrics";
import { describe, expect, test } from "vitest";
import { expectExact, generatePoints, toPlainResult } from "./reference";

const TEXTBOOK_POINTS = [
  [2, 3],
  [5, 4],
  [9, 6],
  [4, 7],
  [8, 1],
  [7, 2],
];

test("nodes() of a cyclic KdTree with leafSize 1 matches the textbook example", () => {
  const tree = new KdTree(TEXTBOOK_POINTS, { split: "cyclic", leafSize: 1 });
  const nodes = tree.nodes();
  const [left, right] = nodes[0].children.map((child) => nodes[child]);
  expect([nodes[0], left, right].map(({ axis, value }) => [axis, value])).toEqual([
    [0, 7],
    [1, 4],
    [1, 2],
  ]);
  expect(right.bounds).toEqual({ min: [7, -Infinity], max: [Infinity, Infinity] });
  expect(nodes.filter(({ children }) => !children).map(({ ids }) => ids.length)).toEqual([1, 1, 1, 1, 1, 1]);
  const { ids, distances } = tree.search([3, 4.5], 1);
  expect(ids[0]).toBe(0);
  expect(distances[0]).toBeCloseTo(1.8028, 4);
});

test("KdTree splits the axis of maximum variance, and the bounds of each node contain its points", () => {
  const points = generatePoints("uniform", 500, 3, 1);
  for (let i = 0; i < 500; i++) points.data[3 * i + 1] *= 10;
  const nodes = new KdTree(points, { leafSize: 8 }).nodes();
  expect(nodes[0].axis).toBe(1);
  for (const { ids, bounds, children } of nodes) {
    if (!children) expect(ids.length).toBeLessThanOrEqual(8);
    expect(ids.every((id) => rowOf(points, id).every((x, j) => bounds.min[j] <= x && x <= bounds.max[j]))).toBe(true);
  }
});

test("a ball's radius is the distance to its farthest point", () => {
  const points = generatePoints("normal", 400, 3, 1);
  for (const { ids, center, radius } of new BallTree(points, { leafSize: 8 }).nodes().slice(1)) {
    expect(Math.max(...Array.from(ids, (id) => euclidean(center, rowOf(points, id))))).toBe(radius);
  }
});

const SORTED_GRID = {
  data: Float64Array.from({ length: 80_000 }, (_, index) => (index & 1 ? (index >> 1) % 200 : Math.floor(index / 400))),
  rows: 40_000,
  cols: 2,
};
const GEOMETRIC_SEQUENCE = { data: Float64Array.from({ length: 40_000 }, (_, i) => 1.005 ** i), rows: 40_000, cols: 1 };

describe.each([KdTree, BallTree])("%o", (Tree) => {
  test.each([
    ["a sorted grid", SORTED_GRID],
    ["a geometric sequence", GEOMETRIC_SEQUENCE],
    ...["duplicates", "constant", "clusters", "skewed", "outliers", "offset"].map((shape) => [
      shape,
      generatePoints(shape, 40_000, 3, 1),
    ]),
  ])("has a bounded depth and computes few distances on %s", (_, points) => {
    const tree = new Tree(points);
    expect(tree.nodes().reduce((maxDepth, { depth }) => Math.max(maxDepth, depth), 0)).toBeLessThan(60);
    for (const id of [7, 20_001, 39_998])
      expect(tree.trace(rowOf(points, id), 5).distanceCount).toBeLessThan(points.rows / 16);
    // The batch is large enough to be sorted by leaf.
    const batch = tree.searchBatch(sliceRows(points, 0, 600), 5);
    expect(batch.at(599)).toEqual(tree.search(rowOf(points, 599), 5));
    expectExact(tree, points, sliceRows(points, 100, 102), 5);
  });

  test("trace() lists the leaves that hold the neighbors, and few others", () => {
    const tree = new Tree(generatePoints("uniform", 2000, 2, 1));
    tree.add([[0.5, 0.5]]);
    const { ids, visited } = tree.trace([0.5, 0.5], 3);
    const nodes = tree.nodes();
    const visitedIds = visited.filter((i) => !nodes[i].children).flatMap((i) => [...nodes[i].ids]);
    expect(ids[0]).toBe(2000);
    expect(visitedIds).toEqual(expect.arrayContaining([...ids]));
    expect(visitedIds.length).toBeLessThan(300);
  });

  test("describeLayout() reports the tree and its leaf size", () => {
    const type = Tree === KdTree ? "kd-tree" : "ball-tree";
    expect(describeLayout(new Tree(TEXTBOOK_POINTS, { leafSize: 2 }))).toMatchObject([{ type, leafSize: 2, size: 6 }]);
  });

  test("trace() and nodes() reject unknown options", () => {
    const tree = new Tree(TEXTBOOK_POINTS);
    expect(() => tree.trace([0, 0], 1, { depth: 1 })).toThrow(expect.objectContaining({ code: "unknown-option" }));
    expect(() => tree.nodes({ depth: 1 })).toThrow(expect.objectContaining({ code: "unknown-option" }));
  });

  test("a callback can neither update the index nor make trace() or nodes() rebuild it", () => {
    const tree = new Tree(generatePoints("uniform", 200, 2, 1));
    const error = expect.objectContaining({ code: "mutation-in-callback" });
    expect(() => tree.trace([0, 0], 1, { filter: () => tree.add([[1, 1]]) })).toThrow(error);
    expect(() => tree.trace([0, 0], 1, { filter: (id) => tree.remove(id) })).toThrow(error);
    expect(tree.search([0, 0], 1, { filter: () => tree.nodes().length > 0 }).ids).toHaveLength(1);
    tree.remove(7);
    expect(() => tree.search([0, 0], 1, { filter: () => tree.nodes() })).toThrow(error);
    expect(() => tree.search([0, 0], 1, { filter: () => tree.trace([0, 0], 1) })).toThrow(error);
    expect(tree.nodes()[0].ids).toHaveLength(199);
  });

  // With a leaf size of 1, every point is a split value, a bound or a center. Mahalanobis centers on the first point.
  test.each(["euclidean", "mahalanobis"])("toBytes() holds no coordinate of a removed point with %s", (metric) => {
    const points = generatePoints("normal", 100, 2, 1);
    const tree = new Tree(points, { metric, leafSize: 1 });
    const findCoordinates = () => {
      const bytes = Buffer.from(tree.toBytes());
      return [0, 7]
        .flatMap((id) => [...rowOf(points, id)])
        .map((x) => bytes.includes(Buffer.from(Float64Array.of(x).buffer)));
    };
    expect(findCoordinates()).toEqual([true, true, true, true]);
    tree.remove([0, 7]);
    expect(findCoordinates()).toEqual([false, false, false, false]);
  });

  test("is exact on float32 rows for float64 queries between their values", () => {
    const points = generatePoints("offset", 3000, 7, 1, Float32Array);
    const queries = generatePoints("offset", 9, 7, 2);
    expectExact(new Tree(points), points, { ...queries, data: queries.data.map((x) => x + 0.3) }, 12);
  });
});

test("BallTree calls a custom metric for a small fraction of the points", () => {
  let callCount = 0;
  const metric = (a, b) => ++callCount && Math.abs(a[0] - b[0]) + Math.abs(a[1] - b[1]);
  const tree = new BallTree(generatePoints("uniform", 5000, 2, 1), { metric });
  callCount = 0;
  tree.search([0.5, 0.5], 5);
  expect(callCount).toBeLessThan(400);
});

test.each([
  ["a squared distance", (a, b) => (a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2],
  ["an asymmetric distance", (a, b) => Math.max(a[0] - b[0], 9 * (b[0] - a[0])) + Math.abs(a[1] - b[1])],
  ["a negative distance", (a, b) => -a[0] * b[0] - a[1] * b[1]],
])("BallTree is exact for %s, by scanning", (_, metric) => {
  const points = generatePoints("normal", 2000, 2, 1);
  const tree = new BallTree(points, { metric });
  expectExact(tree, points, generatePoints("normal", 20, 2, 2), 5);
  expect(() => tree.nodes()).toThrow(expect.objectContaining({ code: "unsupported-option", parameter: "metric" }));
});

test("search() with a short include list computes only the distances of its ids", () => {
  let callCount = 0;
  const metric = (a, b) => ++callCount && Math.abs(a[0] - b[0]);
  const tree = new BallTree(
    Array.from({ length: 2000 }, (_, id) => [(7 * id) % 2000]),
    { metric },
  );
  callCount = 0;
  expect(toPlainResult(tree.search([0], 2, { include: [100, 200, 300] }))).toEqual({
    ids: [300, 100],
    distances: [100, 700],
  });
  expect(callCount).toBe(3);
});

test("BallTree rejects a metric that returns a promise", () => {
  expect(() => new BallTree(TEXTBOOK_POINTS, { metric: async () => 1 })).toThrow(
    expect.objectContaining({ code: "async-callback", name: "TypeError" }),
  );
});

test.each([
  ["uniform", 3, "euclidean", "KdTree", "3 dimensions"],

  ["lowRank", 9, "manhattan", "KdTree", "sampled"],
  ["normal", 32, "euclidean", "BruteForce", "sampled"],
  ["normal", 100, "cosine", "BruteForce", "100 dimensions"],
  ["binary", 3, "hamming", "BruteForce", "hamming"],
])(
  "createIndex() on %s data in %s dimensions by %s chooses %s, and reports the reason",
  (shape, cols, metric, kind, reason) => {
    const index = createIndex(generatePoints(shape, 6000, cols, 1), { metric });
    expect([index.kind, index.reason]).toEqual([kind, expect.stringContaining(reason)]);
  },
);
