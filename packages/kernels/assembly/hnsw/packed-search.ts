// Searches a packed graph. Expanding a node is one sequential read, which gives its own distance from its codes and an
// estimate for each neighbor. The neighbors go to the frontier by their estimates, and the beam keeps the nearest of the
// expanded nodes. A neighbor whose estimate is too high gets another from each other node that links to it.
//
// The search ends when no estimate is below `computeExpansionThreshold`.
// Each node is expanded once at most, and their number is limited, so a search ends whatever the records hold.
import { clearVisited, markVisited, testBit } from "../shared/visited-set";
import { addPendingToBeam, clearBeam, computeExpansionThreshold, prefetchItems } from "./beam-search";
import { LINK_GROUP_SIZE } from "./constants";
import { computePendingDistances } from "./distances";
import { addToFrontier, clearFrontier, takeFromFrontier } from "./frontier";
import {
  beam,
  getKeyDistance,
  getKeyNode,
  getLayerSize,
  getLayerStart,
  getRecord,
  linkEstimates,
  linkGroupsOffset,
  MAX_EXPANDED_COUNT,
  maxDegree,
  pendingDistances,
  pendingNodes,
  recordStride,
  records,
  topLayer,
  visitedBits,
} from "./layout";
import { estimateLinkGroup, getLinkGroupStride, writeLookupTables } from "./link-estimates";

/** Makes the recall of an `ef` about that of a fixed beam of `ef`, or higher. */
const EXPANSIONS_PER_EF = 6;
/** No threshold applies to the first ef / this expansions, so a high `ef` also leaves a tight cluster. */
const EF_PER_MIN_EXPANSION = 16;
/** The most expansions, for each unit of `ef`. It matters only where estimates are too coarse to end the search. */
const MAX_EXPANSIONS_PER_EF = 12;

/** The nearest node that the upper layers lead to, and its squared distance. */
let startNode: u32 = 0;
let startDistance: f32 = 0;

/** Reads the first `count` pending nodes, whose cache misses then overlap. */
@inline
function prefetchPendingNodes(count: i32): void {
  prefetchItems(records, recordStride, recordStride, pendingNodes, count);
}

/** The unvisited neighbor of `startNode` in `layer` with the lowest estimate below `startDistance`, or else `startNode`. */
function findBestNeighbor(layer: i32): u32 {
  let bestNode = startNode;
  let minEstimate = startDistance;
  let group = getRecord(getLayerStart(layer) + startNode) + linkGroupsOffset;
  for (let first = 0; first < maxDegree; first += LINK_GROUP_SIZE, group += getLinkGroupStride()) {
    for (let mask = estimateLinkGroup(group, startDistance, minEstimate); mask; mask &= mask - 1) {
      const offset = ctz(mask) << 2;
      // The ids of a loaded graph are not validated.
      const node = min<u32>(load<u32>(group + offset), getLayerSize(layer) - 1);
      if (load<f32>(linkEstimates + offset) >= minEstimate || testBit(visitedBits, node)) continue;
      minEstimate = load<f32>(linkEstimates + offset);
      bestNode = node;
    }
  }
  return bestNode;
}

/** Moves `startNode` greedily through each upper layer. Returns the number of nodes that it reads. */
function descendUpperLayers(): i32 {
  let readCount = 0;
  for (let layer = topLayer; layer > 0; layer--) {
    for (let node: u32; (node = findBestNeighbor(layer)) !== startNode; readCount++) {
      store<u32>(pendingNodes, getLayerStart(layer) + node);
      prefetchPendingNodes(1);
      computePendingDistances(1);
      if (!(load<f32>(pendingDistances) < startDistance)) break;
      startDistance = load<f32>(pendingDistances);
      startNode = node;
    }
  }
  return readCount + topLayer;
}

/** Adds to the frontier the neighbors of the `index`-th pending node whose estimates are below `threshold`. */
@inline
function expandPendingNode(index: i32, threshold: f32): void {
  const distance = load<f32>(pendingDistances + (index << 2));
  let group = getRecord(load<u32>(pendingNodes + (index << 2))) + linkGroupsOffset;
  for (let first = 0; first < maxDegree; first += LINK_GROUP_SIZE, group += getLinkGroupStride()) {
    addToFrontier(estimateLinkGroup(group, distance, threshold), group, linkEstimates);
  }
}

/**
 * Continues after `startSearch`, and leaves the nearest `beamWidth` nodes in the beam. The threshold is relative to the
 * `neighborCount`-th of them. Returns the number of nodes that it reads.
 */
export function searchPackedGraph(ef: i32, neighborCount: i32, beamWidth: i32): i32 {
  const entryNode = getKeyNode(load<u64>(beam));
  const entryDistance = getKeyDistance(load<u64>(beam));
  startNode = entryNode;
  startDistance = entryDistance;
  writeLookupTables();
  const upperReadCount = descendUpperLayers();

  // Every node has a path from the entry node, so that one is in the frontier too.
  clearBeam();
  clearFrontier(startDistance);
  clearVisited(visitedBits, entryNode);
  store<u32>(pendingNodes, entryNode);
  store<f32>(pendingDistances, entryDistance);
  addToFrontier(1, pendingNodes, pendingDistances);
  store<u32>(pendingNodes, startNode);
  markVisited(visitedBits, startNode);

  let expandedCount = 0;
  for (let count = 1; count > 0 && expandedCount < MAX_EXPANSIONS_PER_EF * ef + beamWidth; ) {
    prefetchPendingNodes(count);
    addPendingToBeam(count, beamWidth);
    expandedCount += count;
    const hasThreshold = expandedCount * EF_PER_MIN_EXPANSION >= ef;
    const threshold = hasThreshold ? computeExpansionThreshold(neighborCount, EXPANSIONS_PER_EF * ef, expandedCount) : (Infinity as f32);
    for (let i = 0; i < count; i++) expandPendingNode(i, threshold);
    // The first steps are short, since each of them moves far.
    count = takeFromFrontier(min(1 + (expandedCount >> 1), MAX_EXPANDED_COUNT), threshold, pendingNodes);
  }
  return upperReadCount + expandedCount;
}
