// JSON values: validation, canonical text and string order.
import {
  createRangeError,
  createTypeError,
  type ErrorDetails,
  formatLocation,
  formatValue,
} from "@knnkit/core/internal";

/** A value that JSON represents without loss. */
export type JsonValue = string | number | boolean | null | readonly JsonValue[] | JsonObject;

/** An object whose values are JSON. */
export interface JsonObject {
  readonly [key: string]: JsonValue;
}

/** Deeper nesting is almost certainly a circular reference. It is MongoDB's limit too. */
export const MAX_DEPTH = 100;

/** Whether `value` is an object literal, from any realm. */
export function isPlainObject(value: unknown): value is Record<string, unknown> {
  if (typeof value !== "object" || value === null) return false;
  const prototype = Object.getPrototypeOf(value);
  return prototype === null || Object.getPrototypeOf(prototype) === null;
}

/** Throws unless `JSON.stringify` would keep all of `value`. `path` names it in the error. */
export function checkJson(value: unknown, path: string, location: ErrorDetails, depth = 0): asserts value is JsonValue {
  if (value === null || typeof value === "string" || typeof value === "boolean" || Number.isFinite(value)) return;
  if (depth > MAX_DEPTH) {
    const message = `${formatLocation(location)} is circular, or nested more than ${MAX_DEPTH} levels deep`;
    throw createRangeError("limit-exceeded", message, location);
  }
  if (Array.isArray(value)) {
    for (let i = 0; i < value.length; i++) checkJson(value[i], `${path}[${i}]`, location, depth + 1);
  } else if (isPlainObject(value) && Object.getOwnPropertySymbols(value).length === 0) {
    for (const key of Object.keys(value)) checkJson(value[key], `${path}.${key}`, location, depth + 1);
  } else {
    const actual = typeof value === "object" ? `an instance of ${value.constructor?.name}` : formatValue(value);
    const expectation = "a string, a finite number, a boolean, null, an array or a plain object with string keys";
    const message = `${formatLocation(location)}: ${path} must be JSON (${expectation}); got ${actual}`;
    throw createTypeError("not-json", message, { ...location, column: path });
  }
}

/** JSON text with sorted keys, which is equal for two values exactly when they are. */
export function toCanonicalJson(value: JsonValue): string {
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  if (Array.isArray(value)) return `[${value.map(toCanonicalJson)}]`;
  const object = value as JsonObject;
  const keys = Object.keys(object).sort();
  return `{${keys.map((key) => `${JSON.stringify(key)}:${toCanonicalJson(object[key])}`)}}`;
}

/** Orders strings by code point, as databases order UTF-8 bytes. The operator `<` differs from it above U+FFFF. */
export function compareStrings(a: string, b: string): number {
  let i = 0;
  while (i < a.length && a.charCodeAt(i) === b.charCodeAt(i)) i++;
  return (a.codePointAt(i) ?? -1) - (b.codePointAt(i) ?? -1);
}
