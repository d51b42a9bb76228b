import { createRandom } from "@knnkit/core";
import { KernelDensity, loadModel } from "@knnkit/models";
import { expect, test } from "vitest";
import peer from "./fixtures/estimators.json";
import { matchClosely } from "./match-closely";
import { matchError } from "./match-error";

const KERNELS = ["gaussian", "tophat", "epanechnikov", "exponential", "linear", "cosine"];
const { points, queries, sampleWeights } = peer;

test.each(peer.densities)(
  "logDensity() with $options (weighted: $isWeighted) agrees with scikit-learn, after saving and in any row order",
  ({ options, isWeighted, logDensities }) => {
    const fit = (reorder) =>
      new KernelDensity(options).fit(reorder(points), isWeighted ? { sampleWeights: reorder(sampleWeights) } : {});
    const model = fit((rows) => rows);
    expect([...model.logDensity(queries)]).toEqual(matchClosely(logDensities.map((value) => value ?? -Infinity)));
    for (const copy of [loadModel(model.toBytes()), fit((rows) => rows.toReversed())]) {
      expect([copy.logDensity(queries), copy.sample(3)]).toEqual([model.logDensity(queries), model.sample(3)]);
    }
  },
);

test.each(KERNELS)("the %s kernel integrates to 1 in 1 to 4 dimensions, and sample() has its mean radius", (kernel) => {
  const sphereAreas = [2, 2 * Math.PI, 4 * Math.PI, 2 * Math.PI ** 2];
  const step = ["gaussian", "exponential"].includes(kernel) ? 0.02 : 0.001;
  const radii = Array.from({ length: 2500 }, (_, i) => step * (i + 0.5));
  for (const [i, area] of sphereAreas.entries()) {
    const origin = Array(i + 1).fill(0);
    const model = new KernelDensity({ kernel, bandwidth: 2 }).fit([origin]);
    const densities = model.density(radii.map((radius) => origin.with(0, radius)));
    const masses = radii.map((radius, j) => densities[j] * area * radius ** i * step);
    expect(masses.reduce((sum, mass) => sum + mass)).toBeCloseTo(1, 4);
    const meanRadius = masses.reduce((sum, mass, j) => sum + mass * radii[j], 0);
    const { data, rows, cols } = model.sample(10_000);
    let radiusSum = 0;
    for (let row = 0; row < rows; row++) radiusSum += Math.hypot(...data.subarray(row * cols, (row + 1) * cols));
    expect(Math.abs(radiusSum / rows / meanRadius - 1)).toBeLessThan(0.025);
  }
});

test.each([
  ["gaussian", (u) => Math.exp(-(u * u) / 2) / Math.sqrt(2 * Math.PI)],
  ["exponential", (u) => Math.exp(-u) / 2],
  ["linear", (u) => Math.max(1 - u, 0)],
])("a narrow %s kernel, which searches an index, equals the direct sum", (kernel, evaluate) => {
  const random = createRandom();
  const values = Array.from({ length: 500 }, () => 5000 * random.uniform());
  const model = new KernelDensity({ kernel, bandwidth: 2 }).fit(values.map((value) => [value]));
  const positions = values.slice(0, 9).map((value) => value + 0.5);
  const expected = positions.map((x) => values.reduce((sum, value) => sum + evaluate(Math.abs(x - value) / 2), 0));
  expect([...model.density(positions.map((x) => [x]))]).toEqual(
    matchClosely(
      expected.map((sum) => sum / 1000),
      15,
    ),
  );
});

test("sample() draws each center in proportion to its weight", () => {
  const model = new KernelDensity({ kernel: "tophat", bandwidth: 1 }).fit([[-9], [9], [99]], {
    sampleWeights: [1, 3, 0],
  });
  const { data } = model.sample(4000);
  expect(data.every((value) => Math.abs(Math.abs(value) - 9) <= 1)).toBe(true);
  expect(data.filter((value) => value > 0).length / 4000).toBeCloseTo(0.75, 1);
});

test("KernelDensity rejects an unknown kernel", () => {
  expect(() => new KernelDensity({ kernel: "box" })).toThrow(matchError("out-of-range", { parameter: "kernel" }));
});
