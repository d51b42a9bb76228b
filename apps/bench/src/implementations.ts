// The implementations that `--only` selects. To add one, add a row here and, for a new library, its adapter file.
import { type MetricName, MODES, type Mode, VECTOR_METRICS } from "./harness/protocol";

/** A library, or one of its indexes. */
export interface Implementation {
  readonly name: string;
  /** "knnkit", "npm", or the name of a Python environment in the peer directory. */
  readonly runtime: "knnkit" | "npm" | "python" | "pykdtree" | "faiss";
  /** The module in src/adapters or, for Python, in peers/adapters. */
  readonly adapter: string;
  /** Selects among the adapter's indexes or algorithms. Default: `name`. */
  readonly variant?: string;
  /** Default: `VECTOR_METRICS`. */
  readonly metrics?: readonly MetricName[];
  /** Default: all. */
  readonly modes?: readonly Mode[];
  /** The minimum and maximum dimension in which it runs without `--only`. Default: all. */
  readonly dimensions?: readonly [number, number];
  /** Multiplies the time limit. Default: 1. */
  readonly timeLimitFactor?: number;
  /** The first search budget that the job approximate tries on a peer. Default: k. */
  readonly minSearchBudget?: number;
}

const LOW_DIMENSIONS = { dimensions: [1, 32] } as const;
const HIGH_DIMENSIONS = { dimensions: [9, Infinity] } as const;
const ONLY_BY_NAME = { dimensions: [0, 0] } as const;
// On unit vectors, Euclidean order is cosine order.
const L2 = ["euclidean", "cosine"] as const;
const KNN_MODES = ["batch", "one"] as const;
const KNNKIT = { runtime: "knnkit", adapter: "knnkit-index" } as const;
const SKLEARN = { runtime: "python", adapter: "sklearn_neighbors" } as const;
const FAISS_APPROXIMATE = { runtime: "faiss", adapter: "faiss_approximate", metrics: L2 } as const;

/** The implementations of the job search. */
// biome-ignore format: one row for each implementation
export const EXACT_IMPLEMENTATIONS: readonly Implementation[] = [
  { name: "brute", ...KNNKIT, variant: "BruteForce" },
  { name: "kdtree", ...KNNKIT, variant: "KdTree", ...LOW_DIMENSIONS },
  { name: "balltree", ...KNNKIT, variant: "BallTree", ...LOW_DIMENSIONS },
  { name: "auto", ...KNNKIT, variant: "createIndex" },
  { name: "two-workers", runtime: "knnkit", adapter: "knnkit-workers", modes: ["batch"], ...ONLY_BY_NAME },
  { name: "nanoflann", runtime: "python", adapter: "nanoflann_tree", metrics: [...L2, "manhattan"], ...LOW_DIMENSIONS },
  { name: "pykdtree", runtime: "pykdtree", adapter: "pykdtree_tree", metrics: L2, modes: KNN_MODES, ...LOW_DIMENSIONS },
  { name: "scipy", runtime: "python", adapter: "scipy_tree", ...LOW_DIMENSIONS },
  { name: "sklearn-kd", ...SKLEARN, variant: "kd_tree", ...LOW_DIMENSIONS },
  { name: "sklearn-ball", ...SKLEARN, variant: "ball_tree", ...LOW_DIMENSIONS },
  { name: "sklearn-brute", ...SKLEARN, variant: "brute", ...HIGH_DIMENSIONS },
  { name: "faiss", runtime: "faiss", adapter: "faiss_flat", ...HIGH_DIMENSIONS },
  { name: "faiss-binary", runtime: "faiss", adapter: "faiss_flat", metrics: ["bitHamming"], modes: KNN_MODES },
  { name: "numpy", runtime: "python", adapter: "numpy_scan", metrics: L2, modes: ["one"], ...HIGH_DIMENSIONS },
  { name: "static-kdtree", runtime: "npm", adapter: "static-kdtree", metrics: ["euclidean"], ...LOW_DIMENSIONS },
  { name: "ml-knn", runtime: "npm", adapter: "ml-knn", metrics: ["euclidean"], modes: KNN_MODES, timeLimitFactor: 0.2 },
];

/** The implementations of the job approximate. */
export const APPROXIMATE_IMPLEMENTATIONS: readonly Implementation[] = [
  { name: "ivf", ...KNNKIT, variant: "Ivf" },
  { name: "lsh", ...KNNKIT, variant: "Lsh" },
  { name: "hnsw", ...KNNKIT, variant: "Hnsw" },
  { name: "brute", ...KNNKIT, variant: "BruteForce" },
  { name: "hnswlib", runtime: "python", adapter: "hnswlib_graph", metrics: L2 },
  { name: "usearch", runtime: "npm", adapter: "usearch", metrics: L2 },
  { name: "fastscan", ...FAISS_APPROXIMATE, minSearchBudget: 1 },
  { name: "faiss-lsh256", ...FAISS_APPROXIMATE, variant: "256" },
  { name: "faiss-lsh512", ...FAISS_APPROXIMATE, variant: "512" },
  { name: "faiss-lsh1024", ...FAISS_APPROXIMATE, variant: "1024" },
];

/** Returns the implementations that `names` selects. "knnkit" selects all of knnkit's, and "all" the peers too. */
export function selectImplementations(
  candidates: readonly Implementation[],
  { only: names, peers }: { readonly only?: readonly string[]; readonly peers: boolean },
): Implementation[] {
  const selected = names?.flatMap((selector) => {
    const matches = candidates.filter(
      ({ name, runtime, dimensions }) =>
        selector === name ||
        (dimensions !== ONLY_BY_NAME.dimensions &&
          (selector === "all" || (selector === "knnkit" && runtime === selector))),
    );
    if (matches.length > 0) return matches;
    throw new RangeError(`--only must name some of ${candidates.map(({ name }) => name).join(", ")}; got ${selector}`);
  });
  return [...new Set(selected ?? candidates)].filter(({ runtime }) => peers || runtime === "knnkit");
}

/** Returns the reason to skip an implementation, if any. `dimension` is undefined when `--only` selected it. */
export function findSkipReason(
  { metrics = VECTOR_METRICS, modes = MODES, dimensions = [1, Infinity] }: Implementation,
  metric: MetricName,
  mode: Mode,
  dimension?: number,
): string | undefined {
  if (!metrics.includes(metric)) return `not run with the metric ${metric}`;
  if (!modes.includes(mode)) return `not run in the mode ${mode}`;
  if (dimension === undefined || (dimensions[0] <= dimension && dimension <= dimensions[1])) return undefined;
  return `not run in ${dimension} dimensions unless --only names it`;
}

/** Returns the name of an implementation in reports. */
export function formatLabel({ name, runtime }: Implementation): string {
  return runtime === "knnkit" ? `knnkit ${name}` : name;
}
