import { checkInteger, checkNumber, checkOptions, checkVector, createMatrix, type Matrix } from "@knnkit/core";
import { createValueError } from "@knnkit/core/internal";

const DEFAULT_CELL_COUNT = 100;
const MAX_CELL_COUNT = 4096;

/** The options of `decisionGrid`. */
export interface GridOptions {
  /** The minimum and the maximum of the first column. */
  readonly x: readonly [number, number];
  /** The minimum and maximum of the second column. */
  readonly y: readonly [number, number];
  /** The number of cells along x, up to 4,096. Default: 100. */
  readonly width?: number;
  /** The number of cells along y. Default: `width`. */
  readonly height?: number;
}

/** A model's predictions at the centers of a grid's cells. */
export interface Grid<Predictions> {
  /** The number of cells along x. */
  readonly width: number;
  /** The number of cells along y. */
  readonly height: number;
  /** The centers along x, ascending. */
  readonly xs: Float64Array;
  /** The centers along y, ascending. */
  readonly ys: Float64Array;
  /** The prediction at `[xs[i], ys[j]]` is at index `j * width + i`. */
  readonly predictions: Predictions;
}

function computeCellCenters(name: string, range: readonly [number, number], cellCount: number): Float64Array {
  checkVector(name, range, 2);
  const [low, high] = range;
  checkNumber(`${name}[1]`, high, low);
  return new Float64Array(cellCount).map((_, cell) => low + ((cell + 0.5) / cellCount) * (high - low));
}

/** Predicts over a rectangle, with any model or pipeline that was fitted on two columns. */
export function decisionGrid<Predictions>(
  model: { predict(points: Matrix): Predictions },
  options: GridOptions,
): Grid<Predictions> {
  if (typeof model?.predict !== "function") throw createValueError("model", "an object with predict()", model);
  checkOptions("decisionGrid", options, ["x", "y", "width", "height"]);
  const { width = DEFAULT_CELL_COUNT, height = width } = options;
  const xs = computeCellCenters("x", options.x, checkInteger("width", width, 1, MAX_CELL_COUNT));
  const ys = computeCellCenters("y", options.y, checkInteger("height", height, 1, MAX_CELL_COUNT));
  const cells = createMatrix(width * height, 2);
  for (let j = 0, offset = 0; j < height; j++) {
    for (let i = 0; i < width; i++) {
      cells.data[offset++] = xs[i];
      cells.data[offset++] = ys[j];
    }
  }
  return { width, height, xs, ys, predictions: model.predict(cells) };
}
