// Prefilters float32 leaf rows in float32 arithmetic, which is three times as fast as float64. It only discards rows.
//
// Let e be the distance from the query to its float32 copy. A row within the squared threshold L of the query is within
// √L + e of the copy, and (√L + e)² ≤ L(1 + δ) + e²(1 + 1/δ) for any δ > 0; here δ = 2⁻¹⁰. The float32 sum exceeds the
// true sum by a relative (dimension + 4) × 2⁻²⁴ at most, also under 2⁻¹⁰, and by 2⁻¹⁴⁹ for each square that underflows.
// It overflows only if the widened threshold does.
import { dimension } from "./layout";

/** Whether the dimension is high enough for the prefilter to save time, and low enough for its rounding bound. */
@inline
export function supportsPrefilter(): bool {
  return dimension >= 4 && dimension <= 8192;
}

/** Returns the scratch bytes that `preparePrefilterQuery` needs. */
@inline
export function getPrefilterScratchBytes(): usize {
  return 4 * dimension + 16;
}

let float32Query: usize = 0;
let absoluteMargin: f64 = 0;

/** Writes the float32 copy of a float64 query to `scratch`. */
export function preparePrefilterQuery(query: usize, scratch: usize): void {
  let squaredError: f64 = 0;
  for (let j = 0; j < dimension; j++) {
    const value = load<f64>(query + (j << 3));
    const difference = value - (value as f32);
    store<f32>(scratch + (j << 2), value as f32);
    squaredError += difference * difference;
  }
  float32Query = scratch;
  absoluteMargin = 1100 * squaredError + 1e-36;
}

/** Returns the squared differences between four coordinates of the query and of a row. */
@inline
function computeSquaredDifferences(query: v128, address: usize): v128 {
  const differences = f32x4.sub(v128.load(address), query);
  return f32x4.mul(differences, differences);
}

/** Returns the sums of adjacent lanes: two from `a`, then two from `b`. */
@inline
function addAdjacentLanes(a: v128, b: v128): v128 {
  return f32x4.add(v128.shuffle<f32>(a, b, 0, 2, 4, 6), v128.shuffle<f32>(a, b, 1, 3, 5, 7));
}

/** Returns a bit for each of `count` rows that may be within `threshold`. Higher bits are undefined. */
@inline
export function prefilterFloat32(firstRow: usize, count: i32, threshold: f64): u32 {
  const stride = (dimension << 2) as usize;
  const query = float32Query;
  const thresholds = f32x4.splat((threshold * 1.003 + absoluteMargin) as f32);
  // The last four coordinates are summed first. Those that the loop also reads are masked out.
  const tailOffset = stride - 16;
  const tailQuery = v128.load(query + tailOffset);
  const tailMask = i32x4.gt_s(i32x4(1, 2, 3, 4), i32x4.splat(-dimension & 3));
  let rowMask: u32 = 0;
  let i = (count - 1) & ~3;
  do {
    const row = firstRow + i * stride;
    let a = v128.and(computeSquaredDifferences(tailQuery, row + tailOffset), tailMask);
    let b = v128.and(computeSquaredDifferences(tailQuery, row + tailOffset + stride), tailMask);
    let c = v128.and(computeSquaredDifferences(tailQuery, row + tailOffset + 2 * stride), tailMask);
    let d = v128.and(computeSquaredDifferences(tailQuery, row + tailOffset + 3 * stride), tailMask);
    for (let offset: usize = 0; offset < tailOffset; offset += 16) {
      const coordinates = v128.load(query + offset);
      a = f32x4.add(a, computeSquaredDifferences(coordinates, row + offset));
      b = f32x4.add(b, computeSquaredDifferences(coordinates, row + offset + stride));
      c = f32x4.add(c, computeSquaredDifferences(coordinates, row + offset + 2 * stride));
      d = f32x4.add(d, computeSquaredDifferences(coordinates, row + offset + 3 * stride));
    }
    rowMask =
      (rowMask << 4) |
      i32x4.bitmask(f32x4.le(addAdjacentLanes(addAdjacentLanes(a, b), addAdjacentLanes(c, d)), thresholds));
    i -= 4;
  } while (i >= 0);
  return rowMask;
}
