import type { Axis, Tick } from "../data/axis";
import type { Scene } from "../data/scene";
import { createSpan, getElement, setText } from "./dom";

const CHARACTER_WIDTH = 7;
const TICK_GAP = 40;
const MIN_TICK_COUNT = 3;

function renderTicks(id: string, ticks: readonly Tick[], side: "left" | "bottom"): void {
  const labels = ticks.map(({ label, fraction }) => createSpan(label, { [side]: `${100 * fraction}%` }));
  getElement(id).replaceChildren(...labels);
}

function getMaxLabelWidth(ticks: readonly Tick[]): number {
  return CHARACTER_WIDTH * Math.max(...ticks.map(({ label }) => label.length));
}

/** Fills the element with this id with as many ticks of `axis` as its width allows. */
export function renderHorizontalTicks(id: string, axis: Axis): void {
  const tickWidth = getMaxLabelWidth(axis.createTicks(10)) + TICK_GAP;
  const tickCount = Math.max(MIN_TICK_COUNT, Math.floor(getElement(id).clientWidth / tickWidth));
  renderTicks(id, axis.createTicks(tickCount), "left");
}

/** Renders the titles and ticks of both axes. */
export function renderAxes({ xAxis, yAxis }: Scene): void {
  setText("x-title", xAxis.title);
  setText("y-title", yAxis.title);
  const yTicks = yAxis.createTicks(6);
  renderTicks("y-ticks", yTicks, "bottom");
  // This resizes the plot area, so it precedes everything that measures the area.
  getElement("y-ticks").style.width = `${getMaxLabelWidth(yTicks) + 8}px`;
  renderHorizontalTicks("x-ticks", xAxis);
}
