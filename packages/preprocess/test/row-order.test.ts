import { createRandom, toSparse } from "@knnkit/core";
import * as preprocess from "@knnkit/preprocess";
import { describe, expect, test } from "vitest";
import { expectError } from "./expect-error";

const transformers = { ...preprocess };
const ROW_COUNT = 300;

/** Discrete data with many ties, in a step of 0.1, which float64 sums round. */
function createInputs(random) {
  const createRows = (createRow) => Array.from({ length: ROW_COUNT }, createRow);
  const points = createRows(() => Array.from({ length: 6 }, () => 0.1 * random.integer(4)));
  const cells = createRows(() => [`c${random.integer(150)}`, random.integer(3)]);
  return {
    points,
    duplicateColumns: points.map((row) => [...row, ...row]),
    incomplete: points.map((row) => row.map((value) => (random.integer(5) ? value : NaN))),
    cells,
    records: points.map(([x, y], row) => (row % 2 ? { x, y, c: cells[row][0] } : { c: cells[row][0], x: `${x}` })),
    texts: createRows(() => Array.from({ length: 4 }, () => `w${random.integer(300)}`).join(" ")),
    labels: points.map(([x]) => (x > 0.15 && random.integer(4) ? 2 : random.integer(2))),
  };
}

const CASES = [
  ["StandardScaler", {}, "points"],
  ["MinMaxScaler", {}, "points"],
  ["RobustScaler", {}, "points"],
  ["RankScaler", { sample: 50 }, "points"],
  ["Normalizer", {}, "points"],
  ["Pca", { components: 3, whiten: true }, "points"],
  ["SelectBest", { count: 3 }, "points"],
  ["SelectBest", { count: 3, task: "regression" }, "points"],
  ["SelectBest", { count: 3, score: "chiSquare" }, "duplicateColumns"],
  ["SelectByL1", { penalty: 0.001 }, "duplicateColumns"],
  ["SelectByL1", { penalty: 0.001, task: "regression" }, "duplicateColumns"],
  ["SimpleImputer", {}, "incomplete"],
  ["SimpleImputer", { strategy: "mode" }, "incomplete"],
  ["KnnImputer", {}, "incomplete"],
  ["KnnImputer", { weights: "distance" }, "incomplete"],
  ["OneHotEncoder", { maxCategories: 20 }, "cells"],
  ["TargetEncoder", {}, "cells"],
  ["TableEncoder", { impute: "mean" }, "records"],
  ["BagOfWords", { maxTerms: 30 }, "texts"],
  ["TfIdf", { maxTerms: 30 }, "texts"],
];

test("CASES includes every transformer", () => {
  const classNames = Object.keys(transformers).filter((name) => transformers[name].prototype?.fit);
  expect(new Set(CASES.map(([name]) => name))).toEqual(new Set(classNames));
});

describe.each(CASES)("%s %j", (name, options, inputName) => {
  test.each([1, 2])("fit() gives the same bits for permuted rows, seed %d", (seed) => {
    const random = createRandom(seed);
    const { [inputName]: input, labels } = createInputs(random);
    const order = [...random.permutation(ROW_COUNT)];
    const [permutedInput, permutedLabels] = [input, labels].map((rows) => order.map((row) => rows[row]));
    const expected = new transformers[name](options).fit(input, labels).transform(input);
    const permuted = new transformers[name](options).fit(permutedInput, permutedLabels);
    expect(permuted.transform(input)).toEqual(expected);
    expect(transformers[name].fromBytes(permuted.toBytes()).transform(input)).toEqual(expected);
  });

  test("every method rejects an unknown option", () => {
    const { [inputName]: input, labels } = createInputs(createRandom());
    const fitted = new transformers[name](options).fit(input, labels);
    const unknown = { sampleWeights: [] };
    const calls = [
      () => new transformers[name](unknown),
      () => fitted.fit(input, labels, unknown),
      () => fitted.fitTransform(input, labels, unknown),
      () => fitted.transform(input, unknown),
    ];
    if (!fitted.isSupervised) calls.push(() => fitted.fit(input, unknown));
    if (fitted.inverseTransform) calls.push(() => fitted.inverseTransform(input, unknown));
    for (const call of calls) expectError(call, { code: "unknown-option", parameter: "sampleWeights" });
  });
});

test.each([Float64Array, Float32Array, Uint8Array])("large %o input gives the same bits in reverse order", (Type) => {
  const random = createRandom();
  const rows = Array.from({ length: 6001 }, () => Type.from([0, 0, 200], (offset) => offset + 1.1 * random.integer(9)));
  for (const Transformer of [transformers.StandardScaler, transformers.Pca]) {
    const [forward, reversed] = [rows, rows.toReversed()].map((input) => new Transformer().fit(input));
    expect(reversed.transform(rows.slice(0, 20))).toEqual(forward.transform(rows.slice(0, 20)));
  }
});

test("Pca gives the same bits for integers in reverse order", () => {
  const random = createRandom();
  const rows = Array.from({ length: 1001 }, () => [2, 30, 2000].map((bound) => random.integer(bound)));
  const [forward, reversed] = [rows, rows.toReversed()].map((input) => new transformers.Pca().fit(input));
  expect(reversed.transform(rows)).toEqual(forward.transform(rows));
});

test("SelectBest breaks ties between sparse columns by index, in any row order", () => {
  const labels = Array.from({ length: 21 }, (_, row) => row % 3);
  const rows = labels.map((label) => [0, 1, 2].map((column) => Number(column === label)));
  for (let seed = 0; seed < 5; seed++) {
    const order = [...createRandom(seed).permutation(rows.length)];
    const [points, classes] = [rows, labels].map((values) => order.map((row) => values[row]));
    expect([...new transformers.SelectBest({ count: 1 }).fit(toSparse(points), classes).selected]).toEqual([0]);
  }
});

test("SelectBest does not take a row's copies for its neighbors", () => {
  const random = createRandom();
  const rows = Array.from({ length: 200 }, () => [random.normal(), random.normal(), random.integer(2)]);
  const labels = rows.map((row) => (random.integer(10) ? row[2] : 1 - row[2]));
  const [points, classes] = [rows, labels].map((values) => Array(5).fill(values).flat());
  expect([...new transformers.SelectBest({ count: 1 }).fit(points, classes).selected]).toEqual([2]);
});
