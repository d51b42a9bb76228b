import { runInNewContext } from "node:vm";
import { checkVector, MAX_COLS, rowOf, sliceRows, takeRows, toMatrix, toRows } from "@knnkit/core";
import { expect, test } from "vitest";

const createFlat = (data, rows, cols) => ({ data, rows, cols });

test("plain and mixed rows are packed into float64 without rounding", () => {
  expect(toMatrix([Uint8Array.of(1, 2), [0.1, -300]])).toEqual(createFlat(Float64Array.of(1, 2, 0.1, -300), 2, 2));
  expect(toMatrix([Uint8Array.of(1), Int8Array.of(-1)]).data).toEqual(Float64Array.of(1, -1));
});

test("rows of one typed array type stay narrow, also as Buffers or from another realm", () => {
  expect(toMatrix([Buffer.of(1), Uint8Array.of(2)]).data).toEqual(Uint8Array.of(1, 2));
  expect(toMatrix(runInNewContext("[Float32Array.of(1), Float32Array.of(2)]")).data).toEqual(Float32Array.of(1, 2));
});

test("a flat view is used as it is", () => {
  const data = Float32Array.of(NaN, 1, 2).subarray(1);
  expect(toMatrix(createFlat(data, 1, 2)).data).toBe(data);
});

test("no rows take the expected column count", () => {
  expect(toMatrix([], { cols: 3 })).toMatchObject({ rows: 0, cols: 3 });
  expect(toMatrix(createFlat(new Float32Array(0), 0, 0), { cols: 3 })).toMatchObject({ rows: 0, cols: 3 });
});

// biome-ignore format: a table
test.each([
  [[[0], [NaN], [1]], RangeError, "X row 1, column 0 must be a finite number; got NaN"],
  [[Float32Array.of(1, -Infinity)], RangeError, "X row 0, column 1 must be a finite number; got -Infinity"],
  [[[1, "2"]], TypeError, 'X row 0, column 1 must be a finite number; got "2"'],
  [[[1, null]], TypeError, "X row 0, column 1 must be a finite number; got null"],
  [[BigInt64Array.of(1n)], TypeError, "X row 0, column 0 must be a finite number; got 1n"],
  [[[1, 2], [3]], RangeError, "X row 1 must have 2 columns; got 1 (column 1 is missing)"],
  [[[1, 2], [3, 4, 5]], RangeError, "X row 1 must have 2 columns; got 3 (column 2 is extra)"],
  [[[1], null], TypeError, "X row 1 must be an array of numbers; got null"],
  [[1, 2], TypeError, "X row 0 must be an array of numbers; got 1"],
  [[[]], RangeError, "the number of columns in X must be an integer in 1.."],
  [undefined, TypeError, "X must be an array of rows, or { data, rows, cols } with a typed array; got undefined"],
  [createFlat([1], 1, 1), TypeError, "got data that is an array of length 1"],
  [createFlat(new Uint8Array(5), 2, 3), RangeError, "X.data must hold 2 × 3 = 6 values; got 5"],
  [createFlat(new Uint8Array(3), 1.5, 2), RangeError, "X.rows must be an integer"],
  [createFlat(new Uint8Array(0), 0, MAX_COLS + 1), RangeError, "X.cols must be an integer in 0..131072"],
])("bad points %# are refused with their location and value", (points, ErrorClass, message) => {
  expect(() => toMatrix(points, { name: "X" })).toThrow(ErrorClass);
  expect(() => toMatrix(points, { name: "X" })).toThrow(message);
});

test("NaN is found at every index in a flat array, among values whose sums overflow", () => {
  for (let index = 0; index < 15; index++) {
    const data = new Float64Array(15).fill(Number.MAX_VALUE);
    expect(toMatrix(createFlat(data, 5, 3)).rows).toBe(5);
    data[index] = NaN;
    expect(() => toMatrix(createFlat(data, 5, 3))).toThrow(`row ${Math.floor(index / 3)}, column ${index % 3} `);
  }
});

test("allowNaN accepts NaN, but not infinity", () => {
  expect(toRows(toMatrix([[NaN, 1]], { allowNaN: true }))).toEqual([[NaN, 1]]);
  expect(() => toMatrix(createFlat(Float64Array.of(NaN, Infinity), 1, 2), { allowNaN: true })).toThrow("column 1");
});

test("a wrong column count is refused in every form", () => {
  expect(() => toMatrix([[1]], { cols: 2 })).toThrow("points row 0 must have 2 columns; got 1");
  expect(() => toMatrix(createFlat(new Uint8Array(3), 1, 3), { cols: 2 })).toThrow("points must have 2 columns; got 3");
  expect(() => checkVector("point", [1], 2)).toThrow("point must have 2 columns; got 1");
  expect(() => checkVector("point", [1, NaN], 2)).toThrow("point column 1 must be a finite number; got NaN");
});

test.each([2, 40])("rows of %i columns are viewed by rowOf() and sliceRows(), and copied by takeRows()", (cols) => {
  const rows = [0, 1, 2].map((i) => Array.from({ length: cols }, (_, j) => 100 * i + j));
  const matrix = createFlat(Int16Array.from(rows.flat()), 3, cols);
  const [row, tail, taken] = [rowOf(matrix, 2), sliceRows(matrix, 1, 9), takeRows(matrix, [2, 0, 2])];
  expect(toRows(tail)).toEqual(rows.slice(1));
  matrix.data[2 * cols] = -1;
  expect([row[0], tail.data[cols]]).toEqual([-1, -1]);
  expect(taken).toEqual(createFlat(Int16Array.from([rows[2], rows[0], rows[2]].flat()), 3, cols));
});
