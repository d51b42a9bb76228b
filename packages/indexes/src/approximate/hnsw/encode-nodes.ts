// Starts a graph of either layout: numbers its nodes, and writes their records.
import { createRandom } from "@knnkit/core";
import {
  countRowTasks,
  defineBuildTask,
  forEachTaskChunk,
  runBuildTasks,
  type TaskContext,
} from "../../segments/build-tasks";
import type { VectorStorage } from "../../storage/vector-storage";
import type { CodePlan } from "./code-plan";
import type { GraphLayout } from "./layout";
import { editGraph, prepareKernels, viewWords } from "./open-graph";

const encodeNodesTask = /* @__PURE__ */ defineBuildTask<Float64Array>(
  "hnsw-encode-nodes",
  (context, descriptor, taskIndex) => {
    const { kernels, graphArguments } = prepareKernels(context, descriptor);
    forEachTaskChunk(context, taskIndex, (address, type, firstRow, rowCount) =>
      kernels.encodeNodes(...graphArguments, address, type, firstRow, rowCount),
    );
  },
);

/** Fills in the node of each row from the row of each node. */
export function invertNodeRows(context: TaskContext, layout: GraphLayout): void {
  const nodeRows = viewWords(context, layout.nodeRowsOffset, context.storage.size);
  const rowNodes = viewWords(context, layout.rowNodesOffset, context.storage.size);
  for (let node = 0; node < nodeRows.length; node++) rowNodes[nodeRows[node]] = node;
}

/** Replaces everything after the rows with a graph without links, in which node `i` has the row `nodeRows[i]`. */
export function encodeNodes(
  storage: VectorStorage,
  layout: GraphLayout,
  { center, directions }: CodePlan,
  nodeRows: Uint32Array,
  seed: number,
): void {
  const encode = (context: TaskContext): void => {
    const { memory, base } = context;
    memory.f64.set(center, (base + layout.centerOffset) / 8);
    viewWords(context, layout.nodeRowsOffset, storage.size).set(nodeRows);
    invertNodeRows(context, layout);
    if (layout.shape.isPacked) {
      const random = createRandom(seed);
      // A round of the rotation doubles a squared norm, which this magnitude cancels.
      const getSign = (): number => (random.uniform() < 0.5 ? Math.SQRT1_2 : -Math.SQRT1_2);
      memory.f32.set(Array.from({ length: layout.packedNode.codeCount }, getSign), (base + layout.rotationOffset) / 4);
    } else {
      const { kernels, graphArguments } = prepareKernels(context, layout.descriptor);
      const directionsAddress = memory.allocate(directions.data.byteLength);
      memory.f64.set(directions.data, directionsAddress / 8);
      kernels.encodeBasis(...graphArguments, directionsAddress);
    }
    runBuildTasks(context, encodeNodesTask, layout.descriptor, countRowTasks(storage));
  };
  editGraph(storage, layout, encode, true);
}
