/** The maximum row count of a set of points. */
export const MAX_ROWS = 500_000_000;

/** The maximum column count of a dense point. */
export const MAX_COLS = 131_072;

/** The maximum column count of a sparse point. */
export const MAX_SPARSE_COLS = 67_108_864;
