import { createRandom } from "@knnkit/core";
import { BallTree, BruteForce, KdTree } from "@knnkit/indexes";
import { canSearchWithTies, searchBatchWithTies } from "@knnkit/indexes/internal";
import * as metrics from "@knnkit/metrics";
import { expect, test } from "vitest";

const random = createRandom(1);
const generateGrid = (rowCount, columnCount) =>
  Array.from({ length: rowCount }, () => Array.from({ length: columnCount }, () => 1 + random.integer(3)));

test.each([
  [BruteForce, "euclidean", 12],
  [BruteForce, "hamming", 6],
  [BruteForce, "cosine", 3],
  [KdTree, "euclidean", 2],
  [KdTree, "manhattan", 6],
  [BallTree, "euclidean", 5],
])("searchBatchWithTies() on %o under %s equals a scan, up to its limit", (Index, metric, columnCount) => {
  const [points, queries] = [generateGrid(1200, columnCount), generateGrid(40, columnCount)];
  const index = new Index(points, { metric }).prepare();
  const scans = queries.map((query) =>
    points.map((point, id) => [Reflect.get(metrics, metric)(query, point), id]).sort((a, b) => a[0] - b[0]),
  );
  for (const [k, maxTiedCount] of [
    [1, 3],
    [7, 40],
    [7, 500],
  ]) {
    const lists = Array.from(searchBatchWithTies(index, queries, k, maxTiedCount), ({ ids, distances }) =>
      Array.from(ids, (id, i) => [distances[i], id]),
    );
    expect(lists).toEqual(
      scans.map((scan) => scan.filter(([distance]) => distance <= scan[k - 1][0]).slice(0, maxTiedCount)),
    );
  }
});

test("canSearchWithTies() rejects an index with removed points, and a caller's own", () => {
  const index = new KdTree(generateGrid(100, 2));
  expect(canSearchWithTies(index)).toBe(true);
  index.remove(3);
  expect([canSearchWithTies(index), canSearchWithTies({ kind: "KdTree" })]).toEqual([false, false]);
});
