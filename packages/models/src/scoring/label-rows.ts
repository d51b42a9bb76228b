// Scores of several labels a row.
import type { TargetInput } from "@knnkit/core";
import {
  checkSameOutputs,
  type EncodedLabelRows,
  type EncodedPredictions,
  encodeAnyTargets,
  encodeClasses,
} from "../targets";

/** The subset accuracy: the fraction of the rows whose labels are all correct. */
export function computeSubsetAccuracy(
  { data, rows, cols }: EncodedLabelRows,
  predictions: EncodedPredictions,
  sampleWeights?: Float64Array,
): number {
  let [correctWeight, totalWeight] = [0, 0];
  for (let row = 0; row < rows; row++) {
    const weight = sampleWeights ? sampleWeights[row] : 1;
    let i = row * cols;
    while (i < (row + 1) * cols && data[i] === predictions[i]) i++;
    if (i === (row + 1) * cols) correctWeight += weight;
    totalWeight += weight;
  }
  return correctWeight / totalWeight;
}

/** Validates `predicted`, and encodes it and `truth` with the labels that occur in either. */
export function encodeRowsJointly(truth: EncodedLabelRows, predicted: TargetInput): [EncodedLabelRows, Float64Array] {
  const predictions = encodeAnyTargets("classification", predicted, truth.rows) as EncodedLabelRows;
  checkSameOutputs(truth, predictions);
  const allLabels = [...truth.labels, ...predictions.labels];
  const { labels, codes } = encodeClasses(allLabels, allLabels.length);
  return [
    { ...truth, labels, data: truth.data.map((code) => codes[code]) },
    predictions.data.map((code) => codes[truth.labels.length + code]),
  ];
}
