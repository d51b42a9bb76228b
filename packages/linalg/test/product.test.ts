import { toRows } from "@knnkit/core";
import { covariance, mean, meanAndVariance, multiply, multiplyTransposed } from "@knnkit/linalg";
import { expect, test } from "vitest";
import numpy from "./fixtures/numpy.json";
import { computeReferenceProducts, createNormalRows, expectClose, transpose } from "./matrices";

test.each([
  [1, 1, 1],
  [3, 5, 2],
  [9, 301, 13],
  [1700, 3, 5],
  [6, 100, 803],
])("products of %i × %i × %i have the bits of a scalar loop", (rows, depth, cols) => {
  const [a, b] = [createNormalRows(rows, depth, 1), createNormalRows(cols, depth, 2)];
  expectClose(multiplyTransposed(a, b), computeReferenceProducts(a, b), 0);
  expectClose(multiply(a, transpose(b)), computeReferenceProducts(a, b), 0);
  expectClose(multiplyTransposed(b, b), computeReferenceProducts(b, b), 0);
});

test("products take narrow types, views and no rows", () => {
  const bytes = { data: Uint8Array.of(9, 255, 2, 3, 4).subarray(1), rows: 2, cols: 2 };
  expect(toRows(multiply(bytes, [Float32Array.of(1), Float32Array.of(0.5)]))).toEqual([[256], [5]]);
  expect(multiplyTransposed([], bytes)).toMatchObject({ rows: 0, cols: 2 });
  expect(multiplyTransposed(bytes, [])).toMatchObject({ rows: 2, cols: 0 });
});

test("products reject mismatched shapes", () => {
  expect(() => multiply([[1, 2]], [[1, 2]])).toThrow(
    expect.objectContaining({ code: "dimension-mismatch", parameter: "b" }),
  );
  expect(() => multiplyTransposed([[1, 2]], [[1]])).toThrow(
    expect.objectContaining({ code: "dimension-mismatch", parameter: "b", row: 0 }),
  );
});

test("means, variances and covariances are NumPy's", () => {
  const { points, ...expected } = numpy.moments;
  expectClose([mean(points)], [expected.mean], 1e-15);
  expectClose([meanAndVariance(points).variance], [expected.variance]);
  expectClose(covariance(points), expected.covariance);
});

test.each([0.1, 1e9 + 0.1, -1e300 / 3])("a column that is always %d has a variance of exactly 0", (value) => {
  const points = createNormalRows(1001, 1).map(([x]) => [value, x]);
  expect(mean(points)[0]).toBe(value);
  expect(meanAndVariance(points).variance[0]).toBe(0);
  expect(toRows(covariance(points))[0]).toEqual([0, 0]);
});

test("a huge offset does not change a covariance", () => {
  expect(toRows(covariance([[1e15], [1e15 + 1], [1e15 + 2]]))).toEqual([[1]]);
});

test("one row has no covariance; no rows and overflow are errors", () => {
  expect(toRows(covariance([[7]]))).toEqual([[0]]);
  expect(() => mean([])).toThrow(expect.objectContaining({ code: "empty-input" }));
  expect(() => covariance([[1e200], [-1e200]])).toThrow(expect.objectContaining({ code: "overflow", column: 0 }));
});
