// Renders Observable Plot options to SVG text. Plot draws into a linkedom document, so that Node, browsers and workers
// return the same text. User-supplied text goes into text nodes only, which the document escapes.
import { checkInteger, checkOptions } from "@knnkit/core";
import * as Plot from "@observablehq/plot";
import { parseHTML } from "linkedom";

/** The options of every plot. */
export interface PictureOptions {
  /** The width in pixels. A plot shrinks to fit a narrower page. Default: 440, or 300 for each of several panels. */
  readonly width?: number;
}

/** The default width of a plot, in pixels. */
export const DEFAULT_WIDTH = 440;
/** The default width of one of several panels, in pixels. */
export const PANEL_WIDTH = 300;

/** Validates the option names of the plot function `owner`, and returns the width of the plot. */
export function resolveWidth<Options extends PictureOptions>(
  owner: string,
  options: Options,
  extraOptionNames: readonly (keyof Options & string)[] = [],
  defaultWidth: number = DEFAULT_WIDTH,
): number {
  checkOptions(owner, options, [...extraOptionNames, "width"]);
  return checkInteger("width", options.width ?? defaultWidth, 200, 4000);
}

function createSvgElement(options: Plot.PlotOptions): Element {
  const { document } = parseHTML("<html></html>");
  const svg = Plot.plot({ ...options, document });
  svg.setAttribute("font-size", "12");
  return svg;
}

function serializeSvg(svg: Element): string {
  svg.setAttribute("xmlns", "http://www.w3.org/2000/svg");
  svg.setAttribute("role", "img");
  return svg.outerHTML;
}

/** Renders one plot. */
export function renderSvg(ariaLabel: string, plot: Plot.PlotOptions): string {
  return serializeSvg(createSvgElement({ ...plot, ariaLabel }));
}

/** Renders plots of equal size side by side in one SVG element. */
export function renderPanels(ariaLabel: string, plots: readonly Plot.PlotOptions[]): string {
  if (plots.length === 1) return renderSvg(ariaLabel, plots[0]);
  const panels = plots.map(createSvgElement);
  const width = Number(panels[0].getAttribute("width"));
  const height = Number(panels[0].getAttribute("height"));
  const container = createSvgElement({ width: width * panels.length, height, ariaLabel });
  for (const [index, panel] of panels.entries()) {
    panel.setAttribute("x", String(index * width));
    // Plot's class would scale the panel to the container's width.
    panel.removeAttribute("class");
    container.append(panel);
  }
  return serializeSvg(container);
}
