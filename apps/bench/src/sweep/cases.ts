// The cases of the sweep. Each varies one parameter of a default case, at three sizes.

/** A call that the sweep times. */
export type Feature =
  | "search"
  | "within"
  | "graph"
  | "pairwise"
  | "classify"
  | "regress"
  | "probabilities"
  | "pipeline"
  | "centroids"
  | "cross-validate"
  | "outliers"
  | "density"
  | "impute"
  | "standardize"
  | "min-max"
  | "robust scale"
  | "normalize"
  | "pca";

/** The input representation and the interface that is called. */
export type CallMode = "typed" | "nested" | "one by one" | "workers" | "chromium";

/** One case of the sweep. */
export interface BenchmarkCase {
  readonly feature: Feature;
  readonly callMode: CallMode;
  readonly rowCount: number;
  readonly dimension: number;
  readonly queryCount: number;
  readonly k: number;
  readonly metric: string;
}

const ROW_COUNTS = [100, 10_000, 1_000_000];
const LOW_DIMENSION = 5;
const HIGH_DIMENSION = 24;
const METRICS = ["manhattan", "chebyshev", "minkowski", "cosine", "mahalanobis", "hamming", "jaccard"];
const MODELS: Feature[] = ["classify", "regress", "probabilities", "pipeline", "centroids"];
const STEPS: Feature[] = ["standardize", "min-max", "robust scale", "normalize", "pca"];
/** These search from every row, or measure every pair, so a million rows would take the peer hours. */
const ALL_PAIRS: Feature[] = ["graph", "pairwise", "cross-validate", "outliers", "density", "impute"];

function listVariations(rowCount: number): Partial<BenchmarkCase>[] {
  const inBothDimensions = (benchmarkCase: Partial<BenchmarkCase>): Partial<BenchmarkCase>[] =>
    [LOW_DIMENSION, HIGH_DIMENSION].map((dimension) => ({ ...benchmarkCase, dimension }));
  return [
    ...[1, 10, 100].filter((k) => k < rowCount).flatMap((k) => inBothDimensions({ k })),
    ...(["nested", "one by one", "workers"] as const).flatMap((callMode) => inBothDimensions({ callMode })),
    // A page's clock has a resolution of 0.1 ms, which is too coarse for the smallest size.
    ...(rowCount > 100
      ? (["search", "classify"] as const).map((feature) => ({ feature, callMode: "chromium" as const }))
      : []),
    ...METRICS.map((metric) => ({
      metric,
      dimension: rowCount > 10_000 && !/hamming|jaccard/.test(metric) ? LOW_DIMENSION : HIGH_DIMENSION,
    })),
    { metric: "haversine", dimension: 2 },
    { feature: "within" },
    { feature: "classify", callMode: "nested" },
    ...[...MODELS, ...STEPS].map((feature) => ({ feature, dimension: HIGH_DIMENSION })),
    ...(rowCount > 10_000 ? [] : ALL_PAIRS.map((feature) => ({ feature, dimension: HIGH_DIMENSION }))),
  ];
}

/** All cases of the sweep. */
export const CASES: readonly BenchmarkCase[] = ROW_COUNTS.flatMap((rowCount) => {
  const defaultCase = {
    feature: "search",
    callMode: "typed",
    dimension: LOW_DIMENSION,
    queryCount: Math.min(rowCount, 1000),
    k: 10,
    metric: "euclidean",
  } as const;
  return listVariations(rowCount).map((benchmarkCase) => ({ ...defaultCase, rowCount, ...benchmarkCase }));
});

/** Returns the name of a case in reports. */
export function formatCaseName({ feature, callMode, rowCount, dimension, k, metric }: BenchmarkCase): string {
  const parts = [
    feature,
    callMode === "typed" ? "" : callMode,
    metric === "euclidean" ? "" : metric,
    k === 10 ? "" : `k = ${k}`,
  ];
  return `${parts.filter(Boolean).join(", ")}, ${rowCount.toLocaleString("en-US")} × ${dimension}`;
}
