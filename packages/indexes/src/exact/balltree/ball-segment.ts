import { NODE_CENTERS, treeModule } from "@knnkit/kernels";
import type { Metric } from "@knnkit/metrics";
import { getMetricDefinition } from "@knnkit/metrics/internal";
import type { SegmentFactory } from "../../segments/dense-builder";
import { ScalarScanSegment } from "../../segments/scalar-scan-segment";
import { computeNodeCapacity, type TreeAlgorithm } from "../tree/tree-layout";
import { createTreeSegmentFactory } from "../tree/tree-segment";
import { satisfiesMetricAxioms } from "./metric-axioms";

/** Creates the factory of ball tree segments. It scans the points on which a custom function proves not to be a metric. */
export function createBallSegmentFactory(metric: Metric, leafSize: number): SegmentFactory {
  const algorithm: TreeAlgorithm = {
    type: "ball-tree",
    leafSize,
    getInnerNodeBytes: (dimension) => NODE_CENTERS + 2 * 8 * dimension,
    buildNodes(memory, descriptorAddress, blockAddress, shape): number {
      const { buildBallTree, getBallScratchBytes } = memory.kernels(treeModule);
      const scratch = memory.allocate(getBallScratchBytes(descriptorAddress) >>> 0);
      const capacity = computeNodeCapacity(algorithm, shape);
      return (
        buildBallTree(descriptorAddress, blockAddress, Math.min(leafSize, shape.rowCount), capacity, scratch) >>> 0
      );
    },
  };
  const factory = createTreeSegmentFactory(metric, algorithm);
  if (getMetricDefinition(metric)) return factory;
  return {
    ...factory,
    build: (points) =>
      satisfiesMetricAxioms(points, metric) ? factory.build(points) : new ScalarScanSegment(points, metric),
  };
}
