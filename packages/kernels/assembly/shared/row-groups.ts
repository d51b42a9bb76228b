// Converts float32 or float64 rows to the interleaved float64 groups of four rows that product/tiles.ts describes.
import { getByteLength, interleaveHighLanes, interleaveLowLanes, loadPair } from "./elements";

/** Returns (pair − center) × scale for the pair at `source`. */
@inline
export function loadScaledPair(type: i32, source: usize, center: v128, scale: v128): v128 {
  return f64x2.mul(f64x2.sub(loadPair(type, source), center), scale);
}

/**
 * Packs (value − its column's center) × scale for `rowCount` rows of `depth` values. It reads whole groups, and an odd
 * `depth` also writes 32 bytes past the last group.
 */
@inline
export function packRowGroups(type: i32, target: usize, source: usize, rowCount: i32, depth: i32, centers: usize, scale: f64): void {
  const stride = getByteLength(type, depth);
  const scales = f64x2.splat(scale);
  for (let row = 0; row < rowCount; row += 4, source += 4 * stride, target += depth << 5) {
    for (let term = 0; term < depth; term += 2) {
      const center = v128.load(centers + (term << 3));
      const address = source + getByteLength(type, term);
      const a = loadScaledPair(type, address, center, scales);
      const b = loadScaledPair(type, address + stride, center, scales);
      const c = loadScaledPair(type, address + 2 * stride, center, scales);
      const d = loadScaledPair(type, address + 3 * stride, center, scales);
      const step = target + (term << 5);
      v128.store(step, interleaveLowLanes(a, b));
      v128.store(step, interleaveLowLanes(c, d), 16);
      v128.store(step, interleaveHighLanes(a, b), 32);
      v128.store(step, interleaveHighLanes(c, d), 48);
    }
  }
}
