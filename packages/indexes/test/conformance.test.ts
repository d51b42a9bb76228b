import { sliceRows, toRows } from "@knnkit/core";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { INDEXES, METRICS } from "./indexes";
import { expectErrorFields, expectExact, generatePoints, SHAPES, scanExactly, toPlainResult } from "./reference";

const TYPES = [Float64Array, Float64Array, Float64Array, Float32Array, Uint8Array, Int8Array, Int16Array, Uint32Array];
const RUNS = Number(process.env.KNNKIT_RUNS ?? 25);

const problems = fc.record({
  shape: fc.constantFrom(...Object.keys(SHAPES)),
  queryShape: fc.option(fc.constantFrom(...Object.keys(SHAPES)), { freq: 2 }),
  Type: fc.constantFrom(...TYPES),
  rows: fc.oneof(fc.integer({ min: 2, max: 40 }), fc.integer({ min: 200, max: 700 })),
  cols: fc.oneof(fc.integer({ min: 1, max: 9 }), fc.constantFrom(16, 33, 50, 67)),
  k: fc.oneof(fc.integer({ min: 1, max: 13 }), fc.constantFrom(30, 150, 1000)),
  seed: fc.nat(),
});

/** Wraps any values into latitudes and longitudes. */
function toCoordinates({ data, rows }) {
  return { data: data.map((value, i) => (value * 7) % (i % 2 ? 120 : 90)), rows, cols: 2 };
}

function generateProblem({ shape, queryShape, Type, rows, cols, seed }, metricName) {
  const isSlow = /minkowski|mahalanobis|caller/.test(metricName);
  const dimension = metricName === "haversine" ? 2 : isSlow ? Math.min(cols, 9) : cols;
  const mapToDomain = metricName === "haversine" ? toCoordinates : (matrix) => matrix;
  const points = mapToDomain(generatePoints(shape, rows, dimension, seed, Type));
  const queries = mapToDomain(generatePoints(queryShape ?? shape, 7, dimension, seed + 1));
  queries.data.set(sliceRows(points, 0, 2).data);
  return { points, queries };
}

describe.each(INDEXES)("$name", ({ create, refuses }) => {
  test.each(Object.keys(METRICS).filter((name) => !refuses.includes(name)))(
    "returns the results of a float64 scan, by %s",
    (metricName) => {
      const property = fc.property(problems, (problem) => {
        const { k, seed } = problem;
        const { points, queries } = generateProblem(problem, metricName);
        const index = create(points, { metric: METRICS[metricName] });
        const rows = toRows(points);
        const query = toRows(queries)[seed % 7];
        const all = scanExactly(rows, index.metric, query);
        // A radius on which a point lies exactly.
        const radius = all.distances[Math.min(k, rows.length - 1)];
        const filter = (id) => id % 3 === seed % 3;

        expectExact(index, points, queries, k);
        expectExact(index, points, queries, k, { filter });
        expectExact(index, points, queries, k + 3, { maxDistance: radius });
        const inside = scanExactly(rows, index.metric, query, { maxDistance: radius });
        expect(toPlainResult(index.within(query, radius))).toEqual(inside);
        expect(toPlainResult(index.withinBatch(queries, radius).at(seed % 7))).toEqual(inside);
        expect(index.countWithin(query, radius, { filter })).toBe(inside.ids.filter(filter).length);

        if (rows.length > 350) return;
        const graph = index.neighborGraph(Math.min(k, 30));
        for (const id of [0, seed % rows.length, rows.length - 1]) {
          const others = scanExactly(rows, index.metric, rows[id], {
            k: Math.min(k, 30),
            filter: (other) => other !== id,
          });
          expect(toPlainResult(graph.at(id))).toEqual(others);
        }
      });
      fc.assert(property, { seed: RUNS, numRuns: RUNS, endOnFailure: true });
    },
  );

  test.each(["euclidean", "manhattan", "cosine"])(
    "stays exact where squares underflow and overflow, by %s",
    (metric) => {
      for (const factor of [1e-320, 1e-200, 1e-160, 1e-100, 1e100, 1e155, 1e200, 1e307]) {
        const [points, queries] = [300, 6].map((rows) => generatePoints("normal", rows, 5, rows));
        for (const { data } of [points, queries]) data.set(data.map((value) => value * factor));
        expectExact(create(points, { metric }), points, queries, 4);
      }
    },
  );

  test("rejects the metrics that it does not support", () => {
    for (const name of Object.keys(METRICS)) {
      const build = () => create(generatePoints("uniform", 9, 2, 1), { metric: METRICS[name] });
      if (refuses.includes(name)) expectErrorFields(build, { parameter: "metric" });
      else expect(build).not.toThrow();
    }
  });
});
