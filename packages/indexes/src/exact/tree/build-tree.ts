import { type Matrix, rowOf, takeRows } from "@knnkit/core";
import { DUPLICATE_LEAF, LEAF, type LinearMemory, pushDescriptor } from "@knnkit/kernels";
import { FilterRefineSearch } from "../../query/filter-refine-search";
import type { VectorStorage } from "../../storage/vector-storage";
import {
  computeNodeCapacity,
  createTreeLayout,
  forEachLeaf,
  type TreeAlgorithm,
  type TreeLayout,
  writeRowIndices,
} from "./tree-layout";

function areRowsIdentical(matrix: Matrix, rowIndices: Uint32Array): boolean {
  const firstRow = rowOf(matrix, rowIndices[0]);
  return rowIndices.every((row) => firstRow.every((value, j) => value === matrix.data[row * matrix.cols + j]));
}

/** Builds a tree over `matrix` in the empty block of `storage`. */
export function buildTree(storage: VectorStorage, matrix: Matrix, algorithm: TreeAlgorithm): TreeLayout {
  const layout = createTreeLayout(storage, algorithm);
  const { rowCount, dimension, rowsOffset, rootOffset, innerNodeBytes } = layout;
  const isTransformed = storage.transform.map !== undefined;

  function writeBlock(memory: LinearMemory, blockAddress: number): number {
    const idsAddress = blockAddress + storage.idsOffset;
    storage.write(memory, blockAddress, matrix);
    writeRowIndices(memory, idsAddress, rowCount);
    if (isTransformed) {
      const rowBytes = 8 * dimension;
      storage.forEachTransformedChunk(memory, blockAddress, (address, _, start, count) => {
        memory.u8.copyWithin(blockAddress + rowsOffset + start * rowBytes, address, address + count * rowBytes);
      });
    }
    const nodeBytes = algorithm.buildNodes(memory, pushDescriptor(memory, layout.descriptor), blockAddress, layout);
    const ids = memory.u32.subarray(idsAddress / 4, idsAddress / 4 + rowCount);
    const rootAddress = blockAddress + rootOffset;
    forEachLeaf(memory, rootAddress, rootAddress + nodeBytes, innerNodeBytes, (start, end, nodeType, nodeAddress) => {
      if (nodeType !== DUPLICATE_LEAF) return;
      const leafIds = ids.subarray(start, end);
      // Rows that the transform makes identical may still differ in the last bit of their distances.
      if (!isTransformed || areRowsIdentical(matrix, leafIds)) leafIds.sort();
      else memory.u32[nodeAddress >>> 2] = LEAF;
    });
    if (isTransformed) storage.write(memory, blockAddress, takeRows(matrix, ids));
    return rootOffset + nodeBytes;
  }

  const maxBytes = rootOffset + computeNodeCapacity(algorithm, layout);
  storage.block.withWriteAccess(0, maxBytes, writeBlock, new FilterRefineSearch(storage));
  return layout;
}
