// Mini-batch Adam on a soft leave-one-out vote, for column weights and for a full linear map. Distant rows have a negligible
// probability, so each query is compared only with its nearest neighbors under a recent map: the time is linear in the rows.
import { createMatrix, type Matrix, type Random, takeRows } from "@knnkit/core";
import { createIndex } from "@knnkit/indexes";
import { multiply, multiplyTransposed } from "@knnkit/linalg";
import { takeTargets } from "../targets";
import { computeSoftVoteGradient, type QueryBatch, type SoftVoteLoss } from "./soft-vote-gradient";
import { scaleColumns, type TrainingSample } from "./training-sample";

/** At this mean squared neighbor distance the softmax is neither uniform nor saturated, so every neighbor has a gradient. */
const INITIAL_SQUARED_DISTANCE = 4;
/** Adam's decay rates, for the mean of the gradient and of its square. */
const [BETA1, BETA2] = [0.8, 0.99];
const EPSILON = 1e-9;

/** A linear embedding of points. */
export interface Embedding {
  /** The parameters, which descent updates in place. */
  readonly parameters: Float64Array;
  /** The number of output columns. */
  readonly width: number;
  embed(points: Matrix<Float64Array>): Matrix<Float64Array>;
  /** Converts a gradient with respect to the embedded `points` to one with respect to `parameters`. */
  backpropagate(gradient: Matrix<Float64Array>, points: Matrix<Float64Array>): Float64Array;
}

/** The settings of one descent. */
export interface DescentSettings {
  readonly loss: SoftVoteLoss;
  readonly stepCount: number;
  /** The steps that share one mini-batch and its neighbor search. */
  readonly stepsPerBatch: number;
  /** The maximum number of rows in a mini-batch, and of queries among them. */
  readonly candidateCount: number;
  readonly queryCount: number;
  readonly neighborCount: number;
  /** The first step, as a fraction of the initial scale of the parameters. It decays linearly to 0. */
  readonly learningRate: number;
  /** Each step shrinks every parameter toward 0 by this fraction of the step size. */
  readonly l1Penalty: number;
}

/** The embedding that multiplies each column by its weight. */
export function createDiagonalEmbedding(weights: Float64Array): Embedding {
  return {
    parameters: weights,
    width: weights.length,
    embed: (points) => scaleColumns(points, weights, createMatrix(points.rows, points.cols)),
    backpropagate({ data: gradient }, { data, cols }) {
      const sums = new Float64Array(cols);
      for (let index = 0; index < data.length; ) {
        for (let j = 0; j < cols; j++, index++) sums[j] += gradient[index] * data[index];
      }
      return sums;
    },
  };
}

/** The embedding z = `map` · x. */
export function createLinearEmbedding(map: Matrix<Float64Array>): Embedding {
  return {
    parameters: map.data,
    width: map.rows,
    embed: (points) => multiplyTransposed(points, map),
    backpropagate({ data, rows, cols }, points) {
      const transposed = createMatrix(cols, rows);
      for (let i = 0; i < rows; i++) for (let j = 0; j < cols; j++) transposed.data[j * rows + i] = data[i * cols + j];
      return multiply(transposed, points).data;
    },
  };
}

interface MiniBatch extends TrainingSample, QueryBatch {
  readonly distances: Float64Array;
}

function drawMiniBatch(
  sample: TrainingSample,
  embedding: Embedding,
  settings: DescentSettings,
  random: Random,
): MiniBatch {
  let { points, targets, groupIds } = sample;
  if (points.rows > settings.candidateCount) {
    const candidateRows = random.sample(points.rows, settings.candidateCount);
    [points, targets] = [takeRows(points, candidateRows), takeTargets(targets, candidateRows)];
    groupIds &&= candidateRows.map((row) => (sample.groupIds as Uint32Array)[row]);
  }
  const embedded = embedding.embed(points);
  const queryRows = random.sample(points.rows, settings.queryCount);
  const neighbors = createIndex(embedded).searchBatch(takeRows(embedded, queryRows), settings.neighborCount + 1);
  const { offsets, ids, distances } = neighbors;
  // A neighbor from the query's own group is replaced by the query, which has no vote.
  for (let query = 0; groupIds && query < queryRows.length; query++) {
    const row = queryRows[query];
    for (let i = offsets[query]; i < offsets[query + 1]; i++) if (groupIds[ids[i]] === groupIds[row]) ids[i] = row;
  }
  return { points, targets, queryRows, offsets, ids, distances };
}

/** Minimizes the loss on standardized data, from the current parameters. `onStep` is called after each step. */
export function minimizeSoftVoteLoss(
  sample: TrainingSample,
  embedding: Embedding,
  settings: DescentSettings,
  random: Random,
  onStep?: (doneCount: number) => void,
): void {
  const { loss, stepCount, stepsPerBatch, learningRate, l1Penalty } = settings;
  const { parameters, width } = embedding;
  let batch = drawMiniBatch(sample, embedding, settings, random);
  const meanSquaredDistance = sumSquares(batch.distances) / batch.distances.length;
  const initialScale = meanSquaredDistance > 0 ? Math.sqrt(INITIAL_SQUARED_DISTANCE / meanSquaredDistance) : 1;
  for (let i = 0; i < parameters.length; i++) parameters[i] *= initialScale;
  const firstMoments = new Float64Array(parameters.length);
  // One second moment for all parameters, so that those whose gradient is only noise take small steps.
  let secondMoment = 0;
  for (let step = 1; step <= stepCount; step++) {
    const embeddedGradient = computeSoftVoteGradient(embedding.embed(batch.points), batch.targets, batch, loss);
    const gradient = embedding.backpropagate(embeddedGradient, batch.points);
    secondMoment += (1 - BETA2) * (sumSquares(gradient) / width - secondMoment);
    const stepSize = learningRate * initialScale * (1 - (step - 1) / stepCount);
    const divisor = (1 - BETA1 ** step) * (Math.sqrt(secondMoment / (1 - BETA2 ** step)) + EPSILON / initialScale);
    const shrinkage = secondMoment > EPSILON ** 2 ? stepSize * l1Penalty : 0;
    for (let i = 0; i < parameters.length; i++) {
      firstMoments[i] += (1 - BETA1) * (gradient[i] - firstMoments[i]);
      const updated = parameters[i] - (stepSize * firstMoments[i]) / divisor;
      parameters[i] = Math.sign(updated) * Math.max(0, Math.abs(updated) - shrinkage);
    }
    if (step % stepsPerBatch === 0 && step < stepCount) batch = drawMiniBatch(sample, embedding, settings, random);
    onStep?.(step);
  }
}

function sumSquares(values: Float64Array): number {
  let sum = 0;
  for (let i = 0; i < values.length; i++) sum += values[i] * values[i];
  return sum;
}

/** Learns a weight of at least 0 for each column of standardized data, in `stepCount` steps. */
export function learnColumnWeights(
  sample: TrainingSample,
  stepCount: number,
  random: Random,
  onStep?: (doneCount: number) => void,
): Float64Array {
  const weights = new Float64Array(sample.points.cols).fill(1);
  const settings: DescentSettings = {
    loss: "voteError",
    stepCount,
    stepsPerBatch: 2,
    candidateCount: 1024,
    queryCount: 128,
    neighborCount: 50,
    learningRate: 0.1,
    l1Penalty: 0.01,
  };
  minimizeSoftVoteLoss(sample, createDiagonalEmbedding(weights), settings, random, onStep);
  return weights.map(Math.abs);
}
