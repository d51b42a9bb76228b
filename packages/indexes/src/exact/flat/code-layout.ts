// The offsets of a scan's sections in its block, after the rows. The kernels' scan/layout.ts shows their contents.
//
//   | rows | center | basis | fine records | full records | position rows | leaf ranges | boxes | code blocks |
//
// A full-dimension scan has only the center and the code blocks. The offsets follow from a `CodeShape`, so a cache stores
// only that.
import { checkInteger, checkNumber } from "@knnkit/core";
import { assertValidField } from "@knnkit/core/internal";
import {
  BLOCK_FOOTER_BYTES,
  BLOCK_POINT_COUNT,
  BLOCK_ROW_BYTES,
  BOX_GROUP_BYTES,
  type DescriptorValues,
  EUCLIDEAN,
  encodeDescriptor,
  INT16_CODES,
  type LinearMemory,
  MAX_RUN_LENGTH,
  MAX_SPAN_WORD_COUNT,
  RECORD_HEADER_BYTES,
  ScanField,
} from "@knnkit/kernels";
import { countCodeWords, listCodeTypes } from "../../quantization/scalar";
import { SectionTable } from "../../storage/section-table";
import type { VectorStorage } from "../../storage/vector-storage";

/** The parameters of a scan's projections. `ScanField` documents them. */
export interface ProjectionShape {
  readonly coarseDimension: number;
  readonly fineDimension: number;
  readonly basisScale: number;
  /** The maximum number of points in a leaf. */
  readonly leafSize: number;
  readonly leafCount: number;
}

/** The parameters of a scan's codes. `ScanField` documents them. */
export interface CodeShape {
  readonly codeType: number;
  readonly inputScale: number;
  readonly errorRatio: number;
  /** Default: the maximum. */
  readonly spanWordCount?: number;
  /** Absent in a full-dimension scan. */
  readonly projection?: ProjectionShape;
}

/** The values of a scan's descriptor, and the offset at which its sections end if all are full. */
export type CodeLayout = DescriptorValues<typeof ScanField> & { readonly maxEndOffset: number };

/** The bytes of the code blocks for `positionCount` points of `wordCount` words. */
export function getCodeBlocksBytes(positionCount: number, wordCount: number): number {
  return Math.ceil(positionCount / BLOCK_POINT_COUNT) * (BLOCK_ROW_BYTES * wordCount + BLOCK_FOOTER_BYTES);
}

/** The bytes of a record of `codeCount` int16 codes. */
function getRecordBytes(codeCount: number): number {
  return RECORD_HEADER_BYTES + 16 * Math.ceil(codeCount / 8);
}

/** No leaf is less than a quarter full. */
function getMaxLeafCount(rowCount: number, projection: ProjectionShape | undefined): number {
  return projection ? Math.ceil((4 * rowCount) / projection.leafSize) : 0;
}

/** Lays out the codes of `storage`. */
export function layOutCodes(storage: VectorStorage, { projection, ...shape }: CodeShape): CodeLayout {
  const { size: rowCount } = storage;
  const { cols: dimension, norm } = storage.transform;
  const { coarseDimension = 0, fineDimension = 0, basisScale = 0, leafCount = 0 } = projection ?? {};
  const wordCount = countCodeWords(shape.codeType, norm, projection ? coarseDimension + 1 : dimension);
  const maxLeafCount = getMaxLeafCount(rowCount, projection);
  const positionCount = rowCount + BLOCK_POINT_COUNT * maxLeafCount;
  const basisWordCount = countCodeWords(INT16_CODES, norm, dimension);
  const fineRecordBytes = getRecordBytes(fineDimension + 1);
  const fullRecordBytes = getRecordBytes(dimension);
  const sections = new SectionTable(storage.codesOffset);
  return {
    ...shape,
    norm,
    elementType: storage.type,
    rowCount,
    dimension,
    accumulatorBits: 0,
    spanWordCount: shape.spanWordCount ?? MAX_SPAN_WORD_COUNT,
    wordCount,
    codeBlockBytes: getCodeBlocksBytes(BLOCK_POINT_COUNT, wordCount),
    coarseDimension,
    fineDimension,
    coarseRecordBytes: getRecordBytes(coarseDimension + 1),
    fineRecordBytes,
    fullRecordBytes,
    basisScale,
    leafCount,
    centerOffset: sections.add(8 * dimension),
    basisOffset: sections.add(getCodeBlocksBytes(fineDimension || coarseDimension, basisWordCount)),
    fineRecordsOffset: sections.add(fineDimension ? rowCount * fineRecordBytes : 0),
    fullRecordsOffset: sections.add(projection ? rowCount * fullRecordBytes : 0),
    positionRowsOffset: sections.add(projection ? 4 * positionCount : 0),
    leafRangesOffset: sections.add(8 * maxLeafCount),
    boxesOffset: sections.add(Math.ceil(maxLeafCount / 4) * BOX_GROUP_BYTES),
    codeBlocksOffset: sections.add(getCodeBlocksBytes(positionCount, wordCount)),
    maxEndOffset: sections.end,
  };
}

/** Encodes the descriptor that the scan kernels take. */
export function encodeScanDescriptor(layout: CodeLayout): Float64Array {
  return encodeDescriptor(ScanField, layout);
}

/** The size of a block whose codes are built. In a projected scan, the code blocks end with the last leaf. */
export function computeBlockSize(memory: LinearMemory, base: number, layout: CodeLayout): number {
  if (layout.coarseDimension === 0) return layout.maxEndOffset;
  const positionCount = memory.u32[(base + layout.leafRangesOffset) / 4 + 2 * layout.leafCount - 1];
  return layout.codeBlocksOffset + getCodeBlocksBytes(positionCount, layout.wordCount);
}

/** Checks that the leaves are contiguous and that their positions hold each row exactly once. */
function validateLeaves({ u32 }: LinearMemory, base: number, layout: CodeLayout): void {
  const leafRanges = u32.subarray((base + layout.leafRangesOffset) / 4);
  const positionRows = u32.subarray((base + layout.positionRowsOffset) / 4, (base + layout.leafRangesOffset) / 4);
  const isSeen = new Uint8Array(layout.rowCount);
  let rowCount = 0;
  for (let leaf = 0, start = 0; leaf < layout.leafCount; leaf++) {
    const end = leafRanges[2 * leaf + 1];
    assertValidField(leafRanges[2 * leaf] === start && end > start && end <= start + MAX_RUN_LENGTH, "a leaf range");
    for (let position = start; position < end; position++, rowCount++) {
      assertValidField(isSeen[positionRows[position]]++ === 0, "the row at a position of a leaf");
    }
    start = BLOCK_POINT_COUNT * Math.ceil(end / BLOCK_POINT_COUNT);
  }
  assertValidField(rowCount === layout.rowCount, "the number of points in the leaves");
}

/** Validates the untrusted codes of a cache, so that the kernels stay inside the block. */
export function validateCodes(storage: VectorStorage, shape: CodeShape): void {
  const { size, block, transform } = storage;
  const { projection } = shape;
  assertValidField(listCodeTypes(transform.norm, transform.cols).includes(shape.codeType), "codeType");
  checkNumber("inputScale", shape.inputScale, Number.MIN_VALUE);
  checkNumber("errorRatio", shape.errorRatio, 0);
  if (projection !== undefined) {
    const { coarseDimension, fineDimension } = projection;
    assertValidField(transform.norm === EUCLIDEAN && shape.codeType === INT16_CODES, "the codeType of a projection");
    checkInteger("coarseDimension", coarseDimension, 1, MAX_RUN_LENGTH - 1);
    if (fineDimension !== 0) checkInteger("fineDimension", fineDimension, coarseDimension, MAX_RUN_LENGTH - 1);
    checkNumber("basisScale", projection.basisScale, 0, 1);
    checkInteger("leafSize", projection.leafSize, 32, MAX_RUN_LENGTH);
    checkInteger("leafCount", projection.leafCount, 1, getMaxLeafCount(size, projection));
  }
  const layout = layOutCodes(storage, shape);
  assertValidField(
    checkInteger("spanWordCount", layout.spanWordCount, 2, MAX_SPAN_WORD_COUNT) % 2 === 0,
    "spanWordCount",
  );
  assertValidField(layout.codeBlocksOffset <= block.size && block.size <= layout.maxEndOffset, "the size of the codes");
  block.withReadAccess((memory, base) => {
    assertValidField(computeBlockSize(memory, base, layout) === block.size, "the size of the code blocks");
    if (projection) validateLeaves(memory, base, layout);
  });
}
