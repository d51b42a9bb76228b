import { toRows } from "@knnkit/core";
import { BruteForce } from "@knnkit/indexes";
import {
  accuracy,
  f1,
  KnnClassifier,
  KnnRegressor,
  logLoss,
  RadiusClassifier,
  RadiusRegressor,
  rSquared,
  vote,
  voteShares,
} from "@knnkit/models";
import { expect, test } from "vitest";
import { matchError } from "./match-error";

const toColumn = (...values) => values.map((value) => [value]);
const computeAbsoluteDifference = (a, b) => Math.abs(a[0] - b[0]);

function computeSharesAtZero(options, ...positions) {
  const model = new KnnRegressor({ metric: computeAbsoluteDifference, ...options }).fit(
    toColumn(...positions),
    positions,
  );
  return model.explain([0]).map(({ share }) => share);
}

test("a tied vote goes to the class with the nearest neighbor, or on request to the lowest label", () => {
  const fit = (tieBreak) => new KnnClassifier({ k: 2, tieBreak }).fit(toColumn(1, 2), ["b", "a"]);
  expect(fit().predict(toColumn(0, 3))).toEqual(["b", "a"]);
  expect(toRows(fit().predictProba([[0]]))).toEqual([[0.5, 0.5]]);
  expect(fit("lowest-label").predict(toColumn(0, 3))).toEqual(["a", "a"]);
});

test("only the tied classes take part in a tie break", () => {
  const labels = ["a", "c", "b", "b", "c"];
  const predict = (tieBreak) => new KnnClassifier({ tieBreak }).fit(toColumn(1, 2, 3, 4, 5), labels).predict([[0]]);
  expect([predict("nearest"), predict("lowest-label")]).toEqual([["c"], ["b"]]);
});

test("neighbors at distance 0 share the whole vote, unless there is an epsilon", () => {
  const model = new KnnRegressor({ k: 3, weights: "distance" }).fit(toColumn(5, 5, 6), [2, 4, 100]);
  expect(model.predict([[5]])).toEqual(Float64Array.of(3));
  expect(computeSharesAtZero({ weights: "distance", epsilon: 1 }, 0, 1, 1)).toEqual([0.5, 0.25, 0.25]);
});

test.each([1e-320, 1e-30, 1e30, 1e300])("the built-in weights are the same at the scale %d", (scale) => {
  expect(computeSharesAtZero({ weights: "distance" }, scale, 2 * scale, 2 * scale)).toEqual([0.5, 0.25, 0.25]);
  const [nearShare, far] = computeSharesAtZero({ weights: "gaussian" }, scale, 2 * scale);
  expect(far / nearShare).toBeCloseTo(Math.exp(-1 / 2) / Math.exp(-1 / 8), 12);
});

test("Gaussian weights stay finite for a distant query, and for neighbors at distance 0", () => {
  expect(computeSharesAtZero({ weights: "gaussian", sigma: 1e-3 }, 1e6, -1e6, 2e6)).toEqual([0.5, 0.5, 0]);
  expect(computeSharesAtZero({ weights: "gaussian" }, 0, 0)).toEqual([0.5, 0.5]);
});

test("a custom weights function maps each distance to a weight", () => {
  expect(computeSharesAtZero({ weights: (distance) => distance }, 0, 1, 3)).toEqual([0, 0.25, 0.75]);
  const model = new KnnClassifier({ weights: (distance) => distance }).fit(toColumn(0, 1, 3), ["a", "a", "b"]);
  expect(model.predict([[0]])).toEqual(["b"]);
});

test.each([
  ["a sum of 0", (distance) => Number(distance < 5), matchError("invalid-weights", { row: 1 })],
  ["Infinity", (distance) => 1 / distance, matchError("out-of-range", { parameter: "weights(0)" })],
  ["a negative number", () => -1, matchError("out-of-range", { parameter: "weights(0)" })],
  ["undefined", () => {}, matchError("invalid-type", { parameter: "weights(0)" })],
])("predict() rejects a weights function that gives %s", (_, weights, expectedError) => {
  const model = new KnnClassifier({ weights }).fit(toColumn(0, 1), ["a", "b"]);
  expect(() => model.predict(toColumn(0, 9))).toThrow(expectedError);
});

test("distance weights reject a metric's negative distances", () => {
  expect(() => computeSharesAtZero({ weights: "distance", metric: () => -1 }, 1)).toThrow(
    matchError("invalid-weights", { row: 0 }),
  );
});

test("explain() lists the neighbors, nearest first", () => {
  const options = { k: 3, weights: "distance" };
  const neighbors = [
    { id: 2, distance: 1, share: 0.5 },
    { id: 0, distance: 2, share: 0.25 },
    { id: 3, distance: 2, share: 0.25 },
  ];
  const points = toColumn(2, 9, 1, -2);
  expect(new KnnClassifier(options).fit(points, [..."abcd"]).explain([0])).toEqual(
    neighbors.map((neighbor) => ({ ...neighbor, label: "abcd"[neighbor.id] })),
  );
  expect(new KnnRegressor(options).fit(points, [0, 10, 20, 30]).explain([0])).toEqual(
    neighbors.map((neighbor) => ({ ...neighbor, target: 10 * neighbor.id })),
  );
});

test("sample weights multiply votes, and a row of weight 0 is never a neighbor", () => {
  const fit = (k, sampleWeights) => new KnnRegressor({ k }).fit(toColumn(0, 1, 2), [100, 4, 8], { sampleWeights });
  expect(fit(2, [0, 3, 1]).predict([[0]])).toEqual(Float64Array.of(5));
  expect(() => fit(3, [0, 3, 1])).toThrow(matchError("out-of-range", { parameter: "k" }));
  expect(() => fit(1, [0, 0, 0])).toThrow(matchError("out-of-range", { parameter: "sampleWeights" }));
  expect(() => fit(1, [1, -1, 1])).toThrow(matchError("out-of-range", { parameter: "sampleWeights", row: 1 }));
});

test("balanced classes divide each vote by the size of its class", () => {
  const model = new KnnClassifier({ k: 3, classWeights: "balanced" }).fit(toColumn(0, 1, 2, 8, 9, 10, 11), [
    ..."aabaaaa",
  ]);
  expect([...model.predictProba([[0]]).data]).toEqual([expect.closeTo(0.25, 12), expect.closeTo(0.75, 12)]);
  expect(model.predict([[0]])).toEqual(["b"]);
});

test("a radius includes its boundary and is the Gaussian's width; beyond it the fallback is predicted", () => {
  const model = new RadiusRegressor({ radius: 2, weights: "gaussian", fallback: NaN }).fit(
    toColumn(0, 2, 3),
    [0, 1, 50],
  );
  const far = Math.exp(-1 / 2);
  expect([...model.predict(toColumn(0, 9))]).toEqual([expect.closeTo(far / (1 + far), 12), NaN]);
  expect(model.explain([9])).toEqual([]);
  const classifier = new RadiusClassifier({ radius: 1, fallback: "unknown" }).fit(toColumn(0, 5), [false, true]);
  expect(classifier.predict(toColumn(1, 3))).toEqual([false, "unknown"]);
  expect(toRows(classifier.predictProba(toColumn(3, 4)))).toEqual([
    [0, 0],
    [0, 1],
  ]);
  expect(() => new RadiusClassifier({})).toThrow(matchError("invalid-type", { parameter: "radius" }));
});

test("vote() takes neighbors in any order, one query's or a batch", () => {
  const labels = [..."baac"];
  const neighbors = { ids: [1, 2, 0], distances: [4, 4, 1] };
  expect([vote(neighbors, labels), vote(neighbors, labels, { weights: "distance" })]).toEqual(["a", "b"]);
  expect([...voteShares(neighbors, labels, { weights: "distance" })]).toEqual([
    ["a", 1 / 3],
    ["b", 2 / 3],
  ]);
  const batch = new BruteForce(toColumn(0, 1, 2, 9)).searchBatch(toColumn(0, 9), 2);
  expect(vote(batch, labels)).toEqual(["b", "c"]);
  expect(vote(batch, labels, { tieBreak: "lowest-label" })).toEqual(["a", "a"]);
  expect(() => vote({ ids: [-1], distances: [0] }, labels)).toThrow(
    matchError("out-of-range", { parameter: "a neighbor's id" }),
  );
  expect(() => vote({ ids: [], distances: [] }, labels)).toThrow(
    matchError("out-of-range", { parameter: "the number of neighbors" }),
  );
});

test.each([
  ["length-mismatch", { parameter: "predicted" }, () => accuracy([1, 2], [1])],
  ["invalid-type", { parameter: "predicted" }, () => accuracy([1], ["1"])],
  ["out-of-range", { parameter: "the number of rows in truth" }, () => rSquared([], [])],
  ["out-of-range", { parameter: "predicted", row: 0 }, () => rSquared([1], [NaN])],
  ["out-of-range", { parameter: "positive" }, () => f1([1], [1], { positive: "1" })],
  ["out-of-range", { parameter: "truth", row: 0 }, () => logLoss(["c"], [[0.5, 0.5]], ["a", "b"])],
])("scores reject invalid input with %s at %o", (code, location, computeScore) => {
  expect(computeScore).toThrow(matchError(code, location));
});
