// Copies the nodes of a tree out of its block, for `nodes` and `trace`.
import { NODE_COUNT, NODE_RIGHT, NODE_START, NODE_TYPE } from "@knnkit/kernels";
import type { TreeSegment } from "./tree-segment";

/** The fields that the nodes of both trees have. A list of nodes is in preorder. */
export interface TreeNode {
  /** The number of edges from the root. */
  readonly depth: number;
  /** The ids of the points in its subtree. */
  readonly ids: Uint32Array;
  /** The indices of its left and right child in the list. A leaf has none. */
  readonly children?: readonly [number, number];
}

/** A node with its stored fields. */
export interface StoredNode extends TreeNode {
  /** The index of its first row, in tree order. */
  readonly start: number;
  /** Its `NODE_TYPE` field. */
  readonly nodeType: number;
  /** The bytes of an inner node, viewed as float64. Empty for a leaf. */
  readonly fields: Float64Array;
}

/** Returns the nodes of `segment` in preorder. `getId` converts a local id to an id. */
export function readNodes(segment: TreeSegment, getId: (localId: number) => number): StoredNode[] {
  const { block } = segment.storage;
  const { rowCount, rootOffset, innerNodeBytes } = segment.layout;
  const allIds = segment.readRows(0, rowCount).ids.map(getId);
  const { buffer } = block.withReadAccess(({ u8 }, address) => u8.slice(address + rootOffset, address + block.size));
  const words = new Uint32Array(buffer);
  const nodes: StoredNode[] = [];

  function readSubtree(offset: number, depth: number): number {
    const readField = (field: number): number => words[(offset + field) / 4];
    const nodeIndex = nodes.length++;
    const nodeType = readField(NODE_TYPE) | 0;
    const start = readField(NODE_START);
    const ids = allIds.subarray(start, start + readField(NODE_COUNT));
    const fields = new Float64Array(buffer, offset, nodeType < 0 ? 0 : innerNodeBytes / 8);
    const children =
      nodeType < 0
        ? undefined
        : ([readSubtree(offset + innerNodeBytes, depth + 1), readSubtree(readField(NODE_RIGHT), depth + 1)] as const);
    nodes[nodeIndex] = { depth, ids, children, start, nodeType, fields };
    return nodeIndex;
  }
  readSubtree(0, 0);
  return nodes;
}
