import { toRows, toSparse } from "@knnkit/core";
import { loadDiabetes, loadWine } from "@knnkit/datasets";
import * as models from "@knnkit/models";
import { StandardScaler } from "@knnkit/preprocess";
import { expect, test } from "vitest";
import peer from "./fixtures/real-data.json";
import { matchClosely } from "./match-closely";
import { matchError } from "./match-error";

const { KnnClassifier, KnnRegressor, pipeline } = models;
const selectTrainingRows = (rows) => rows.filter((_, row) => row % 5 !== 0);
const selectTestRows = (rows) => rows.filter((_, row) => row % 5 === 0);
const standardizeRows = (points) => toRows(new StandardScaler().fitTransform(points));

const { points, labels } = loadWine();
const [rawWine, wine] = [toRows(points), standardizeRows(points)];
const ids = [...labels.keys()];
const folds = [0, 1, 2].map((fold) => ({
  train: ids.filter((id) => id % 3 !== fold),
  test: ids.filter((id) => id % 3 === fold),
}));

test.each([(rows) => rows, toSparse])("RadiusClassifier agrees with scikit-learn", (convertRows) => {
  const options = { radius: 2.6, weights: "distance" };
  const model = new models.RadiusClassifier({ ...options, fallback: labels[0] }).fit(
    convertRows(selectTrainingRows(wine)),
    selectTrainingRows(labels),
  );
  expect(model.predict(convertRows(selectTestRows(wine)))).toEqual(peer.radiusClassifier.labels);
  expect([...model.predictProba(convertRows(selectTestRows(wine))).data]).toEqual(
    matchClosely(peer.radiusClassifier.shares),
  );
  expect(() =>
    new models.RadiusClassifier(options)
      .fit(selectTrainingRows(wine), selectTrainingRows(labels))
      .predict(convertRows(selectTestRows(wine))),
  ).toThrow(matchError("no-neighbors"));
});

test.each([
  ["knnRegressor", new KnnRegressor({ k: 7 })],
  ["radiusRegressor", new models.RadiusRegressor({ radius: 4 })],
])("%s with two outputs predicts and scores as scikit-learn does", (name, model) => {
  const diabetes = loadDiabetes();
  const rows = standardizeRows(diabetes.points);
  const outputs = rows.map((row, i) => [diabetes.labels[i], row[0]]);
  const predicted = model.fit(selectTrainingRows(rows), selectTrainingRows(outputs)).predict(selectTestRows(rows));
  const { first: firstRows, ...scores } = peer[name];
  expect(toRows(predicted).slice(0, 10).flat()).toEqual(matchClosely(firstRows));
  for (const [score, value] of Object.entries(scores))
    expect(Reflect.get(models, score)(selectTestRows(outputs), predicted)).toBeCloseTo(value, 9);
  expect(model.score(selectTestRows(rows), selectTestRows(outputs))).toBeCloseTo(scores.rSquared, 9);
});

test("the scores of a classifier are scikit-learn's", () => {
  const { predicted, ...expected } = peer.scores;
  const truth = selectTestRows(labels);
  const model = new KnnClassifier().fit(selectTrainingRows(rawWine), selectTrainingRows(labels));
  expect(models.accuracy(truth, predicted)).toBe(expected.accuracy);
  expect(models.balancedAccuracy(truth, predicted)).toBeCloseTo(expected.balancedAccuracy, 12);
  expect(models.logLoss(truth, model.predictProba(selectTestRows(rawWine)), model.classes)).toBeCloseTo(
    expected.logLoss,
    12,
  );
  expect(models.confusionMatrix(truth, predicted)).toEqual({ labels: model.classes, counts: expected.counts });
  for (const name of ["precision", "recall", "f1"]) {
    const { each: classValues, ...averages } = expected[name];
    for (const average in averages)
      expect(Reflect.get(models, name)(truth, predicted, { average })).toBeCloseTo(averages[average], 12);
    expect(model.classes.map((positive) => Reflect.get(models, name)(truth, predicted, { positive }))).toEqual(
      matchClosely(classValues),
    );
    expect(models.classScores(truth, predicted).map((scores) => scores[name])).toEqual(matchClosely(classValues));
  }
});

test.each(peer.density)(
  "KernelDensity with the bandwidth $bandwidth is scikit-learn's",
  ({ bandwidth, logs: logDensities }) => {
    const queries = selectTestRows(wine).map((row) => row.map((value) => value + 0.1));
    expect([...new models.KernelDensity({ bandwidth }).fit(wine).logDensity(queries)]).toEqual(
      matchClosely(logDensities),
    );
  },
);

test.each([(rows) => rows, toSparse])("LocalOutlierFactor is scikit-learn's", (convertRows) => {
  const model = new models.LocalOutlierFactor({ contamination: 0.1 }).fit(convertRows(selectTrainingRows(wine)));
  expect([...model.factors]).toEqual(matchClosely(peer.outliers.fitted));
  expect(model.threshold).toBeCloseTo(peer.outliers.threshold, 8);
  expect(model.outliers).toEqual(peer.outliers.fitted.map((factor) => factor > peer.outliers.threshold));
  expect([...model.outlierFactors(selectTestRows(wine))]).toEqual(matchClosely(peer.outliers.new));
  expect(model.predict(selectTestRows(wine))).toEqual(peer.outliers.predicted);
});

test.each(peer.centroids)("NearestCentroid under $metric is scikit-learn's", ({ metric, ...expected }) => {
  for (const rows of metric === "euclidean"
    ? [selectTrainingRows(rawWine), toSparse(selectTrainingRows(rawWine))]
    : [selectTrainingRows(rawWine)]) {
    const model = new models.NearestCentroid({ metric }).fit(rows, selectTrainingRows(labels));
    expect([...model.centroids.data]).toEqual(matchClosely(expected.centroids));
    expect(model.predict(selectTestRows(rawWine))).toEqual(expected.labels);
  }
});

test.each(peer.grid)("selectK() scores k = $k, $weights as GridSearchCV does", ({ k, weights, ...expected }) => {
  const model = pipeline(new StandardScaler(), new KnnClassifier({ tieBreak: "lowest-label" }));
  const { results } = models.selectK(model, points, labels, { k: [1, 4, 9], folds, training: true });
  const candidate = results.find((result) => result.k === k && result.weights === weights);
  for (const name in expected) expect(candidate[name]).toBeCloseTo(expected[name], 12);
});

test("Nca to two dimensions classifies within two rows of scikit-learn's", () => {
  const model = pipeline(new models.Nca({ components: 2 }), new KnnClassifier());
  expect(models.crossValidate(model, points, labels, { folds }).mean).toBeGreaterThan(peer.ncaAccuracy - 2 / 178);
});
