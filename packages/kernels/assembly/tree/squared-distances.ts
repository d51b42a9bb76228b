// Squared Euclidean distances to the rows of a leaf. They only select candidates, so the order of summation is free.
import { getByteLength, interleaveHighLanes, loadPair, interleaveLowLanes } from "../shared/elements";

/** Returns the squared differences between two coordinates of a query and of a row. */
@inline
function computePairSquares(elementType: i32, query: v128, address: usize): v128 {
  const differences = f64x2.sub(loadPair(elementType, address), query);
  return f64x2.mul(differences, differences);
}

/** Returns the sum of each vector's lanes. */
@inline
function addLanePairs(a: v128, b: v128): v128 {
  return f64x2.add(interleaveLowLanes(a, b), interleaveHighLanes(a, b));
}

/** Returns the squared differences on one axis between a query's coordinate, in both lanes, and two rows. */
@inline
function computeAxisSquares(elementType: i32, coordinate: v128, a: usize, b: usize): v128 {
  const differences = f64x2.sub(interleaveLowLanes(loadPair(elementType, a), loadPair(elementType, b)), coordinate);
  return f64x2.mul(differences, differences);
}

/**
 * Writes to `output` the squared distances to `count` rows, four at a time, and returns a bit for each that is within
 * `threshold`. If `isUnrolled`, `dimension` is 2 or 3, and there is no loop over the columns.
 */
@inline
export function computeSquaredDistances(
  elementType: i32,
  dimension: i32,
  isUnrolled: bool,
  query: usize,
  firstRow: usize,
  count: i32,
  threshold: f64,
  output: usize,
): u32 {
  const stride = getByteLength(elementType, dimension);
  const thresholds = f64x2.splat(threshold);
  const firstPair = dimension > 1 ? v128.load(query) : f64x2.splat(0);
  const lastCoordinate = v128.load64_splat(query + ((dimension - 1) << 3));
  let rowMask: u32 = 0;
  // Iterate from the last rows to the first, so that each shift leaves the bits at their row indices.
  let i = (count - 1) & ~3;
  do {
    const row = firstRow + i * stride;
    let sums01 = f64x2.splat(0);
    let sums23 = sums01;
    if (isUnrolled || dimension > 1) {
      let a = computePairSquares(elementType, firstPair, row);
      let b = computePairSquares(elementType, firstPair, row + stride);
      let c = computePairSquares(elementType, firstPair, row + 2 * stride);
      let d = computePairSquares(elementType, firstPair, row + 3 * stride);
      for (let j = 2, address = row; !isUnrolled && j + 1 < dimension; j += 2) {
        address += getByteLength(elementType, 2);
        const pair = v128.load(query + (j << 3));
        a = f64x2.add(a, computePairSquares(elementType, pair, address));
        b = f64x2.add(b, computePairSquares(elementType, pair, address + stride));
        c = f64x2.add(c, computePairSquares(elementType, pair, address + 2 * stride));
        d = f64x2.add(d, computePairSquares(elementType, pair, address + 3 * stride));
      }
      sums01 = addLanePairs(a, b);
      sums23 = addLanePairs(c, d);
    }
    if (dimension & 1) {
      const address = row + getByteLength(elementType, dimension - 1);
      sums01 = f64x2.add(sums01, computeAxisSquares(elementType, lastCoordinate, address, address + stride));
      sums23 = f64x2.add(
        sums23,
        computeAxisSquares(elementType, lastCoordinate, address + 2 * stride, address + 3 * stride),
      );
    }
    v128.store(output + (i << 3), sums01);
    v128.store(output + (i << 3), sums23, 16);
    const comparisons = v128.shuffle<f32>(f64x2.le(sums01, thresholds), f64x2.le(sums23, thresholds), 0, 2, 4, 6);
    rowMask = (rowMask << 4) | i32x4.bitmask(comparisons);
    i -= 4;
  } while (i >= 0);
  return rowMask;
}
