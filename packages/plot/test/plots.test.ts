import { createRandom } from "@knnkit/core";
import { parseHTML } from "linkedom";
import { expect, test } from "vitest";
import * as plot from "../src";
import {
  containsPoint,
  getAxisTitles,
  getCenter,
  getLegendLabels,
  getNumber,
  getTickLabels,
  parseSubpaths,
  parseSvg,
  queryAll,
} from "./svg-queries";

const computeDistance = (a: number[], b: number[]) => Math.hypot(a[0] - b[0], a[1] - b[1]);

const random = createRandom(3);
const uniformPoints = Array.from({ length: 200 }, () => [10 * random.uniform(), 5 + 3 * random.uniform()]);
const sixPoints = [
  [0, 0],
  [4, 1],
  [1, 6],
  [7, 7],
  [8, 2],
  [3, 3],
];
const sixLabels = ["b", "a", "c", "a", "b", "c"];

test.each([
  ["boundaryPlot", "contour", () => plot.boundaryPlot(sixPoints, sixLabels, { k: 1 })],
  ["voronoiPlot", "voronoi", () => plot.voronoiPlot(sixPoints, sixLabels)],
])("%s() puts each point only in the region of its class", (_, mark, render) => {
  const svg = parseSvg(render());
  const regions = queryAll(svg, `[aria-label=${mark}] path`);
  const points = queryAll(svg, "[aria-label=dot] circle[fill]");
  expect(points.map((dot) => dot.getAttribute("fill"))).toEqual(
    [1, 0, 2, 0, 1, 2].map((index) => plot.classColor(index)),
  );
  for (const dot of points) {
    const enclosingRegions = regions.filter((region) => containsPoint(region, getCenter(dot)));
    expect(enclosingRegions.map((region) => region.closest("[fill]")?.getAttribute("fill"))).toEqual([
      dot.getAttribute("fill"),
    ]);
  }
});

test("boundaryPlot() draws one panel for each k, and only the majority class at k = row count", () => {
  const panels = queryAll(
    parseSvg(plot.boundaryPlot(sixPoints, ["a", "a", "a", "a", "b", "b"], { k: [1, 6] })),
    "svg svg",
  );
  expect(panels.map((panel) => [getNumber(panel, "x"), queryAll(panel, "[aria-label=contour]").length])).toEqual([
    [0, 2],
    [300, 1],
  ]);
});

test("errorCurvePlot() draws 1 − score and marks the k of the best validation score", () => {
  const svg = parseSvg(plot.errorCurvePlot({ k: [1, 3, 9], validation: [0.7, 0.9, 0.8], training: [1, 0.95, 0.8] }));
  expect(svg.textContent).toContain("k = 3");
  const [validation, training] = queryAll(svg, "[aria-label=line] > path").map((path) => parseSubpaths(path)[0]);
  const heights = validation.map(([, y]) => training[0][1] - y);
  expect(heights[0] / heights[1]).toBeCloseTo(3, 2);
  expect(heights[2] / heights[1]).toBeCloseTo(2, 2);
});

test("confusionPlot() puts actual classes in rows and predicted classes in columns", () => {
  const svg = parseSvg(
    plot.confusionPlot({
      labels: ["a", "b"],
      counts: [
        [9, 4],
        [0, 7],
      ],
    }),
  );
  const getPosition = (count: string) =>
    queryAll(svg, "[aria-label=text] text")
      .find((text) => text.textContent === count)
      ?.getAttribute("transform")
      ?.match(/[\d.]+/g);
  expect(getPosition("4")).toEqual([getPosition("7")?.[0], getPosition("9")?.[1]]);
  expect(getPosition("0")).toBeUndefined();
});

test("unitBallPlot() draws the areas of a diamond, a circle and a square", () => {
  const areas = queryAll(parseSvg(plot.unitBallPlot({ p: [1, 2, Infinity] })), "[aria-label=line] path").map((path) => {
    const [vertices] = parseSubpaths(path);
    return vertices.reduce((sum, [x, y], i) => sum + x * vertices.at(i - 1)[1] - y * vertices.at(i - 1)[0], 0);
  });
  expect(areas[0] / areas[2]).toBeCloseTo(1 / 2, 3);
  expect(areas[1] / areas[2]).toBeCloseTo(Math.PI / 4, 3);
});

test("mahalanobisPlot() draws an ellipse with the aspect ratio of the points", () => {
  const svg = parseSvg(
    plot.mahalanobisPlot([
      [3, 0],
      [-3, 0],
      [0, 1],
      [0, -1],
    ]),
  );
  const [vertices] = parseSubpaths(queryAll(svg, "[aria-label=line] path")[0]);
  const getRange = (axis: number) =>
    Math.max(...vertices.map((vertex) => vertex[axis])) - Math.min(...vertices.map((vertex) => vertex[axis]));
  expect(getRange(0) / getRange(1)).toBeCloseTo(3, 2);
});

test.each([
  [
    "kdTreePlot",
    plot.kdTreePlot,
    "rect",
    (node, [x, y]) =>
      Math.abs(x - getNumber(node, "x") - getNumber(node, "width") / 2) <= getNumber(node, "width") / 2 + 0.01 &&
      Math.abs(y - getNumber(node, "y") - getNumber(node, "height") / 2) <= getNumber(node, "height") / 2 + 0.01,
  ],
  [
    "ballTreePlot",
    plot.ballTreePlot,
    "circle",
    (node, point) => computeDistance(getCenter(node), point) <= getNumber(node, "r") + 0.01,
  ],
])("%s() shades a minority of the leaves, which contain the nearest points", (_, render, shape, contains) => {
  const query = [4, 6];
  const svg = parseSvg(render(uniformPoints, { query, k: 4 }));
  const visitedLeaves = queryAll(svg, `[aria-description=visited] ${shape}`);
  const dots = queryAll(svg, "[aria-label=dot]")
    .map((group) => queryAll(group, "circle"))
    .find(({ length }) => length === 200);
  const isVisited = dots.map((dot) => visitedLeaves.some((node) => contains(node, getCenter(dot))));
  const nearest = [...uniformPoints.keys()]
    .sort((a, b) => computeDistance(uniformPoints[a], query) - computeDistance(uniformPoints[b], query))
    .slice(0, 4);
  expect(nearest.map((id) => isVisited[id])).toEqual([true, true, true, true]);
  expect(isVisited.filter(Boolean).length).toBeLessThan(70);
});

test("contrastPlot() draws a contrast that decreases with the dimension", () => {
  const lines = queryAll(
    parseSvg(plot.contrastPlot({ dimensions: [100, 2, 10], rows: 200 })),
    "[aria-label=line] > path",
  );
  expect(lines).toHaveLength(3);
  for (const [[at2, at10, at100]] of lines.map(parseSubpaths))
    expect(at2[1] < at10[1] && at10[1] < at100[1]).toBe(true);
});

test.each([
  [{}, "1 − score"],
  [{ scoreName: "R²" }, "1 − R²"],
  [{ scoreName: "log loss", isLoss: true }, "log loss"],
])("errorCurvePlot() names the measure of %o", (fields, axisTitle) => {
  const svg = parseSvg(plot.errorCurvePlot({ k: [1, 2, 3], validation: [0.2, 0.5, 0.9], ...fields }));
  expect(getAxisTitles(svg)[1]).toBe(axisTitle);
  expect(getTickLabels(svg, "x")).toEqual(["1", "2", "3"]);
  expect(svg.textContent).toContain(fields.isLoss ? "k = 1" : "k = 3");
});

test.each([
  ["at the end", ["Customer service request about billing", "Customer service request about delivery"]],
  ["in the middle", [1, 2].map((id) => `${"prefix ".repeat(12)}${id}${" suffix".repeat(12)}`)],
  ["in type", [1, "1"]],
])("labels that differ only %s stay distinct", (_, labels) => {
  const confusion = parseSvg(plot.confusionPlot({ labels, counts: labels.map(() => [1, 2]) }));
  const legend = getLegendLabels(parseSvg(plot.voronoiPlot(sixPoints.slice(0, 2), labels, { width: 220 })));
  for (const texts of [getTickLabels(confusion, "x"), getTickLabels(confusion, "y"), legend])
    expect(new Set(texts).size).toBe(2);
});

test("mapPlot() has a color legend that spans a numeric target", () => {
  const svg = parseSvg(plot.mapPlot(sixPoints, [0, 10, 20, 25, 30, 40], { task: "regression" }));
  expect(getLegendLabels(svg)).toEqual(["0", "10", "20", "30", "40"]);
  const swatches = queryAll(svg, "[aria-label=dot][aria-description=legend]").map((dot) => dot.getAttribute("fill"));
  const dots = queryAll(svg, "[aria-label=dot] circle[fill]").map((dot) => dot.getAttribute("fill"));
  expect(swatches).toEqual(dots.toSpliced(3, 1));
});

test("rocPlot() and calibrationPlot() draw their values on the unit square", () => {
  const [xs, ys] = [
    [0, 0.25, 1],
    [0, 0.8, 1],
  ];
  for (const svg of [
    plot.rocPlot([{ label: "yes", falsePositiveRates: xs, truePositiveRates: ys }]),
    plot.calibrationPlot({ label: "yes", meanProbabilities: xs, observedFrequencies: ys, rowCounts: [5, 9, 1] }),
  ].map(parseSvg)) {
    const [[start, middle, end]] = parseSubpaths(queryAll(svg, "[aria-label=line] > path")[0]);
    const [x, y] = [0, 1].map((axis) => (middle[axis] - start[axis]) / (end[axis] - start[axis]));
    expect([x, y]).toEqual([expect.closeTo(0.25), expect.closeTo(0.8)]);
    expect(getLegendLabels(svg)).toEqual(["yes"]);
  }
});

test("tourHtml() reports its progress, titles every axis, labels every tick and explains dashed lines", () => {
  const fractions: number[] = [];
  const page = plot.tourHtml({ onProgress: ({ done, total }) => fractions.push(done / total) });
  const svgs = queryAll(parseHTML(page).document, "svg");
  expect(svgs).toHaveLength(16);
  expect(page).not.toMatch(/NaN|undefined/);
  expect(fractions.at(-1)).toBe(1);
  for (const svg of svgs) {
    expect(getAxisTitles(svg)).toHaveLength(2);
    for (const axis of ["x", "y"]) {
      const tickCount = queryAll(svg, `[aria-label='${axis}-axis tick'] path`).length;
      expect(getTickLabels(svg, axis).filter(Boolean).length).toBeGreaterThanOrEqual(Math.max(tickCount, 2));
    }
    if (svg.querySelector("[stroke-dasharray]")) expect(svg.closest("section").textContent).toContain("dashed");
  }
});

test.each([
  ["dimension-mismatch", "points", () => plot.boundaryPlot([[1, 2, 3]], ["a"])],
  ["out-of-range", "labels.length", () => plot.voronoiPlot(sixPoints, ["a"])],
  ["invalid-type", "labels", () => plot.voronoiPlot([[0, 0]], [null])],
  ["out-of-range", "method", () => plot.mapPlot(sixPoints, sixLabels, { method: "mds" })],
  ["out-of-range", "p", () => plot.unitBallPlot({ p: [0.5] })],
  ["out-of-range", "classIndex", () => plot.classColor(-1)],
  [
    "out-of-range",
    "meanProbabilities",
    () => plot.calibrationPlot({ meanProbabilities: [2], observedFrequencies: [1] }),
  ],
])("invalid input has the code %s and the parameter %s", (code, parameter, render) => {
  expect(render).toThrow(expect.objectContaining({ code, parameter }));
});

test.each(Object.entries(plot))("%s() rejects an unknown option", (_, render) => {
  const requiredArguments = Array(render.length).fill(undefined);
  expect(() => render(...requiredArguments, { wdth: 300 })).toThrow(
    expect.objectContaining({ code: "unknown-option", parameter: "wdth" }),
  );
});
