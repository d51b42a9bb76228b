import { checkOptions, type Points, type SavedBytes, toMatrix } from "@knnkit/core";
import { checkNoOptions } from "@knnkit/core/internal";
import { NODE_CENTERS, NODE_RADII } from "@knnkit/kernels";
import { getMetricDefinition, resolveMetric } from "@knnkit/metrics/internal";
import type { IndexOptions } from "../../api/neighbor-index";
import { type LoadOptions, loadIndexOfClasses } from "../../serialization/saved-index";
import { checkLeafSize, createUnsupportedMetricError, TreeIndex, type TreeNode } from "../tree/tree-index";
import { createBallSegmentFactory } from "./ball-segment";

/** The options of `BallTree`. */
export interface BallTreeOptions extends IndexOptions {
  /** The maximum number of points in a leaf, unless they are identical. Default: 32. */
  readonly leafSize?: number;
}

/** A node of a ball tree. For cosine, Mahalanobis and haversine, its ball is around the transformed points. */
export interface BallNode extends TreeNode {
  /** The center of its ball. The root, which is never pruned, has none. */
  readonly center?: readonly number[];
  /** The radius of its ball. */
  readonly radius?: number;
}

/** Exact search in a tree of nested balls, for any symmetric distance that satisfies the triangle inequality. */
export class BallTree extends TreeIndex {
  /** Copies the points and builds the tree. */
  constructor(points: Points, options: BallTreeOptions = {}) {
    checkOptions("BallTree", options, ["metric", "leafSize", "storage"]);
    const leafSize = checkLeafSize(options.leafSize);
    const matrix = toMatrix(points);
    const metric = resolveMetric(options.metric, matrix);
    if (getMetricDefinition(metric)?.violatesTriangleInequality) throw createUnsupportedMetricError("BallTree", metric);
    super(
      "BallTree",
      { leafSize, storage: options.storage },
      matrix,
      metric,
      createBallSegmentFactory(metric, leafSize),
    );
  }

  /** Loads the bytes that `toBytes` returned. */
  static fromBytes(bytes: SavedBytes, options?: LoadOptions): BallTree {
    return loadIndexOfClasses({ BallTree }, bytes, options);
  }

  /** Returns a copy of the nodes in preorder, for drawing the tree. */
  nodes(): BallNode[];
  nodes(...extraArguments: unknown[]): BallNode[] {
    checkNoOptions("nodes", extraArguments);
    const { nodes, dimension } = this.readStoredNodes();
    const balls: Pick<BallNode, "center" | "radius">[] = [];
    return nodes.map(({ depth, ids, children, fields }, nodeIndex) => {
      if (!children) return { depth, ids, ...balls[nodeIndex] };
      for (const side of [0, 1]) {
        const centerStart = NODE_CENTERS / 8 + side * dimension;
        balls[children[side]] = {
          center: Array.from(fields.subarray(centerStart, centerStart + dimension)),
          radius: fields[NODE_RADII / 8 + side],
        };
      }
      return { depth, ids, children, ...balls[nodeIndex] };
    });
  }
}
