// The steps of a pipeline: what they may implement, and how they are copied, flattened and applied.

import type { Predictor } from "@knnkit/core";
import {
  type Estimator,
  type FitOptions,
  isSparse,
  type Label,
  type Matrix,
  type PredictOptions,
  type SaveOptions,
  type TargetInput,
  type Task,
} from "@knnkit/core";
import { checkSynchronous, type RowCollection } from "@knnkit/core/internal";
import type { TermCounts } from "@knnkit/preprocess/internal";
import type { AnnotatedQueries } from "../neighbors/rows";
import type { AsyncPredictOptions } from "../neighbors/search-driver";

/** A step of a pipeline: a transformer or a model. */
export type Step<In = never> = Estimator<In>;

/** The default result type of `loadModel`. A model has `predict`, a transformer `transform`, and a pipeline both. */
export interface LoadedModel extends Predictor<unknown> {
  /** The name of its class, such as "KnnClassifier". */
  readonly kind: string;
  /** Maps `input`. */
  transform(input: unknown): unknown;
  /** Saves it again. */
  toBytes(options?: SaveOptions): Uint8Array<ArrayBuffer>;
}

/** What a pipeline uses of a `Transformer`, whatever its input type is. */
export interface TransformerStep {
  fit(input: unknown, targets?: TargetInput, options?: { task?: Task }): unknown;
  transform(input: unknown): unknown;
  fitTransform?(input: unknown, targets?: TargetInput, options?: { task?: Task }): unknown;
  /** The number of words or categories in `input` that the step ignores, and that a refit could add. */
  countUnknown?(input: unknown): number;
  /** Copies the part of `input` that a fit reads. */
  copyInput?(input: unknown): RowCollection;
  /** A vectorizer's counts of all terms, which its `fit` takes in place of the texts. */
  countAllTerms?(texts: unknown, previous?: TermCounts): TermCounts;
  /** Replaces the terms or categories that the step's options exclude by their digests. */
  concealInput?(input: unknown): unknown;
  /** The terms of a text vectorizer. */
  readonly vocabulary?: unknown;
  readonly wantsTask?: boolean;
  readonly isSupervised?: boolean;
}

/** What a pipeline uses of its last step, which may lack any of the optional members. */
export interface FinalStep {
  fit(input: unknown, targets?: TargetInput, options?: FitOptions & { task?: Task }): unknown;
  partialFit?(input: unknown, targets: TargetInput, options?: FitOptions): unknown;
  transform?(input: unknown): unknown;
  predict?(input: unknown, options?: PredictOptions): unknown;
  predictAsync?(input: unknown, options?: AsyncPredictOptions): Promise<unknown>;
  predictProba?(input: unknown, options?: PredictOptions): Matrix<Float64Array>;
  score?(input: unknown, targets: TargetInput, options?: PredictOptions): number;
  explain?(row: unknown): unknown;
  readonly task?: Task | undefined;
  readonly classes?: readonly Label[];
  readonly isFitted?: boolean;
  readonly wantsTask?: boolean;
}

/** The steps of a pipeline and of the pipelines nested in it, in the order in which they run. */
export interface FlatSteps<Final extends FinalStep = FinalStep> {
  readonly transformers: readonly TransformerStep[];
  readonly finalStep: Final;
}

/** The class of pipelines imports this file, so they are recognized by their members. */
function isPipeline(step: Step): step is Step & { readonly steps: readonly Step[] } {
  return (step as { kind?: string } | undefined)?.kind === "Pipeline" && "steps" in step;
}

function flattenSteps(steps: readonly Step[]): Step[] {
  return steps.flatMap((step) => (isPipeline(step) ? flattenSteps(step.steps) : [step]));
}

/** Flattens `steps`, all but the last of which must be transformers. */
export function splitSteps(steps: readonly Step[]): FlatSteps {
  const flatSteps = flattenSteps(steps);
  return { transformers: flatSteps.slice(0, -1) as TransformerStep[], finalStep: flatSteps.at(-1) as FinalStep };
}

/** The inverse of `splitSteps`: `replacements`, nested in new pipelines as `steps` are. */
export function replaceSteps(steps: readonly Step[], { transformers, finalStep }: FlatSteps): Step[] {
  const replacements: Step[] = [...transformers, finalStep];
  const replace = (step: Step): Step =>
    isPipeline(step) ? Reflect.construct(step.constructor, [step.steps.map(replace)]) : (replacements.shift() as Step);
  return steps.map(replace);
}

/** A new step of the class of `step`. */
export function createWithOptions<S extends object>(step: S, options: object): S {
  return Reflect.construct(step.constructor, [options]);
}

/**
 * A step that can be fitted without changing `step`: the result of its `clone()`, a new one with its `options`, or else a
 * shallow copy, which suffices if `fit` replaces fields and does not modify their values.
 */
export function copyStep<S extends object>(step: S): S {
  const { clone, options } = step as { clone?: () => S; options?: object };
  if (typeof clone === "function") return clone.call(step);
  if (options !== undefined && step.constructor !== Object) return createWithOptions(step, options);
  return Object.assign(Object.create(Object.getPrototypeOf(step)), step);
}

/** Fits copies of `steps`, each on the output of the one before. Returns them, with the last output. */
export function fitTransformers(
  steps: readonly TransformerStep[],
  input: unknown,
  targets: TargetInput | undefined,
  task: Task | undefined,
): { transformers: TransformerStep[]; output: unknown } {
  const transformers = steps.map(copyStep);
  let output = input;
  for (const step of transformers) {
    const fitArguments: Parameters<TransformerStep["fit"]> = step.wantsTask
      ? [output, targets, { task }]
      : [output, targets];
    if (!step.fitTransform) checkSynchronous("a step's fit", step.fit(...fitArguments));
    output = checkSynchronous(
      "a step's transform",
      step.fitTransform ? step.fitTransform(...fitArguments) : step.transform(output),
    );
  }
  return { transformers, output };
}

/** Applies fitted `transformers` to `input`. `inspect` sees the input and the output of each. */
export function applyTransformers(
  transformers: readonly TransformerStep[],
  input: unknown,
  inspect?: (step: TransformerStep, input: unknown, output: unknown) => void,
): unknown {
  return transformers.reduce((stepInput, step) => {
    const output = checkSynchronous("a step's transform", step.transform(stepInput));
    inspect?.(step, stepInput, output);
    return output;
  }, input);
}

/** Like `applyTransformers`, for queries: it marks the texts that have no known word. */
export function transformQueries(transformers: readonly TransformerStep[], input: unknown): unknown {
  const featurelessRows: number[] = [];
  const result = applyTransformers(transformers, input, (step, _, output) => {
    if (!("vocabulary" in step && isSparse(output))) return;
    for (let row = 0; row < output.rows; row++)
      if (output.offsets[row] === output.offsets[row + 1]) featurelessRows.push(row);
  });
  if (featurelessRows.length === 0) return result;
  const annotation: AnnotatedQueries = { featurelessRows };
  return Array.isArray(result) ? Object.assign([...result], annotation) : { ...(result as object), ...annotation };
}
