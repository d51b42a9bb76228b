import {
  EUCLIDEAN,
  encodeDescriptor,
  FLOAT32,
  KD_NODE_BYTES,
  type LinearMemory,
  pushDescriptor,
  TreeField,
} from "@knnkit/kernels";
import { computeNodeCapacity, forEachLeaf, writeRowIndices } from "../tree/tree-layout";
import { createKdAlgorithm } from "./kd-segment";

/** Contiguous float32 rows in linear memory. */
export interface Float32Rows {
  /** The address of the first row. */
  readonly address: number;
  /** The number of rows. */
  readonly rowCount: number;
  /** The number of values in a row. */
  readonly dimension: number;
}

/**
 * Reorders `rows` in place into the leaves of a k-d tree, and calls `visitLeaf` with the original row indices of each
 * leaf, in order. A leaf of identical rows may exceed `leafSize`. `visitLeaf` must not allocate in `memory`.
 */
export function partitionIntoKdLeaves(
  memory: LinearMemory,
  rows: Float32Rows,
  leafSize: number,
  visitLeaf: (rowIndices: Uint32Array) => void,
): void {
  const algorithm = createKdAlgorithm(leafSize);
  // With a block address of 0, offsets are addresses.
  const idsOffset = memory.allocate(4 * rows.rowCount);
  const rootOffset = memory.allocate(computeNodeCapacity(algorithm, rows));
  const fields = { elementType: FLOAT32, norm: EUCLIDEAN, rowsOffset: rows.address, idsOffset, rootOffset };
  const descriptor = encodeDescriptor(TreeField, { ...rows, ...fields, ballNodeBytes: 0 });
  writeRowIndices(memory, idsOffset, rows.rowCount);
  const nodeBytes = algorithm.buildNodes(memory, pushDescriptor(memory, descriptor), 0, rows);
  const rowIndices = memory.u32.subarray(idsOffset / 4);
  forEachLeaf(memory, rootOffset, rootOffset + nodeBytes, KD_NODE_BYTES, (start, end) =>
    visitLeaf(rowIndices.subarray(start, end)),
  );
}
