import { createRandom, toRows } from "@knnkit/core";
import { TargetEncoder } from "@knnkit/preprocess";
import { expect, test } from "vitest";
import { expectClose } from "./expect-close";
import { expectError } from "./expect-error";

const rows = [["a"], ["a"], ["b"], [null]];
const queries = [["a"], ["b"], [""], ["unseen"]];

/** The mean encoding of the rows of class 1, minus that of the rows of class 0. */
function computeClassGap({ data, cols }, labels) {
  const [mean0, mean1] = [0, 1].map((label) => {
    const values = labels.flatMap((other, row) => (other === label ? [data[row * cols]] : []));
    return values.reduce((a, b) => a + b) / values.length;
  });
  return mean1 - mean0;
}

test.each([
  ["regression", [1, 3, 8, 4], [3, 16 / 3, 4, 4]],
  ["classification", ["yes", "yes", "no", "no"], [3 / 4, 1 / 3, 1 / 3, 1 / 2]],
  [
    "classification",
    [2, 2, 0, 1],
    [1 / 8, 1 / 8, 3 / 4, 1 / 2, 1 / 6, 1 / 3, 1 / 6, 1 / 2, 1 / 3, 1 / 4, 1 / 4, 1 / 2],
  ],
])("transform() gives (sum + smoothing × prior) / (count + smoothing) for %s of %j", (task, labels, expected) => {
  expectClose(new TargetEncoder({ smoothing: 2, task }).fit(rows, labels).transform(queries).data, expected);
});

test("fitTransform() encodes no row from its own target", () => {
  const random = createRandom();
  const labels = Array.from({ length: 2000 }, () => random.integer(2));
  const identifiers = labels.map((_, row) => [`id${row}`]);
  const encoder = new TargetEncoder({ smoothing: 0 });
  expect(Math.abs(computeClassGap(encoder.fitTransform(identifiers, labels), labels))).toBeLessThan(0.01);
  expect(computeClassGap(encoder.transform(identifiers), labels)).toBe(1);
});

test("fitTransform() keeps each of `groups` in one fold", () => {
  const random = createRandom();
  const labels = Array.from({ length: 500 }, () => Array(4).fill(random.integer(2))).flat();
  const groups = labels.map((_, row) => row >> 2);
  const cells = groups.map((group) => [group]);
  const encoder = new TargetEncoder({ smoothing: 0 });
  expect(computeClassGap(encoder.fitTransform(cells, labels), labels)).toBeGreaterThan(0.9);
  expect(Math.abs(computeClassGap(encoder.fitTransform(cells, labels, { groups }), labels))).toBeLessThan(0.02);
  expectError(() => encoder.fitTransform(cells, labels, { groups: [1] }), {
    code: "length-mismatch",
    parameter: "groups",
  });
});

test("fitTransform() of reversed rows is the reversed result", () => {
  const cells = Array.from({ length: 90 }, (_, row) => [row % 7, row % 2]);
  const targets = cells.map((_, row) => Math.sin(row));
  const encoder = new TargetEncoder({ task: "regression" });
  const expected = toRows(encoder.fitTransform(cells, targets)).toReversed();
  expect(toRows(encoder.fitTransform(cells.toReversed(), targets.toReversed()))).toEqual(expected);
});

test("fitTransform() keeps the copies of a row in one fold", () => {
  const random = createRandom();
  const labels = Array.from({ length: 500 }, () => Array(3).fill(random.integer(2))).flat();
  const cells = labels.map((_, row) => [`id${Math.floor(row / 3)}`, Math.floor(row / 3) % 97]);
  expect(
    Math.abs(computeClassGap(new TargetEncoder({ smoothing: 0 }).fitTransform(cells, labels), labels)),
  ).toBeLessThan(0.02);
});
