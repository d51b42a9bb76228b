// biome-ignore-all lint/complexity/noThisInStatic: the static methods act on the subclass that they are called on
import { createError } from "../errors";
import type { SavedBytes } from "../serialization/container";
import { type EstimatorV1, migrateOptionsV1 } from "../serialization/v1/estimator";
import {
  type EstimatorClass,
  type LoadContext,
  readEstimator,
  type SavedEstimator,
  type SavedFunctions,
  type SaveOptions,
  writeEstimator,
} from "./saved-estimator";
import { deserializeOptions, type OptionCodecs, type SavedOptions, serializeOptions } from "./saved-options";

/** An estimator in the current format. */
interface EstimatorData extends SavedOptions {
  readonly state: unknown;
}

/**
 * Base class of transformers and models: options, fitted state and serialization. `fit` replaces the state as a whole,
 * so a failed call changes nothing.
 */
export abstract class BaseEstimator<Options extends object, State> {
  /** The name under which the class is saved. */
  static readonly kind: string;
  /** A codec for each option that accepts built-in functions. */
  protected static readonly optionCodecs: OptionCodecs = {};

  /** The options. */
  readonly options: Options;
  protected state: State | undefined = undefined;

  protected constructor(options: Options) {
    this.options = Object.freeze({ ...options });
  }

  /** Loads the result of `toBytes`. Any of your own functions among its options must be passed again. */
  static fromBytes<Instance>(
    this: EstimatorClass<Instance>,
    bytes: SavedBytes,
    functions: SavedFunctions = {},
  ): Instance {
    return readEstimator(bytes, [this], { functions, classes: [] }).model;
  }

  /** See `EstimatorClass`. @hidden */
  static deserialize(data: EstimatorData, context: LoadContext): unknown {
    const options = deserializeOptions(data, context.functions, this.optionCodecs);
    const estimator: BaseEstimator<object, unknown> = Reflect.construct(this, [options]);
    estimator.state = estimator.deserializeState(data.state, context);
    return estimator;
  }

  /** See `EstimatorClass`. @hidden */
  static migrateV1(content: EstimatorV1, context: LoadContext): EstimatorData {
    return { ...migrateOptionsV1(content), state: this.migrateStateV1(content.state, context) };
  }

  /** Converts a format 1 state to the current schema. The default is for a class whose schema is the same in both. */
  protected static migrateStateV1(state: unknown, _context: LoadContext): unknown {
    return state;
  }

  /** The name of its class, which minification does not change. */
  get kind(): string {
    return (this.constructor as typeof BaseEstimator).kind;
  }

  /** Whether it has been fitted. */
  get isFitted(): boolean {
    return this.state !== undefined;
  }

  /** Saves its options and fitted state, for its class's `fromBytes` or for `loadModel`. */
  toBytes(options?: SaveOptions): Uint8Array<ArrayBuffer> {
    return writeEstimator(this.serialize(), options);
  }

  /** The estimator as plain data. @hidden */
  serialize(): SavedEstimator {
    const state = this.serializeState(this.getFittedState());
    const { optionCodecs } = this.constructor as typeof BaseEstimator;
    return {
      kind: this.kind,
      data: { ...serializeOptions(this.options, this.getDefaultFunctions(), optionCodecs), state },
    };
  }

  /** The options whose default values are functions, which need not be passed again on load. */
  protected getDefaultFunctions(): object {
    return {};
  }

  /** The state as plain data, under the schema in docs/saved-format.md. */
  protected serializeState(state: State): unknown {
    return state;
  }

  /** The inverse of `serializeState`. `saved` is untrusted: validate all that a later call relies on. */
  protected abstract deserializeState(saved: unknown, context: LoadContext): State;

  protected getFittedState(): State {
    if (this.state === undefined) throw createError("not-fitted", `this ${this.kind} is not fitted; call fit() first`);
    return this.state;
  }
}
