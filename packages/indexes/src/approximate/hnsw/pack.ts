// Rewrites a compact graph so that each node is stored with the codes of its links, and a search reads once for each hop.
import { computeQuantile } from "@knnkit/core/internal";
import { FILL_ROUND_COUNT, LINK_GROUP_SIZE, MANHATTAN } from "@knnkit/kernels";
import { defineBuildTask, runBuildTasks, type TaskContext } from "../../segments/build-tasks";
import type { VectorStorage } from "../../storage/vector-storage";
import type { CodePlan } from "./code-plan";
import { encodeNodes } from "./encode-nodes";
import { createGraphLayout, type GraphLayout } from "./layout";
import { editGraph, prepareKernels, viewWords } from "./open-graph";

/** The nodes whose links one task encodes. */
const TASK_NODE_COUNT = 512;
/**
 * A smaller graph stays in the CPU cache, where a compact one is as fast. With fewer dimensions or links, the estimates
 * save too little. A compact graph whose projection drops more of the dimensions reads less than a packed one.
 */
const PACKING_LIMITS = { minNodeCount: 16_384, minDimension: 24, minDegree: 24, minProjectedFraction: 1 / 6 };
/**
 * The lookup tables round the query by 3% of its distance from the center, and tight clusters are searched faster
 * without them. So near points must be `minFraction` of that distance apart. It is tested for the `rank`-th nearest of
 * `sampleSize` nodes, at their `quantile`.
 */
const RESOLUTION_TEST = { minFraction: 0.3, rank: 8, sampleSize: 256, quantile: 0.25 };

const encodeLinksTask = /* @__PURE__ */ defineBuildTask<{ descriptor: Float64Array; layer: number; layerSize: number }>(
  "hnsw-encode-links",
  (context, { descriptor, layer, layerSize }, taskIndex) => {
    const { kernels, graphArguments } = prepareKernels(context, descriptor);
    const start = taskIndex * TASK_NODE_COUNT;
    kernels.encodeLinks(...graphArguments, layer, start, Math.min(start + TASK_NODE_COUNT, layerSize));
  },
);

/** Copies the neighbor `lists` of a layer to its packed nodes, the first of which is at index `layerStart`. */
function writeLinks(
  { memory: { u32 }, base }: TaskContext,
  layout: GraphLayout,
  layerStart: number,
  lists: Uint32Array,
): void {
  const { maxDegree, recordStride, packedNode } = layout;
  const firstGroup = (base + layout.recordsOffset + layerStart * recordStride + packedNode.linkGroupsOffset) / 4;
  for (let node = 0; node < lists.length / maxDegree; node++) {
    let group = firstGroup + (node * recordStride) / 4;
    for (let first = 0; first < maxDegree; first += LINK_GROUP_SIZE, group += packedNode.linkGroupStride / 4) {
      for (let i = 0; i < LINK_GROUP_SIZE; i++)
        u32[group + i] = first + i < maxDegree ? lists[node * maxDegree + first + i] : node;
    }
  }
}

/** Whether graphs of transformed points of this `dimension`, with lists of `maxDegree`, are ever packed. */
export function supportsPacking(dimension: number, maxDegree: number): boolean {
  return dimension >= PACKING_LIMITS.minDimension && maxDegree >= PACKING_LIMITS.minDegree;
}

/** Whether the size and the codes of a compact graph make it worth packing. Estimates exist for the Euclidean norm only. */
export function isWorthPacking({ size, transform }: VectorStorage, { shape, maxDegree }: GraphLayout): boolean {
  return (
    supportsPacking(transform.cols, maxDegree) &&
    size >= PACKING_LIMITS.minNodeCount &&
    transform.norm !== MANHATTAN &&
    (shape.projectedDimension || transform.cols) >= PACKING_LIMITS.minProjectedFraction * transform.cols
  );
}

/** Whether estimates can tell apart the nodes in the nearest lists at `nearestOffset`. Tight clusters and copies fail. */
export function canResolveNeighbors(context: TaskContext, layout: GraphLayout, nearestOffset: number): boolean {
  const { minFraction, rank, sampleSize, quantile } = RESOLUTION_TEST;
  const { kernels, graphArguments } = prepareKernels(context, layout.descriptor);
  const nearestLists = viewWords(context, nearestOffset, context.storage.size * layout.maxDegree);
  const fractions = new Float64Array(sampleSize).map((_, i) => {
    const node = Math.floor(((i + 0.5) * context.storage.size) / sampleSize);
    // A narrow beam leaves a shorter list.
    const list = nearestLists.subarray(node * layout.maxDegree, node * layout.maxDegree + rank);
    return kernels.computeRelativeDistance(...graphArguments, node, list.findLast((other) => other !== node) ?? node);
  });
  return computeQuantile(fractions, quantile) >= minFraction;
}

/** Replaces a compact graph with a packed one, whose layout it returns. The nearest lists at `nearestOffset` fill its links. */
export function packGraph(
  storage: VectorStorage,
  compactLayout: GraphLayout,
  nearestOffset: number,
  plan: CodePlan,
  seed: number,
): GraphLayout {
  const { layerSizes, maxDegree, neighborListsOffset, nodeRowsOffset } = compactLayout;
  const { lists, nodeRows } = editGraph(storage, compactLayout, (context) => {
    const { kernels, graphArguments } = prepareKernels(context, compactLayout.descriptor);
    const counters = context.memory.allocate(8 * storage.size);
    for (let round = 0; round <= FILL_ROUND_COUNT; round++) {
      kernels.fillLinks(...graphArguments, round, context.base + nearestOffset, counters);
    }
    return {
      lists: viewWords(context, neighborListsOffset, (nodeRowsOffset - neighborListsOffset) / 4).slice(),
      nodeRows: viewWords(context, nodeRowsOffset, storage.size).slice(),
    };
  });
  const shape = { scale: plan.scale, projectedDimension: 0, uses4BitCodes: false, isPacked: true };
  const layout = createGraphLayout(storage, maxDegree, shape);
  encodeNodes(storage, layout, plan, nodeRows, seed);
  editGraph(storage, layout, (context) => {
    let layerStart = 0;
    for (const [layer, layerSize] of layerSizes.entries()) {
      writeLinks(
        context,
        layout,
        layerStart,
        lists.subarray(layerStart * maxDegree, (layerStart + layerSize) * maxDegree),
      );
      const input = { descriptor: layout.descriptor, layer, layerSize };
      runBuildTasks(context, encodeLinksTask, input, Math.ceil(layerSize / TASK_NODE_COUNT));
      layerStart += layerSize;
    }
  });
  return layout;
}
