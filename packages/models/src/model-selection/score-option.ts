// The `score` option, and the summary of a score over the folds.
import { checkChoice, checkNumber } from "@knnkit/core";
import { checkSynchronous } from "@knnkit/core/internal";
import { meanAndVariance } from "@knnkit/linalg";
import {
  computeAccuracy,
  computeBalancedAccuracy,
  computeDefaultScore,
  computeF1,
  computeMacroAverage,
  computeMeanAbsoluteError,
  computeR2,
  computeRootMeanSquaredError,
  countClasses,
  type Scorer,
} from "../scoring/scorers";
import {
  decodePredictions,
  type EncodedLabels,
  type EncodedTargets,
  isEncodedLabels,
  isLabelRows,
  type NumericTargets,
} from "../targets";

/** The name of a score, or your own function of the true and the predicted targets, for which higher is better. */
export type ScoreOption =
  | "accuracy"
  | "balancedAccuracy"
  | "f1"
  | "rSquared"
  | "meanAbsoluteError"
  | "rootMeanSquaredError"
  | ((truth: never, predicted: never) => number);

/** A score in each fold. */
export interface FoldScores {
  /** One for each fold. Leave-one-out has only one, of all its predictions together. */
  readonly scores: number[];
  /** Their mean. */
  readonly mean: number;
  /** Their standard deviation, with divisor n. */
  readonly std: number;
}

const SCORERS: {
  classification: Record<string, Scorer<EncodedLabels>>;
  multiOutput: Record<string, Scorer>;
  regression: Record<string, Scorer<NumericTargets>>;
} = {
  classification: {
    accuracy: computeAccuracy,
    balancedAccuracy: computeBalancedAccuracy,
    f1: (truth, predictions) => computeMacroAverage(countClasses(truth, predictions), computeF1),
  },
  multiOutput: { accuracy: computeDefaultScore },
  regression: {
    rSquared: computeR2,
    meanAbsoluteError: computeMeanAbsoluteError,
    rootMeanSquaredError: computeRootMeanSquaredError,
  },
};

/** Validates `score` for `targets`. The scorer takes targets of their form. */
export function getScorer(score: ScoreOption | undefined, targets: EncodedTargets): Scorer {
  if (score === undefined) return computeDefaultScore;
  const scorers =
    SCORERS[isLabelRows(targets) ? "multiOutput" : isEncodedLabels(targets) ? "classification" : "regression"];
  if (typeof score !== "function") return scorers[checkChoice("score", score, Object.keys(scorers))] as Scorer;
  return (truth, predictions) => {
    const result: number = Reflect.apply(score, undefined, [
      decodePredictions(truth),
      decodePredictions(truth, predictions),
    ]);
    return checkNumber("the result of score", checkSynchronous("score", result), -Number.MAX_VALUE);
  };
}

/** Whether a lower value of `score` is better. */
export function isErrorScore(score: ScoreOption | undefined): boolean {
  return score === "meanAbsoluteError" || score === "rootMeanSquaredError";
}

/** `scores`, with their mean and standard deviation. */
export function summarizeScores(scores: number[]): FoldScores {
  const { mean, variance } = meanAndVariance({ data: Float64Array.from(scores), rows: scores.length, cols: 1 });
  return { scores, mean: mean[0], std: Math.sqrt(variance[0]) };
}
