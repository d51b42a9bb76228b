// Serialization of an estimator's options. A caller's function cannot be saved, so only its option name is.
import { assertValidField, LoadError } from "../serialization/load-error";

/** The options that may hold a caller's function, which must be passed again on load. */
export const FUNCTION_OPTION_NAMES = ["metric", "weights", "tokenize", "index"] as const;

/** The saved form of an estimator's options. */
export interface SavedOptions {
  /** The options that are plain data. */
  readonly options: object;
  /** The options that are built-in functions, such as a metric, in the form that their `OptionCodec` gives them. */
  readonly builtIns: Readonly<Record<string, unknown>>;
  /** The names of the options that are the caller's functions. */
  readonly functions: readonly string[];
}

/** Converts the built-in functions that one option accepts to plain data and back. */
export interface OptionCodec {
  /** The saved form of a built-in function, or undefined for a caller's function. */
  serialize(value: never): unknown;
  /** The function for a saved form, which is untrusted. */
  deserialize(saved: never): unknown;
}

/** The codec of each option that accepts built-in functions. */
export type OptionCodecs = Readonly<Record<string, OptionCodec>>;

/** Serializes `options`, without progress callbacks and without the functions in `defaultFunctions`. */
export function serializeOptions(options: object, defaultFunctions: object, codecs: OptionCodecs): SavedOptions {
  const plain: Record<string, unknown> = {};
  const builtIns: Record<string, unknown> = {};
  const functions: string[] = [];
  // Sorted, so that the saved bytes do not depend on the order in which the options were written.
  for (const [name, value] of Object.entries(options).sort(([a], [b]) => (a < b ? -1 : 1))) {
    if (typeof value !== "function") plain[name] = value;
    else if (isFunctionOption(name) && value !== Reflect.get(defaultFunctions, name)) {
      builtIns[name] = codecs[name]?.serialize(value as never);
      if (builtIns[name] === undefined) functions.push(name);
    }
  }
  return { options: plain, builtIns, functions };
}

function isFunctionOption(name: string): boolean {
  return (FUNCTION_OPTION_NAMES as readonly string[]).includes(name);
}

/** Deserializes options, with the functions that the caller passed again. The estimator's constructor validates them. */
export function deserializeOptions(saved: SavedOptions, passedFunctions: object, codecs: OptionCodecs): object {
  assertValidField(saved.options?.constructor === Object && Array.isArray(saved.functions), "the list of options");
  const options: Record<string, unknown> = { ...saved.options };
  for (const [name, builtIn] of Object.entries(saved.builtIns)) {
    assertValidField(Object.hasOwn(codecs, name), "the name of a built-in function");
    options[name] = codecs[name].deserialize(builtIn as never);
  }
  for (const name of saved.functions) {
    assertValidField(isFunctionOption(name), "the name of a function");
    const passed = Reflect.get(passedFunctions, name);
    if (typeof passed !== "function" || codecs[name]?.serialize(passed as never) !== undefined) {
      const message = `this was saved with a caller's ${name} function; pass it again as { ${name} }`;
      throw new LoadError("needs-function", message);
    }
    options[name] = passed;
  }
  return options;
}
