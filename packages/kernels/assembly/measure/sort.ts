// Sorts refined candidates by distance, except for near ties, so that the collector's sort has little to do.
//
// A candidate's rank is the number of keys below its own. That is quadratic, but it compares 16 pairs at a time and has
// no branch to mispredict. A key is a distance in fixed point, with the candidate's index in its low bits. So keys are
// distinct and ranks are a permutation, whatever the distances are.
//
//   scratch:  | keys i32 | rows u32 | values f64 |, MAX_SORTED_CANDIDATES of each
import { MAX_SORTED_CANDIDATES, CANDIDATE_BUFFER_HEADER_BYTES } from "../shared/constants";
import { getCandidateCount, getCandidateRows, getCandidateBuffer } from "../shared/candidate-buffer";

const ROWS_OFFSET = 4 * MAX_SORTED_CANDIDATES;
const VALUES_OFFSET = 8 * MAX_SORTED_CANDIDATES;
/** The fixed-point steps from the minimum distance to the maximum. */
const STEP_COUNT: f64 = i32.MAX_VALUE / MAX_SORTED_CANDIDATES - 1;

/** Copies the candidates to the scratch space, with their keys. */
@inline
function writeKeys(values: usize, rows: usize, count: i32, scratch: usize): void {
  let low = f64x2.splat(Infinity);
  let high = f64x2.splat(-Infinity);
  for (let i = 0; i < count; i++) {
    low = f64x2.pmin(low, v128.load64_splat(values + (i << 3)));
    high = f64x2.pmax(high, v128.load64_splat(values + (i << 3)));
  }
  const minimum = f64x2.extract_lane(low, 0);
  const scale = STEP_COUNT / (f64x2.extract_lane(high, 0) - minimum);
  for (let i = 0; i < count; i++) {
    const value = load<f64>(values + (i << 3));
    store<i32>(scratch + (i << 2), (((value - minimum) * scale) as i32) * MAX_SORTED_CANDIDATES + i);
    store<i32>(scratch + (i << 2), load<i32>(rows + (i << 2)), ROWS_OFFSET);
    store<f64>(scratch + (i << 3), value, VALUES_OFFSET);
  }
}

/** Sorts those of `count` buffers that hold at most `MAX_SORTED_CANDIDATES`. `scratch` has 16 bytes for each candidate. */
export function sortCandidates(buffers: usize, count: i32, capacity: i32, scratch: usize): void {
  for (let bufferIndex = 0; bufferIndex < count; bufferIndex++) {
    const buffer = getCandidateBuffer(buffers, capacity, bufferIndex);
    const candidateCount = getCandidateCount(buffer);
    if (candidateCount < 2 || candidateCount > MAX_SORTED_CANDIDATES) continue;
    const values = buffer + CANDIDATE_BUFFER_HEADER_BYTES;
    const rows = getCandidateRows(buffer, capacity);
    const end = scratch + (candidateCount << 2);
    // Maximal keys pad the last vector.
    v128.store(scratch + (((candidateCount - 1) & ~3) << 2), i32x4.splat(i32.MAX_VALUE));
    writeKeys(values, rows, candidateCount, scratch);
    for (let i = 0; i < candidateCount; i += 4) {
      const keysAddress = scratch + (i << 2);
      let a = i32x4.splat(0);
      let b = a;
      let c = a;
      let d = a;
      const keys = v128.load(keysAddress);
      for (let other = scratch; other < end; other += 16) {
        a = i32x4.add(a, i32x4.gt_s(keys, v128.load32_splat(other)));
        b = i32x4.add(b, i32x4.gt_s(keys, v128.load32_splat(other, 4)));
        c = i32x4.add(c, i32x4.gt_s(keys, v128.load32_splat(other, 8)));
        d = i32x4.add(d, i32x4.gt_s(keys, v128.load32_splat(other, 12)));
      }
      let ranks = i32x4.neg(i32x4.add(i32x4.add(a, b), i32x4.add(c, d)));
      for (let j = i, last = min(i + 4, candidateCount); j < last; j++) {
        const rank = i32x4.extract_lane(ranks, 0);
        store<f64>(values + (rank << 3), load<f64>(scratch + (j << 3), VALUES_OFFSET));
        store<i32>(rows + (rank << 2), load<i32>(scratch + (j << 2), ROWS_OFFSET));
        ranks = v128.shuffle<i32>(ranks, ranks, 1, 2, 3, 0);
      }
    }
  }
}
