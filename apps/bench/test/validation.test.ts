import { toMatrix } from "@knnkit/core";
import { expect, test } from "vitest";
import { chooseRadius, computeCorrectFractions } from "../src/validation/exact-results";
import { computeRecall } from "../src/validation/recall";

const points = toMatrix([[1], [2], [-2], [5], [9]]);
const problem = { points, queries: toMatrix([[0]]), metric: "euclidean", k: 2 };
const createResults = (ids) => ({ counts: Uint32Array.of(ids.length), ids: Uint32Array.from(ids) });

test.each([
  ["the nearest", [0, 1], 1],
  ["the other of two tied points", [0, 2], 1],
  ["two tied points instead of a nearer one", [1, 2], 0.5],
  ["a farther point", [0, 3], 0.5],
  ["a repeated point", [0, 0], 0.5],
  ["too few points", [0], 0.5],
  ["an id that does not exist", [0, 77], 0.5],
])("computeCorrectFractions() scores %s", (_, ids, expected) => {
  expect(computeCorrectFractions(problem, [createResults(ids)])).toEqual([expected]);
});

test("computeCorrectFractions() counts missing and extra points within a radius as incorrect", () => {
  const resultSets = [[2, 1, 0], [0], [0, 1, 2, 3]].map(createResults);
  expect(computeCorrectFractions({ ...problem, radius: 2 }, resultSets)).toEqual([1, 1 / 3, 3 / 4]);
});

test("chooseRadius() returns the distance of the k-th neighbor", () => {
  expect(chooseRadius({ ...problem, k: 4 })).toBeCloseTo(5, 2);
});

test("computeCorrectFractions() counts bits, not bytes, for bitHamming", () => {
  // 0b111 differs from zero in three bits, and 0b10000000 in one.
  const bitProblem = {
    points: toMatrix([[0b111], [0b10000000]]),
    queries: toMatrix([[0]]),
    metric: "bitHamming",
    k: 1,
  };
  expect(computeCorrectFractions(bitProblem, [[0], [1]].map(createResults))).toEqual([0, 1]);
});

test.each([
  ["the exact neighbors", [1, 0], 1],
  ["a point that ties with the k-th neighbor", [0, 2], 1],
  ["a farther point", [0, 3], 0.5],
  ["a repeated point", [0, 0], 0.5],
  ["an id that does not exist", [0, 77], 0.5],
])("computeRecall() scores %s", (_, ids, expected) => {
  expect(computeRecall(problem, Uint32Array.of(0, 1), createResults(ids))).toBe(expected);
});
