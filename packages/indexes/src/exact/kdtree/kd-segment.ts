import type { Matrix } from "@knnkit/core";
import { CHEBYSHEV, EUCLIDEAN, KD_NODE_BYTES, MANHATTAN, treeModule } from "@knnkit/kernels";
import type { Metric } from "@knnkit/metrics";
import { getBoundingNorm, getMetricDefinition } from "@knnkit/metrics/internal";
import type { SegmentFactory } from "../../segments/dense-builder";
import { DEFAULT_LEAF_SIZE, type TreeAlgorithm } from "../tree/tree-layout";
import { buildTreeSegment, createTreeSegmentFactory, type TreeSegment } from "../tree/tree-segment";

/** How a k-d tree chooses the axis of a split. */
export type SplitRule = "variance" | "cyclic";

/** Whether a k-d tree can search by `metric`: its bounds need a norm that accumulates differences along the axes. */
export function supportsKdTree(metric: Metric): boolean {
  const isAxisNorm = [EUCLIDEAN, MANHATTAN, CHEBYSHEV].includes(getBoundingNorm(metric));
  return isAxisNorm && !getMetricDefinition(metric)?.violatesTriangleInequality;
}

/** Creates the algorithm of a k-d tree. */
export function createKdAlgorithm(leafSize: number = DEFAULT_LEAF_SIZE, split: SplitRule = "variance"): TreeAlgorithm {
  return {
    type: "kd-tree",
    leafSize,
    getInnerNodeBytes: () => KD_NODE_BYTES,
    buildNodes(memory, descriptorAddress, blockAddress, { rowCount }): number {
      const { buildKdTree, getKdScratchBytes } = memory.kernels(treeModule);
      const scratch = memory.allocate(getKdScratchBytes(descriptorAddress));
      const maxLeafSize = Math.min(leafSize, rowCount);
      return buildKdTree(descriptorAddress, blockAddress, maxLeafSize, split === "cyclic", scratch) >>> 0;
    },
  };
}

/** Builds a k-d tree over `matrix`. */
export function buildKdSegment(matrix: Matrix, metric: Metric, leafSize?: number): TreeSegment {
  return buildTreeSegment(matrix, metric, createKdAlgorithm(leafSize));
}

/** Creates the factory of k-d tree segments. */
export function createKdSegmentFactory(metric: Metric, leafSize?: number, split?: SplitRule): SegmentFactory {
  return createTreeSegmentFactory(metric, createKdAlgorithm(leafSize, split));
}
