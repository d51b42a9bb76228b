import { allocateLike, type Matrix, sliceRows, takeRows } from "@knnkit/core";
import { getElementSize, getElementType } from "@knnkit/kernels";
import type { Metric } from "@knnkit/metrics";
import { isRepresentable } from "../storage/element-types";
import { ScalarScanSegment } from "./scalar-scan-segment";
import type { BuildStages, CacheReader, Segment, SegmentBuilder } from "./segment";

/** The maximum size of a segment's block. The rest of a memory's 4 GiB is scratch space, for workers too. */
const MAX_SEGMENT_BYTES = 3_600_000_000;

/** Creates the segments of one class of dense index. */
export interface SegmentFactory {
  /** As in `SegmentBuilder`. Default: 16. */
  readonly growthFactor?: number;
  /** The peak bytes for each point of dimension `cols` during a build, besides its row. */
  estimateOverheadBytes(cols: number): number;
  /** Copies at least one point into a segment. */
  build(points: Matrix): Segment;
  /** `build` in stages. Without it, a build is one stage. */
  buildInStages?(points: Matrix): BuildStages<Segment>;
  /** The cache formats that the index can restore, those of its fallback structures included. */
  readonly cacheReaders?: readonly CacheReader[];
}

/** Concatenates rows. The result has the element type of the first chunk, unless that would round a value. */
function joinRows(chunks: Matrix[]): Matrix {
  const [{ data: firstData, cols }] = chunks;
  const rows = chunks.reduce((sum, chunk) => sum + chunk.rows, 0);
  const model = [firstData, new Float32Array(0)].find((candidate) =>
    chunks.every(({ data }) => isRepresentable(data, candidate)),
  );
  const data = allocateLike(model ?? new Float64Array(0), rows * cols);
  let offset = 0;
  for (const chunk of chunks) {
    data.set(chunk.data, offset);
    offset += chunk.data.length;
  }
  return { data, rows, cols };
}

/** Creates the segment builder of a dense index. */
export function createDenseBuilder(
  metric: Metric,
  { growthFactor: growth = 16, estimateOverheadBytes: overhead, build, buildInStages, cacheReaders }: SegmentFactory,
): SegmentBuilder<Matrix> {
  return {
    growthFactor: growth,
    buildInStages,
    cacheReaders,
    getCapacity: ({ data, cols }) =>
      Math.floor(MAX_SEGMENT_BYTES / (cols * getElementSize(getElementType(data)) + overhead(cols))),
    build: (points, isUnindexed) => (isUnindexed ? new ScalarScanSegment(points, metric) : build(points)),
    slice: sliceRows,
    take: takeRows,
    join: joinRows,
  };
}
