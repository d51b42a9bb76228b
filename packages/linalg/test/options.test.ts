import * as linalg from "@knnkit/linalg";
import { expect, test } from "vitest";

const matrix = [[2]];
const ARGUMENTS = {
  multiply: [matrix, matrix],
  multiplyTransposed: [matrix, matrix],
  principalComponents: [matrix, 1, 0],
  principalDirections: [matrix, 1],
  project: [matrix, matrix, Float64Array.of(0)],
};

test.each(Object.entries(linalg))("%s() rejects an unknown option", (name, compute) => {
  const call = () => compute(...(ARGUMENTS[name] ?? [matrix]), { weights: [1] });
  expect(call).toThrow(expect.objectContaining({ code: "unknown-option", parameter: "weights" }));
});

test("principalComponents() rejects an options object in place of the seed", () => {
  const call = () => linalg.principalComponents(matrix, 1, { seed: 1 });
  expect(call).toThrow(expect.objectContaining({ code: "invalid-type", parameter: "seed" }));
});
