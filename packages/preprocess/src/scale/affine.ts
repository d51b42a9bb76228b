// The scalers that apply an affine map to each column. They differ only in how they estimate its center and spread.
import { checkBoolean, checkInteger, checkNumber, type Points, toMatrix } from "@knnkit/core";
import {
  checkNoOptions,
  computeQuantiles,
  createRangeError,
  createValueError,
  formatLocation,
  validateFloat64Array,
} from "@knnkit/core/internal";
import { checkNonEmpty, DenseTransformer } from "../base-transformer";
import { forEachColumn } from "../columns";
import type { DenseOutput } from "../output";
import type { SavedAffineScaler, SavedStandardScaler } from "../serialization/schema";
import {
  type AffineScalerV1,
  migrateAffineScalerV1,
  migrateStandardScalerV1,
  type StandardScalerV1,
} from "../serialization/v1/transformers";
import { type ColumnScaling, computeColumnRanges, rescaleColumns } from "./column-kernels";
import { computeColumnMoments } from "./column-moments";

/** A spread up to this fraction of the center is rounding error, as between 0.3 and 0.1 + 0.2, and is not scaled up. */
const RELATIVE_TOLERANCE = 2 * Number.EPSILON;

/** The scaling of each column before and after the transform. */
export interface AffineState {
  readonly source: ColumnScaling;
  readonly target: ColumnScaling;
}

/** The state of a `StandardScaler`. */
export interface StandardState extends AffineState {
  readonly mean: Float64Array;
}

/** Base class of the affine scalers. */
export abstract class AffineScaler<
  Options extends object,
  State extends AffineState = AffineState,
> extends DenseTransformer<Options, State> {
  /** The value that is subtracted from each column. */
  get center(): Float64Array {
    return this.getFittedState().source.center.slice();
  }

  /** The divisor of each column: its spread, or 1 if it is constant. */
  get scale(): Float64Array {
    return this.getFittedState().source.scale.slice();
  }

  /** Returns the scaled points. */
  transform(points: Points, ...extraArguments: never[]): DenseOutput {
    checkNoOptions("transform", extraArguments);
    const { source, target } = this.getFittedState();
    return rescaleColumns(toMatrix(points, { cols: source.scale.length, shapeOnly: true }), source, target);
  }

  /** Converts scaled points to their original units. */
  inverseTransform(points: Points, ...extraArguments: never[]): DenseOutput {
    checkNoOptions("inverseTransform", extraArguments);
    const { source, target } = this.getFittedState();
    return rescaleColumns(toMatrix(points, { cols: source.scale.length, shapeOnly: true }), target, source);
  }

  protected static override migrateStateV1(state: AffineScalerV1): SavedAffineScaler {
    return migrateAffineScalerV1(state);
  }

  protected serializeState({ source, target }: AffineState): SavedAffineScaler {
    return {
      inputCenter: source.center,
      inputScale: source.scale,
      outputCenter: target.center,
      outputScale: target.scale,
    };
  }

  protected deserializeState(saved: SavedAffineScaler): State {
    const columnCount = checkInteger("the column count", saved.inputCenter.length, 1);
    const validateScaling = (center: Float64Array, scale: Float64Array): ColumnScaling => ({
      center: validateFloat64Array("the center array", center, columnCount),
      scale: validateFloat64Array("the scale array", scale, columnCount, (value) => value > 0),
    });
    return {
      source: validateScaling(saved.inputCenter, saved.inputScale),
      target: validateScaling(saved.outputCenter, saved.outputScale),
    } as State;
  }
}

function createAffineState(
  center: Float64Array,
  spread: Float64Array,
  withCentering: boolean,
  withScaling: boolean,
  [low, high]: readonly number[] = [0, 1],
): AffineState {
  const createConstant = (value: number): Float64Array => new Float64Array(center.length).fill(value);
  const scale = spread.map((value, column) => {
    if (value < Infinity) return withScaling && value > RELATIVE_TOLERANCE * Math.abs(center[column]) ? value : 1;
    throw createRangeError("overflow", (location) => `the range of ${formatLocation(location)} overflows float64`, {
      parameter: "points",
      column,
    });
  });
  return {
    source: { center: withCentering ? center : createConstant(0), scale },
    target: { center: createConstant(low), scale: createConstant(high - low) },
  };
}

function checkInterval(parameter: string, interval: readonly number[], min: number, max?: number): void {
  if (!Array.isArray(interval) || interval.length !== 2) throw createValueError(parameter, "[low, high]", interval);
  const [low, high] = interval.map((bound, i) => checkNumber(`${parameter}[${i}]`, bound, min, max));
  if (low < high) return;
  throw createRangeError("out-of-range", `${parameter} must be ascending; got [${low}, ${high}]`, { parameter });
}

/** The options of `StandardScaler`. */
export interface StandardScalerOptions {
  /** Subtracts each column's mean. Default: true. */
  readonly withMean?: boolean;
  /** Divides by each column's standard deviation (divisor n). Default: true. */
  readonly withStd?: boolean;
}

/** Scales each column to mean 0 and standard deviation 1, so that no column's unit dominates a distance. */
export class StandardScaler extends AffineScaler<Required<StandardScalerOptions>, StandardState> {
  /** The name under which the class is saved. */
  static override readonly kind = "StandardScaler";

  constructor(options: StandardScalerOptions = {}) {
    super(options, { withMean: true, withStd: true });
    checkBoolean("withMean", this.options.withMean);
    checkBoolean("withStd", this.options.withStd);
  }

  /** The mean of each fitted column. */
  get mean(): Float64Array {
    return this.getFittedState().mean.slice();
  }

  protected fitState(points: Points): StandardState {
    const { mean, deviation } = computeColumnMoments(checkNonEmpty(toMatrix(points, { shapeOnly: true })));
    return { ...createAffineState(mean, deviation, this.options.withMean, this.options.withStd), mean };
  }

  protected static override migrateStateV1(state: StandardScalerV1): SavedStandardScaler {
    return migrateStandardScalerV1(state);
  }

  protected override serializeState(state: StandardState): SavedStandardScaler {
    return { ...super.serializeState(state), mean: state.mean };
  }

  protected override deserializeState(saved: SavedStandardScaler): StandardState {
    const mean = validateFloat64Array("mean", saved.mean, saved.inputCenter.length);
    return { ...super.deserializeState(saved), mean };
  }
}

/** The options of `MinMaxScaler`. */
export interface MinMaxScalerOptions {
  /** The outputs for each column's fitted minimum and maximum. Default: [0, 1]. */
  readonly range?: readonly [number, number];
}

/** Scales each column's fitted range to `range`. Values outside the fitted range are not clipped. */
export class MinMaxScaler extends AffineScaler<Required<MinMaxScalerOptions>> {
  /** The name under which the class is saved. */
  static override readonly kind = "MinMaxScaler";

  constructor(options: MinMaxScalerOptions = {}) {
    super(options, { range: [0, 1] });
    checkInterval("range", this.options.range, -Number.MAX_VALUE);
  }

  protected fitState(points: Points): AffineState {
    const { min, max } = computeColumnRanges(checkNonEmpty(toMatrix(points, { shapeOnly: true })));
    const spread = max.map((value, column) => value - min[column]);
    return createAffineState(min, spread, true, true, this.options.range);
  }
}

/** The options of `RobustScaler`. */
export interface RobustScalerOptions {
  /** Subtracts each column's median. Default: true. */
  readonly withCentering?: boolean;
  /** Divides by the difference between two quantiles. Default: true. */
  readonly withScaling?: boolean;
  /** The probabilities of those quantiles. Default: [0.25, 0.75]. */
  readonly quantiles?: readonly [number, number];
}

/** Scales by the median and the interquartile range, which are robust to outliers. */
export class RobustScaler extends AffineScaler<Required<RobustScalerOptions>> {
  /** The name under which the class is saved. */
  static override readonly kind = "RobustScaler";

  constructor(options: RobustScalerOptions = {}) {
    super(options, { withCentering: true, withScaling: true, quantiles: [0.25, 0.75] });
    checkBoolean("withCentering", this.options.withCentering);
    checkBoolean("withScaling", this.options.withScaling);
    checkInterval("quantiles", this.options.quantiles, 0, 1);
  }

  protected fitState(points: Points): AffineState {
    const { withCentering, withScaling, quantiles } = this.options;
    const matrix = checkNonEmpty(toMatrix(points));
    const medians = new Float64Array(matrix.cols);
    const spread = new Float64Array(matrix.cols);
    forEachColumn(matrix, (values, column) => {
      const [median, low, high] = computeQuantiles(values, [0.5, ...quantiles]);
      medians[column] = median;
      spread[column] = high - low;
    });
    return createAffineState(medians, spread, withCentering, withScaling);
  }
}
