// Fits a model's probabilities or intervals to held-out rows, and scores them. Each subset of those rows is scored with the
// calibration of the others, so that no figure comes from rows that were fitted.
import { createRandom, type Label, type Matrix } from "@knnkit/core";
import { meanAbsoluteError } from "@knnkit/models";
import { type Calibration, calibrateVotes, fitCalibration } from "@knnkit/models/internal";
import { computeMean, countValues } from "../arrays";
import { ProbabilityScorer, type SecondaryScores } from "../evaluation/scores";
import { computeHalfWidths, fitIntervalModel, type IntervalModel, supportsLevel } from "../prediction/intervals";
import { concatHeldOutRows, concatMatrices, findClassIndices, type HeldOutRows, takeHeldOutRows } from "./held-out";

/** The level whose coverage and width a summary reports. */
const REPORTED_LEVEL = 0.9;
/** Two parameters need no more votes than this, or than this many rows. */
const CALIBRATION_SAMPLE = { voteCount: 10_000, minRowCount: 200 };
/** Adjacent subsets are merged down to this many, each of which costs a fit. */
const MAX_SUBSET_COUNT = 5;

/** A calibration and its held-out scores. */
export interface CalibrationResult {
  /** Absent in regression, and if the probabilities are the fractions of the vote. */
  readonly calibration?: Calibration;
  readonly intervalModel?: IntervalModel;
  /** In classification: the class probabilities of the held-out rows. */
  readonly probabilities?: Matrix<Float64Array>;
  readonly scores: SecondaryScores;
}

/** Pairs each subset with the rows of all others. */
function pairWithOthers(
  subsets: readonly HeldOutRows[],
  extra: readonly HeldOutRows[] = [],
): [HeldOutRows, HeldOutRows][] {
  const size = Math.ceil(subsets.length / MAX_SUBSET_COUNT);
  return Array.from({ length: Math.ceil(subsets.length / size) }, (_, i) => {
    const own = concatHeldOutRows(subsets.slice(i * size, (i + 1) * size));
    const others = [...subsets.toSpliced(i * size, size), ...extra];
    return [own, others.length > 0 ? concatHeldOutRows(others) : own];
  });
}

/** Calibrates the votes of `subsets`, unless `isCalibrated` is false. With `isBalanced`, every class counts equally. */
export function calibrateProbabilities(
  subsets: readonly HeldOutRows[],
  classes: readonly Label[],
  { isCalibrated, isBalanced }: { isCalibrated: boolean; isBalanced: boolean },
): CalibrationResult {
  function fit(rows: HeldOutRows): Calibration {
    const sampleSize = Math.max(
      CALIBRATION_SAMPLE.minRowCount,
      Math.ceil(CALIBRATION_SAMPLE.voteCount / classes.length),
    );
    const { votes, actual } = takeHeldOutRows(rows, createRandom().sample(rows.actual.length, sampleSize));
    const classSizes = countValues(actual);
    const weights = isBalanced ? actual.map((label) => 1 / (classSizes.get(label) as number)) : undefined;
    return fitCalibration(votes, findClassIndices(classes, actual), weights);
  }
  const allRows = concatHeldOutRows(subsets);
  const probabilities = isCalibrated
    ? concatMatrices(pairWithOthers(subsets).map(([own, others]) => calibrateVotes(own.votes, fit(others))))
    : allRows.votes;
  const scorer = new ProbabilityScorer(classes);
  scorer.addRows(allRows.actual, probabilities);
  return { calibration: isCalibrated ? fit(allRows) : undefined, probabilities, scores: scorer.computeScores() };
}

function computeErrors({ actual, predicted }: HeldOutRows): Float64Array {
  return Float64Array.from(actual, (target, row) => Math.abs((target as number) - (predicted[row] as number)));
}

/** Fits intervals to the scored `subsets` and to the `extra` held-out rows. */
export function calibrateIntervals(subsets: readonly HeldOutRows[], extra: readonly HeldOutRows[]): CalibrationResult {
  const fit = (rows: HeldOutRows): IntervalModel => fitIntervalModel(computeErrors(rows), rows);
  const scoredRows = concatHeldOutRows(subsets);
  const result = {
    intervalModel: fit(concatHeldOutRows([scoredRows, ...extra])),
    scores: { meanAbsoluteError: meanAbsoluteError(scoredRows.actual as number[], scoredRows.predicted as number[]) },
  };
  const fitted = pairWithOthers(subsets, extra).map(([own, others]) => ({ own, model: fit(others) }));
  if (!fitted.every(({ model }) => supportsLevel(model, REPORTED_LEVEL))) return result;
  const halfWidths = Float64Array.from(
    fitted.flatMap(({ own, model }) => [...computeHalfWidths(model, own, REPORTED_LEVEL)]),
  );
  const coverage = computeMean(computeErrors(scoredRows).map((error, row) => Number(error <= halfWidths[row])));
  const interval = { level: REPORTED_LEVEL, coverage, meanWidth: 2 * computeMean(halfWidths) };
  return { ...result, scores: { ...result.scores, interval } };
}
