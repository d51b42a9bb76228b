import { toRows } from "@knnkit/core";
import {
  covariance,
  multiply,
  multiplyTransposed,
  principalComponents,
  principalDirections,
  symmetricEigen,
  whitening,
} from "@knnkit/linalg";
import { expect, test } from "vitest";
import numpy from "./fixtures/numpy.json";
import {
  computeReferenceProducts,
  createIdentity,
  createNormalRows,
  expectClose,
  scaleRows,
  transpose,
} from "./matrices";

const sum = (values) => values.reduce((total, value) => total + value, 0);

test("whitening() gives a W whose WᵀW is NumPy's inverse", () => {
  const { matrix, expected, condition } = numpy.inverse[0];
  const columns = transpose(toRows(whitening(matrix)));
  expectClose(computeReferenceProducts(columns, columns), expected, 1e-14 * condition);
});

test("whitening() drops constant and dependent columns, whatever their units", () => {
  const points = createNormalRows(50, 2).map(([x, y]) => [x * 1e-30, 1e12 + 0.1, y * 1e30, x + y]);
  const whiteningMatrix = whitening(covariance(points));
  expect(whiteningMatrix).toMatchObject({ rows: 2, cols: 4 });
  expect(toRows(whiteningMatrix).map((row) => row[1])).toEqual([0, 0]);
  expectClose(covariance(multiplyTransposed(points, whiteningMatrix)), createIdentity(2));
  expect(whitening([[0]])).toMatchObject({ rows: 0, cols: 1 });
});

test("whitening() rejects asymmetric and indefinite matrices", () => {
  const createConstantMatrix = (diagonal, other) =>
    createIdentity(3).map((row) => row.map((one) => (one ? diagonal : other)));
  expect(() => whitening(createNormalRows(3, 3))).toThrow(expect.objectContaining({ code: "not-symmetric" }));
  expect(() => whitening([[-1]])).toThrow(expect.objectContaining({ code: "not-positive-definite" }));
  expect(() => whitening(createConstantMatrix(0, 1))).toThrow(
    expect.objectContaining({ code: "not-positive-definite" }),
  );
  expect(() => whitening(createConstantMatrix(1, -0.9))).toThrow(
    expect.objectContaining({ code: "not-positive-definite" }),
  );
});

test.each([
  [400, 40, 12],
  [60, 300, 5],
])("principalDirections() of %i × %i captures nearly the maximum variance of %i directions", (rows, cols, count) => {
  const points = createNormalRows(rows, cols).map((row) => row.map((value, j) => 1e6 + value / (1 + ((7 * j) % cols))));
  const directions = principalDirections(points, count);
  expectClose(multiplyTransposed(directions, directions), createIdentity(count), 1e-14);
  const variances = toRows(covariance(multiplyTransposed(points, directions))).map((row, i) => row[i]);
  const eigenvalues = symmetricEigen(covariance(points)).values.slice(0, count);
  expect(sum(variances) / sum(eigenvalues)).toBeGreaterThan(0.99);
  expect(variances[0] / eigenvalues[0]).toBeGreaterThan(0.9);
});

test.each([1, 1e-200, 1e200])("principalDirections() stays orthonormal on rank 3 at scale %d", (scale) => {
  const basis = createNormalRows(3, 50, 2);
  const directions = principalDirections(scaleRows(multiply(createNormalRows(200, 3), basis), scale), 20);
  expectClose(multiplyTransposed(directions, directions), createIdentity(3), 1e-14);
  expectClose(multiply(multiplyTransposed(basis, directions), directions), basis, 1e-12);
});

test("principalDirections() stays orthonormal with one dominant column", () => {
  const directions = principalDirections(
    createNormalRows(200, 10).map(([x, ...rest]) => [x * 1e5, ...rest]),
    10,
  );
  expectClose(multiplyTransposed(directions, directions), createIdentity(10), 1e-14);
});

test("principalDirections() of equal points is empty", () => {
  expect(principalDirections(Array(9).fill([0.1, 7]), 2)).toMatchObject({ rows: 0, cols: 2 });
  expect(principalDirections([[1, 2]], 2)).toMatchObject({ rows: 0, cols: 2 });
});

test("principalDirections() is determined by its seed", () => {
  const computeDirections = (seed) => principalDirections(createNormalRows(30, 8), 3, { seed });
  expect(computeDirections(1)).toEqual(computeDirections(1));
  expect(computeDirections(1)).not.toEqual(computeDirections(2));
});

test("principalComponents() chooses signs that do not depend on the row order", () => {
  // The set is symmetric in its two columns, so the components are (1, 1)/√2 and (1, −1)/√2.
  const points = createNormalRows(20, 2).flatMap(([x, y]) => [
    [x, x + y / 9],
    [x + y / 9, x],
  ]);
  for (let start = 0; start < points.length; start++) {
    const { components } = principalComponents([...points.slice(start), ...points.slice(0, start)], 2);
    expectClose(
      components,
      scaleRows(
        [
          [1, 1],
          [1, -1],
        ],
        Math.SQRT1_2,
      ),
      1e-12,
    );
  }
});
