// The constants of the inverted-list kernels that TypeScript also uses. This file is compiled as both languages.

/** A query scans at least one list for each this many units of its search budget. */
export const BUDGET_PER_GUARANTEED_PROBE = 64;
/** A second list is reported with a rank in its bits from this one on. A lower rank promises a greater gain in recall. */
export const SECOND_LIST_RANK_SHIFT = 16;
/** The bytes before the codes in a rescoring record. */
export const RESCORING_HEADER_BYTES = 8;

/** The fields of the descriptor. Offsets count bytes from the start of the index's block, unless stated. */
export enum IvfField {
  /** The offset, from this descriptor, of the scan descriptor of the input space. Its code blocks hold the basis. */
  inputDescriptorOffset,
  /** The offset, from this descriptor, of the scan descriptor of the code space. Its code blocks hold the lists. */
  codeDescriptorOffset,
  /** The number of lists: a multiple of 8. */
  listCount,
  /** The dimension of the code space: a multiple of 8. */
  codeDimension,
  /** The bytes of a rescoring record, or 0 if the code space is no projection. */
  rescoringRecordBytes,
  /** The typical quantization step of the codes that rank a query's last candidates. */
  quantizationStep,
  /** The offset of each list's uint32 start and end positions. */
  listRangesOffset,
  /** The offset of the uint32 row at each position. */
  positionRowsOffset,
  /** The offset of the uint16 index, at each position, of the other list that holds its row. */
  otherListsOffset,
  /** The offset of the rescoring records, by row. */
  rescoringRecordsOffset,
}

/** The float64 counters that a search increments, from which its cost is estimated. */
export enum IvfCounter {
  /** The list entries that the tile compared with a query. */
  scanned,
  /** The rescoring records that were compared with a query. */
  rescored,
  /** The rows that were written to candidate buffers. */
  refined,
}
