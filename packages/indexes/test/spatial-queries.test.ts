import { createRandom } from "@knnkit/core";
import { BallTree, BruteForce, KdTree, SparseIndex } from "@knnkit/indexes";
import { chebyshev, cosine, euclidean, manhattan } from "@knnkit/metrics";
import { describe, expect, test } from "vitest";

const METRICS = { chebyshev, cosine, euclidean, manhattan };

/** Points on a coarse grid, so that many tie or lie on a box's side, with a run of copies. */
function createPoints(count, dimension, seed, Type = Float64Array) {
  const random = createRandom(seed);
  return Array.from({ length: count }, (_, id) =>
    Type.from({ length: dimension }, () => (id % 9 ? 1 + random.integer(24) : 5)),
  );
}

/** Builds an index with or without later updates, and lists its [id, point] entries. */
function createIndex(Index, points, options, isUpdated) {
  const index = new Index(isUpdated ? points.slice(0, -60) : points, options);
  if (!isUpdated) return { index, entries: [...points.entries()] };
  index.add(points.slice(-60, -5));
  index.add(points.slice(-5));
  index.remove([...points.keys()].filter((id) => id % 7 === 0));
  return { index, entries: [...points.entries()].filter(([id]) => id % 7 !== 0) };
}

const sortByDistance = (entries, query) =>
  entries.map(([id, point]) => ({ id, distance: euclidean(query, point) })).sort((a, b) => a.distance - b.distance);

describe.each([false, true])("with updates: %s", (isUpdated) => {
  test.each([
    [1, "euclidean", Float64Array],
    [2, "euclidean", Float32Array],
    [3, "manhattan", Uint8Array],
    [3, "cosine", Float64Array],
    [33, "euclidean", Int8Array],
  ])("withinBox() agrees with a scan in %i dimensions by %s", (dimension, metric, Type) => {
    const { index, entries } = createIndex(KdTree, createPoints(5000, dimension, 1, Type), { metric }, isUpdated);
    const random = createRandom(2);
    for (let trial = 0; trial < 20; trial++) {
      const isBounded = Array.from({ length: dimension }, () => random.uniform() < Math.min(0.8, 2 / dimension));
      const min = isBounded.map((bounded) => (bounded ? random.integer(16) : -Infinity));
      const max = min.map((low) => (low > -Infinity ? low + random.integer(16) : Infinity));
      const expected = entries.filter(([, point]) => point.every((value, j) => value >= min[j] && value <= max[j]));
      expect([...index.withinBox(min, max)]).toEqual(expected.map(([id]) => id));
    }
  });

  test.each([
    [KdTree, 2, "euclidean", 2],
    [KdTree, 2, "euclidean", Infinity],
    [KdTree, 3, "manhattan", 4],
    [KdTree, 4, "chebyshev", 0],
    [KdTree, 3, "cosine", 0.001],
    [BallTree, 2, "euclidean", 1],
    [BruteForce, 8, "euclidean", 14],
  ])("pairsWithin() agrees with a scan: %o, %i dimensions, %s, radius %d", (Index, dimension, metric, radius) => {
    const { index, entries } = createIndex(Index, createPoints(450, dimension, 3), { metric }, isUpdated);
    const expected = entries
      .flatMap(([left, a], i) => entries.slice(i + 1).map(([right, b]) => [left, right, METRICS[metric](a, b)]))
      .filter(([, , distance]) => distance <= radius);
    const { left, right, distances } = index.pairsWithin(radius);
    expect(expected.length).toBeGreaterThan(500);
    expect(Array.from(left, (id, i) => [id, right[i], distances[i]]).join(" ")).toBe(expected.join(" "));
  });

  test.each([KdTree, BallTree, BruteForce, SparseIndex])(
    "iterateNearest() of %o yields every point in order",
    (Index) => {
      const { index, entries } = createIndex(Index, createPoints(400, 2, 4), {}, isUpdated);
      const [query, expected] = [[5, 6], sortByDistance(entries, [5, 6])];
      const iterator = index.iterateNearest(query);
      query[0] = 100;
      expect([...iterator]).toEqual(expected);
      expect([...index.iterateNearest([5, 6], { maxDistance: 4 })]).toEqual(
        expected.filter(({ distance }) => distance <= 4),
      );
    },
  );
});

test("withinBox() with haversine crosses the antimeridian, and matches longitudes modulo 360", () => {
  const random = createRandom(5);
  const points = Array.from({ length: 4000 }, () => [random.integer(181) - 90, random.integer(721) - 360]);
  const index = new KdTree(points, { metric: "haversine" });
  const normalize = (degrees) => ((degrees % 360) + 360) % 360;
  for (let trial = 0; trial < 60; trial++) {
    const [south, west, east] = [random.integer(181) - 100, random.integer(360) - 180, random.integer(360) - 180];
    const north = south + random.integer(120);
    const isInside = ([latitude, longitude]) =>
      latitude >= south && latitude <= north && normalize(longitude - west) <= normalize(east - west);
    expect([...index.withinBox([south, west], [north, east])]).toEqual(
      [...points.keys()].filter((id) => isInside(points[id])),
    );
  }
  expect(index.withinBox([-90, -180], [90, 180])).toHaveLength(4000);
});

test.each([
  [[0], [1, 1], "dimension-mismatch"],
  [[0, NaN], [1, 1], "out-of-range"],
  [[0, 2], [1, 1], "out-of-range"],
  [[0, 0], undefined, "invalid-type"],
])("withinBox() refuses %o to %o", (min, max, code) => {
  expect(() => new KdTree([[0, 0]]).withinBox(min, max)).toThrow(expect.objectContaining({ code }));
});

test("iterateNearest() skips points that are removed before their turn, and validates at once", () => {
  const index = new KdTree(Array.from({ length: 200 }, (_, id) => [id]));
  const ids = [];
  for (const { id } of index.iterateNearest([0])) {
    ids.push(id);
    index.remove([id, id + 1]);
  }
  expect(ids).toEqual(Array.from({ length: 100 }, (_, i) => 2 * i));
  expect(() => index.iterateNearest([NaN])).toThrow(expect.objectContaining({ code: "out-of-range" }));
});

test("a query that is repeated between removals and additions stays exact", () => {
  const random = createRandom(6);
  const points = createPoints(600, 2, 7);
  const [index, live] = [new KdTree(points), new Map(points.entries())];
  let query = [12, 12];
  while (live.size > 0) {
    if (random.uniform() < 0.02) query = [random.integer(24), 3];
    if (random.uniform() < 0.02) live.set(index.add([query]), query);
    const [k, maxDistance] = [1 + random.integer(4), random.uniform() < 0.2 ? 6 : undefined];
    const nearest = sortByDistance([...live], query).slice(0, k);
    const expected = nearest.filter(({ distance }) => distance <= (maxDistance ?? Infinity));
    const { ids, distances } = index.search(query, k, { maxDistance });
    expect(Array.from(ids, (id, i) => ({ id, distance: distances[i] }))).toEqual(expected);
    index.remove(nearest.at(-1).id);
    live.delete(nearest.at(-1).id);
  }
});

test("finding and removing the nearest point to one query computes a linear number of distances", () => {
  let distanceCount = 0;
  const metric = (a, b) => {
    distanceCount++;
    return Math.hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]);
  };
  const [small, large] = [400, 4000].map((count) => {
    const { uniform } = createRandom(8);
    const index = new BruteForce(
      Array.from({ length: count }, () => [uniform(), uniform(), uniform()]),
      { metric },
    );
    distanceCount = 0;
    while (index.size > 0) index.remove(index.search([0.5, 0.5, 0.5], 1).ids[0]);
    return distanceCount;
  });
  expect(large / small).toBeLessThan(15);
});
