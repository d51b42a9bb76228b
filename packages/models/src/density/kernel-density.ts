// A kernel density estimate. The points are stored in an order that depends on their content alone, and so is every sum.
import {
  checkChoice,
  checkFunction,
  checkInteger,
  checkNumber,
  checkOptions,
  createMatrix,
  createRandom,
  type FitOptions,
  type Matrix,
  type Points,
  type PredictOptions,
  rowOf,
  sliceRows,
  takeRows,
  toMatrix,
} from "@knnkit/core";
import {
  assertValidField,
  BaseEstimator,
  createRangeError,
  findPartitionPoint,
  getCanonicalOrder,
  type LoadContext,
  MutationGuard,
  validateFloat64Array,
  validateMatrix,
} from "@knnkit/core/internal";
import { createIndex } from "@knnkit/indexes";
import { serializeIndex } from "@knnkit/indexes/internal";
import { deserializeModelIndex } from "../serialization/grouped-index";
import type { SavedDensity } from "../serialization/schemas";
import { type DensityV1, migrateDensityV1 } from "../serialization/v1/migrate";
import { validateSampleWeights } from "../targets";
import { readUnsupervisedOptions } from "./fit-arguments";
import {
  computeLogSums,
  computeTotalWeight,
  createDensityState,
  type DensityState,
  isSearchFaster,
} from "./kernel-sums";
import { computeLogKernelMass, drawKernelOffset, KERNEL_NAMES, type KernelName } from "./kernels";

/** The distances that a scan holds at once, few enough to stay in the CPU cache. */
const CHUNK_DISTANCE_COUNT = 131_072;
/** A scan copies the training points for the kernel, so it takes at least this many queries. */
const MIN_CHUNK_ROW_COUNT = 16;

/** The options of `KernelDensity`. */
export interface KernelDensityOptions {
  /** The shape of the density around each point. Default: "gaussian". */
  readonly kernel?: KernelName;
  /** The unit of the kernel's distances, or a rule that scales the root mean variance of the columns. Default: "scott". */
  readonly bandwidth?: number | "scott" | "silverman";
}

function estimateBandwidth(
  points: Matrix,
  sampleWeights: Float64Array | undefined,
  rule: "scott" | "silverman",
): number {
  const { data, rows, cols } = points;
  const totalWeight = computeTotalWeight(points, sampleWeights);
  // Deviations are taken from the first row, so that constant columns give exactly 0.
  const means = new Float64Array(cols);
  let variance = 0;
  for (let row = 0; row < rows; row++) {
    const fraction = (sampleWeights?.[row] ?? 1) / totalWeight;
    for (let j = 0; j < cols; j++) means[j] += fraction * (data[row * cols + j] - data[j]);
  }
  for (let row = 0; row < rows; row++) {
    const fraction = (sampleWeights?.[row] ?? 1) / totalWeight / cols;
    for (let j = 0; j < cols; j++) variance += fraction * (data[row * cols + j] - data[j] - means[j]) ** 2;
  }
  if (!(variance > 0 && variance < Infinity)) {
    const message = `bandwidth "${rule}" needs points with a finite variance above 0; got ${variance}. Pass a number`;
    throw createRangeError("out-of-range", message, { parameter: "bandwidth" });
  }
  return Math.sqrt(variance) * (rule === "scott" ? rows : (rows * (cols + 2)) / 4) ** (-1 / (cols + 4));
}

/** Estimates the probability density that points were drawn from, as the weighted mean of a kernel around each. */
export class KernelDensity extends BaseEstimator<KernelDensityOptions, DensityState> {
  /** The name under which it is saved. */
  static override readonly kind = "KernelDensity";

  private readonly guard = new MutationGuard();

  constructor(options: KernelDensityOptions = {}) {
    checkOptions("KernelDensity", options, ["kernel", "bandwidth"]);
    if (options.kernel !== undefined) checkChoice("kernel", options.kernel, KERNEL_NAMES);
    const { bandwidth = "scott" } = options;
    if (typeof bandwidth === "string") checkChoice("bandwidth", bandwidth, ["scott", "silverman"]);
    else checkNumber("bandwidth", bandwidth, Number.MIN_VALUE);
    super(options);
  }

  /** The bandwidth in use. */
  get bandwidth(): number {
    return this.getFittedState().bandwidth;
  }

  /** Fits `points`, replacing any earlier rows. Returns this model. */
  fit(points: Points, options?: FitOptions): this;
  /** The form in which a pipeline calls it. `targets` are ignored. */
  fit(points: Points, targets?: unknown, options?: FitOptions): this;
  fit(points: Points, ...extraArguments: unknown[]): this {
    const options = readUnsupervisedOptions(extraArguments);
    checkOptions("fit", options, ["sampleWeights"]);
    this.state = this.guard.mutate("fit", () => {
      const matrix = toMatrix(points);
      const weights = validateSampleWeights(
        options.sampleWeights,
        checkInteger("the number of rows in points", matrix.rows, 1),
      );
      const order = weights
        ? getCanonicalOrder(matrix, { data: weights, rows: matrix.rows, cols: 1 }).filter((row) => weights[row] > 0)
        : getCanonicalOrder(matrix);
      const ordered = takeRows(matrix, order);
      const sampleWeights = weights && Float64Array.from(order, (row) => weights[row]);
      const { kernel = "gaussian", bandwidth = "scott" } = this.options;
      const state = createDensityState(
        kernel,
        { ...ordered, data: new Float64Array(ordered.data) },
        sampleWeights,
        typeof bandwidth === "number" ? bandwidth : estimateBandwidth(ordered, sampleWeights, bandwidth),
      );
      return isSearchFaster(state) ? { ...state, index: createIndex(ordered) } : state;
    });
    return this;
  }

  /** The natural logarithm of the density at each point. It is −Infinity where no compact kernel reaches. */
  logDensity(points: Points, options: PredictOptions = {}): Float64Array {
    checkOptions("logDensity", options, ["onProgress"]);
    const onProgress = checkFunction("onProgress", options.onProgress);
    const state = this.getFittedState();
    const { kernel, bandwidth, totalWeight } = state;
    const { rows: rowCount, cols } = state.points;
    const queries = toMatrix(points, { cols });
    const logScale = Math.log(totalWeight) + cols * Math.log(bandwidth) + computeLogKernelMass(kernel, cols);
    const result = new Float64Array(queries.rows);
    const chunkSize = Math.max(MIN_CHUNK_ROW_COUNT, Math.floor(CHUNK_DISTANCE_COUNT / rowCount));
    for (let start = 0; start < queries.rows; start += chunkSize) {
      const chunk = sliceRows(queries, start, start + chunkSize);
      computeLogSums(state, chunk, result.subarray(start));
      for (let row = start; row < start + chunk.rows; row++) result[row] -= logScale;
      this.guard.run(() => onProgress?.({ done: start + chunk.rows, total: queries.rows }));
    }
    return result;
  }

  /** The density at each point. */
  density(points: Points, options: PredictOptions = {}): Float64Array {
    return this.logDensity(points, options).map(Math.exp);
  }

  /** Draws `count` points from the density. */
  sample(count: number, options: { readonly seed?: number } = {}): Matrix<Float64Array> {
    checkOptions("sample", options, ["seed"]);
    const { kernel, points, sampleWeights, totalWeight, bandwidth } = this.getFittedState();
    const random = createRandom(options.seed);
    const result = createMatrix(checkInteger("count", count, 0, Math.floor(2 ** 30 / points.cols)), points.cols);
    const cumulativeWeights = sampleWeights?.slice();
    for (let row = 1; cumulativeWeights && row < points.rows; row++)
      cumulativeWeights[row] += cumulativeWeights[row - 1];
    const drawCenter = (): number => {
      if (!cumulativeWeights) return random.integer(points.rows);
      const weight = random.uniform() * totalWeight;
      return Math.min(
        findPartitionPoint(cumulativeWeights, (sum) => sum <= weight),
        points.rows - 1,
      );
    };
    for (let row = 0; row < count; row++) {
      const [center, point] = [rowOf(points, drawCenter()), rowOf(result, row)];
      drawKernelOffset(kernel, random, point);
      for (let j = 0; j < point.length; j++) point[j] = center[j] + bandwidth * point[j];
    }
    return result;
  }

  protected static override migrateStateV1(state: DensityV1): SavedDensity {
    return migrateDensityV1(state);
  }

  protected override serializeState({ points, sampleWeights, bandwidth, index }: DensityState): SavedDensity {
    return { points, sampleWeights, bandwidth, index: index && serializeIndex(index) };
  }

  protected deserializeState(saved: SavedDensity, context: LoadContext): DensityState {
    const { sampleWeights } = saved;
    const points = validateMatrix("points", saved.points);
    if (sampleWeights !== undefined)
      validateFloat64Array("sampleWeights", sampleWeights, points.rows, (weight) => weight > 0 && weight < Infinity);
    const index = saved.index === undefined ? undefined : deserializeModelIndex(saved.index, context);
    assertValidField(!index || (index.size === points.rows && index.cols === points.cols), "the shape of the index");
    return {
      ...createDensityState(
        this.options.kernel ?? "gaussian",
        points,
        sampleWeights,
        checkNumber("bandwidth", saved.bandwidth, Number.MIN_VALUE),
      ),
      index,
    };
  }
}
