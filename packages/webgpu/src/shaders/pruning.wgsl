// The pruning test of both scan kernels.
//
// For quantized vectors v and w with the exact integer dot product D, |v - w|^2 = N - 2 * scale(v) * scale(w) * D,
// where N = |v|^2 + |w|^2. By the triangle inequality, the distance exceeds the threshold T if
//
//   N - 2 * scale(v) * scale(w) * D  >  (T + error(v) + error(w))^2.
//
// Rounding: the product is at most N, so the left side is computed within 14u * N. The test can succeed only where the
// right side is at most 2N, and there it is computed within 12u * N. So it suffices to lower N by 64u * N.

@group(0) @binding(1) var<storage, read> pointCodes: array<vec4u>;
@group(0) @binding(2) var<storage, read> pointTerms: array<Terms>;
@group(0) @binding(3) var<storage, read> queryCodes: array<vec4u>;
@group(0) @binding(4) var<storage, read> queryTerms: array<Terms>;
// A bit for each row of the segment: one bitset, or one for each query, `parameters.maskStride` words apart.
@group(0) @binding(5) var<storage, read> masks: array<u32>;
@group(0) @binding(6) var<storage, read_write> states: array<QueryState>;
@group(0) @binding(7) var<storage, read_write> candidates: array<Candidate>;

const NORM_SLACK = 64.0 * UNIT_ROUNDOFF;
// A squared norm that fails the test at every threshold. Twice this is still finite.
const EXCLUDED_NORM = 0x1p125f;
// Quantization changes a distance by about error / sqrt(dimension). `Candidate.upper` adds this multiple of that.
const UPPER_MARGIN = 4.0;

// A query's side of the test.
struct QueryBounds {
  doubledScale: f32,
  squaredNorm: f32,
  error: f32,
  // The threshold plus the error.
  radius: f32,
}

// The `Terms` of 4 consecutive positions, with lowered norms.
struct PointQuad {
  scales: vec4f,
  squaredNorms: vec4f,
  errors: vec4f,
  rows: vec4u,
}

fn isAllowed(query: u32, row: u32) -> bool {
  return (masks[query * parameters.maskStride + row / 32u] & (1u << (row % 32u))) != 0u;
}

fn loadQueryBounds(query: u32) -> QueryBounds {
  if (query >= parameters.queryCount || states[query].threshold == OVERFLOW_THRESHOLD) {
    return QueryBounds(0.0, EXCLUDED_NORM, 0.0, 0.0);
  }
  let terms = queryTerms[query];
  let squaredNorm = terms.squaredNorm * (1.0 - NORM_SLACK);
  return QueryBounds(2.0 * terms.scale, squaredNorm, terms.error, states[query].threshold + terms.error);
}

fn loadPointTerms(position: u32) -> Terms {
  if (position < parameters.rowCount) {
    var terms = pointTerms[position];
    terms.squaredNorm *= 1.0 - NORM_SLACK;
    if (parameters.hasCommonMask == 0u || isAllowed(0u, terms.row)) {
      return terms;
    }
  }
  return Terms(0.0, EXCLUDED_NORM, 0.0, 0u);
}

fn createPointQuad(a: Terms, b: Terms, c: Terms, d: Terms) -> PointQuad {
  return PointQuad(
    vec4f(a.scale, b.scale, c.scale, d.scale),
    vec4f(a.squaredNorm, b.squaredNorm, c.squaredNorm, d.squaredNorm),
    vec4f(a.error, b.error, c.error, d.error),
    vec4u(a.row, b.row, c.row, d.row),
  );
}

// The dot products of one word of a query with the same word of 4 points.
fn multiplyQuad(query: u32, points: vec4u) -> vec4i {
  return vec4i(
    dot4I8Packed(query, points.x),
    dot4I8Packed(query, points.y),
    dot4I8Packed(query, points.z),
    dot4I8Packed(query, points.w),
  );
}

// Appends the points that the test does not discard. `sums` has their dot products with the query.
fn appendCandidates(query: u32, bounds: QueryBounds, points: PointQuad, sums: vec4i) {
  let squares = bounds.squaredNorm + points.squaredNorms - bounds.doubledScale * points.scales * vec4f(sums);
  let radii = bounds.radius + points.errors;
  let isKept = squares <= radii * radii;
  if (!any(isKept)) {
    return;
  }
  for (var bits = dot(vec4u(isKept), vec4u(1u, 2u, 4u, 8u)); bits != 0u; bits &= bits - 1u) {
    let i = firstTrailingBit(bits);
    if (parameters.maskStride != 0u && !isAllowed(query, points.rows[i])) {
      continue;
    }
    let error = bounds.error + points.errors[i];
    // The unused part of NORM_SLACK covers the rounding of the root and of the difference.
    let lower = computeRoot(squares[i]) - error;
    let estimate = computeRoot(squares[i] + 2.0 * NORM_SLACK * (bounds.squaredNorm + points.squaredNorms[i]));
    let upper = estimate + error * min(UPPER_MARGIN * inverseSqrt(f32(parameters.dimension)), 1.0);
    let slot = atomicAdd(&states[query].count, 1u);
    if (slot < parameters.capacity) {
      candidates[query * parameters.capacity + slot] = Candidate(points.rows[i], lower, upper);
    }
  }
}
