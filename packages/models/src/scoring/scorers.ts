// The formulas of the scores, on validated targets and predictions of at least one row. Without sample weights, no
// score depends on the order of the rows, not even in its last bit.

import { sumUnordered } from "@knnkit/core/internal";
import {
  type EncodedLabels,
  type EncodedPredictions,
  type EncodedTargets,
  isEncodedLabels,
  isLabelRows,
  type NumericTargets,
} from "../targets";
import { computeSubsetAccuracy } from "./label-rows";

/** Scores predictions. `sampleWeights` has the weight of each row; by default all are 1. */
export type Scorer<Targets extends EncodedTargets = EncodedTargets> = (
  truth: Targets,
  predictions: EncodedPredictions,
  sampleWeights?: Float64Array,
) => number;

/** The row counts of one class. With sample weights they are sums of weights. */
export interface ClassCounts {
  /** The rows of this class. */
  actualCount: number;
  /** The rows that were predicted as this class. */
  predictedCount: number;
  /** The rows that are both. */
  truePositiveCount: number;
}

/** The counts of each class. */
export function countClasses(
  { codes, labels }: EncodedLabels,
  predictions: EncodedPredictions,
  sampleWeights?: Float64Array,
): ClassCounts[] {
  const counts = labels.map(() => ({ actualCount: 0, predictedCount: 0, truePositiveCount: 0 }));
  for (let row = 0; row < codes.length; row++) {
    const weight = sampleWeights ? sampleWeights[row] : 1;
    counts[codes[row]].actualCount += weight;
    counts[predictions[row]].predictedCount += weight;
    if (codes[row] === predictions[row]) counts[codes[row]].truePositiveCount += weight;
  }
  return counts;
}

/** The precision of one class, or 0 if it was never predicted. */
export function computePrecision({ truePositiveCount, predictedCount }: ClassCounts): number {
  return truePositiveCount / (predictedCount || 1);
}

/** The recall of one class, or 0 if it has no rows. */
export function computeRecall({ truePositiveCount, actualCount }: ClassCounts): number {
  return truePositiveCount / (actualCount || 1);
}

/** The harmonic mean of a class's precision and recall. */
export function computeF1({ truePositiveCount, actualCount, predictedCount }: ClassCounts): number {
  return (2 * truePositiveCount) / (actualCount + predictedCount || 1);
}

/** The mean of `computeRate` over the classes that occur in the truth or in the predictions. */
export function computeMacroAverage(
  counts: readonly ClassCounts[],
  computeRate: (counts: ClassCounts) => number,
): number {
  const presentCounts = counts.filter(({ actualCount, predictedCount }) => actualCount + predictedCount > 0);
  return sumUnordered(Float64Array.from(presentCounts, computeRate)) / presentCounts.length;
}

/** The fraction of correct predictions. */
export function computeAccuracy(
  { codes }: EncodedLabels,
  predictions: EncodedPredictions,
  sampleWeights?: Float64Array,
): number {
  let correctWeight = 0;
  if (!sampleWeights) {
    // `selectK` calls this for every candidate.
    for (let row = 0; row < codes.length; row++) correctWeight += Number(codes[row] === predictions[row]);
    return correctWeight / codes.length;
  }
  let totalWeight = 0;
  for (let row = 0; row < codes.length; row++) {
    const weight = sampleWeights[row];
    correctWeight += weight * Number(codes[row] === predictions[row]);
    totalWeight += weight;
  }
  return correctWeight / totalWeight;
}

/** The mean recall of the classes that occur in the truth. */
export function computeBalancedAccuracy(
  truth: EncodedLabels,
  predictions: EncodedPredictions,
  sampleWeights?: Float64Array,
): number {
  const counts = countClasses(truth, predictions, sampleWeights).filter(({ actualCount }) => actualCount > 0);
  return computeMacroAverage(counts, computeRecall);
}

/** The weighted mean of `terms`, which it overwrites. */
export function computeWeightedMean(terms: Float64Array, sampleWeights: Float64Array | undefined): number {
  if (!sampleWeights) return sumUnordered(terms) / terms.length;
  for (let row = 0; row < terms.length; row++) terms[row] *= sampleWeights[row];
  return sumUnordered(terms) / sumUnordered(sampleWeights);
}

/** The mean, over the outputs, of `scoreOutput`, which receives the absolute or squared errors of one output. */
function averageOutputs(
  { data, rows, cols }: NumericTargets,
  predictions: EncodedPredictions,
  isSquared: boolean,
  scoreOutput: (errors: Float64Array, output: number) => number,
): number {
  const errors = new Float64Array(rows);
  let sum = 0;
  for (let output = 0; output < cols; output++) {
    for (let row = 0, i = output; row < rows; row++, i += cols) {
      const error = data[i] - predictions[i];
      errors[row] = isSquared ? error * error : Math.abs(error);
    }
    sum += scoreOutput(errors, output);
  }
  return sum / cols;
}

/** The variance of one output. It is exactly 0 for a constant one. `terms` is a buffer with an entry for each row. */
function computeOutputVariance(
  { data, rows, cols }: NumericTargets,
  output: number,
  sampleWeights: Float64Array | undefined,
  terms: Float64Array,
): number {
  let min = Infinity;
  for (let row = 0; row < rows; row++) if (sampleWeights?.[row] !== 0) min = Math.min(min, data[row * cols + output]);
  for (let row = 0; row < rows; row++) terms[row] = data[row * cols + output] - min;
  const mean = computeWeightedMean(terms, sampleWeights);
  for (let row = 0; row < rows; row++) {
    const deviation = data[row * cols + output] - min - mean;
    terms[row] = deviation * deviation;
  }
  return computeWeightedMean(terms, sampleWeights);
}

/** R² = 1 − mean squared error / variance. For a constant truth it is 1 if the predictions are exact, and otherwise 0. */
export function computeR2(
  truth: NumericTargets,
  predictions: EncodedPredictions,
  sampleWeights?: Float64Array,
): number {
  return averageOutputs(truth, predictions, true, (errors, output) => {
    const meanSquaredError = computeWeightedMean(errors, sampleWeights);
    const variance = computeOutputVariance(truth, output, sampleWeights, errors);
    return variance > 0 ? 1 - meanSquaredError / variance : Number(meanSquaredError === 0);
  });
}

/** The root of the mean squared error. */
export function computeRootMeanSquaredError(
  truth: NumericTargets,
  predictions: EncodedPredictions,
  sampleWeights?: Float64Array,
): number {
  return averageOutputs(truth, predictions, true, (errors) => Math.sqrt(computeWeightedMean(errors, sampleWeights)));
}

/** The mean absolute error. */
export function computeMeanAbsoluteError(
  truth: NumericTargets,
  predictions: EncodedPredictions,
  sampleWeights?: Float64Array,
): number {
  return averageOutputs(truth, predictions, false, (errors) => computeWeightedMean(errors, sampleWeights));
}

/** The result of a model's `score`: accuracy or R². */
export function computeDefaultScore(
  truth: EncodedTargets,
  predictions: EncodedPredictions,
  sampleWeights?: Float64Array,
): number {
  if (isLabelRows(truth)) return computeSubsetAccuracy(truth, predictions, sampleWeights);
  return isEncodedLabels(truth)
    ? computeAccuracy(truth, predictions, sampleWeights)
    : computeR2(truth, predictions, sampleWeights);
}
