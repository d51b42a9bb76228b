// Blends, probabilities and intervals, on data whose distribution is known.
import { logLoss, rocAuc } from "@knnkit/models";
import { TableModel, trainTableModel } from "@knnkit/tabular";
import { describe, expect, test } from "vitest";
import { createRecords, expectError, FRUIT_OPTIONS, FRUIT_RECORDS } from "./records";

const sum = (values) => values.reduce((total, value) => total + value, 0);
const mean = (values) => sum(values) / values.length;
const MODEL_OPTIONS = [
  { scoring: "holdout" },
  { scoring: "holdout", k: 15, metric: "euclidean", columnWeights: false },
];

describe.each(MODEL_OPTIONS)("classification with %j", async (options) => {
  // Two normal classes whose means differ by 2 have the log odds 2x, and a log loss of 0.356.
  const records = createRecords(1600, (row, drawNormal) => ({
    x: drawNormal() + (row % 2 ? 1 : -1),
    color: ["red", "green", null][row % 3],
    y: row % 2 ? "b" : "a",
  }));
  const model = await trainTableModel(records.slice(0, 600), { target: "y", ...options });
  const newRecords = records.slice(600);
  const probabilities = model
    .predict(newRecords)
    .map((result) => result.probabilities.map(({ probability }) => probability));

  test("probabilities are near the true ones, and never 0 or 1", () => {
    const errors = newRecords.map(({ x }, row) => Math.abs(probabilities[row][1] - 1 / (1 + Math.exp(-2 * x))));
    expect(mean(errors)).toBeLessThan(0.08);
    expect(probabilities.flat().every((value) => value >= 1e-4 && value <= 1 - 1e-4)).toBe(true);
    expect(probabilities.map(sum)).toEqual(probabilities.map(() => expect.closeTo(1, 12)));
  });

  test("evaluate() scores those probabilities", () => {
    const truth = newRecords.map(({ y }) => y);
    expect(model.evaluate(newRecords)).toMatchObject({
      logLoss: expect.closeTo(logLoss(truth, probabilities), 12),
      auc: expect.closeTo(
        rocAuc(
          truth,
          probabilities.map(([, value]) => value),
        ),
        12,
      ),
    });
    expect(Math.abs(model.summary.logLoss - 0.356)).toBeLessThan(0.15);
  });

  test("a loaded model explains a record with an unseen category in the same way", () => {
    const loaded = TableModel.fromBytes(model.toBytes());
    expect(loaded.summary).toEqual(model.summary);
    expect(loaded.explain({ x: null, color: "blue" })).toEqual(model.explain({ x: null, color: "blue" }));
    expect(loaded.summary.blend === undefined).toBe("k" in options);
    expectError(() => loaded.predict([], { interval: 0.9 }), { code: "unsupported-option", parameter: "interval" });
  });
});

describe.each(MODEL_OPTIONS)("regression with %j", async (options) => {
  // The noise is eight times as large where x is positive.
  const records = createRecords(2600, (_, drawNormal) => {
    const x = drawNormal();
    return { x, y: x + (x > 0 ? 0.8 : 0.1) * drawNormal() };
  });
  const model = TableModel.fromBytes(
    (await trainTableModel(records.slice(0, 600), { target: "y", ...options })).toBytes(),
  );
  const newRecords = records.slice(600);

  test("90% intervals cover about 90% of new rows, and are narrower than constant ones", () => {
    const results = model
      .predict(newRecords, { interval: 0.9 })
      .map((result, row) => ({ ...result, ...newRecords[row] }));
    const coverage = mean(results.map(({ y, lower, upper }) => Number(y >= lower && y <= upper)));
    expect(Math.abs(coverage - 0.9)).toBeLessThan(0.04);
    const errors = results.map(({ y, prediction }) => Math.abs(y - prediction)).sort((a, b) => a - b);
    expect(mean(results.map(({ lower, upper }) => upper - lower))).toBeLessThan(
      2 * errors[Math.floor(coverage * errors.length)],
    );
  });

  test("an interval is wider where the neighbors disagree, and at a higher level", () => {
    const computeWidth = (x, interval) =>
      model.predict([{ x }], { interval }).map(({ lower, upper }) => upper - lower)[0];
    expect(computeWidth(0.7, 0.9)).toBeGreaterThan(2 * computeWidth(-0.7, 0.9));
    expect(computeWidth(0.7, 0.99)).toBeGreaterThan(computeWidth(0.7, 0.9));
    for (const interval of [0, 0.9999, 90])
      expectError(() => computeWidth(0, interval), { code: "out-of-range", parameter: "interval" });
  });

  test("the prediction is the sum of share × target over the explained rows", () => {
    const { prediction, neighbors } = model.explain({ x: 0.3 });
    expect(sum(neighbors.map(({ share, row }) => share * records[row].y))).toBeCloseTo(prediction, 9);
  });
});

test("an interval is wider far from the training rows", async () => {
  const records = createRecords(100, (_, drawNormal) => ({ x: drawNormal(), y: drawNormal() }));
  const model = await trainTableModel(records, { ...FRUIT_OPTIONS, target: "y", weights: "uniform" });
  // Both have the same neighbors.
  const [near, far] = model.predict([{ x: 5 }, { x: 50 }], { interval: 0.9 });
  expect(far.prediction).toBe(near.prediction);
  expect(far.upper).toBeGreaterThan(near.upper);
});

test("with k, weights and metric fixed, probabilities are the fractions of the vote", async () => {
  const [{ probabilities }] = (await trainTableModel(FRUIT_RECORDS, FRUIT_OPTIONS)).predict([FRUIT_RECORDS[0]]);
  expect(probabilities.map(({ probability }) => probability)).toEqual([1, 0]);
});
