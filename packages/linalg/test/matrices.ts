import { createRandom, toRows } from "@knnkit/core";
import { expect } from "vitest";

/** Seeded standard normal numbers, as nested arrays. */
export function createNormalRows(rows, cols, seed = 1) {
  const random = createRandom(seed);
  return Array.from({ length: rows }, () => Array.from({ length: cols }, random.normal));
}

export const toNested = (matrix) => (Array.isArray(matrix) ? matrix : toRows(matrix));
export const transpose = (rows) => rows[0].map((_, j) => rows.map((row) => row[j]));
export const scaleRows = (matrix, factor) => toNested(matrix).map((row) => row.map((value) => value * factor));
export const createIdentity = (n) =>
  Array.from({ length: n }, (_, i) => Array.from({ length: n }, (_, j) => +(i === j)));

/** a·bᵀ by the definition. */
export function computeReferenceProducts(a, b) {
  const others = toNested(b);
  return toNested(a).map((row) => others.map((other) => row.reduce((sum, value, t) => sum + value * other[t], 0)));
}

/** Expects the same shape, and no error above `tolerance` times the largest expected value. */
export function expectClose(actual, expected, tolerance = 1e-13) {
  const lengths = (matrix) => toNested(matrix).map((row) => row.length);
  expect(lengths(actual)).toEqual(lengths(expected));
  const [actualValues, expectedValues] = [actual, expected].map((matrix) =>
    toNested(matrix).flatMap((row) => Array.from(row)),
  );
  const computeMaxAbs = (values) => values.reduce((maximum, value) => Math.max(maximum, Math.abs(value)), 0);
  expect(computeMaxAbs(actualValues.map((value, index) => value - expectedValues[index]))).toBeLessThanOrEqual(
    tolerance * computeMaxAbs(expectedValues),
  );
}
