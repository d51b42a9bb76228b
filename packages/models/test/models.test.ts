import { createRandom } from "@knnkit/core";
import { BruteForce } from "@knnkit/indexes";
import { getIndexAccess } from "@knnkit/indexes/internal";
import { innerProduct } from "@knnkit/metrics";
import { KnnClassifier, KnnRegressor } from "@knnkit/models";
import { describe, expect, test, vi } from "vitest";
import { matchError } from "./match-error";

const toColumn = (...values) => values.map((value) => [value]);

test("labels keep their types, and classes are booleans, numbers and strings, each ascending", () => {
  const labels = ["1", 10, "__proto__", true, 1, 9, false, ""];
  const points = toColumn(...labels.keys());
  const model = new KnnClassifier({ k: 1 }).fit(points, labels);
  expect(model.classes).toEqual([false, true, 1, 9, 10, "", "1", "__proto__"]);
  expect(model.predict(points)).toEqual(labels);
  expect(Array.from(model.predictProba([[0]]).data)).toEqual([0, 0, 0, 0, 0, 0, 1, 0]);
});

test("score() counts an unseen label as incorrect, and rejects labels of another type", () => {
  const model = new KnnClassifier({ k: 1 }).fit(toColumn(0, 1), Uint8Array.of(0, 1));
  expect(model.score(toColumn(0, 1), [0, 7])).toBe(0.5);
  expect(() => model.score(toColumn(0, 1), ["0", "1"])).toThrow(matchError("invalid-type", { parameter: "labels" }));
});

test("R² of constant targets is 1 if the predictions are exact, and otherwise 0", () => {
  const model = new KnnRegressor({ k: 1 }).fit(toColumn(0, 1), [0.1, 5]);
  expect(model.score(toColumn(0, 0, 0), [0.1, 0.1, 0.1])).toBe(1);
  expect(model.score(toColumn(0, 0, 1), [0.1, 0.1, 0.1])).toBe(0);
});

test("fit() accepts fewer rows than the default k", () => {
  expect(new KnnClassifier().fit(toColumn(0, 1, 9), [0, 0, 1]).predict([[0]])).toEqual([0]);
});

test("many neighbors are searched in chunks, with predictions and progress across all of them", () => {
  const positions = Array.from({ length: 1000 }, (_, i) => i);
  const queries = Array.from({ length: 2100 }, (_, i) => [i % 3 === 0 ? 0 : 999]);
  const expectedLabels = queries.map(([position]) => position > 0);
  const options = { k: 1000, weights: "distance", index: vi.fn((points) => new BruteForce(points)) };
  const classifier = new KnnClassifier(options).fit(
    toColumn(...positions),
    positions.map((position) => position > 0),
  );
  const startBatch = vi.spyOn(getIndexAccess(options.index.mock.results[0].value).segments, "prepareForQueries");
  const progressValues = [];
  expect(classifier.predict(queries, { onProgress: ({ done, total }) => progressValues.push(done / total) })).toEqual(
    expectedLabels,
  );
  expect(startBatch.mock.calls.length).toBeGreaterThan(1);
  expect(progressValues).toEqual(progressValues.toSorted((a, b) => a - b));
  expect(progressValues.length).toBeGreaterThan(1);
  expect(progressValues.indexOf(1)).toBe(progressValues.length - 1);
  expect(Array.from(classifier.predictProba(queries).data)).toEqual(expectedLabels.flatMap((side) => [+!side, +side]));
  expect(Array.from(new KnnRegressor(options).fit(toColumn(...positions), positions).predict(queries))).toEqual(
    queries.flat(),
  );
});

describe.each([
  ["KnnClassifier", KnnClassifier, "labels"],
  ["KnnRegressor", KnnRegressor, "targets"],
])("%s", (_name, Model, parameter) => {
  test("has k = min(5, rows) by default, and rejects a k above the rows", () => {
    const model = new Model();
    expect(model.fit(toColumn(1, 2), [1, 2]).k).toBe(2);
    expect(model.fit(toColumn(1, 2, 3, 4, 5, 6), [1, 2, 3, 4, 5, 6]).k).toBe(5);
    expect(() => new Model({ k: 3 }).fit(toColumn(1, 2), [1, 2])).toThrow(
      matchError("out-of-range", { parameter: "k" }),
    );
  });

  test("is not changed by changing the caller's arrays or options", () => {
    const [options, data, values] = [{ k: 1 }, Float32Array.of(9, 0, 1).subarray(1), Float64Array.of(10, 20)];
    const model = new Model(options);
    options.k = 2;
    model.fit({ data, rows: 2, cols: 1 }, values);
    data.fill(5);
    values.fill(0);
    expect(Array.from(model.predict(toColumn(1, 0)))).toEqual([20, 10]);
  });

  test("predicts nothing for no points", () => {
    expect(new Model().fit([[1]], [1]).predict([])).toHaveLength(0);
  });

  test("builds its index with a caller's factory", () => {
    const index = vi.fn((points, options) => new BruteForce(points, options));
    expect(new Model({ k: 1, metric: "manhattan", index }).fit(toColumn(0, 1), [3, 4]).predict([[1]])[0]).toBe(4);
    expect(index.mock.calls.map(([, options]) => options)).toEqual([{ metric: "manhattan" }]);
    expect(() => new Model({ index: () => {} }).fit([[0]], [0])).toThrow(
      matchError("invalid-type", { parameter: "index" }),
    );
  });

  test.each([
    [{ neighbors: 3 }, matchError("unknown-option", { parameter: "neighbors" })],
    [{ k: 0 }, matchError("out-of-range", { parameter: "k" })],
    [{ weights: "inverse" }, matchError("out-of-range", { parameter: "weights" })],
    [{ epsilon: 1 }, matchError("unsupported-option", { parameter: "epsilon" })],
    [{ sigma: 1, weights: "distance" }, matchError("unsupported-option", { parameter: "sigma" })],
    [{ sigma: 0, weights: "gaussian" }, matchError("out-of-range", { parameter: "sigma" })],
    [{ metric: "l2" }, matchError("out-of-range", { parameter: "metric" })],
    [{ index: "toString" }, matchError("out-of-range", { parameter: "index" })],
    [{ tieBreak: "first" }, expect.objectContaining({ parameter: "tieBreak" })],
    [{ metric: "innerProduct", weights: "distance" }, matchError("unsupported-option", { parameter: "weights" })],
    [{ metric: innerProduct, weights: "gaussian" }, matchError("unsupported-option", { parameter: "weights" })],
  ])("rejects the options %o", (options, expectedError) => {
    expect(() => new Model(options)).toThrow(expectedError);
  });

  test("rejects invalid input with its location, and keeps its state", () => {
    const model = new Model({ k: 2, weights: "distance" });
    expect(() => model.predict([[0]])).toThrow(matchError("not-fitted"));
    model.fit(toColumn(0, 1), [3, 4]);
    expect(() => model.fit(toColumn(0, NaN), [1, 2])).toThrow(
      matchError("out-of-range", { parameter: "points", row: 1, column: 0 }),
    );
    expect(() => model.fit([], [])).toThrow(matchError("out-of-range", { parameter: "the number of rows in points" }));
    expect(() => model.fit(toColumn(0), [1])).toThrow(matchError("out-of-range", { parameter: "k" }));
    expect(() => model.fit(toColumn(0, 1), [1])).toThrow(matchError("length-mismatch", { parameter }));
    expect(() => model.fit(toColumn(0, 1), "ab")).toThrow(matchError("invalid-type", { parameter }));
    for (const invalidValue of [NaN, null, undefined, [1]]) {
      expect(() => model.fit(toColumn(0, 1), [1, invalidValue])).toThrow(
        expect.objectContaining({ parameter, row: 1 }),
      );
      expect(() => model.score(toColumn(0, 1), [1, invalidValue])).toThrow(
        expect.objectContaining({ parameter, row: 1 }),
      );
    }
    expect(() => model.predict([[1, 2]])).toThrow(matchError("dimension-mismatch", { row: 0 }));
    expect(() => model.predict([[1]], { k: 1 })).toThrow(matchError("unknown-option", { parameter: "k" }));
    expect(() => model.explain([NaN])).toThrow(matchError("out-of-range", { column: 0 }));
    expect(Array.from(model.predict(toColumn(0, 1)))).toEqual([3, 4]);
  });
});

test("wide rows of bytes predict as they do in a float index, also after partialFit() adds other values", () => {
  const random = createRandom(1);
  const generateRows = (rowCount, offset) =>
    Array.from({ length: rowCount }, () => Array.from({ length: 50 }, () => offset + random.integer(256)));
  const [points, added, queries] = [generateRows(40, 0), generateRows(60, -0.5), generateRows(5, 0.25)];
  const targets = points.map(() => random.normal());
  const [model, reference] = ["auto", (rows) => new BruteForce(rows)].map((index) =>
    new KnnRegressor({ weights: "distance", index }).fit(points, targets),
  );
  expect(model.predict(queries)).toEqual(reference.predict(queries));
  for (const regressor of [model, reference])
    regressor.partialFit(
      added,
      added.map(([x]) => x),
    );
  expect(model.predict(queries)).toEqual(reference.predict(queries));
  expect(() => model.fit(points.with(7, points[7].with(3, "1")), targets)).toThrow(
    matchError("invalid-type", { row: 7, column: 3 }),
  );
});
