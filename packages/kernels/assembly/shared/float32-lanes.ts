// Helpers on four float32 lanes, for the kernels of the approximate indexes.

/** The sum of the lanes. */
@inline
export function sumFloat32Lanes(lanes: v128): f32 {
  const pairs = f32x4.add(lanes, v128.shuffle<f32>(lanes, lanes, 2, 3, 0, 1));
  return f32x4.extract_lane(pairs, 0) + f32x4.extract_lane(pairs, 1);
}

/** Multiplies the four float32 at `address` by `factors`, and rounds them to int32. The products must be below 2²². */
@inline
function quantizeFour(address: usize, factors: v128): v128 {
  // Adding 1.5 × 2²³ rounds to an integer, and leaves it in the low bits.
  const rounder = f32x4.splat(12_582_912);
  return i32x4.sub(f32x4.add(f32x4.mul(v128.load(address), factors), rounder), rounder);
}

/** Multiplies the eight float32 at `address` by `factors`, and rounds them to int16, with saturation. */
@inline
export function quantizeEight(address: usize, factors: v128): v128 {
  return i16x8.narrow_i32x4_s(quantizeFour(address, factors), quantizeFour(address + 16, factors));
}
