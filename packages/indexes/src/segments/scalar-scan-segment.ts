// A scan in JavaScript. It computes every distance, so it needs no WebAssembly and no property of the metric.
import { allocateLike, type Matrix, type NumericTypedArray, rowOf, sliceRows } from "@knnkit/core";
import type { Metric } from "@knnkit/metrics";
import { getDistanceFunction } from "@knnkit/metrics/internal";
import { ObjectPool } from "../query/object-pool";
import type { ResultHandler, SearchParameters } from "../query/search-parameters";
import { TopKCollector } from "../query/top-k-collector";
import { copyElementsInStages } from "../storage/element-types";
import { type BuildStages, copyRow, createRange, type Segment, type SegmentLayout } from "./segment";

/** Points in an ordinary typed array. */
export class ScalarScanSegment implements Segment {
  readonly size: number;
  private readonly points: Matrix;
  private readonly distance: Metric;
  private readonly searchStates: ObjectPool<{ query: Float64Array; row: Float64Array; collector: TopKCollector }>;

  /** Copies `points`, unless `takesOwnership`. */
  constructor(points: Matrix, metric: Metric, takesOwnership = false) {
    const { data, rows, cols } = points;
    this.size = rows;
    this.points = takesOwnership ? points : { data: allocateLike(data, data.length), rows, cols };
    if (!takesOwnership) this.points.data.set(data);
    this.distance = getDistanceFunction(metric);
    this.searchStates = new ObjectPool(() => ({
      query: new Float64Array(cols),
      row: new Float64Array(cols),
      collector: new TopKCollector(),
    }));
  }

  /** Copies `points` into a new segment. */
  static *buildInStages(points: Matrix, metric: Metric): BuildStages<ScalarScanSegment> {
    const data = allocateLike(points.data, points.data.length);
    yield* copyElementsInStages(points.data, data);
    return new ScalarScanSegment({ ...points, data }, metric, true);
  }

  prepareForQueries(): void {}

  search(queries: Matrix, parameters: SearchParameters, handler: ResultHandler): void {
    const { data, rows, cols } = this.points;
    const { distance } = this;
    const { filter } = parameters;
    const { query, row, collector } = this.searchStates.acquire();
    try {
      for (let i = 0; i < queries.rows; i++) {
        collector.reset(parameters);
        copyRow(queries.data, i * cols, query);
        for (let id = 0; id < rows; id++) {
          if (filter && !filter(id)) continue;
          // The metric gets a copy, so that a caller's function cannot change the index.
          copyRow(data, id * cols, row);
          collector.addCandidate(id, distance(query, row));
        }
        collector.finish();
        handler.writeResult(i, collector);
        handler.reportProgress(1);
      }
    } finally {
      collector.shrink();
      this.searchStates.release();
    }
  }

  describeLayout(): SegmentLayout {
    return { type: "scalar-scan" };
  }

  viewRow(localId: number): NumericTypedArray {
    return rowOf(this.points, localId);
  }

  readRows(start: number, count: number): { points: Matrix; ids: Uint32Array } {
    return { points: sliceRows(this.points, start, start + count), ids: createRange(start, count) };
  }
}
