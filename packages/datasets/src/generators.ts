// Seeded synthetic data. Labels cycle through the classes, so any range of rows is balanced.
import {
  checkChoice,
  checkInteger,
  checkNumber,
  checkOptions,
  createRandom,
  MAX_COLS,
  MAX_ROWS,
  type Matrix,
  type Random,
} from "@knnkit/core";
import type { LabeledPoints } from "./dataset";

type FloatArray = Float32Array | Float64Array;

/** The options of every generator. */
export interface GeneratorOptions {
  /** The number of points. Default: 100. */
  readonly rows?: number;
  /** The same seed gives the same points. */
  readonly seed?: number;
  /** The element type. Default: "float64". */
  readonly type?: "float32" | "float64";
}

/** The options of the generators that work in any dimension. */
export interface DistributionOptions extends GeneratorOptions {
  /** The number of dimensions. Default: 2. */
  readonly cols?: number;
}

/** The options of `makeBlobs`. */
export interface BlobsOptions extends DistributionOptions {
  /** The number of clusters. Default: 3. */
  readonly centers?: number;
  /** Each cluster's standard deviation. Default: 1. */
  readonly spread?: number;
}

/** The options of `makeMoons`. */
export interface MoonsOptions extends GeneratorOptions {
  /** The standard deviation of the noise added to each coordinate. Default: 0.1. */
  readonly noise?: number;
}

/** The options of `makeCircles`. */
export interface CirclesOptions extends MoonsOptions {
  /** The inner circle's radius, in 0..1. Default: 0.5. */
  readonly factor?: number;
}

const COMMON_OPTION_NAMES = ["rows", "seed", "type"] as const;

function createPointsAndRandom({
  rows = 100,
  cols = 2,
  seed,
  type = "float64",
}: DistributionOptions): [Matrix<FloatArray>, Random] {
  const length = checkInteger("rows", rows, 0, MAX_ROWS) * checkInteger("cols", cols, 1, MAX_COLS);
  checkInteger("rows × cols", length, 0, 2 ** 32 - 1);
  const ArrayType = checkChoice("type", type, ["float32", "float64"]) === "float32" ? Float32Array : Float64Array;
  return [{ data: new ArrayType(length), rows, cols }, createRandom(seed)];
}

function sampleDistribution(
  owner: string,
  options: DistributionOptions,
  distribution: "uniform" | "normal",
): Matrix<FloatArray> {
  checkOptions(owner, options, [...COMMON_OPTION_NAMES, "cols"]);
  const [points, random] = createPointsAndRandom(options);
  const drawValue = random[distribution];
  for (let i = 0; i < points.data.length; i++) points.data[i] = drawValue();
  return points;
}

/** Points drawn uniformly from the unit cube. */
export function makeUniform(options: DistributionOptions = {}): Matrix<FloatArray> {
  return sampleDistribution("makeUniform", options, "uniform");
}

/** Points drawn from the standard normal distribution. */
export function makeNormal(options: DistributionOptions = {}): Matrix<FloatArray> {
  return sampleDistribution("makeNormal", options, "normal");
}

/** Normal clusters around centers drawn from −10..10 on each axis, labeled by cluster. */
export function makeBlobs(options: BlobsOptions = {}): LabeledPoints<number, FloatArray> {
  checkOptions("makeBlobs", options, [...COMMON_OPTION_NAMES, "cols", "centers", "spread"]);
  const { centers = 3, spread = 1 } = options;
  checkInteger("centers", centers, 1, MAX_ROWS);
  checkNumber("spread", spread, 0);
  const [points, random] = createPointsAndRandom(options);
  const { data, rows, cols } = points;
  const means = Float64Array.from({ length: Math.min(centers, rows) * cols }, () => 20 * random.uniform() - 10);
  for (let i = 0; i < data.length; i++) data[i] = means[i % means.length] + spread * random.normal();
  return { points, labels: Array.from({ length: rows }, (_, row) => row % centers) };
}

function sampleTwoCurves(
  options: MoonsOptions,
  getCurvePoint: (label: number, position: number) => number[],
): LabeledPoints<number, FloatArray> {
  const { noise = 0.1 } = options;
  checkNumber("noise", noise, 0);
  const [points, random] = createPointsAndRandom(options);
  const labels = Array.from({ length: points.rows }, (_, row) => row % 2);
  labels.forEach((label, row) => {
    const point = getCurvePoint(label, random.uniform()).map((value) => value + noise * random.normal());
    points.data.set(point, 2 * row);
  });
  return { points, labels };
}

/** Two interlocking half circles in the plane, labeled 0 (upper) and 1. */
export function makeMoons(options: MoonsOptions = {}): LabeledPoints<number, FloatArray> {
  checkOptions("makeMoons", options, [...COMMON_OPTION_NAMES, "noise"]);
  return sampleTwoCurves(options, (label, position) => {
    const [x, y] = [Math.cos(Math.PI * position), Math.sin(Math.PI * position)];
    return label === 0 ? [x, y] : [1 - x, 0.5 - y];
  });
}

/** The unit circle, labeled 0, around a smaller one, labeled 1. */
export function makeCircles(options: CirclesOptions = {}): LabeledPoints<number, FloatArray> {
  checkOptions("makeCircles", options, [...COMMON_OPTION_NAMES, "noise", "factor"]);
  const { factor = 0.5 } = options;
  const radii = [1, checkNumber("factor", factor, 0, 1)];
  return sampleTwoCurves(options, (label, position) =>
    [Math.cos, Math.sin].map((f) => radii[label] * f(2 * Math.PI * position)),
  );
}
