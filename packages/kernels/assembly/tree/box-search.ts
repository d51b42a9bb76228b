// Finds the rows of a k-d tree inside an axis-parallel box. Each bit of `untestedSides` is one side of the box that a
// node may still cross; a node with none left is inside, and its rows are listed without a test.
//
//   box: | minimum, dimension × f64 | maximum, dimension × f64 |
import { loadElement } from "../shared/elements";
import { FLOAT32, FLOAT64 } from "../shared/constants";
import { NODE_COUNT, NODE_MAXIMA, NODE_MINIMA, NODE_RIGHT, NODE_START, NODE_TYPE } from "./constants";
import { dimension, elementType, getLeftChild, getRowAddress, loadDescriptor, root } from "./layout";

/** Axes from this one on share no bit: their sides always count as untested. */
const MAX_TRACKED_AXES = 31;

let minima: usize = 0;
let maxima: usize = 0;
let firstRow = 0;

/** Appends the rows from `start` up to `end` that are in the box, and returns the end of the list. */
@inline
function listRowsInBox(type: i32, start: i32, end: i32, listEnd: usize): usize {
  const low = minima;
  const high = maxima;
  const columnCount = dimension;
  let address = getRowAddress(start);
  for (let row = start; row < end; row++) {
    // The outcome is unpredictable, so every row is written, and the list advances by arithmetic.
    let isInside = 1;
    for (let column = 0; column < columnCount; column++, address += 1 << (type & 3)) {
      const value = loadElement(type, address);
      isInside &= i32(value >= load<f64>(low + (column << 3))) & i32(value <= load<f64>(high + (column << 3)));
    }
    store<i32>(listEnd, row);
    listEnd += isInside << 2;
  }
  return listEnd;
}

function visitNode(node: usize, untestedSides: u64, listEnd: usize): usize {
  const axis = load<i32>(node, NODE_TYPE);
  const start = max(load<i32>(node, NODE_START), firstRow);
  const end = load<i32>(node, NODE_START) + load<i32>(node, NODE_COUNT);
  if (start >= end) return listEnd;
  if (untestedSides === 0) {
    for (let row = start; row < end; row++, listEnd += 4) store<i32>(listEnd, row);
    return listEnd;
  }
  if (axis < 0) {
    if (elementType === FLOAT64) return listRowsInBox(FLOAT64, start, end, listEnd);
    if (elementType === FLOAT32) return listRowsInBox(FLOAT32, start, end, listEnd);
    return listRowsInBox(elementType, start, end, listEnd);
  }
  const low = load<f64>(minima + (axis << 3));
  const high = load<f64>(maxima + (axis << 3));
  for (let side = 0; side < 2; side++) {
    const childLow = load<f64>(node + (side << 3), NODE_MINIMA);
    const childHigh = load<f64>(node + (side << 3), NODE_MAXIMA);
    if (childLow > high || childHigh < low) continue;
    const insideSides = axis < MAX_TRACKED_AXES ? (u64(childLow >= low) | (u64(childHigh <= high) << 1)) << (2 * axis) : 0;
    const child = side ? root + load<usize>(node, NODE_RIGHT) : getLeftChild(false, node);
    listEnd = visitNode(child, untestedSides & ~insideSides, listEnd);
  }
  return listEnd;
}

/** `searchBox` for the rows from `start` on, in the tree whose descriptor is loaded. */
export function listBoxRows(box: usize, start: i32, list: usize): i32 {
  minima = box;
  maxima = box + (dimension << 3);
  firstRow = start;
  const sides: u64 = dimension > MAX_TRACKED_AXES ? u64.MAX_VALUE : (u64(1) << (2 * dimension)) - 1;
  return i32((visitNode(root, sides, list) - list) >> 2);
}

/** Writes to `list` the ascending uint32 rows in the closed `box`, and returns their count. `list` holds one more than all rows. */
export function searchBox(descriptor: usize, block: usize, box: usize, list: usize): i32 {
  loadDescriptor(descriptor, block);
  return listBoxRows(box, 0, list);
}
