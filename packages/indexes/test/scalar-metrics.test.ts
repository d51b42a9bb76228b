// The metrics that no norm bounds, in the indexes that accept them.
import { BallTree, BruteForce, createIndex, Hnsw, Ivf, KdTree, Lsh } from "@knnkit/indexes";
import { expect, test } from "vitest";
import { expectExact, generatePoints } from "./reference";

const createBytes = (rowCount, seed) => {
  const { data, rows, cols } = generatePoints("uniform", rowCount, 5, seed);
  return { data: Uint8Array.from(data, (value) => 256 * value), rows, cols };
};

function createIncompleteRows(rowCount, seed) {
  const points = generatePoints("uniform", rowCount, 3, seed);
  return { ...points, data: points.data.map((value) => (value < 0.3 ? Number.NaN : value)) };
}

const createSignedRows = (rowCount, seed) => generatePoints("zeros", rowCount, 4, seed);

test.each([
  ["bitHamming", BruteForce, createBytes],
  ["bitHamming", BallTree, createBytes],
  ["canberra", BruteForce, createSignedRows],
  ["canberra", BallTree, createSignedRows],
  ["brayCurtis", BruteForce, createSignedRows],
  ["nanEuclidean", BruteForce, createIncompleteRows],
])("%s is exact in %o and createIndex(), also after saving", (metric, Index, createRows) => {
  const points = createRows(600, 1);
  const index = new Index(points, { metric });
  for (const candidate of [index, Index.fromBytes(index.toBytes()), createIndex(points, { metric })]) {
    expectExact(candidate, points, createRows(12, 2), 7);
  }
});

test.each([
  ...["bitHamming", "canberra", "brayCurtis", "nanEuclidean"].flatMap((metric) =>
    [KdTree, Hnsw, Ivf, Lsh].map((Index) => [Index, metric]),
  ),
  [BallTree, "brayCurtis"],
  [BallTree, "nanEuclidean"],
])("%o rejects %s", (Index, metric) => {
  expect(() => new Index(createBytes(5, 1), { metric })).toThrow(RangeError);
});
