// Two-dimensional projections of points of any dimension.
import { checkChoice, createMatrix, type Label, type Matrix, type Points, type Task, toMatrix } from "@knnkit/core";
import { tsne, umap } from "@knnkit/manifold";
import { Pca } from "@knnkit/preprocess";
import { encodeColors } from "../render/color-encoding";
import { computeExtent, createDots, createFramedPlot, validatePoints2d } from "../render/scatter";
import { type PictureOptions, renderSvg, resolveWidth } from "../render/svg";
import { createRegions } from "./decision-regions";

const METHOD_NAMES = { pca: "PCA", tsne: "t-SNE", umap: "UMAP" };

/** The options of `mapPlot`. */
export interface MapPlotOptions extends PictureOptions {
  /** With "regression", the labels are numbers on a continuous color scale. Default: "classification". */
  readonly task?: Task;
  /** The method that reduces the points to two dimensions. Default: "pca". */
  readonly method?: "pca" | "tsne" | "umap";
  /** The random seed of t-SNE and UMAP. The same seed gives the same projection. */
  readonly seed?: number;
}

/** The options of `renderProjection`. */
interface ProjectionOptions extends MapPlotOptions {
  readonly width: number;
  /** The text that precedes the colors in the legend. */
  readonly legendTitle?: string;
  /** If present, the decision regions of this many neighbors in the projection are shaded. */
  readonly regionK?: number;
}

/** Projects points onto their first two principal components. The second is 0 if there is only one. */
function projectWithPca(points: Matrix): Matrix {
  const components = Math.min(2, points.cols, points.rows);
  const projection = new Pca({ components }).fit(points).transform(points);
  if (components === 2) return projection;
  const padded = createMatrix(points.rows, 2);
  for (let row = 0; row < points.rows; row++) padded.data[2 * row] = projection.data[row];
  return padded;
}

/** Projects labeled points to two dimensions, and renders them as SVG. */
export function renderProjection(points: Matrix, labels: ArrayLike<Label>, options: ProjectionOptions): string {
  const { method = "pca", task, seed, width, legendTitle, regionK } = options;
  const name = METHOD_NAMES[checkChoice("method", method, ["pca", "tsne", "umap"])];
  const { values, scale, legendEntries } = encodeColors(labels, points.rows, task);
  const projection = validatePoints2d(
    method === "pca" ? projectWithPca(points) : { tsne, umap }[method](points, { seed }),
  );
  const extent = computeExtent(projection);
  const regions = regionK ? createRegions(projection, values, extent, { k: regionK }) : null;
  const plot = createFramedPlot(extent, [regions, createDots(projection, values)], {
    width,
    axisTitles: [`${name} component 1`, `${name} component 2`],
    colorScale: scale,
    legendEntries: legendTitle ? [{ label: `${legendTitle}:` }, ...legendEntries] : legendEntries,
  });
  return renderSvg(`${name} projection`, plot);
}

/** Returns a PCA, t-SNE or UMAP projection of labeled points as SVG. Above 2,000 rows, a sample is drawn. */
export function mapPlot(points: Points, labels: ArrayLike<Label>, options: MapPlotOptions = {}): string {
  const width = resolveWidth("mapPlot", options, ["method", "seed", "task"]);
  return renderProjection(toMatrix(points), labels, { ...options, width });
}
