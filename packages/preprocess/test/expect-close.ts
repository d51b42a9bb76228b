import { expect } from "vitest";

/** Expects the same numbers, to within `tolerance` of each one's size or of 1. */
export function expectClose(actual, expected, tolerance = 1e-9) {
  const expectedValues = expected.flat();
  const snapped = Array.from(actual, (value, i) =>
    Math.abs(value - expectedValues[i]) <= tolerance * Math.max(1, Math.abs(expectedValues[i]))
      ? expectedValues[i]
      : value,
  );
  expect(snapped).toEqual(expectedValues);
}
