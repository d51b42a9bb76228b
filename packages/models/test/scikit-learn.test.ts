import { KnnClassifier } from "@knnkit/models/classifier";
import { KnnRegressor } from "@knnkit/models/regressor";
import { describe, expect, test } from "vitest";
import peer from "./fixtures/scikit-learn.json";
import { matchClosely } from "./match-closely";

const { train, test: testSet } = peer;

describe.each(["auto", "brute", "kdtree", "balltree"])("on the index %s", (index) => {
  test.each(peer.cases)("KnnClassifier with $options agrees with scikit-learn", ({ options, ...expected }) => {
    const model = new KnnClassifier({ ...options, index, tieBreak: "lowest-label" }).fit(train.points, train.labels);
    expect(model.classes).toEqual(peer.classes);
    expect(model.predict(testSet.points)).toEqual(expected.labels);
    expect(Array.from(model.predictProba(testSet.points).data)).toEqual(matchClosely(expected.shares));
    expect(model.score(testSet.points, testSet.labels)).toBe(expected.accuracy);
  });

  test.each(peer.cases)("KnnRegressor with $options agrees with scikit-learn", ({ options, ...expected }) => {
    const model = new KnnRegressor({ ...options, index }).fit(train.points, train.targets);
    expect(Array.from(model.predict(testSet.points))).toEqual(matchClosely(expected.targets));
    expect(model.score(testSet.points, testSet.targets)).toBeCloseTo(expected.rSquared, 9);
  });
});
