import { checkInteger, checkOptions, type Points, type SavedBytes } from "@knnkit/core";
import type { IndexFactory } from "../../api/neighbor-index";
import { type LoadOptions, loadIndexOfClasses } from "../../serialization/saved-index";
import {
  APPROXIMATE_OPTION_NAMES,
  ApproximateIndex,
  type ApproximateOptions,
  createAnnIndexFactory,
} from "../approximate-index";
import { buildGraph, getMaxBytesPerPoint } from "./build";
import { HnswGraph, MAX_EF } from "./graph";
import type { GraphShape } from "./layout";
import { restoreGraphLayout } from "./restore";

const METRIC_NAMES = ["euclidean", "cosine", "manhattan", "mahalanobis", "innerProduct"];
const OPTION_NAMES = [...APPROXIMATE_OPTION_NAMES, "m", "efConstruction", "ef"] as const;

/** The options of `Hnsw`. */
export interface HnswOptions extends ApproximateOptions {
  /** The most links that a new point takes in a layer, in 2..128. A neighbor list holds twice as many. Default: 16. */
  readonly m?: number;
  /** The width of the beam that finds a new point's links. Default: 64. */
  readonly efConstruction?: number;
  /** The search budget: the width of a typical query's beam. It replaces `recall`: nothing is calibrated or monitored. */
  readonly ef?: number;
}

/** Approximate search in a hierarchical navigable small-world graph. The best choice for single queries on embeddings. */
export class Hnsw extends ApproximateIndex {
  /** Copies the points and builds the graph. */
  constructor(points: Points, options: HnswOptions = {}) {
    checkOptions("Hnsw", options, OPTION_NAMES);
    const m = checkInteger("m", options.m ?? 16, 2, 128);
    const efConstruction = checkInteger("efConstruction", options.efConstruction ?? 64, 1, MAX_EF);
    const ef = options.ef === undefined ? undefined : checkInteger("ef", options.ef, 1, MAX_EF);
    const maxDegree = 2 * m;
    super(points, options, {
      type: "hnsw",
      layoutVersion: 2,
      className: "Hnsw",
      metricNames: METRIC_NAMES,
      options: { m, efConstruction, ef },
      fixedBudget: ef,
      getBytesPerPoint: (dimension) => getMaxBytesPerPoint(dimension + 1, maxDegree),
      *build(storage, seed) {
        return new HnswGraph(storage, yield* buildGraph(storage, maxDegree, efConstruction, seed));
      },
      restore: (storage, shape: GraphShape) => new HnswGraph(storage, restoreGraphLayout(storage, maxDegree, shape)),
    });
  }

  /** Loads the result of `toBytes`. */
  static fromBytes(bytes: SavedBytes, options?: LoadOptions): Hnsw {
    return loadIndexOfClasses({ Hnsw }, bytes, options);
  }
}

/** Makes a model search with an `Hnsw`: `new KnnClassifier({ index: hnsw({ recall: 0.9 }) })`. The metric is the model's. */
export function hnsw(options: Omit<HnswOptions, "metric"> = {}): IndexFactory {
  return createAnnIndexFactory<HnswOptions>("hnsw", Hnsw, options, OPTION_NAMES);
}
