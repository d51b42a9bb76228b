import { createRandom, toRows, toSparse } from "@knnkit/core";
import { loadDiabetes, loadIris, loadWine } from "@knnkit/datasets";
import { BruteForce } from "@knnkit/indexes";
import { accuracy, KnnClassifier, KnnRegressor, pipeline, RadiusClassifier, rSquared } from "@knnkit/models";
import { crossPredict, crossValidate, groupedFolds, kFolds, selectK, stratifiedFolds } from "@knnkit/models/cv";
import { StandardScaler } from "@knnkit/preprocess";
import { describe, expect, test, vi } from "vitest";
import { matchError } from "./match-error";

// Few distinct values, so that distances and votes tie often.
const random = createRandom(1);
const points = Array.from({ length: 40 }, () => [random.integer(4), random.integer(3), 5 * random.integer(2)]);
const labels = points.map(([x]) => "abc"[x > 0 ? random.integer(2) : 2]);
const targets = points.map(([x, y]) => x - y + random.normal());
const sampleWeights = points.map(() => random.integer(4));
const selectValues = (values, ids) => values && Array.from(ids, (id) => values[id]);
const singleRowFolds = points.map((_, row) => ({ train: [...points.keys()].filter((id) => id !== row), test: [row] }));

/** The reference: fits and scores each fold through the public methods. */
function crossValidateManually(createModel, targetValues, folds, weights) {
  const fit = ({ train }) =>
    createModel().fit(selectValues(points, train), selectValues(targetValues, train), {
      sampleWeights: selectValues(weights, train),
    });
  if (folds !== "leave-one-out") {
    return folds.map((fold) => fit(fold).score(selectValues(points, fold.test), selectValues(targetValues, fold.test)));
  }
  const predicted = singleRowFolds.flatMap((fold) => {
    const predictions = fit(fold).predict(selectValues(points, fold.test));
    return predictions.rows ? toRows(predictions) : [...predictions];
  });
  return [(targetValues === labels ? accuracy : rSquared)(targetValues, predicted)];
}

describe.each([
  ["explicit folds", kFolds(40, { folds: 3 })],
  ["leave-one-out", "leave-one-out"],
])("with %s", (_, folds) => {
  test.each([
    ["a classifier", (options) => new KnnClassifier(options), labels],
    ["the lowest label", (options) => new KnnClassifier({ ...options, tieBreak: "lowest-label" }), labels],
    ["balanced classes", (options) => new KnnClassifier({ ...options, classWeights: "balanced" }), labels],
    ["all weights", (options) => new KnnClassifier({ ...options, classWeights: "balanced" }), labels, sampleWeights],
    ["a regressor", (options) => new KnnRegressor(options), targets, sampleWeights],
    ["two outputs", (options) => new KnnRegressor(options), targets.map((target, row) => [target, row])],
    ["a pipeline", (options) => pipeline(new StandardScaler(), new KnnClassifier(options)), labels],
  ])(
    "the scores of %s are those of refitting each candidate",
    (_, createModel, targetValues, sampleWeights = undefined) => {
      const weights = ["uniform", "distance", "gaussian", (distance) => 1 / (1 + distance)];
      const options = { folds, sampleWeights };
      const grid = { k: [9, 1, 4], weights, metric: ["manhattan", "mahalanobis"] };
      const { results, best } = selectK(createModel({}), points, targetValues, { ...options, ...grid });
      expect(results).toHaveLength(24);
      for (const { k, weights, metric, scores } of results) {
        expect(scores).toEqual(
          crossValidateManually(() => createModel({ k, weights, metric }), targetValues, folds, sampleWeights),
        );
        expect(crossValidate(createModel({ k, weights, metric }), points, targetValues, options).scores).toEqual(
          scores,
        );
      }
      expect(best.score).toBe(Math.max(...results.map(({ score }) => score)));
    },
  );

  test("no step of a pipeline is fitted on a held-out row", () => {
    const records = points.map((point, id) => ({ id, point }));
    const transformCalls = [];
    const recordingStep = {
      fit(input) {
        this.fitted = input.map(({ id }) => id);
      },
      transform(input) {
        transformCalls.push({ fitted: this.fitted, mapped: input.map(({ id }) => id) });
        return input.map(({ point }) => point);
      },
    };
    const expected = (folds === "leave-one-out" ? singleRowFolds : folds).flatMap(({ train, test }) => [
      { fitted: [...train], mapped: [...train] },
      { fitted: [...train], mapped: [...test] },
    ]);
    const fit = vi.spyOn(StandardScaler.prototype, "fit");
    for (const validate of [crossValidate, crossPredict, selectK]) {
      transformCalls.length = 0;
      fit.mockClear();
      validate(pipeline(recordingStep, pipeline(new StandardScaler(), new KnnClassifier())), records, labels, {
        folds,
      });
      expect(transformCalls).toEqual(expected);
      const scalerInputs = fit.mock.calls.map(([input]) => (Array.isArray(input) ? input : toRows(input)));
      expect(scalerInputs).toEqual(
        expected.filter((_, i) => i % 2 === 0).map(({ fitted }) => selectValues(points, fitted)),
      );
    }
    fit.mockRestore();
    expect(recordingStep.fitted).toBeUndefined();
  });

  test.each(["euclidean", "cosine"])("sparse rows give the dense rows' results under %s", (metric) => {
    const model = new KnnClassifier({ metric, weights: "distance" });
    for (const validate of [crossValidate, crossPredict, selectK]) {
      expect(validate(model, toSparse(points), labels, { folds })).toEqual(validate(model, points, labels, { folds }));
    }
  });

  test("progress ascends to the total", () => {
    for (const validate of [crossValidate, selectK]) {
      const progressValues = [];
      validate(new KnnRegressor(), points, targets, {
        folds,
        onProgress: ({ done, total }) => progressValues.push(done / total),
      });
      expect(progressValues).toEqual(progressValues.toSorted((a, b) => a - b));
      expect(progressValues.at(-1)).toBe(1);
    }
  });
});

test("selectK() builds one index for each fold and metric, and one in all for leave-one-out", () => {
  const index = vi.fn((points, options) => new BruteForce(points, options));
  selectK(new KnnClassifier({ index }), points, labels, { metric: ["euclidean", "manhattan"] });
  expect(index).toHaveBeenCalledTimes(10);
  index.mockClear();
  selectK(new KnnClassifier({ index }), points, labels, { folds: "leave-one-out" });
  crossValidate(new KnnClassifier({ index }), points, labels, { folds: "leave-one-out" });
  expect(index).toHaveBeenCalledTimes(2);
});

test("selectK() returns curves, and a model with the best options", () => {
  const { points, labels } = loadWine();
  const folds = stratifiedFolds(labels);
  const model = pipeline(new StandardScaler(), new KnnClassifier({ weights: "distance", epsilon: 1 }));
  const selection = selectK(model, points, labels, { k: [1, 15], weights: ["uniform", "distance"], training: true });
  const rows = toRows(points);
  const fitted = folds.map(({ train }) => {
    const trainingData = [selectValues(rows, train), selectValues(labels, train)];
    return pipeline(new StandardScaler(), new KnnClassifier({ k: 15 }))
      .fit(...trainingData)
      .score(...trainingData);
  });
  expect(selection.curves[0]).toEqual({
    weights: "uniform",
    metric: "euclidean",
    k: [1, 15],
    validation: selection.results.slice(0, 2).map(({ score }) => score),
    training: [1, expect.closeTo(fitted.reduce((a, b) => a + b) / 5, 12)],
  });
  expect(crossValidate(selection.model, points, labels).mean).toBe(selection.best.score);
  expect(selection.model.fit(points, labels).model.k).toBe(selection.best.k);
});

test("selectK() minimizes an error score", () => {
  const { points, labels } = loadDiabetes();
  const { best, results } = selectK(new KnnRegressor(), points, labels, { score: "meanAbsoluteError" });
  expect(best.score).toBe(Math.min(...results.map(({ score }) => score)));
});

test('k: "auto" is the best k by leave-one-out, and "sqrt" the square root of the row count', () => {
  const { points, labels } = loadDiabetes();
  const { best } = selectK(new KnnRegressor(), points, labels, { folds: "leave-one-out", weights: "uniform" });
  expect(best.k).toBeGreaterThan(5);
  expect(new KnnRegressor({ k: "auto" }).fit(points, labels).k).toBe(best.k);
  expect(new KnnRegressor({ k: "sqrt" }).fit(points, labels).k).toBe(21);
  expect(new KnnClassifier({ k: "auto" }).fit([[0]], ["a"]).k).toBe(1);
});

test("crossPredict() returns predictions in row order, and a custom score receives decoded labels", () => {
  const model = new RadiusClassifier({ radius: 0.5, fallback: "none" });
  const predicted = crossPredict(model, points, labels);
  expect(predicted).toContain("none");
  const expected = stratifiedFolds(labels).map(({ test }) => [
    selectValues(labels, test),
    selectValues(predicted, test),
  ]);
  const score = vi.fn(accuracy);
  expect(crossValidate(model, points, labels, { score })).toEqual(crossValidate(model, points, labels));
  expect(score.mock.calls).toEqual(expected);
});

test("folds hold out each row once, follow the seed, and balance classes and keep groups together", () => {
  const { labels } = loadIris();
  const groups = labels.map((_, row) => Math.floor(Math.sqrt(row)));
  for (const createFolds of [
    (options) => kFolds(150, options),
    (options) => stratifiedFolds(labels, options),
    (options) =>
      groupedFolds(
        groups.map((_, i) => i >> 1),
        options,
      ),
  ]) {
    expect(
      createFolds({})
        .flatMap(({ test }) => [...test])
        .sort((a, b) => a - b),
    ).toEqual([...labels.keys()]);
    for (const { train, test } of createFolds({})) expect(new Set([...train, ...test]).size).toBe(150);
    expect(createFolds({ seed: 1 })).toEqual(createFolds({ seed: 1 }));
    expect(createFolds({ seed: 1 })).not.toEqual(createFolds({ seed: 2 }));
  }
  for (const { test } of stratifiedFolds(labels))
    expect(test.filter((row) => labels[row] === labels[0])).toHaveLength(10);
  for (const { train, test } of groupedFolds(groups)) {
    expect(selectValues(groups, test).filter((group) => selectValues(groups, train).includes(group))).toEqual([]);
    expect(Math.abs(test.length - 30)).toBeLessThan(5);
  }
  const model = new KnnClassifier();
  expect(crossValidate(model, loadIris().points, labels, { groups })).toEqual(
    crossValidate(model, loadIris().points, labels, { folds: groupedFolds(groups) }),
  );
});

test.each([
  [{ folds: 41 }, matchError("out-of-range", { parameter: "folds" })],
  [{ folds: "loo" }, matchError("out-of-range", { parameter: "folds" })],
  [{ folds: [{ train: [0, 1], test: [1] }] }, matchError("invalid-folds", { row: 1 })],
  [{ folds: [{ train: [0], test: [40] }] }, matchError("out-of-range")],
  [{ groups: [1] }, matchError("length-mismatch", { parameter: "groups" })],
  [{ groups: labels, folds: "leave-one-out" }, matchError("unsupported-option")],
  [{ k: [33] }, matchError("out-of-range", { parameter: "k" })],
  [{ k: [] }, matchError("out-of-range", { parameter: "k" })],
  [{ weights: ["near"] }, matchError("out-of-range", { parameter: "weights" })],
  [{ score: "rSquared" }, matchError("out-of-range", { parameter: "score" })],
  [{ cv: 3 }, matchError("unknown-option", { parameter: "cv" })],
])("selectK() rejects %o", (options, expectedError) => {
  expect(() => selectK(new KnnClassifier(), points, labels, options)).toThrow(expectedError);
});

test("errors locate an invalid row by its index among all the rows", () => {
  const invalidPoints = points.with(37, [0, NaN, 0]);
  expect(() => crossValidate(new KnnClassifier(), invalidPoints, labels)).toThrow(
    expect.objectContaining({ row: 37, column: 1 }),
  );
  const model = pipeline(new StandardScaler(), new KnnClassifier());
  expect(() => crossValidate(model, invalidPoints, labels)).toThrow(expect.objectContaining({ row: 37, column: 1 }));
  expect(() => crossValidate(new StandardScaler(), points, labels)).toThrow(
    matchError("invalid-type", { parameter: "model" }),
  );
  expect(() => crossPredict(model, points, labels, { folds: singleRowFolds.slice(1) })).toThrow(
    matchError("invalid-folds", { row: 0 }),
  );
});
