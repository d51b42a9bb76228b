import { averagePrecision, brierScore, rocAuc, rocCurve, timeSeriesFolds } from "@knnkit/models";
import { expect, test } from "vitest";
import peer from "./fixtures/probability-scores.json";

const { truth, probabilities } = peer;
const toArrays = (folds) => folds.map(({ train, test }) => ({ train: [...train], test: [...test] }));

test.each(peer.scores)("the scores of tied probabilities agree with scikit-learn (case %#)", (expected) => {
  for (const score of [rocAuc, averagePrecision, brierScore])
    expect(score(truth, probabilities, expected.options)).toBeCloseTo(expected[score.name], 12);
  const { falsePositiveRates, truePositiveRates } = rocCurve(truth, probabilities, expected.options);
  expect([falsePositiveRates, truePositiveRates]).toEqual(expected.rates);
});

test("positive selects the class that the scores are for", () => {
  expect(rocAuc(truth, probabilities, { positive: 0 })).toBeCloseTo(1 - peer.scores[0].rocAuc, 12);
  expect(rocAuc(["a", "b", "c"], [0.2, 0.5, 0.9], { positive: "b" })).toBe(0.5);
  expect(brierScore(["no", "no"], [0, 0.5], { positive: "yes" })).toBe(0.125);
});

test.each(peer.splits)(
  "timeSeriesFolds($rowCount, $options) agrees with TimeSeriesSplit",
  ({ rowCount, options, folds }) => {
    expect(toArrays(timeSeriesFolds(rowCount, options))).toEqual(folds);
  },
);

test("timeSeriesFolds() orders rows by their times, and keeps equal times together", () => {
  expect(toArrays(timeSeriesFolds([30, 10, 20, 30, 20], { folds: 2 }))).toEqual([
    { train: [1], test: [2, 4] },
    { train: [1, 2, 4], test: [0, 3] },
  ]);
});

test.each([
  [() => rocAuc([1, 2, 3], [0, 0, 0]), "missing-option", "positive"],
  [() => rocAuc([1, 2], [0, 0], { positive: "2" }), "out-of-range", "positive"],
  [() => rocAuc([1, 1], [0, 1], { positive: 1 }), "out-of-range", "truth"],
  [() => averagePrecision([0, 1], [0]), "length-mismatch", "scores"],
  [() => brierScore([0, 1], [0, 2]), "out-of-range", "probabilities"],
  [() => timeSeriesFolds(5), "out-of-range", "folds"],
  [() => timeSeriesFolds(12, { gap: 2 }), "out-of-range", "gap"],
  [() => timeSeriesFolds(12, { seed: 1 }), "unknown-option", "seed"],
])("%s throws %s", (action, code, parameter) => {
  expect(action).toThrow(expect.objectContaining({ code, parameter }));
});
