// Frozen: how each model, pipeline and step fixture was fitted. Add cases, but do not change one.
//
// A case is [name, options, fields]; its name starts with its class. `input` and `target` are keys of generateSamples.
// `options` may be a function of the library. `functions` names the options that must be passed again at load.
// A pipeline has a list of [class, options] in place of options.
import { computeWeightedManhattan, generateSamples } from "./inputs.ts";

export const TRAINING_SAMPLES = generateSamples(80, 1);
/** Given to `partialFit` before saving, in the cases that have `isIncremental`. */
export const INCREMENT_SAMPLES = generateSamples(12, 2);
/** Given to `partialFit` after loading. */
export const UPDATE_SAMPLES = generateSamples(20, 3);
export const QUERY_SAMPLES = generateSamples(6, 4);

const computeWeight = (distance) => 1 / (1 + distance * distance);
const splitOnLetterE = (text) => text.split(/[e ]/).filter(Boolean);

const NOTES = {
  text: "naïve 模型",
  list: [1, null, true, { $: "number" }],
  special: [Number.NaN, Infinity, -Infinity, -0],
  arrays: [Float32Array.of(1.5), Int16Array.of(-2), Uint8Array.of(3)],
};

const CUSTOM_METRIC = [{ metric: computeWeightedManhattan }, { functions: ["metric"] }];
const INDEX_FUNCTION = { functions: ["index"] };

// The approximate indexes are set to find every neighbor, so that a rebuilt one gives the same predictions.
const SEARCH_VARIANTS = [
  ["brute", { index: "brute", metric: "manhattan" }],
  ["kdtree", { index: "kdtree", metric: "chebyshev" }],
  ["balltree", { index: "balltree", metric: "cosine" }],
  ["mahalanobis", { metric: "mahalanobis" }],
  ["minkowski", (knnkit) => ({ metric: knnkit.minkowski(3) })],
  ["custom-metric", ...CUSTOM_METRIC],
  ["sparse", {}, { input: "sparse" }],
  ["sparse-cosine", { metric: "cosine" }, { input: "sparse" }],
  ["float32", {}, { input: "float32" }],
  ["hnsw", (knnkit) => ({ index: knnkit.hnsw({ fallback: false, ef: 200 }) }), INDEX_FUNCTION],
  ["lsh", (knnkit) => ({ index: knnkit.lsh({ fallback: false, tables: 4, recall: 1 }) }), INDEX_FUNCTION],
];

const VOTING_VARIANTS = [
  ["default", {}],
  ["distance", { weights: "distance", epsilon: 0.5 }],
  ["gaussian", { weights: "gaussian", sigma: 3 }],
  ["custom-weights", { weights: computeWeight }, { functions: ["weights"] }],
  ["sample-weights", {}, { hasSampleWeights: true }],
  ["partial-fit", {}, { isIncremental: true, hasSampleWeights: true }],
];

const K_VARIANTS = [
  ["k-3", { k: 3 }, { notes: NOTES }],
  ["k-auto", { k: "auto" }, { isIncremental: true }],
  ["k-sqrt", { k: "sqrt" }, { isIncremental: true }],
];

const LABEL_VARIANTS = ["numbers", "booleans", "mixedLabels"].map((target) => [target, {}, { target }]);
const CLASSIFIER_VARIANTS = [...LABEL_VARIANTS, ["balanced", { classWeights: "balanced", tieBreak: "lowest-label" }]];
const REGRESSOR_VARIANTS = [
  ["multi-target", {}, { target: "valueRows" }],
  ["one-column-target", {}, { target: "singleValueRows" }],
];

function createCases(kind, variants, sharedFields = {}, sharedOptions = {}) {
  return variants.map(([name, options, fields]) => ({
    name: `${kind}-${name}`,
    kind,
    input: "points",
    target: "strings",
    functions: [],
    getOptions: (knnkit) => ({ ...sharedOptions, ...(typeof options === "function" ? options(knnkit) : options) }),
    steps: kind === "Pipeline" ? options : undefined,
    ...sharedFields,
    ...fields,
  }));
}

const UPDATABLE = { canPartialFit: true };
const REGRESSION = { target: "values" };
const UNSUPERVISED = { target: undefined };

export const MODEL_CASES = [
  createCases(
    "KnnClassifier",
    [
      ...VOTING_VARIANTS,
      ...K_VARIANTS,
      ...CLASSIFIER_VARIANTS,
      ...SEARCH_VARIANTS,
      ["uint8", {}, { input: "uint8" }],
      ["haversine", { metric: "haversine" }, { input: "coordinates" }],
      ["innerProduct", { metric: "innerProduct" }],
      ["metric-function", (knnkit) => ({ metric: knnkit.manhattan })],
      ["sparse-wide", {}, { input: "wideSparse" }],
      [
        "sparse-index-factory",
        (knnkit) => ({ index: (points, options) => new knnkit.SparseIndex(points, options) }),
        { ...INDEX_FUNCTION, input: "sparse" },
      ],
      ["sparse-partial-fit", {}, { input: "sparse", isIncremental: true }],
      ["mahalanobis-partial-fit", { metric: "mahalanobis" }, { isIncremental: true }],
      [
        "mahalanobis-function",
        (knnkit) => ({ metric: knnkit.mahalanobis({ covariance: [Array.of(4, 1), Array.of(1, 9)] }) }),
        { input: "coordinates" },
      ],
      [
        "index-factory",
        (knnkit) => ({ index: (points, options) => new knnkit.KdTree(points, { ...options, leafSize: 3 }) }),
        INDEX_FUNCTION,
      ],
    ],
    UPDATABLE,
  ),
  createCases("KnnRegressor", [...VOTING_VARIANTS, ...K_VARIANTS, ...REGRESSOR_VARIANTS, ...SEARCH_VARIANTS], {
    ...UPDATABLE,
    ...REGRESSION,
  }),
  createCases(
    "RadiusClassifier",
    [...VOTING_VARIANTS, ...CLASSIFIER_VARIANTS, ["fallback", { radius: 5, fallback: "none" }]],
    UPDATABLE,
    { radius: 13 },
  ),
  createCases(
    "RadiusRegressor",
    [...VOTING_VARIANTS, ...REGRESSOR_VARIANTS, ["fallback", { radius: 5, fallback: Number.NaN }]],
    { ...UPDATABLE, ...REGRESSION },
    { radius: 13 },
  ),
  createCases(
    "NearestCentroid",
    [
      ["default", {}],
      ["manhattan", { metric: "manhattan" }, { canPartialFit: false }],
      ["cosine", { metric: "cosine" }],
      ["mahalanobis", { metric: "mahalanobis" }],
      ["custom-metric", ...CUSTOM_METRIC],
      ["sparse", {}, { input: "sparse" }],
      ["partial-fit", {}, { isIncremental: true }],
      ...LABEL_VARIANTS,
    ],
    UPDATABLE,
  ),
  createCases(
    "LocalOutlierFactor",
    [["default", {}], ["contamination", { k: 7, contamination: 0.2 }], ...SEARCH_VARIANTS],
    UNSUPERVISED,
  ),
  createCases(
    "KernelDensity",
    [
      ["default", {}],
      ["silverman", { bandwidth: "silverman" }],
      ["indexed", { bandwidth: 0.2 }],
    ],
    UNSUPERVISED,
  ),
  createCases(
    "Pipeline",
    [
      ["classifier", [["StandardScaler"], ["Pca", { components: 3 }], ["KnnClassifier"]], { notes: NOTES }],
      ["regressor", [["SelectBest", { count: 3 }], ["ColumnWeights"], ["KnnRegressor"]], REGRESSION],
      ["text", [["TfIdf"], ["KnnClassifier", { metric: "cosine" }]], { input: "texts" }],
      ["records", [["TableEncoder"], ["KnnClassifier", { k: "auto" }]], { input: "records" }],
      ["partial-fit", [["MinMaxScaler"], ["KnnClassifier"]], { isIncremental: true, hasSampleWeights: true }],
      ["centroids", [["Normalizer"], ["NearestCentroid"]]],
      ["steps-only", [["SimpleImputer"], ["RobustScaler"]], { input: "withMissing", canPartialFit: false }],
      ["outliers", [["RankScaler"], ["LocalOutlierFactor"]], { ...UNSUPERVISED, canPartialFit: false }],
      [
        "nested",
        [
          ["Pipeline", [["KnnImputer"], ["StandardScaler"]]],
          ["Pipeline", [["Nca", { components: 2 }], ["KnnClassifier"]]],
        ],
        { input: "withMissing" },
      ],
      [
        "functions",
        [
          ["TfIdf", { tokenize: splitOnLetterE }],
          ["KnnRegressor", { weights: computeWeight }],
        ],
        { ...REGRESSION, input: "texts", functions: ["tokenize", "weights"] },
      ],
    ],
    UPDATABLE,
  ),
].flat();

const TEXT_VARIANTS = [
  ["ngrams", { ngrams: [1, 2], minTexts: 2, maxShare: 0.9, maxTerms: 30, stopWords: ["the"] }],
  ["binary", { binary: true, lowercase: false }],
  ["tokenize", { tokenize: splitOnLetterE }, { functions: ["tokenize"] }],
];

/** For each step: the fields that its cases share, and its variants besides the default one. */
const STEP_VARIANTS = {
  StandardScaler: [
    {},
    ["no-mean", { withMean: false }, { notes: NOTES }],
    ["no-std", { withStd: false }],
    ["float32", {}, { input: "float32" }],
  ],
  MinMaxScaler: [{}, ["range", { range: [-2, 3] }, { input: "uint8" }]],
  RobustScaler: [
    {},
    ["quantiles", { quantiles: [0.1, 0.8], withCentering: false }],
    ["no-scaling", { withScaling: false }],
  ],
  RankScaler: [{}, ["sampled", { quantiles: 10, sample: 40, seed: 3 }]],
  Normalizer: [{}, ["l1", { norm: "l1" }], ["max-sparse", { norm: "max" }, { input: "sparse" }]],
  Pca: [
    {},
    ["whiten", { components: 2, whiten: true, seed: 3 }],
    ["variance", { components: 0.7 }, { input: "uint8" }],
  ],
  SimpleImputer: [
    { input: "withMissing" },
    ["median", { strategy: "median", indicators: true }],
    ["mode", { strategy: "mode" }],
  ],
  KnnImputer: [{ input: "withMissing" }, ["distance", { k: 3, weights: "distance", indicators: true }]],
  OneHotEncoder: [{ input: "cells" }, ["limited", { maxCategories: 2 }], ["strict", { unknown: "error" }]],
  TableEncoder: [
    { input: "records" },
    ...["minmax", "robust", "rank", "none"].map((scale) => [scale, { scale }]),
    ["column-list", { columns: ["word", "x"], impute: "mean", indicators: true, maxCategories: 2 }],
    ["column-types", { columns: { level: "category", y: "number", flag: "auto" }, impute: "mode" }],
    ["categories-only", { columns: ["word"] }],
  ],
  BagOfWords: [{ input: "texts" }, ...TEXT_VARIANTS],
  TfIdf: [
    { input: "texts" },
    ...TEXT_VARIANTS,
    ["sublinear", { sublinear: true, norm: "l1" }],
    ["no-norm", { norm: "none" }],
  ],
  SelectBest: [
    {},
    ["regression", { count: 2, task: "regression", k: 4, seed: 3 }, REGRESSION],
    ["chi-square-sparse", { count: 4, score: "chiSquare" }, { input: "sparse" }],
  ],
  SelectByL1: [
    {},
    ["regression", { task: "regression", penalty: 0.5 }, REGRESSION],
    ["sparse", { penalty: 0.05 }, { input: "sparse" }],
  ],
  ColumnWeights: [
    {},
    ["options", { k: 3, weights: "distance", metric: "manhattan", passes: 1, sample: 50, seed: 3 }, REGRESSION],
    ["custom-weights", { weights: computeWeight }, { functions: ["weights"] }],
  ],
  Nca: [{}, ["options", { components: 2, iterations: 5, sample: 50, seed: 3, task: "regression" }, REGRESSION]],
};

export const STEP_CASES = Object.entries(STEP_VARIANTS).flatMap(([kind, [sharedFields, ...variants]]) =>
  createCases(kind, [["default", {}], ...variants], sharedFields),
);

/** Returns the arguments of `fit` or `partialFit` for a case. */
export function getFitArguments({ input, target, hasSampleWeights }, samples) {
  if (target === undefined) return [samples[input]];
  return [samples[input], samples[target], ...(hasSampleWeights ? [{ sampleWeights: samples.sampleWeights }] : [])];
}

/** Returns the functions that loading a case needs. */
export function getLoadFunctions({ steps, getOptions, functions }, knnkit) {
  const options = steps ? Object.assign({}, ...steps.map(([, stepOptions]) => stepOptions)) : getOptions(knnkit);
  return Object.fromEntries(functions.map((name) => [name, options[name]]));
}
