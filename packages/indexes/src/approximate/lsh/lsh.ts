import { checkInteger, checkOptions, type Points, type SavedBytes } from "@knnkit/core";
import { SIGNATURE_BYTES } from "@knnkit/kernels";
import type { IndexFactory } from "../../api/neighbor-index";
import { type LoadOptions, loadIndexOfClasses } from "../../serialization/saved-index";
import {
  APPROXIMATE_OPTION_NAMES,
  ApproximateIndex,
  type ApproximateOptions,
  createAnnIndexFactory,
} from "../approximate-index";
import { buildTables, DEFAULT_TABLE_COUNT } from "./build";
import { HashTables } from "./hash-tables";
import { getCodeStride, MAX_TABLE_COUNT, type TableShape } from "./layout";
import { restoreTableLayout } from "./restore";

const METRIC_NAMES = ["euclidean", "cosine", "manhattan", "mahalanobis"];
const OPTION_NAMES = [...APPROXIMATE_OPTION_NAMES, "tables", "probes"] as const;

/** The options of `Lsh`. */
export interface LshOptions extends ApproximateOptions {
  /** The number of hash tables, up to 256. Each takes 4 bytes a point; more search faster. Default: 16 to 40, by dimension. */
  readonly tables?: number;
  /**
   * A search reads 16 times this many bucket entries, and up to 13 times that where it keeps finding neighbors. It
   * replaces `recall`: nothing is calibrated or monitored.
   */
  readonly probes?: number;
}

/** Approximate search by locality-sensitive hashing: cross-polytope hashes, in several tables, with multi-probe. */
export class Lsh extends ApproximateIndex {
  /** Copies the points and hashes them. */
  constructor(points: Points, options: LshOptions = {}) {
    checkOptions("Lsh", options, OPTION_NAMES);
    const { tables, probes } = options;
    if (tables !== undefined) checkInteger("tables", tables, 1, MAX_TABLE_COUNT);
    if (probes !== undefined) checkInteger("probes", probes, 1);
    super(points, options, {
      type: "lsh",
      layoutVersion: 1,
      className: "Lsh",
      metricNames: METRIC_NAMES,
      options: { tables, probes },
      fixedBudget: probes,
      getBytesPerPoint: (dimension) =>
        SIGNATURE_BYTES + getCodeStride(dimension + 1) + 4 + 6 * (tables ?? DEFAULT_TABLE_COUNT.max),
      *build(storage, seed) {
        return new HashTables(storage, yield* buildTables(storage, tables, seed));
      },
      restore: (storage, shape: TableShape) => new HashTables(storage, restoreTableLayout(storage, shape)),
    });
  }

  /** Loads the result of `toBytes`. */
  static fromBytes(bytes: SavedBytes, options?: LoadOptions): Lsh {
    return loadIndexOfClasses({ Lsh }, bytes, options);
  }
}

/** Makes a model search with an `Lsh`: `new KnnClassifier({ index: lsh({ recall: 0.9 }) })`. The metric is the model's. */
export function lsh(options: Omit<LshOptions, "metric"> = {}): IndexFactory {
  return createAnnIndexFactory<LshOptions>("lsh", Lsh, options, OPTION_NAMES);
}
