// Pointer and keyboard input on the plot.
import type { Point2d } from "./data/axis";
import type { PlotController } from "./plot-controller";
import { getElement } from "./view/dom";

const DIRECTION_BY_KEY: Record<string, Point2d> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowDown: [0, -1],
  ArrowUp: [0, 1],
};
const SHORT_STEP = 0.02;
const LONG_STEP = 0.2;

function getPointerPosition({ clientX, clientY }: MouseEvent): Point2d {
  const { left, top, width, height } = getElement("plot-area").getBoundingClientRect();
  return [(2 * (clientX - left)) / width - 1, 1 - (2 * (clientY - top)) / height];
}

function applyTool(plot: PlotController): void {
  if (getElement<HTMLInputElement>("tool-add").checked) plot.addPoint();
  if (getElement<HTMLInputElement>("tool-remove").checked) plot.removePoint();
}

function handlePlotKey(plot: PlotController, event: KeyboardEvent): void {
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  const direction = DIRECTION_BY_KEY[event.key];
  const step = event.shiftKey ? LONG_STEP : SHORT_STEP;
  const [x, y] = plot.queryPoint;
  if (direction) plot.moveQuery([x + step * direction[0], y + step * direction[1]]);
  else if (event.key === "Enter" || event.key === " ") applyTool(plot);
  else if (event.key === "Delete") plot.removePoint();
  else if (event.key === "Backspace") plot.undoEdit();
  else return;
  event.preventDefault();
}

function handleUndoKey(plot: PlotController, event: KeyboardEvent): void {
  const isUndo = (event.ctrlKey || event.metaKey) && !event.shiftKey && event.key.toLowerCase() === "z";
  // A number field has its own undo stack.
  if (!isUndo || (event.target as Element).matches("[type=number]")) return;
  event.preventDefault();
  plot.undoEdit();
}

/** Connects the plot area and its toolbar to `plot`. */
export function bindPlotInput(plot: PlotController): void {
  // Without hover, a tap is the only way to see a vote, so it must not edit by default.
  const defaultTool = matchMedia("(pointer: coarse)").matches ? "tool-inspect" : "tool-add";
  getElement<HTMLInputElement>(defaultTool).checked = true;
  const plotArea = getElement("plot-area");
  plotArea.addEventListener("pointermove", (event) => plot.moveQuery(getPointerPosition(event)));
  plotArea.addEventListener("click", (event) => {
    plot.moveQuery(getPointerPosition(event));
    applyTool(plot);
  });
  plotArea.addEventListener("keydown", (event) => handlePlotKey(plot, event));
  document.body.addEventListener("keydown", (event) => handleUndoKey(plot, event));
  getElement("tools").addEventListener("change", () => plot.moveQuery());
  getElement("undo").addEventListener("click", () => plot.undoEdit());
  getElement("clear").addEventListener("click", () => plot.clearPoints());
}
