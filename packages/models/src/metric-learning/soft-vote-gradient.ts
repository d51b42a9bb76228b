// The gradient of a soft leave-one-out vote with respect to the embedded points z.
//
// Query i gives neighbor j the probability pᵢⱼ ∝ exp(−‖zᵢ − zⱼ‖²). If cᵢⱼ is the derivative of the query's loss by pᵢⱼ and
// c̄ᵢ = Σⱼ pᵢⱼ cᵢⱼ, each pair adds 2 pᵢⱼ (c̄ᵢ − cᵢⱼ) (zᵢ − zⱼ) to the gradient of zᵢ and subtracts it from that of zⱼ. With y a
// numeric target or a class's one-hot vector, and ŷᵢ = Σⱼ pᵢⱼ yⱼ, the losses are:
//
//   "neighborError"  Σⱼ pᵢⱼ ‖yᵢ − yⱼ‖², halved for classes: that of neighborhood components analysis (Goldberger et al., 2004)
//   "voteError"      ‖ŷᵢ − yᵢ‖², the Brier score for classes. It rewards averaging, so it overfits noisy targets less
import { createMatrix, type Matrix } from "@knnkit/core";
import { type EncodedTargets, isEncodedLabels } from "../targets";

/** A neighbor whose squared distance exceeds the nearest one's by this has a probability below 10⁻⁸, and is skipped. */
const MAX_EXPONENT = 18.5;

/** The loss of one query. */
export type SoftVoteLoss = "neighborError" | "voteError";

/** Query rows with their neighbors: those of query i are `ids[offsets[i]..offsets[i + 1]]`. A row never votes on itself. */
export interface QueryBatch {
  readonly queryRows: Uint32Array;
  readonly offsets: Uint32Array;
  readonly ids: Uint32Array;
}

/** The neighbors of one query that have a probability. The arrays are reused. */
interface SoftVote {
  count: number;
  readonly ids: Uint32Array;
  readonly probabilities: Float64Array;
  /** The derivative of the loss by each probability. */
  readonly costs: Float64Array;
  /** ŷ − y, for each class. */
  readonly residuals: Float64Array;
}

function computeProbabilities(
  { data, cols }: Matrix<Float64Array>,
  row: number,
  ids: Uint32Array,
  vote: SoftVote,
): void {
  const { probabilities } = vote;
  let minDistance = Infinity;
  for (let n = 0; n < ids.length; n++) {
    let squaredDistance = ids[n] === row ? Infinity : 0;
    for (let c = 0, i = row * cols, j = ids[n] * cols; c < cols; c++) {
      const difference = data[i + c] - data[j + c];
      squaredDistance += difference * difference;
    }
    probabilities[n] = squaredDistance;
    if (squaredDistance < minDistance) minDistance = squaredDistance;
  }
  let count = 0;
  let total = 0;
  for (let n = 0; n < ids.length; n++) {
    const exponent = probabilities[n] - minDistance;
    if (!(exponent < MAX_EXPONENT)) continue;
    vote.ids[count] = ids[n];
    probabilities[count] = Math.exp(-exponent);
    total += probabilities[count++];
  }
  for (let n = 0; n < count; n++) probabilities[n] /= total;
  vote.count = count;
}

function computeCosts(targets: EncodedTargets, loss: SoftVoteLoss, row: number, vote: SoftVote): void {
  const { count, ids, probabilities, costs, residuals } = vote;
  if (isEncodedLabels(targets)) {
    const { codes } = targets;
    if (loss === "neighborError") {
      for (let n = 0; n < count; n++) costs[n] = Number(codes[ids[n]] !== codes[row]);
      return;
    }
    // Only the classes of the neighbors are read, so only those are reset.
    for (let n = 0; n < count; n++) residuals[codes[ids[n]]] = 0;
    residuals[codes[row]] = -1;
    for (let n = 0; n < count; n++) residuals[codes[ids[n]]] += probabilities[n];
    for (let n = 0; n < count; n++) costs[n] = 2 * residuals[codes[ids[n]]];
    return;
  }
  const { data, cols } = targets;
  costs.fill(0, 0, count);
  for (let output = 0; output < cols; output++) {
    const target = data[row * cols + output];
    let residual = -target;
    for (let n = 0; n < count; n++) residual += probabilities[n] * data[ids[n] * cols + output];
    for (let n = 0; n < count; n++) {
      const difference = data[ids[n] * cols + output] - target;
      costs[n] += difference * (loss === "neighborError" ? difference : 2 * residual);
    }
  }
}

function addPairGradients(
  embedded: Matrix<Float64Array>,
  row: number,
  vote: SoftVote,
  scale: number,
  gradient: Float64Array,
): void {
  const { data, cols } = embedded;
  const { count, ids, probabilities, costs } = vote;
  let meanCost = 0;
  for (let n = 0; n < count; n++) meanCost += probabilities[n] * costs[n];
  for (let n = 0; n < count; n++) {
    const factor = scale * probabilities[n] * (meanCost - costs[n]);
    if (factor === 0) continue;
    for (let c = 0, i = row * cols, j = ids[n] * cols; c < cols; c++) {
      const term = factor * (data[i + c] - data[j + c]);
      gradient[i + c] += term;
      gradient[j + c] -= term;
    }
  }
}

/** Computes the gradient of the queries' mean loss with respect to `embedded`. */
export function computeSoftVoteGradient(
  embedded: Matrix<Float64Array>,
  targets: EncodedTargets,
  { queryRows, offsets, ids }: QueryBatch,
  loss: SoftVoteLoss,
): Matrix<Float64Array> {
  const { rows, cols } = embedded;
  const gradient = createMatrix(rows, cols);
  const vote: SoftVote = {
    count: 0,
    ids: new Uint32Array(rows),
    probabilities: new Float64Array(rows),
    costs: new Float64Array(rows),
    residuals: new Float64Array(isEncodedLabels(targets) ? targets.labels.length : 0),
  };
  queryRows.forEach((row, query) => {
    computeProbabilities(embedded, row, ids.subarray(offsets[query], offsets[query + 1]), vote);
    computeCosts(targets, loss, row, vote);
    addPairGradients(embedded, row, vote, 2 / queryRows.length, gradient.data);
  });
  return gradient;
}
