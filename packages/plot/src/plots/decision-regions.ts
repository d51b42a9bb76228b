// Plots of the class that is predicted at each position of a plane.
import { checkInteger, type Label, type Matrix, type Points } from "@knnkit/core";
import { decisionGrid, KnnClassifier, type KnnOptions } from "@knnkit/models";
import * as Plot from "@observablehq/plot";
import { encodeColors } from "../render/color-encoding";
import { classColor } from "../render/colors";
import { computeExtent, createDots, createFramedPlot, type Extent, validatePoints2d } from "../render/scatter";
import { DEFAULT_WIDTH, PANEL_WIDTH, type PictureOptions, renderPanels, renderSvg, resolveWidth } from "../render/svg";

const GRID_SIZE = 200;
const REGION_OPACITY = 0.28;
const MAX_PANEL_COUNT = 12;

/** The options of `boundaryPlot`. */
export interface BoundaryOptions extends PictureOptions, Pick<KnnOptions, "weights" | "metric"> {
  /** The k of each panel, for up to 12 panels. Default: one panel, with the classifier's default k. */
  readonly k?: number | readonly number[];
}

/** Fits a classifier on `points` and `classIndices`, and creates one filled contour for each predicted class. */
export function createRegions(
  points: Matrix,
  classIndices: number[],
  extent: Extent,
  options: KnnOptions,
): Plot.Markish {
  const model = new KnnClassifier(options).fit(points, classIndices);
  const { predictions } = decisionGrid(model, { ...extent, width: GRID_SIZE });
  const [[x1, x2], [y1, y2]] = [extent.x, extent.y];
  return [...new Set(predictions)].map((classIndex) =>
    Plot.contour(
      Uint8Array.from(predictions, (prediction) => Number(prediction === classIndex)),
      {
        ...{ width: GRID_SIZE, height: GRID_SIZE, x1, x2, y1, y2 },
        value: Plot.identity,
        thresholds: [0.5],
        fill: classColor(classIndex),
        fillOpacity: REGION_OPACITY,
        stroke: "none",
      },
    ),
  );
}

/** Returns the decision regions of a classifier on two-dimensional points as SVG, with one panel for each k. */
export function boundaryPlot(points: Points, labels: ArrayLike<Label>, options: BoundaryOptions = {}): string {
  const kValues = [options?.k].flat();
  const defaultWidth = kValues.length > 1 ? PANEL_WIDTH : DEFAULT_WIDTH;
  const width = resolveWidth("boundaryPlot", options, ["k", "weights", "metric"], defaultWidth);
  checkInteger("k.length", kValues.length, 1, MAX_PANEL_COUNT);
  const matrix = validatePoints2d(points);
  const { values, scale, legendEntries } = encodeColors(labels, matrix.rows);
  const extent = computeExtent(matrix);
  const { weights, metric } = options;
  const panels = kValues.map((k) => {
    const marks = [createRegions(matrix, values, extent, { k, weights, metric }), createDots(matrix, values)];
    const caption = k === undefined ? undefined : `k = ${k}`;
    return createFramedPlot(extent, marks, { width, colorScale: scale, legendEntries, caption });
  });
  return renderPanels("Decision regions", panels);
}

/** Returns each point's Voronoi cell in its class color as SVG. These are the Euclidean decision regions at k = 1. */
export function voronoiPlot(points: Points, labels: ArrayLike<Label>, options: PictureOptions = {}): string {
  const width = resolveWidth("voronoiPlot", options);
  const matrix = validatePoints2d(points);
  const { values, scale, legendEntries } = encodeColors(labels, matrix.rows);
  const cells = Plot.voronoi(values, {
    x: (_: number, row: number) => matrix.data[2 * row],
    y: (_: number, row: number) => matrix.data[2 * row + 1],
    fill: values,
    fillOpacity: REGION_OPACITY,
    stroke: "white",
  });
  // Plot computes the cells in pixels, so both axes need the same scale.
  const extent = computeExtent(matrix, true);
  const marks = [cells, createDots(matrix, values)];
  return renderSvg("Voronoi cells", createFramedPlot(extent, marks, { width, colorScale: scale, legendEntries }));
}
