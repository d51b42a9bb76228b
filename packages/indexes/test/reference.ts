// The test oracle of every exact index: a float64 scan that shares only the metric with them.
import { createRandom, toRows } from "@knnkit/core";
import { expect } from "vitest";

/** The first k points that qualify, by distance and then by id. A removed row is undefined. */
export function scanExactly(rows, metric, query, { k = Infinity, maxDistance = Infinity, filter = () => true } = {}) {
  const all = rows.map((row, id) => ({ id, distance: row && filter(id) ? metric(query, row) : Number.NaN }));
  const kept = all.filter(({ distance }) => distance <= maxDistance);
  kept.sort((a, b) => (a.distance < b.distance ? -1 : a.distance > b.distance ? 1 : a.id - b.id));
  const nearest = kept.slice(0, k);
  return { ids: nearest.map(({ id }) => id), distances: nearest.map(({ distance }) => distance) };
}

/** A result as plain arrays, which compare bit for bit. */
export function toPlainResult({ ids, distances }) {
  return { ids: Array.from(ids), distances: Array.from(distances) };
}

/** Expects the scan's results from a batch, and from single searches for its first queries. */
export function expectExact(index, points, queries, k, options = {}) {
  const rows = toRows(points);
  const expected = toRows(queries).map((query) => scanExactly(rows, index.metric, query, { k, ...options }));
  expect(Array.from(index.searchBatch(queries, k, options), toPlainResult)).toEqual(expected);
  const singles = toRows(queries).slice(0, 3);
  expect(singles.map((query) => toPlainResult(index.search(query, k, options)))).toEqual(expected.slice(0, 3));
}

/** Expects `action` to throw an error with these fields. */
export function expectErrorFields(action, fields) {
  expect(action).toThrow(expect.objectContaining(fields));
}

/** Adversarial distributions. Each gives a function from row and column to a value. */
export const SHAPES = {
  uniform: (random) => () => random.uniform(),
  normal: (random) => () => random.normal(),
  grid: (random) => () => random.integer(4),
  binary: (random) => () => Number(random.uniform() < 0.3),
  duplicates: () => (i, j) => ((i % 5) * (j + 1)) % 7,
  constant: () => () => 3,
  constantColumns: (random) => (_, j) => (j % 3 ? 7 : random.normal()),
  offset: (random) => () => 1e9 + random.integer(50),
  nearTies: (random) => () => random.integer(2) + 1e-15 * random.integer(8),
  tiny: (random) => () => 1e-30 * random.normal(),
  huge: (random) => () => 1e30 * random.normal(),
  outliers: (random) => (i) => random.normal() * (i % 41 === 7 ? 1e12 : 1),
  skewed: (random) => (_, j) => Math.exp(3 * random.normal()) * 10 ** ((j % 7) - 3),
  clusters: (random) => (i, j) => (((i % 6) * (j + 3)) % 11) * 100 + random.normal() * 10 ** -(2 * (i % 6)),
  zeros: (random) => (i) => (i % 4 ? random.normal() : 0),
  lowRank: (random) => lowRank(random, 3, 0),
  correlated: (random) => lowRank(random, 12, 0.02),
};

function lowRank(random, rank, noise) {
  let factors = [];
  return (_, j) => {
    if (j === 0) factors = Array.from({ length: rank }, (_, r) => random.normal() / (1 + r));
    return factors.reduce((sum, factor, r) => sum + factor * Math.sin((r + 1) * (j + 1)), noise * random.normal());
  };
}

/** Generates seeded points from one of `SHAPES`. */
export function generatePoints(shape, rows, cols, seed, Type = Float64Array) {
  const value = SHAPES[shape](createRandom(seed));
  const data = new Type(rows * cols);
  for (let i = 0; i < data.length; i++) data[i] = value(Math.floor(i / cols), i % cols);
  return { data, rows, cols };
}
