import { createRandom, sliceRows, toRows, toSparse } from "@knnkit/core";
import { loadDigits, loadWine } from "@knnkit/datasets";
import { createIndex } from "@knnkit/indexes";
import { trustworthiness, tsne, umap } from "@knnkit/manifold";
import { describe, expect, test } from "vitest";
import { computeAffinities } from "../src/affinities";
import { Repulsion } from "../src/repulsion";
import reference from "./fixtures/scikit-learn.json";

const digits = sliceRows(loadDigits().points, 0, 300);
const wine = loadWine().points;

test("trustworthiness is scikit-learn's", () => {
  const embedded = toRows(wine).map((row, i) => [Math.sin(i * i), row[0]]);
  expect(trustworthiness(wine, embedded, { k: 7 })).toBeCloseTo(reference.trustworthiness, 10);
  expect(trustworthiness(wine, wine)).toBe(1);
  expect(() => trustworthiness(wine, wine, { neighbors: 3 })).toThrow(
    expect.objectContaining({ code: "unknown-option" }),
  );
});

test("t-SNE's affinities are scikit-learn's", () => {
  const { values, indices, offsets } = computeAffinities(createIndex(wine).neighborGraph(31), 10);
  const row = Array(wine.rows).fill(0);
  for (let index = 0; index < offsets[1]; index++) row[indices[index]] = values[index];
  expect(row).toEqual(reference.firstRow.map((value) => expect.closeTo(value, 7)));
});

test.each([
  [2, 0, 1e-12],
  [2, 0.5, 0.02],
  [3, 0, 1e-12],
  [3, 0.5, 0.02],
])("repulsion in %d dimensions at angle %d is within %d of the sum over all pairs", (dimension, angle, tolerance) => {
  const random = createRandom();
  const embedding = Float64Array.from({ length: 500 * dimension }, (_, index) =>
    index < 40 * dimension ? 1 : 10 * random.normal(),
  );
  const expected = new Float64Array(embedding.length);
  const axes = [0, 1, 2].slice(0, dimension);
  let total = 0;
  for (let i = 0; i < embedding.length; i += dimension) {
    for (let j = 0; j < embedding.length; j += dimension) {
      const q = i === j ? 0 : 1 / axes.reduce((sum, axis) => sum + (embedding[i + axis] - embedding[j + axis]) ** 2, 1);
      total += q;
      for (const axis of axes) expected[i + axis] += q * q * (embedding[i + axis] - embedding[j + axis]);
    }
  }
  const forces = new Float64Array(embedding.length);
  const kernelSum = new Repulsion(embedding, angle, dimension).computeForces(forces);
  expect(Math.abs(kernelSum / total - 1)).toBeLessThan(tolerance);
  expect(Math.hypot(...forces.map((force, index) => force - expected[index])) / Math.hypot(...expected)).toBeLessThan(
    tolerance,
  );
});

test("tsne() in three dimensions is as trustworthy as scikit-learn's, and rejects four", () => {
  // scikit-learn's TSNE(3, random_state=0) scores 0.9966 on these rows, and TSNE(2, random_state=0) 0.9919.
  const embedding = tsne(digits, { components: 3 });
  expect(embedding.cols).toBe(3);
  expect(trustworthiness(digits, embedding)).toBeGreaterThan(0.9966 - 0.003);
  expect(() => tsne(digits, { components: 4 })).toThrow(
    expect.objectContaining({ code: "out-of-range", parameter: "components" }),
  );
});

describe.each([tsne, umap])("%o", (embed) => {
  test("preserves the neighbors of digits: dense, sparse and at any scale", () => {
    const tiny = { ...digits, data: digits.data.map((value) => value * 1e-30) };
    for (const points of [digits, toSparse(digits), tiny]) {
      expect(trustworthiness(digits, embed(points, { iterations: 300 }))).toBeGreaterThan(0.98);
    }
  });

  test("is determined by its seed, and reports progress", () => {
    const progressEvents = [];
    const first = embed(wine, {
      iterations: 3,
      onProgress: ({ done, total }) => progressEvents.push(`${done}/${total}`),
    });
    expect(progressEvents).toEqual(["1/3", "2/3", "3/3"]);
    expect(embed(wine, { iterations: 3 })).toEqual(first);
    expect(embed(wine, { iterations: 3, seed: 1 })).not.toEqual(first);
  });

  test("embeds identical points, and four one-dimensional points", () => {
    for (const points of [Array(40).fill([1, 2]), [[0], [1], [5], [6]]]) {
      expect(embed(points).data.filter(Number.isFinite)).toHaveLength(2 * points.length);
    }
  });

  test("rejects too few points, negative distances and unknown options", () => {
    expect(() => embed([[1], [2]])).toThrow(expect.objectContaining({ code: "out-of-range" }));
    expect(() => embed(wine, { metric: "innerProduct" })).toThrow(
      expect.objectContaining({ code: "out-of-range", parameter: "metric" }),
    );
    expect(() => embed(wine, { steps: 1 })).toThrow(
      expect.objectContaining({ code: "unknown-option", parameter: "steps" }),
    );
  });
});
