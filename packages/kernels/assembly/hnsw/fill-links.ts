// Fills the unused slots of the base layer's lists before a graph is packed, where 32 links cost no more than fewer.
//
// A search misses mostly the nodes that few others link to. So the slots go first to links from a node's nearest nodes to
// it, in rounds that raise the lowest in-degree, and then to links from a node to its nearest. On word vectors, that
// saves a quarter of the expansions at recall 0.95, and over a third at 0.99.
//
//   counters:  for each node: | list length u16 | index of its next nearest node u16 | in-degree u32 |
import { FILL_ROUND_COUNT } from "./constants";
import { computePendingDistances, setQueryToNode } from "./distances";
import {
  getNeighborList,
  getRecord,
  loadGraph,
  maxDegree,
  neighborLists,
  nodeCount,
  pendingDistances,
  pendingNodes,
  RECORD_SQUARED_NORM,
} from "./layout";

const COUNTER_LENGTH = 0;
const COUNTER_NEXT_NEAREST = 2;
const COUNTER_IN_DEGREE = 4;

/** Appends `target` to the list of `source`, unless that is full or names it already. */
@inline
function tryAddLink(counters: usize, source: u32, target: u32): void {
  const length = load<u16>(counters + (source << 3), COUNTER_LENGTH) as i32;
  if (length === maxDegree || source === target) return;
  const list = getNeighborList(neighborLists, source);
  // The last four slots may overlap the previous four.
  const lastSlots = list + ((maxDegree - 4) << 2);
  const targets = i32x4.splat(target);
  let matches = i32x4.eq(v128.load(lastSlots), targets);
  for (let slots = list; slots < lastSlots; slots += 16) matches = v128.or(matches, i32x4.eq(v128.load(slots), targets));
  if (v128.any_true(matches)) return;
  store<u32>(list + (length << 2), target);
  store<u16>(counters + (source << 3), length + 1, COUNTER_LENGTH);
  store<i32>(counters + (target << 3), load<i32>(counters + (target << 3), COUNTER_IN_DEGREE) + 1, COUNTER_IN_DEGREE);
}

function countLinks(counters: usize): void {
  memory.fill(counters, 0, nodeCount << 3);
  for (let node = 0; node < nodeCount; node++) {
    const list = getNeighborList(neighborLists, node);
    let length = 0;
    for (let target: i32; length < maxDegree && (target = load<i32>(list + (length << 2))) !== node; length++) {
      store<i32>(counters + (target << 3), load<i32>(counters + (target << 3), COUNTER_IN_DEGREE) + 1, COUNTER_IN_DEGREE);
    }
    store<u16>(counters + (node << 3), length, COUNTER_LENGTH);
  }
}

/**
 * Runs one round of filling the base layer from the `nearestLists` that `linkRun` wrote. The rounds are 0..FILL_ROUND_COUNT,
 * and `counters` is 8 bytes a node that last through all of them. They are separate calls since V8 optimizes a function only
 * for its next call.
 */
export function fillLinks(descriptor: usize, block: usize, scratch: usize, ef: i32, round: i32, nearestLists: usize, counters: usize): void {
  loadGraph(descriptor, block, scratch, ef);
  if (round === 0) countLinks(counters);
  const minInDegree = (round * maxDegree) / (FILL_ROUND_COUNT - 1);
  for (let node = 0; node < nodeCount; node++) {
    const nearest = getNeighborList(nearestLists, node);
    if (round === FILL_ROUND_COUNT) {
      for (let i = 0; i < maxDegree; i++) tryAddLink(counters, node, load<u32>(nearest + (i << 2)));
      continue;
    }
    const counter = counters + (node << 3);
    let next = load<u16>(counter, COUNTER_NEXT_NEAREST) as i32;
    for (; next < maxDegree && load<i32>(counter, COUNTER_IN_DEGREE) < minInDegree; next++) {
      tryAddLink(counters, load<u32>(nearest + (next << 2)), node);
    }
    store<u16>(counter, next, COUNTER_NEXT_NEAREST);
  }
}

/** The distance from `node` to `otherNode`, as a fraction of its distance from the center. */
export function computeRelativeDistance(descriptor: usize, block: usize, scratch: usize, ef: i32, node: u32, otherNode: u32): f32 {
  loadGraph(descriptor, block, scratch, ef);
  setQueryToNode(node);
  store<u32>(pendingNodes, otherNode);
  computePendingDistances(1);
  return sqrt(load<f32>(pendingDistances) / max<f32>(load<f32>(getRecord(node), RECORD_SQUARED_NORM), 1e-30));
}
