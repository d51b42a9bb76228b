import { toDense, toRows, toSparse } from "@knnkit/core";
import { expect, test } from "vitest";
import { catchError } from "./catch-error";

test("toSparse() sorts the columns of each row, and leaves its input unchanged", () => {
  const [values, indices] = [Float64Array.of(7, 5, 6, 8, 9), Uint32Array.of(3, 0, 2, 1, 2)];
  const points = { values, indices, offsets: [0, 3, 3, 5], rows: 3, cols: 4 };
  expect([...toSparse(points).indices]).toEqual([0, 2, 3, 1, 2]);
  expect(toRows(toDense(points)).flat()).toEqual([5, 0, 6, 7, 0, 0, 0, 0, 0, 8, 9, 0]);
  expect([...values, ...indices]).toEqual([7, 5, 6, 8, 9, 3, 0, 2, 1, 2]);
});

test("toSparse() refuses a repeated column and one out of range", () => {
  const convert = (indices) => () => toSparse({ values: [1, 2, 3], indices, offsets: [0, 0, 3], rows: 2, cols: 4 });
  expect(catchError(convert([2, 0, 2]))).toMatchObject({ code: "duplicate-column", row: 1, column: 2 });
  expect(catchError(convert([2, 4, 0]))).toMatchObject({ code: "out-of-range", row: 1 });
});
