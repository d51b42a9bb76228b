// Frozen: how each index fixture was built. Add cases, but do not change one.
//
// A case has `rowCount` initial rows of `data` (see generateRows), then `updates` in order. `prepare` lists the values of
// k that it was prepared for. `layout` is a subset of its first saved segment, which the generator asserts.
import { computeWeightedManhattan, createArray, generateRows } from "./inputs.ts";

export const K = 5;

const createDiagonal = (variances) =>
  variances.map((value, row) => variances.map((_, col) => (row === col ? value : 0)));

/** Each metric, with the data that it needs. `create` gives the option where that is not the key. */
const METRICS = {
  euclidean: {},
  manhattan: {},
  chebyshev: {},
  cosine: {},
  "cosine-zero-rows": { name: "cosine", data: { distribution: "withZeroRows" } },
  mahalanobis: {},
  "mahalanobis-singular": {
    name: "diagonalMahalanobis",
    variances: [1, 4, 0, 9, 0.25],
    create: (knnkit, { variances }) => knnkit.mahalanobis({ covariance: createDiagonal(variances) }),
  },
  ...Object.fromEntries(
    [1.5, 3, 7].map((p) => [`minkowski-${p}`, { name: "minkowski", p, create: (knnkit) => knnkit.minkowski(p) }]),
  ),
  haversine: { data: { distribution: "coordinates" } },
  hamming: { data: { distribution: "ternary", cols: 20, ArrayType: Uint8Array } },
  "hamming-binary": { name: "hamming", data: { distribution: "binary", cols: 40, ArrayType: Uint8Array } },
  jaccard: { data: { distribution: "binary", cols: 40, ArrayType: Uint8Array } },
  innerProduct: {},
  custom: { create: () => computeWeightedManhattan },
};

const APPROXIMATE_METRICS = /euclidean|manhattan|cosine|mahalanobis/;
const SUPPORTED_METRICS = {
  BruteForce: /./,
  KdTree: /^(?!hamming|jaccard|innerProduct|custom)/,
  BallTree: /^(?!innerProduct)/,
  Hnsw: new RegExp(`${APPROXIMATE_METRICS.source}|innerProduct`),
  Lsh: APPROXIMATE_METRICS,
  SparseIndex: /euclidean|cosine/,
};

const ELEMENT_TYPES = [
  [Float32Array, "decimal"],
  [Uint8Array, "unsigned"],
  [Int8Array, "signed"],
  [Uint8ClampedArray, "unsigned"],
  [Int16Array, "signed"],
  [Uint16Array, "unsigned"],
  [Int32Array, "large"],
  [Uint32Array, "large"],
];

const removeRange = (start, count, step = 1) => ({ remove: createArray(count, (index) => start + step * index) });

/** Three segments, the last too small to be indexed, each with tombstones. */
const SEGMENTED = {
  rowCount: 700,
  data: { distribution: "unsigned", ArrayType: Uint8Array },
  updates: [{ add: 40 }, { add: 9 }, { remove: [0, 3, 350, 699, 700, 720, 741, 748] }],
};

export const isApproximate = (kind) => kind === "Hnsw" || kind === "Lsh";

function createCommonCases(kind) {
  const options = isApproximate(kind) ? { fallback: false } : {};
  const data = kind === "SparseIndex" ? { distribution: "sparse", cols: 24 } : undefined;
  const metrics = Object.keys(METRICS).filter((key) => SUPPORTED_METRICS[kind].test(key));
  const cases = {
    ...Object.fromEntries(metrics.map((metric) => [metric, { metric }])),
    ...Object.fromEntries(
      ELEMENT_TYPES.slice(0, isApproximate(kind) ? 3 : undefined).map(([ArrayType, distribution]) => [
        ArrayType.name,
        { data: { ArrayType, distribution } },
      ]),
    ),
    unprepared: { prepare: [] },
    empty: { rowCount: 0 },
    "one-row": { rowCount: 1 },
    "all-removed": { updates: [removeRange(0, 100)] },
    "unindexed-only": { rowCount: 0, updates: [{ add: 7 }, { add: 5 }, { remove: [2] }] },
    segments: SEGMENTED,
    "segments-cosine": { ...SEGMENTED, metric: "cosine" },
    "segments-mixed-types": {
      ...SEGMENTED,
      updates: [
        { add: 40, data: {} },
        { add: 6, data: { distribution: "signed", ArrayType: Int16Array } },
      ],
    },
    compacted: { rowCount: 160, updates: [removeRange(0, 54, 3), { remove: [1, 80] }] },
    "compacted-prefix": { rowCount: 160, updates: [removeRange(0, 60)] },
    "compacted-to-unindexed": { rowCount: 40, updates: [removeRange(1, 20, 2)] },
    duplicates: { rowCount: 200, data: { distribution: "duplicates" } },
  };
  return Object.entries(cases).map(([name, fields]) => [`${kind}-${name}`, { options, data, ...fields }]);
}

const createByteData = (distribution, cols) => ({ distribution, cols, ArrayType: Uint8Array });

const SPECIFIC_CASES = {
  "BruteForce-7-bit-codes": { data: createByteData("unsigned", 64), layout: { codes: { kind: 1 } } },
  "BruteForce-projection": {
    rowCount: 1100,
    data: createByteData("rank4", 128),
    layout: { codes: { sketch: { middleRank: 0 } } },
  },
  "BruteForce-two-projections": {
    rowCount: 1100,
    data: createByteData("decayingVariance", 256),
    layout: { codes: { sketch: { middleRank: 55 } } },
  },
  "BruteForce-codes-not-final": {
    rowCount: 1100,
    data: createByteData("rank4", 128),
    prepare: [],
    queryCount: 40,
    layout: { codes: {}, isFinal: false },
  },
  "BruteForce-over-4-MiB": { rowCount: 300, data: { distribution: "sparseClusters", cols: 2000 }, prepare: [] },
  "BruteForce-custom-segments": { ...SEGMENTED, metric: "custom" },
  "BruteForce-mahalanobis-updated": { metric: "mahalanobis", updates: [{ add: 50 }, removeRange(0, 50, 2)] },
  "KdTree-cyclic": { options: { split: "cyclic", leafSize: 4 } },
  "KdTree-one-column": { data: { cols: 1 }, options: { leafSize: 1 } },
  "BallTree-leaf-size": { options: { leafSize: 4 } },
  "Hnsw-projection": {
    rowCount: 2560,
    data: createByteData("rank4", 112),
    options: { fallback: false, m: 6 },
    layout: { finder: { rank: 56 } },
  },
  "Hnsw-4-bit-codes": {
    rowCount: 2560,
    data: createByteData("sparseClusters", 3136),
    options: { fallback: false, m: 6, recall: 0.9 },
    layout: { finder: { isPacked: true } },
  },
  "Hnsw-fixed-ef": {
    options: { fallback: false, m: 4, efConstruction: 20, ef: 24, seed: 7 },
    layout: { plans: [[K, { effort: 24 }]] },
  },
  "Lsh-fixed-probes": {
    options: { fallback: false, tables: 6, probes: 3, seed: 7 },
    layout: { plans: [[K, { effort: 3 }]] },
  },
  "Lsh-wide": { data: createByteData("rank4", 300), layout: { finder: { tables: 40 } }, options: { fallback: false } },
  "Lsh-32-axes": {
    rowCount: 37_000,
    data: createByteData("duplicates", 2),
    options: { fallback: false, tables: 1, probes: 2 },
    layout: { finder: { axes: 32 } },
  },
};

function createApproximateCases(kind) {
  const smallOptions = kind === "Hnsw" ? { m: 4 } : { tables: 4 };
  return Object.entries({
    // With the fallback, up to 7 columns are saved as a k-d tree, whose rows are permuted. No key says so.
    "fallback-tree": { data: { cols: 7 } },
    "fallback-tree-cosine": { data: { cols: 7 }, metric: "cosine" },
    "fallback-tree-mahalanobis": { metric: "mahalanobis" },
    "fallback-tree-segments": SEGMENTED,
    "fallback-scan": { data: { cols: 8 }, layout: { isFinal: true } },
    ...(kind === "Hnsw" && { "fallback-scan-innerProduct": { metric: "innerProduct", layout: { isFinal: true } } }),
    "fallback-large": {
      rowCount: 4096,
      data: createByteData("binary", 8),
      options: smallOptions,
      layout: { finder: {} },
    },
    calibrated: {
      ...SEGMENTED,
      updates: [{ add: 80 }, { remove: [5, 710] }],
      options: { fallback: false, recall: 0.8, seed: 3 },
      prepare: [1, K, 20],
      layout: { plans: [[1], [K], [20]] },
    },
    "recall-assigned": { options: { fallback: false }, updates: [{ recall: 0.99 }] },
    "recall-1": { options: { fallback: false, recall: 1 }, layout: { finder: {}, codes: {} } },
  }).map(([name, fields]) => [`${kind}-${name}`, fields]);
}

export const INDEX_CASES = [
  ...Object.keys(SUPPORTED_METRICS).flatMap(createCommonCases),
  ...Object.entries(SPECIFIC_CASES),
  ...["Hnsw", "Lsh"].flatMap(createApproximateCases),
].map(([name, { metric = "euclidean", data, ...fields }]) => ({
  name,
  kind: name.split("-")[0],
  rowCount: 100,
  options: {},
  updates: [],
  prepare: [K],
  ...fields,
  metric: { name: metric, ...METRICS[metric] },
  data: METRICS[metric].data ?? data ?? {},
}));

/** Regenerates a case's inputs. `rowsById` has every row that was ever added, and undefined for a removed one. */
export function generateIndexInputs({ kind, data, rowCount, updates }) {
  const initialRows = generateRows(data, rowCount, 1);
  const addedRows = updates.map((update, index) => generateRows(update.data ?? data, update.add ?? 0, 10 + index));
  const rowsById = [initialRows, ...addedRows].flat();
  for (const id of updates.flatMap(({ remove = [] }) => remove)) rowsById[id] = undefined;
  const queryCount = isApproximate(kind) && rowCount < 10_000 ? (data.cols > 1000 ? 20 : 60) : 6;
  return { initialRows, addedRows, rowsById, queries: generateRows(data, queryCount, 2) };
}
