// Plots that evaluate predicted probabilities.
import { checkInteger, checkNumber, checkVector, type Label } from "@knnkit/core";
import * as Plot from "@observablehq/plot";
import { REFERENCE_LINE_STYLE } from "../render/axes";
import { classColor } from "../render/colors";
import { createLineChart, type Series } from "../render/line-chart";
import { type PictureOptions, renderSvg, resolveWidth } from "../render/svg";

const BIN_RADIUS_RANGE = [2, 10];

/** The receiver operating characteristic (ROC) curve of one class against all others. */
export interface RocCurve {
  /** The positive class. */
  readonly label: Label;
  /** The false positive rate at each threshold, in ascending order. */
  readonly falsePositiveRates: ArrayLike<number>;
  /** The true positive rate at each threshold. */
  readonly truePositiveRates: ArrayLike<number>;
}

/** Observed frequencies against predicted probabilities. Each array has one element for each non-empty bin. */
export interface CalibrationCurve {
  /** The class whose probability is binned. Default: the predicted class of each row. */
  readonly label?: Label;
  /** The mean predicted probability in each bin, in ascending order. */
  readonly meanProbabilities: ArrayLike<number>;
  /** The fraction of each bin's rows that belong to the class. */
  readonly observedFrequencies: ArrayLike<number>;
  /** The number of rows in each bin, which determines the area of its dot. */
  readonly rowCounts?: ArrayLike<number>;
}

function validateFractions(parameter: string, values: ArrayLike<number>, length?: number): number[] {
  checkVector(parameter, values, length);
  return Array.from(values, (value, row) => checkNumber({ parameter, row }, value, 0, 1));
}

/** Creates a line chart on the unit square, with a dashed diagonal. */
function createUnitChart(
  seriesList: readonly Series[],
  [xTitle, yTitle]: readonly [string, string],
  width: number,
  marks: Plot.Markish = null,
): Plot.PlotOptions {
  const axis = { domain: [0, 1], ticks: 5, grid: true };
  return createLineChart(seriesList, {
    width,
    x: { ...axis, label: xTitle },
    y: { ...axis, label: yTitle },
    marker: "none",
    marks: [Plot.link([0], { x1: 0, y1: 0, x2: 1, y2: 1, ...REFERENCE_LINE_STYLE }), marks],
  });
}

/** Returns ROC curves as SVG. The dashed diagonal is the curve of random predictions. */
export function rocPlot(curves: readonly RocCurve[], options: PictureOptions = {}): string {
  const width = resolveWidth("rocPlot", options);
  checkInteger("curves.length", curves?.length, 1);
  const seriesList = curves.map((curve) => {
    const xs = validateFractions("falsePositiveRates", curve?.falsePositiveRates);
    return {
      name: String(curve.label),
      xs,
      ys: validateFractions("truePositiveRates", curve.truePositiveRates, xs.length),
    };
  });
  return renderSvg("ROC curve", createUnitChart(seriesList, ["false positive rate", "true positive rate"], width));
}

/** Returns a calibration curve (reliability diagram) as SVG. Calibrated probabilities lie on the dashed diagonal. */
export function calibrationPlot(curve: CalibrationCurve, options: PictureOptions = {}): string {
  const width = resolveWidth("calibrationPlot", options);
  const xs = validateFractions("meanProbabilities", curve?.meanProbabilities);
  const ys = validateFractions("observedFrequencies", curve.observedFrequencies, xs.length);
  const { label = "predicted class", rowCounts } = curve;
  if (rowCounts !== undefined) checkVector("rowCounts", rowCounts, xs.length);
  const dots = Plot.dot(xs, { x: xs, y: ys, r: rowCounts ? Array.from(rowCounts) : 3, fill: classColor(0) });
  const axisTitles = ["mean predicted probability", "observed frequency"] as const;
  const chart = createUnitChart([{ name: String(label), xs, ys }], axisTitles, width, dots);
  return renderSvg("Calibration curve", { ...chart, r: { range: BIN_RADIUS_RANGE } });
}
