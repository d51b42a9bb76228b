import {
  checkChoice,
  checkOptions,
  type Label,
  type Matrix,
  type Points,
  type TargetInput,
  type Task,
  type Transformer,
  toMatrix,
} from "@knnkit/core";
import { BaseEstimator, createRangeError } from "@knnkit/core/internal";
import type { DenseOutput } from "./output";

/** A class label or a numeric target for each row. */
export type Labels = ArrayLike<Label>;

/** The values of a `task` option. */
export const TASKS = ["classification", "regression"] as const;

/** The options of a supervised transformer's `fit`. An unsupervised one has none. */
export interface TransformerFitOptions {
  /** The task to fit for, unless the transformer's own options name one. A pipeline passes the task of its model. */
  readonly task?: Task;
}

/** Base class of the built-in transformers. `options` includes the defaults. */
export abstract class BaseTransformer<In, Out, Options extends object, State>
  extends BaseEstimator<Options, State>
  implements Transformer<In, Out>
{
  /** `defaults` has a key for every option, whose value is undefined if the default depends on the data. */
  protected constructor(options: Partial<Options>, defaults: Options) {
    checkOptions<Partial<Options>>(new.target.kind, options, Object.keys(defaults) as (keyof Options & string)[]);
    const entries = [...Object.entries(defaults), ...Object.entries(options)]
      .filter(([, value]) => value !== undefined)
      .map(([name, value]) => [name, typeof value === "object" ? structuredClone(value) : value]);
    super(Object.fromEntries(entries));
  }

  /** Whether `fit` reads the labels. */
  get isSupervised(): boolean {
    return false;
  }

  /** Whether a pipeline passes the task of its model to `fit`. */
  get wantsTask(): boolean {
    return this.isSupervised;
  }

  /** Fits `input`, replacing any earlier state. An unsupervised transformer ignores `labels`. */
  fit(input: In, labels?: TargetInput, options?: TransformerFitOptions): this {
    this.state = this.fitState(input, labels, this.checkFitArguments(labels, options));
    return this;
  }

  /** Maps `input`, without modifying it. */
  abstract transform(input: In): Out;

  /** Fits `input` and returns it transformed. */
  fitTransform(input: In, labels?: TargetInput, options?: TransformerFitOptions): Out {
    return this.fit(input, labels, options).transform(input);
  }

  /** Rejects unknown options, also in the position of `labels`. Returns `options.task`. */
  protected checkFitArguments(labels: TargetInput | undefined, options: TransformerFitOptions = {}): Task | undefined {
    const owner = `${this.kind}.fit`;
    if (!this.isSupervised && typeof labels === "object" && labels && !("length" in labels || "data" in labels)) {
      checkOptions<object>(owner, labels, []);
    }
    checkOptions(owner, options, this.isSupervised ? ["task"] : []);
    return options.task === undefined ? undefined : checkChoice("task", options.task, TASKS);
  }

  /** Computes the fitted state. `task` is the option of `fit`. */
  protected abstract fitState(input: In, labels: TargetInput | undefined, task: Task | undefined): State;

  protected abstract override serializeState(state: State): object;
}

/** A transformer from dense points to dense points. */
export abstract class DenseTransformer<Options extends object, State> extends BaseTransformer<
  Points,
  DenseOutput,
  Options,
  State
> {
  override fitTransform(points: Points, labels?: TargetInput, options?: TransformerFitOptions): DenseOutput {
    // Packs nested arrays once for both calls. The subclass validates the values.
    return super.fitTransform(toMatrix(points, { allowNaN: true, shapeOnly: true }), labels, options);
  }
}

/** Returns `input` if it has at least one row. */
export function checkNonEmpty<Input extends Pick<Matrix, "rows">>(input: Input, parameter = "points"): Input {
  if (input.rows > 0) return input;
  throw createRangeError("empty-input", `${parameter} must have at least 1 row; got 0`, { parameter });
}
