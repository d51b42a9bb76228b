import { createRandom } from "@knnkit/core";
import { covariance } from "@knnkit/linalg";
import { expect, onTestFinished, test, vi } from "vitest";
import { computeIntegerScatter } from "../src/integer-scatter";
import { computeMeanAndCovariance } from "../src/moments";

/** Integers at an offset, whose first column has the largest range that the fast path allows. */
function createIntegerRows(rows, cols) {
  const random = createRandom(rows);
  const drawValue = (_, index) =>
    1e9 + (index < cols ? 0 : index % cols === 0 ? (random.integer(9) ? 2047 : 0) : random.integer(256));
  return { data: Float64Array.from({ length: rows * cols }, drawValue), rows, cols };
}

test.each([
  [2, 1],
  [513, 9],
  [1100, 21],
])("the covariance of %d × %d integers equals that of the same values plus 0.5", (rows, cols) => {
  const points = createIntegerRows(rows, cols);
  const shifted = covariance({ ...points, data: points.data.map((value) => value + 0.5) });
  const scatter = computeIntegerScatter(points);
  expect(scatter).toBeDefined();
  expect([...computeMeanAndCovariance(points, scatter).covariance.data]).toEqual(
    Array.from(shifted.data, (value) => expect.closeTo(value, 7)),
  );
});

test.each([0.5, 1e-30, 2048, Number.NaN, Infinity])("computeIntegerScatter() rejects a last value of %d", (value) => {
  const data = Float32Array.from({ length: 601 * 3 }, (_, index) => (index < 3 ? 1 : index % 2));
  expect(computeIntegerScatter({ data, rows: 601, cols: 3 })).toBeDefined();
  expect(computeIntegerScatter({ data: data.with(-1, value), rows: 601, cols: 3 })).toBeUndefined();
});

test("computeIntegerScatter() returns the same bits without WebAssembly", async () => {
  const expected = computeIntegerScatter(createIntegerRows(1101, 21));
  vi.stubGlobal("WebAssembly", undefined);
  onTestFinished(() => vi.unstubAllGlobals());
  vi.resetModules();
  expect((await import("../src/integer-scatter")).computeIntegerScatter(createIntegerRows(1101, 21))).toEqual(expected);
});
