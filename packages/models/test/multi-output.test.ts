// Several labels a row, and the most frequent class as a fallback.
import { createRandom, toMatrix, toRows } from "@knnkit/core";
import * as models from "@knnkit/models";
import { StandardScaler } from "@knnkit/preprocess";
import { expect, test } from "vitest";
import peer from "./fixtures/estimators.json";
import { matchClosely } from "./match-closely";
import { matchError } from "./match-error";

const { accuracy, crossPredict, crossValidate, KnnClassifier, loadModel, pipeline, RadiusClassifier, selectK } = models;
const { points, queries, labelRows, tags, sampleWeights } = peer;

test.each(peer.multiOutput)("$kind with $options agrees with scikit-learn", async ({ kind, options, ...expected }) => {
  const createModel = () => new (Reflect.get(models, kind))({ ...options, tieBreak: "lowest-label" });
  let streamed = createModel();
  for (let start = 0; start < points.length; start += 2) {
    streamed.partialFit(points.slice(start, start + 2), labelRows.slice(start, start + 2));
    if (start % 20 === 0) streamed = loadModel(streamed.toBytes());
  }
  for (const model of [createModel().fit(points, toMatrix(labelRows)), streamed]) {
    expect(model.classes).toEqual(expected.classes);
    expect([model.predict(queries), await model.predictAsync(queries)]).toEqual([
      expected.predictions,
      expected.predictions,
    ]);
    expect(model.predictProba(queries).map(({ data }) => [...data])).toEqual(
      expected.probabilities.map((rows) => matchClosely(rows)),
    );
    expect(model.score(queries, expected.predictions.with(0, [9, 9, 9]))).toBe(11 / 12);
  }
});

test.each([{}, { weights: "distance", classWeights: "balanced" }])(
  "with ties and %o, each output equals a classifier of its own, in any row order",
  (options) => {
    const random = createRandom(1);
    const grid = points.map(() => [random.integer(4), random.integer(3), 0]);
    const rows = points.map(() => ["xyz"[random.integer(3)], random.integer(2) > 0]);
    const model = new KnnClassifier(options).fit(grid, rows, { sampleWeights });
    const probabilities = model.predictProba(queries);
    for (const output of [0, 1]) {
      const single = new KnnClassifier(options).fit(
        grid,
        rows.map((row) => row[output]),
        { sampleWeights },
      );
      expect(model.predict(queries).map((row) => row[output])).toEqual(single.predict(queries));
      expect(probabilities[output]).toEqual(single.predictProba(queries));
    }
    model.fit(grid.toReversed(), rows.toReversed(), { sampleWeights: sampleWeights.toReversed() });
    expect(model.predictProba(queries)).toEqual(probabilities);
  },
);

test("cross-validation and accuracy() give scikit-learn's subset accuracy", () => {
  const ids = [...points.keys()];
  const folds = [0, 1, 2, 3].map((fold) => ({
    train: ids.filter((id) => Math.floor(id / 20) !== fold),
    test: ids.slice(20 * fold, 20 * fold + 20),
  }));
  const model = new KnnClassifier({ k: 3, weights: "uniform" });
  expect(crossPredict(model, points, tags.truth, { folds })).toEqual(tags.predictions);
  expect(crossValidate(model, points, tags.truth, { folds }).scores).toEqual(tags.foldScores);
  expect(selectK(model, points, tags.truth, { folds, k: [1, 3], score: accuracy }).results[1].scores).toEqual(
    tags.foldScores,
  );
  expect(accuracy(tags.truth, tags.predictions, { sampleWeights })).toBeCloseTo(tags.weightedAccuracy, 12);
  const singleRowFolds = ids.map((row) => ({ train: ids.toSpliced(row, 1), test: [row] }));
  expect(crossPredict(model, points, tags.truth, { folds: "leave-one-out" })).toEqual(
    crossPredict(model, points, tags.truth, { folds: singleRowFolds }),
  );
  const { best } = selectK(model, points, tags.truth, { folds: "leave-one-out" });
  expect(new KnnClassifier({ k: "auto" }).fit(points, tags.truth).k).toBe(best.k);
});

test("a pipeline keeps rows of labels through saving and refitting, and explain() lists them", () => {
  const model = pipeline(new StandardScaler(), new KnnClassifier({ k: 2 })).fit(
    [[0], [1]],
    [
      ["a", true],
      ["a", false],
    ],
  );
  const loaded = loadModel(model.toBytes()).partialFit([[9]], [["b", false]]);
  expect(loaded.predict([[8]])).toEqual([["b", false]]);
  expect(loaded.explain([8]).map(({ label, share }) => [label, share])).toEqual([
    [["b", false], 0.5],
    [["a", false], 0.5],
  ]);
});

test("rows of labels must have one length, and that of the fitted ones", () => {
  const model = new KnnClassifier().fit(points, labelRows);
  const mismatch = matchError("dimension-mismatch", { parameter: "labels" });
  expect(() => model.fit([[0], [1]], [[1, 2], [1]])).toThrow(matchError("dimension-mismatch", { row: 1 }));
  expect(() => model.fit([[0]], [[1, null]])).toThrow(matchError("invalid-type", { row: 0, column: 1 }));
  for (const labels of [[1], [[1, 2]]]) {
    expect(() => model.partialFit([points[0]], labels)).toThrow(mismatch);
    expect(() => model.score([points[0]], labels)).toThrow(mismatch);
  }
  expect(() => new KnnClassifier().fit([[0]], [1]).partialFit([[0]], [[1]])).toThrow(mismatch);
  expect(() => accuracy([[1, 0]], [["1", "0"]])).toThrow(matchError("invalid-type", { parameter: "predicted" }));
  expect(() => crossValidate(model, points, labelRows, { score: "f1" })).toThrow(
    matchError("out-of-range", { parameter: "score" }),
  );
});

test('fallback: "mostFrequent" agrees with scikit-learn, and follows weights and new rows', () => {
  const model = new RadiusClassifier({ radius: 0.6, fallback: "mostFrequent", tieBreak: "lowest-label" });
  expect(model.fit(points, peer.labels).predict(queries)).toEqual(peer.mostFrequent.predictions);
  expect(toRows(model.predictProba(queries)).flat()).toEqual(matchClosely(peer.mostFrequent.probabilities));
  expect(model.fit([[0], [1]], ["b", "a"]).predict([[9]])).toEqual(["a"]);
  expect(model.partialFit([[2]], ["c"], { sampleWeights: [1.5] }).predict([[9]])).toEqual(["c"]);
});
