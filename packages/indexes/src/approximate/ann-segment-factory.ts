// Chooses between an approximate and an exact structure for each segment of an approximate index.
import type { Matrix, OnProgress } from "@knnkit/core";
import type { Metric } from "@knnkit/metrics";
import { MAX_ALWAYS_TREE_DIMENSION } from "../cost-model";
import { createFlatSegmentFactory } from "../exact/flat/brute-force";
import { createKdSegmentFactory, supportsKdTree } from "../exact/kdtree/kd-segment";
import type { SegmentFactory } from "../segments/dense-builder";
import { type BuildStages, runBuildStages, type Segment } from "../segments/segment";
import { type AnnCacheState, AnnSegment, getCacheFormat } from "./ann-segment";
import type { AnnAlgorithm, AnnSettings } from "./ann-structure";
import { ROW_HASH_TABLE_BYTES_PER_ROW } from "./row-hash-table";

/** Fewer points are scanned: with the fallback because that is faster, and without it because they are too few to sample. */
const MIN_POINT_COUNT = { withFallback: 4096, withoutFallback: 64 };
/** Builds are slow, so segments are merged less often than in an exact index. */
const SEGMENT_GROWTH = 4;

/** Creates the segment factory of an approximate index. `onProgress` is called during each synchronous build. */
export function createAnnSegmentFactory(
  metric: Metric,
  algorithm: AnnAlgorithm,
  settings: AnnSettings,
  onProgress: OnProgress | undefined,
): SegmentFactory {
  const flatFactory = createFlatSegmentFactory(metric);
  const treeFactory = settings.fallback && supportsKdTree(metric) ? createKdSegmentFactory(metric) : undefined;
  const minPointCount = settings.fallback ? MIN_POINT_COUNT.withFallback : MIN_POINT_COUNT.withoutFallback;
  const getExactFactory = (dimension: number): SegmentFactory =>
    treeFactory && dimension <= MAX_ALWAYS_TREE_DIMENSION ? treeFactory : flatFactory;

  function* buildInStages(points: Matrix): BuildStages<Segment> {
    const exactFactory = getExactFactory(points.cols);
    if (points.rows < minPointCount || exactFactory === treeFactory) return exactFactory.build(points);
    return yield* AnnSegment.build(points, metric, algorithm, settings);
  }

  return {
    growthFactor: SEGMENT_GROWTH,
    estimateOverheadBytes: (dimension) =>
      getExactFactory(dimension).estimateOverheadBytes(dimension) +
      algorithm.getBytesPerPoint(dimension) +
      ROW_HASH_TABLE_BYTES_PER_ROW,
    buildInStages,
    build(points: Matrix): Segment {
      const total = points.rows;
      const segment = runBuildStages(buildInStages(points), (fraction) =>
        onProgress?.({ done: Math.min(Math.round(fraction * total), total - 1), total }),
      );
      onProgress?.({ done: total, total });
      return segment;
    },
    cacheReaders: [
      {
        ...getCacheFormat(algorithm),
        restore: (storage, state: AnnCacheState, isReplica) =>
          AnnSegment.restore(storage, state, isReplica, algorithm, settings),
      },
      ...(flatFactory.cacheReaders ?? []),
      ...(treeFactory?.cacheReaders ?? []),
    ],
  };
}
