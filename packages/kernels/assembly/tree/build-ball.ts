// Builds a ball tree top-down. Each row of a node is assigned to the nearer of two distant pivot rows, and each child
// gets a small bounding ball. A radius is the computed distance to the farthest row, so the bounds hold for any center.
//
//   scratch: | split sample | keys: f64 for each row | distances: f64 for each row | vector: dimension × f64 |
import { CHEBYSHEV, EUCLIDEAN } from "../shared/constants";
import { getByteLength, loadElement } from "../shared/elements";
import { DUPLICATE_LEAF, NODE_CENTERS, NODE_HEADER_BYTES, NODE_RADII } from "./constants";
import {
  ballNodeBytes,
  computeNormDistances,
  dimension,
  elementType,
  getRowAddress,
  loadDescriptor,
  norm,
  root,
  rowCount,
  writeInnerNode,
  writeLeaf,
} from "./layout";
import {
  findVaryingAxis,
  getSampleRow,
  partitionRows,
  SPLIT_SCRATCH_BYTES,
  setSplitScratch,
  splitAtMedian,
  useArrayAsKey,
} from "./split";

/** The number of centers that are evaluated after the first. */
const CENTER_ITERATIONS = 3;
/** If pivots assign under 1 / MAX_IMBALANCE of the rows to a child, the median is used. This bounds the depth. */
const MAX_IMBALANCE = 16;
/** The number of rows whose mean is the initial center. */
const MEAN_SAMPLE_SIZE = 64;

let leafSize = 0;
/** No node may start after this address. */
let maxNodeAddress: usize = 0;
/** Scratch: the split key of each row. */
let keys: usize = 0;
/** Scratch: the distance from `vector` to each row of the current node. */
let distances: usize = 0;
/** Scratch: one float64 vector. */
let vector: usize = 0;
/** The distance to the row that `findFarthestRow` last returned. */
let farthestDistance: f64 = 0;

/** Moves the float64 vector at `target` by `fraction` of the way to a row. A fraction of 1 copies the row. */
function interpolateToRow(target: usize, row: i32, fraction: f64): void {
  const source = getRowAddress(row);
  for (let j = 0; j < dimension; j++) {
    const value = loadElement(elementType, source + getByteLength(elementType, j));
    // A weighted sum cannot overflow, unlike the difference.
    store<f64>(
      target + (j << 3),
      fraction === 1 ? value : load<f64>(target + (j << 3)) * (1 - fraction) + value * fraction,
    );
  }
}

/** Returns the row from `start` up to `end` that is farthest from `vector`, and fills `distances`. */
function findFarthestRow(start: i32, end: i32): i32 {
  const output = distances;
  computeNormDistances(vector, getRowAddress(start), elementType, end - start, output);
  let farthest = 0;
  let maxDistance = -Infinity;
  for (let i = 0; i < end - start; i++) {
    const distance = load<f64>(output + (i << 3));
    if (distance > maxDistance) {
      maxDistance = distance;
      farthest = i;
    }
  }
  farthestDistance = maxDistance;
  return start + farthest;
}

/**
 * Writes the center and radius of a small ball around the rows, and returns the row farthest from the center. In a
 * normed space the center starts at a sample mean and takes decreasing steps toward the farthest row, as in Bădoiu and
 * Clarkson's method. Other metrics cannot interpolate, so sampled rows are evaluated as centers.
 */
function computeBoundingBall(start: i32, end: i32, center: usize, radius: usize): i32 {
  const count = end - start;
  const isNormed = norm >= EUCLIDEAN && norm <= CHEBYSHEV;
  const sampleSize = min(count, isNormed ? MEAN_SAMPLE_SIZE : CENTER_ITERATIONS + 1);
  const averagedCount = isNormed ? sampleSize : 1;
  for (let i = 0; i < averagedCount; i++)
    interpolateToRow(vector, getSampleRow(start, count, i, sampleSize), 1.0 / (i + 1));
  let farthestRow = start;
  for (let iteration = 0; iteration < min(sampleSize, CENTER_ITERATIONS + 1); iteration++) {
    const farthest = findFarthestRow(start, end);
    if (iteration === 0 || farthestDistance < load<f64>(radius)) {
      memory.copy(center, vector, dimension << 3);
      store<f64>(radius, farthestDistance);
      farthestRow = farthest;
    }
    if (isNormed) interpolateToRow(vector, farthest, 1.0 / (2 * iteration + 8));
    else interpolateToRow(vector, getSampleRow(start, count, min(iteration + 1, sampleSize - 1), sampleSize), 1);
  }
  return farthestRow;
}

/**
 * Partitions the rows by two pivots, `farthestRow` and the row farthest from it. Returns the first row of the right
 * child.
 */
function splitByPivots(start: i32, end: i32, farthestRow: i32): i32 {
  const count = end - start;
  interpolateToRow(vector, farthestRow, 1);
  const oppositeRow = findFarthestRow(start, end);
  memory.copy(keys + (start << 3), distances, count << 3);
  interpolateToRow(vector, oppositeRow, 1);
  findFarthestRow(start, end);
  for (let i = 0; i < count; i++) {
    const key = keys + ((start + i) << 3);
    const difference = load<f64>(key) - load<f64>(distances + (i << 3));
    store<f64>(key, abs(difference) < Infinity ? difference : 0);
  }
  useArrayAsKey(keys);
  const middle = partitionRows(start, end, 0, false);
  return min(middle - start, end - middle) >= (count + MAX_IMBALANCE - 1) / MAX_IMBALANCE
    ? middle
    : splitAtMedian(start, end, false);
}

/**
 * Writes a subtree at `node`, and returns the address after it. `reservedBytes` is kept free for pending right
 * children.
 */
function buildSubtree(node: usize, start: i32, end: i32, farthestRow: i32, reservedBytes: usize): usize {
  const leafEnd = writeLeaf(node, start, end);
  if (end - start <= leafSize || node + ballNodeBytes + reservedBytes + NODE_HEADER_BYTES > maxNodeAddress)
    return leafEnd;
  if (findVaryingAxis(start, end) < 0) return writeLeaf(node, start, end, DUPLICATE_LEAF);
  const middle = splitByPivots(start, end, farthestRow);
  const leftFarthestRow = computeBoundingBall(start, middle, node + NODE_CENTERS, node + NODE_RADII);
  const rightFarthestRow = computeBoundingBall(
    middle,
    end,
    node + NODE_CENTERS + (dimension << 3),
    node + NODE_RADII + 8,
  );
  const right = buildSubtree(node + ballNodeBytes, start, middle, leftFarthestRow, reservedBytes + NODE_HEADER_BYTES);
  writeInnerNode(node, 0, right);
  return buildSubtree(right, middle, end, rightFarthestRow, reservedBytes);
}

/** Returns the byte length of a float64 for each row, padded for kernels that write four at a time. */
function getRowArrayBytes(): usize {
  return 8 * (rowCount + 4);
}

/** Returns the scratch bytes that `buildBallTree` needs. */
export function getBallScratchBytes(descriptor: usize): usize {
  loadDescriptor(descriptor, 0);
  return SPLIT_SCRATCH_BYTES + 2 * getRowArrayBytes() + 8 * (dimension + 1);
}

/** Builds a ball tree whose nodes take at most `capacity` bytes, and returns their byte length. */
export function buildBallTree(
  descriptor: usize,
  block: usize,
  maxLeafSize: i32,
  capacity: usize,
  scratch: usize,
): usize {
  loadDescriptor(descriptor, block);
  leafSize = maxLeafSize;
  maxNodeAddress = root + capacity - NODE_HEADER_BYTES;
  setSplitScratch(scratch);
  keys = scratch + SPLIT_SCRATCH_BYTES;
  distances = keys + getRowArrayBytes();
  vector = distances + getRowArrayBytes();
  interpolateToRow(vector, 0, 1);
  return buildSubtree(root, 0, rowCount, findFarthestRow(0, rowCount), 0) - root;
}
