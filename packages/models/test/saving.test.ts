import { readContainer, writeContainer } from "@knnkit/core";
import { BallTree, KdTree } from "@knnkit/indexes";
import { minkowski } from "@knnkit/metrics";
import * as models from "@knnkit/models";
import { loadModel, loadWithNotes } from "@knnkit/models/load";
import * as transformers from "@knnkit/preprocess";
import { expect, test } from "vitest";
import { damage } from "../../core/test/damage";
import { computeOutputs, FITTED, labels, points, queries, texts } from "./fitted";
import { matchError } from "./match-error";

const { KnnClassifier, KnnRegressor, Pipeline, pipeline } = models;
const { StandardScaler, TfIdf } = transformers;
const CORRUPTION_COUNT = Number(process.env.KNNKIT_CORRUPTED ?? 1500);
const CLEAR_ERROR_CODES = [
  "load-failed",
  "unsavable-value",
  "dimension-mismatch",
  "length-mismatch",
  "missing-column",
  "invalid-type",
  "out-of-range",
  "overflow",
  "no-neighbors",
  "unsupported-option",
  "refit-failed",
];

test("FITTED has every class with a fit() method", () => {
  const classes = Object.entries({ ...models, ...transformers }).filter(([, value]) => value.prototype?.fit);
  expect(new Set(FITTED.map(({ kind }) => kind))).toEqual(new Set(classes.map(([name]) => name)));
});

test.each(FITTED)("a loaded $kind gives the same outputs, and shares no memory with the bytes", ({ step, input }) => {
  for (const load of [loadModel, (bytes) => step.constructor.fromBytes(bytes)]) {
    const bytes = step.toBytes();
    const loaded = load(bytes);
    bytes.fill(255);
    expect(loaded).toBeInstanceOf(step.constructor);
    expect(computeOutputs(loaded, input)).toStrictEqual(computeOutputs(step, input));
    expect(Buffer.compare(loaded.toBytes(), step.toBytes())).toBe(0);
  }
});

test("labels keep their types", () => {
  expect(loadModel(new KnnClassifier().fit(points, labels).toBytes()).classes).toEqual([true, 1, "1", "b"]);
});

test("a built-in metric is saved with its parameter", () => {
  const bytes = new KnnClassifier({ k: 1, metric: minkowski(3) }).fit([[0, 0]], ["a"]).toBytes();
  expect(loadModel(bytes).explain([1, 2])[0].distance).toBeCloseTo(Math.cbrt(9), 12);
});

test.each([
  ["metric", (a, b) => Math.abs(a[0] - b[0])],
  ["weights", (distance) => 1 / (1 + distance)],
  ["index", (rows, options) => new BallTree(rows, { ...options, leafSize: 4 })],
  ["tokenize", (text) => text.split("e")],
])("loading requires a custom %s function again", (name, value) => {
  const functions = { [name]: value };
  const [model, input] =
    name === "tokenize"
      ? [pipeline(new TfIdf(functions), new KnnClassifier()).fit(texts, labels), texts]
      : [pipeline(new StandardScaler(), new KnnClassifier(functions)).fit(points, labels), queries];
  const expectedError = { fault: "needs-function" };
  expect(() => loadModel(model.toBytes())).toThrow(expect.objectContaining(expectedError));
  expect(Pipeline.fromBytes(model.toBytes(), functions).predictProba(input)).toEqual(model.predictProba(input));
});

test("loadWithNotes() returns the saved notes", () => {
  const notes = { target: "species", rows: Uint32Array.of(3, 4) };
  const { model, notes: loaded } = loadWithNotes(FITTED.at(-1).step.toBytes({ notes }));
  expect([model.kind, loaded]).toEqual(["Pipeline", notes]);
});

test("toBytes() and loading reject unfitted models, custom steps, other kinds and unknown options", () => {
  const otherKind = matchError("load-failed", { fault: "other-kind" });
  const model = pipeline({ fit() {}, transform: (rows) => rows }, new KnnClassifier()).fit(points, labels);
  expect(() => new KnnClassifier().toBytes()).toThrow(matchError("not-fitted"));
  expect(() => model.toBytes()).toThrow(matchError("unsavable-value", { parameter: "pipeline step 0" }));
  expect(() => KnnRegressor.fromBytes(FITTED[0].step.toBytes())).toThrow(otherKind);
  expect(() => loadModel(new KdTree([[1]]).toBytes())).toThrow(otherKind);
  expect(() => loadModel(FITTED[0].step.toBytes(), { metrc: "x" })).toThrow(
    matchError("unknown-option", { parameter: "metrc" }),
  );
});

test("corrupted content with a valid checksum loads and predicts, or gives a clear error", () => {
  const files = FITTED.map(({ step }) => step.toBytes());
  const outcomes = { acceptedCount: 0, rejectedCount: 0 };
  for (let seed = 0; seed < CORRUPTION_COUNT; seed++) {
    const { kind, input } = FITTED[seed % files.length];
    const state = readContainer(files[seed % files.length].slice(), { [kind]: (content) => content });
    try {
      computeOutputs(loadModel(writeContainer(kind, damage(state, seed))), input);
      outcomes.acceptedCount++;
    } catch (error) {
      // A file that loads may be a valid model of other input, or lack an optional key, and then rejects the query.
      // A corruption that cannot be written never reaches the loader.
      expect(CLEAR_ERROR_CODES, `seed ${seed}: ${error}`).toContain(error.code);
      outcomes.rejectedCount++;
    }
  }
  expect(Math.min(outcomes.acceptedCount, outcomes.rejectedCount)).toBeGreaterThan(CORRUPTION_COUNT / 10);
});

test("a saved pipeline that ends in NearestCentroid holds no training value", () => {
  const model = pipeline(new StandardScaler(), pipeline(new models.NearestCentroid())).fit(points, labels);
  const bytes = Buffer.from(model.toBytes());
  expect(points.flat().filter((value) => bytes.includes(Buffer.from(Float64Array.of(value).buffer)))).toEqual([]);
  expect(loadModel(bytes).predict(queries)).toEqual(model.predict(queries));
});
