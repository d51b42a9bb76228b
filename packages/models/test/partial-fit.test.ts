// partialFit() converges to fit().
import { createRandom, toRows } from "@knnkit/core";
import { loadWine } from "@knnkit/datasets";
import { KnnClassifier, KnnRegressor, loadModel, NearestCentroid, pipeline } from "@knnkit/models";
import {
  BagOfWords,
  MinMaxScaler,
  OneHotEncoder,
  RobustScaler,
  StandardScaler,
  TableEncoder,
  TfIdf,
} from "@knnkit/preprocess";
import { expect, test, vi } from "vitest";
import { matchError } from "./match-error";

const { points, labels } = loadWine();
const rows = toRows(points);

test.each([
  ["a scaler", () => pipeline(new StandardScaler(), new KnnClassifier({ k: 5 }))],
  ['"mahalanobis"', () => new KnnClassifier({ metric: "mahalanobis" })],
  ['k: "auto"', () => new KnnClassifier({ k: "auto" })],
  ["centroids", () => new NearestCentroid({ metric: "mahalanobis" })],
])("with %s, single rows and saves between them give the predictions of one fit", (_, createModel) => {
  let model = createModel();
  for (const [i, row] of rows.entries()) {
    model.partialFit([row], [labels[i]]);
    if (i % 50 === 0) model = loadModel(model.toBytes());
  }
  const queries = rows.map((row) => row.map((value) => 1.05 * value));
  expect(model.predict(queries)).toEqual(createModel().fit(rows, labels).predict(queries));
});

test("refits process a number of rows that is linear in the rows added", () => {
  const fit = vi.spyOn(StandardScaler.prototype, "fitTransform");
  const model = pipeline(new StandardScaler(), new KnnClassifier()).fit(
    Array.from({ length: 300 }, (_, i) => [i]),
    Array(300).fill(0),
  );
  for (let i = 300; i < 900; i++) model.partialFit([[i]], [i]).predict([[0]]);
  const rowCounts = fit.mock.calls.map(([input]) => input.rows ?? input.length);
  fit.mockRestore();
  expect(rowCounts.at(-1)).toBeGreaterThan(900 / 1.1);
  expect(rowCounts.reduce((a, b) => a + b)).toBeLessThan(11 * 900);
});

test.each([
  [TfIdf, "cosine"],
  [BagOfWords, "euclidean"],
])("%o learns new words at once, and a text with no known word gets the class frequencies", (Vectorizer, metric) => {
  const texts = Array.from({ length: 400 }, (_, i) =>
    i < 100 ? `cheap pills offer${i}` : `team lunch today item${i}`,
  );
  const topics = texts.map((_, i) => (i < 100 ? "spam" : "ham"));
  const model = loadModel(
    pipeline(new Vectorizer(), new KnnClassifier({ metric, weights: "distance" }))
      .fit(texts, topics)
      .toBytes(),
  );
  expect([...model.predictProba(["zebra stripes"]).data]).toEqual([0.75, 0.25]);
  expect(model.explain("zebra")).toHaveLength(400);
  expect(model.partialFit(["zebra stripes"], ["animals"]).predict(["zebra stripes"])).toEqual(["animals"]);
});

const includesText = (model, text) => Buffer.from(model.toBytes()).includes(text);

test("a saved pipeline holds no record field or category that its encoder excludes", () => {
  const records = Array.from({ length: 150 }, (_, i) => ({ size: i, email: `user${i}@example.org` }));
  const fit = (encoder, input = records) =>
    pipeline(encoder, new KnnClassifier()).fit(
      input,
      input.map((_, i) => i % 2),
    );
  expect(includesText(fit(new TableEncoder({ columns: ["size"] })), "example.org")).toBe(false);
  const cells = records.map(({ email }) => [email]);
  // Of equally frequent categories the first in ascending order are kept, and this is the last.
  for (const model of [fit(new TableEncoder()), fit(new OneHotEncoder({ maxCategories: 3 }), cells)]) {
    expect([includesText(model, "user0@"), includesText(model, "user9@")]).toEqual([true, false]);
  }
});

test("a saved pipeline holds no text and no excluded term", () => {
  const model = pipeline(new TfIdf({ minTexts: 2 }), new KnnClassifier());
  model.fit(["Send the report", "send the password swordfish"], [0, 1]).partialFit(["send the REPORT"], [0]);
  expect(["report", "Send", "REPORT", "send the", "swordfish"].map((text) => includesText(model, text))).toEqual([
    true,
    false,
    false,
    false,
    false,
  ]);
});

const random = createRandom(2);
const generateRows = (createRow) => Array.from({ length: 60 }, (_, row) => createRow(row));
const drawWord = (row) => `word${random.integer(5 + row)}`;
const generateTexts = () => generateRows((row) => [row, row, row, 0].map(drawWord).join(" "));
const drawDecimals = () => [random.integer(3), random.integer(30) / 10, 1e4 + random.integer(9) / 1000];

test.each([
  ["texts", () => new TfIdf({ ngrams: [1, 2] }), generateTexts()],
  ["rare terms", () => new BagOfWords({ minTexts: 2, maxTerms: 12 }), generateTexts()],
  ["records", () => new TableEncoder({ maxCategories: 6 }), generateRows((row) => ({ row, word: drawWord(row >> 2) }))],
  ["cells", () => new OneHotEncoder({ maxCategories: 4 }), generateRows((row) => [random.integer(9), drawWord(row)])],
  ["decimals", () => new StandardScaler(), generateRows(drawDecimals)],
  ["float32 decimals", () => new RobustScaler(), generateRows(() => Float32Array.from(drawDecimals().slice(0, 2)))],
  ["bytes", () => new MinMaxScaler(), generateRows(() => Uint8Array.of(random.integer(256), random.integer(2)))],
  ["any floats", () => new StandardScaler(), generateRows(() => [random.normal(), random.integer(2)])],
])("a pipeline of %s that is saved after each batch equals one fit, bit for bit", (_, createStep, input) => {
  const createModel = () => pipeline(createStep(), new KnnRegressor({ weights: "distance" }));
  const targets = input.map(() => random.normal());
  let model = createModel();
  for (let start = 0; start < input.length; start += 10) {
    model = loadModel(model.partialFit(input.slice(start, start + 10), targets.slice(start, start + 10)).toBytes());
  }
  const expected = createModel().fit(input, targets);
  expect(model.transform(input)).toEqual(expected.transform(input));
  expect(input.map((row) => model.explain(row))).toEqual(input.map((row) => expected.explain(row)));
});

test("a pipeline saves no second copy of the rows that its model can give back", () => {
  const input = Array.from({ length: 300 }, () => Array.from({ length: 50 }, () => random.integer(1000) / 100));
  const model = pipeline(new StandardScaler(), new KnnRegressor()).fit(
    input,
    input.map(([x]) => x),
  );
  expect(model.toBytes().length).toBeLessThan(1.1 * model.model.toBytes().length);
});

test("a refit that fails is an error in every query, until further rows let it succeed", () => {
  const model = pipeline(new TfIdf({ maxShare: 0.5 }), new KnnClassifier({ k: 1 })).fit(["red", "blue"], [0, 1]);
  model.partialFit(["red blue"], [2]);
  for (const copy of [model, loadModel(model.toBytes())]) {
    expect(() => copy.predict(["red"])).toThrow(matchError("refit-failed", { cause: matchError("empty-input") }));
    expect(copy.partialFit(["green"], [3]).predict(["green"])).toEqual([3]);
  }
});

test("partialFit() rejects a new field that a refit could not read", () => {
  const model = pipeline(new TableEncoder(), new KnnClassifier({ k: 1 })).fit([{ x: 0 }, { x: 1 }], [0, 1]);
  expect(() => model.partialFit([{ x: 2, tags: {} }], [2])).toThrow(matchError("invalid-type", { column: "tags" }));
  expect(model.predict([{ x: 2 }])).toEqual([1]);
});
