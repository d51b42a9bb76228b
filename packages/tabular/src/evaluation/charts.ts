// The data of the report's ROC and calibration plots, from the held-out probabilities.
import type { Label, Matrix } from "@knnkit/core";
import { rocCurve } from "@knnkit/models";
import { findMaxColumns } from "@knnkit/models/internal";
import { computeMean } from "../arrays";

const MAX_CURVE_POINT_COUNT = 200;
/** More curves than this cannot be told apart. */
const MAX_CURVE_COUNT = 10;
const BIN_COUNT = 10;

/** The plots of class probabilities, in the form that `reportHtml` takes. */
export interface ProbabilityCharts {
  readonly roc?: { label: Label; falsePositiveRates: number[]; truePositiveRates: number[] }[];
  readonly calibration: {
    label?: Label;
    meanProbabilities: number[];
    observedFrequencies: number[];
    rowCounts: number[];
  };
}

/** Keeps evenly spaced points, with the first and the last. */
function thinCurve(values: number[]): number[] {
  const step = Math.ceil(values.length / MAX_CURVE_POINT_COUNT);
  return values.filter((_, i) => i % step === 0 || i === values.length - 1);
}

/** Computes the plots. `probabilities` has a row for each of `actual`, and a column for each of `classes`. */
export function computeProbabilityCharts(
  actual: readonly Label[],
  probabilities: Matrix,
  classes: readonly Label[],
): ProbabilityCharts {
  const { data, cols } = probabilities;
  const isBinary = cols === 2;
  const presentClasses = new Set(actual);
  const roc = (cols > MAX_CURVE_COUNT || presentClasses.size < 2 ? [] : classes).flatMap((label, column) => {
    if (!presentClasses.has(label) || (isBinary && column === 0)) return [];
    const curve = rocCurve(
      actual,
      actual.map((_, row) => data[row * cols + column]),
      { positive: label },
    );
    return {
      label,
      falsePositiveRates: thinCurve(curve.falsePositiveRates),
      truePositiveRates: thinCurve(curve.truePositiveRates),
    };
  });
  const rows = Array.from(findMaxColumns(probabilities), (maxColumn, row) => {
    const column = isBinary ? 1 : maxColumn;
    return { probability: Math.min(1, data[row * cols + column]), outcome: Number(actual[row] === classes[column]) };
  }).sort((a, b) => a.probability - b.probability);
  const bins = [
    ...Map.groupBy(rows, ({ probability }) => Math.min(BIN_COUNT - 1, Math.floor(BIN_COUNT * probability))).values(),
  ];
  return {
    roc: roc.length > 0 ? roc : undefined,
    calibration: {
      label: isBinary ? classes[1] : undefined,
      meanProbabilities: bins.map((bin) => computeMean(Float64Array.from(bin, ({ probability }) => probability))),
      observedFrequencies: bins.map((bin) => computeMean(Float64Array.from(bin, ({ outcome }) => outcome))),
      rowCounts: bins.map((bin) => bin.length),
    },
  };
}
