// Inserts the nodes of a layer in batches, which give the same graph on any number of threads.
//
// The new nodes are sorted by position, and split into streams. A batch takes the next run of nodes from each stream.
// First each run is linked to the graph as it was before the batch, and to itself; then the older nodes link back, by
// partitions. The runs of a batch do not see each other, which loses few links since they lie in different regions.
import { defineBuildTask, runBuildTasks, type TaskContext } from "../../segments/build-tasks";
import type { VectorStorage } from "../../storage/vector-storage";
import type { GraphLayout } from "./layout";
import { permuteRecords, sortByParent } from "./node-order";
import { editGraph, prepareKernels, viewWords } from "./open-graph";

/** Sorted nodes are inserted in this many interleaved passes, so that no region is filled while the others are empty. */
const PASS_COUNT = 2;
/** The nodes in a run. Each is compared with all the earlier ones of its run. */
const RUN_NODE_COUNT = 48;
const MAX_STREAM_COUNT = 32;
/** A stream has at least this many runs in each pass, unless it is the only one. */
const MIN_STREAM_RUN_COUNT = 8;
/** The partitions of the reverse links: a power of two. */
const PARTITION_COUNT = 16;
/** A graph that will be packed has adaptive searches with this expansion budget. It spends its time on the hard nodes. */
const EXPANSIONS_PER_EF = 2;
/** The beam that finds the parent by which a node is sorted. */
const PARENT_EF = 4;
/** The nodes whose parents one task finds. */
const PARENT_TASK_NODE_COUNT = 512;

/** New nodes whose highest layer is `layer`. */
interface Batch {
  readonly descriptor: Float64Array;
  readonly ef: number;
  readonly layer: number;
  /** A run is every `step`-th node from its start up to its end. */
  readonly runs: readonly (readonly [start: number, end: number])[];
  readonly step: number;
  /** The offset of a list for each node, which gets its nearest nodes, or 0. */
  readonly nearestOffset: number;
}

/** The nodes from `start` up to `end`, whose parents in `parentLayer` are written to `parentsAddress`. */
interface ParentSearch {
  readonly descriptor: Float64Array;
  readonly start: number;
  readonly end: number;
  readonly parentLayer: number;
  readonly parentsAddress: number;
}

const linkRunTask = /* @__PURE__ */ defineBuildTask<Batch>("hnsw-link-run", (context, batch, taskIndex) => {
  const { kernels, graphArguments } = prepareKernels(context, batch.descriptor, batch.ef);
  kernels.linkRun(
    ...graphArguments,
    ...batch.runs[taskIndex],
    batch.step,
    batch.layer,
    batch.nearestOffset ? EXPANSIONS_PER_EF * batch.ef : 0,
    batch.nearestOffset && context.base + batch.nearestOffset,
  );
});

const linkBackTask = /* @__PURE__ */ defineBuildTask<Batch>("hnsw-link-back", (context, batch, partition) => {
  const { kernels, graphArguments } = prepareKernels(context, batch.descriptor);
  for (const run of batch.runs) {
    kernels.linkBack(...graphArguments, ...run, batch.step, batch.layer, partition, PARTITION_COUNT);
  }
});

const findParentsTask = /* @__PURE__ */ defineBuildTask<ParentSearch>(
  "hnsw-find-parents",
  (context, search, taskIndex) => {
    const { kernels, graphArguments } = prepareKernels(context, search.descriptor, PARENT_EF);
    const skippedCount = taskIndex * PARENT_TASK_NODE_COUNT;
    const start = search.start + skippedCount;
    const end = Math.min(start + PARENT_TASK_NODE_COUNT, search.end);
    kernels.findParents(...graphArguments, start, end, search.parentLayer, search.parentsAddress + 4 * skippedCount);
  },
);

/** Renumbers the nodes that `layer` adds by their nearest node in the layer above, and returns the order of all so far. */
export function sortLayer(
  context: TaskContext,
  layout: GraphLayout,
  layer: number,
  upperOrder: Uint32Array,
): Uint32Array {
  const { memory, base } = context;
  const { descriptor, layerSizes, recordStride } = layout;
  const [start, end] = [layerSizes[layer + 1], layerSizes[layer]];
  // The table of each row's node is unused until the numbering is final.
  const search = { descriptor, start, end, parentLayer: layer + 1, parentsAddress: base + layout.rowNodesOffset };
  runBuildTasks(context, findParentsTask, search, Math.ceil((end - start) / PARENT_TASK_NODE_COUNT));
  const { order, permutation } = sortByParent(upperOrder, viewWords(context, layout.rowNodesOffset, end - start));
  permuteRecords(memory.u8, base + layout.recordsOffset + start * recordStride, recordStride, permutation);
  permuteRecords(memory.u8, base + layout.nodeRowsOffset + start * 4, 4, permutation);
  return order;
}

/** Inserts the nodes that `layer` adds, with a beam of `ef`. Yields the number of nodes in each batch after it. */
export function* insertLayer(
  storage: VectorStorage,
  layout: GraphLayout,
  layer: number,
  ef: number,
  nearestOffset: number,
): Generator<number> {
  const { descriptor, layerSizes } = layout;
  const [start, end] = [layerSizes[layer + 1] ?? 0, layerSizes[layer]];
  const step = PASS_COUNT;
  const runLength = step * RUN_NODE_COUNT;
  // The top layer has no graph to start from, so its runs must see each other.
  const maxStreamCount = start === 0 ? 1 : MAX_STREAM_COUNT;
  const streamRunCount = Math.max(Math.ceil((end - start) / runLength / maxStreamCount), MIN_STREAM_RUN_COUNT);
  for (let pass = 0; pass < PASS_COUNT; pass++) {
    for (let first = start + pass, run = 0; run < streamRunCount && first < end; run++, first += runLength) {
      const runs: [number, number][] = [];
      for (let node = first; node < end; node += streamRunCount * runLength)
        runs.push([node, Math.min(node + runLength, end)]);
      editGraph(storage, layout, (context) => {
        const batch = { descriptor, ef, layer, runs, step, nearestOffset };
        runBuildTasks(context, linkRunTask, batch, runs.length);
        runBuildTasks(context, linkBackTask, batch, PARTITION_COUNT);
      });
      yield runs.reduce((count, [runStart, runEnd]) => count + Math.ceil((runEnd - runStart) / step), 0);
    }
  }
}
