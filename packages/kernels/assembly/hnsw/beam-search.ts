// Beam search of a compact graph. One beam of the nearest nodes so far serves all layers, so no distance is computed twice: an upper layer
// expands only the beam's best node, and the base layer expands all. The search is bound by memory latency, so a step
// expands several nodes, and reads a byte of every cache line that it needs before it computes anything. The misses overlap.
//
// Every link names a node of its layer, and a node enters the beam once, so a search ends whatever the records hold.
import { appendUnvisited, markVisited } from "../shared/visited-set";
import { computePendingDistances } from "./distances";
import {
  beam,
  expandedNodes,
  getKeyDistance,
  getKeyNode,
  getLayerLists,
  getLayerSize,
  getNeighborList,
  getPendingKey,
  MAX_EXPANDED_COUNT,
  maxDegree,
  pendingDistances,
  pendingNodes,
  recordStride,
  records,
  rowNodes,
  topLayer,
  visitedBits,
} from "./layout";

const EXPANDED_FLAG: u64 = 1;
/** An adaptive search of a layer compares distances with that of the node at this rank. */
const ADAPTIVE_RANK = 10;

/** The number of keys in the beam. */
export let beamLength = 0;
/** The number of distances that the current search has computed. */
export let visitCount = 0;

/** Inserts a key among `count` ascending keys, which have capacity for two more. Returns its index. */
@inline
export function insertKey(keys: usize, count: i32, key: u64): i32 {
  let index = 0;
  for (let length = count + 1; length > 1; ) {
    const half = length >> 1;
    index += half & -((load<u64>(keys + ((index + half - 1) << 3)) < key) as i32);
    length -= half;
  }
  const slot = keys + (index << 3);
  for (let end = slot + (((count - index + 1) & ~1) << 3); end > slot; end -= 16) v128.store(end - 8, v128.load(end - 16));
  store<u64>(slot, key);
  return index;
}

/** Makes the unvisited neighbors of the first `count` expanded nodes the pending nodes. Returns their number. */
@inline
function collectUnvisitedNeighbors(lists: usize, count: i32): i32 {
  const bits = visitedBits;
  const start = pendingNodes;
  let output = start;
  for (let i = 0; i < count; i++) {
    const node = load<u32>(expandedNodes + (i << 2));
    for (let slot = getNeighborList(lists, node), end = slot + (maxDegree << 2); slot < end; slot += 4) {
      const neighbor = load<u32>(slot);
      if (neighbor === node) break;
      output = appendUnvisited(bits, neighbor, output);
    }
  }
  return ((output - start) >> 2) as i32;
}

/** Reads each cache line in the first `byteLength` of `count` items of `stride` bytes, whose uint32 indices are at `indices`. */
@inline
export function prefetchItems(items: usize, stride: usize, byteLength: usize, indices: usize, count: i32): void {
  let sum = 0;
  for (let address = indices, end = indices + (count << 2); address < end; address += 4) {
    const item = items + load<u32>(address) * stride;
    for (let line = item & ~63, itemEnd = item + byteLength; line < itemEnd; line += 64) sum += load<u8>(line);
  }
  // Storing the sum keeps the loads from being optimized away.
  store<i32>(pendingDistances, sum);
}

/**
 * Starts a search among the first `count` nodes, at the first node of the top layer that is not excluded. The search does
 * not enter the nodes of the `excludedCount` uint32 rows at `excludedRows`, unless they are the whole top layer.
 */
export function startSearch(count: i32, excludedRows: usize, excludedCount: i32): void {
  memory.fill(visitedBits, 0, (count >> 3) + 4);
  for (let i = 0; i < excludedCount; i++) {
    markVisited(visitedBits, load<u32>(rowNodes + (load<u32>(excludedRows + (i << 2)) << 2)));
  }
  let entryNode = 0;
  while (!markVisited(visitedBits, entryNode) && entryNode + 1 < getLayerSize(topLayer)) entryNode++;
  store<u32>(pendingNodes, entryNode);
  computePendingDistances(1);
  store<u64>(beam, getPendingKey(0));
  beamLength = 1;
  visitCount = 1;
}

/** Empties the beam. */
export function clearBeam(): void {
  beamLength = 0;
}

/** Inserts the first `count` pending nodes into a beam of `ef`. Returns the lowest index that changed, or `ef`. */
@inline
export function addPendingToBeam(count: i32, ef: i32): i32 {
  const keys = beam;
  let length = beamLength;
  let firstIndex = ef;
  computePendingDistances(count);
  for (let i = 0; i < count; i++) {
    const key = getPendingKey(i);
    if (length === ef && key >= load<u64>(keys + ((ef - 1) << 3))) continue;
    firstIndex = min(firstIndex, insertKey(keys, length, key));
    length = min(length + 1, ef);
  }
  beamLength = length;
  visitCount += count;
  return firstIndex;
}

/**
 * The squared distance beyond which an adaptive search expands no node: that of the `rank`-th node in the beam, times
 * (expansionBudget / expandedCount)^(1/16). So a search whose nearest nodes stand out from the others ends early, and one
 * among many almost equally near nodes goes on. On word vectors, recall 0.99 takes a third fewer expansions than with the
 * exponent 1/4, which is nearer to a fixed beam.
 */
@inline
export function computeExpansionThreshold(rank: i32, expansionBudget: i32, expandedCount: i32): f32 {
  if (beamLength < rank) return Infinity;
  const factor = sqrt(sqrt(sqrt(sqrt((expansionBudget as f32) / (expandedCount as f32)))));
  return factor * getKeyDistance(load<u64>(beam + ((rank - 1) << 3)));
}

/**
 * Searches one layer with a beam of `ef`, until the first `expansionLimit` nodes of the beam are expanded. An
 * `expansionBudget` above 0 makes the search adaptive, so that it may end earlier.
 */
export function searchLayer(layer: i32, ef: i32, expansionLimit: i32, expansionBudget: i32): void {
  const lists = getLayerLists(layer);
  const keys = beam;
  for (let i = 0; i < beamLength; i++) store<u64>(keys + (i << 3), load<u64>(keys + (i << 3)) & ~EXPANDED_FLAG);
  // A wide beam would soon expand its next few nodes anyway.
  const stepSize = min(1 + (expansionLimit >> 3), MAX_EXPANDED_COUNT);
  for (let next = 0, totalCount = 1; ; ) {
    const threshold = expansionBudget > 0 ? computeExpansionThreshold(ADAPTIVE_RANK, expansionBudget, totalCount) : (Infinity as f32);
    let expandedCount = 0;
    for (const end = min(beamLength, expansionLimit); next < end && expandedCount < stepSize; next++) {
      const key = load<u64>(keys + (next << 3));
      if (getKeyDistance(key) > threshold) break;
      store<u64>(keys + (next << 3), key | EXPANDED_FLAG);
      store<u32>(expandedNodes + (expandedCount << 2), getKeyNode(key));
      expandedCount += (~key & EXPANDED_FLAG) as i32;
    }
    if (expandedCount === 0) break;
    totalCount += expandedCount;
    prefetchItems(lists, maxDegree << 2, maxDegree << 2, expandedNodes, expandedCount);
    const pendingCount = collectUnvisitedNeighbors(lists, expandedCount);
    prefetchItems(records, recordStride, recordStride, pendingNodes, pendingCount);
    next = min(next, addPendingToBeam(pendingCount, ef));
  }
}
