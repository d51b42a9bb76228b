import type * as Plot from "@observablehq/plot";
import { scaleLinear } from "d3-scale";
import { MUTED_COLOR } from "./colors";
import { estimateMaxWidth } from "./labels";

const TICK_COUNT = 4;
/** The width of the y axis without its tick labels, in pixels. */
const Y_AXIS_WIDTH = 32;

/** The margins, in pixels, that hold the tick labels and the titles of both axes. */
export const AXIS_MARGINS = { marginLeft: 62, marginRight: 16, marginBottom: 38 } as const;

/** The options that center an axis title. */
export const AXIS_STYLE = { labelAnchor: "center", labelArrow: false } as const;

/** The style of a reference line, such as a diagonal. */
export const REFERENCE_LINE_STYLE: { stroke: string; strokeDasharray: string } = {
  stroke: MUTED_COLOR,
  strokeDasharray: "4 3",
};

/** Returns the d3 format specifier for ticks in `domain`: an SI prefix if plain digits would overflow the margin. */
export function getTickSpecifier(domain: readonly number[]): string {
  const magnitude = Math.max(...domain.map(Math.abs));
  return magnitude >= 1e5 || magnitude < 1e-3 ? "s" : ",f";
}

/** Returns the left margin, in pixels, that a linear y axis over `domain` needs. */
export function computeMarginLeft(domain: readonly number[]): number {
  const scale = scaleLinear(domain, [0, 1]).nice(TICK_COUNT);
  const formatTick = scale.tickFormat(TICK_COUNT, getTickSpecifier(domain));
  return Y_AXIS_WIDTH + Math.ceil(estimateMaxWidth(scale.ticks(TICK_COUNT).map((tick) => formatTick(tick))));
}

/** Creates a linear axis with a title. */
export function createLinearAxis(label: string, domain: readonly number[]): Plot.ScaleOptions {
  return { ...AXIS_STYLE, label, domain, ticks: TICK_COUNT, tickFormat: getTickSpecifier(domain) };
}
