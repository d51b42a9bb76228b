import { toRows } from "@knnkit/core";
import { cholesky, inverse, multiply, multiplyTransposed, pseudoInverse, symmetricEigen } from "@knnkit/linalg";
import { expect, test } from "vitest";
import numpy from "./fixtures/numpy.json";
import { createIdentity, createNormalRows, expectClose, scaleRows, toNested } from "./matrices";

for (const [name, solve] of Object.entries({ inverse, cholesky, pseudoInverse })) {
  test.each(numpy[name])(`${name}() of $name is NumPy's`, ({ matrix, expected, condition }) => {
    expectClose(solve(matrix), expected, 2e-15 * condition);
  });
}

test.each(numpy.singular)("$name has NumPy's pseudo-inverse at any scale, and no inverse", ({ matrix, expected }) => {
  for (const scale of [1, 1e-200, 1e200])
    expectClose(pseudoInverse(scaleRows(matrix, scale)), scaleRows(expected, 1 / scale));
  expect(() => inverse(matrix)).toThrow(
    expect.objectContaining({ code: matrix.length === matrix[0].length ? "singular-matrix" : "dimension-mismatch" }),
  );
});

test("a large pseudo-inverse of low rank satisfies A·A⁺·A = A", () => {
  const matrix = multiply(createNormalRows(90, 30, 1), createNormalRows(30, 70, 2));
  expectClose(multiply(multiply(matrix, pseudoInverse(matrix)), matrix), matrix, 1e-12);
});

test("inverse() inverts a matrix with mixed units", () => {
  const units = [1e-30, 1, 1e30];
  const applyUnits = (matrix) => toNested(matrix).map((row, i) => row.map((value, j) => value * units[i] * units[j]));
  const matrix = createNormalRows(3, 3);
  expectClose(applyUnits(inverse(applyUnits(matrix))), inverse(matrix));
});

function expectEigenpairs(matrix, { values, vectors }) {
  expectClose(multiplyTransposed(vectors, vectors), createIdentity(values.length));
  const scaledVectors = toRows(vectors).map((row, i) => row.map((value) => value * values[i]));
  expectClose(multiply(vectors, matrix), scaledVectors);
}

test.each(numpy.eigenvalues)("symmetricEigen() of $name is NumPy's at any scale", ({ matrix, expected }) => {
  for (const scale of [1, 1e-200, 1e200]) {
    const pairs = symmetricEigen(scaleRows(matrix, scale));
    expectClose([pairs.values], scaleRows([expected], scale), 1e-14);
    expectEigenpairs(scaleRows(matrix, scale), pairs);
    for (const row of toRows(pairs.vectors)) expect(Math.max(...row)).toBeGreaterThanOrEqual(-Math.min(...row));
  }
});

test("symmetricEigen() solves large, graded, singular and zero matrices", () => {
  const graded = createNormalRows(60, 60).map((row, i) => row.map((value) => value * 10 ** -i));
  for (const factor of [
    createNormalRows(131, 131),
    createNormalRows(101, 3),
    graded,
    graded.toReversed(),
    scaleRows(createNormalRows(4, 4), 0),
  ]) {
    const matrix = multiplyTransposed(factor, factor);
    expectEigenpairs(matrix, symmetricEigen(matrix));
  }
});

test("a matrix too large for the shared scratch space is solved too", () => {
  const { values } = symmetricEigen(createIdentity(900).map((row, i) => row.map((value) => value * i)));
  expect(Array.from(values)).toEqual(Array.from({ length: 900 }, (_, i) => 899 - i));
});

test("symmetricEigen() rejects an asymmetric matrix, and cholesky() an indefinite or singular one", () => {
  const createTwoByTwo = (...values) => ({ data: Float64Array.from(values), rows: 2, cols: 2 });
  expect(() => symmetricEigen(createTwoByTwo(1, 2, 3, 4))).toThrow(
    expect.objectContaining({ code: "not-symmetric", row: 1, column: 0 }),
  );
  expect(() => cholesky(createTwoByTwo(1, 2, 2, 1))).toThrow(
    expect.objectContaining({ code: "not-positive-definite" }),
  );
  expect(() => cholesky(createTwoByTwo(2, 2, 2, 2))).toThrow(
    expect.objectContaining({ code: "not-positive-definite" }),
  );
});
