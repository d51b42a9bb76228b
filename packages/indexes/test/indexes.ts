// The exact indexes that the conformance suite and the cases run over. A new index joins by adding a row.
import { BallTree, BruteForce, createIndex, Hnsw, Ivf, KdTree, Lsh, SparseIndex } from "@knnkit/indexes";
import { minkowski } from "@knnkit/metrics";

/** A true metric without a kernel formula. */
function sumSquareRoots(a, b) {
  return a.reduce((sum, value, j) => sum + Math.sqrt(Math.abs(value - b[j])), 0);
}

/** The metrics under test, by name. */
export const METRICS = {
  euclidean: "euclidean",
  manhattan: "manhattan",
  chebyshev: "chebyshev",
  "minkowski(1.5)": minkowski(1.5),
  "minkowski(3)": minkowski(3),
  "minkowski(15)": minkowski(15),
  cosine: "cosine",
  mahalanobis: "mahalanobis",
  haversine: "haversine",
  hamming: "hamming",
  jaccard: "jaccard",
  innerProduct: "innerProduct",
  caller: sumSquareRoots,
};

const METRICS_WITHOUT_AXIS_BOUNDS = ["hamming", "jaccard", "innerProduct", "caller"];

/** Each index, with the metrics that it refuses. */
export const INDEXES = [
  { name: "BruteForce", create: (points, options) => new BruteForce(points, options), refuses: [] },
  { name: "prepared BruteForce", create: (points, options) => new BruteForce(points, options).prepare(), refuses: [] },
  { name: "KdTree", create: (points, options) => new KdTree(points, options), refuses: METRICS_WITHOUT_AXIS_BOUNDS },
  {
    name: "textbook KdTree",
    create: (points, options) => new KdTree(points, { ...options, split: "cyclic", leafSize: 1 }),
    refuses: METRICS_WITHOUT_AXIS_BOUNDS,
  },
  {
    name: "BallTree",
    create: (points, options) => new BallTree(points, { leafSize: 5, ...options }),
    refuses: ["innerProduct"],
  },
  { name: "createIndex", create: createIndex, refuses: [] },
];

/** The sparse index, which also takes dense input. */
export const SPARSE = { name: "SparseIndex", create: (points, options) => new SparseIndex(points, options) };

/** The approximate indexes, for the cases that hold for them too. */
export const APPROXIMATE = [
  { name: "Hnsw", create: (points, options) => new Hnsw(points, options) },
  { name: "Hnsw without fallback", create: (points, options) => new Hnsw(points, { fallback: false, ...options }) },
  { name: "Ivf", create: (points, options) => new Ivf(points, options) },
  { name: "Ivf without fallback", create: (points, options) => new Ivf(points, { fallback: false, ...options }) },
  { name: "Lsh", create: (points, options) => new Lsh(points, options) },
  { name: "Lsh without fallback", create: (points, options) => new Lsh(points, { fallback: false, ...options }) },
];
