import { loadWine } from "@knnkit/datasets";
import { createIndex } from "@knnkit/indexes";
import { WorkerPool } from "@knnkit/indexes/parallel";
import { KnnClassifier, selectK, selectKAsync } from "@knnkit/models";
import { NeighborPredictor, searchWithTies } from "@knnkit/models/internal";
import { expect, test } from "vitest";
import { matchError } from "./match-error";

const batch = createIndex([[1], [2], [4]]).searchBatch([[0]], 3);

test("predictFromNeighbors() returns the winner with its probability, or the weighted mean", () => {
  const options = { weights: "distance" };
  expect(new NeighborPredictor("classification", ["a", "b", "b"], options).predictFromNeighbors(batch)).toEqual({
    predictions: ["a"],
    probabilities: Float64Array.of(1 / 1.75),
  });
  expect(
    new NeighborPredictor("regression", [7, 14, 28], options).predictFromNeighbors(batch).predictions[0],
  ).toBeCloseTo(21 / 1.75, 12);
});

test("predictFromNeighbors() rejects an id without a target", () => {
  expect(() => new NeighborPredictor("classification", ["a", "b"]).predictFromNeighbors(batch)).toThrow(
    matchError("out-of-range"),
  );
});

test("selectKAsync() finds on workers what selectK() finds", async () => {
  const { points, labels } = loadWine();
  const pool = new WorkerPool({ workers: 2 });
  const options = { metric: ["euclidean", "manhattan"], training: true };
  const { results } = await selectKAsync(new KnnClassifier(), points, labels, { ...options, pool });
  pool.close();
  expect(results).toEqual(selectK(new KnnClassifier(), points, labels, options).results);
});

test("predict() and searchWithTies() share the last vote among the rows at the k-th distance", async () => {
  const index = createIndex([[1], [2], [2], [-2], [9]]);
  const predictor = new NeighborPredictor("classification", [..."abbca"]);
  const request = { k: 2, includeClassProbabilities: true, maxNeighborCount: 2 };
  const result = predictor.predict(index, [[0]], request);
  expect([...result.classProbabilities.data]).toEqual([1 / 2, 1 / 3, 1 / 6]);
  expect(result.neighbors).toEqual([
    [
      { id: 0, distance: 1, share: 1 / 2 },
      { id: 1, distance: 2, share: 1 / 6 },
    ],
  ]);
  expect(await predictor.predictAsync(index, [[0]], request)).toEqual(result);
  expect(predictor.predictFromNeighbors(searchWithTies(index, [[0]], 2), request)).toEqual(result);
});
