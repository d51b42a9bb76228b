import { createRandom, toMatrix, toRows } from "@knnkit/core";
import { makeCircles } from "@knnkit/datasets";
import { ColumnWeights, crossValidate, KnnClassifier, KnnRegressor, Nca, pipeline } from "@knnkit/models";
import { TableEncoder } from "@knnkit/preprocess";
import { describe, expect, test } from "vitest";
import { expectError } from "../../preprocess/test/expect-error";
import { createDiagonalEmbedding, createLinearEmbedding } from "../src/metric-learning/gradient-descent";
import { computeSoftVoteGradient } from "../src/metric-learning/soft-vote-gradient";

const random = createRandom(2);
const points = Array.from({ length: 150 }, () => Array.from({ length: 6 }, () => random.normal()));
const targets = points.map(([a, b]) => 3 * a + b);
const labels = targets.map((target) => (target > 0 ? "up" : "down"));

/** The reference search, which runs a whole leave-one-out validation for each candidate. */
function searchReferenceWeights(points, model, targetValues) {
  const score = (weights) => {
    const weighted = points.map((row) => row.map((value, j) => value * weights[j]));
    return crossValidate(model, weighted, targetValues, { folds: "leave-one-out" }).mean;
  };
  let best = points[0].map(() => 1);
  for (let step = 0; step < 2 * best.length; step++) {
    const j = step % best.length;
    const candidates = [1, 0, 0.5, 2, 4].map((factor) => best.with(j, best[j] * factor));
    best = candidates.reduce((bestSoFar, next) => (score(next) > score(bestSoFar) + 1e-12 ? next : bestSoFar));
  }
  return best;
}

describe.each(["euclidean", "manhattan"])("ColumnWeights under %s", (metric) => {
  test.each([
    ["classes", points, KnnClassifier, labels],
    ["targets", points, KnnRegressor, targets],
  ])("matches the reference search for %s", (_, rows, Model, targetValues) => {
    const expected = searchReferenceWeights(rows, new Model({ weights: "distance", metric }), targetValues);
    expect(expected).not.toEqual([1, 1, 1, 1, 1, 1]);
    expect([...new ColumnWeights({ metric }).fit(rows, targetValues).weights]).toEqual(expected);
  });
});

test("importances sum to 1 and rank the columns, at any common scale", () => {
  const { importances } = new ColumnWeights().fit(points, targets);
  expect(importances.reduce((a, b) => a + b)).toBeCloseTo(1, 12);
  expect(importances[0]).toBeGreaterThan(importances[1]);
  expect(importances[1]).toBeGreaterThan(Math.max(...importances.slice(2)));
  const scaledPoints = points.map((row) => row.map((value) => value * 2 ** 600));
  expect(new ColumnWeights().fit(scaledPoints, targets).importances).toEqual(importances);
});

test("ColumnWeights needs no scaler before it", () => {
  const rows = points.map((row) => row.map((value, j) => value * [1e-6, 1, 1, 1e12, 1, 1e3][j]));
  expect(crossValidate(pipeline(new ColumnWeights(), new KnnRegressor()), rows, targets).mean).toBeGreaterThan(0.9);
});

describe.each([
  [
    "classes",
    { labels: [0, 1], codes: Uint32Array.of(0, 1, 0, 1, 1) },
    [
      [1, 0],
      [0, 1],
      [1, 0],
      [0, 1],
      [0, 1],
    ],
    0.5,
  ],
  ["numbers", { data: Float64Array.of(1, 3, 0, 2, 5), cols: 1 }, [[1], [3], [0], [2], [5]], 1],
])("computeSoftVoteGradient() for %s", (_, encodedTargets, vectors, neighborErrorFactor) => {
  const sum = (values) => values.reduce((a, b) => a + b);
  const computeSquaredDistance = (a, b) => sum(a.map((value, j) => (value - b[j]) ** 2));
  const matrix = toMatrix(points.slice(0, 5));
  const batch = {
    queryRows: Uint32Array.of(0, 1, 2, 3, 4),
    offsets: Uint32Array.of(0, 5, 10, 15, 20, 25),
    ids: new Uint32Array(25).map((_, index) => index % 5),
  };

  function computeLoss(embedding, loss) {
    const embedded = toRows(embedding.embed(matrix));
    const losses = embedded.map((query, i) => {
      const odds = embedded.map((other, j) => (i === j ? 0 : Math.exp(-computeSquaredDistance(query, other))));
      const average = (getValue) => sum(vectors.map((vector, j) => odds[j] * getValue(vector))) / sum(odds);
      if (loss === "neighborError") return neighborErrorFactor * average((y) => computeSquaredDistance(y, vectors[i]));
      return computeSquaredDistance(
        vectors[i],
        vectors[i].map((_, computeOutput) => average((y) => y[computeOutput])),
      );
    });
    return sum(losses) / 5;
  }

  test.each(["neighborError", "voteError"])("matches finite differences of %s", (loss) => {
    const map = toMatrix(points.slice(5, 7).map((row) => row.map((value) => value / 4)));
    for (const embedding of [createLinearEmbedding(map), createDiagonalEmbedding(map.data.slice(0, 6))]) {
      const { parameters } = embedding;
      const expected = [...parameters].map((value, index) => {
        const [above, below] = [1e-6, -1e-6, 0].map((step) => {
          parameters[index] = value + step;
          return computeLoss(embedding, loss);
        });
        return expect.closeTo((above - below) / 2e-6, 6);
      });
      const gradient = computeSoftVoteGradient(embedding.embed(matrix), encodedTargets, batch, loss);
      expect([...embedding.backpropagate(gradient, matrix)]).toEqual(expected);
    }
  });
});

test.each([0, 1, 2])("Nca finds two circles among six noise columns, seed %d", (seed) => {
  const circles = makeCircles({ rows: 400, noise: 0.05, seed });
  const noise = createRandom(seed + 100);
  const rows = toRows(circles.points).map((row) => [...row, ...Array.from({ length: 6 }, () => noise.normal())]);
  const model = pipeline(new Nca({ components: 2 }), new KnnClassifier());
  expect(crossValidate(model, rows, circles.labels, { folds: 3 }).mean).toBeGreaterThan(0.95);
});

test.each([
  ["300 categories", (value) => ({ city: `city ${value}`, noise: random.normal() }), (value) => value % 2],
  ["numeric strings", (value) => ({ x: (value + random.uniform()).toFixed(4) }), (value) => value < 150],
])("a TableEncoder pipeline learns a class that depends on %s", (_, createRecord, getLabel) => {
  const values = Array.from({ length: 3000 }, (_, row) => row % 300);
  const model = pipeline(new TableEncoder(), new KnnClassifier({ k: 3 })).fit(
    values.map(createRecord),
    values.map(getLabel),
  );
  const testValues = values.slice(0, 300);
  expect(model.score(testValues.map(createRecord), testValues.map(getLabel))).toBeGreaterThan(0.95);
});

class GradientWeights extends ColumnWeights {
  constructor(options) {
    super({ ...options, method: "gradient", iterations: 50 });
  }
}

describe.each([ColumnWeights, GradientWeights, Nca])("$name", (Learner) => {
  test.each([
    [KnnClassifier, labels],
    [KnnRegressor, targets],
  ])("cuts the held-out error of %o by a third where most columns are noise", (Model, targetValues) => {
    const computeError = (model) => 1 - crossValidate(model, points, targetValues).mean;
    expect(computeError(pipeline(new Learner(), new Model()))).toBeLessThan((2 / 3) * computeError(new Model()));
  });

  test("fit() gives the same bits for reversed rows, with ties and a sample", () => {
    const rows = points.map((row) => row.slice(0, 3).map(Math.round));
    const { data } = new Learner({ sample: 80 }).fit(rows, labels).transform(rows);
    expect(new Learner({ sample: 80 }).fit(rows.toReversed(), labels.toReversed()).transform(rows).data).toEqual(data);
  });

  test("fit() still reduces the error if each row is stored three times", () => {
    const [rows, classes] = [points, labels].map((values) => [...values, ...values, ...values]);
    const { data, cols } = new Learner().fit(rows, classes).transform(points);
    const score = (input) => crossValidate(new KnnClassifier(), input, labels).mean;
    expect(1 - score({ data, rows: points.length, cols })).toBeLessThan((2 / 3) * (1 - score(points)));
  });

  test("takes its task from a pipeline's model", () => {
    const integerTargets = targets.map((target) => Math.round(target / 2));
    const computeOutput = (task) => new Learner({ task }).fitTransform(points, integerTargets);
    expect(computeOutput("regression")).not.toEqual(computeOutput("classification"));
    expect(computeOutput(undefined)).toEqual(computeOutput("classification"));
    expect(pipeline(new Learner(), new KnnRegressor()).fit(points, integerTargets).transform(points)).toEqual(
      computeOutput("regression"),
    );
  });

  test("samples by its seed, preserves float32 and reports progress", () => {
    const float32Rows = points.map((row) => Float32Array.from(row));
    const progressFractions = [];
    const onProgress = ({ done, total }) => progressFractions.push(done / total);
    const computeOutput = (seed) => new Learner({ sample: 40, seed, onProgress }).fitTransform(float32Rows, targets);
    expect(computeOutput(1)).toEqual(computeOutput(1));
    expect(computeOutput(1)).not.toEqual(computeOutput(2));
    expect(computeOutput(1).data).toBeInstanceOf(Float32Array);
    expect(progressFractions.at(-1)).toBe(1);
  });

  test("handles identical points, one class and two rows", () => {
    for (const [rows, targetValues] of [
      [points.map(() => [1, 2]), labels],
      [points, labels.map(() => "same")],
      [points.slice(0, 2), [0.5, 1.5]],
    ]) {
      expect(new Learner().fitTransform(rows, targetValues).data.every(Number.isFinite)).toBe(true);
    }
  });

  test("rejects invalid input", () => {
    expectError(() => new Learner().transform(points), { code: "not-fitted" });
    expectError(() => new Learner().fit(points), { name: "TypeError" });
    expectError(() => new Learner({ task: "ranking" }), { code: "out-of-range", parameter: "task" });
    expectError(() => new Learner().fit(points, labels).transform([[1]]), { code: "dimension-mismatch" });
  });
});
