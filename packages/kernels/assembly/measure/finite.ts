import { FLOAT16, FLOAT32, FLOAT64 } from "../shared/constants";

/** Whether the elements of `type` from `start` up to `end`, a multiple of 16 bytes, have no exponent of all ones. */
export function areElementsFinite(type: i32, start: usize, end: usize): bool {
  if (type !== FLOAT64 && type !== FLOAT32 && type !== FLOAT16) return true;
  // Adding 1 to an exponent of all ones carries into the sign bit.
  const exponents: i64 =
    type === FLOAT64 ? 0x7ff0000000000000 : type === FLOAT32 ? 0x7f8000007f800000 : 0x7c007c007c007c00;
  const ones = exponents & ~(exponents << 1);
  let carries = i64x2.splat(0);
  for (let address = start; address < end; address += 16) {
    carries = v128.or(carries, i64x2.add(v128.and(v128.load(address), i64x2.splat(exponents)), i64x2.splat(ones)));
  }
  return !v128.any_true(v128.and(carries, i64x2.splat(exponents + ones)));
}
