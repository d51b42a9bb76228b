// Reads stored elements of any type as float64, which is exact. With a constant `type` the branches fold away.
import { FLOAT16, FLOAT32, FLOAT64, UINT8 } from "./constants";

/** 2¹¹²: the ratio of the exponent biases of float32 and float16. */
const FLOAT16_SCALE: f64 = 5.192296858534828e33;

/** The bytes that `count` elements take. */
@inline
export function getByteLength(type: i32, count: i32): usize {
  return (count as usize) << ((type & 3) as usize);
}

/**
 * Two adjacent finite float16 values. With its sign, exponent and fraction moved to the same fields of a float32, a value
 * is 2¹¹² times too small, also if it is subnormal.
 */
@inline
function loadFloat16Pair(address: usize): v128 {
  const words = i32x4.shl(i32x4.extend_low_i16x8_s(v128.load32_zero(address)), 13);
  return f64x2.mul(f64x2.promote_low_f32x4(v128.and(words, i32x4.splat(0x8fffe000))), f64x2.splat(FLOAT16_SCALE));
}

/** The first two int16 lanes as float64. */
@inline
function widenPair(int16Values: v128): v128 {
  return f64x2.convert_low_i32x4_s(i32x4.extend_low_i16x8_s(int16Values));
}

/** One element. */
@inline
export function loadElement(type: i32, address: usize): f64 {
  if (type === FLOAT64) return load<f64>(address);
  if (type === FLOAT32) return load<f32>(address) as f64;
  if (type === FLOAT16) return (reinterpret<f32>(((load<i16>(address) as i32) << 13) & 0x8fffe000) as f64) * FLOAT16_SCALE;
  return (type === UINT8 ? (load<u8>(address) as i32) : (load<i8>(address) as i32)) as f64;
}

/** Two adjacent elements. */
@inline
export function loadPair(type: i32, address: usize): v128 {
  // The three most common types take two tests each.
  if (type & 2) return type === FLOAT64 ? v128.load(address) : f64x2.promote_low_f32x4(v128.load64_zero(address));
  if (type === UINT8) return widenPair(v128.load8x8_u(address));
  return type === FLOAT16 ? loadFloat16Pair(address) : widenPair(v128.load8x8_s(address));
}

/** The first float64 lanes of two vectors. */
@inline
export function interleaveLowLanes(a: v128, b: v128): v128 {
  return v128.shuffle<f64>(a, b, 0, 2);
}

/** The second float64 lanes of two vectors. */
@inline
export function interleaveHighLanes(a: v128, b: v128): v128 {
  return v128.shuffle<f64>(a, b, 1, 3);
}

/** The sum of both float64 lanes. */
@inline
export function sumLanes(pair: v128): f64 {
  return f64x2.extract_lane(pair, 0) + f64x2.extract_lane(pair, 1);
}

/** The smaller number, in one instruction: `min` also orders NaN and −0, which takes branches. */
@inline
export function selectMinimum(a: f64, b: f64): f64 {
  return f64x2.extract_lane(f64x2.pmin(f64x2.splat(a), f64x2.splat(b)), 0);
}
