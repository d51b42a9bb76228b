import {
  checkBoolean,
  checkInteger,
  checkNumber,
  createMatrix,
  createRandom,
  type Matrix,
  type Points,
  takeRows,
  toMatrix,
} from "@knnkit/core";
import { checkNoOptions, DEFAULT_SEED, validateFloat64Array, validateMatrix } from "@knnkit/core/internal";
import { multiply, type PrincipalComponents, project } from "@knnkit/linalg";
import { computePrincipalComponents, computeRoundedScatter, type RowOrderStrategy } from "@knnkit/linalg/internal";
import { checkNonEmpty, DenseTransformer } from "./base-transformer";
import { allocateOutput, type DenseOutput, hasFloat32Output } from "./output";
import { orderRows } from "./row-order";
import { computeColumnMoments } from "./scale/column-moments";
import type { SavedPca } from "./serialization/schema";
import { migratePcaV1, type PcaV1 } from "./serialization/v1/transformers";

/** A variance up to this fraction of the largest is rounding error, which whitening must not amplify. */
const RELATIVE_VARIANCE_TOLERANCE = 1e-14;
/** The rows that are examined for repeated values. */
const SAMPLE_ROW_COUNT = 256;
/** With more columns, sorting the rows costs less than summing their products in fixed point. */
const MAX_FIXED_POINT_COLUMN_COUNT = 384;

/** Few or wide rows are sorted. Other discrete rows are summed in fixed point, which costs less. */
const ROW_ORDER_STRATEGY: RowOrderStrategy = {
  computeScatter(matrix) {
    if (matrix.rows <= SAMPLE_ROW_COUNT || matrix.cols > MAX_FIXED_POINT_COLUMN_COUNT) return undefined;
    if (!needsOrderIndependence(matrix)) return undefined;
    const { mean, scale } = computeColumnMoments(matrix);
    return computeRoundedScatter(matrix, mean, scale);
  },
  reorderRows: (matrix) => (needsOrderIndependence(matrix) ? takeRows(matrix, orderRows(matrix)) : matrix),
};

/** The options of `Pca`. */
export interface PcaOptions {
  /** The number of components or, between 0 and 1, the fraction of the variance that they must explain. Default: "all". */
  readonly components?: number | "all";
  /** Gives each component variance 1. Default: false. */
  readonly whiten?: boolean;
  /** Seeds the iteration that is used when rows and columns both exceed 2,048. */
  readonly seed?: number;
}

/** Principal component analysis: keeps the directions along which the points vary most. */
export class Pca extends DenseTransformer<Required<PcaOptions>, PrincipalComponents> {
  /** The name under which the class is saved. */
  static override readonly kind = "Pca";

  constructor(options: PcaOptions = {}) {
    super(options, { components: "all", whiten: false, seed: DEFAULT_SEED });
    const { components, whiten, seed } = this.options;
    if (components !== "all" && !isFraction(components)) {
      checkInteger("components", components, 1, Infinity, 'or a fraction between 0 and 1, or "all"');
    }
    checkBoolean("whiten", whiten);
    createRandom(seed);
  }

  /** The directions, as unit rows. Rows beyond the dimensions that the points span may be zeros. */
  get components(): Matrix<Float64Array> {
    return structuredClone(this.getFittedState().components);
  }

  /** The mean of each fitted column. */
  get mean(): Float64Array {
    return this.getFittedState().mean.slice();
  }

  /** The variance along each component, with divisor n − 1. */
  get explainedVariance(): Float64Array {
    return this.getFittedState().variances.slice();
  }

  /** Each component's fraction of the total variance. */
  get explainedVarianceRatio(): Float64Array {
    const { variances, totalVariance } = this.getFittedState();
    return variances.map((variance) => variance / (totalVariance || 1));
  }

  /** Returns the points' coordinates along the components. */
  transform(points: Points, ...extraArguments: never[]): DenseOutput {
    checkNoOptions("transform", extraArguments);
    const { mean } = this.getFittedState();
    const input = toMatrix(points, { cols: mean.length, shapeOnly: true });
    const coordinates = project(input, this.getScaledComponents(-1), mean);
    return hasFloat32Output(input) ? { ...coordinates, data: new Float32Array(coordinates.data) } : coordinates;
  }

  /** Returns the points that have these coordinates. */
  inverseTransform(points: Points, ...extraArguments: never[]): DenseOutput {
    checkNoOptions("inverseTransform", extraArguments);
    const { mean, components } = this.getFittedState();
    const input = toMatrix(points, { cols: components.rows });
    const { data, cols } = multiply(input, this.getScaledComponents(1));
    const output = allocateOutput(input, cols);
    for (let index = 0; index < data.length; index += cols) {
      for (let j = 0; j < cols; j++) output.data[index + j] = data[index + j] + mean[j];
    }
    return output;
  }

  protected fitState(points: Points): PrincipalComponents {
    const { components: requested, seed } = this.options;
    const matrix = checkNonEmpty(toMatrix(points, { shapeOnly: true }));
    const maxCount = Math.min(matrix.rows, matrix.cols);
    let count = maxCount;
    if (requested !== "all" && !isFraction(requested)) {
      count = checkInteger("components", requested, 1, maxCount, "the smaller of the row and column counts");
    }
    const decomposition = computePrincipalComponents(matrix, count, seed, ROW_ORDER_STRATEGY);
    if (requested !== "all" && isFraction(requested)) {
      let cumulativeVariance = 0;
      for (
        count = 0;
        count < decomposition.variances.length && cumulativeVariance <= requested * decomposition.totalVariance;
        count++
      ) {
        cumulativeVariance += decomposition.variances[count];
      }
      count ||= 1;
    }
    const components = createMatrix(count, matrix.cols);
    const variances = new Float64Array(count);
    components.data.set(decomposition.components.data.subarray(0, components.data.length));
    variances.set(decomposition.variances.subarray(0, count));
    return { ...decomposition, components, variances };
  }

  protected static override migrateStateV1(state: PcaV1): SavedPca {
    return migratePcaV1(state);
  }

  protected serializeState({ mean, components, variances, totalVariance }: PrincipalComponents): SavedPca {
    return { mean, components, explainedVariance: variances, totalVariance };
  }

  protected deserializeState(saved: SavedPca): PrincipalComponents {
    const components = validateMatrix("components", saved.components);
    return {
      mean: validateFloat64Array("mean", saved.mean, components.cols),
      components,
      variances: validateFloat64Array("explainedVariance", saved.explainedVariance, components.rows),
      totalVariance: checkNumber("totalVariance", saved.totalVariance, 0, Infinity),
    };
  }

  /** The components; when whitening, each is multiplied (1) or divided (−1) by its standard deviation. */
  private getScaledComponents(power: 1 | -1): Matrix {
    const { components, variances } = this.getFittedState();
    if (!this.options.whiten) return components;
    const factors = variances.map((variance) => {
      if (variance <= RELATIVE_VARIANCE_TOLERANCE * variances[0]) return 0;
      return power === 1 ? Math.sqrt(variance) : 1 / Math.sqrt(variance);
    });
    return {
      ...components,
      data: components.data.map((value, index) => value * factors[Math.floor(index / components.cols)]),
    };
  }
}

/**
 * Whether the sums must be independent of the row order. Their rounding error depends on it, and on discrete data
 * it would decide ties between distances. A continuous column leaves no ties.
 */
function needsOrderIndependence({ data, rows, cols }: Matrix): boolean {
  if (rows <= SAMPLE_ROW_COUNT || rows < cols) return true;
  for (let column = 0; column < cols; column++) {
    const values = new Set<number>();
    for (let i = 0; i < SAMPLE_ROW_COUNT && values.size === i; i++) {
      values.add(data[Math.floor((i * rows) / SAMPLE_ROW_COUNT) * cols + column]);
    }
    if (values.size === SAMPLE_ROW_COUNT) return false;
  }
  return true;
}

function isFraction(components: unknown): boolean {
  return typeof components === "number" && components > 0 && components < 1;
}
