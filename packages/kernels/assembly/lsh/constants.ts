// The constants of the hash table kernels that TypeScript also uses. This file is compiled as both languages.

/** The bytes of a point's signature: a cache line, of sign bits and then a float32 weight. */
export const SIGNATURE_BYTES = 64;
/** The sign bits in a signature. */
export const SIGNATURE_BITS = 480;
/** The rotations whose results are not used. Three in a row act much like a uniformly random one. */
export const MIXING_ROUND_COUNT = 2;
/** The features that a coordinate is split into for the Manhattan norm. */
export const UNARY_FEATURE_COUNT = 4;
/** The bucket entries that a search reads for each candidate whose codes it compares. */
export const READS_PER_CODE_COMPARISON = 48;

/** The fields of the descriptor of a set of hash tables. Offsets count from the start of the block. */
export enum LshField {
  /** The number of points. */
  rowCount,
  /** The dimension of a transformed point. */
  dimension,
  /** That dimension, rounded up to a multiple of 16. */
  paddedDimension,
  /** 1 for the Euclidean norm, and `UNARY_FEATURE_COUNT` for the Manhattan norm. */
  featuresPerCoordinate,
  /** The dimension of a rotated vector: a power of two, from 64. */
  rotatedDimension,
  /** The number of rotations. */
  roundCount,
  /** The number of tables. */
  tableCount,
  /** The number of axes of one cross-polytope: a multiple of 16, up to 512. */
  axisCount,
  /** The number of buckets in a table, which has two cross-polytopes: (2 × axisCount)². */
  bucketCount,
  /** The bytes of a point's codes. */
  codeStride,
  /** Points are hashed and encoded as (x − center) × scale. */
  scale,
  /** The length of the intervals that a scaled coordinate is split into. */
  unaryStepSize,
  /** The norm of the features that is mapped to the equator of the sphere. */
  sphereRadius,
  /** The center. */
  centerOffset,
  /** The mean of each feature. */
  featureMeansOffset,
  /** The random signs of the rotations. */
  randomSignsOffset,
  /** The squared chord length for each Hamming distance. */
  hammingDistanceTableOffset,
  /** The signatures. */
  signaturesOffset,
  /** The codes. */
  codesOffset,
  /** The start of each bucket. */
  bucketStartsOffset,
  /** The rows of the buckets. */
  bucketRowsOffset,
}
