// The constants of the scan kernels that TypeScript also uses. This file is compiled as both languages.

/** Code type: two int16 coordinates in a word, compared by dot product. Bounds the Euclidean norm. */
export const INT16_CODES = 0;
/** Code type: four 7-bit coordinates in a word, compared by dot product. Bounds the Euclidean norm. */
export const INT8_CODES = 1;
/** Code type: two int16 coordinates in a word, compared by the sum of minima. Bounds the Manhattan norm. */
export const MANHATTAN_CODES = 2;
/** Code type: two int16 coordinates in a word, compared by the maximum difference. Bounds the Chebyshev norm. */
export const CHEBYSHEV_CODES = 3;
/** Code type: two 16-bit hashes in a word, compared for equality. Bounds the Hamming distance. */
export const HASH_CODES = 4;
/** Code type: 32 bits in a word, compared by population count. Bounds the Hamming and Jaccard distances. */
export const BIT_CODES = 5;

/** The L2 norm to which int16 codes are scaled, so that a dot product of two vectors stays below 1.05 × 2³⁰. */
export const INT16_CODE_NORM = 32_000;
/** The maximum magnitude of a point's int8 code, before the offset that makes it unsigned. */
export const MAX_INT8_POINT_CODE = 63;
/** The maximum number of words of int8 codes whose products share an int16 accumulator. */
export const MAX_SPAN_WORD_COUNT = 96;
/** The maximum L2 norm, before rounding, of the int8 codes that share an int16 accumulator. See int16-accumulators.ts. */
export const MAX_LANE_NORM = 174;
/** The maximum magnitude of a Manhattan or Chebyshev code, so that the difference of two fits in an int16. */
export const MAX_DIFFERENCE_CODE = 16_383;

/** The bytes before the codes in a record. */
export const RECORD_HEADER_BYTES = 16;
/** The points whose codes are interleaved in one code block. */
export const BLOCK_POINT_COUNT = 8;
/** The bytes of one word of each point in a code block. */
export const BLOCK_ROW_BYTES = 32;
/** The bytes after the codes in a code block: two terms of each point. */
export const BLOCK_FOOTER_BYTES = 64;
/** The maximum number of points in one call of a tile. It limits the size of a leaf and the dimension of a projection. */
export const MAX_RUN_LENGTH = 256;
/** The leading coordinates of a projection, by which points are partitioned into leaves. */
export const BOX_DIMENSION = 16;
/** The bytes of the bounding boxes of four leaves: 4 minima and 4 maxima for each coordinate, then 4 errors. */
export const BOX_GROUP_BYTES = 528;
/** From this many queries on, a filtered scan first copies the codes of the allowed points into dense code blocks. */
export const MIN_GATHER_QUERY_COUNT = 16;

/** The fields of a scan's descriptor. Offsets count bytes from the start of the index's block. */
export enum ScanField {
  /** The type of the codes in the code blocks. */
  codeType,
  /** The formula of the norm that they bound. */
  norm,
  /** The element type of the stored rows. */
  elementType,
  /** The number of points. */
  rowCount,
  /** The dimension of a transformed vector. */
  dimension,
  /** The multiplier that follows centering. */
  inputScale,
  /** The maximum ratio of error to scale among the records in the code blocks. */
  errorRatio,
  /** The width of the accumulators for int8 codes: 16, 32, or 0 to choose by the CPU. */
  accumulatorBits,
  /** The offset of the float64 center. */
  centerOffset,
  /** The offset of the code blocks. */
  codeBlocksOffset,
  /** The bytes of one code block. */
  codeBlockBytes,
  /** The words of one point in a code block. Even for int8 codes. */
  wordCount,
  /** The words of int8 codes in a span: even, and at most `MAX_SPAN_WORD_COUNT`. Shorter spans allow finer codes. */
  spanWordCount,
  /** The directions of the coarse projection, or 0 in a full-dimension scan, which ignores the fields below. */
  coarseDimension,
  /** The directions of the fine projection, or 0 if there is none. */
  fineDimension,
  /** The bytes of a record of the coarse projection. */
  coarseRecordBytes,
  /** The bytes of a record of the fine projection. */
  fineRecordBytes,
  /** The bytes of a full-dimension record. */
  fullRecordBytes,
  /** The multiplier that reduces the spectral norm of the basis to at most 1. */
  basisScale,
  /** The offset of the basis: code blocks of int16 codes, with a direction in place of each point. */
  basisOffset,
  /** The offset of the points' fine records, by row. */
  fineRecordsOffset,
  /** The offset of the points' full records, by row. */
  fullRecordsOffset,
  /** The offset of the uint32 row at each position of the code blocks. */
  positionRowsOffset,
  /** The number of leaves. */
  leafCount,
  /** The offset of each leaf's uint32 start and end positions. */
  leafRangesOffset,
  /** The offset of the leaves' bounding boxes. */
  boxesOffset,
}
