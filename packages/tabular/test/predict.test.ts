import { readCsv } from "@knnkit/datasets";
import { WorkerPool } from "@knnkit/indexes/parallel";
import { trainTableModel } from "@knnkit/tabular";
import { expect, test } from "vitest";
import { createRows, expectError, FIXED_OPTIONS, FRUIT_OPTIONS, FRUIT_RECORDS } from "./records";

const model = await trainTableModel(FRUIT_RECORDS, FRUIT_OPTIONS);
const QUERY = { grams: 165, skin: "smooth", picked: "2024-09-04" };
const TOTAL_WEIGHT = 1 / 30 + 1 / 40 + 1 / 42;
const EXPECTED_PREDICTION = {
  prediction: "apple",
  probabilities: [
    { label: "apple", probability: expect.closeTo((1 / 30 + 1 / 42) / TOTAL_WEIGHT, 6) },
    { label: "orange", probability: expect.closeTo(1 / 40 / TOTAL_WEIGHT, 6) },
  ],
  warnings: [],
};

test.each([
  ["typed cells", [{ ...QUERY, picked: new Date("2024-09-04") }]],
  ["the strings of a form", [{ grams: " 165,0 ", skin: "Smooth", picked: "4 Sep 2024" }]],
  ["other column names and order", [{ Picked: "2024/09/04", extra: { id: 1 }, SKIN: "smooth", Grams: 165n }]],
  ["a table without a header", readCsv("165,smooth,2024-09-04")],
])("predict() returns the weighted vote for %s", (_, records) => {
  expect(model.predict(records)).toEqual([EXPECTED_PREDICTION]);
});

test("predictAsync() on a WorkerPool agrees with predict()", async () => {
  await using pool = new WorkerPool({ workers: 1 });
  expect(await model.predictAsync(FRUIT_RECORDS, { pool })).toEqual(model.predict(FRUIT_RECORDS));
  expect([model.predict([]), await model.predictAsync([])]).toEqual([[], []]);
});

test("explain() lists each neighbor with its share of the vote", () => {
  const neighbors = [
    [3, "apple", 30],
    [4, "orange", 40],
    [2, "apple", 42],
  ].map(([row, target, distance]) => ({
    row,
    target,
    distance,
    share: expect.closeTo(1 / distance / TOTAL_WEIGHT, 6),
  }));
  expect(model.explain(QUERY)).toEqual({ ...EXPECTED_PREDICTION, neighbors });
});

test("predict() accepts missing cells, and attaches each warning to its record", () => {
  const results = model.predict([
    { grams: 230, skin: "furry", picked: null },
    { ...QUERY, grams: 0.22 },
    { grams: 100 },
  ]);
  expect(results).toMatchObject([
    {
      prediction: "orange",
      warnings: [{ code: "unseen-category", column: "skin", value: "furry", row: 0, message: expect.any(String) }],
    },
    {
      prediction: "apple",
      warnings: [
        { code: "number-out-of-range", column: "grams", range: [100, 240] },
        { code: "out-of-distribution", row: 1 },
      ],
    },
    { prediction: "apple", warnings: [] },
  ]);
});

test("a number cell is not parsed with the decimal mark of the strings beside it", () => {
  const records = [
    { ...QUERY, grams: 110.125 },
    { ...QUERY, grams: "110,125" },
  ];
  const [first, second] = model.predict(records, { decimal: "," });
  expect(first).toEqual(second);
  expect(first.prediction).toBe("apple");
});

test("regression predicts the mean of the neighbors, without probabilities", async () => {
  const records = createRows(12, (row) => ({ x: 1.5 * row, y: 0.5 + row * row }));
  const regressor = await trainTableModel(records, { ...FIXED_OPTIONS, target: "y", k: 2 });
  expect(regressor.predict([{ x: 5 }])).toEqual([{ prediction: (9.5 + 16.5) / 2, warnings: [] }]);
});

test("boolean targets are predicted as booleans, and match their spellings", async () => {
  const records = createRows(12, (row) => ({ x: 1.5 * row, y: row >= 6 }));
  const classifier = await trainTableModel(records, { ...FIXED_OPTIONS, target: "y" });
  expect(classifier.predict([{ x: 0 }, { x: 16 }]).map(({ prediction }) => prediction)).toEqual([false, true]);
  expect(
    classifier.evaluate([
      { x: 1, y: "FALSE" },
      { x: 16, y: true },
    ]).score,
  ).toBe(1);
});

test("evaluate() scores the records that have a target, and merges their warnings", () => {
  const table = readCsv(
    "grams,skin,picked,fruit\n101,smooth,,apple\n102,waxy,,APPLE\n103,waxy,,orange\n230,rough,,orange\n231,rough,,\n",
  );
  expect(model.evaluate(table)).toMatchObject({
    rows: 4,
    score: 0.75,
    baseline: 0.5,
    classes: [
      { label: "apple", recall: 1, rows: 2 },
      { label: "orange", recall: 0.5, rows: 2 },
    ],
    diagnostics: [
      { code: "unseen-category", count: 2, line: 3 },
      { code: "missing-target", count: 1 },
    ],
  });
  expect(model.evaluate(FRUIT_RECORDS).diagnostics).toMatchObject([{ code: "training-rows", count: 8 }]);
});

test("an ambiguous date requires dateOrder", () => {
  const records = [{ ...QUERY, picked: "04/09/2024" }];
  expectError(() => model.predict(records), {
    code: "ambiguous-date-order",
    parameter: "dateOrder",
    row: 0,
    column: "picked",
  });
  expect(model.predict(records, { dateOrder: "dmy" })).toEqual([EXPECTED_PREDICTION]);
});

test("a column that no record has is an error", () => {
  expectError(() => model.predict([{ grams: 100, skin: "smooth" }]), { code: "unknown-column", column: "picked" });
  expectError(() => model.evaluate([QUERY]), { code: "unknown-column", column: "fruit" });
});

test.each([
  ["predict", [[]]],
  ["predictAsync", [[]]],
  ["explain", [QUERY]],
  ["evaluate", [FRUIT_RECORDS]],
  ["toBytes", []],
])("%s() rejects an unknown option", async (method, parameters) => {
  await expect(async () => model[method](...parameters, { typo: 1 })).rejects.toMatchObject({
    code: "unknown-option",
    parameter: "typo",
  });
});

test("rows tied at the k-th distance share the vote, in any row order", async () => {
  const records = createRows(200, (row) => ({ flag: row % 2, y: row < 20 ? "rare" : "common" }));
  for (const ordered of [records, records.toReversed()]) {
    const classifier = await trainTableModel(ordered, { ...FIXED_OPTIONS, target: "y", k: 5 });
    const { prediction, probabilities, neighbors } = classifier.explain({ flag: 1 });
    expect([prediction, classifier.summary.score]).toEqual(["common", 0.9]);
    expect(probabilities[1]).toEqual({ label: "rare", probability: expect.closeTo(0.1, 12) });
    expect(neighbors.map(({ share }) => share)).toEqual(new Array(100).fill(expect.closeTo(0.01, 12)));
  }
});
