import { readFileSync } from "node:fs";
import { readContainer, writeContainer } from "@knnkit/core";
import { KdTree } from "@knnkit/indexes";
import { TableModel, trainTableModel } from "@knnkit/tabular";
import { expect, test } from "vitest";
import { expectError, FRUIT_OPTIONS, FRUIT_RECORDS } from "./records";

// Release 0.1.0 wrote this file with `knnkit train`, from FRUIT_RECORDS as CSV and FRUIT_OPTIONS. Never regenerate it.
const FORMAT_1_BYTES = readFileSync(new URL("fixtures/fruit-v1.knn", import.meta.url));
const QUERY = { grams: 165, skin: "smooth", picked: "2024-09-04" };

const model = await trainTableModel([...FRUIT_RECORDS.map((record, id) => ({ id, ...record })), QUERY], FRUIT_OPTIONS);
const data = readContainer(model.toBytes(), { TableModel: (saved) => saved });
const loadData = (saved) => TableModel.fromBytes(writeContainer("TableModel", saved));

test("fromBytes() restores the summary and the predictions", () => {
  const loaded = TableModel.fromBytes(model.toBytes());
  expect(loaded.summary).toEqual(model.summary);
  expect(loaded.explain(QUERY)).toEqual(model.explain(QUERY));
});

test("the data has the documented keys, and no English text", () => {
  const { encoder, index, training, outOfDistributionThreshold, rowHashes, ...fields } = data;
  expect(new Set(rowHashes).size).toBe(FRUIT_RECORDS.length);
  const toDays = (date) => Date.parse(date) / 86_400_000;
  expect(fields).toEqual({
    columnNames: ["id", "grams", "skin", "picked", "fruit"],
    target: { name: "fruit", task: "classification", valueType: "string" },
    conventions: { delimiter: "," },
    features: [
      { name: "grams", type: "number", min: 100, max: 240 },
      { name: "skin", type: "category", categories: ["smooth", "rough"] },
      { name: "picked", type: "date", min: toDays("2024-09-01"), max: toDays("2024-09-04") },
    ],
    targets: FRUIT_RECORDS.map(({ fruit }) => fruit),
    k: 3,
    weights: "distance",
    positionUnit: "row",
    positions: Uint32Array.from(FRUIT_RECORDS.keys()),
  });
  // The largest distance to a nearest row is 15 grams and 2 days.
  expect([encoder.kind, Object.keys(index), outOfDistributionThreshold]).toEqual([
    "Pipeline",
    ["kind", "data"],
    2 * 17,
  ]);
  expect(training).toEqual({
    ...{ score: 1, scoreStandardDeviation: 0, baselineScore: expect.any(Number) },
    ...{
      logLoss: 0,
      auc: 1,
      scoredRowCount: 8,
      validation: { method: "shuffled", reason: "independent-rows" },
      scoring: "nested",
      scale: "none",
      impute: "median",
      columnWeights: false,
      importances: expect.any(Float64Array),
    },
    classes: ["apple", "orange"].map((label) => ({ label, recall: 1, rowCount: 4 })),
    columns: [
      { name: "id", type: "excluded", reason: "identifier" },
      { name: "grams", type: "number", missingCount: 0 },
      { name: "skin", type: "category", missingCount: 0, categoryCount: 2 },
      { name: "picked", type: "date", missingCount: 0 },
    ],
    diagnostics: [{ code: "missing-target", column: "fruit", count: 1 }],
  });
});

test("a format 1 file predicts, also after it is saved again", () => {
  const migrated = TableModel.fromBytes(FORMAT_1_BYTES);
  for (const loaded of [migrated, TableModel.fromBytes(migrated.toBytes())]) {
    expect(loaded.summary).toEqual({
      task: "classification",
      target: "fruit",
      rows: 8,
      k: 3,
      weights: "distance",
      metric: "manhattan",
    });
    expect(loaded.explain(QUERY)).toMatchObject({
      prediction: "apple",
      neighbors: [
        { line: 5, distance: 30 },
        { line: 6, distance: 40 },
        { line: 4, distance: 42 },
      ],
    });
  }
});

test("a diagnostic code of a later release is skipped", () => {
  const training = { ...data.training, diagnostics: [{ code: "later" }, ...data.training.diagnostics] };
  expect(loadData({ ...data, training }).summary).toEqual(model.summary);
});

test.each([
  ["targets", data.targets.slice(1)],
  ["targets", data.targets.with(0, 1)],
  ["positions", new Uint32Array(3)],
  ["k", 9],
  ["weights", "other"],
  ["features", data.features.slice(0, 2)],
  ["columnNames", ["fruit"]],
  ["outOfDistributionThreshold", -1],
  ["training", { ...data.training, columns: [{ name: "id", type: "excluded" }] }],
])("fromBytes() rejects invalid %s", (key, value) => {
  expectError(() => loadData({ ...data, [key]: value }), { name: "LoadError", fault: "invalid" });
});

test("fromBytes() rejects truncated bytes, another kind and an unknown option", () => {
  expectError(() => TableModel.fromBytes(model.toBytes().subarray(0, 200)), { fault: "truncated" });
  expectError(() => TableModel.fromBytes(new KdTree([[1]]).toBytes()), { fault: "other-kind" });
  expectError(() => TableModel.fromBytes(model.toBytes(), { typo: 1 }), { code: "unknown-option" });
});
