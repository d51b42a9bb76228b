// Inputs and assertions that the tests of table models share.
import { createRandom } from "@knnkit/core";
import { expect } from "vitest";

/** Fixes every hyperparameter, so that training is quick and its result follows from the formulas. */
export const FIXED_OPTIONS = { k: 1, weights: "uniform", metric: "euclidean", scale: "standard", columnWeights: false };

export const createRows = (count, createRow) => Array.from({ length: count }, (_, row) => createRow(row));

/** Creates `count` records by `createRecord(row, drawNormal)`, with seeded noise. */
export function createRecords(count, createRecord) {
  const { normal } = createRandom(1);
  return createRows(count, (row) => createRecord(row, normal));
}

export const expectError = (action, fields) => expect(action).toThrow(expect.objectContaining(fields));

export const FRUIT_RECORDS = [
  [100, "smooth", "2024-09-01", "apple"],
  [110, "smooth", "2024-09-03", "apple"],
  [125, "smooth", "2024-09-02", "apple"],
  [135, "smooth", "2024-09-04", "apple"],
  [200, "rough", "2024-09-01", "orange"],
  [215, "rough", "2024-09-03", "orange"],
  [225, "rough", "2024-09-02", "orange"],
  [240, "rough", "2024-09-04", "orange"],
].map(([grams, skin, picked, fruit]) => ({ grams, skin, picked, fruit }));

/** The distance is the difference in grams, plus that in days, plus 2 for another skin. */
export const FRUIT_OPTIONS = {
  target: "fruit",
  k: 3,
  weights: "distance",
  metric: "manhattan",
  scale: "none",
  columnWeights: false,
};
