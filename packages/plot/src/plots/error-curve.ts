import { checkInteger, checkVector } from "@knnkit/core";
import * as Plot from "@observablehq/plot";
import { REFERENCE_LINE_STYLE } from "../render/axes";
import { TEXT_COLOR } from "../render/colors";
import { createLineChart } from "../render/line-chart";
import { type PictureOptions, renderSvg, resolveWidth } from "../render/svg";

/** Scores against k, such as an element of `selectK`'s `curves`. */
export interface ScoresByK {
  /** The values of k, in ascending order. */
  readonly k: ArrayLike<number>;
  /** The score on held-out rows at each k. */
  readonly validation: ArrayLike<number>;
  /** The score on the training rows at each k. */
  readonly training?: ArrayLike<number>;
  /** The name of the score in the axis title, such as "accuracy" or "R²". Default: "score". */
  readonly scoreName?: string;
  /** Whether lower scores are better, as for log loss. They are then plotted as they are. Default: false. */
  readonly isLoss?: boolean;
}

/** The options of `errorCurvePlot`. */
export interface ErrorCurveOptions extends PictureOptions {
  /** The k to mark with a dashed line. Default: the first with the lowest validation error. */
  readonly chosen?: number;
  /** The height in pixels. Default: about three quarters of the width. */
  readonly height?: number;
}

/** Returns the name of the error that `errorCurvePlot` draws for `curve`. */
export function getErrorName({ scoreName = "score", isLoss }: ScoresByK): string {
  return isLoss ? scoreName : `1 − ${scoreName}`;
}

/** Returns the training and validation error (1 − score) against k as SVG. */
export function errorCurvePlot(curve: ScoresByK, options: ErrorCurveOptions = {}): string {
  const width = resolveWidth("errorCurvePlot", options, ["chosen", "height"]);
  checkVector("k", curve?.k);
  const xs = Array.from(curve.k);
  const names = curve.training ? (["validation", "training"] as const) : (["validation"] as const);
  const seriesList = names.map((name) => {
    const scores = curve[name] as ArrayLike<number>;
    checkVector(name, scores, xs.length);
    return { name, xs, ys: Array.from(scores, (score) => (curve.isLoss ? score : 1 - score)) };
  });
  const errors = seriesList[0].ys;
  const chosenK = checkInteger("chosen", options.chosen ?? xs[errors.indexOf(Math.min(...errors))], 1);
  // The label extends towards the center, so that the edge of the plot never clips it.
  const isInLeftHalf = chosenK < (xs[0] + xs[xs.length - 1]) / 2;
  const chart = createLineChart(seriesList, {
    width,
    x: { label: "k (number of neighbors)", ticks: Math.min(xs[xs.length - 1] - xs[0], 6) || xs, tickFormat: "d" },
    y: { label: getErrorName(curve), zero: true },
    marks: [
      Plot.ruleX([chosenK], REFERENCE_LINE_STYLE),
      Plot.textX([chosenK], {
        text: [`k = ${chosenK}`],
        frameAnchor: "bottom",
        textAnchor: isInLeftHalf ? "start" : "end",
        dx: isInLeftHalf ? 5 : -5,
        dy: -5,
        fill: TEXT_COLOR,
        stroke: "white",
        strokeWidth: 4,
      }),
    ],
  });
  const height = checkInteger("height", options.height ?? chart.height, 120, 4000);
  return renderSvg("Error against k", { ...chart, height });
}
