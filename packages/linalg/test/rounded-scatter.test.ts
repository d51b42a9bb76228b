import { createRandom, toMatrix } from "@knnkit/core";
import { covariance, mean } from "@knnkit/linalg";
import { computeRoundedScatter } from "@knnkit/linalg/internal";
import { expect, test } from "vitest";

test("computeRoundedScatter() gives each covariance at the precision of its own columns, in any row order", () => {
  const random = createRandom();
  const units = [1e6, 1.1, 1e-3, 0.3, 1e-9];
  const rows = Array.from({ length: 5001 }, () => units.map((unit) => unit * (7 + random.integer(3))));
  const scales = Float64Array.from(units, (unit) => 2 ** -Math.ceil(Math.log2(2 * unit)));
  const [forward, reversed] = [rows, rows.toReversed()].map(
    (input) => computeRoundedScatter(toMatrix(input), mean(rows), scales).products.data,
  );
  const toUnits = (value, index) => value / units[index % 5] / units[Math.floor(index / 5)];
  expect(Array.from(forward, (sum, index) => toUnits(sum / 5000, index))).toEqual(
    Array.from(covariance(rows).data, (value, index) => expect.closeTo(toUnits(value, index), 11)),
  );
  expect(reversed).toEqual(forward);
});
