// The declarations that all kernels share. device/kernels.ts prepends the constants of constants.ts and `Parameters`.
//
// A vector set is three buffers. Its vectors are in row order; its codes and terms are in order of position, which for
// points is a random permutation of the rows.
//
//   vectors:  | row 0 | row 1 | ...              float32, each row padded with zeros to a multiple of 4
//   codes:    | tile 0 | tile 1 | ...            a tile holds TILE_SIZE positions
//     tile:   | word 0 of each position | word 1 of each position | ...      a word is 4 int8 codes
//   terms:    | position 0 | position 1 | ...    `Terms`
//
// Invariant: a point is discarded only if its distance from the query exceeds the query's threshold. Distances are
// between the ideal vectors z that points/frame.ts defines. The threshold may be any number, because the CPU checks
// that it was high enough.
//
// The bounds assume only what section 15.7 of the WGSL specification guarantees. With u = 2^-23:
//
// - A sum, a product or a conversion may round in either direction, so its relative error is below u. A square root,
//   which is 1 / inverseSqrt, has at most 5u. Integer operations are exact.
// - Operations may be reassociated and fused. Each bound below holds for every order of its sums and products.
// - Subnormal inputs and results may become zero: an absolute error below 2^-126 for each operation. Over the
//   2^17 + 1 squares of a distance that is below 2^-54 in the distance, which ABSOLUTE_ERROR covers.
// - An overflow gives an indeterminate value. Coordinates are at most 2^40, so squared distances stay below 2^100,
//   and thresholds are at most 2^60. No square root is taken of zero, whose inverse square root overflows.

// A stored vector y is within STORAGE_ERROR * |y| + ABSOLUTE_ERROR of its ideal z: it takes 2 roundings at most.
const STORAGE_ERROR = 0x1p-21f;
const ABSOLUTE_ERROR = 0x1p-50f;
const UNIT_ROUNDOFF = 0x1p-23f;
// The number of positions that one vec4u of codes covers, and the number of those in each word of a tile.
const QUAD_SIZE = 4u;
const TILE_QUAD_COUNT = TILE_SIZE / QUAD_SIZE;

// Describes the quantized vector v = scale * codes.
struct Terms {
  scale: f32,
  // |v|^2, within a relative 4u.
  squaredNorm: f32,
  // An upper bound on |v - z|.
  error: f32,
  // The vector's row in its segment.
  row: u32,
}

struct QueryState {
  // The number of candidates that were appended, which exceeds `parameters.capacity` after an overflow.
  count: atomic<u32>,
  // OVERFLOW_THRESHOLD after an overflow.
  threshold: f32,
}

struct Candidate {
  row: u32,
  // A proven lower bound on the distance.
  lower: f32,
  // An estimate that is almost always above the distance. It only chooses thresholds.
  upper: f32,
}

@group(0) @binding(0) var<uniform> parameters: Parameters;

// The number of vec4f in a row of `vectors`.
fn getVectorStride() -> u32 {
  return (parameters.dimension + 3u) / 4u;
}

// A bound on the relative error of a norm. In any order, a sum of d squares of rounded values is within about
// (d + 2)u, and its root within half of that plus 5u. The bound is twice that, which covers second-order terms and
// the few operations that apply it.
fn getNormError() -> f32 {
  return f32(parameters.dimension + 32u) * UNIT_ROUNDOFF;
}

// The square root, or at most 2^-55 more.
fn computeRoot(square: f32) -> f32 {
  return sqrt(max(square, 0x1p-110f));
}
