// Sample weights, callbacks and unknown options.
import * as models from "@knnkit/models";
import { StandardScaler } from "@knnkit/preprocess";
import { expect, test } from "vitest";
import { matchError } from "./match-error";

const { KernelDensity, KnnClassifier, pipeline } = models;
const points = [[0], [1], [3], [7], [8]];
const labels = [0, 1, 1, 2, 0];
const sampleWeights = [2, 1, 0, 3, 1];
const expand = (values) => values.flatMap((value, row) => Array(sampleWeights[row]).fill(value));

test.each([
  "accuracy",
  "balancedAccuracy",
  "precision",
  "recall",
  "f1",
  "meanAbsoluteError",
  "rootMeanSquaredError",
  "rSquared",
])("%s() weights a row as it does that many copies", (name) => {
  const predicted = [0, 2, 1, 2, 1];
  expect(Reflect.get(models, name)(labels, predicted, { sampleWeights })).toBeCloseTo(
    Reflect.get(models, name)(expand(labels), expand(predicted)),
    12,
  );
  expect(() => Reflect.get(models, name)(labels, predicted, { weights: sampleWeights })).toThrow(
    matchError("unknown-option"),
  );
});

test("KernelDensity weights a row as it does that many copies", () => {
  const [density] = new KernelDensity({ bandwidth: 2 }).fit(points, { sampleWeights }).density([[2]]);
  const terms = expand(points).map(([x]) => Math.exp(-((x - 2) ** 2) / 8) / Math.sqrt(8 * Math.PI) / 7);
  expect(density).toBeCloseTo(
    terms.reduce((a, b) => a + b),
    14,
  );
  expect(() => new models.LocalOutlierFactor().fit(points, { sampleWeights })).toThrow(matchError("unknown-option"));
});

test("a weights function that returns a promise is a TypeError", () => {
  const model = new KnnClassifier({ weights: async () => 1 }).fit(points, labels);
  expect(() => model.predict([[0]])).toThrow(matchError("async-callback", { name: "TypeError" }));
});

test.each([new KnnClassifier(), new models.NearestCentroid(), pipeline(new StandardScaler(), new KnnClassifier())])(
  "a callback cannot change a $kind",
  async (model) => {
    model.fit(points, labels);
    for (const method of ["fit", "partialFit"]) {
      const onProgress = () => model[method](points, labels);
      expect(() => model.predict(points, { onProgress })).toThrow(matchError("mutation-in-callback"));
      await expect(model.predictAsync(points, { onProgress })).rejects.toThrow(matchError("mutation-in-callback"));
    }
  },
);
