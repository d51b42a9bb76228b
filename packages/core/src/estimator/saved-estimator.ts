// Saving and loading of transformers, models and pipelines, by the name of their class.
import { checkFunction, checkOptions } from "../checks";
import type { Points } from "../matrix";
import { readContainer, type SavedBytes, writeContainer } from "../serialization/container";
import { assertValidField } from "../serialization/load-error";
import type { NestedEstimatorV1 } from "../serialization/v1/estimator";
import { FUNCTION_OPTION_NAMES } from "./saved-options";

/** The options of `toBytes`. */
export interface SaveOptions {
  /**
   * Your own metadata, which `loadWithNotes` returns: numbers, strings, booleans, null, dates, arrays, typed arrays and
   * plain objects. Any other value is a TypeError.
   */
  readonly notes?: unknown;
}

/** The options of `fromBytes` and `loadModel`: your own functions among the options of the saved estimators. */
export interface SavedFunctions {
  /** Your own `metric` function. Built-in metrics are saved. */
  readonly metric?: string | ((a: Float64Array, b: Float64Array) => number);
  /** A model's `weights` function. */
  readonly weights?: (distance: number) => number;
  /** A vectorizer's `tokenize` function. */
  readonly tokenize?: (text: string) => readonly string[];
  /** A model's `index` factory. */
  readonly index?: (points: Points, options: never) => unknown;
}

/** What deserialization needs besides the data. */
export interface LoadContext {
  /** The functions that the caller passed. */
  readonly functions: SavedFunctions;
  /** The classes that a nested estimator may have. */
  readonly classes: readonly EstimatorClass<unknown>[];
  /** Every index class by name. Only `loadModel` supplies them, so that a single model's bundle stays small. */
  readonly indexClasses?: object;
}

/** An estimator as plain data, under the name of its class. */
export interface SavedEstimator {
  readonly kind: string;
  readonly data: object;
}

/** A class whose instances can be loaded. */
export interface EstimatorClass<Instance> {
  readonly prototype: Instance;
  /** The name under which it is saved. */
  readonly kind: string;
  /** Creates an instance from untrusted data in the current format. */
  deserialize(data: never, context: LoadContext): unknown;
  /** Converts untrusted format 1 content to data in the current format. */
  migrateV1(content: never, context: LoadContext): object;
}

/** Saves an estimator and the caller's notes. */
export function writeEstimator({ kind, data }: SavedEstimator, options: SaveOptions = {}): Uint8Array<ArrayBuffer> {
  checkOptions("toBytes", options, ["notes"]);
  return writeContainer(kind, { ...data, notes: options.notes });
}

/** Loads an estimator of one of `expectedClasses`, and the caller's notes. */
export function readEstimator<Instance>(
  bytes: SavedBytes,
  expectedClasses: readonly EstimatorClass<Instance>[],
  context: LoadContext,
): { model: Instance; notes: unknown } {
  checkOptions("loading a model", context.functions, FUNCTION_OPTION_NAMES);
  for (const name of ["weights", "tokenize", "index"] as const) checkFunction(name, context.functions[name]);
  const deserializers = expectedClasses.map((Class) => [
    Class.kind,
    (saved: SaveOptions, formatVersion: number): unknown => {
      const data = formatVersion === 1 ? Class.migrateV1(saved as never, context) : saved;
      return { model: Class.deserialize(data as never, context), notes: saved.notes };
    },
  ]);
  return readContainer(bytes, Object.fromEntries(deserializers));
}

function findEstimatorClass<Instance>(
  kind: string,
  classes: readonly EstimatorClass<Instance>[],
): EstimatorClass<Instance> {
  const Class = classes.find((candidate) => candidate.kind === kind);
  assertValidField(Class, "the class name of a nested estimator");
  return Class;
}

/** Migrates an estimator that format 1 nested in another. */
export function migrateNestedEstimatorV1(
  { kind, content }: NestedEstimatorV1,
  expectedClasses: readonly EstimatorClass<unknown>[],
  context: LoadContext,
): SavedEstimator {
  return { kind, data: findEstimatorClass(kind, expectedClasses).migrateV1(content as never, context) };
}

/** Deserializes an estimator that is nested in another. It must be of one of `expectedClasses`. */
export function deserializeEstimator<Instance>(
  { kind, data }: SavedEstimator,
  expectedClasses: readonly EstimatorClass<Instance>[],
  context: LoadContext,
): Instance {
  return findEstimatorClass(kind, expectedClasses).deserialize(data as never, context) as Instance;
}
