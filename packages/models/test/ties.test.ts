// Ties at the k-th distance, against a direct implementation of the rule, and invariance under row permutations.
import { createRandom, toRows, toSparse } from "@knnkit/core";
import { BruteForce } from "@knnkit/indexes";
import { inlineExecutor } from "@knnkit/indexes/internal";
import * as metrics from "@knnkit/metrics";
import * as models from "@knnkit/models";
import { SelectBest, StandardScaler } from "@knnkit/preprocess";
import { expect, test, vi } from "vitest";

const { crossValidate, KnnClassifier, KnnRegressor, LocalOutlierFactor, pipeline, selectK } = models;
const random = createRandom(3);
const generate = (count, create) => Array.from({ length: count }, (_, i) => create(i));
const generateGrid = (rowCount, columnCount, valueCount) =>
  generate(rowCount, () => generate(columnCount, () => random.integer(valueCount)));
const matchClosely = (values) => values.map((value) => expect.closeTo(value, 10));
const sum = (values) => values.reduce((a, b) => a + b, 0);

function computeExpectedShares(points, query, { k, metric, weights }, sampleWeights) {
  const distances = points.map((point, row) =>
    sampleWeights[row] > 0 ? Reflect.get(metrics, metric)(point, query) : Infinity,
  );
  const sorted = distances.toSorted((a, b) => a - b);
  const kDistance = sorted[k - 1];
  const fraction = (k - sorted.indexOf(kDistance)) / distances.filter((distance) => distance === kDistance).length;
  const weigh = {
    uniform: () => 1,
    distance: (distance) => (sorted[0] === 0 ? Number(distance === 0) : 1 / distance),
    gaussian: (distance) => (distance === 0 ? 1 : Math.exp(-((distance / kDistance) ** 2) / 2)),
  }[weights];
  const votes = distances.map((distance, row) =>
    distance > kDistance ? 0 : weigh(distance) * sampleWeights[row] * (distance === kDistance ? fraction : 1),
  );
  const total = sum(votes);
  return votes.map((vote) => vote / total);
}

test.each([
  ["euclidean", 2, 3, false],
  ["manhattan", 7, 2, false],
  ["hamming", 2, 30, false],
  ["cosine", 3, 2, true],
  ["euclidean", 4, 2, true],
])(
  "rows at the k-th %s distance share the remaining votes (%i columns, %i values, sparse: %s)",
  async (metric, columnCount, valueCount, isSparse) => {
    const convert = isSparse ? toSparse : (rows) => rows;
    const [points, queries] = [generateGrid(120, columnCount, valueCount), generateGrid(5, columnCount, valueCount)];
    const labels = points.map(() => random.integer(3));
    for (const weights of ["uniform", "distance", "gaussian"]) {
      for (const k of [1, 6, 70]) {
        const options = { k, metric, weights };
        const sampleWeights = points.map(() => (k === 6 ? random.integer(4) / 3 : 1));
        const [classifier, regressor] = [KnnClassifier, KnnRegressor].map((Model) =>
          new Model(options).fit(convert(points), labels, { sampleWeights }),
        );
        const shares = queries.map((query) => computeExpectedShares(points, query, options, sampleWeights));
        const probabilities = shares.map((row) =>
          generate(3, (label) => sum(row.filter((_, i) => labels[i] === label))),
        );
        expect(toRows(classifier.predictProba(convert(queries)))).toEqual(probabilities.map(matchClosely));
        const predictions = await classifier.predictAsync(convert(queries), { gpu: inlineExecutor });
        expect(predictions.map((label, i) => probabilities[i][label])).toEqual(
          matchClosely(probabilities.map((row) => Math.max(...row))),
        );
        expect([...regressor.predict(convert(queries))]).toEqual(
          matchClosely(probabilities.map((row) => row[1] + 2 * row[2])),
        );
        const shareById = new Map(classifier.explain(queries[0]).map(({ id, share }) => [id, share]));
        expect(points.map((_, id) => shareById.get(id) ?? 0)).toEqual(matchClosely(shares[0]));
      }
    }
  },
);

test.each([
  ["KnnClassifier", new KnnClassifier({ k: 4 })],
  ["balanced classes", new KnnClassifier({ k: "auto", weights: "distance", classWeights: "balanced" })],
  ["KnnRegressor", new KnnRegressor({ k: "auto", weights: "gaussian", metric: "mahalanobis" })],
  ["RadiusClassifier", new models.RadiusClassifier({ radius: 2, weights: "gaussian" })],
  ["RadiusRegressor", new models.RadiusRegressor({ radius: 2 })],
  ["NearestCentroid", new models.NearestCentroid({ metric: "mahalanobis" })],
  ["LocalOutlierFactor", new LocalOutlierFactor({ k: 4, contamination: 0.1 })],
  ["KernelDensity", new models.KernelDensity()],
  ["a pipeline", pipeline(new StandardScaler(), new SelectBest({ count: 2 }), new KnnClassifier({ k: "auto" }))],
])("permuting the training rows changes no bit of the results of %s", (_, model) => {
  const [points, queries] = [
    generateGrid(90, 3, 4).map((row) => row.map((value) => value * 0.3)),
    generateGrid(30, 3, 2),
  ];
  const targets = points.map(() => (model.task === "regression" ? random.normal() : random.integer(3)));
  const weights = points.map(() => random.uniform());
  const isWeighted = !["NearestCentroid", "LocalOutlierFactor"].includes(model.kind);
  const computeResults = (order) => {
    const permute = (values) => Array.from(order, (row) => values[row]);
    model.fit(permute(points), permute(targets), isWeighted ? { sampleWeights: permute(weights) } : {});
    const methods = ["predict", "predictProba", "outlierFactors", "logDensity"].filter(
      (name) => model[name] && !(name === "predictProba" && model.kind === "NearestCentroid"),
    );
    return [model.k, model.threshold, methods.map((name) => model[name](queries))];
  };
  const expected = computeResults([...points.keys()]);
  for (let trial = 0; trial < 3; trial++) expect(computeResults(random.permutation(90))).toEqual(expected);
});

test("permuting the rows changes no leave-one-out score of selectK()", () => {
  const points = generateGrid(100, 3, 3);
  const targets = points.map(() => random.normal());
  const computeCurves = (rows, values) => selectK(new KnnRegressor(), rows, values, { folds: "leave-one-out" }).curves;
  expect(computeCurves(points.toReversed(), targets.toReversed())).toEqual(computeCurves(points, targets));
});

test("a rare class that comes first gets its frequency, from an index of the distinct rows", () => {
  const index = vi.fn((points, options) => new BruteForce(points, options));
  const points = generateGrid(2000, 2, 2);
  const labels = generate(2000, (row) => (row < 200 ? "rare" : "common"));
  const model = new KnnClassifier({ index }).fit(points, labels);
  expect(index.mock.calls[0][0].rows).toBe(4);
  expect(model.score(points, labels)).toBe(0.9);
  expect(model.predictProba([[0, 1]]).data[1]).toBeCloseTo(0.1, 1);
  const parities = generate(3000, (row) => [row % 2]);
  expect(
    crossValidate(
      new KnnClassifier(),
      parities,
      generate(3000, (row) => row < 60),
    ).mean,
  ).toBeCloseTo(0.98, 12);
});

test("LocalOutlierFactor does not make outliers of the rows near a repeated one", () => {
  const values = [...generate(12, () => 1), ...generate(40, (i) => 1 + (i + 1) / 100), 9, 30];
  const { outliers } = new LocalOutlierFactor({ k: 5, contamination: 2 / 54 }).fit(values.map((value) => [value]));
  expect(values.filter((_, row) => outliers[row])).toEqual([9, 30]);
});
