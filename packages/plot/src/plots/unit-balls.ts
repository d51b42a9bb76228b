// Plots of the points that a metric puts at equal distance from a center.
import { checkInteger, checkNumber, type Points } from "@knnkit/core";
import { meanAndVariance } from "@knnkit/linalg";
import { chebyshev, type Metric, minkowski } from "@knnkit/metrics";
import { resolveMetric } from "@knnkit/metrics/internal";
import * as Plot from "@observablehq/plot";
import { classColor, MUTED_COLOR } from "../render/colors";
import { createClassEntries } from "../render/legend";
import { computeExtent, createDots, createFramedPlot, validatePoints2d } from "../render/scatter";
import { type PictureOptions, renderSvg, resolveWidth } from "../render/svg";

/** A multiple of 8, so that the corners of the Manhattan and Chebyshev balls are vertices. */
const VERTEX_COUNT = 240;
const MAX_EXPONENT_COUNT = 12;

/** The options of `unitBallPlot`. */
export interface UnitBallOptions extends PictureOptions {
  /** The Minkowski exponents, each at least 1. Default: 1, 1.5, 2, 4 and Infinity. */
  readonly p?: readonly number[];
}

/** Creates the contour at distance `radius` from `center`. `metric` must be induced by a norm. */
function createContour(metric: Metric, center: ArrayLike<number>, radius: number, stroke: string): Plot.Markish {
  const vertices = Array.from({ length: VERTEX_COUNT }, (_, index) => {
    const angle = (2 * Math.PI * index) / VERTEX_COUNT;
    const direction = [Math.cos(angle), Math.sin(angle)];
    return direction.map((component, axis) => center[axis] + (component * radius) / metric([0, 0], direction));
  });
  return Plot.line(vertices, { curve: "linear-closed", stroke, strokeWidth: 2, clip: true });
}

/** Returns the points at distance 1 from the origin under several Minkowski metrics as SVG. */
export function unitBallPlot(options: UnitBallOptions = {}): string {
  const width = resolveWidth("unitBallPlot", options, ["p"]);
  const { p: exponents = [1, 1.5, 2, 4, Infinity] } = options;
  checkInteger("p.length", exponents?.length, 1, MAX_EXPONENT_COUNT);
  const contours = exponents.map((p, index) => {
    const metric = checkNumber("p", p, 1, Infinity) === Infinity ? chebyshev : minkowski(p);
    return createContour(metric, [0, 0], 1, classColor(index));
  });
  const legendEntries = createClassEntries(exponents.map((p) => `p = ${p === Infinity ? "∞" : p}`));
  const marks = [Plot.ruleX([0], { stroke: "#e1e5ee" }), Plot.ruleY([0], { stroke: "#e1e5ee" }), contours];
  return renderSvg("Unit balls", createFramedPlot({ x: [-1.2, 1.2], y: [-1.2, 1.2] }, marks, { width, legendEntries }));
}

/** Returns two-dimensional points and the ellipses at Mahalanobis distance 1, 2 and 3 from their mean as SVG. */
export function mahalanobisPlot(points: Points, options: PictureOptions = {}): string {
  const width = resolveWidth("mahalanobisPlot", options);
  const matrix = validatePoints2d(points);
  const metric = resolveMetric("mahalanobis", matrix);
  const { mean } = meanAndVariance(matrix);
  const radii = [1, 2, 3];
  const contours = radii.map((radius, index) => createContour(metric, mean, radius, classColor(index)));
  const legendEntries = createClassEntries(radii.map((radius) => `distance ${radius}`));
  const marks = [createDots(matrix, MUTED_COLOR), contours];
  const plot = createFramedPlot(computeExtent(matrix, true), marks, { width, legendEntries });
  return renderSvg("Mahalanobis ellipses", plot);
}
