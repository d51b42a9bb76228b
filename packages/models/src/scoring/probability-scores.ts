// Scores of the predicted probability of one class against all others.
import { checkNumber, checkOptions, type Label } from "@knnkit/core";
import { checkLabel, createRangeError, formatValue } from "@knnkit/core/internal";
import { createRange } from "../neighbors/rows";
import { encodeClasses, toNumericTargets, validateSampleWeights } from "../targets";
import { computeWeightedMean } from "./scorers";
import type { ScoreOptions } from "./scores";

/** The options of `rocAuc`, `rocCurve`, `averagePrecision` and `brierScore`. */
export interface BinaryScoreOptions<L extends Label = Label> extends ScoreOptions {
  /** The class that the scores are for. Default: the later of the two classes of `truth`, in ascending order. */
  readonly positive?: L;
}

/** A receiver operating characteristic, from (0, 0) to (1, 1), with a point for each distinct score. */
export interface RocCurve {
  /** The fraction of the negative rows whose score is at least the threshold. */
  readonly falsePositiveRates: number[];
  /** The same fraction of the positive rows. */
  readonly truePositiveRates: number[];
  /** The thresholds, descending from Infinity. */
  readonly thresholds: number[];
}

interface BinaryRows {
  /** 1 for a row of the positive class, and otherwise 0. */
  readonly outcomes: Uint32Array;
  readonly scores: Float64Array;
  readonly sampleWeights: Float64Array | undefined;
}

function validateRows(
  owner: string,
  truth: ArrayLike<Label>,
  scores: ArrayLike<number>,
  options: BinaryScoreOptions,
  parameter = "scores",
): BinaryRows {
  checkOptions(owner, options, ["positive", "sampleWeights"]);
  const { labels, codes } = encodeClasses(truth, truth?.length, "truth");
  if (codes.length === 0) throw createRangeError("empty-input", "truth must not be empty", { parameter: "truth" });
  const { positive = labels.length === 2 ? labels[1] : undefined } = options;
  if (positive === undefined) {
    const message = `${owner} needs the option positive unless truth has 2 classes; it has ${labels.length}`;
    throw createRangeError("missing-option", message, { parameter: "positive" });
  }
  checkLabel("positive", positive);
  if (!labels.includes(positive) && (labels.length > 1 || typeof positive !== typeof labels[0])) {
    const message = `positive must be a class of truth, such as ${formatValue(labels[0])}; got ${formatValue(positive)}`;
    throw createRangeError("out-of-range", message, { parameter: "positive" });
  }
  return {
    outcomes: codes.map((code) => Number(labels[code] === positive)),
    scores: toNumericTargets(Array.from(scores ?? []), codes.length, parameter).data,
    sampleWeights: validateSampleWeights(options.sampleWeights, codes.length),
  };
}

/** The total weights of the negative and of the positive rows at or above each distinct score. */
function countByThreshold({ outcomes, scores, sampleWeights }: BinaryRows): {
  counts: [negatives: number[], positives: number[]];
  thresholds: number[];
} {
  const counts: [number[], number[]] = [[0], [0]];
  const thresholds = [Infinity];
  for (const row of createRange(0, scores.length).sort((a, b) => scores[b] - scores[a])) {
    if (sampleWeights?.[row] === 0) continue;
    if (scores[row] !== thresholds.at(-1)) {
      thresholds.push(scores[row]);
      for (const totals of counts) totals.push(totals[totals.length - 1]);
    }
    counts[outcomes[row]][thresholds.length - 1] += sampleWeights?.[row] ?? 1;
  }
  return { counts, thresholds };
}

function toRates(counts: number[], className: string): number[] {
  const total = counts[counts.length - 1];
  if (total > 0) return counts.map((count) => count / total);
  throw createRangeError("out-of-range", `truth must have a ${className} row; it has none`, { parameter: "truth" });
}

function computeRocCurve(rows: BinaryRows): RocCurve {
  const { counts, thresholds } = countByThreshold(rows);
  return {
    falsePositiveRates: toRates(counts[0], "negative"),
    truePositiveRates: toRates(counts[1], "positive"),
    thresholds,
  };
}

/** The false and the true positive rate at each threshold on `scores`, which are higher for the positive class. */
export function rocCurve<L extends Label>(
  truth: ArrayLike<L>,
  scores: ArrayLike<number>,
  options: BinaryScoreOptions<L> = {},
): RocCurve {
  return computeRocCurve(validateRows("rocCurve", truth, scores, options));
}

/** The area under the ROC curve: the probability that a positive row has a higher score than a negative one. */
export function rocAuc<L extends Label>(
  truth: ArrayLike<L>,
  scores: ArrayLike<number>,
  options: BinaryScoreOptions<L> = {},
): number {
  const { falsePositiveRates: x, truePositiveRates: y } = computeRocCurve(
    validateRows("rocAuc", truth, scores, options),
  );
  let area = 0;
  for (let i = 1; i < x.length; i++) area += ((x[i] - x[i - 1]) * (y[i] + y[i - 1])) / 2;
  return area;
}

/** The mean of the precision at each threshold on `scores`, weighted by the increase in recall there. */
export function averagePrecision<L extends Label>(
  truth: ArrayLike<L>,
  scores: ArrayLike<number>,
  options: BinaryScoreOptions<L> = {},
): number {
  const [negatives, positives] = countByThreshold(validateRows("averagePrecision", truth, scores, options)).counts;
  const recalls = toRates(positives, "positive");
  let sum = 0;
  for (let i = 1; i < recalls.length; i++)
    sum += ((recalls[i] - recalls[i - 1]) * positives[i]) / (positives[i] + negatives[i]);
  return sum;
}

/** The mean squared difference between the probability of the positive class and its outcome, 1 or 0. */
export function brierScore<L extends Label>(
  truth: ArrayLike<L>,
  probabilities: ArrayLike<number>,
  options: BinaryScoreOptions<L> = {},
): number {
  const parameter = "probabilities";
  const { outcomes, scores, sampleWeights } = validateRows("brierScore", truth, probabilities, options, parameter);
  const row = scores.findIndex((probability) => probability < 0 || probability > 1);
  if (row >= 0) checkNumber({ parameter, row }, scores[row], 0, 1);
  return computeWeightedMean(
    scores.map((probability, i) => (probability - outcomes[i]) ** 2),
    sampleWeights,
  );
}
