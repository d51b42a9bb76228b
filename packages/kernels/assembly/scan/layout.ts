// The memory layout of a scan. A vector x is first centered and scaled, y = (x − center) × inputScale, then quantized.
//
// A record holds the codes of one vector. It represents scale × codes, which is within `error` of y. Its `magnitude` is
// the squared L2 norm of scale × codes for dot-product codes, and the sum of the codes otherwise:
//
//   | scale f32 | error f32 | magnitude f64 | codes, padded to 16 bytes |
//
// A code block interleaves the codes of eight points by 32-bit words, so that the lanes of a SIMD vector are four
// points. bounds.ts defines the two terms:
//
//   | word 0 of points 0..7 | word 1 of points 0..7 | ... | first term × 8 | second term × 8 |
//
// A query state is the working memory of one query, or of one point while it is encoded:
//
//   | STATE_* fields | box coordinates f32 × 16 | tile record | span starts | fine record | full record | top-k keys |
//
// In a full-dimension scan the tile record encodes the whole vector. In a projected scan it encodes a coarse projection,
// and the points that pass the tile are tested on the fine record, of a longer projection, and then on the full record.
//
// Scratch memory:
//
//   | tile sums | candidate masks | hit positions | hit rows | values | scaled vector | query states | the caller's |
import { readAddress, readFloat, readInteger } from "../shared/descriptor";
import { countKeyBlocks, KEY_BLOCK_BYTES } from "../shared/top-k-buffer";
import { INT8_CODES, MAX_RUN_LENGTH, RECORD_HEADER_BYTES, ScanField } from "./constants";

/** Record field, f32. */
export const RECORD_SCALE = 0;
/** Record field, f32. */
export const RECORD_ERROR = 4;
/** Record field, f64. */
export const RECORD_MAGNITUDE = 8;

/** Query state field, i32: the initial value of an int32 accumulator, or the sum of a query's Manhattan codes. */
export const STATE_START = 0;
/** Query state field, f32: the multiplier in the pruning test. */
export const STATE_FACTOR = 4;
/** Query state field, f32: the right-hand side of the pruning test. */
export const STATE_THRESHOLD = 8;
/** Query state field, f32: the allowance for a point's error in the pruning test of dot-product codes. */
export const STATE_ALLOWANCE = 12;
/** Query state field, f64: the pruning threshold of the candidate buffer, times `inputScale`. */
export const STATE_RADIUS = 16;
/** Query state field: the address of the query's candidate buffer. */
export const STATE_CANDIDATE_BUFFER = 24;
/** The offset of the box coordinates in a query state. */
export const STATE_BOX_COORDINATES = 64;
/** The offset of the tile record in a query state. */
export const STATE_RECORD = 128;
/** The offset of the tile record's codes in a query state. */
export const STATE_CODES = STATE_RECORD + RECORD_HEADER_BYTES;

/** The bytes of one query's int32 sums in `tileSums`. */
export const SUMS_STRIDE = 4 * MAX_RUN_LENGTH;
/** The bytes of one query's bits in `candidateMasks`. */
export const MASK_STRIDE = MAX_RUN_LENGTH / 8;

/** Whether int8 codes are multiplied directly. Without relaxed SIMD they are widened, and queries get int16 codes. */
export const HAS_INT8_DOT: bool = ASC_FEATURE_RELAXED_SIMD;

// The fields of the descriptor, as ScanField documents them, with addresses in place of offsets.
export let codeType = 0;
export let norm = 0;
export let elementType = 0;
export let rowCount = 0;
export let dimension = 0;
export let inputScale: f64 = 1;
export let errorRatio: f64 = 0;
export let usesInt16Accumulators = false;
export let center: usize = 0;
export let codeBlocks: usize = 0;
export let codeBlockBytes: usize = 0;
export let wordCount = 0;
export let spanWordCount = 0;
export let coarseDimension = 0;
export let fineDimension = 0;
export let coarseRecordBytes: usize = 0;
export let fineRecordBytes: usize = 0;
export let fullRecordBytes: usize = 0;
export let basisScale: f64 = 0;
export let basis: usize = 0;
export let fineRecords: usize = 0;
export let fullRecords: usize = 0;
export let positionRows: usize = 0;
export let leafCount = 0;
export let leafRanges: usize = 0;
export let boxes: usize = 0;
/** The address of the stored rows, which start the block. */
export let storedRows: usize = 0;

/** The offset in a query state of two int16 initial accumulator values for each span. */
export let spanStartsOffset: usize = 0;
/** The offset of the fine record in a query state. */
export let fineRecordOffset: usize = 0;
/** The offset of the full record in a query state. */
export let fullRecordOffset: usize = 0;
/** The offset of the top-k keys in a query state. */
export let keysOffset: usize = 0;
/** The bytes of a query state. */
export let queryStateBytes: usize = 0;

/** Scratch: the dot products of a tile's four queries with each point of a run. */
export let tileSums: usize = 0;
/** Scratch: for each of a tile's four queries, a bit for each point of a run that passed the pruning test. */
export let candidateMasks: usize = 0;
/** Scratch: the uint32 positions in the run of one query's hits. */
export let hitPositions: usize = 0;
/** Scratch: their uint32 rows. */
export let hitRows: usize = 0;
/** Scratch: `MAX_RUN_LENGTH` float64 values, and padding. */
export let values: usize = 0;
/** Scratch: one centered and scaled float64 vector, and padding. */
export let scaledVector: usize = 0;
/** Scratch: the query states. */
export let queryStates: usize = 0;

/** Whether codes of this type are compared by dot product. */
@inline
export function isDotProduct(type: i32): bool {
  return type <= INT8_CODES;
}

/** The address of the query state with this index. */
@inline
export function getQueryState(index: i32): usize {
  return queryStates + index * queryStateBytes;
}

/**
 * Whether the engine lacks a one-instruction int8 dot product into int32. On x86 without VNNI it emits pmaddubsw, pmaddwd
 * and paddd, and the first saturates for operands outside 0..127. VNNI and ARM's sdot never saturate. So the result for
 * such operands identifies the instructions, without a clock.
 */
@inline
function isInt32DotEmulated(): bool {
  if (ASC_FEATURE_RELAXED_SIMD) {
    const sums = i32x4.relaxed_dot_i8x16_i7x16_add_s(i8x16.splat(127), i8x16.splat(-1), i32x4.splat(0));
    return i32x4.extract_lane(sums, 0) === 2 * (i16.MAX_VALUE as i32);
  }
  return false;
}

/** Loads the descriptor of the scan whose block is at `block`. */
export function loadDescriptor(descriptor: usize, block: usize): void {
  storedRows = block;
  codeType = readInteger(descriptor, ScanField.codeType);
  norm = readInteger(descriptor, ScanField.norm);
  elementType = readInteger(descriptor, ScanField.elementType);
  rowCount = readInteger(descriptor, ScanField.rowCount);
  dimension = readInteger(descriptor, ScanField.dimension);
  inputScale = readFloat(descriptor, ScanField.inputScale);
  errorRatio = readFloat(descriptor, ScanField.errorRatio);
  const accumulatorBits = readInteger(descriptor, ScanField.accumulatorBits);
  usesInt16Accumulators = HAS_INT8_DOT && (accumulatorBits ? accumulatorBits === 16 : isInt32DotEmulated());
  center = block + readAddress(descriptor, ScanField.centerOffset);
  codeBlocks = block + readAddress(descriptor, ScanField.codeBlocksOffset);
  codeBlockBytes = readAddress(descriptor, ScanField.codeBlockBytes);
  wordCount = readInteger(descriptor, ScanField.wordCount);
  spanWordCount = readInteger(descriptor, ScanField.spanWordCount);
  coarseDimension = readInteger(descriptor, ScanField.coarseDimension);
  if (coarseDimension === 0) return;
  fineDimension = readInteger(descriptor, ScanField.fineDimension);
  coarseRecordBytes = readAddress(descriptor, ScanField.coarseRecordBytes);
  fineRecordBytes = readAddress(descriptor, ScanField.fineRecordBytes);
  fullRecordBytes = readAddress(descriptor, ScanField.fullRecordBytes);
  basisScale = readFloat(descriptor, ScanField.basisScale);
  basis = block + readAddress(descriptor, ScanField.basisOffset);
  fineRecords = block + readAddress(descriptor, ScanField.fineRecordsOffset);
  fullRecords = block + readAddress(descriptor, ScanField.fullRecordsOffset);
  positionRows = block + readAddress(descriptor, ScanField.positionRowsOffset);
  leafCount = readInteger(descriptor, ScanField.leafCount);
  leafRanges = block + readAddress(descriptor, ScanField.leafRangesOffset);
  boxes = block + readAddress(descriptor, ScanField.boxesOffset);
}

/** The encoder writes 16 coordinates at a time, so it may write this far past the end of a record. */
const ENCODER_PADDING_BYTES = 32;

/** Lays out the loaded scan's scratch memory from `start`, for `stateCount` query states of `k` keys. Returns its end. */
export function layOutScratch(start: usize, stateCount: i32, k: i32): usize {
  const queryCodeBytes = (codeType === INT8_CODES && !HAS_INT8_DOT ? 8 : 4) * wordCount;
  spanStartsOffset = STATE_CODES + ((queryCodeBytes + 15) & ~15) + ENCODER_PADDING_BYTES;
  fineRecordOffset = spanStartsOffset + ((4 * (wordCount / spanWordCount + 1) + 15) & ~15);
  fullRecordOffset = fineRecordOffset + (coarseDimension ? fineRecordBytes + ENCODER_PADDING_BYTES : 0);
  keysOffset = fullRecordOffset + (coarseDimension ? fullRecordBytes + ENCODER_PADDING_BYTES : 0);
  queryStateBytes = (keysOffset + countKeyBlocks(k) * KEY_BLOCK_BYTES + 63) & ~63;
  tileSums = start;
  candidateMasks = tileSums + 4 * SUMS_STRIDE;
  hitPositions = candidateMasks + 4 * MASK_STRIDE;
  hitRows = hitPositions + 4 * MAX_RUN_LENGTH;
  values = hitRows + 4 * MAX_RUN_LENGTH;
  scaledVector = values + 8 * (MAX_RUN_LENGTH + 32);
  queryStates = scaledVector + 8 * ((dimension + 39) & ~7);
  return getQueryState(stateCount);
}
