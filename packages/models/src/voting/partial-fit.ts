// Appends rows to a fitted voting model, in amortized constant time for each.
//
// The arrays of a state are views with spare capacity behind them, and what a view holds never changes. New classes get
// the next codes. So a failed call changes nothing, and a prediction in progress keeps the rows that it started with.
import { allocateLike, type Label } from "@knnkit/core";
import { isRefitDue } from "../refit-policy";
import {
  checkSameOutputs,
  countActiveRows,
  type EncodedLabels,
  type EncodedTargets,
  isEncodedLabels,
  isLabelRows,
  type NumericTargets,
} from "../targets";
import { type FittedKnnState, fitKnnState, resolveStreamingK, type TrainingData } from "./fitted-state";
import type { VotingOptions } from "./options";

/** The lists of labels that `appendLabels` may extend, with the code of each label. */
const codesByLabelList = /* @__PURE__ */ new WeakMap<readonly Label[], Map<Label, number>>();

function appendValues<Values extends Uint32Array | Float64Array>(
  values: Values,
  addedValues: ArrayLike<number>,
): Values {
  const length = values.length + addedValues.length;
  let storage = new (values.constructor as Uint32ArrayConstructor)(values.buffer as ArrayBuffer) as Values;
  if (storage.length < length) {
    storage = allocateLike(values, Math.max(length, 2 * values.length));
    storage.set(values);
  }
  storage.set(addedValues, values.length);
  return storage.subarray(0, length) as Values;
}

/** Adds the new ones of `addedLabels` to the end of `labels`, in place if this function returned `labels` before. */
export function appendLabels(labels: readonly Label[], addedLabels: readonly Label[]): EncodedLabels {
  const knownCodes = codesByLabelList.get(labels);
  const allLabels = knownCodes ? (labels as Label[]) : [...labels];
  const codeByLabel = knownCodes ?? new Map(labels.map((label, code) => [label, code]));
  codesByLabelList.set(allLabels, codeByLabel);
  for (const label of addedLabels) if (!codeByLabel.has(label)) codeByLabel.set(label, allLabels.push(label) - 1);
  return { labels: allLabels, codes: Uint32Array.from(addedLabels, (label) => codeByLabel.get(label) as number) };
}

function appendTargets(targets: EncodedTargets, added: EncodedTargets): EncodedTargets {
  if (isLabelRows(targets) && isLabelRows(added)) {
    const { labels, codes } = appendLabels(targets.labels, added.labels);
    const data = appendValues(
      targets.data,
      added.data.map((code) => codes[code]),
    );
    return { ...targets, labels, data, rows: targets.rows + added.rows };
  }
  if (!isEncodedLabels(targets)) {
    const { data, rows } = added as NumericTargets;
    return { ...targets, data: appendValues(targets.data, data), rows: targets.rows + rows };
  }
  const { labels: addedLabels, codes: addedCodes } = added as EncodedLabels;
  const { labels, codes } = appendLabels(targets.labels, addedLabels);
  return {
    labels,
    codes: appendValues(
      targets.codes,
      addedCodes.map((code) => codes[code]),
    ),
  };
}

/** The state with the rows of `added`, which must have the form and width of the index. */
export function appendTrainingData(state: FittedKnnState, added: TrainingData, options: VotingOptions): FittedKnnState {
  const { points, trainingSet } = state;
  const addedRowCount = added.rows.rows;
  if (addedRowCount === 0) return state;
  checkSameOutputs(trainingSet.targets, added.targets);
  // The last step that can fail.
  points.append(added.rows, added.sampleWeights);
  const createOnes = (count: number): Float64Array => new Float64Array(count).fill(1);
  const sampleWeights =
    (added.sampleWeights ?? trainingSet.sampleWeights) &&
    appendValues(
      trainingSet.sampleWeights ?? createOnes(trainingSet.rowCount),
      added.sampleWeights ?? createOnes(addedRowCount),
    );
  const extended = trainingSet.extend(
    appendTargets(trainingSet.targets, added.targets),
    sampleWeights,
    countActiveRows(added.sampleWeights, addedRowCount),
  );
  return { ...state, trainingSet: extended, k: resolveStreamingK(options, extended.activeRowCount, state.k) };
}

/** `state`, or a new fit on all its rows if the k of "auto" or the covariance of "mahalanobis" is out of date. */
export function refitIfDue(state: FittedKnnState, options: VotingOptions): FittedKnnState {
  const { points, trainingSet, fittedRowCount, isKExternal } = state;
  const hasEstimates = options.metric === "mahalanobis" || (options.k === "auto" && !isKExternal);
  if (!hasEstimates || !isRefitDue(trainingSet.rowCount, fittedRowCount)) return state;
  const data = { rows: points.readRows(), targets: trainingSet.targets, sampleWeights: trainingSet.sampleWeights };
  return fitKnnState(data, options, { isStreaming: true, selectedK: isKExternal ? state.k : undefined });
}
