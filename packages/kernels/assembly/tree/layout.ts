// The memory of a tree. Rows and ids are reordered so that the rows of every node are contiguous:
//
//   | rows: rowCount × dimension elements | PADDING_ROW_COUNT rows |    | ids: rowCount × u32 |    | nodes |
//
// Nodes are stored in preorder. Their fields, by byte offset (see constants.ts):
//
//                0      4       8       12      16               32               48
//   leaf       | type | 0     | start | count |
//   k-d node   | axis | right | start | count | minima 2 × f64 | maxima 2 × f64 | cell 2 × f64 |
//   ball node  | 0    | right | start | count | radii 2 × f64  | left center, right center: 2 × dimension × f64 |
import { NO_FORMULA } from "../shared/constants";
import {
  KD_NODE_BYTES,
  LEAF,
  NODE_COUNT,
  NODE_HEADER_BYTES,
  NODE_TYPE,
  NODE_RIGHT,
  NODE_START,
  TreeField,
} from "./constants";
import { readAddress, readInteger } from "../shared/descriptor";
import { getByteLength } from "../shared/elements";
import { distance } from "../shared/host";
import { measure } from "../shared/measure";

/** The number of rows. */
export let rowCount = 0;
/** The address of the first row. */
export let rowsAddress: usize = 0;
/** The element type of the rows. */
export let elementType = 0;
/** The number of values in a row. */
export let dimension = 0;
/** The byte length of a row. */
export let rowBytes: usize = 0;
/** The address of the rows' uint32 ids. */
export let idsAddress: usize = 0;
/** The address of the root. */
export let root: usize = 0;
/** The formula of the norm, or `NO_FORMULA` to call the metric in JavaScript. */
export let norm = 0;
/** The byte length of a ball node, or 0 in a k-d tree. */
export let ballNodeBytes: usize = 0;

/** Caches the descriptor of the tree in the block at `block`. Every export that reads a tree calls it first. */
export function loadDescriptor(descriptor: usize, block: usize): void {
  rowCount = readInteger(descriptor, TreeField.rowCount);
  dimension = readInteger(descriptor, TreeField.dimension);
  elementType = readInteger(descriptor, TreeField.elementType);
  norm = readInteger(descriptor, TreeField.norm);
  rowBytes = getByteLength(elementType, dimension);
  rowsAddress = block + readAddress(descriptor, TreeField.rowsOffset);
  idsAddress = block + readAddress(descriptor, TreeField.idsOffset);
  root = block + readAddress(descriptor, TreeField.rootOffset);
  ballNodeBytes = readAddress(descriptor, TreeField.ballNodeBytes);
}

/** Returns the address of a row. */
@inline
export function getRowAddress(row: i32): usize {
  return rowsAddress + row * rowBytes;
}

/** Returns the address of an inner node's left child. */
@inline
export function getLeftChild(isBall: bool, node: usize): usize {
  return node + (isBall ? ballNodeBytes : KD_NODE_BYTES);
}

/** Writes a leaf for the rows from `start` up to `end`, and returns the address after it. */
@inline
export function writeLeaf(node: usize, start: i32, end: i32, nodeType: i32 = LEAF): usize {
  v128.store(node, i32x4.splat(0));
  store<i32>(node, nodeType, NODE_TYPE);
  store<i32>(node, start, NODE_START);
  store<i32>(node, end - start, NODE_COUNT);
  return node + NODE_HEADER_BYTES;
}

/** Converts a leaf to an inner node whose right child is at the address `right`. */
@inline
export function writeInnerNode(node: usize, nodeType: i32, right: usize): void {
  store<i32>(node, nodeType, NODE_TYPE);
  store<usize>(node, right - root, NODE_RIGHT);
}

/** Writes to `output` the distances, in the tree's norm, from a float64 query to `count` contiguous vectors. */
export function computeNormDistances(query: usize, vectors: usize, vectorType: i32, count: i32, output: usize): void {
  if (norm !== NO_FORMULA) {
    measure(norm, vectorType, query, dimension, vectors, 0, count, output);
    return;
  }
  for (let i = 0; i < count; i++) {
    // A custom metric may round to just below 0, or return −0.
    store<f64>(
      output + (i << 3),
      max(distance(query, vectors + i * getByteLength(vectorType, dimension), vectorType), 0),
    );
  }
}
