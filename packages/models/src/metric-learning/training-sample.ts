// The sample of rows and targets that a metric is learned from, and the base class that draws it.
import {
  checkChoice,
  checkFunction,
  checkInteger,
  createRandom,
  type Matrix,
  type OnProgress,
  type Points,
  type Random,
  type TargetInput,
  type Task,
  takeRows,
  toMatrix,
} from "@knnkit/core";
import { StandardScaler } from "@knnkit/preprocess";
import { compareRows, DenseTransformer, sampleLabeledRows, TASKS } from "@knnkit/preprocess/internal";
import { inferTask } from "../infer-task";
import { type EncodedTargets, encodeTargets, isEncodedLabels, takeTargets } from "../targets";

/** The options that the metric learners share. */
export interface LearningOptions {
  /** Whether the targets are classes or numbers. Default: the task of a pipeline's model, or else inferred from them. */
  readonly task?: Task;
  /** The seed of the sample and of the mini-batches. */
  readonly seed?: number;
  /** Called with `{ done, total }` after each gradient step, or each column that a search has evaluated. */
  readonly onProgress?: OnProgress;
}

/** The sampled rows, in random order and without copies. */
export interface TrainingSample {
  readonly points: Matrix<Float64Array>;
  readonly targets: EncodedTargets;
  /** If given, the group of each row. A row does not vote on others of its group. */
  readonly groupIds?: Uint32Array;
}

/** Base class of `Nca` and `ColumnWeights`. */
export abstract class MetricLearner<Options extends LearningOptions, State> extends DenseTransformer<Options, State> {
  protected constructor(options: Options, defaults: Options) {
    super(options, { ...defaults, task: undefined, seed: undefined, onProgress: undefined });
    const { task, seed, onProgress } = this.options;
    if (task !== undefined) checkChoice("task", task, TASKS);
    createRandom(seed);
    checkFunction("onProgress", onProgress);
  }

  override get isSupervised(): boolean {
    return true;
  }

  protected fitState(input: Points, labels: TargetInput, fitTask: Task | undefined): State {
    const matrix = toMatrix(input);
    checkInteger("the number of rows in points", matrix.rows, 2);
    const targets = encodeTargets(this.options.task ?? fitTask ?? inferTask(labels), labels, matrix.rows);
    const targetRows = isEncodedLabels(targets) ? { data: targets.codes, rows: matrix.rows, cols: 1 } : targets;
    const random = createRandom(this.options.seed);
    const sampledRows = sampleLabeledRows(
      matrix,
      (a, b) => compareRows(targetRows, a, b),
      this.getSampleSize(),
      random,
    );
    const { data, rows, cols } = takeRows(matrix, sampledRows);
    const points = { data: new Float64Array(data), rows, cols };
    return this.fitSample({ points, targets: takeTargets(targets, sampledRows) }, random);
  }

  /** The maximum number of rows in the sample. */
  protected abstract getSampleSize(): number;

  protected abstract fitSample(sample: TrainingSample, random: Random): State;
}

/** Standardizes the points and any numeric targets, in place. Returns the divisor of each column of the points. */
export function standardizeSample({ points, targets }: TrainingSample): Float64Array {
  if (!isEncodedLabels(targets)) targets.data.set(new StandardScaler().fitTransform(targets).data);
  const scaler = new StandardScaler();
  points.data.set(scaler.fitTransform(points).data);
  return scaler.scale;
}

/** Multiplies each column of `input` by its weight, and writes the result to `output`. */
export function scaleColumns<Output extends Matrix>(input: Matrix, weights: Float64Array, output: Output): Output {
  const [source, target] = [input.data, output.data];
  for (let index = 0; index < source.length; ) {
    for (let j = 0; j < weights.length; j++, index++) target[index] = source[index] * weights[j];
  }
  return output;
}
