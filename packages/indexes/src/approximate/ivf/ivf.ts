import { checkInteger, checkOptions, type Points, type SavedBytes } from "@knnkit/core";
import type { IndexFactory } from "../../api/neighbor-index";
import { type LoadOptions, loadIndexOfClasses } from "../../serialization/saved-index";
import {
  APPROXIMATE_OPTION_NAMES,
  ApproximateIndex,
  type ApproximateOptions,
  createAnnIndexFactory,
} from "../approximate-index";
import { buildLists } from "./build";
import { InvertedLists } from "./inverted-lists";
import { getMaxPointBytes, type ListShape, MAX_LIST_COUNT } from "./layout";
import { restoreListLayout } from "./restore";

const METRIC_NAMES = ["euclidean", "cosine", "innerProduct", "mahalanobis"];
const OPTION_NAMES = [...APPROXIMATE_OPTION_NAMES, "lists", "probes"] as const;

/** The options of `Ivf`. */
export interface IvfOptions extends ApproximateOptions {
  /**
   * The number of lists, up to 8,192. It is limited to an eighth of a segment's points, and rounded up to a multiple of 8.
   * Default: three times the square root of the number of points.
   */
  readonly lists?: number;
  /**
   * The most lists that a query scans. It stops earlier, after 1/64 of them at least, where the next centroid is
   * much farther than the nearest. It replaces `recall`: nothing is calibrated or monitored.
   */
  readonly probes?: number;
}

/** Approximate search in an inverted file: k-means lists of quantized points, of which a query scans the nearest. */
export class Ivf extends ApproximateIndex {
  /** Copies the points and clusters them. */
  constructor(points: Points, options: IvfOptions = {}) {
    checkOptions("Ivf", options, OPTION_NAMES);
    const { lists, probes } = options;
    if (lists !== undefined) checkInteger("lists", lists, 1, MAX_LIST_COUNT);
    if (probes !== undefined) checkInteger("probes", probes, 1);
    super(points, options, {
      type: "ivf",
      layoutVersion: 1,
      className: "Ivf",
      metricNames: METRIC_NAMES,
      options: { lists, probes },
      fixedBudget: probes,
      getBytesPerPoint: getMaxPointBytes,
      *build(storage, seed) {
        return new InvertedLists(storage, yield* buildLists(storage, lists, seed));
      },
      restore: (storage, shape: ListShape) => new InvertedLists(storage, restoreListLayout(storage, shape)),
    });
  }

  /** Loads the result of `toBytes`. */
  static fromBytes(bytes: SavedBytes, options?: LoadOptions): Ivf {
    return loadIndexOfClasses({ Ivf }, bytes, options);
  }
}

/** Makes a model search with an `Ivf`: `new KnnClassifier({ index: ivf({ recall: 0.9 }) })`. The metric is the model's. */
export function ivf(options: Omit<IvfOptions, "metric"> = {}): IndexFactory {
  return createAnnIndexFactory<IvfOptions>("ivf", Ivf, options, OPTION_NAMES);
}
