// Inserts nodes, after Malkov and Yashunin (2018). A node links to near nodes that lie in different
// directions, and they link back. A list that overflows is pruned to well below its capacity, so that pruning is rare.
import { markVisited } from "../shared/visited-set";
import { addPendingToBeam, beamLength, insertKey, searchLayer, startSearch } from "./beam-search";
import { computePendingDistances, setQueryToNode } from "./distances";
import {
  beam,
  getKeyNode,
  getLayerLists,
  getLayerSize,
  getNeighborList,
  getPendingKey,
  linkCandidates,
  loadGraph,
  MAX_EXPANDED_COUNT,
  maxDegree,
  nodeCount,
  pendingDistances,
  pendingNodes,
  topLayer,
  visitedBits,
} from "./layout";

/** Partitions alternate every 2⁶ nodes, so that two threads rarely write to the same page. */
const PARTITION_SHIFT = 6;
/** The partition of the nodes in the run that is being linked. */
const OWN_RUN = -1;

/**
 * Fills a node's list with up to `maxLinkCount` of the `candidateCount` link candidates, and returns their number. Each
 * link goes to the nearest remaining candidate, and discards the candidates that are nearer to that one than to the node.
 */
function selectNeighbors(lists: usize, node: u32, candidateCount: i32, maxLinkCount: i32): i32 {
  const list = getNeighborList(lists, node);
  let linkCount = 0;
  for (let remainingCount = candidateCount; remainingCount > 0; ) {
    const nearest = getKeyNode(load<u64>(linkCandidates));
    store<u32>(list + (linkCount++ << 2), nearest);
    if (linkCount === maxLinkCount) break;
    for (let i = 0; i < remainingCount; i++) {
      store<u32>(pendingNodes + (i << 2), getKeyNode(load<u64>(linkCandidates + (i << 3))));
    }
    setQueryToNode(nearest);
    computePendingDistances(remainingCount);
    // Equal points never discard each other by distance, and must not fill more than half of the links.
    const copyDistance = 2 * linkCount < maxLinkCount ? -1 : load<i32>(pendingDistances);
    let keptCount = 0;
    for (let i = 1; i < remainingCount; i++) {
      const key = load<u64>(linkCandidates + (i << 3));
      const distance = load<i32>(pendingDistances + (i << 2));
      store<u64>(linkCandidates + (keptCount << 3), key);
      keptCount += ((distance >= ((key >> 32) as i32)) as i32) & ((distance > copyDistance) as i32);
    }
    remainingCount = keptCount;
  }
  for (let i = linkCount; i < maxDegree; i++) store<u32>(list + (i << 2), node);
  return linkCount;
}

/** Adds `newNode` to the list of `node`, and prunes the list if it is full. */
function addReverseLink(lists: usize, node: u32, newNode: u32): void {
  const list = getNeighborList(lists, node);
  for (let slot = list, end = list + (maxDegree << 2); slot < end; slot += 4) {
    if (load<u32>(slot) !== node) continue;
    store<u32>(slot, newNode);
    return;
  }
  for (let i = 0; i < maxDegree; i++) store<u32>(pendingNodes + (i << 2), load<u32>(list + (i << 2)));
  store<u32>(pendingNodes + (maxDegree << 2), newNode);
  setQueryToNode(node);
  computePendingDistances(maxDegree + 1);
  for (let i = 0; i <= maxDegree; i++) insertKey(linkCandidates, i, getPendingKey(i));
  selectNeighbors(lists, node, maxDegree + 1, maxDegree - (maxDegree >> 2));
}

/** Whether `node` is one of every `step`-th node from `start` up to `end`. `step` is a power of two. */
@inline
function isInRun(node: i32, start: i32, end: i32, step: i32): bool {
  return node >= start && node < end && ((node - start) & (step - 1)) === 0;
}

/** Adds a reverse link for each link of `node` whose target is in the run, or else for each that is in the partition. */
function addReverseLinks(lists: usize, node: i32, start: i32, end: i32, step: i32, partition: i32, partitionCount: i32): void {
  for (let slot = getNeighborList(lists, node), listEnd = slot + (maxDegree << 2); slot < listEnd; slot += 4) {
    const target = load<i32>(slot);
    if (target === node) break;
    const targetPartition = isInRun(target, start, end, step) ? OWN_RUN : (target >> PARTITION_SHIFT) & (partitionCount - 1);
    if (targetPartition === partition) addReverseLink(lists, target, node);
  }
}

/** Fills a node's list among `lists` with the first of the `count` nodes in the beam. */
function writeNearestList(lists: usize, node: u32, count: i32): void {
  const list = getNeighborList(lists, node);
  for (let i = 0; i < maxDegree; i++) store<u32>(list + (i << 2), i < count ? getKeyNode(load<u64>(beam + (i << 3))) : node);
}

/**
 * Links a run of new nodes: every `step`-th from `start` up to `end`, whose highest layer is `nodeLayer`. Each searches the
 * graph and the earlier nodes of the run with a beam of `ef` and an `expansionBudget`, as in `searchLayer`.
 * Only the lists of the run are written, and no other list names
 * its nodes until `linkBack`, so several runs can be linked at the same time. Unless `nearestLists` is 0, each node's
 * list there gets the nearest nodes that its search found.
 */
export function linkRun(
  descriptor: usize,
  block: usize,
  scratch: usize,
  ef: i32,
  start: i32,
  end: i32,
  step: i32,
  nodeLayer: i32,
  expansionBudget: i32,
  nearestLists: usize,
): void {
  loadGraph(descriptor, block, scratch, ef);
  for (let node = start; node < end; node += step) {
    setQueryToNode(node);
    startSearch(nodeCount, 0, 0);
    for (let layer = topLayer; layer > nodeLayer; layer--) searchLayer(layer, ef, 1, 0);
    for (let earlierNode = start; earlierNode < node; ) {
      let count = 0;
      for (; earlierNode < node && count < MAX_EXPANDED_COUNT * maxDegree; earlierNode += step) {
        store<u32>(pendingNodes + (count << 2), earlierNode);
        count += markVisited(visitedBits, earlierNode);
      }
      addPendingToBeam(count, ef);
    }
    for (let layer = nodeLayer; layer >= 0; layer--) {
      const lists = getLayerLists(layer);
      if (node > 0) searchLayer(layer, ef, ef, expansionBudget);
      const candidateCount = node > 0 ? beamLength : 0;
      if (layer === 0 && nearestLists) writeNearestList(nearestLists, node, candidateCount);
      memory.copy(linkCandidates, beam, candidateCount << 3);
      selectNeighbors(lists, node, candidateCount, maxDegree >> 1);
      addReverseLinks(lists, node, start, end, step, OWN_RUN, 1);
      if (layer > 0) setQueryToNode(node);
    }
  }
}

/**
 * Adds the reverse links of a run that `linkRun` has linked, to those older nodes that are in `partition`, of a power of
 * two `partitionCount`. Partitions have no list in common, so they can be linked at the same time.
 */
export function linkBack(
  descriptor: usize,
  block: usize,
  scratch: usize,
  ef: i32,
  start: i32,
  end: i32,
  step: i32,
  nodeLayer: i32,
  partition: i32,
  partitionCount: i32,
): void {
  loadGraph(descriptor, block, scratch, ef);
  for (let layer = nodeLayer; layer >= 0; layer--) {
    const lists = getLayerLists(layer);
    for (let node = start; node < end; node += step) addReverseLinks(lists, node, start, end, step, partition, partitionCount);
  }
}

/** Writes to `parents`, for each node from `start` up to `end`, a near uint32 node of `parentLayer`, which is complete. */
export function findParents(
  descriptor: usize,
  block: usize,
  scratch: usize,
  ef: i32,
  start: i32,
  end: i32,
  parentLayer: i32,
  parents: usize,
): void {
  loadGraph(descriptor, block, scratch, ef);
  for (let node = start; node < end; node++) {
    setQueryToNode(node);
    startSearch(start, 0, 0);
    for (let layer = topLayer; layer >= parentLayer; layer--) searchLayer(layer, ef, layer > parentLayer ? 1 : ef, 0);
    store<u32>(parents + ((node - start) << 2), getKeyNode(load<u64>(beam)));
  }
}
