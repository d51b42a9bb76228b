// The bounding box of each leaf, over the box coordinates of its points. The distance from a query's box coordinates to a
// box bounds the distance between projections and so, less the errors of both, the distance to every point of the leaf.
//
// A group holds the float32 boxes of four leaves:
//
//   | coordinate 0: minimum × 4, maximum × 4 | ... | coordinate 15 | maximum error × 4 |
import { BOX_DIMENSION, BOX_GROUP_BYTES } from "./constants";
import { boxes, leafCount, STATE_BOX_COORDINATES } from "./layout";

/** The offset of the maxima after the minima. */
const MAXIMA = 16;
/** The offset of the errors in a group. */
const ERRORS = BOX_DIMENSION * 32;
/** Subtracts more than the rounding error of a float32 sum of 16 squares and its square root. */
const ROUNDING_FACTOR: f32 = 0.99999;

/** Extends a leaf's box to include `coordinates`, and raises its error to `error`. Its first point initializes it. */
export function extendBox(leaf: i32, coordinates: usize, error: f32, isFirstPoint: bool): void {
  const box = boxes + (leaf >> 2) * BOX_GROUP_BYTES + ((leaf & 3) << 2);
  for (let j = 0; j < BOX_DIMENSION; j++) {
    const value = load<f32>(coordinates + (j << 2));
    const address = box + (j << 5);
    store<f32>(address, isFirstPoint ? value : min(value, load<f32>(address)));
    store<f32>(address, isFirstPoint ? value : max(value, load<f32>(address, MAXIMA)), MAXIMA);
  }
  store<f32>(box, isFirstPoint ? error : max(error, load<f32>(box, ERRORS)), ERRORS);
}

/** Writes a float32 lower bound for each leaf to `target`, without the query's own error. Returns the nearest leaf. */
export function computeLeafBounds(state: usize, target: usize): i32 {
  let minBounds = f32x4.splat(Infinity);
  let nearestLeaves = i32x4.splat(0);
  for (let leaf = 0, group = boxes; leaf < leafCount; leaf += 4, group += BOX_GROUP_BYTES) {
    let squares = f32x4.splat(0);
    for (let j = 0; j < BOX_DIMENSION; j++) {
      const value = v128.load32_splat(state + (j << 2), STATE_BOX_COORDINATES);
      const clamped = f32x4.pmin(f32x4.pmax(value, v128.load(group + (j << 5))), v128.load(group + (j << 5), MAXIMA));
      const difference = f32x4.sub(clamped, value);
      squares = f32x4.add(squares, f32x4.mul(difference, difference));
    }
    const leaves = i32x4.add(i32x4.splat(leaf), i32x4(0, 1, 2, 3));
    const distances = f32x4.sub(f32x4.mul(f32x4.sqrt(squares), f32x4.splat(ROUNDING_FACTOR)), v128.load(group, ERRORS));
    // Lanes past the last leaf become NaN, which no comparison selects.
    const bounds = v128.or(distances, i32x4.ge_s(leaves, i32x4.splat(leafCount)));
    v128.store(target + (leaf << 2), bounds);
    nearestLeaves = v128.bitselect(leaves, nearestLeaves, f32x4.lt(bounds, minBounds));
    minBounds = f32x4.pmin(minBounds, bounds);
  }
  let nearestLeaf = i32x4.extract_lane(nearestLeaves, 0);
  for (let lane = 1; lane < 4; lane++) {
    nearestLeaves = v128.shuffle<i32>(nearestLeaves, nearestLeaves, 1, 2, 3, 0);
    const leaf = i32x4.extract_lane(nearestLeaves, 0);
    if (load<f32>(target + (leaf << 2)) < load<f32>(target + (nearestLeaf << 2))) nearestLeaf = leaf;
  }
  return nearestLeaf;
}
