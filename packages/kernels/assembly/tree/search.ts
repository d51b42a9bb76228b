// Depth-first search of a tree. It descends to the nearer child and pushes the farther one, with its bound, on a stack.
//
//   scratch:      | stack | path | leaf scratch (see leaves.ts) |
//   stack entry:  | bound f64 | node address u32 | unused u32 |
import { EUCLIDEAN } from "../shared/constants";
import { MAX_TREE_DEPTH, NODE_TYPE, NODE_RIGHT } from "./constants";
import { getQueryAddress, getCandidateBuffer } from "../shared/candidate-buffer";
import {
  computeBallBounds,
  getNearerBall,
  computeCenterDistances,
  computeChildBound,
  computeKdBoundIncrements,
  getNearerKdChild,
} from "./bounds";
import { ballNodeBytes, dimension, getLeftChild, loadDescriptor, norm, root } from "./layout";
import {
  beginQuery,
  initializeLeafSearch,
  distanceCount,
  endQuery,
  getLeafScratchBytes,
  reducedDistances,
  addDistanceCount,
  visitLeaf,
} from "./leaves";

/** The byte length of a stack entry, and the offset of its node address. */
const STACK_ENTRY_BYTES = 16;
const STACK_ENTRY_NODE = 8;
const STACK_BYTES = STACK_ENTRY_BYTES * (MAX_TREE_DEPTH + 2);
/** The path holds the address of each node below the root on the previous query's first descent. */
const PATH_BYTES = 4 * MAX_TREE_DEPTH;

/** The `childTerm` of the nearer child that `pushFarChild` last returned, for `computeChildBound`. */
let nearChildTerm: f64 = 0;

/** Writes the farther child of an inner node as the stack entry at `stackTop`, and returns the nearer child. */
@inline
function pushFarChild(
  isBall: bool,
  isSquared: bool,
  node: usize,
  nodeType: i32,
  query: usize,
  bound: f64,
  stackTop: usize,
): usize {
  let side = 0;
  if (isBall) {
    const distances = computeCenterDistances(isSquared, node, query, reducedDistances);
    addDistanceCount(2);
    side = getNearerBall(node, distances);
    v128.store(stackTop, computeBallBounds(isSquared, node, distances));
  } else {
    const coordinate = load<f64>(query + (nodeType << 3));
    side = getNearerKdChild(node, coordinate);
    v128.store(stackTop, computeKdBoundIncrements(isSquared, node, coordinate));
  }
  // The nearer side is unpredictable, so it is chosen by index and `select` instead of a branch.
  const left = getLeftChild(isBall, node);
  const right = root + load<usize>(node, NODE_RIGHT);
  nearChildTerm = load<f64>(stackTop + (side << 3));
  store<f64>(stackTop, computeChildBound(isBall, isSquared, bound, load<f64>(stackTop + ((1 - side) << 3))));
  store<usize>(stackTop, select<usize>(left, right, side), STACK_ENTRY_NODE);
  return select<usize>(right, left, side);
}

/** Searches for one query. `isSquared` is true for the Euclidean norm. */
@inline
function searchQuery(
  isBall: bool,
  isSquared: bool,
  query: usize,
  candidateBuffer: usize,
  stack: usize,
  path: usize,
): void {
  let threshold = beginQuery(query, candidateBuffer);
  let stackTop = stack;
  let node = root;
  let bound: f64 = 0;
  // Sorted queries mostly follow the previous query's path. Loading the next node from that path, and only verifying it
  // against the comparison, lets the processor execute several levels in parallel.
  for (
    let pathEntry = path, nodeType = load<i32>(node, NODE_TYPE);
    nodeType >= 0;
    pathEntry += 4, nodeType = load<i32>(node, NODE_TYPE)
  ) {
    const nearChild = pushFarChild(isBall, isSquared, node, nodeType, query, bound, stackTop);
    bound = computeChildBound(isBall, isSquared, bound, nearChildTerm);
    stackTop += STACK_ENTRY_BYTES;
    node = load<usize>(pathEntry);
    if (node !== nearChild) {
      store<usize>(pathEntry, nearChild);
      node = nearChild;
    }
  }
  while (true) {
    if (!(bound > threshold)) {
      const nodeType = load<i32>(node, NODE_TYPE);
      if (nodeType >= 0) {
        node = pushFarChild(isBall, isSquared, node, nodeType, query, bound, stackTop);
        bound = computeChildBound(isBall, isSquared, bound, nearChildTerm);
        stackTop += STACK_ENTRY_BYTES;
        continue;
      }
      threshold = visitLeaf(isSquared, node, query, candidateBuffer, threshold);
    }
    do {
      if (stackTop === stack) {
        endQuery(candidateBuffer, threshold);
        return;
      }
      stackTop -= STACK_ENTRY_BYTES;
      bound = load<f64>(stackTop);
    } while (bound > threshold);
    node = load<usize>(stackTop, STACK_ENTRY_NODE);
  }
}

/** Returns the scratch bytes that `searchTree` needs. */
export function getSearchScratchBytes(descriptor: usize, k: i32): usize {
  loadDescriptor(descriptor, 0);
  return STACK_BYTES + PATH_BYTES + getLeafScratchBytes(k);
}

/**
 * Fills `count` candidate buffers of `capacity` for the float64 `queries`, and returns the number of distances
 * computed. `k` is that of the speculative pass, or 0 for an exact pass. Only the first `duplicateLimit` rows of a
 * duplicate leaf are evaluated. `zeroRadius` bounds the search radius that JavaScript computes for a distance of 0.
 * Unless `visitedFlags` is 0, the byte there for the first row of each visited leaf is set to 1.
 */
export function searchTree(
  descriptor: usize,
  block: usize,
  queries: usize,
  candidateBuffers: usize,
  count: i32,
  capacity: i32,
  k: i32,
  duplicateLimit: i32,
  zeroRadius: f64,
  visitedFlags: usize,
  scratch: usize,
): f64 {
  loadDescriptor(descriptor, block);
  initializeLeafSearch(k, capacity, duplicateLimit, zeroRadius, visitedFlags, scratch + STACK_BYTES + PATH_BYTES);
  // Sorted queries are scattered in memory. Loading them all first overlaps their cache misses.
  for (let i = 0; i < count; i++)
    store<u32>(
      scratch,
      load<u32>(getQueryAddress(getCandidateBuffer(candidateBuffers, capacity, i), queries, dimension)),
    );
  for (let i = 0; i < count; i++) {
    const candidateBuffer = getCandidateBuffer(candidateBuffers, capacity, i);
    const query = getQueryAddress(candidateBuffer, queries, dimension);
    if (ballNodeBytes) searchQuery(true, norm === EUCLIDEAN, query, candidateBuffer, scratch, scratch + STACK_BYTES);
    else if (norm === EUCLIDEAN) searchQuery(false, true, query, candidateBuffer, scratch, scratch + STACK_BYTES);
    else searchQuery(false, false, query, candidateBuffer, scratch, scratch + STACK_BYTES);
  }
  return distanceCount as f64;
}
