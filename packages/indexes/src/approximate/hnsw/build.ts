// Builds a graph in stages: encodes the nodes, inserts them from the top layer down, links those left unreachable, and
// packs the graph if that makes it faster to search.
import { createRandom } from "@knnkit/core";
import { type BuildStages, createRange } from "../../segments/segment";
import type { VectorStorage } from "../../storage/vector-storage";
import { planCodes } from "./code-plan";
import { connectUnreachableNodes } from "./connectivity";
import { encodeNodes, invertNodeRows } from "./encode-nodes";
import { insertLayer, sortLayer } from "./insertion";
import { createGraphLayout, type GraphLayout, getRecordByteLength, layOutPackedNode } from "./layout";
import { editGraph, viewWords } from "./open-graph";
import { canResolveNeighbors, isWorthPacking, packGraph, supportsPacking } from "./pack";

/** The most bytes that a transformed point of this `dimension` takes in a graph, during its build too. */
export function getMaxBytesPerPoint(dimension: number, maxDegree: number): number {
  // The upper layers add less than this fraction to what the base layer takes.
  const layerFactor = 9 / 8;
  const listBytes = 4 * maxDegree;
  if (!supportsPacking(dimension, maxDegree)) return getRecordByteLength(dimension) + layerFactor * listBytes + 16;
  return layerFactor * layOutPackedNode(dimension, maxDegree).byteLength + 16;
}

/** Adds a graph to the block. A neighbor list holds `maxDegree` links, and a new node takes up to half as many. */
export function* buildGraph(
  storage: VectorStorage,
  maxDegree: number,
  efConstruction: number,
  seed: number,
): BuildStages<GraphLayout> {
  const plan = planCodes(storage);
  const { scale, directions, uses4BitCodes } = plan;
  const shape = { scale, projectedDimension: directions.rows, uses4BitCodes, isPacked: false };
  const compactLayout = createGraphLayout(storage, maxDegree, shape);
  const { layerSizes, endOffset } = compactLayout;
  const mayPack = isWorthPacking(storage, compactLayout);
  // Packing needs the nearest nodes of each node, whose lists follow the graph until then.
  const nearestOffset = mayPack ? endOffset : 0;
  const layout = { ...compactLayout, endOffset: endOffset + (mayPack ? 4 * maxDegree * storage.size : 0) };
  encodeNodes(storage, layout, plan, createRandom(seed).permutation(storage.size), seed);

  const topLayer = layerSizes.length - 1;
  let order = createRange(0, layerSizes[topLayer]);
  let insertedCount = 0;
  for (let layer = topLayer; layer >= 0; layer--) {
    if (layer < topLayer) order = editGraph(storage, layout, (context) => sortLayer(context, layout, layer, order));
    for (const nodeCount of insertLayer(storage, layout, layer, efConstruction, nearestOffset)) {
      insertedCount += nodeCount;
      if (insertedCount < storage.size) yield insertedCount / storage.size;
    }
  }

  const shouldPack = editGraph(storage, layout, (context) => {
    connectUnreachableNodes(viewWords(context, layout.neighborListsOffset, storage.size * maxDegree), maxDegree);
    return mayPack && canResolveNeighbors(context, layout, nearestOffset);
  });
  if (shouldPack) return packGraph(storage, layout, nearestOffset, plan, seed);
  editGraph(storage, compactLayout, (context) => invertNodeRows(context, compactLayout));
  return compactLayout;
}
