// What the plots of two-dimensional points share: validation, the frame and the dots.
import { checkInteger, type Matrix, type Points, toMatrix } from "@knnkit/core";
import * as Plot from "@observablehq/plot";
import { AXIS_MARGINS, computeMarginLeft, createLinearAxis } from "./axes";
import { TEXT_COLOR } from "./colors";
import { createLegend, type LegendEntry } from "./legend";
import { sampleRowIndices } from "./sampling";

/** The empty space on each side of the points, as a fraction of their range. */
const PADDING_FRACTION = 0.05;
const CAPTION_HEIGHT = 22;

/** The minimum and maximum of each axis. */
export interface Extent {
  readonly x: [number, number];
  readonly y: [number, number];
}

/** The annotations around the marks of a scatter plot. */
export interface FrameOptions {
  readonly width: number;
  /** The titles of the x and y axes. Default: "x" and "y". */
  readonly axisTitles?: readonly [string, string];
  readonly colorScale?: Plot.ScaleOptions;
  readonly legendEntries?: readonly LegendEntry[];
  /** The text below the x axis. */
  readonly caption?: string;
}

/** Validates that `points` is non-empty and has two columns. */
export function validatePoints2d(points: Points): Matrix {
  const matrix = toMatrix(points, { cols: 2 });
  checkInteger("points.length", matrix.rows, 1);
  return matrix;
}

/** Computes the padded bounding box of the points. With `isSquare`, both axes have the same scale. */
export function computeExtent({ data, rows }: Matrix, isSquare: boolean = false): Extent {
  const intervals = [0, 1].map((column) => {
    let [min, max] = [Infinity, -Infinity];
    for (let row = 0; row < rows; row++) {
      min = Math.min(min, data[2 * row + column]);
      max = Math.max(max, data[2 * row + column]);
    }
    return { center: min / 2 + max / 2, radius: (max - min || 1) * (0.5 + PADDING_FRACTION) };
  });
  const [x, y] = intervals.map(({ center, radius }): [number, number] => {
    const halfWidth = isSquare ? Math.max(intervals[0].radius, intervals[1].radius) : radius;
    return [center - halfWidth, center + halfWidth];
  });
  return { x, y };
}

/** Creates a dot for each point. `fill` is one CSS color, or each row's value on the color scale. */
export function createDots({ data, rows }: Matrix, fill: readonly number[] | string): Plot.Markish {
  return Plot.dot(sampleRowIndices(rows), {
    x: (row: number) => data[2 * row],
    y: (row: number) => data[2 * row + 1],
    fill: typeof fill === "string" ? fill : (row: number) => fill[row],
    r: rows > 200 ? 2.2 : 3,
    stroke: "white",
    strokeWidth: rows > 600 ? 0.2 : 0.6,
  });
}

/** Returns the side length, in pixels, of the square frame in a plot of `width` pixels. */
export function getFrameSize(width: number, { y }: Pick<Extent, "y">): number {
  return width - computeMarginLeft(y) - AXIS_MARGINS.marginRight;
}

/** Creates a plot of `marks` in a square frame, with axes and a legend. */
export function createFramedPlot({ x, y }: Extent, marks: Plot.Markish[], options: FrameOptions): Plot.PlotOptions {
  const { width, axisTitles = ["x", "y"], colorScale, legendEntries = [], caption } = options;
  const marginLeft = computeMarginLeft(y);
  const legend = createLegend(legendEntries, width - marginLeft);
  const marginBottom = AXIS_MARGINS.marginBottom + (caption ? CAPTION_HEIGHT : 0);
  const captionStyle = { frameAnchor: "bottom", dy: marginBottom - 5, fill: TEXT_COLOR, fontWeight: 600 } as const;
  return {
    ...AXIS_MARGINS,
    width,
    height: getFrameSize(width, { y }) + legend.height + marginBottom,
    marginLeft,
    marginTop: legend.height,
    marginBottom,
    x: { ...createLinearAxis(axisTitles[0], x), labelOffset: AXIS_MARGINS.marginBottom - 3 },
    y: createLinearAxis(axisTitles[1], y),
    color: colorScale,
    marks: [
      marks,
      Plot.frame({ stroke: "#d5dae5" }),
      legend.marks,
      caption ? Plot.text([caption], captionStyle) : null,
    ],
  };
}
