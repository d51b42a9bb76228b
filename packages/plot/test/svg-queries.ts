// Reads positions and text from rendered SVG.
import { DOMParser } from "linkedom";

export const parseSvg = (svg: string) => new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
export const queryAll = (root, selector: string) => Array.from(root.querySelectorAll(selector)) as Element[];
export const queryTexts = (root, selector: string) => queryAll(root, selector).map((node) => node.textContent);
export const getNumber = (node: Element, name: string) => Number(node.getAttribute(name));
export const getCenter = (circle: Element) => [getNumber(circle, "cx"), getNumber(circle, "cy")];
export const getAxisTitles = (svg) =>
  ["x", "y"].flatMap((axis) => queryTexts(svg, `[aria-label='${axis}-axis label'] text`));
export const getTickLabels = (svg, axis: string) => queryTexts(svg, `[aria-label='${axis}-axis tick label'] text`);
export const getLegendLabels = (svg) => queryTexts(svg, "[aria-description=legend] text");

/** Returns the vertices of each subpath. */
export const parseSubpaths = (path: Element) =>
  (path.getAttribute("d") as string)
    .split("M")
    .slice(1)
    .map((subpath) => Array.from(subpath.matchAll(/(-?[\d.]+),(-?[\d.]+)/g), ([, x, y]) => [Number(x), Number(y)]));

/** Whether a ray from the point crosses the path an odd number of times. */
export function containsPoint(path: Element, [x, y]: number[]) {
  const crossings = parseSubpaths(path).flatMap((vertices) =>
    vertices.filter(([x1, y1], index) => {
      const [x2, y2] = vertices[(index + 1) % vertices.length];
      return y1 > y !== y2 > y && x < x1 + ((y - y1) / (y2 - y1)) * (x2 - x1);
    }),
  );
  return crossings.length % 2 === 1;
}
