import type { Matrix } from "@knnkit/core";
import type { Metric } from "@knnkit/metrics";
import { getMetricDefinition } from "@knnkit/metrics/internal";
import {
  estimateAllowedRowsCost,
  estimateAllowedRowsOverhead,
  estimateFilteredTreeCost,
  estimateTreeBuildCost,
} from "../../cost-model";
import { copyAllowedRows, searchAllowedRows } from "../../query/allowed-rows";
import type { ResultHandler, SearchParameters } from "../../query/search-parameters";
import type { SegmentFactory } from "../../segments/dense-builder";
import { FilterRefineSegment } from "../../segments/filter-refine-segment";
import type { PairHandler, SegmentCache, SegmentLayout, SubsetPlan } from "../../segments/segment";
import { VectorStorage } from "../../storage/vector-storage";
import { buildTree } from "./build-tree";
import { listTreePairs } from "./list-pairs";
import { TreeCandidateGenerator } from "./tree-candidate-generator";
import { computeNodeCapacity, createTreeLayout, type TreeAlgorithm, type TreeLayout } from "./tree-layout";
import { validateTree } from "./validate-tree";

/** The version of the block layout in tree-layout.ts and of the nodes. The leaf size and split rule do not affect it. */
const LAYOUT_VERSION = 1;

/** Points in a k-d tree or a ball tree. */
export class TreeSegment extends FilterRefineSegment<TreeCandidateGenerator> {
  /** The sections of the block. */
  readonly layout: TreeLayout;

  constructor(storage: VectorStorage, layout: TreeLayout) {
    super(storage, new TreeCandidateGenerator(storage, layout));
    this.layout = layout;
  }

  /** The number of distances that all searches so far have computed. */
  get distanceCount(): number {
    return this.generator.distanceCount;
  }

  override search(queries: Matrix, parameters: SearchParameters, handler: ResultHandler): void {
    const { allowedBits, allowedCount, k } = parameters;
    const { size, cols } = this.storage;
    // `trace` reports a traversal, so it always gets one.
    const scansAllowedRows =
      allowedBits &&
      !this.generator.visitedFlags &&
      estimateAllowedRowsCost(allowedCount, cols, queries.rows) < estimateFilteredTreeCost(k, size, allowedCount, cols);
    if (scansAllowedRows) searchAllowedRows(this.storage, queries, parameters, handler);
    else super.search(queries, parameters, handler);
  }

  listPairs(radius: number, handler: PairHandler): boolean {
    return listTreePairs(this.storage, this.layout, radius, handler);
  }

  planSubset(parameters: SearchParameters, queryCount: number): SubsetPlan | undefined {
    const { allowedCount, k } = parameters;
    const { storage: points, layout } = this;
    const { size, cols, metric } = points;
    if (this.generator.visitedFlags) return undefined;
    const cost = Math.min(
      estimateAllowedRowsOverhead(size, queryCount) + estimateAllowedRowsCost(allowedCount, cols, queryCount),
      estimateFilteredTreeCost(k, size, allowedCount, cols),
    );
    return {
      savings: cost - estimateFilteredTreeCost(k, allowedCount, allowedCount, cols),
      buildCost: estimateTreeBuildCost(allowedCount, cols),
      build: () => buildTreeSegment(copyAllowedRows(points, parameters), metric, layout.algorithm),
    };
  }

  exportCache(): SegmentCache {
    return { type: this.layout.algorithm.type, layoutVersion: LAYOUT_VERSION, storage: this.storage, state: {} };
  }

  describeLayout(): SegmentLayout {
    const { type, leafSize } = this.layout.algorithm;
    return { type, leafSize };
  }
}

/** Builds a tree over `matrix`. */
export function buildTreeSegment(matrix: Matrix, metric: Metric, algorithm: TreeAlgorithm): TreeSegment {
  const storage = VectorStorage.createForMatrix(matrix, metric);
  return new TreeSegment(storage, buildTree(storage, matrix, algorithm));
}

/** Creates the factory of the segments of one type of tree. */
export function createTreeSegmentFactory(metric: Metric, algorithm: TreeAlgorithm): SegmentFactory {
  function restore(storage: VectorStorage): TreeSegment {
    const layout = createTreeLayout(storage, algorithm);
    validateTree(storage, layout);
    return new TreeSegment(storage, layout);
  }
  return {
    estimateOverheadBytes(inputDimension): number {
      const isTransformed = getMetricDefinition(metric)?.createTransform(inputDimension, []).map !== undefined;
      // A transform adds at most one coordinate. The id and the build's scratch take 24 bytes.
      const shape = { rowCount: 1024, dimension: inputDimension + 1 };
      return 24 + (isTransformed ? 8 * shape.dimension : 0) + computeNodeCapacity(algorithm, shape) / shape.rowCount;
    },
    build: (points) => buildTreeSegment(points, metric, algorithm),
    cacheReaders: [{ type: algorithm.type, layoutVersion: LAYOUT_VERSION, restore }],
  };
}
