import { createRandom, toMatrix } from "@knnkit/core";
import { groupCopiedRows } from "@knnkit/core/internal";
import { expect, test } from "vitest";

const random = createRandom();
const createRows = (rowCount, createRow) => Array.from({ length: rowCount }, createRow);

test.each([
  ["two continuous columns", () => [random.normal(), random.normal()]],
  ["40 binary columns", () => createRows(40, () => random.integer(2))],
])("groupCopiedRows() groups the copies among rows of %s", (_, createRow) => {
  const rows = createRows(200, createRow);
  expect(groupCopiedRows(toMatrix(rows))).toBeUndefined();
  const { groupIds } = groupCopiedRows(toMatrix([...rows, ...rows]));
  expect([...groupIds]).toEqual([...rows.keys(), ...rows.keys()]);
});

test.each([
  ["three columns of 10 values", () => createRows(3, () => random.integer(10))],
  ["a one-hot code of 100 categories", () => Array(100).fill(0).with(random.integer(100), 1)],
  ["30 equal binary columns", () => Array(30).fill(random.integer(2))],
])("groupCopiedRows() attributes equal rows of %s to chance", (_, createRow) => {
  expect(groupCopiedRows(toMatrix(createRows(1000, createRow)))).toBeUndefined();
});
