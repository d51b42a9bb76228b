import { toRows } from "@knnkit/core";
import * as datasets from "@knnkit/datasets";
import { expect, test } from "vitest";
import { expectError } from "./expect-error";

const exported = { ...datasets };
const countLabel = (labels, label) => labels.filter((other) => other === label).length;
const computeMean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

test.each([
  ["loadIris", 150, 4, 5.1, "setosa", 50],
  ["loadWine", 178, 13, 14.23, "class_1", 71],
  ["loadBreastCancer", 569, 30, 17.99, "malignant", 212],
  ["loadDigits", 1797, 64, 0, 8, 174],
  ["loadDiabetes", 442, 10, 59, 346, 1],
  ["loadPenguins", 342, 4, 39.1, "Chinstrap", 68],
])("%s() gives a new copy of the published data", (name, rows, cols, first, label, classSize) => {
  exported[name]().points.data.fill(-1);
  const { points, labels, features } = exported[name]();
  expect([points.rows, points.cols, points.data.length, features.length]).toEqual([rows, cols, rows * cols, cols]);
  expect([points.data[0], countLabel(labels, label)]).toEqual([first, classSize]);
});

test("loadPenguinRecords() keeps missing values", () => {
  const sexes = exported.loadPenguinRecords().map(({ sex }) => sex);
  expect([sexes.length, countLabel(sexes, null)]).toEqual([344, 11]);
});

test.each(["makeUniform", "makeNormal", "makeBlobs", "makeMoons", "makeCircles"])(
  "%s() is determined by its seed",
  (name) => {
    expect(exported[name]()).toEqual(exported[name]());
    expect(exported[name]({ seed: 1 })).not.toEqual(exported[name]({ seed: 2 }));
    expectError(() => exported[name]({ samples: 5 }), { code: "unknown-option", parameter: "samples" });
  },
);

test("makeUniform() and makeNormal() have the second moment of their distribution", () => {
  const uniform = exported.makeUniform({ rows: 20_000, type: "float32" }).data;
  expect(uniform).toBeInstanceOf(Float32Array);
  expect(computeMean(uniform.map((x) => x * x))).toBeCloseTo(1 / 3, 2);
  expect(computeMean(exported.makeNormal({ rows: 20_000 }).data.map((x) => x * x))).toBeCloseTo(1, 1);
});

test("without noise, points lie on their label's shape", () => {
  const moons = exported.makeMoons({ noise: 0 });
  toRows(moons.points).forEach(([x, y], i) => {
    expect(Math.hypot(x - moons.labels[i], y - moons.labels[i] / 2)).toBeCloseTo(1, 12);
  });
  const circles = exported.makeCircles({ noise: 0, factor: 0.3 });
  toRows(circles.points).forEach(([x, y], i) => {
    expect(Math.hypot(x, y)).toBeCloseTo(circles.labels[i] ? 0.3 : 1, 12);
  });
  const blobs = exported.makeBlobs({ cols: 5, centers: 4, spread: 0 });
  expect(new Set(toRows(blobs.points).map((row, i) => `${row} ${blobs.labels[i]}`)).size).toBe(4);
});

test("trainTestSplit() uses each row once, with its label, and keeps class proportions", () => {
  const { points, labels } = exported.loadWine();
  const rows = toRows(points);
  for (let seed = 0; seed < 10; seed++) {
    const { train, test } = exported.trainTestSplit(points, labels, { testShare: 0.5, seed });
    const ids = [...train.ids, ...test.ids];
    expect(ids.toSorted((a, b) => a - b)).toEqual([...rows.keys()]);
    expect([...toRows(train.points), ...toRows(test.points)]).toEqual(ids.map((id) => rows[id]));
    expect([...train.labels, ...test.labels]).toEqual(ids.map((id) => labels[id]));
    for (const label of new Set(labels)) {
      expect(Math.abs(countLabel(test.labels, label) - countLabel(labels, label) / 2)).toBeLessThan(1);
    }
  }
});

test("trainTestSplit() keeps the copies of a row in one subset", () => {
  const points = Array.from({ length: 300 }, (_, row) => [Math.sin(row % 100), Math.cos(3 * (row % 100))]);
  const { train, test } = exported.trainTestSplit(
    points,
    points.map(([x]) => x > 0),
  );
  const [trainOriginals, testOriginals] = [train, test].map(({ ids }) => new Set(ids.map((id) => id % 100)));
  expect([trainOriginals.size, testOriginals.size, test.ids.length]).toEqual([75, 25, 75]);
  expect(trainOriginals.isDisjointFrom(testOriginals)).toBe(true);
});

test("trainTestSplit() rejects mismatched labels and an empty subset", () => {
  expectError(() => exported.trainTestSplit([[1], [2]], ["a"]), { parameter: "labels" });
  expectError(() => exported.trainTestSplit([[1], [2]], ["a", "b"], { testShare: 1 }), {
    code: "out-of-range",
    parameter: "testShare",
  });
});

const TABLE = datasets.readCsv("a,b\n5,2020-01-01");
const REQUIRED_ARGUMENTS = {
  parseDateColumn: [TABLE, 1],
  findColumn: [TABLE, 0],
  isDateColumn: [TABLE, 1],
  parseNumberColumn: [TABLE, 0],
  findNumericColumns: [TABLE],
  readCsv: ["a"],
  readIdx: [new Uint8Array()],
  readJsonLines: ["{}"],
  readNpy: [new Uint8Array()],
  streamCsv: [[]],
  streamJsonLines: [[]],
  tableToMatrix: [TABLE],
  textColumn: [TABLE, 0],
  trainTestSplit: [
    [[1], [2]],
    [0, 1],
  ],
  vectorColumn: [TABLE, 0],
  writeCsv: [[]],
};
// files.test.ts covers the asynchronous functions.
const SYNCHRONOUS_NAMES = Object.keys(exported).filter((name) => !["readTable", "streamTable"].includes(name));

test.each(SYNCHRONOUS_NAMES)("%s() rejects an unknown option", (name) => {
  expectError(() => exported[name](...(REQUIRED_ARGUMENTS[name] ?? []), { typo: 1 }), {
    code: "unknown-option",
    parameter: "typo",
  });
});
