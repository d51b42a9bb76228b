// Ensemble selection (Caruana et al., 2004): adds the candidate that lowers the held-out loss most, with replacement. Each
// weight is a multiple of 1 / STEP_COUNT, so few candidates are used, which resists overfitting and keeps prediction fast.
import type { Matrix } from "@knnkit/core";
import { type EncodedTargets, isEncodedLabels } from "../targets";
import { applyFloor, DEFAULT_CALIBRATION } from "./calibration";

const STEP_COUNT = 10;

/** The squared error, or for classes the log loss, of the votes (`sums` + `added`) / `count`. */
function computeLoss(
  truth: EncodedTargets,
  sums: Float64Array,
  { data: added, rows, cols }: Matrix,
  count: number,
): number {
  let loss = 0;
  if (!isEncodedLabels(truth)) {
    for (let row = 0; row < rows; row++) loss += ((sums[row] + added[row]) / count - truth.data[row]) ** 2;
    return loss;
  }
  const { floor } = DEFAULT_CALIBRATION;
  for (let row = 0; row < rows; row++) {
    let total = 0;
    for (let i = row * cols; i < (row + 1) * cols; i++) total += applyFloor((sums[i] + added[i]) / count, floor);
    const trueIndex = row * cols + truth.codes[row];
    loss -= Math.log(applyFloor((sums[trueIndex] + added[trueIndex]) / count, floor) / total);
  }
  return loss;
}

/** Returns the weight of each of `candidates`, which are held-out votes on `truth`, and the votes of their blend. */
export function selectBlendWeights(
  candidates: readonly Matrix<Float64Array>[],
  truth: EncodedTargets,
): { weights: number[]; votes: Matrix<Float64Array> } {
  const counts = candidates.map(() => 0);
  const sums = new Float64Array(candidates[0].data.length);
  for (let count = 1; count <= STEP_COUNT; count++) {
    const losses = candidates.map((candidate) => computeLoss(truth, sums, candidate, count));
    const best = losses.reduce((bestIndex, loss, i) => (loss < losses[bestIndex] ? i : bestIndex), 0);
    counts[best]++;
    for (let i = 0; i < sums.length; i++) sums[i] += candidates[best].data[i];
  }
  return {
    weights: counts.map((count) => count / STEP_COUNT),
    votes: { ...candidates[0], data: sums.map((sum) => sum / STEP_COUNT) },
  };
}
