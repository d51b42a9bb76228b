// Operations on float64 vectors in the workspace, four elements at a time and then singly.
import { getAddress, F64_BYTES, VECTOR_BYTES } from "./workspace";

const STEP_BYTES: usize = 2 * VECTOR_BYTES;

/** Returns Σ x·y. Four partial sums are combined as (s₀ + s₂) + (s₁ + s₃) before the last terms are added. */
export function computeDot(x: usize, y: usize, length: usize): f64 {
  let left = getAddress(x);
  let right = getAddress(y);
  const end = left + length * F64_BYTES;
  let low = f64x2.splat(0);
  let high = low;
  for (; left + STEP_BYTES <= end; left += STEP_BYTES, right += STEP_BYTES) {
    low = f64x2.add(low, f64x2.mul(v128.load(left), v128.load(right)));
    high = f64x2.add(high, f64x2.mul(v128.load(left, VECTOR_BYTES), v128.load(right, VECTOR_BYTES)));
  }
  const sums = f64x2.add(low, high);
  let sum = f64x2.extract_lane(sums, 0) + f64x2.extract_lane(sums, 1);
  for (; left < end; left += F64_BYTES, right += F64_BYTES) sum += load<f64>(left) * load<f64>(right);
  return sum;
}

/** x ← x + factor·y. */
export function addScaled(x: usize, y: usize, length: usize, factor: f64): void {
  let target = getAddress(x);
  let source = getAddress(y);
  const end = target + length * F64_BYTES;
  const factors = f64x2.splat(factor);
  for (; target + STEP_BYTES <= end; target += STEP_BYTES, source += STEP_BYTES) {
    v128.store(target, f64x2.add(v128.load(target), f64x2.mul(factors, v128.load(source))));
    v128.store(
      target,
      f64x2.add(v128.load(target, VECTOR_BYTES), f64x2.mul(factors, v128.load(source, VECTOR_BYTES))),
      VECTOR_BYTES,
    );
  }
  for (; target < end; target += F64_BYTES, source += F64_BYTES)
    store<f64>(target, load<f64>(target) + factor * load<f64>(source));
}

/** Rotates two elements of each vector. */
@inline
function rotatePair(left: usize, right: usize, cosines: v128, sines: v128): void {
  const u = v128.load(left);
  const v = v128.load(right);
  v128.store(left, f64x2.add(f64x2.mul(cosines, u), f64x2.mul(sines, v)));
  v128.store(right, f64x2.sub(f64x2.mul(cosines, v), f64x2.mul(sines, u)));
}

/** (x, y) ← (cosine·x + sine·y, cosine·y − sine·x). */
export function rotateVectors(x: usize, y: usize, length: usize, cosine: f64, sine: f64): void {
  let left = getAddress(x);
  let right = getAddress(y);
  const end = left + length * F64_BYTES;
  const cosines = f64x2.splat(cosine);
  const sines = f64x2.splat(sine);
  for (; left + STEP_BYTES <= end; left += STEP_BYTES, right += STEP_BYTES) {
    rotatePair(left, right, cosines, sines);
    rotatePair(left + VECTOR_BYTES, right + VECTOR_BYTES, cosines, sines);
  }
  for (; left < end; left += F64_BYTES, right += F64_BYTES) {
    const u = load<f64>(left);
    const v = load<f64>(right);
    store<f64>(left, cosine * u + sine * v);
    store<f64>(right, cosine * v - sine * u);
  }
}
