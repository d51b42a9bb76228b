import {
  checkOptions,
  type FitOptions,
  isSparse,
  type Label,
  type Matrix,
  type PredictOptions,
  type Predictor,
  rowOf,
  type SavedBytes,
  type SavedFunctions,
  type SaveOptions,
  type SparseMatrix,
  sparseRowOf,
  type TargetInput,
  type Task,
} from "@knnkit/core";
import {
  BaseEstimator,
  checkNoOptions,
  createError,
  createRangeError,
  createTypeError,
  createValueError,
  deserializeEstimator,
  type EstimatorClass,
  hasErrorCode,
  type LoadContext,
  MutationGuard,
  migrateNestedEstimatorV1,
  type NestedEstimatorV1,
  readEstimator,
  type SavedEstimator,
  writeEstimator,
} from "@knnkit/core/internal";
import type { AnnotatedQueries } from "../neighbors/rows";
import type { AsyncPredictOptions } from "../neighbors/search-driver";
import { deserializeTrainingLog, type SavedTrainingLog, serializeTrainingLog } from "../serialization/training-log";
import type { ClassifierNeighbor } from "../voting/classifier";
import type { EstimatesFor } from "../voting/regressor";
import { type FitStepsOptions, fitSteps } from "./fit-steps";
import { ignoresFeatures, planRefit, type RefitSchedule } from "./refit-schedule";
import { STEP_CLASSES } from "./step-classes";
import {
  applyTransformers,
  type FinalStep,
  type FlatSteps,
  replaceSteps,
  type Step,
  splitSteps,
  type TransformerStep,
  transformQueries,
} from "./steps";
import { appendBatch, copyBatch } from "./training-log";
import { createTrainingRecord, readTrainingRecord } from "./training-record";

type Last<Steps> = Steps extends readonly [...unknown[], infer Final] ? Final : never;

type MethodResult<S, Method extends string> = S extends Record<Method, (...args: never) => infer Out> ? Out : never;

type LabelIn<Given> = Given extends ArrayLike<infer L extends Label> ? L : Label;

type Explanation<Steps, Given> =
  Last<Steps> extends { task: "classification" }
    ? ClassifierNeighbor<LabelIn<Given>>[]
    : MethodResult<Last<Steps>, "explain">;

/** The input of a pipeline: that of its first step. */
export type PipelineInput<Steps extends readonly Step[]> = Parameters<Steps[0]["fit"]>[0];

/** The predictions of a model that was fitted on targets of the type `Given`. */
export type PredictionsOf<M, Given> =
  M extends Pipeline<infer Steps, infer _>
    ? PredictionsOf<Last<Steps>, Given>
    : M extends { task: "classification" }
      ? Given extends Matrix
        ? number[][]
        : Given extends readonly (infer Row extends object)[]
          ? LabelIn<Row>[][]
          : LabelIn<Given>[]
      : M extends { task: "regression" }
        ? EstimatesFor<Given>
        : MethodResult<M, "predict">;

/** A pipeline as plain data. */
interface SavedPipeline {
  readonly steps: readonly SavedEstimator[];
  readonly training?: SavedTrainingLog;
}

function checkSteps(steps: readonly Step[]): void {
  if (steps.length === 0)
    throw createRangeError("empty-input", "a pipeline must have at least one step", { parameter: "steps" });
  steps.forEach((step, i) => {
    const isLast = i === steps.length - 1;
    const { fit, transform, predict, task }: Partial<FinalStep> = Object(step);
    if (typeof fit !== "function" || !(isLast || typeof transform === "function")) {
      throw createValueError(
        `pipeline step ${i}`,
        isLast ? "a transformer or a model" : "a transformer, with fit() and transform()",
        step,
      );
    }
    if (!isLast && predict && task)
      throw createTypeError("invalid-type", `pipeline step ${i} has a model, which must come last`, {
        parameter: `pipeline step ${i}`,
      });
  });
}

function assertHasMethod<Name extends keyof FinalStep>(
  step: FinalStep,
  name: Name,
): asserts step is FinalStep & Required<Pick<FinalStep, Name>> {
  if (typeof step[name] !== "function")
    throw createTypeError("unsupported-method", `the last step of this pipeline has no ${name}()`);
}

/** A model with the same fitted state, which `partialFit` can change independently. A caller's own is not copied. */
function copyFittedModel(model: FinalStep): FinalStep {
  if (!(model instanceof BaseEstimator)) return model;
  const Class: EstimatorClass<FinalStep> = Object.getPrototypeOf(model).constructor;
  return readEstimator(model.toBytes(), [Class], { functions: pickFunctions(model.options), classes: [] }).model;
}

function pickFunctions({ metric, weights, index }: SavedFunctions): SavedFunctions {
  return Object.fromEntries(
    Object.entries({ metric, weights, index }).filter(([, value]) => typeof value === "function"),
  );
}

/** Steps that run in sequence: any number of transformers, and then a model or one more transformer. */
export class Pipeline<Steps extends readonly Step[] = readonly Step<unknown>[], Given = ArrayLike<never>> {
  /** The name under which it is saved. */
  static readonly kind = "Pipeline";

  /** The name of its class, which minification does not change. */
  readonly kind: string = Pipeline.kind;
  /** See `Transformer`. */
  readonly wantsTask = true as const;
  private nestedSteps: readonly Step[];
  /** Defined if it has transformers, its model has `partialFit`, and it has all training rows. */
  private schedule: RefitSchedule | undefined = undefined;
  /** Whether its model is its own copy, which `partialFit` may change. */
  private ownsModel = false;
  /** Whether `fit` has run, for a caller's own last step without `isFitted`. */
  private wasFitted = false;
  private readonly guard = new MutationGuard();

  /** Use `pipeline`. */
  constructor(steps: Steps) {
    checkSteps(steps);
    this.nestedSteps = Object.freeze([...steps]);
  }

  /** Loads the result of `toBytes`. Any of your own functions among its steps' options must be passed again. */
  static fromBytes<Steps extends readonly Step[] = readonly Predictor<unknown>[], Given = ArrayLike<Label>>(
    bytes: SavedBytes,
    functions: SavedFunctions = {},
  ): Pipeline<Steps, Given> {
    return readEstimator<unknown>(bytes, [Pipeline], { functions, classes: [...STEP_CLASSES, Pipeline] })
      .model as Pipeline<Steps, Given>;
  }

  /** See `EstimatorClass`. @hidden */
  static deserialize({ steps, training }: SavedPipeline, context: LoadContext): unknown {
    const result = new Pipeline(steps.map((step) => deserializeEstimator(step, context.classes, context) as Step));
    result.ownsModel = true;
    if (training !== undefined) result.schedule = deserializeTrainingLog(training, splitSteps(result.nestedSteps));
    return result;
  }

  /** See `EstimatorClass`. @hidden */
  static migrateV1({ steps }: { steps: NestedEstimatorV1[] }, context: LoadContext): SavedPipeline {
    return { steps: steps.map((step) => migrateNestedEstimatorV1(step, context.classes, context)) };
  }

  /** The steps. After `fit` they are fitted copies; the steps that were passed do not change. */
  get steps(): Steps {
    this.refitIfDue();
    return this.nestedSteps as Steps;
  }

  /** The last step. */
  get model(): Last<Steps> {
    return this.steps.at(-1) as Last<Steps>;
  }

  /** The task of its model, if it ends in one. */
  get task(): Task | undefined {
    return splitSteps(this.nestedSteps).finalStep.task;
  }

  /** Whether its last step has been fitted. */
  get isFitted(): boolean {
    return (this.nestedSteps.at(-1) as FinalStep).isFitted ?? this.wasFitted;
  }

  /** The classes of its classifier. */
  get classes(): readonly LabelIn<Given>[] {
    return splitSteps(this.steps).finalStep.classes as readonly LabelIn<Given>[];
  }

  /** Fits each step on the output of the one before. `sampleWeights` go to the model. Returns this pipeline. */
  fit<Targets extends TargetInput>(
    input: PipelineInput<Steps>,
    targets?: Targets,
    options: FitOptions & { readonly task?: Task } = {},
  ): Pipeline<Steps, Targets> {
    checkOptions("fit", options, ["sampleWeights", "task"]);
    this.guard.mutate("fit", () => this.fitFromStart(input, targets, options));
    return this as Pipeline<Steps, TargetInput | Given> as Pipeline<Steps, Targets>;
  }

  /** Adds rows to those fitted before, if there are any. Transformers are refitted as rows accumulate. Returns this pipeline. */
  partialFit<Targets extends TargetInput>(
    input: PipelineInput<Steps>,
    targets: Targets,
    options: FitOptions = {},
  ): Pipeline<Steps, Targets> {
    checkOptions("partialFit", options, ["sampleWeights"]);
    assertHasMethod(splitSteps(this.nestedSteps).finalStep, "partialFit");
    this.guard.mutate("partialFit", () => {
      if (this.isFitted) this.appendRows(input, targets, options);
      else this.fitFromStart(input, targets, { ...options, isStreaming: true });
    });
    return this as Pipeline<Steps, TargetInput | Given> as Pipeline<Steps, Targets>;
  }

  /** The input after every transformer: the points that its model searches. */
  transform(input: PipelineInput<Steps>, ...extraArguments: []): Matrix | SparseMatrix {
    checkNoOptions("transform", extraArguments);
    const { transformers, finalStep } = splitSteps(this.steps);
    const steps = finalStep.transform ? [...transformers, finalStep as TransformerStep] : transformers;
    return this.guard.run(() => applyTransformers(steps, input)) as Matrix | SparseMatrix;
  }

  /** The model's prediction for each row. */
  predict(input: PipelineInput<Steps>, options?: PredictOptions): PredictionsOf<Last<Steps>, Given> {
    return this.runQuery(input, (model, queries) => {
      assertHasMethod(model, "predict");
      return model.predict(queries, options) as PredictionsOf<Last<Steps>, Given>;
    });
  }

  /** Like `predict`, but does not block this thread while the model searches. The transformers run at once. */
  async predictAsync(
    input: PipelineInput<Steps>,
    options?: AsyncPredictOptions,
  ): Promise<PredictionsOf<Last<Steps>, Given>> {
    return this.runQuery(input, (model, queries) => {
      assertHasMethod(model, "predictAsync");
      return model.predictAsync(queries, this.guard.wrapProgress(options)) as Promise<
        PredictionsOf<Last<Steps>, Given>
      >;
    });
  }

  /** Each class's fraction of the vote, with columns in the order of `classes`. */
  predictProba(input: PipelineInput<Steps>, options?: PredictOptions): Matrix<Float64Array> {
    return this.runQuery(input, (model, queries) => {
      assertHasMethod(model, "predictProba");
      return model.predictProba(queries, options);
    });
  }

  /** The model's score: accuracy or R². */
  score(input: PipelineInput<Steps>, targets: TargetInput, options?: PredictOptions): number {
    return this.runQuery(input, (model, queries) => {
      assertHasMethod(model, "score");
      return model.score(queries, targets, options);
    });
  }

  /** The training rows that vote on one point, record or text. Distances are those after the transformers. */
  explain(row: unknown, ...extraArguments: []): Explanation<Steps, Given> {
    checkNoOptions("explain", extraArguments);
    return this.runQuery(isSparse(row) ? row : [row], (model, queries) => {
      assertHasMethod(model, "explain");
      const rows = queries as (Matrix | SparseMatrix | object[]) & AnnotatedQueries;
      const point = Array.isArray(rows) ? rows[0] : isSparse(rows) ? sparseRowOf(rows, 0) : rowOf(rows, 0);
      const { featurelessRows } = rows;
      return model.explain(featurelessRows ? Object.assign(point, { featurelessRows }) : point) as Explanation<
        Steps,
        Given
      >;
    });
  }

  /** A pipeline with the same steps and rows, which can be fitted without changing this one. */
  clone(): Pipeline<Steps> {
    const result = new Pipeline(this.steps);
    result.schedule = this.schedule;
    result.wasFitted = this.wasFitted;
    this.ownsModel = false;
    return result;
  }

  /** Saves its fitted steps and what `partialFit` needs of the training rows, for `Pipeline.fromBytes` or `loadModel`. */
  toBytes(options?: SaveOptions): Uint8Array<ArrayBuffer> {
    return writeEstimator(this.serialize(), options);
  }

  /** The pipeline as plain data. @hidden */
  serialize(): SavedEstimator {
    // Saving takes linear time anyway, so it may spend an urgent refit.
    if (this.schedule?.isUrgent) this.schedule = { ...this.schedule, urgentRowCount: 0 };
    try {
      this.refitIfDue();
    } catch (error) {
      // The rows are saved all the same, and the refit is due again after loading.
      if (!hasErrorCode(error, "refit-failed")) throw error;
    }
    const steps = this.nestedSteps.map((step, i) => {
      const { kind, toBytes, serialize } = step as Partial<Pipeline>;
      if (kind && toBytes && serialize) return serialize.call(step);
      throw createTypeError(
        "unsavable-value",
        `pipeline step ${i} is the caller's own; only knnkit's steps can be saved`,
        { parameter: `pipeline step ${i}` },
      );
    });
    const { schedule } = this;
    const split = splitSteps(this.nestedSteps);
    // A centroid model's file holds no training row, and the rows for a refit must not be the first.
    const holdsRows = (split.finalStep as { kind?: string }).kind !== "NearestCentroid";
    const data: SavedPipeline = {
      steps,
      training: schedule && holdsRows ? serializeTrainingLog(split, schedule) : undefined,
    };
    return { kind: this.kind, data };
  }

  private runQuery<Result>(input: unknown, query: (model: FinalStep, queries: unknown) => Result): Result {
    const { transformers, finalStep } = splitSteps(this.steps);
    return this.guard.run(() => query(finalStep, transformQueries(transformers, input)));
  }

  private setSteps(steps: FlatSteps): void {
    this.nestedSteps = Object.freeze(replaceSteps(this.nestedSteps, steps));
    this.ownsModel = true;
    this.wasFitted = true;
  }

  private fitFromStart(
    input: unknown,
    targets: TargetInput | undefined,
    options: FitStepsOptions,
    urgentRowCount = 0,
  ): void {
    const steps = fitSteps(splitSteps(this.nestedSteps), input, targets, options);
    const record = createTrainingRecord(steps, { input, targets, sampleWeights: options.sampleWeights });
    this.schedule = record && { ...record, fittedRowCount: record.log.rowCount, isUrgent: false, urgentRowCount };
    this.setSteps(steps);
  }

  /** Passes rows through the transformers as they are now, which also validates them. */
  private appendRows(input: unknown, targets: TargetInput, options: FitOptions): void {
    const { schedule } = this;
    const { transformers, finalStep } = splitSteps(this.nestedSteps);
    let isUrgent = schedule?.isUrgent ?? false;
    const output = applyTransformers(transformers, input, (...stepCall) => {
      isUrgent ||= schedule !== undefined && ignoresFeatures(...stepCall);
    });
    const batch = schedule && copyBatch(transformers[0], input, targets, options.sampleWeights);
    const model = this.ownsModel ? finalStep : copyFittedModel(finalStep);
    model.partialFit?.(output, targets, options);
    if (model !== finalStep) this.setSteps({ transformers, finalStep: model });
    this.schedule = schedule && batch && { ...schedule, log: appendBatch(schedule.log, batch), isUrgent };
  }

  /**
   * Refits are deferred until the steps are used, so that consecutive `partialFit` calls pay for one. One that fails stays
   * due, so outdated steps never answer a query.
   */
  private refitIfDue(): void {
    const { schedule } = this;
    const urgentRowCount = schedule && planRefit(schedule);
    if (!schedule || urgentRowCount === undefined) return;
    try {
      const data = readTrainingRecord(splitSteps(this.nestedSteps), schedule);
      const options = { sampleWeights: data.sampleWeights, isStreaming: true };
      this.guard.run(() => this.fitFromStart(data.input, data.targets as TargetInput, options, urgentRowCount));
    } catch (error) {
      if (!hasErrorCode(error)) throw error;
      const message = `this pipeline cannot be refitted on its ${schedule.log.rowCount} rows: ${error.message}`;
      throw createError("refit-failed", message, { cause: error });
    }
  }
}

/** Chains transformers, and optionally a model, into one step that takes the input of the first. */
export function pipeline<const Steps extends readonly Step[]>(...steps: Steps): Pipeline<Steps> {
  return new Pipeline(steps);
}
