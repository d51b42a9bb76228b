// The constants that all kernels share with TypeScript. This file is compiled as both languages.

/** Element type: float64. For every type, the low two bits are log2 of its size in bytes. */
export const FLOAT64 = 3;
/** Element type: float32. */
export const FLOAT32 = 2;
/** Element type: float16. Kernels read only finite values of it. */
export const FLOAT16 = 1;
/** Element type: unsigned byte. */
export const UINT8 = 0;
/** Element type: signed byte. */
export const INT8 = 4;

/** Formula: none that a kernel knows, so JavaScript computes the distance. */
export const NO_FORMULA = -1;
/** Formula: √Σ(a − b)². */
export const EUCLIDEAN = 0;
/** Formula: Σ|a − b|. */
export const MANHATTAN = 1;
/** Formula: max |a − b|. */
export const CHEBYSHEV = 2;
/** Formula: the fraction of unequal coordinates. */
export const HAMMING = 3;
/** Formula: among the coordinates that are nonzero in either vector, the fraction that is nonzero in only one. */
export const JACCARD = 4;
/** Formula: 1 − a·b/√((a·a)(b·b)), or NaN where a·a or b·b is outside the safe range. */
export const COSINE = 5;
/** Formula: −a·b. */
export const INNER_PRODUCT = 6;
/** Formula: Σ popcount(a xor b), for coordinates that are integers in 0..255. */
export const BIT_HAMMING = 7;

/** The minimum squared norm whose product with another neither underflows nor loses bits. */
export const SAFE_SQUARE_MIN = 1e-140;
/** The maximum squared norm whose product with another does not overflow. */
export const SAFE_SQUARE_MAX = 1e140;

/** A search radius is multiplied by this, to cover the rounding of a metric transform and of sums of 2¹⁷ terms. */
export const RELATIVE_TOLERANCE = 1.000000001;
/** This is added to a search radius, to cover squares that underflow. */
export const ABSOLUTE_TOLERANCE = 1e-150;

/** Candidate buffer field, float64: the pruning threshold, in the bounding norm. */
export const CANDIDATE_BUFFER_THRESHOLD = 0;
/** Candidate buffer field, uint32: the number of candidates. */
export const CANDIDATE_BUFFER_COUNT = 8;
/** Candidate buffer field, uint32: the index of its query among the loaded queries. */
export const CANDIDATE_BUFFER_QUERY = 12;
/** The bytes of those fields. They are followed by `capacity` float64 values and `capacity` uint32 rows. */
export const CANDIDATE_BUFFER_HEADER_BYTES = 16;
/** The bytes that one candidate takes in a candidate buffer. */
export const CANDIDATE_BYTES = 12;
/** The maximum number of candidates that a kernel sorts: a power of two. */
export const MAX_SORTED_CANDIDATES = 512;

/** Centered and scaled coordinates are clamped to ±2⁴⁰, so that squared norms fit in a float32. */
export const MAX_SCALED_VALUE = 1.099511627776e12;
