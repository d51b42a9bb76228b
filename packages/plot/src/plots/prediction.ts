import { checkVector } from "@knnkit/core";
import * as Plot from "@observablehq/plot";
import { AXIS_MARGINS, computeMarginLeft, createLinearAxis, REFERENCE_LINE_STYLE } from "../render/axes";
import { classColor } from "../render/colors";
import { sampleRowIndices } from "../render/sampling";
import { type PictureOptions, renderSvg, resolveWidth } from "../render/svg";

/** Returns predicted against actual values as SVG. Above 2,000 rows, a sample is drawn. */
export function predictionPlot(
  actual: ArrayLike<number>,
  predicted: ArrayLike<number>,
  options: PictureOptions = {},
): string {
  const width = resolveWidth("predictionPlot", options);
  checkVector("actual", actual);
  checkVector("predicted", predicted, actual.length);
  const points = sampleRowIndices(actual.length).map((row) => [actual[row], predicted[row]]);
  const domain = [Math.min(...points.flat()), Math.max(...points.flat())];
  return renderSvg("Predicted against actual values", {
    ...AXIS_MARGINS,
    marginLeft: computeMarginLeft(domain),
    marginRight: 24,
    width,
    height: 0.85 * width,
    x: { ...createLinearAxis("actual value", domain), nice: true, grid: true },
    y: { ...createLinearAxis("predicted value", domain), nice: true, grid: true },
    marks: [
      Plot.line([0, 1], { x: domain, y: domain, ...REFERENCE_LINE_STYLE }),
      Plot.dot(points, { r: 2.5, fill: classColor(0), fillOpacity: points.length > 500 ? 0.3 : 0.6 }),
    ],
  });
}
