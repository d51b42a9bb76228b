import { rowOf, toRows, toSparse } from "@knnkit/core";
import { loadPenguinRecords, loadWine } from "@knnkit/datasets";
import { ColumnWeights, crossPredict, KnnClassifier, KnnRegressor, pipeline, selectK } from "@knnkit/models";
import { StandardScaler, TableEncoder, TfIdf } from "@knnkit/preprocess";
import { expect, test } from "vitest";
import { matchError } from "./match-error";

const { points, labels } = loadWine();

test("a pipeline equals its steps run one at a time", () => {
  const sampleWeights = labels.map((_, row) => 1 + (row % 7));
  const scaled = new StandardScaler().fitTransform(points);
  const model = new KnnClassifier().fit(scaled, labels, { sampleWeights });
  const combined = pipeline(new StandardScaler(), new KnnClassifier()).fit(points, labels, { sampleWeights });
  expect(combined.transform(points)).toEqual(scaled);
  expect(combined.classes).toEqual(model.classes);
  expect(combined.predict(toRows(points))).toEqual(model.predict(scaled));
  expect(combined.predictProba(points)).toEqual(model.predictProba(scaled));
  expect(combined.score(points, labels)).toBe(model.score(scaled, labels));
  expect(combined.explain(rowOf(points, 3))).toEqual(model.explain(rowOf(scaled, 3)));
});

test("a pipeline takes its first step's input, and may pass sparse rows on", () => {
  const letterCounter = {
    fit() {},
    transform: (texts) => toSparse(texts.map((text) => [..."abc"].map((letter) => text.split(letter).length - 1))),
  };
  const model = pipeline(letterCounter, new KnnRegressor({ k: 1, metric: "cosine" })).fit(["aa", "bc"], [1, 2]);
  expect(model.predict(["ccb", "a"])).toEqual(Float64Array.of(2, 1));
  expect(model.explain("a")).toEqual([{ id: 0, distance: 0, share: 1, target: 1 }]);
  expect(() => model.predictProba(["a"])).toThrow(matchError("unsupported-method"));
});

test("a pipeline fits copies, so a failed fit changes nothing and steps can be shared", () => {
  const scaler = new StandardScaler();
  const model = pipeline(scaler, new KnnClassifier()).fit(points, labels);
  const expectedPredictions = model.predict(points);
  expect(() => scaler.mean).toThrow(matchError("not-fitted"));
  expect(() => model.fit([[1], [2]], ["a"])).toThrow(matchError("length-mismatch"));
  model.clone().fit([[1]], ["a"]);
  expect(model.predict(points)).toEqual(expectedPredictions);
  expect(model.steps[0].mean).toHaveLength(13);
});

test("a pipeline rejects what is not a step, and a model before the end", () => {
  expect(() => pipeline()).toThrow(matchError("empty-input"));
  expect(() => pipeline(StandardScaler, new KnnClassifier())).toThrow(
    matchError("invalid-type", { parameter: "pipeline step 0" }),
  );
  expect(() => pipeline(new KnnClassifier(), new StandardScaler())).toThrow(
    matchError("invalid-type", { parameter: "pipeline step 0" }),
  );
  expect(() => pipeline(pipeline(new KnnClassifier()), new StandardScaler())).toThrow(
    matchError("invalid-type", { parameter: "pipeline step 0" }),
  );
});

test("texts and records pass through real steps into cross-validation", () => {
  const texts = ["cheap pills now", "cheap loans now", "buy cheap pills", "team lunch today", "lunch with the team"];
  const topics = ["spam", "spam", "spam", "ham", "ham"];
  const textModel = pipeline(new TfIdf(), new KnnClassifier({ k: 1, metric: "cosine" }));
  expect(crossPredict(textModel, texts, topics, { folds: "leave-one-out" })).toEqual(topics);
  const penguins = loadPenguinRecords();
  const records = penguins.map(({ species: _, ...record }) => record);
  const model = pipeline(new TableEncoder(), new ColumnWeights(), new KnnClassifier());
  expect(
    selectK(
      model,
      records,
      penguins.map(({ species }) => species),
    ).best.score,
  ).toBeGreaterThan(0.97);
});
