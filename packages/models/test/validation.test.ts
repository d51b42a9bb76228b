import { createRandom } from "@knnkit/core";
import { groupCopiedRows } from "@knnkit/core/internal";
import { crossValidate, KnnClassifier, kFolds, Nca, pipeline, selectK } from "@knnkit/models";
import { expect, test } from "vitest";
import { matchError } from "./match-error";

const random = createRandom(7);
const generate = (count, create) => Array.from({ length: count }, (_, i) => create(i));
const repeat = (values) => [...values, ...values];

test("copies of a row are held out together, unless the caller passes folds", () => {
  const points = repeat(generate(300, () => generate(4, random.normal)));
  const labels = repeat(generate(300, () => random.integer(2)));
  const model = new KnnClassifier({ k: 1 });
  expect(selectK(new KnnClassifier(), points, labels).best.score).toBeLessThan(0.6);
  const { best } = selectK(new KnnClassifier(), points, labels, { folds: "leave-one-out", weights: "uniform" });
  expect(new KnnClassifier({ k: "auto" }).fit(points, labels).k).toBe(best.k);
  const leaveOneOut = crossValidate(model, points, labels, { folds: "leave-one-out" });
  expect(leaveOneOut).toEqual(crossValidate(model, points.slice(300), labels.slice(300), { folds: "leave-one-out" }));
  expect(crossValidate(model, points, labels, { folds: kFolds(600) }).mean).toBeGreaterThan(0.8);
});

test.each([
  ["one continuous column", true, repeat(generate(100, () => [random.normal()]))],
  ["wide binary rows", true, repeat(generate(200, () => generate(40, () => random.integer(2))))],
  ["texts", true, repeat(generate(100, (i) => `message number ${i}`))],
  ["records", true, repeat(generate(100, () => ({ income: random.normal(), town: "ab"[random.integer(2)] })))],
  ["one integer column", false, generate(900, () => [random.integer(300)])],
  ["three integer columns", false, generate(2000, () => generate(3, () => random.integer(20)))],
  ["a one-hot column", false, generate(300, () => generate(50, () => 0).with(random.integer(50), 1))],
])("groupCopiedRows() on %s finds copies: %s", (_, hasCopies, rows) => {
  expect(groupCopiedRows(rows)?.firstRows.length).toBe(hasCopies ? rows.length / 2 : undefined);
});

test('k: "auto" after a supervised step is not scored on the rows that the step was fitted on', () => {
  const points = generate(120, () => generate(12, random.normal));
  const labels = points.map(([x]) => x > 0 !== random.uniform() < 0.25);
  const { model } = pipeline(new Nca(), new KnnClassifier({ k: "auto" })).fit(points, labels);
  expect([model.options.k, model.k > 1]).toEqual(["auto", true]);
});

test("kFolds() rejects folds that would not fit in memory", () => {
  expect(() => kFolds(60_000, { folds: 60_000 })).toThrow(matchError("limit-exceeded", { parameter: "folds" }));
});
