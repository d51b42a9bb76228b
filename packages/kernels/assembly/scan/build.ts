// Encodes the stored points into the sections that layout.ts shows. `scratch` has `getScratchBytes` for four queries.
import { getByteLength } from "../shared/elements";
import { writeTerms } from "./bounds";
import { extendBox } from "./boxes";
import { BLOCK_ROW_BYTES, BOX_DIMENSION, RECORD_HEADER_BYTES } from "./constants";
import { encodeVector } from "./encode";
import {
  coarseRecordBytes,
  codeBlockBytes,
  codeBlocks,
  codeType,
  dimension,
  fineDimension,
  fineRecordBytes,
  fineRecordOffset,
  fineRecords,
  fullRecordBytes,
  fullRecordOffset,
  fullRecords,
  getQueryState,
  isDotProduct,
  layOutScratch,
  leafCount,
  leafRanges,
  loadDescriptor,
  positionRows,
  queryStates,
  RECORD_ERROR,
  RECORD_SCALE,
  STATE_BOX_COORDINATES,
  STATE_RECORD,
  wordCount,
} from "./layout";
import { encodeFullRecord, projectQueryStates } from "./projection";

const BOX_COORDINATE_BYTES = 4 * BOX_DIMENSION;

/** The address of the first word of the point at `position` of the code blocks that start at `firstBlock`. */
@inline
export function getPointAddress(firstBlock: usize, position: i32): usize {
  return firstBlock + (position >> 3) * codeBlockBytes + ((position & 7) << 2);
}

/** Copies a tile record to `position` of the code blocks. Returns its ratio of error to scale. */
export function storePoint(record: usize, position: i32): f64 {
  const count = wordCount;
  const point = getPointAddress(codeBlocks, position);
  for (let word = 0; word < count; word++) {
    store<u32>(point + word * BLOCK_ROW_BYTES, load<u32>(record + (word << 2), RECORD_HEADER_BYTES));
  }
  writeTerms(record, point + count * BLOCK_ROW_BYTES);
  return isDotProduct(codeType) ? (load<f32>(record, RECORD_ERROR) as f64) / load<f32>(record, RECORD_SCALE) : 0;
}

/** Encodes `count` vectors of element `type` for a full-dimension scan, from `firstRow`. Returns their `errorRatio`. */
export function encodeRows(
  descriptor: usize,
  block: usize,
  scratch: usize,
  vectors: usize,
  type: i32,
  firstRow: i32,
  count: i32,
): f64 {
  loadDescriptor(descriptor, block);
  layOutScratch(scratch, 1, 0);
  let maxRatio: f64 = 0;
  for (let i = 0; i < count; i++) {
    encodeVector(vectors + i * getByteLength(type, dimension), type, queryStates, false);
    maxRatio = max(maxRatio, storePoint(queryStates + STATE_RECORD, firstRow + i));
  }
  return maxRatio;
}

/**
 * Writes the fine and full records of `count` vectors of element `type` for a projected scan, from `firstRow`. Their
 * coarse records and box coordinates go to two temporary arrays, by row, for `fillLeaves`.
 */
export function projectRows(
  descriptor: usize,
  block: usize,
  scratch: usize,
  vectors: usize,
  type: i32,
  firstRow: i32,
  count: i32,
  coarseRecords: usize,
  boxCoordinates: usize,
): void {
  loadDescriptor(descriptor, block);
  layOutScratch(scratch, 4, 0);
  for (let start = 0; start < count; start += 4) {
    const groupSize = min(4, count - start);
    for (let i = 0; i < groupSize; i++) {
      encodeFullRecord(vectors + (start + i) * getByteLength(type, dimension), type, getQueryState(i));
    }
    projectQueryStates(groupSize);
    for (let i = 0; i < groupSize; i++) {
      const state = getQueryState(i);
      const row = firstRow + start + i;
      memory.copy(boxCoordinates + row * BOX_COORDINATE_BYTES, state + STATE_BOX_COORDINATES, BOX_COORDINATE_BYTES);
      memory.copy(coarseRecords + row * coarseRecordBytes, state + STATE_RECORD, coarseRecordBytes);
      if (fineDimension) memory.copy(fineRecords + row * fineRecordBytes, state + fineRecordOffset, fineRecordBytes);
      memory.copy(fullRecords + row * fullRecordBytes, state + fullRecordOffset, fullRecordBytes);
    }
  }
}

/**
 * Fills the code blocks and boxes of a projected scan, once its leaf ranges and position rows are written and
 * `boxCoordinates` is sorted by leaf. Returns the `errorRatio`.
 */
export function fillLeaves(descriptor: usize, block: usize, coarseRecords: usize, boxCoordinates: usize): f64 {
  loadDescriptor(descriptor, block);
  let maxRatio: f64 = 0;
  let coordinates = boxCoordinates;
  for (let leaf = 0; leaf < leafCount; leaf++) {
    const start = load<i32>(leafRanges + (leaf << 3));
    for (let position = start, end = load<i32>(leafRanges + (leaf << 3), 4); position < end; position++) {
      const record = coarseRecords + load<i32>(positionRows + (position << 2)) * coarseRecordBytes;
      maxRatio = max(maxRatio, storePoint(record, position));
      // The error of the coarse record includes that of the box coordinates.
      extendBox(leaf, coordinates, load<f32>(record, RECORD_ERROR), position === start);
      coordinates += BOX_COORDINATE_BYTES;
    }
  }
  return maxRatio;
}
