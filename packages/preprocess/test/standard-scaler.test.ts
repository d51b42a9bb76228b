import { toRows } from "@knnkit/core";
import { StandardScaler } from "@knnkit/preprocess";
import { expect, test } from "vitest";
import { expectClose } from "./expect-close";
import { expectError } from "./expect-error";
import reference from "./fixtures/scikit-learn.json";

test("the means and scales are scikit-learn's, constant columns included", () => {
  const scaler = new StandardScaler().fit(reference.train);
  expectClose(scaler.mean, reference.mean);
  expectClose(scaler.scale, reference.scale);
});

test.each(reference.cases)(
  "transform() with $options is scikit-learn's, and can be undone",
  ({ options, expected }) => {
    const scaler = new StandardScaler(options).fit(reference.train);
    expectClose(scaler.transform(reference.test).data, expected);
    expectClose(scaler.inverseTransform(expected).data, reference.test);
  },
);

test("a constant column becomes exactly 0, and a huge offset hides no spread", () => {
  const points = Array.from({ length: 1002 }, (_, i) => [1e12 + 0.1, 1e14 + 2 * (i % 2)]);
  expect(toRows(new StandardScaler().fitTransform(points))).toEqual(points.map((_, i) => [0, i % 2 ? 1 : -1]));
});

test.each([
  [Uint8Array, Float32Array],
  [Int8Array, Float32Array],
  [Float32Array, Float32Array],
  [Int32Array, Float64Array],
  [Float64Array, Float64Array],
])("%o gives %o, and is left unchanged", (Input, Output) => {
  const data = Input.of(9, 2, 6).subarray(1);
  expect(new StandardScaler().fitTransform({ data, rows: 2, cols: 1 }).data).toEqual(Output.of(-1, 1));
  expect(data).toEqual(Input.of(2, 6));
});

test("invalid input throws a located error and leaves the state unchanged", () => {
  expectError(() => new StandardScaler({ mean: false }), { code: "unknown-option", parameter: "mean" });
  expectError(() => new StandardScaler().transform([[1]]), { code: "not-fitted" });
  const scaler = new StandardScaler().fit([[2], [6]]);
  expectError(() => scaler.fit([[1], [NaN]]), { code: "out-of-range", row: 1, column: 0 });
  expectError(() => scaler.fit([]), { code: "empty-input" });
  expectError(() => scaler.transform([[1, 2]]), { code: "dimension-mismatch" });
  scaler.mean.fill(0);
  expect(toRows(scaler.transform([[8]]))).toEqual([[2]]);
});
