// Validation of arguments and options. Each message names the parameter, the expectation and the value.
import { createRangeError, createTypeError, type ErrorLocation, formatLocation, type KnnkitError } from "./errors";

/** Formats a value briefly for an error message, with strings in quotes. */
export function formatValue(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value.length > 40 ? `${value.slice(0, 40)}…` : value);
  if (typeof value === "bigint") return `${value}n`;
  if (typeof value === "function") return "a function";
  if (typeof value !== "object" || value === null) return String(value);
  if (Array.isArray(value)) return `an array of length ${value.length}`;
  if (value instanceof Promise) return "a promise";
  return ArrayBuffer.isView(value) ? `a ${value.constructor.name}` : "an object";
}

/**
 * Creates the error "`name` must be `expectation`; got `value`". It is a RangeError with code "out-of-range" if
 * `typeof value` is `expectedType`, and otherwise a TypeError with code "invalid-type".
 */
export function createValueError(
  name: string | ErrorLocation,
  expectation: string,
  value: unknown,
  expectedType?: string,
): KnnkitError {
  const location = typeof name === "string" ? { parameter: name } : name;
  const formatMessage = (current: ErrorLocation): string =>
    `${formatLocation(current)} must be ${expectation}; got ${formatValue(value)}`;
  return typeof value === expectedType
    ? createRangeError("out-of-range", formatMessage, location)
    : createTypeError("invalid-type", formatMessage, location);
}

/** Returns `value` if it is an integer in `min..max`. `reason` explains the range in the message. */
export function checkInteger(
  name: string | ErrorLocation,
  value: unknown,
  min: number,
  max: number = Infinity,
  reason?: string,
): number {
  if (Number.isInteger(value) && (value as number) >= min && (value as number) <= max) return value as number;
  const range = max === Infinity ? `an integer of at least ${min}` : `an integer in ${min}..${max}`;
  throw createValueError(name, reason ? `${range} (${reason})` : range, value, "number");
}

/** Returns `value` if it is a number in `min..max`. Infinity passes only when it is given as `max`. */
export function checkNumber(
  name: string | ErrorLocation,
  value: unknown,
  min: number,
  max: number = Number.MAX_VALUE,
): number {
  if (typeof value === "number" && value >= min && value <= max) return value;
  const noun = max === Number.MAX_VALUE ? "a finite number" : "a number";
  if (max < Number.MAX_VALUE) throw createValueError(name, `${noun} in ${min}..${max}`, value, "number");
  const lowerBound = min === Number.MIN_VALUE ? " above 0" : ` of at least ${min}`;
  throw createValueError(name, min > -Number.MAX_VALUE ? noun + lowerBound : noun, value, "number");
}

/** Returns `value` if it is one of `choices`. */
export function checkChoice<const Choice extends string>(
  name: string | ErrorLocation,
  value: unknown,
  choices: readonly Choice[],
): Choice {
  if (choices.includes(value as Choice)) return value as Choice;
  throw createValueError(name, `one of ${choices.map(formatValue).join(", ")}`, value, "string");
}

/** Returns `value` if it is true or false. */
export function checkBoolean(name: string | ErrorLocation, value: unknown): boolean {
  if (typeof value === "boolean") return value;
  throw createValueError(name, "true or false", value);
}

/** Returns `value` if it is a function or undefined. */
export function checkFunction<Callback>(name: string, value: Callback): Callback {
  if (value === undefined || typeof value === "function") return value;
  throw createValueError(name, "a function", value);
}

/** Returns `result`, the return value of the callback `name`, unless it is a promise, which nothing would await. */
export function checkSynchronous<Result>(name: string, result: Result): Result {
  if (typeof (result as PromiseLike<unknown> | undefined)?.then !== "function") return result;
  // The TypeError reports the mistake; a later rejection of the promise must not end the process as well.
  Promise.resolve(result).catch(() => undefined);
  throw createTypeError("async-callback", `${name} must return its result synchronously; got a promise`, {
    parameter: name,
  });
}

/** Throws unless `options` is an object whose keys are all in `knownNames`. `owner` is the function that takes it. */
export function checkOptions<Options extends object>(
  owner: string,
  options: Options,
  knownNames: readonly (keyof Options & string)[],
): void {
  if (typeof options !== "object" || options === null || Array.isArray(options)) {
    const message = `the options of ${owner} must be an object; got ${formatValue(options)}`;
    throw createTypeError("invalid-type", message, { parameter: "options" });
  }
  for (const key in options) {
    if (knownNames.includes(key)) continue;
    const message = `${owner} has no option ${formatValue(key)}; it takes ${knownNames.join(", ") || "none"}`;
    throw createTypeError("unknown-option", message, { parameter: key });
  }
}

/** Throws if a function without options was passed some. `extraArguments` is the rest parameter of `owner`. */
export function checkNoOptions(owner: string, extraArguments: readonly unknown[]): void {
  const [options] = extraArguments;
  // `Array.prototype.map` passes an index, which is not a mistake.
  if (typeof options === "object" && options !== null) checkOptions(owner, options, []);
}
