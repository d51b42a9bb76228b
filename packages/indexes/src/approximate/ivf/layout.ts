// The sections of the inverted lists in their block. The kernels' ivf/layout.ts shows their contents.
//
//   | rows | center | origin | basis | list ranges | code blocks | position rows | other lists | rescoring records |
import {
  BLOCK_POINT_COUNT,
  EUCLIDEAN,
  encodeDescriptor,
  INT16_CODES,
  IvfField,
  RESCORING_HEADER_BYTES,
} from "@knnkit/kernels";
import { encodeScanDescriptor, getCodeBlocksBytes, layOutCodes } from "../../exact/flat/code-layout";
import { countCodeWords } from "../../quantization/scalar";
import { SectionTable } from "../../storage/section-table";
import type { VectorStorage } from "../../storage/vector-storage";

/** The most lists. A search keeps a bit for each list and query. */
export const MAX_LIST_COUNT = 8192;

/** How the points are encoded. */
export interface CodeFormat {
  /** The type of the codes in the lists: int8 or int16. */
  readonly codeType: number;
  /** The number of principal directions that the lists encode, or 0 if they encode whole vectors. */
  readonly projectedDimension: number;
  /** Points are encoded as (x − center) × inputScale. */
  readonly inputScale: number;
  /** The typical quantization step of the codes that rank a query's last candidates. */
  readonly quantizationStep: number;
}

/** The parameters that a set of lists was built with. */
export interface ListShape extends CodeFormat {
  /** The number of lists: a multiple of 8. */
  readonly listCount: number;
  /** The number of positions in the code blocks, with the centroids and padding. */
  readonly positionCount: number;
}

type SectionName = "center" | "listRanges" | "positionRows" | "otherLists" | "end";

/** A shape, and the offsets of its sections. */
export interface ListLayout extends Readonly<Record<`${SectionName}Offset`, number>> {
  /** The shape. */
  readonly shape: ListShape;
  /** The dimension of the vectors that the lists encode, with padding. */
  readonly codeDimension: number;
  /** The offset at which the codes of the centroids end. Up to here, the layout does not depend on `positionCount`. */
  readonly centroidsEndOffset: number;
  /** The descriptor for the kernels. */
  readonly descriptor: Float64Array;
}

/** Rounds a number of positions, lists or coordinates up to a multiple of 8. */
export function padToBlock(count: number): number {
  return BLOCK_POINT_COUNT * Math.ceil(count / BLOCK_POINT_COUNT);
}

function getRescoringRecordBytes({ projectedDimension }: CodeFormat, dimension: number): number {
  return projectedDimension ? RESCORING_HEADER_BYTES + padToBlock(dimension) : 0;
}

/** The mean number of list entries, a fraction, with which a point of the transformed `dimension` takes `byteLength`. */
export function countAffordableEntries(format: CodeFormat, dimension: number, byteLength: number): number {
  const wordCount = countCodeWords(format.codeType, EUCLIDEAN, format.projectedDimension || padToBlock(dimension));
  const entryBytes = getCodeBlocksBytes(BLOCK_POINT_COUNT, wordCount) / BLOCK_POINT_COUNT + 4 + 2;
  return (byteLength - getRescoringRecordBytes(format, dimension)) / entryBytes;
}

/** An upper bound on the bytes of a point of `dimension`: two entries and a rescoring record, or one entry of int16 codes. */
export function getMaxPointBytes(dimension: number): number {
  return 2.2 * dimension + 64;
}

/** Lays out lists of this shape after the rows. */
export function createListLayout(storage: VectorStorage, shape: ListShape): ListLayout {
  const { codeType, projectedDimension, inputScale, listCount, positionCount } = shape;
  const dimension = storage.transform.cols;
  const inputSpace = layOutCodes(storage, { codeType: INT16_CODES, inputScale, errorRatio: 0 });
  const codeDimension = projectedDimension || padToBlock(dimension);
  const wordCount = countCodeWords(codeType, EUCLIDEAN, codeDimension);
  const rescoringRecordBytes = getRescoringRecordBytes(shape, dimension);
  const sections = new SectionTable(storage.rowsEnd);
  const offsets = {
    centerOffset: sections.add(8 * dimension),
    // The center of the code space: zeros.
    originOffset: sections.add(8 * codeDimension),
    basisOffset: sections.add(getCodeBlocksBytes(projectedDimension, inputSpace.wordCount)),
    listRangesOffset: sections.add(8 * listCount),
    codeBlocksOffset: sections.add(getCodeBlocksBytes(positionCount, wordCount)),
    positionRowsOffset: sections.add(4 * positionCount),
    otherListsOffset: sections.add(2 * positionCount),
    rescoringRecordsOffset: sections.add(storage.size * rescoringRecordBytes),
  };
  const inputDescriptor = encodeScanDescriptor({
    ...inputSpace,
    centerOffset: offsets.centerOffset,
    codeBlocksOffset: offsets.basisOffset,
  });
  const codeDescriptor = encodeScanDescriptor({
    ...inputSpace,
    codeType,
    dimension: codeDimension,
    inputScale: 1,
    wordCount,
    codeBlockBytes: getCodeBlocksBytes(BLOCK_POINT_COUNT, wordCount),
    centerOffset: offsets.originOffset,
    codeBlocksOffset: offsets.codeBlocksOffset,
  });
  const inputDescriptorOffset = 8 * Object.values(IvfField).filter(Number.isInteger).length;
  const listDescriptor = encodeDescriptor(IvfField, {
    ...shape,
    ...offsets,
    inputDescriptorOffset,
    codeDescriptorOffset: inputDescriptorOffset + inputDescriptor.byteLength,
    codeDimension,
    rescoringRecordBytes,
  });
  return {
    ...offsets,
    shape,
    codeDimension,
    centroidsEndOffset: offsets.codeBlocksOffset + getCodeBlocksBytes(listCount, wordCount),
    endOffset: sections.end,
    descriptor: Float64Array.of(...listDescriptor, ...inputDescriptor, ...codeDescriptor),
  };
}
