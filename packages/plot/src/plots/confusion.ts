import { checkInteger, checkVector } from "@knnkit/core";
import type { Confusion } from "@knnkit/models";
import * as Plot from "@observablehq/plot";
import { TEXT_COLOR } from "../render/colors";
import { abbreviateLabels, CHARACTER_WIDTH, estimateMaxWidth, numberLabels } from "../render/labels";
import { type PictureOptions, renderSvg, resolveWidth } from "../render/svg";

/** The maximum number of classes in a confusion matrix. */
export const MAX_CONFUSION_CLASS_COUNT = 40;
const MAX_LABEL_LENGTH = 22;
/** The longest class name that can be a column header. Longer ones are replaced with numbers. */
const MAX_HEADER_LENGTH = 12;
const MAX_CELL_SIZE = 100;
const CELL_PADDING = 6;
/** The width of the y axis title, and the gap between the labels and the cells. */
const AXIS_WIDTH = 34;
const MARGIN_RIGHT = 4;
const MARGIN_BOTTOM = 40;
/** Above this fraction, a cell is dark enough to need white text. */
const DARK_CELL_FRACTION = 0.45;

interface Cell {
  readonly actual: number;
  readonly predicted: number;
  readonly count: number;
  /** The fraction of the actual class's rows. */
  readonly fraction: number;
}

interface Layout {
  readonly rowLabels: string[];
  readonly columnLabels: string[];
  readonly marginLeft: number;
  readonly cellSize: number;
}

function listCells({ labels, counts }: Confusion): Cell[] {
  return labels.flatMap((_, actual) => {
    checkVector(`counts[${actual}]`, counts?.[actual], labels.length);
    const rowCount = counts[actual].reduce((sum, count) => sum + count, 0);
    return counts[actual].map((count, predicted) => ({ actual, predicted, count, fraction: count / (rowCount || 1) }));
  });
}

/** Fills `width` if possible, but makes no cell too small for its count or for its column label. */
function computeLayout({ labels, counts }: Confusion, width: number): Layout {
  const names = abbreviateLabels(labels, MAX_LABEL_LENGTH);
  const countWidth = estimateMaxWidth(counts.flat().map(String));
  const createLayout = (rowLabels: string[], columnLabels: string[]): Layout => {
    const marginLeft = AXIS_WIDTH + estimateMaxWidth(rowLabels);
    const minCellSize = Math.max(countWidth, estimateMaxWidth(columnLabels)) + CELL_PADDING;
    const fittedCellSize = Math.min((width - marginLeft - MARGIN_RIGHT) / labels.length, MAX_CELL_SIZE);
    return { rowLabels, columnLabels, marginLeft, cellSize: Math.max(fittedCellSize, minCellSize) };
  };
  const numbers = names.map((_, index) => `(${index + 1})`);
  const named = createLayout(names, names);
  // Names that `abbreviateLabels` has numbered already are not numbered twice.
  const isNumbered = names.every((name, index) => name.startsWith(numbers[index]));
  const numbered = createLayout(isNumbered ? names : numberLabels(names), numbers);
  const isNamedUsable =
    estimateMaxWidth(names) <= MAX_HEADER_LENGTH * CHARACTER_WIDTH &&
    getLayoutWidth(named) <= Math.max(width + 1, getLayoutWidth(numbered));
  return isNamedUsable ? named : numbered;
}

function getLayoutWidth({ marginLeft, cellSize, rowLabels }: Layout): number {
  return marginLeft + cellSize * rowLabels.length + MARGIN_RIGHT;
}

/** Renders a confusion matrix in `width` pixels, or in the smallest greater width at which it is legible. */
export function renderConfusion(confusion: Confusion, width: number): { svg: string; isWider: boolean } {
  const classCount = checkInteger("labels.length", confusion?.labels?.length, 1, MAX_CONFUSION_CLASS_COUNT);
  const cells = listCells(confusion);
  const layout = computeLayout(confusion, width);
  const { rowLabels, columnLabels, marginLeft, cellSize } = layout;
  const position = { x: "predicted", y: "actual" };
  const svg = renderSvg("Confusion matrix", {
    width: getLayoutWidth(layout),
    height: cellSize * classCount + MARGIN_BOTTOM,
    marginLeft,
    marginRight: MARGIN_RIGHT,
    marginTop: 0,
    marginBottom: MARGIN_BOTTOM,
    padding: 0.04,
    round: false,
    x: { label: "predicted class", tickSize: 0, tickFormat: (index: number) => columnLabels[index] },
    y: { label: "actual class", tickSize: 0, tickFormat: (index: number) => rowLabels[index] },
    color: { type: "sqrt", domain: [0, 1], range: ["#f1f4fa", "#2f52b5"] },
    marks: [
      Plot.cell(cells, { ...position, fill: "fraction", r: 2 }),
      [false, true].map((isDark) =>
        Plot.text(
          cells.filter(({ count, fraction }) => count > 0 && fraction > DARK_CELL_FRACTION === isDark),
          { ...position, text: ({ count }) => String(count), fill: isDark ? "white" : TEXT_COLOR },
        ),
      ),
    ],
  });
  return { svg, isWider: getLayoutWidth(layout) > width + 1 };
}

/**
 * Returns a confusion matrix of up to 40 classes as SVG. A cell's shade is its fraction of the actual class. The plot
 * exceeds `width` if the counts would not be legible otherwise.
 */
export function confusionPlot(confusion: Confusion, options: PictureOptions = {}): string {
  return renderConfusion(confusion, resolveWidth("confusionPlot", options)).svg;
}
