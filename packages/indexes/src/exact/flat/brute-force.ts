import { checkOptions, type Matrix, type Points, type SavedBytes, toMatrix, type Vector } from "@knnkit/core";
import { hasKernels, NO_FORMULA } from "@knnkit/kernels";
import type { Metric } from "@knnkit/metrics";
import { allowsNaN, getBoundingNorm, resolveMetric } from "@knnkit/metrics/internal";
import { DenseIndex } from "../../api/base-index";
import { iterateNearest, type Neighbor } from "../../api/nearest-iterator";
import type { IndexOptions, SearchOptions } from "../../api/neighbor-index";
import { createDenseBuilder, type SegmentFactory } from "../../segments/dense-builder";
import { ScalarScanSegment } from "../../segments/scalar-scan-segment";
import { type BuildStages, runBuildStages, type Segment } from "../../segments/segment";
import { type LoadOptions, loadIndexOfClasses } from "../../serialization/saved-index";
import { FLAT_CACHE_READER, FlatSegment } from "./flat-segment";

/** Creates the factory of scan segments. They scan in JavaScript if the kernels cannot run or cannot bound the metric. */
export function createFlatSegmentFactory(metric: Metric): SegmentFactory {
  const usesKernels = getBoundingNorm(metric) !== NO_FORMULA && hasKernels();
  const buildInStages = (points: Matrix): BuildStages<Segment> =>
    (usesKernels ? FlatSegment : ScalarScanSegment).buildInStages(points, metric);
  return {
    estimateOverheadBytes: (dimension) => 2 * dimension + Math.min(300 + 2 * dimension, 700),
    build: (points) => runBuildStages(buildInStages(points)),
    buildInStages,
    cacheReaders: usesKernels ? [FLAT_CACHE_READER] : [],
  };
}

/** Exact search by a scan, for any metric. It is the fastest exact index in many dimensions. */
export class BruteForce extends DenseIndex {
  /** Copies the points. */
  constructor(points: Points, options: IndexOptions = {}) {
    checkOptions("BruteForce", options, ["metric", "storage"]);
    const matrix = toMatrix(points, { allowNaN: allowsNaN(options.metric) });
    const metric = resolveMetric(options.metric, matrix);
    const builder = createDenseBuilder(metric, createFlatSegmentFactory(metric));
    super("BruteForce", { storage: options.storage }, metric, builder, matrix);
  }

  /** Loads an index from the result of `toBytes`. */
  static fromBytes(bytes: SavedBytes, options?: LoadOptions): BruteForce {
    return loadIndexOfClasses({ BruteForce }, bytes, options);
  }

  /** Yields the points nearest first, and searches only as far as you read. See `NearestIterable`. */
  iterateNearest(point: Vector, options?: SearchOptions): IteratorObject<Neighbor, undefined> {
    return iterateNearest<Vector>(this, point, options);
  }
}
