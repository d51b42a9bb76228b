// One fitted step of every kind, and the input that shows its fitted state.
import { createRandom, toSparse } from "@knnkit/core";
import * as models from "@knnkit/models";
import * as steps from "@knnkit/preprocess";

const random = createRandom(5);
const generatePoints = (rows) =>
  Array.from({ length: rows }, () => Array.from({ length: 4 }, () => 4 * random.uniform()));
export const points = generatePoints(60);
export const queries = generatePoints(6);
export const labels = points.map(([x]) => [1, "1", true, "b"][Math.floor(x)]);
export const targets = points.map(([x, y]) => x + y / 3);
export const texts = points.map((row) => row.map((x) => ["red", "Green", "blue", "größer"][Math.floor(x)]).join(" "));
const incompletePoints = points.map((row, i) => row.with(i % 4, i % 3 ? row[i % 4] : Number.NaN));
const records = incompletePoints.map(([a, b], i) => ({
  a,
  b,
  ["__proto__"]: texts[i].slice(0, 3),
  flag: i % 5 ? i % 2 > 0 : null,
}));
const cells = labels.map((label, i) => [label, i % 3 ? "x" : null]);
const sampleWeights = points.map((_, i) => i % 4);

const { pipeline, KnnClassifier, KnnRegressor } = models;

/** Each entry is a step, the arguments of its `fit`, and its query input. */
export const FITTED = [
  [new KnnClassifier({ k: "auto", classWeights: "balanced" }), [points, labels, { sampleWeights }], queries],
  [new KnnClassifier({ metric: "mahalanobis", index: "balltree" }), [points, labels], queries],
  [new KnnClassifier({ metric: "cosine" }), [toSparse(points), labels], toSparse(queries)],
  [new KnnRegressor({ weights: "gaussian", index: "brute" }), [points, points], queries],
  [new models.RadiusClassifier({ radius: 1, fallback: "none" }), [points, labels], queries],
  [new models.RadiusRegressor({ radius: 1, fallback: Number.NaN }), [points, targets], queries],
  [new models.NearestCentroid({ metric: "mahalanobis" }), [points, labels], queries],
  [new models.NearestCentroid({ shrinkage: 0.2, priors: [1, 2, 3, 4] }), [points, labels], queries],
  [
    new models.RadiusClassifier({ radius: 1, fallback: "mostFrequent" }),
    [points, labels.map((label, i) => [label, i % 3])],
    queries,
  ],
  [new models.KernelDensity({ kernel: "cosine" }), [points], queries],
  [new models.LocalOutlierFactor({ k: 4, contamination: 0.3 }), [points], queries],
  [new models.KernelDensity(), [points], queries],
  [new models.KernelDensity({ bandwidth: 0.01 }), [points], queries],
  [new models.LocalLinearClassifier(), [points, labels], queries],
  [new models.LocalLinearRegressor(), [points, targets], queries],
  [new models.BlendedClassifier(), [points, labels], queries],
  [new models.BlendedRegressor(), [points, targets], queries],
  [new models.Nca({ iterations: 3, onProgress() {} }), [points, labels], queries],
  [new models.ColumnWeights(), [points, labels], queries],
  [new steps.StandardScaler(), [points], queries],
  [new steps.MinMaxScaler({ range: [-1, 1] }), [points], queries],
  [new steps.RobustScaler(), [points], queries],
  [new steps.RankScaler({ quantiles: 9 }), [points], queries],
  [new steps.Normalizer({ norm: "l1" }), [points], queries],
  [new steps.Pca({ components: 2, whiten: true }), [points], queries],
  [new steps.SelectBest({ count: 2 }), [points, labels], queries],
  [new steps.SelectByL1({ task: "regression" }), [points, targets], toSparse(queries)],
  [new steps.SimpleImputer({ indicators: true }), [incompletePoints], incompletePoints],
  [new steps.KnnImputer({ indicators: true }), [incompletePoints], incompletePoints],
  [new steps.OneHotEncoder(), [cells], cells],
  [new steps.TargetEncoder(), [cells, labels], cells],
  [new steps.TableEncoder({ indicators: true, scale: "rank" }), [records], records],
  [new steps.BagOfWords({ ngrams: [1, 2], stopWords: ["red"] }), [texts], texts],
  [new steps.TfIdf(), [texts], texts],
  [
    pipeline(new steps.StandardScaler(), new KnnClassifier()),
    [points.map((row) => row.map(Math.round)), labels],
    queries,
  ],
  [pipeline(new steps.TfIdf(), new KnnClassifier()), [texts, labels], texts],
  [pipeline(pipeline(new steps.TableEncoder(), new steps.Pca()), new KnnRegressor()), [records, targets], records],
].map(([step, fitArguments, input]) => ({ step: step.fit(...fitArguments), kind: step.kind, input }));

/** The output of each method of a step. */
export function computeOutputs(step, input) {
  const isClassifier = step.kind !== "Pipeline" || step.task === "classification";
  const methods = ["predict", "transform", "logDensity", "outlierFactors", ...(isClassifier ? ["predictProba"] : [])];
  const lacksProbabilities = step.kind === "NearestCentroid" && step.options.metric !== undefined;
  return methods
    .filter((method) => step[method] && !(lacksProbabilities && method === "predictProba"))
    .map((method) => step[method](input));
}
