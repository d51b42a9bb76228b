import { createRandom } from "@knnkit/core";
import {
  BlendedClassifier,
  BlendedRegressor,
  crossValidate,
  LocalLinearClassifier,
  LocalLinearRegressor,
  loadModel,
  logLoss,
  pipeline,
} from "@knnkit/models";
import { StandardScaler } from "@knnkit/preprocess";
import { describe, expect, test } from "vitest";

const random = createRandom(1);
const sum = (values) => values.reduce((total, value) => total + value, 0);
/** Rows of a rounded number, so that distances are tied, two noise columns in other units, and a category code. */
const createPoints = (count) =>
  Array.from({ length: count }, () => [
    Math.round(4 * random.normal()) / 4,
    100 * random.normal(),
    random.normal(),
    random.integer(4),
  ]);
const computeSignal = ([x, , , category]) => 2 * x + [0, 3, -1, 1][category];
const [points, queries] = [createPoints(200), createPoints(200)];
const targets = points.map((point) => computeSignal(point) + 0.1 * random.normal());
const labels = points.map((point) => (computeSignal(point) + random.normal() > 1 ? "high" : "low"));

describe.each([
  ["LocalLinearRegressor", () => new LocalLinearRegressor({ k: 30 }), targets],
  ["LocalLinearClassifier", () => new LocalLinearClassifier({ metric: "manhattan" }), labels],
  ["BlendedRegressor", () => new BlendedRegressor({ categoricalColumns: [3] }), targets],
  ["BlendedClassifier", () => new BlendedClassifier({ categoricalColumns: [3] }), labels],
])("%s", (_, createModel, values) => {
  const model = createModel().fit(points, values);
  const computeOutputs = (fitted) => fitted.predictProba?.(queries) ?? fitted.predict(queries);

  test("permuting the training rows changes no bit of the result", () => {
    expect(computeOutputs(createModel().fit(points.toReversed(), values.toReversed()))).toEqual(computeOutputs(model));
  });

  test("loadModel() and predictAsync() give the same result", async () => {
    expect(computeOutputs(loadModel(model.toBytes()))).toEqual(computeOutputs(model));
    expect(await model.predictAsync(queries)).toEqual(model.predict(queries));
  });

  test("explain() accounts for the whole prediction", () => {
    for (const query of queries.slice(0, 20)) {
      const neighbors = model.explain(query);
      const [prediction] = model.predict([query]);
      expect(sum(neighbors.map(({ share }) => share))).toBeCloseTo(1, 9);
      expect(neighbors.map(({ target, label }) => target ?? label)).toEqual(neighbors.map(({ id }) => values[id]));
      if (model.task === "regression")
        expect(sum(neighbors.map(({ share, target }) => share * target))).toBeCloseTo(prediction, 9);
      else expect(sum(neighbors.map(({ share, label }) => (label === prediction ? share : 0)))).toBeGreaterThan(0.5);
    }
  });

  test("it rejects sample weights, and queries of another width", () => {
    const sampleWeights = points.map(() => 1);
    expect(() => createModel().fit(points, values, { sampleWeights })).toThrow(
      expect.objectContaining({ code: "unknown-option" }),
    );
    expect(() => model.predict([[1, 2]])).toThrow(expect.objectContaining({ code: "dimension-mismatch" }));
  });
});

test("LocalLinearRegressor reproduces a plane, also outside the training rows", () => {
  const plane = points.map(([x, , y]) => [x, y]);
  const model = new LocalLinearRegressor({ ridge: 1e-10 }).fit(
    plane,
    plane.map(([x, y]) => 3 * x - y + 5),
  );
  expect([
    ...model.predict([
      [0.1, 0.2],
      [6, -6],
    ]),
  ]).toEqual([expect.closeTo(5.1, 5), expect.closeTo(29, 5)]);
});

test("rows tied at the k-th distance have equal shares", () => {
  const corners = [
    [1, 0],
    [-1, 0],
    [0, 1],
    [0, -1],
    [0, -1],
    [0, 1],
  ];
  const neighbors = new LocalLinearRegressor({ k: 2 }).fit(corners, [1, 2, 3, 4, 5, 6]).explain([0, 0]);
  expect(neighbors.map(({ share }) => share)).toEqual(corners.map(() => expect.closeTo(1 / 6, 12)));
});

test("a local model works in a pipeline and in cross-validation", () => {
  const model = pipeline(new StandardScaler(), new LocalLinearRegressor());
  expect(
    crossValidate(
      model,
      points,
      points.map(([x]) => x),
    ).mean,
  ).toBeGreaterThan(0.99);
});

test("a blend ignores noise columns and decodes categories", () => {
  const model = new BlendedRegressor({ categoricalColumns: [3] }).fit(points, targets);
  expect(model.score(queries, queries.map(computeSignal))).toBeGreaterThan(0.98);
  expect(sum(model.components.map(({ weight }) => weight))).toBeCloseTo(1, 12);
});

test("a blend's probabilities stay near 1/2 on copies of random labels with unique categories", () => {
  const rows = points.slice(0, 100).map((point, row) => [...point, row]);
  const noise = rows.map(() => random.integer(2));
  const model = new BlendedClassifier({ categoricalColumns: [3, 4] }).fit([...rows, ...rows], [...noise, ...noise]);
  const probabilities = model.predictProba(queries.map((query, row) => [...query, 100 + row]));
  expect(
    logLoss(
      queries.map(() => random.integer(2)),
      probabilities,
    ),
    // Memorized copies would give confident probabilities, and a loss above 1.
  ).toBeLessThan(Math.LN2 + 0.15);
});

test("a blend of constant columns predicts near the mean", () => {
  const model = new BlendedRegressor().fit(
    targets.map(() => [7, 7]),
    targets,
  );
  expect(model.predict([[7, 8]])[0]).toBeCloseTo(sum(targets) / targets.length, 0);
});
