import * as models from "@knnkit/models";
import { expect, test } from "vitest";
import peer from "./fixtures/estimators.json";
import { matchClosely } from "./match-closely";

const { points, labels, sampleWeights, scores } = peer;

test.each(scores.classification)("%s(%o) with sample weights agrees with scikit-learn", (name, options, expected) => {
  expect(Reflect.get(models, name)(labels, scores.predicted, { ...options, sampleWeights })).toBeCloseTo(expected, 12);
});

test.each(scores.regression)("%s() with sample weights agrees with scikit-learn", (name, expected) => {
  const [truth, predicted] = [0, 1].map((start) => points.map((row) => row.slice(start, start + 2)));
  expect(Reflect.get(models, name)(truth, predicted, { sampleWeights })).toBeCloseTo(expected, 12);
});

test("logLoss() and confusionMatrix() with sample weights agree with scikit-learn", () => {
  expect(models.logLoss(labels, scores.probabilities, undefined, { sampleWeights })).toBeCloseTo(scores.logLoss, 12);
  expect(models.confusionMatrix(labels, scores.predicted, { sampleWeights }).counts.flat()).toEqual(
    matchClosely(scores.confusion),
  );
});
