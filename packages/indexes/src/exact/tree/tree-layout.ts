// The block of a tree. The kernels' tree/layout.ts shows the nodes.
//
//   | input rows | ids | transformed rows, if the metric has a transform | nodes |
//
// All three arrays are in tree order.
import {
  encodeDescriptor,
  FLOAT64,
  type LinearMemory,
  NODE_COUNT,
  NODE_HEADER_BYTES,
  NODE_START,
  PADDING_ROW_COUNT,
  TreeField,
} from "@knnkit/kernels";
import { SectionTable } from "../../storage/section-table";
import type { VectorStorage } from "../../storage/vector-storage";

/** The default maximum number of points in a leaf. */
export const DEFAULT_LEAF_SIZE = 32;

/** What differs between a k-d tree and a ball tree. */
export interface TreeAlgorithm {
  /** The cache type. */
  readonly type: "kd-tree" | "ball-tree";
  /** The maximum number of points in a leaf, unless they are identical. */
  readonly leafSize: number;
  /** Returns the byte length of an inner node. */
  getInnerNodeBytes(dimension: number): number;
  /** Runs the build kernel on the `rowCount` rows of a descriptor, and returns the byte length of the nodes. */
  buildNodes(memory: LinearMemory, descriptorAddress: number, blockAddress: number, shape: TreeShape): number;
}

/** The shape of the rows in a tree. */
export interface TreeShape {
  /** The number of rows. */
  readonly rowCount: number;
  /** Their dimension, after the metric's transform. */
  readonly dimension: number;
}

/** The sections of a tree's block. */
export interface TreeLayout extends TreeShape {
  /** The type of tree. */
  readonly algorithm: TreeAlgorithm;
  /** The offset of the rows that the nodes bound: the transformed ones, if the metric has a transform. */
  readonly rowsOffset: number;
  /** The offset of the root node. */
  readonly rootOffset: number;
  /** The byte length of an inner node. */
  readonly innerNodeBytes: number;
  /** The encoded `TreeField` descriptor. */
  readonly descriptor: Float64Array;
}

/** Returns the bytes to reserve for nodes, assuming leaves a quarter full. A ball tree that needs more enlarges leaves. */
export function computeNodeCapacity(algorithm: TreeAlgorithm, { rowCount, dimension }: TreeShape): number {
  const maxLeafCount = Math.ceil(rowCount / Math.ceil(algorithm.leafSize / 4));
  return maxLeafCount * (algorithm.getInnerNodeBytes(dimension) + NODE_HEADER_BYTES);
}

/** Computes the layout of a tree over `storage`, and sets `storage.idsOffset`. */
export function createTreeLayout(storage: VectorStorage, algorithm: TreeAlgorithm): TreeLayout {
  const { size: rowCount, transform } = storage;
  const { cols: dimension, norm } = transform;
  const sections = new SectionTable(storage.rowsEnd);
  sections.add(PADDING_ROW_COUNT * storage.rowBytes);
  storage.idsOffset = sections.add(4 * rowCount);
  const rowsOffset = transform.map ? sections.add(8 * (rowCount + PADDING_ROW_COUNT) * dimension) : 0;
  const innerNodeBytes = algorithm.getInnerNodeBytes(dimension);
  const layout = { algorithm, rowCount, dimension, rowsOffset, rootOffset: sections.end, innerNodeBytes };
  const descriptor = encodeDescriptor(TreeField, {
    ...layout,
    norm,
    elementType: transform.map ? FLOAT64 : storage.type,
    idsOffset: storage.idsOffset,
    ballNodeBytes: algorithm.type === "ball-tree" ? innerNodeBytes : 0,
  });
  return { ...layout, descriptor };
}

/** Calls `visitLeaf` for each leaf among the nodes from `rootAddress` up to `endAddress`, from left to right. */
export function forEachLeaf(
  { u32 }: LinearMemory,
  rootAddress: number,
  endAddress: number,
  innerNodeBytes: number,
  visitLeaf: (start: number, end: number, nodeType: number, nodeAddress: number) => void,
): void {
  for (let node = rootAddress; node < endAddress; ) {
    const nodeType = u32[node >>> 2] | 0;
    const start = u32[(node + NODE_START) >>> 2];
    if (nodeType < 0) visitLeaf(start, start + u32[(node + NODE_COUNT) >>> 2], nodeType, node);
    node += nodeType < 0 ? NODE_HEADER_BYTES : innerNodeBytes;
  }
}

/** Writes the uint32 values 0 to `count` − 1 at `address`. */
export function writeRowIndices({ u32 }: LinearMemory, address: number, count: number): void {
  for (let i = 0; i < count; i++) u32[address / 4 + i] = i;
}
