import { checkInteger, type Matrix, type Vector } from "@knnkit/core";
import { createRangeError } from "@knnkit/core/internal";
import { requireKernels } from "@knnkit/kernels";
import type { Metric } from "@knnkit/metrics";
import { getMetricDefinition } from "@knnkit/metrics/internal";
import { DenseIndex } from "../../api/base-index";
import { iterateNearest, type Neighbor } from "../../api/nearest-iterator";
import type { SearchOptions } from "../../api/neighbor-index";
import type { Neighbors } from "../../api/results";
import { createDenseBuilder, type SegmentFactory } from "../../segments/dense-builder";
import { readNodes, type StoredNode } from "./read-nodes";
import { DEFAULT_LEAF_SIZE } from "./tree-layout";
import { TreeSegment } from "./tree-segment";

export type { TreeNode } from "./read-nodes";

/** The result of a search, with a record of its work. */
export interface Trace extends Neighbors {
  /** The number of distances computed, to points and to the centers of balls. A scan computes `size` of them. */
  readonly distanceCount: number;
  /** The ascending indices in `nodes()` of the visited leaves and their ancestors. */
  readonly visited: number[];
}

/** Validates the `leafSize` option, and applies its default. */
export function checkLeafSize(leafSize: number = DEFAULT_LEAF_SIZE): number {
  return checkInteger("leafSize", leafSize, 1);
}

/** Creates the error for a metric that gives the tree `className` no bounds. */
export function createUnsupportedMetricError(className: string, metric: Metric): Error {
  const definition = getMetricDefinition(metric);
  const name = definition ? `the metric ${definition.spec.name}` : "a custom metric";
  const alternatives = definition?.violatesTriangleInequality ? "BruteForce" : "BallTree or BruteForce";
  const message = `${className} cannot search by ${name}; use ${alternatives}`;
  return createRangeError("unsupported-option", message, { parameter: "metric" });
}

/** The base class of `KdTree` and `BallTree`. */
export abstract class TreeIndex extends DenseIndex {
  protected constructor(kind: string, settings: object, matrix: Matrix, metric: Metric, factory: SegmentFactory) {
    requireKernels(kind);
    super(kind, settings, metric, createDenseBuilder(metric, factory), matrix);
  }

  /** Yields the points nearest first, and searches only as far as you read. See `NearestIterable`. */
  iterateNearest(point: Vector, options?: SearchOptions): IteratorObject<Neighbor, undefined> {
    return iterateNearest<Vector>(this, point, options);
  }

  /** Searches as `search` does, and also reports the nodes that it visited. */
  trace(point: Vector, k: number, options?: SearchOptions): Trace {
    const segment = this.consolidateTree("trace");
    if (!segment) return { ...this.search(point, k, options), distanceCount: 0, visited: [] };
    const { generator } = segment;
    const { distanceCount: previousCount, visitedFlags: outerFlags } = generator;
    const visitedFlags = new Uint8Array(segment.size);
    generator.visitedFlags = visitedFlags;
    // A trace must traverse the tree, and not be served from the cache of a repeated query.
    this.followsRemoval = false;
    try {
      const neighbors = this.search(point, k, options);
      const visited = readNodes(segment, (localId) => localId).flatMap(({ start, ids }, nodeIndex) =>
        visitedFlags.subarray(start, start + ids.length).includes(1) ? [nodeIndex] : [],
      );
      return { ...neighbors, distanceCount: generator.distanceCount - previousCount, visited };
    } finally {
      generator.visitedFlags = outerFlags;
    }
  }

  /** Returns the nodes in preorder, and the dimension of the transformed points that they bound. */
  protected readStoredNodes(): { nodes: StoredNode[]; dimension: number } {
    const segment = this.consolidateTree("nodes");
    if (!segment) return { nodes: [], dimension: this.cols };
    const [entry] = this.segments.list;
    return { nodes: readNodes(segment, (localId) => entry.getId(localId)), dimension: segment.layout.dimension };
  }

  /** Returns the one tree of all points, if there are any. After updates it rebuilds the index, which is a mutation. */
  private consolidateTree(methodName: string): TreeSegment | undefined {
    const { segments } = this;
    const isConsolidated = (): boolean =>
      segments.list.length <= 1 &&
      segments.list.every(({ liveBits, segment }) => !liveBits && segment instanceof TreeSegment);
    if (!isConsolidated()) {
      segments.assertMutable(methodName);
      segments.consolidate();
    }
    if (isConsolidated()) return segments.list[0]?.segment as TreeSegment | undefined;
    if (segments.list.length > 1) {
      const message = `${methodName} needs one tree; the ${this.size} points take ${segments.list.length} trees`;
      throw createRangeError("limit-exceeded", message);
    }
    const message = `${methodName} needs a tree; this index scans, as metric violates symmetry or the triangle inequality`;
    throw createRangeError("unsupported-option", message, { parameter: "metric" });
  }
}
