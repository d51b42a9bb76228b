// Blocks that hold only rows. Points that are written into such a block need no second copy to become a segment's storage.
import type { NumericTypedArray } from "@knnkit/core";
import { getTypedArrayName } from "@knnkit/core/internal";
import {
  alignToCacheLine,
  Block,
  FLOAT16,
  FLOAT32,
  FLOAT64,
  getElementSize,
  getElementType,
  INT8,
  UINT8,
} from "@knnkit/kernels";
import { viewElements } from "./element-types";

const TYPED_ARRAY_NAMES: Readonly<Record<number, string>> = {
  [FLOAT64]: "Float64Array",
  [FLOAT32]: "Float32Array",
  [FLOAT16]: "Float16Array",
  [UINT8]: "Uint8Array",
  [INT8]: "Int8Array",
};

/** A block, and its rows as elements. The view is valid until the block is opened or extended. */
export interface RowBlock {
  readonly block: Block;
  readonly data: NumericTypedArray;
}

let offeredRowBlock: RowBlock | undefined;

/** Whether a block stores arrays like `template` in their own element type. */
export function isStoredType(template: NumericTypedArray): boolean {
  return TYPED_ARRAY_NAMES[getElementType(template)] === getTypedArrayName(template);
}

/** Allocates a block for `valueCount` values, in the element type in which arrays like `template` are stored. */
export function allocateRowBlock(template: NumericTypedArray, valueCount: number): RowBlock {
  const elementType = getElementType(template);
  const block = Block.allocate(alignToCacheLine(valueCount * getElementSize(elementType)));
  return { block, data: viewElements(block.viewBytes(), TYPED_ARRAY_NAMES[elementType]).subarray(0, valueCount) };
}

/** Lets the storage that is created for exactly `rowBlock.data` take the block. Nothing may read that view afterwards. */
export function offerRowBlock(rowBlock: RowBlock): void {
  offeredRowBlock = rowBlock;
}

/** The offered block, if `data` is all of its rows. */
export function takeOfferedBlock(data: NumericTypedArray): Block | undefined {
  const offered = offeredRowBlock;
  if (offered?.data.buffer !== data.buffer || offered.data.length !== data.length) return undefined;
  offeredRowBlock = undefined;
  return offered.block;
}
