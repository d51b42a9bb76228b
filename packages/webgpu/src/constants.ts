// The constants that the shaders share with the TypeScript code.

/** The number of vectors in a tile of codes. */
export const TILE_SIZE = 128;
/** The tile kernel loads this many words of each vector at a time. Codes are padded to a multiple of it. */
export const STEP_WORD_COUNT = 8;
/** The number of words that describe each query in the output buffer. */
export const OUTPUT_HEADER_LENGTH = 3;
/** Coordinates are clamped to this magnitude, so that no square overflows float32. */
export const MAX_COORDINATE: number = 2 ** 40;
/** A threshold that exceeds every distance. */
export const MAX_THRESHOLD: number = 2 ** 60;
/** The threshold of a query whose candidates did not fit in their buffer. */
export const OVERFLOW_THRESHOLD = -1;

/** The WGSL declarations of these constants. */
export function declareConstants(): string {
  return `const TILE_SIZE = ${TILE_SIZE}u;
const STEP_WORD_COUNT = ${STEP_WORD_COUNT}u;
const OUTPUT_HEADER_LENGTH = ${OUTPUT_HEADER_LENGTH}u;
const MAX_COORDINATE = ${MAX_COORDINATE}f;
const OVERFLOW_THRESHOLD = ${OVERFLOW_THRESHOLD}f;`;
}
