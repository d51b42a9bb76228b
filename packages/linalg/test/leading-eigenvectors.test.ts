import { createRandom, toRows } from "@knnkit/core";
import { covariance, multiplyTransposed } from "@knnkit/linalg";
import { expect, test } from "vitest";
import { computeEigenpairs } from "../src/eigen";

const SIZE = 70;
const random = createRandom();
const createSquare = (getValue) => ({
  data: Float64Array.from({ length: SIZE * SIZE }, getValue),
  rows: SIZE,
  cols: SIZE,
});

test.each([
  ["a random matrix", covariance(createSquare(() => random.normal()))],
  ["repeated eigenvalues", createSquare((_, index) => 1 + Number(index % (SIZE + 1) === 0))],
  ["zeros", createSquare(() => 0)],
])("computeEigenpairs() returns orthonormal leading eigenvectors for %s", (_, matrix) => {
  const { values, vectors } = computeEigenpairs(matrix, 9);
  expect(vectors.rows).toBe(9);
  expect([...values]).toEqual([...values].sort((a, b) => b - a));
  expect(toRows(multiplyTransposed(vectors, matrix))).toEqual(
    toRows(vectors).map((vector, i) => vector.map((value) => expect.closeTo(values[i] * value, 11))),
  );
  expect([...multiplyTransposed(vectors, vectors).data]).toEqual(
    Array.from({ length: 81 }, (_, index) => expect.closeTo(Number(index % 10 === 0), 12)),
  );
});
