// Why int8 products can be summed in int16 accumulators, which takes two instructions for 16 products instead of three.
//
// relaxed_dot_i8x16_i7x16_s multiplies the four coordinates of a word and adds adjacent pairs, into two int16 lanes. The
// words of a vector are divided into spans of at most 96, after each of which the lanes are added to an int32:
//
//   coordinates   | 0 1 2 3 | 4 5 6 7 | ... | 380 381 382 383 ‖ 384 385 386 387 | ...
//   lane          | A A B B | A A B B | ... |  A   A   B   B  ‖  C   C   D   D  | ...
//
// Let q and x be the codes of a query and of a point that share one lane: at most 192 of each.
//
// 1. The instruction is exact. |q| ≤ 127 and the stored x + 64 is in 1..127, where all CPUs agree, and a pair of products is
//    at most 2 × 127² = 32,258, so it never saturates.
// 2. The additions wrap, so the lane ends at start + q·x + 64Σq modulo 2¹⁶, whatever its intermediate values. With
//    start = −64Σq, that is q·x modulo 2¹⁶.
// 3. The encoder's step is at least the L2 norm of every lane's coordinates over MAX_LANE_NORM = 174. Storing the step as a
//    float32 adds at most 174 × 2⁻²³ to the norm, and rounding each code by up to 1/2 adds at most √192 / 2 < 6.93. So
//    ‖q‖ < 181 and ‖x‖ < 181.
// 4. By the Cauchy–Schwarz inequality, |q·x| < 181² = 32,761 < 2¹⁵. So the lane, read as a signed int16, is q·x.
import { sumLanes } from "../shared/elements";
import { MAX_LANE_NORM } from "./constants";
import { STATE_CODES, spanStartsOffset, spanWordCount, wordCount } from "./layout";

/** The minimum quantization step that satisfies step 3, for a float64 vector that is padded to `wordCount` words. */
export function computeMinimumStep(vector: usize): f64 {
  let maxSquaredNorm: f64 = 0;
  for (let spanStart = 0; spanStart < wordCount; spanStart += spanWordCount) {
    let firstLane = f64x2.splat(0);
    let secondLane = firstLane;
    for (let word = spanStart, end = min(spanStart + spanWordCount, wordCount); word < end; word++) {
      const firstPair = v128.load(vector + (word << 5));
      const secondPair = v128.load(vector + (word << 5), 16);
      firstLane = f64x2.add(firstLane, f64x2.mul(firstPair, firstPair));
      secondLane = f64x2.add(secondLane, f64x2.mul(secondPair, secondPair));
    }
    maxSquaredNorm = max(maxSquaredNorm, max(sumLanes(firstLane), sumLanes(secondLane)));
  }
  return sqrt(maxSquaredNorm) / MAX_LANE_NORM;
}

/** Writes the start values of step 2 for an encoded query. `codeOffset` is the offset of the points' codes. */
export function writeSpanStarts(state: usize, codeOffset: i32): void {
  let target = state + spanStartsOffset;
  for (let spanStart = 0; spanStart < wordCount; spanStart += spanWordCount, target += 4) {
    let codeSums = i16x8.splat(0);
    for (let word = spanStart, end = min(spanStart + spanWordCount, wordCount); word < end; word++) {
      const codes = v128.load32_zero(state + (word << 2), STATE_CODES);
      codeSums = i16x8.add(codeSums, i16x8.extadd_pairwise_i8x16_s(codes));
    }
    v128.store32_lane(target, i16x8.mul(codeSums, i16x8.splat(-codeOffset as i16)), 0);
  }
}
