import { checkChoice, checkInteger, type Points, type Random, toMatrix } from "@knnkit/core";
import { checkNoOptions, createTypeError, validateFloat64Array } from "@knnkit/core/internal";
import type { DenseOutput } from "@knnkit/preprocess";
import { allocateOutput, computeColumnMoments } from "@knnkit/preprocess/internal";
import { type ColumnWeightsV1, migrateColumnWeightsV1 } from "../serialization/v1/metric-learning";
import { checkWeighting, type Weights } from "../voting/weights";
import { searchColumnWeights } from "./coordinate-search";
import { learnColumnWeights } from "./gradient-descent";
import type { SavedColumnWeights } from "./schema";
import {
  type LearningOptions,
  MetricLearner,
  scaleColumns,
  standardizeSample,
  type TrainingSample,
} from "./training-sample";

/** The search's table of pairs then takes 800 MB. */
const MAX_SEARCH_SAMPLE_SIZE = 10_000;
/** The options that only one method reads. */
const METHOD_OPTIONS = { search: ["k", "weights", "metric", "passes"], gradient: ["iterations"] } as const;

/** The options of `ColumnWeights`. */
export interface ColumnWeightsOptions extends LearningOptions {
  /**
   * "search" multiplies one weight at a time by 0, ½, 2 and 4, and keeps what raises the leave-one-out score. "gradient"
   * minimizes the squared error of a soft leave-one-out vote, in Euclidean distance. Default: "search".
   */
  readonly method?: "search" | "gradient";
  /** For "search": the number of neighbors that vote. Default: 5, or all other rows if there are fewer. */
  readonly k?: number;
  /** For "search": the weighting of their votes. Default: "distance". */
  readonly weights?: Weights;
  /** For "search": the distance to learn weights for. Default: "euclidean". */
  readonly metric?: "euclidean" | "manhattan";
  /** For "search": the number of passes over the columns. Default: 2. */
  readonly passes?: number;
  /** For "gradient": the number of steps. Default: 200. */
  readonly iterations?: number;
  /**
   * The maximum number of rows to learn from. Default: 20,000 for "gradient"; 2,000 for "search", whose time and memory
   * are quadratic in it and whose limit is 10,000.
   */
  readonly sample?: number;
}

/** The fitted state of `ColumnWeights`. */
export interface ColumnWeightsState {
  readonly weights: Float64Array;
  readonly importances: Float64Array;
}

/** Learns a weight for each column, under which a row's nearest neighbors predict its target. */
export class ColumnWeights extends MetricLearner<ColumnWeightsOptions, ColumnWeightsState> {
  /** The name under which the class is saved. */
  static override readonly kind = "ColumnWeights";

  constructor(options: ColumnWeightsOptions = {}) {
    const names = ["method", "sample", ...METHOD_OPTIONS.search, ...METHOD_OPTIONS.gradient];
    super(options, Object.fromEntries(names.map((name) => [name, undefined])));
    const { method = "search", k, weights, metric, passes, iterations, sample } = this.options;
    const otherMethod = checkChoice("method", method, ["search", "gradient"]) === "search" ? "gradient" : "search";
    const parameter = METHOD_OPTIONS[otherMethod].find((name) => name in this.options);
    if (parameter) {
      throw createTypeError("unsupported-option", `${parameter} needs method: "${otherMethod}"; got "${method}"`, {
        parameter,
      });
    }
    if (k !== undefined) checkInteger("k", k, 1);
    checkWeighting({ weights });
    if (metric !== undefined) checkChoice("metric", metric, ["euclidean", "manhattan"]);
    if (passes !== undefined) checkInteger("passes", passes, 1, 100);
    if (iterations !== undefined) checkInteger("iterations", iterations, 1);
    if (sample !== undefined)
      checkInteger("sample", sample, 2, method === "search" ? MAX_SEARCH_SAMPLE_SIZE : Infinity);
  }

  /** The factor of each column. */
  get weights(): Float64Array {
    return this.getFittedState().weights.slice();
  }

  /** Each column's weight times its standard deviation, as a fraction of their sum. */
  get importances(): Float64Array {
    return this.getFittedState().importances.slice();
  }

  /** Returns the points with each column multiplied by its weight. */
  transform(points: Points, ...extraArguments: never[]): DenseOutput {
    checkNoOptions("transform", extraArguments);
    const { weights } = this.getFittedState();
    const input = toMatrix(points, { cols: weights.length });
    return scaleColumns(input, weights, allocateOutput(input));
  }

  protected getSampleSize(): number {
    return this.options.sample ?? (this.options.method === "gradient" ? 20_000 : 2000);
  }

  protected fitSample(sample: TrainingSample, random: Random): ColumnWeightsState {
    const { method, iterations = 200, onProgress } = this.options;
    const { deviation } = computeColumnMoments(sample.points);
    let weights: Float64Array;
    if (method === "gradient") {
      const scales = standardizeSample(sample);
      const reportProgress = (done: number): unknown => onProgress?.({ done, total: iterations });
      weights = learnColumnWeights(sample, iterations, random, reportProgress).map((weight, j) => weight / scales[j]);
    } else weights = searchColumnWeights(sample, deviation, this.options);
    const spreads = weights.map((weight, j) => weight * deviation[j]);
    const totalSpread = spreads.reduce((sum, spread) => sum + spread);
    return { weights, importances: spreads.map((spread) => spread / (totalSpread || 1)) };
  }

  protected static override migrateStateV1(state: ColumnWeightsV1): SavedColumnWeights {
    return migrateColumnWeightsV1(state);
  }

  protected serializeState({ weights, importances }: ColumnWeightsState): SavedColumnWeights {
    return { weights, importances };
  }

  protected deserializeState({ weights, importances }: SavedColumnWeights): ColumnWeightsState {
    const columnCount = checkInteger("the column count", weights.length, 1);
    return {
      weights: validateFloat64Array("weights", weights),
      importances: validateFloat64Array("importances", importances, columnCount),
    };
  }
}
