// Builds a k-d tree top-down.
//
//   scratch: | split sample | sample addresses: VARIANCE_SAMPLE_SIZE × u32 | cells: dimension × 2 × f64 |

import { getByteLength, interleaveHighLanes, interleaveLowLanes, loadElement, loadPair } from "../shared/elements";
import { DUPLICATE_LEAF, KD_NODE_BYTES, NODE_CELL, NODE_MAXIMA, NODE_MINIMA } from "./constants";
import {
  dimension,
  elementType,
  getRowAddress,
  loadDescriptor,
  root,
  rowBytes,
  rowCount,
  writeInnerNode,
  writeLeaf,
} from "./layout";
import {
  findVaryingAxis,
  getSampleRow,
  SPLIT_SCRATCH_BYTES,
  setSplitScratch,
  splitAtMedian,
  useAxisAsKey,
} from "./split";

/** The number of rows from which variances are estimated. */
const VARIANCE_SAMPLE_SIZE = 64;
/** A cyclic tree splits up to this many identical rows, as the textbook algorithm does. More would slow searches. */
const MAX_CYCLIC_DUPLICATES = 64;

let leafSize = 0;
let isCyclic = false;
/** Scratch: the addresses of the sampled rows. */
let sampleAddresses: usize = 0;
/** Scratch: the current node's minimum and maximum on each axis, from its ancestors' splits. */
let cells: usize = 0;

/** Returns the axis of maximum variance in a sample, else any axis on which the rows differ, else −1. */
function findMaxVarianceAxis(start: i32, end: i32): i32 {
  const sampleSize = min(end - start, end - start < 256 ? VARIANCE_SAMPLE_SIZE / 2 : VARIANCE_SAMPLE_SIZE);
  const addresses = sampleAddresses;
  const rowType = elementType;
  for (let i = 0; i < sampleSize; i++)
    store<usize>(addresses + (i << 2), getRowAddress(getSampleRow(start, end - start, i, sampleSize)));
  let bestAxis = -1;
  let maxVariance: f64 = 0;
  for (let axis = 0; axis < dimension; axis += 2) {
    const offset = getByteLength(rowType, axis);
    // Subtracting one of the rows avoids cancellation when the values have a large offset.
    const origin = loadPair(rowType, load<usize>(addresses) + offset);
    let sums = f64x2.splat(0);
    let squares = sums;
    for (let i = 1; i < sampleSize; i++) {
      const difference = f64x2.sub(loadPair(rowType, load<usize>(addresses + (i << 2)) + offset), origin);
      sums = f64x2.add(sums, difference);
      squares = f64x2.add(squares, f64x2.mul(difference, difference));
    }
    const scaledVariances = f64x2.sub(f64x2.mul(squares, f64x2.splat(sampleSize)), f64x2.mul(sums, sums));
    for (let lane = 0; lane < 2 && axis + lane < dimension; lane++) {
      const scaledVariance = lane ? f64x2.extract_lane(scaledVariances, 1) : f64x2.extract_lane(scaledVariances, 0);
      if (scaledVariance > maxVariance) {
        maxVariance = scaledVariance;
        bestAxis = axis + lane;
      }
    }
  }
  return bestAxis < 0 ? findVaryingAxis(start, end) : bestAxis;
}

/** Returns the minimum and maximum coordinate of the rows on `axis`, as two lanes. */
function computeRange(start: i32, end: i32, axis: i32): v128 {
  const rowType = elementType;
  const stride = rowBytes;
  let minima = f64x2.splat(Infinity);
  let maxima = f64x2.splat(-Infinity);
  let front = getRowAddress(start) + getByteLength(rowType, axis);
  let back = getRowAddress(end - 1) + getByteLength(rowType, axis);
  for (let remainingCount = end - start; remainingCount > 0; remainingCount -= 2, front += stride, back -= stride) {
    const pair = f64x2(loadElement(rowType, front), loadElement(rowType, back));
    minima = f64x2.pmin(minima, pair);
    maxima = f64x2.pmax(maxima, pair);
  }
  return interleaveLowLanes(
    f64x2.pmin(minima, interleaveHighLanes(minima, minima)),
    f64x2.pmax(maxima, interleaveHighLanes(maxima, maxima)),
  );
}

/** Writes the subtree of the rows from `start` up to `end` at `node`, and returns the address after it. */
function buildSubtree(node: usize, start: i32, end: i32, depth: i32): usize {
  const leafEnd = writeLeaf(node, start, end);
  if (end - start <= leafSize) return leafEnd;
  const axis = isCyclic ? depth % dimension : findMaxVarianceAxis(start, end);
  // Identical rows cannot be separated.
  if (axis < 0 || (isCyclic && end - start > MAX_CYCLIC_DUPLICATES && findVaryingAxis(start, end) < 0))
    return writeLeaf(node, start, end, DUPLICATE_LEAF);
  useAxisAsKey(axis);
  const middle = splitAtMedian(start, end, isCyclic);
  const leftRange = computeRange(start, middle, axis);
  const rightRange = computeRange(middle, end, axis);
  const cell = cells + (axis << 4);
  v128.store(node, interleaveLowLanes(leftRange, rightRange), NODE_MINIMA);
  v128.store(node, interleaveHighLanes(leftRange, rightRange), NODE_MAXIMA);
  v128.store(node, v128.load(cell), NODE_CELL);
  v128.store(cell, leftRange);
  const right = buildSubtree(node + KD_NODE_BYTES, start, middle, depth + 1);
  writeInnerNode(node, axis, right);
  v128.store(cell, rightRange);
  const subtreeEnd = buildSubtree(right, middle, end, depth + 1);
  v128.store(cell, v128.load(node, NODE_CELL));
  return subtreeEnd;
}

/** Returns the scratch bytes that `buildKdTree` needs. */
export function getKdScratchBytes(descriptor: usize): usize {
  loadDescriptor(descriptor, 0);
  return SPLIT_SCRATCH_BYTES + 4 * VARIANCE_SAMPLE_SIZE + 16 * dimension;
}

/** Builds a k-d tree, and returns the byte length of its nodes. Every leaf is at least a quarter full. */
export function buildKdTree(descriptor: usize, block: usize, maxLeafSize: i32, cyclic: bool, scratch: usize): usize {
  loadDescriptor(descriptor, block);
  leafSize = maxLeafSize;
  isCyclic = cyclic;
  setSplitScratch(scratch);
  sampleAddresses = scratch + SPLIT_SCRATCH_BYTES;
  cells = sampleAddresses + 4 * VARIANCE_SAMPLE_SIZE;
  for (let axis = 0; axis < dimension; axis++) v128.store(cells + (axis << 4), f64x2(-Infinity, Infinity));
  return buildSubtree(root, 0, rowCount, 0) - root;
}
