import { createRandom, toRows } from "@knnkit/core";
import { makeMoons } from "@knnkit/datasets";
import { decisionGrid, KnnClassifier } from "@knnkit/models";
import { expect, test } from "vitest";
import { fitModel } from "../src/model/fit-model";
import { chooseGridSize, predictGrid } from "../src/model/prediction-grid";

const random = createRandom(1);
const moons = makeMoons({ rows: 150, noise: 0.2 });
const lattice = Array.from({ length: 40 }, () => [0, 1].map(() => Math.round(4 * random.uniform()) / 2 - 1));
const pointSets = [
  // Correlated, so that a cell's two diagonals differ in Mahalanobis length.
  { points: toRows(moons.points).map(([x, y]) => [x / 2, (y - x) / 3]), targets: moons.labels },
  // Ties and duplicates.
  { points: lattice, targets: lattice.map(([x], i) => (x < 0 ? 0 : 1 + (i % 2))) },
];

test.each(["euclidean", "manhattan", "chebyshev", "mahalanobis", "cosine"])(
  "predictGrid() equals decisionGrid() under the %s metric",
  (metric) => {
    for (const pointSet of pointSets) {
      for (const weights of ["uniform", "distance", "gaussian"]) {
        for (const [k, index] of [
          [1, "brute"],
          [4, "kdtree"],
          [15, "balltree"],
        ]) {
          const model = new KnnClassifier({ k, metric, weights }).fit(pointSet.points, pointSet.targets);
          const { predictions } = decisionGrid(model, { x: [-1, 1], y: [-1, 1], width: 90 });
          const grid = predictGrid(fitModel("classification", pointSet, { k, metric, weights, index }), 90);
          expect(predictions.filter((prediction, cell) => prediction !== grid[cell])).toEqual([]);
        }
      }
    }
  },
);

test("chooseGridSize() coarsens the grid only where many distinct positions tie", () => {
  const getGridSize = (metric, createPoint) => {
    const points = Array.from({ length: 1000 }, (_, row) => createPoint(row / 500 - 1));
    const pointSet = { points, targets: points.map((_, row) => row % 2) };
    return chooseGridSize(fitModel("classification", pointSet, { k: 5, metric, weights: "uniform", index: "kdtree" }));
  };
  expect(getGridSize("manhattan", (x) => [x, x])).toBeLessThan(100);
  expect(getGridSize("euclidean", (x) => [x, x])).toBe(300);
  expect(getGridSize("manhattan", (x) => [Math.sign(x), 0])).toBe(300);
});
