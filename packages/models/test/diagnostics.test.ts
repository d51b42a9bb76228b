import { toRows, toSparse } from "@knnkit/core";
import { loadWine, makeUniform } from "@knnkit/datasets";
import {
  cubeEdge,
  decisionGrid,
  distanceContrast,
  dominantColumns,
  intrinsicDimension,
  KernelDensity,
  KnnClassifier,
  LocalOutlierFactor,
} from "@knnkit/models";
import { StandardScaler } from "@knnkit/preprocess";
import { expect, test } from "vitest";
import { matchError } from "./match-error";

const toColumn = (...values) => values.map((value) => [value]);

test("distanceContrast() is the median of (max − min) / min, and skips equal points", () => {
  // From 0: (10 − 1) / 1. From 1: (9 − 1) / 1. From 10: (10 − 9) / 9.
  expect(distanceContrast(toColumn(0, 1, 10))).toBe(8);
  expect(distanceContrast(toSparse(toColumn(0, 0, 0, 1, 10)))).toBe(9);
  expect(distanceContrast(toColumn(3, 3))).toBe(0);
  expect(distanceContrast(makeUniform({ rows: 300, cols: 2 }))).toBeGreaterThan(10);
  expect(distanceContrast(makeUniform({ rows: 300, cols: 1000 }))).toBeLessThan(0.2);
});

test("cubeEdge() of 1% of a 10-dimensional cube is 0.631", () => {
  expect(cubeEdge(0.01, 10)).toBeCloseTo(0.631, 3);
  expect(() => cubeEdge(2, 10)).toThrow(matchError("out-of-range", { parameter: "share" }));
});

test.each([1, 2, 3])("intrinsicDimension() of a %d-dimensional torus is its dimension", (cols) => {
  const manifoldPoints = toRows(makeUniform({ rows: 3000, cols })).map((row) =>
    row.flatMap((x) => [Math.sin(2 * Math.PI * x), Math.cos(2 * Math.PI * x)]),
  );
  expect(intrinsicDimension(manifoldPoints) / cols).toBeCloseTo(1, 1);
});

test("dominantColumns() reports proline in the wine data, and nothing after scaling", () => {
  const { points, features } = loadWine();
  const [dominantColumn] = dominantColumns(points);
  expect([features[dominantColumn.column], dominantColumn.share]).toEqual(["proline", expect.closeTo(0.998, 3)]);
  expect(dominantColumns(new StandardScaler().fitTransform(points))).toEqual([]);
  expect(dominantColumns(toColumn(1, 1))).toEqual([]);
});

test("decisionGrid() predicts at the cells' centers, row after row", () => {
  const model = new KnnClassifier({ k: 1 }).fit(
    [
      [0, 0],
      [6, 0],
      [0, 14],
    ],
    [..."abc"],
  );
  expect(decisionGrid(model, { x: [0, 8], y: [0, 12], width: 4, height: 2 })).toEqual({
    width: 4,
    height: 2,
    xs: Float64Array.of(1, 3, 5, 7),
    ys: Float64Array.of(3, 9),
    predictions: [..."aabbcccc"],
  });
  expect(() => decisionGrid(model, { x: [1, 0], y: [0, 1] })).toThrow("x[1] must be a finite number of at least 1");
});

test("KernelDensity stays finite for a distant query, and its samples have its variance", () => {
  const model = new KernelDensity({ bandwidth: 2 }).fit(toColumn(-3, 3));
  expect(model.logDensity([[2003]])[0]).toBeCloseTo(-500_000 - Math.log(4 * Math.sqrt(2 * Math.PI)), 6);
  expect(model.density([[0]])[0]).toBeCloseTo(Math.exp(-9 / 8) / Math.sqrt(8 * Math.PI), 12);
  expect(model.sample(20_000).data.reduce((sum, x) => sum + x * x, 0) / 20_000).toBeCloseTo(9 + 4, 0);
  expect(() => new KernelDensity().fit(toColumn(1, 1))).toThrow(matchError("out-of-range", { parameter: "bandwidth" }));
});

test.each([1e-30, 1, 1e30])("LocalOutlierFactor finds an outlier at the scale %d, beside identical points", (scale) => {
  const points = toColumn(...[0, 0, 0, 0, 50, 51, 52, 53, 70].map((value) => value * scale));
  expect(new LocalOutlierFactor({ k: 2 }).fit(points).outliers).toEqual(points.map((_, row) => row === 8));
});
