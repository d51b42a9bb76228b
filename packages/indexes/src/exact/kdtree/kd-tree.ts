import { checkChoice, checkOptions, type Points, type SavedBytes, toMatrix, type Vector } from "@knnkit/core";
import { checkNoOptions } from "@knnkit/core/internal";
import { NODE_MINIMA } from "@knnkit/kernels";
import { getMetricDefinition, resolveMetric } from "@knnkit/metrics/internal";
import type { IndexOptions } from "../../api/neighbor-index";
import { type LoadOptions, loadIndexOfClasses } from "../../serialization/saved-index";
import { checkLeafSize, createUnsupportedMetricError, TreeIndex, type TreeNode } from "../tree/tree-index";
import { searchBox, validateBox } from "./box";
import { createKdSegmentFactory, supportsKdTree } from "./kd-segment";

/** The options of `KdTree`. */
export interface KdTreeOptions extends IndexOptions {
  /** The maximum number of points in a leaf, unless they are identical. Default: 32. */
  readonly leafSize?: number;
  /**
   * "variance" (the default) splits the axis of maximum variance, at a median that is sampled in large nodes.
   * "cyclic" takes the axes in turn, at exact medians.
   */
  readonly split?: "variance" | "cyclic";
}

/** A node of a k-d tree. For cosine, Mahalanobis and haversine, coordinates are those of the transformed points. */
export interface KdNode extends TreeNode {
  /** The axis that it splits. A leaf has none. */
  readonly axis?: number;
  /** The split value: the minimum coordinate on that axis in its right child. A leaf has none. */
  readonly value?: number;
  /** Its cell: the box that the splits of its ancestors bound. Unbounded sides are infinite. */
  readonly bounds: { readonly min: readonly number[]; readonly max: readonly number[] };
}

/** Exact search in a tree of axis-parallel splits. The best choice in few dimensions. */
export class KdTree extends TreeIndex {
  /** Copies the points and builds the tree. */
  constructor(points: Points, options: KdTreeOptions = {}) {
    checkOptions("KdTree", options, ["metric", "leafSize", "split", "storage"]);
    const leafSize = checkLeafSize(options.leafSize);
    const split = checkChoice("split", options.split ?? "variance", ["variance", "cyclic"]);
    const matrix = toMatrix(points);
    const metric = resolveMetric(options.metric, matrix);
    if (!supportsKdTree(metric)) throw createUnsupportedMetricError("KdTree", metric);
    super(
      "KdTree",
      { split, leafSize, storage: options.storage },
      matrix,
      metric,
      createKdSegmentFactory(metric, leafSize, split),
    );
  }

  /** Loads the bytes that `toBytes` returned. */
  static fromBytes(bytes: SavedBytes, options?: LoadOptions): KdTree {
    return loadIndexOfClasses({ KdTree }, bytes, options);
  }

  /**
   * The ascending ids of the points with `min[j] <= point[j] <= max[j]` on every axis. A bound may be infinite. With
   * haversine, a box whose `min` longitude exceeds its `max` longitude crosses the antimeridian.
   */
  withinBox(min: Vector, max: Vector): Uint32Array<ArrayBuffer>;
  withinBox(min: Vector, max: Vector, ...extraArguments: unknown[]): Uint32Array<ArrayBuffer> {
    checkNoOptions("withinBox", extraArguments);
    const isGeographic = getMetricDefinition(this.metric)?.spec.name === "haversine";
    return searchBox(this.segments.list, validateBox(min, max, isGeographic ? 2 : this.cols, isGeographic));
  }

  /** Returns a copy of the nodes in preorder, for drawing the tree. */
  nodes(): KdNode[];
  nodes(...extraArguments: unknown[]): KdNode[] {
    checkNoOptions("nodes", extraArguments);
    const { nodes, dimension } = this.readStoredNodes();
    const cells = [
      { min: new Array<number>(dimension).fill(-Infinity), max: new Array<number>(dimension).fill(Infinity) },
    ];
    return nodes.map(({ depth, ids, children, nodeType: axis, fields }, nodeIndex) => {
      const bounds = cells[nodeIndex];
      if (!children) return { depth, ids, bounds };
      const value = fields[NODE_MINIMA / 8 + 1];
      cells[children[0]] = { min: bounds.min, max: bounds.max.with(axis, value) };
      cells[children[1]] = { min: bounds.min.with(axis, value), max: bounds.max };
      return { depth, ids, children, axis, value, bounds };
    });
  }
}
