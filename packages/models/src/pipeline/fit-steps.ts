// Fits the steps of a pipeline, and selects the k of "auto" without the bias that a supervised step would cause.
import { type FitOptions, isSparse, type Points, type TargetInput, type Task, toMatrix, toSparse } from "@knnkit/core";
import { checkSynchronous, getCanonicalOrder, getRowCount, type RowCollection } from "@knnkit/core/internal";
import { takeSubset, withOriginalRowIndices } from "../model-selection/context";
import { type SelectKOptions, selectBestK } from "../model-selection/select-k";
import type { Rows } from "../neighbors/rows";
import {
  countActiveRows,
  decodePredictions,
  type Estimates,
  encodeAnyTargets,
  isEncodedLabels,
  validateSampleWeights,
} from "../targets";
import type { VotingOptions } from "../voting/options";
import { VotingModel } from "../voting/voting-model";
import { copyStep, type FinalStep, type FlatSteps, fitTransformers, type TransformerStep } from "./steps";

/** With fewer active rows, folds are too small to fit a supervised step on, and k is 1. */
const MIN_SELECTION_ROW_COUNT = 10;

/** The options of `fitSteps`. */
export interface FitStepsOptions extends FitOptions {
  /** The task that transformers are told. Default: that of the last step. */
  readonly task?: Task;
  /** See `FitMode`. */
  readonly isStreaming?: boolean;
}

function toRowCollection(input: unknown): RowCollection {
  if (Array.isArray(input)) return input;
  return isSparse(input) ? toSparse(input) : toMatrix(input as Points, { allowNaN: true });
}

/** The k with the best cross-validated score when `transformers` are refitted in each fold. */
function selectUnbiasedK(
  transformers: readonly TransformerStep[],
  model: FinalStep & VotingModel<VotingOptions, Estimates>,
  input: RowCollection,
  givenTargets: TargetInput,
  options: FitOptions,
): number {
  const rowCount = getRowCount(input);
  const targets = encodeAnyTargets(model.task, givenTargets, rowCount);
  const sampleWeights = validateSampleWeights(options.sampleWeights, rowCount);
  if (countActiveRows(sampleWeights, rowCount) < MIN_SELECTION_ROW_COUNT) return 1;
  const toColumn = (data: Uint32Array | Float64Array): RowCollection => ({ data, rows: rowCount, cols: 1 });
  // Folds are drawn by position, so the rows are first put in an order that depends on their content alone.
  const order = getCanonicalOrder(
    input,
    isEncodedLabels(targets) ? toColumn(targets.codes) : targets,
    ...(sampleWeights ? [toColumn(sampleWeights)] : []),
  ).filter((row) => sampleWeights?.[row] !== 0);
  const data = takeSubset({ input, targets, sampleWeights }, order);
  const { weights = "uniform", classWeights } = model.options;
  const score = classWeights === "balanced" && isEncodedLabels(targets) ? "balancedAccuracy" : undefined;
  const selectOptions: SelectKOptions = { weights, score, sampleWeights: data.sampleWeights };
  return withOriginalRowIndices(order, () =>
    selectBestK({ transformers, finalStep: model }, data.input, decodePredictions(data.targets), selectOptions),
  );
}

/** Fits copies of `steps`. */
export function fitSteps<Final extends FinalStep>(
  steps: FlatSteps<Final>,
  input: unknown,
  targets: TargetInput | undefined,
  options: FitStepsOptions,
): FlatSteps<Final> {
  const finalStep = copyStep(steps.finalStep);
  const { sampleWeights, task = finalStep.task, isStreaming = false } = options;
  // An unsupervised step reveals no target, so those before the first supervised one are fitted once.
  const supervisedIndex = steps.transformers.findIndex(({ isSupervised = true }) => isSupervised);
  const splitIndex = supervisedIndex < 0 ? steps.transformers.length : supervisedIndex;
  const head = fitTransformers(steps.transformers.slice(0, splitIndex), input, targets, task);
  const tail = fitTransformers(steps.transformers.slice(splitIndex), head.output, targets, task);
  if (finalStep instanceof VotingModel) {
    const needsSelection = finalStep.options.k === "auto" && supervisedIndex >= 0;
    const selectedK = needsSelection
      ? selectUnbiasedK(
          steps.transformers.slice(splitIndex),
          finalStep,
          toRowCollection(head.output),
          targets as TargetInput,
          options,
        )
      : undefined;
    finalStep.fitState(tail.output as Rows, targets as TargetInput, { sampleWeights }, { isStreaming, selectedK });
  } else {
    const fitOptions: [Parameters<FinalStep["fit"]>[2]] | [] =
      sampleWeights !== undefined ? [{ sampleWeights }] : finalStep.wantsTask ? [{ task }] : [];
    checkSynchronous("a step's fit", finalStep.fit(tail.output, targets, ...fitOptions));
  }
  return { transformers: [...head.transformers, ...tail.transformers], finalStep };
}
