import { createRandom, toRows } from "@knnkit/core";
import {
  bitHamming,
  brayCurtis,
  canberra,
  chebyshev,
  cosine,
  euclidean,
  haversine,
  jaccard,
  mahalanobis,
  manhattan,
  minkowski,
  nanEuclidean,
  pairwise,
} from "@knnkit/metrics";
import { resolveMetric } from "@knnkit/metrics/internal";
import { describe, expect, test } from "vitest";
import cases from "./fixtures/scipy.json";

const decodeNaN = (rows) => rows.map((row) => row.map((value) => value ?? Number.NaN));
const errorWith = (fields) => expect.objectContaining(fields);

test.each(cases)("$metric gives SciPy's or scikit-learn's distances", ({ metric, p, a, b, distances }) => {
  const { data, rows, cols } = pairwise(decodeNaN(a), decodeNaN(b), { metric: p ? minkowski(p) : metric });
  expect([rows, cols]).toEqual([a.length, b.length]);
  for (const [index, expected] of distances.entries()) {
    expect(Math.abs(data[index] - expected)).toBeLessThanOrEqual(1e-10 * Math.abs(expected) + 1e-15);
  }
});

test.each(["euclidean", "manhattan", "chebyshev", "cosine", "hamming", "jaccard", "innerProduct"])(
  "pairwise() has the bits of %s, at every width and across panels",
  (name) => {
    const random = createRandom(1);
    for (const [rows, cols] of [
      [7, 1],
      [5, 2],
      [6, 3],
      [9, 17],
      [8, 1],
      [14, 6],
      [11, 9001],
    ]) {
      const value = (_, index) =>
        index < cols || random.uniform() < 0.3 ? 0 : random.normal() * 10 ** random.integer(9);
      const points = { data: Float64Array.from({ length: rows * cols }, value), rows, cols };
      const expected = toRows(points).map((a, _, all) => all.map((b) => resolveMetric(name, points)(a, b)));
      expect(toRows(pairwise(points, points, { metric: name }))).toEqual(expected);
    }
  },
);

test("pairwise() accepts a custom metric, and rejects a result that is not a number", () => {
  expect(toRows(pairwise([[1], [2]], [[10]], { metric: (a, b) => b[0] - a[0] }))).toEqual([[9], [8]]);
  expect(() => pairwise([[1]], [[1]], { metric: () => "1" })).toThrow(
    errorWith({ code: "invalid-type", parameter: "metric" }),
  );
});

test("minkowski() is the named metrics at p = 1, 2 and ∞, and does not overflow at large p", () => {
  expect([1, 2, Infinity].map(minkowski)).toEqual([manhattan, euclidean, chebyshev]);
  expect(minkowski(400)([0, 0], [900, 900])).toBeCloseTo(900 * 2 ** (1 / 400), 10);
  expect(() => minkowski(0.5)).toThrow(errorWith({ code: "out-of-range", parameter: "p" }));
});

describe("cosine()", () => {
  test.each([1e-300, 1e-90, 1, 1e90, 1e300])("does not depend on a scale of %s", (scale) => {
    const vector = [0.1 * scale, 0.7 * scale, 0];
    expect(cosine(vector, vector)).toBe(0);
    expect(cosine([3 * scale, 4 * scale], [scale, 0])).toBeCloseTo(0.4, 14);
    expect(cosine([scale, 0], [-1, 0])).toBe(2);
  });

  test("returns 1 for a zero vector", () => {
    expect([cosine([0, 0], [1, 2]), cosine([0, 0], [0, 0])]).toEqual([1, 1]);
  });
});

test("mahalanobis() does not depend on units, and ignores a constant column", () => {
  const metric = mahalanobis({
    covariance: [
      [1e20, 0, 0],
      [0, 1e-20, 0],
      [0, 0, 0],
    ],
  });
  expect(metric([3e10, 4e-10, 1], [0, 0, 2])).toBeCloseTo(5, 12);
  expect(() => metric([1], [2])).toThrow(errorWith({ code: "dimension-mismatch" }));
});

test("jaccard() returns 0 for two empty sets", () => {
  expect(jaccard([0, 0], [0, 0])).toBe(0);
});

test("haversine() returns half the circumference for antipodes, and rejects a latitude above 90", () => {
  expect(haversine([0, 0], [0, 180])).toBeCloseTo(Math.PI * 6371.0088, 8);
  expect(() => haversine([151, -33], [0, 0])).toThrow(errorWith({ code: "out-of-range", parameter: "a", column: 0 }));
});

test("a metric rejects invalid vectors and names the parameter", () => {
  expect(() => euclidean([1, 2], [1])).toThrow(errorWith({ code: "dimension-mismatch", parameter: "b" }));
  expect(() => chebyshev([1, Number.NaN], [1, 2])).toThrow(errorWith({ parameter: "a", column: 1 }));
  expect(() => manhattan([1], ["2"])).toThrow(TypeError);
});

test.each([
  ["minkowski", () => minkowski(2, { weights: [1, 2] })],
  ["euclidean", () => euclidean([0], [1], { weights: [1] })],
  ["mahalanobis", () => mahalanobis({ covariance: [[1]], weights: [1] })],
  ["pairwise", () => pairwise([[0]], [[1]], { weights: [1] })],
])("%s() rejects an unknown option", (_, call) => {
  expect(call).toThrow(errorWith({ code: "unknown-option", parameter: "weights" }));
});

test("pairwise() rejects a metric that returns a promise", () => {
  const call = () => pairwise([[0]], [[1]], { metric: async () => 1 });
  expect(call).toThrow(errorWith({ name: "TypeError", code: "async-callback" }));
});

test("bitHamming() counts the unequal bits of every byte", () => {
  for (let byte = 0; byte < 256; byte++) {
    expect(bitHamming(Uint8Array.of(byte, 1), [0xa5, 1])).toBe((byte ^ 0xa5).toString(2).replaceAll("0", "").length);
  }
});

test.each([256, -1, 0.5])("bitHamming rejects the coordinate %d", (value) => {
  const call = () => pairwise([[0, 0]], [[1, value]], { metric: "bitHamming" });
  expect(call).toThrow(errorWith({ code: "out-of-range", parameter: "b", row: 0, column: 1 }));
});

test.each([1e-320, 1, 5e307])("canberra() and brayCurtis() do not depend on a scale of %s", (scale) => {
  const [a, b] = [
    [3 * scale, 0, 2 * scale],
    [scale, 0, -2 * scale],
  ];
  expect(canberra(a, b)).toBeCloseTo(1.5, 14);
  expect(brayCurtis(a, b)).toBeCloseTo(6 / 4, 14);
});

test("brayCurtis() returns 0 for zero vectors and Infinity for opposite ones", () => {
  expect([brayCurtis([0, 0], [0, 0]), brayCurtis([1, -2], [-1, 2])]).toEqual([0, Infinity]);
});

test("nanEuclidean() rescales by the present coordinates, and only it accepts NaN", () => {
  expect(nanEuclidean([3, NaN, NaN, 6], [1, NaN, 4, 5])).toBe(Math.sqrt((4 / 2) * (4 + 1)));
  expect(nanEuclidean([NaN, 1], [1, NaN])).toBe(Infinity);
  expect(nanEuclidean([0.1, 0.7], [3, 4])).toBe(euclidean([0.1, 0.7], [3, 4]));
  expect(() => nanEuclidean([Infinity], [1])).toThrow(errorWith({ parameter: "a", column: 0 }));
  expect(() => pairwise([[NaN]], [[1]], { metric: "canberra" })).toThrow(errorWith({ parameter: "a", row: 0 }));
});
