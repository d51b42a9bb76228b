// Plots of how distances and index speed change with the dimension, measured on uniform points.
import { checkInteger, checkVector, type Matrix } from "@knnkit/core";
import { DEFAULT_SEED } from "@knnkit/core/internal";
import { makeUniform } from "@knnkit/datasets";
import { BallTree, BruteForce, KdTree, type NeighborIndex } from "@knnkit/indexes";
import { distanceContrast } from "@knnkit/models";
import * as Plot from "@observablehq/plot";
import { scaleLog } from "d3-scale";
import { AXIS_STYLE } from "../render/axes";
import { createLineChart } from "../render/line-chart";
import { type PictureOptions, renderSvg, resolveWidth } from "../render/svg";

const INDEX_CLASSES = { "k-d tree": KdTree, "ball tree": BallTree, "brute force": BruteForce };
const CONTRAST_METRICS = ["manhattan", "euclidean", "chebyshev"] as const;
const QUERY_COUNT = 100;
const NEIGHBOR_COUNT = 10;
const TIMING_ROUND_COUNT = 2;
const MIN_ROUND_MS = 25;

/** The options of `contrastPlot` and `indexSpeedPlot`. */
export interface DimensionPlotOptions extends PictureOptions {
  /** The dimensions to measure. Default: the powers of 2 up to 512 for the contrast, and up to 32 for the speed. */
  readonly dimensions?: readonly number[];
  /** The number of points in the unit cube. Default: 1,000 for the contrast, and 20,000 for the speed. */
  readonly rows?: number;
  /** The random seed. The same seed generates the same points. */
  readonly seed?: number;
}

/** A quantity to plot against the dimension. */
interface Measurement {
  readonly axisTitle: string;
  readonly seriesNames: readonly string[];
  readonly defaultMaxDimension: number;
  readonly defaultRowCount: number;
  /** Returns one value for each series. */
  measureSeries(points: Matrix): number[];
}

/** Returns the powers of ten that enclose `values`. A logarithmic axis would otherwise add unlabeled minor ticks. */
function listPowersOfTen(values: readonly number[]): number[] {
  const [minExponent, maxExponent] = scaleLog([Math.min(...values), Math.max(...values)], [0, 1])
    .nice()
    .domain()
    .map((value) => Math.round(Math.log10(value)));
  return Array.from({ length: maxExponent - minExponent + 1 }, (_, index) => 10 ** (minExponent + index));
}

function renderMeasurement(owner: string, options: DimensionPlotOptions, measurement: Measurement): string {
  const width = resolveWidth(owner, options, ["dimensions", "rows", "seed"]);
  const { axisTitle, seriesNames, defaultMaxDimension, defaultRowCount } = measurement;
  const defaultDimensions = Array.from({ length: Math.log2(defaultMaxDimension) }, (_, index) => 2 << index);
  const { dimensions = defaultDimensions, rows = defaultRowCount, seed } = options;
  checkVector("dimensions", dimensions);
  checkInteger("rows", rows, 3);
  const xs = dimensions.map((dimension) => checkInteger("dimensions", dimension, 1)).sort((a, b) => a - b);
  const results = xs.map((cols) => measurement.measureSeries(makeUniform({ rows, cols, seed })));
  const seriesList = seriesNames.map((name, index) => ({ name, xs, ys: results.map((values) => values[index]) }));
  const yTicks = listPowersOfTen(results.flat());
  const formatTick = new Intl.NumberFormat("en-US", { notation: "compact" }).format;
  const chart = createLineChart(seriesList, {
    width,
    x: { type: "log" },
    y: { type: "log", ticks: yTicks, domain: [yTicks[0], yTicks[yTicks.length - 1]] },
    // A logarithmic scale's `tickFormat` omits some labels; `text` does not.
    marks: [
      Plot.axisX(xs, { ...AXIS_STYLE, label: "dimensions", text: String }),
      Plot.axisY(yTicks, { ...AXIS_STYLE, label: axisTitle, text: formatTick }),
    ],
  });
  return renderSvg(`${axisTitle} against dimensions`, chart);
}

/** Returns `distanceContrast` against the dimension, for three metrics, as SVG. */
export function contrastPlot(options: DimensionPlotOptions = {}): string {
  return renderMeasurement("contrastPlot", options, {
    axisTitle: "(farthest − nearest) / nearest",
    seriesNames: CONTRAST_METRICS,
    defaultMaxDimension: 512,
    defaultRowCount: 1000,
    measureSeries: (points) => CONTRAST_METRICS.map((metric) => distanceContrast(points, { metric, sample: 50 })),
  });
}

/** Returns the highest number of queries per second in several rounds, after a warm-up batch. */
function measureThroughput(index: NeighborIndex, queries: Matrix): number {
  index.searchBatch(queries, NEIGHBOR_COUNT);
  let maxThroughput = 0;
  for (let round = 0; round < TIMING_ROUND_COUNT; round++) {
    const startTime = performance.now();
    let queryCount = 0;
    // A browser's timer resolution is too low for one batch.
    for (; performance.now() - startTime < MIN_ROUND_MS; queryCount += queries.rows)
      index.searchBatch(queries, NEIGHBOR_COUNT);
    maxThroughput = Math.max(maxThroughput, (1000 * queryCount) / (performance.now() - startTime));
  }
  return maxThroughput;
}

/** Times the three exact indexes, and returns their queries per second against the dimension as SVG. */
export function indexSpeedPlot(options: DimensionPlotOptions = {}): string {
  return renderMeasurement("indexSpeedPlot", options, {
    axisTitle: "queries per second",
    seriesNames: Object.keys(INDEX_CLASSES),
    defaultMaxDimension: 32,
    defaultRowCount: 20_000,
    measureSeries(points) {
      const queries = makeUniform({ rows: QUERY_COUNT, cols: points.cols, seed: (options.seed ?? DEFAULT_SEED) + 1 });
      return Object.values(INDEX_CLASSES).map((IndexClass) => measureThroughput(new IndexClass(points), queries));
    },
  });
}
