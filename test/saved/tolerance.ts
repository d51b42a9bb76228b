import { expect } from "vitest";

/** Replaces each number in `value` by a matcher with a relative tolerance of about 1e-9. */
export function withTolerance(value) {
  if (typeof value === "number") {
    return expect.closeTo(value, 9 - Math.max(0, Math.ceil(Math.log10(Math.abs(value)))));
  }
  if (Array.isArray(value)) return value.map(withTolerance);
  if (typeof value !== "object" || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, withTolerance(item)]));
}
