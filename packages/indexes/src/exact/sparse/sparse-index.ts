import {
  checkChoice,
  checkOptions,
  type Points,
  type SavedBytes,
  type SparseMatrix,
  type SparsePoints,
  type SparseVector,
  toSparse,
  type Vector,
} from "@knnkit/core";
import { toSparseRow } from "@knnkit/core/internal";
import { cosine, euclidean, type Metric } from "@knnkit/metrics";
import { getMetricDefinition } from "@knnkit/metrics/internal";
import { SearchIndex } from "../../api/base-index";
import { iterateNearest, type Neighbor } from "../../api/nearest-iterator";
import type { IndexOptions, NeighborIndex, SearchOptions } from "../../api/neighbor-index";
import { type LoadOptions, loadIndexOfClasses } from "../../serialization/saved-index";
import { createSparseBuilder } from "./sparse-builder";

/**
 * Exact Euclidean or cosine search on sparse rows, through an inverted index. Ids and distances are those of the dense
 * metric, bit for bit, and rows that share no column with a query still qualify. Queries may be sparse or dense.
 */
export class SparseIndex
  extends SearchIndex<SparseVector | Vector, SparsePoints | Points, SparseMatrix>
  implements NeighborIndex
{
  /** Copies the points. */
  constructor(points: SparsePoints | Points, options: IndexOptions = {}) {
    checkOptions("SparseIndex", options, ["metric"]);
    const { metric: option = "euclidean" } = options;
    const name = typeof option === "function" ? (getMetricDefinition(option as Metric)?.spec.name ?? option) : option;
    const isCosine = checkChoice("metric", name, ["euclidean", "cosine"]) === "cosine";
    const matrix = toSparse(points);
    super("SparseIndex", {}, isCosine ? cosine : euclidean, createSparseBuilder(isCosine), matrix);
  }

  /** Loads the bytes that `toBytes` returned. */
  static fromBytes(bytes: SavedBytes, options?: LoadOptions): SparseIndex {
    return loadIndexOfClasses({ SparseIndex }, bytes, options);
  }

  /** Yields the points nearest first, and searches only as far as you read. See `NearestIterable`. */
  iterateNearest(point: SparseVector | Vector, options?: SearchOptions): IteratorObject<Neighbor, undefined> {
    return iterateNearest<SparseVector | Vector>(this, point, options);
  }

  protected validatePoint(point: SparseVector | Vector): SparseMatrix {
    return toSparseRow(point, "point", this.cols || undefined);
  }

  protected validatePoints(points: SparsePoints | Points): SparseMatrix {
    return toSparse(points, { cols: this.cols || undefined });
  }
}
