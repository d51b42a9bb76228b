import { checkChoice, checkInteger, createMatrix, type Matrix, type Points, type Random, toMatrix } from "@knnkit/core";
import { checkNoOptions, validateMatrix } from "@knnkit/core/internal";
import { multiplyTransposed, principalDirections } from "@knnkit/linalg";
import type { DenseOutput } from "@knnkit/preprocess";
import { allocateOutput } from "@knnkit/preprocess/internal";
import { migrateNcaV1, type NcaV1 } from "../serialization/v1/metric-learning";
import { createLinearEmbedding, learnColumnWeights, minimizeSoftVoteLoss } from "./gradient-descent";
import type { SavedNca } from "./schema";
import type { SoftVoteLoss } from "./soft-vote-gradient";
import {
  type LearningOptions,
  MetricLearner,
  scaleColumns,
  standardizeSample,
  type TrainingSample,
} from "./training-sample";

const MAX_DEFAULT_COMPONENTS = 64;
/** The steps that learn the initial column weights. */
const INITIAL_STEP_COUNT = 30;
/** No column starts below this fraction of the largest weight, so that the full map can still use it. */
const MIN_INITIAL_WEIGHT = 0.05;

/** The options of `Nca`. */
export interface NcaOptions extends LearningOptions {
  /** The number of output columns. Default: that of the input, but at most 64. */
  readonly components?: number;
  /** The number of gradient steps. Default: 60. */
  readonly iterations?: number;
  /** The maximum number of rows to learn from. Default: 20,000. */
  readonly sample?: number;
  /**
   * "neighborError" is the expected error of one neighbor, as in scikit-learn. "voteError" is the squared error of the
   * neighbors' mean, which suits noisy targets. Default: "neighborError".
   */
  readonly loss?: SoftVoteLoss;
}

/**
 * The identity or, for fewer dimensions, learned column weights followed by the principal directions. Without the
 * weights, those directions are arbitrary on standardized noise columns, and descent ends in a local minimum.
 */
function createInitialMap(
  sample: TrainingSample,
  components: number,
  random: Random,
  seed?: number,
): Matrix<Float64Array> {
  const { rows, cols } = sample.points;
  const map = createMatrix(components, cols);
  if (components === cols) {
    for (let j = 0; j < cols; j++) map.data[j * (cols + 1)] = 1;
    return map;
  }
  const weights = learnColumnWeights(sample, INITIAL_STEP_COUNT, random);
  const maxWeight = weights.reduce((max, weight) => Math.max(max, weight));
  const scales = weights.map((weight) => Math.max(weight / maxWeight || 0, MIN_INITIAL_WEIGHT));
  const weighted = scaleColumns(sample.points, scales, createMatrix(rows, cols));
  map.data.set(principalDirections(weighted, components, { seed }).data);
  return scaleColumns(map, scales, map);
}

/** Neighborhood components analysis: learns a linear map under which a row's nearest neighbors predict its target. */
export class Nca extends MetricLearner<NcaOptions, Matrix<Float64Array>> {
  /** The name under which the class is saved. */
  static override readonly kind = "Nca";

  constructor(options: NcaOptions = {}) {
    super(options, { components: undefined, iterations: undefined, sample: undefined, loss: undefined });
    const { components, iterations, sample, loss } = this.options;
    if (components !== undefined) checkInteger("components", components, 1);
    if (iterations !== undefined) checkInteger("iterations", iterations, 1);
    if (sample !== undefined) checkInteger("sample", sample, 2);
    if (loss !== undefined) checkChoice("loss", loss, ["neighborError", "voteError"]);
  }

  /** The map: a row for each output column, and a column for each input column. */
  get components(): Matrix<Float64Array> {
    return structuredClone(this.getFittedState());
  }

  /** Returns the mapped points. */
  transform(points: Points, ...extraArguments: never[]): DenseOutput {
    checkNoOptions("transform", extraArguments);
    const map = this.getFittedState();
    const input = toMatrix(points, { cols: map.cols });
    const output = allocateOutput(input, map.rows);
    output.data.set(multiplyTransposed(input, map).data);
    return output;
  }

  protected getSampleSize(): number {
    return this.options.sample ?? 20_000;
  }

  protected fitSample(sample: TrainingSample, random: Random): Matrix<Float64Array> {
    const { cols } = sample.points;
    const {
      components = Math.min(cols, MAX_DEFAULT_COMPONENTS),
      iterations = 60,
      loss = "neighborError",
      seed,
      onProgress,
    } = this.options;
    checkInteger("components", components, 1, cols, "the column count");
    const inverseScales = standardizeSample(sample).map((scale) => 1 / scale);
    const map = createInitialMap(sample, components, random, seed);
    const settings = {
      loss,
      stepCount: iterations,
      stepsPerBatch: 5,
      candidateCount: Infinity,
      queryCount: 2000,
      neighborCount: 50,
      learningRate: 0.1,
      l1Penalty: 0,
    };
    minimizeSoftVoteLoss(sample, createLinearEmbedding(map), settings, random, (done) =>
      onProgress?.({ done, total: iterations }),
    );
    return scaleColumns(map, inverseScales, map);
  }

  protected static override migrateStateV1(state: NcaV1): SavedNca {
    return migrateNcaV1(state);
  }

  protected serializeState({ data, rows, cols }: Matrix<Float64Array>): SavedNca {
    return { components: { data, rows, cols } };
  }

  protected deserializeState(saved: SavedNca): Matrix<Float64Array> {
    return validateMatrix("components", saved.components);
  }
}
