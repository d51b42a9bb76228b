// Predicts each row with a model that was not fitted on it.

import type { Label, Predictor, TargetInput } from "@knnkit/core";
import { toMatrix } from "@knnkit/core";
import { createRangeError } from "@knnkit/core/internal";
import { runSearch } from "../neighbors/search-driver";
import { fitSteps } from "../pipeline/fit-steps";
import type { PredictionsOf } from "../pipeline/pipeline";
import { splitSteps, transformQueries } from "../pipeline/steps";
import { encodeRowsJointly } from "../scoring/label-rows";
import { encodeJointly } from "../scoring/scores";
import {
  allocatePredictions,
  decodePredictions,
  type EncodedPredictions,
  type EncodedTargets,
  encodeClasses,
  isEncodedLabels,
  isLabelRows,
  isTargetMatrix,
  toNumericTargets,
} from "../targets";
import { indexTrainingData } from "../voting/fitted-state";
import { countRemainingRows, type LeaveOneOutRows, visitLeaveOneOut } from "../voting/leave-one-out";
import { resolveK, type VotingOptions } from "../voting/options";
import type { NeighborhoodConsumer } from "../voting/predict";
import { VoteCounter } from "../voting/vote-counter";
import {
  type CrossValidateOptions,
  type CrossValidationContext,
  type CrossValidationOptions,
  canShareIndex,
  createContext,
  type InputOf,
  iterateFolds,
  takeSubset,
  withOriginalRowIndices,
} from "./context";
import { type FoldScores, getScorer, summarizeScores } from "./score-option";

/** Refits the steps in each fold, and yields its held-out rows with their targets and predictions. */
function* predictFolds(
  context: CrossValidationContext,
): Generator<{ rows: Uint32Array; truth: EncodedTargets; predicted: TargetInput }> {
  for (const fold of iterateFolds(context)) {
    const [train, test] = [takeSubset(context, fold.train), takeSubset(context, fold.test)];
    const { transformers, finalStep } = withOriginalRowIndices(fold.train, () =>
      fitSteps(
        { transformers: context.transformers, finalStep: context.model },
        train.input,
        decodePredictions(train.targets),
        { sampleWeights: train.sampleWeights },
      ),
    );
    const predicted = withOriginalRowIndices(fold.test, () =>
      finalStep.predict(transformQueries(transformers, test.input)),
    );
    yield { rows: fold.test, truth: test.targets, predicted: predicted as TargetInput };
  }
}

/** The leave-one-out predictions from one index. They equal those from refitting. */
function predictFromSharedIndex(
  context: CrossValidationContext,
  options: VotingOptions,
  k: number | "sqrt" | undefined,
): TargetInput {
  const { targets, sampleWeights, rowCount, onProgress } = context;
  const rows = context.leaveOneOutRows as LeaveOneOutRows;
  // A k that follows the training row count depends on how many rows are held out.
  const ks = countRemainingRows(rows, sampleWeights).map((remainingCount) => resolveK(k, remainingCount));
  const state = indexTrainingData(
    { rows: rows.rows, targets, sampleWeights },
    options,
    ks.reduce((a, b) => Math.max(a, b)),
    rows,
  );
  const predictions = allocatePredictions(targets, rowCount);
  const consumer: NeighborhoodConsumer = (neighborhood) => {
    const counter = new VoteCounter(neighborhood, options);
    return (row) => {
      counter.start(row);
      counter.count(ks[row]);
      counter.writePrediction(predictions, row);
    };
  };
  runSearch((pacing) => visitLeaveOneOut(state, rows, consumer, pacing, onProgress));
  return decodePredictions(targets, predictions);
}

function predictAllRows(context: CrossValidationContext): TargetInput {
  const { targets, rowCount, knnOptions } = context;
  if (knnOptions && knnOptions.k !== "auto" && canShareIndex(context, knnOptions))
    return predictFromSharedIndex(context, knnOptions, knnOptions.k);
  if ("labels" in targets) {
    const labels = new Array<Label>(rowCount);
    for (const { rows, predicted } of predictFolds(context))
      for (let i = 0; i < rows.length; i++) labels[rows[i]] = (predicted as Label[])[i];
    return labels;
  }
  const outputCount = targets.cols;
  const predictions = new Float64Array(rowCount * outputCount);
  for (const { rows, predicted } of predictFolds(context)) {
    const values = isTargetMatrix(predicted)
      ? toMatrix(predicted, { allowNaN: true }).data
      : (predicted as ArrayLike<number>);
    for (let i = 0; i < rows.length; i++) {
      for (let output = 0; output < outputCount; output++)
        predictions[rows[i] * outputCount + output] = values[i * outputCount + output];
    }
  }
  return decodePredictions(targets, predictions);
}

/** Encodes predictions in the form of the truth. They may have a label that it lacks, such as a fallback. */
function encodePredictions(truth: EncodedTargets, predicted: TargetInput): [EncodedTargets, EncodedPredictions] {
  if (isLabelRows(truth)) return encodeRowsJointly(truth, predicted);
  if (!isEncodedLabels(truth)) return [truth, toNumericTargets(predicted, truth.rows, "predictions").data];
  return encodeJointly(truth, encodeClasses(predicted as Label[], truth.codes.length, "predictions"));
}

/** Scores a model on held-out rows. A copy of it, and of every step of a pipeline, is fitted in each fold. */
export function crossValidate<M extends Predictor>(
  model: M,
  input: InputOf<M>,
  targets: TargetInput,
  options: CrossValidateOptions = {},
): FoldScores {
  const context = createContext("crossValidate", [splitSteps([model]), input, targets], options, ["score"]);
  const scorer = getScorer(options.score, context.targets);
  if (context.isLeaveOneOut)
    return summarizeScores([scorer(...encodePredictions(context.targets, predictAllRows(context)))]);
  return summarizeScores(
    Array.from(predictFolds(context), ({ rows, truth, predicted }) =>
      scorer(...withOriginalRowIndices(rows, () => encodePredictions(truth, predicted))),
    ),
  );
}

/** Each row's prediction from the fold that held it out, in the order of the rows. */
export function crossPredict<M extends Predictor, Given extends TargetInput>(
  model: M,
  input: InputOf<M>,
  targets: Given,
  options: CrossValidationOptions = {},
): PredictionsOf<M, Given> {
  const context = createContext("crossPredict", [splitSteps([model]), input, targets], options, []);
  if (!("foldCount" in context.folds)) {
    const heldOutCounts = new Uint32Array(context.rowCount);
    for (const { test } of context.folds) for (const row of test) heldOutCounts[row]++;
    const row = heldOutCounts.findIndex((count) => count !== 1);
    if (row >= 0)
      throw createRangeError(
        "invalid-folds",
        `folds must hold out each row once; row ${row} is held out ${heldOutCounts[row]} times`,
        { parameter: "folds", row },
      );
  }
  return predictAllRows(context) as PredictionsOf<M, Given>;
}
