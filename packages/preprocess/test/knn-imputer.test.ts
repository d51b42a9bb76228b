import { createRandom } from "@knnkit/core";
import { KnnImputer } from "@knnkit/preprocess";
import { expect, test } from "vitest";
import { createDonorTable } from "../src/table/donor-search";
import { expectClose } from "./expect-close";

/** Imputes one value by sorting all donors. */
function imputeByScan(rows, query, column, k, weights) {
  const donors = rows
    .filter((row) => !Number.isNaN(row[column]))
    .map((row) => {
      const squares = row.map((value, j) => (value - query[j]) ** 2).filter((square) => !Number.isNaN(square));
      return { value: row[column], distance: Math.sqrt(squares.reduce((a, b) => a + b, 0) / squares.length) };
    })
    .filter(({ distance }) => !Number.isNaN(distance))
    .sort((a, b) => a.distance - b.distance);
  const kthDistance = donors[k - 1].distance;
  const nearerCount = donors.findIndex(({ distance }) => distance === kthDistance);
  const voters = donors.filter(({ distance }) => distance <= kthDistance);
  const votes = voters.map(({ distance }) => {
    const vote = distance < kthDistance ? 1 : (k - nearerCount) / (voters.length - nearerCount);
    if (weights === "uniform") return vote;
    return voters[0].distance === 0 ? vote * Number(distance === 0) : vote / distance;
  });
  return voters.reduce((sum, { value }, i) => sum + value * votes[i], 0) / votes.reduce((a, b) => a + b);
}

test.each(["uniform", "distance"])("donors tied at the k-th distance share the vote, with %s weights", (weights) => {
  const random = createRandom();
  const createRow = () => Array.from({ length: 6 }, (_, j) => (j === 0 || random.integer(4) ? random.integer(3) : NaN));
  const rows = Array.from({ length: 120 }, createRow);
  const queries = Array.from({ length: 60 }, createRow);
  for (const k of [1, 4, 15]) {
    const expected = queries.map((query) =>
      query.map((value, column) => (Number.isNaN(value) ? imputeByScan(rows, query, column, k, weights) : value)),
    );
    expectClose(new KnnImputer({ k, weights }).fit(rows).transform(queries).data, expected);
  }
});

test("a search scans each distinct row once", () => {
  const data = Float64Array.from({ length: 1000 }, (_, row) => [0, 1, NaN, 0][row % 4]);
  expect([...createDonorTable({ data, rows: 1000, cols: 1 }, true).counts.sort()]).toEqual([250, 250, 500]);
});

test("identical queries share a search, so 100,000 rows with two distinct keys finish", () => {
  const rows = Array.from({ length: 100_000 }, (_, row) => [row % 2, row < 50_000 ? row : NaN]);
  expect([...new KnnImputer().fitTransform(rows).data.slice(-4)]).toEqual([0, 24_999, 1, 25_000]);
});
