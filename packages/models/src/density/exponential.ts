// e⁻ˣ from two tables and a polynomial, which the compiler inlines. A call of Math.exp took most of a density's time.
//
// With x = i + j / 128 + r and 0 ≤ r < 1/128, e⁻ˣ = e⁻ⁱ × e⁻ʲᐟ¹²⁸ × e⁻ʳ. The series of e⁻ʳ is cut below 4 × 10⁻¹⁹, so the
// result is within a few units in the last place.

const STEP_BITS = 7;
const STEP_COUNT = 1 << STEP_BITS;
/** e⁻ˣ underflows to 0 from here on. */
const MAX_EXPONENT = 746;

const INTEGER_POWERS = /* @__PURE__ */ Float64Array.from({ length: MAX_EXPONENT }, (_, i) => Math.exp(-i));
const STEP_POWERS = /* @__PURE__ */ Float64Array.from({ length: STEP_COUNT }, (_, j) => Math.exp(-j / STEP_COUNT));

/** e⁻ˣ for x ≥ 0. */
export function computeNegativeExp(x: number): number {
  if (!(x < MAX_EXPONENT)) return 0;
  const step = (x * STEP_COUNT) | 0;
  const r = step / STEP_COUNT - x;
  const square = r * r;
  const series = 1 + (r + square * (1 / 2 + r * (1 / 6) + square * (1 / 24 + r * (1 / 120) + square * (1 / 720))));
  return INTEGER_POWERS[step >> STEP_BITS] * STEP_POWERS[step & (STEP_COUNT - 1)] * series;
}
