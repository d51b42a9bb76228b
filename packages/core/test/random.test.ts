import { createRandom } from "@knnkit/core";
import { DEFAULT_SEED } from "@knnkit/core/internal";
import { expect, test } from "vitest";

const DRAWS = 30_000;
const draw = (one) => Array.from({ length: DRAWS }, one);
const average = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

/** Expects exactly these outcomes, each within four standard deviations of an equal share. */
function expectEvenOver(outcomes, draws) {
  const counts = {};
  for (const outcome of draws) counts[outcome] = (counts[outcome] ?? 0) + 1;
  expect(Object.keys(counts).sort()).toEqual(outcomes);
  const share = DRAWS / outcomes.length;
  for (const count of Object.values(counts)) expect(Math.abs(count - share)).toBeLessThan(4 * Math.sqrt(share));
}

test("a seed fixes the stream, and every bit of the seed counts", () => {
  expect(draw(createRandom().uniform)).toEqual(draw(createRandom(DEFAULT_SEED).uniform));
  const seeds = [0, 1, -1, 2 ** 32 - 1, 2 ** 32, 2 ** 52];
  expect(new Set(seeds.map((seed) => createRandom(seed).uniform())).size).toBe(seeds.length);
  expect(() => createRandom(0.5)).toThrow("seed must be an integer");
});

test("uniform numbers are even, along one stream and across neighboring seeds", () => {
  const { uniform, integer } = createRandom(1);
  for (const one of [() => Math.floor(4 * uniform()), () => integer(4), (_, seed) => createRandom(seed).integer(4)]) {
    expectEvenOver(["0", "1", "2", "3"], draw(one));
  }
});

test("normal numbers have mean 0, variance 1, and 68.3% within 1", () => {
  const values = draw(createRandom(2).normal);
  expect(average(values)).toBeCloseTo(0, 1);
  expect(average(values.map((value) => value * value))).toBeCloseTo(1, 1);
  expect(Math.abs(average(values.map((value) => +(Math.abs(value) < 1))) - 0.6827)).toBeLessThan(0.011);
});

test("every permutation is as likely", () => {
  const { permutation } = createRandom(3);
  const orders = draw(() => permutation(3).join(""));
  expectEvenOver(["012", "021", "102", "120", "201", "210"], orders);
});

test("every sample is as likely, ascending, and no larger than the population", () => {
  const { sample } = createRandom(4);
  const pairs = draw(() => sample(4, 2).join(""));
  expectEvenOver(["01", "02", "03", "12", "13", "23"], pairs);
  expect(sample(3, 9)).toEqual(Uint32Array.of(0, 1, 2));
});
