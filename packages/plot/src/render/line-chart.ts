import * as Plot from "@observablehq/plot";
import { AXIS_MARGINS, AXIS_STYLE } from "./axes";
import { classColor } from "./colors";
import { createClassEntries, createLegend } from "./legend";

/** One line of a line chart. */
export interface Series {
  readonly name: string;
  readonly xs: readonly number[];
  readonly ys: readonly number[];
}

interface LineChartOptions extends Pick<Plot.PlotOptions, "x" | "y" | "marks"> {
  readonly width: number;
  /** The marker at each vertex. */
  readonly marker?: "dot" | "none";
}

/** Creates a chart with one line and one legend entry for each series. */
export function createLineChart(
  seriesList: readonly Series[],
  { width, x, y, marks, marker = "dot" }: LineChartOptions,
): Plot.PlotOptions {
  const legend = createLegend(createClassEntries(seriesList.map(({ name }) => name)), width - AXIS_MARGINS.marginLeft);
  const lines = seriesList.map(({ xs, ys }, index) =>
    Plot.line(xs, { x: xs, y: ys, stroke: classColor(index), strokeWidth: 2, marker }),
  );
  return {
    ...AXIS_MARGINS,
    width,
    height: Math.round(0.7 * width) + legend.height,
    marginTop: legend.height,
    x: { ...AXIS_STYLE, ...x },
    y: { ...AXIS_STYLE, nice: true, grid: true, ticks: 4, ...y },
    marks: [lines, marks, legend.marks],
  };
}
