import { assertValidField } from "@knnkit/core/internal";
import {
  DUPLICATE_LEAF,
  LEAF,
  MAX_TREE_DEPTH,
  NODE_COUNT,
  NODE_HEADER_BYTES,
  NODE_RIGHT,
  NODE_START,
  NODE_TYPE,
} from "@knnkit/kernels";
import type { VectorStorage } from "../../storage/vector-storage";
import type { TreeLayout } from "./tree-layout";

/** Validates the nodes of a restored tree, so that no traversal can leave the block, loop, or overflow its stack. */
export function validateTree({ block }: VectorStorage, layout: TreeLayout): void {
  const { rowCount, dimension, rootOffset, innerNodeBytes } = layout;
  const nodeBytes = block.size - rootOffset;
  block.withReadAccess(({ u32 }, blockAddress) => {
    const readField = (node: number, field: number): number => u32[(blockAddress + rootOffset + node + field) >>> 2];

    /** Validates the subtree at the offset `node`, whose rows must begin at `start`. Returns the offset after it. */
    function validateSubtree(node: number, start: number, depth: number): number {
      assertValidField(node + NODE_HEADER_BYTES <= nodeBytes && depth < MAX_TREE_DEPTH, "a node's offset or depth");
      const nodeType = readField(node, NODE_TYPE) | 0;
      const count = readField(node, NODE_COUNT);
      assertValidField(readField(node, NODE_START) === start && count > 0, "a node's row range");
      if (nodeType === LEAF || nodeType === DUPLICATE_LEAF) return node + NODE_HEADER_BYTES;
      const left = node + innerNodeBytes;
      const right = validateSubtree(left, start, depth + 1);
      const leftCount = readField(left, NODE_COUNT);
      const subtreeEnd = validateSubtree(right, start + leftCount, depth + 1);
      assertValidField(nodeType >= 0 && nodeType < dimension, "a node's axis");
      assertValidField(readField(node, NODE_RIGHT) === right, "a node's right child");
      assertValidField(leftCount + readField(right, NODE_COUNT) === count, "a node's row count");
      return subtreeEnd;
    }
    assertValidField(validateSubtree(0, 0, 0) === nodeBytes && readField(0, NODE_COUNT) === rowCount, "the root node");
  });
}
