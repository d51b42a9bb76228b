import {
  checkInteger,
  checkOptions,
  createRandom,
  type FitOptions,
  type Label,
  type OnProgress,
  type Points,
  type TargetInput,
  type Task,
} from "@knnkit/core";
import { createRangeError, createValueError } from "@knnkit/core/internal";
import { type ExecutionOptions, runSearch, runSearchAsync, type SearchJob } from "../neighbors/search-driver";
import { checkRowCount } from "../targets";
import { fitBlend } from "./fit-blend";
import { countEncodings } from "./fit-feature-map";
import { LocalClassifier, LocalRegressor } from "./local-model";
import { type LocalState, orderTrainingRows } from "./local-state";

/** The limits of a blend. Time is cubic in its coordinates: numbers, and the encodings of categories and of whole rows. */
const BLEND_LIMITS = { minRowCount: 10, maxCoordinateCount: 1024 } as const;

/** The options of `BlendedRegressor` and `BlendedClassifier`. */
export interface BlendOptions {
  /** The indices of the columns whose values are category codes, which have no order. Default: none. */
  readonly categoricalColumns?: readonly number[];
  /** The seed of the folds and of the gradient descent. */
  readonly seed?: number;
}

/** The options of a blend's `fit`. */
export interface BlendFitOptions extends FitOptions {
  /** Not supported. */
  readonly sampleWeights?: never;
  /** An identifier for each row. Rows with the same one are held out together. Default: copies of a row are. */
  readonly groups?: ArrayLike<Label>;
  /** The time of each row, with which the weights of the blend are validated forward in time. */
  readonly times?: ArrayLike<number>;
  /** Called with `{ done, total }` after each stage. */
  readonly onProgress?: OnProgress;
}

/** The options of a blend's `fitAsync`. */
export interface AsyncBlendFitOptions extends BlendFitOptions, ExecutionOptions {}

function checkBlendOptions(kind: string, options: BlendOptions): BlendOptions {
  checkOptions(kind, options, ["categoricalColumns", "seed"]);
  const { categoricalColumns = [], seed } = options;
  createRandom(seed);
  if (!Array.isArray(categoricalColumns))
    throw createValueError("categoricalColumns", "an array of column indices", categoricalColumns);
  for (const column of categoricalColumns) checkInteger("categoricalColumns", column, 0);
  return { ...options, categoricalColumns: [...new Set(categoricalColumns)].sort((a, b) => a - b) };
}

function createFitJob(
  { task, options }: { task: Task; options: BlendOptions },
  points: Points,
  targets: TargetInput,
  fitOptions: AsyncBlendFitOptions,
  executionOptionNames: readonly (keyof ExecutionOptions)[] = [],
): SearchJob<LocalState> {
  checkOptions("fit", fitOptions, ["groups", "times", "onProgress", ...executionOptionNames]);
  const rows = orderTrainingRows(task, points, targets, BLEND_LIMITS.minRowCount);
  const { categoricalColumns = [] } = options;
  const columnCount = rows.points.cols;
  for (const column of categoricalColumns) checkInteger("categoricalColumns", column, 0, columnCount - 1);
  const coordinateCount =
    columnCount - categoricalColumns.length + (categoricalColumns.length + 1) * countEncodings(rows.targets);
  if (coordinateCount > BLEND_LIMITS.maxCoordinateCount) {
    const message = `a blend takes at most ${BLEND_LIMITS.maxCoordinateCount} coordinates; the columns and classes give ${coordinateCount}`;
    throw createRangeError("limit-exceeded", message, { parameter: "points" });
  }
  function reorder<Value>(parameter: string, values: ArrayLike<Value> | undefined): Value[] | undefined {
    if (values === undefined) return undefined;
    checkRowCount(parameter, values, rows.rowIds.length);
    const ordered = Array.from(rows.rowIds, (row) => values[row]);
    checkInteger(`the number of distinct ${parameter}`, new Set(ordered).size, 2);
    return ordered;
  }
  const data = { ...rows, groups: reorder("groups", fitOptions.groups), times: reorder("times", fitOptions.times) };
  return (pacing, onProgress) => fitBlend(data, options, pacing, onProgress);
}

function runFit(...parameters: Parameters<typeof createFitJob>): LocalState {
  return runSearch(createFitJob(...parameters), { onProgress: parameters[3].onProgress });
}

function runFitAsync(...[model, points, targets, options]: Parameters<typeof createFitJob>): Promise<LocalState> {
  const job = createFitJob(model, points, targets, options, ["pool", "gpu", "signal"]);
  const { pool, gpu, signal, onProgress } = options;
  return runSearchAsync(job, { pool, gpu, signal, onProgress });
}

/** Learns its own scaling and metrics, and blends votes and local fits by their held-out squared error. */
export class BlendedRegressor extends LocalRegressor<BlendOptions> {
  /** The name under which it is saved. */
  static override readonly kind = "BlendedRegressor";

  constructor(options: BlendOptions = {}) {
    super(checkBlendOptions(BlendedRegressor.kind, options));
  }

  /** Fits at least 10 `points` and a target for each, replacing any earlier rows. Returns this model. */
  fit(points: Points, targets: ArrayLike<number>, options: BlendFitOptions = {}): this {
    this.state = this.guard.mutate("fit", () => runFit(this, points, targets, options));
    return this;
  }

  /** Like `fit`, with the searches on `options.pool`, and pauses between the stages. */
  async fitAsync(points: Points, targets: ArrayLike<number>, options: AsyncBlendFitOptions = {}): Promise<this> {
    this.state = await runFitAsync(this, points, targets, options);
    return this;
  }
}

/** Learns its own scaling and metrics, blends votes and local fits by their held-out log loss, and calibrates the result. */
export class BlendedClassifier<L extends Label = Label> extends LocalClassifier<L, BlendOptions> {
  /** The name under which it is saved. */
  static override readonly kind = "BlendedClassifier";

  constructor(options: BlendOptions = {}) {
    super(checkBlendOptions(BlendedClassifier.kind, options));
  }

  /** Fits at least 10 `points` and a label for each, replacing any earlier rows. Returns this model. */
  fit(points: Points, labels: ArrayLike<L>, options: BlendFitOptions = {}): this {
    this.state = this.guard.mutate("fit", () => runFit(this, points, labels, options));
    return this;
  }

  /** Like `fit`, with the searches on `options.pool`, and pauses between the stages. */
  async fitAsync(points: Points, labels: ArrayLike<L>, options: AsyncBlendFitOptions = {}): Promise<this> {
    this.state = await runFitAsync(this, points, labels, options);
    return this;
  }
}
