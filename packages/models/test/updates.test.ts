import { createRandom, toRows, toSparse } from "@knnkit/core";
import { WorkerPool } from "@knnkit/indexes/parallel";
import * as models from "@knnkit/models";
import { SelectBest, SelectByL1, StandardScaler } from "@knnkit/preprocess";
import { afterAll, describe, expect, test } from "vitest";
import { generatePoints } from "../../indexes/test/reference";
import { FITTED, labels, points, queries, targets } from "./fitted";
import { matchError } from "./match-error";

const { KnnClassifier, KnnRegressor, NearestCentroid, RadiusClassifier, RadiusRegressor, loadModel, pipeline } = models;

describe("partialFit()", () => {
  test.each([
    [KnnClassifier, {}, labels],
    [KnnClassifier, { k: 9, classWeights: "balanced", tieBreak: "lowest-label" }, labels],
    [KnnClassifier, { k: "sqrt", metric: "cosine" }, labels, toSparse],
    [RadiusClassifier, { radius: 1.5, fallback: "none" }, labels],
    [KnnRegressor, { weights: "distance" }, points],
    [RadiusRegressor, { radius: 1.5, fallback: 0 }, targets],
  ])(
    "in random batches, with saves between them, equals one fit: case %#",
    (Model, options, targetValues, convertRows = (rows) => rows) => {
      for (let seed = 0; seed < 8; seed++) {
        const random = createRandom(seed);
        const weights = [];
        let model = new Model(options);
        for (let start = 0, end = 0; start < points.length; start = end) {
          end = Math.min(start + 1 + random.integer(seed + 1), points.length);
          const batch = points.slice(start, end);
          const sampleWeights = start > 0 && random.integer(4) === 0 ? batch.map(() => random.integer(3)) : undefined;
          weights.push(...(sampleWeights ?? batch.map(() => 1)));
          model.partialFit(convertRows(batch), targetValues.slice(start, end), { sampleWeights });
          if (random.integer(5) === 0) model = loadModel(model.toBytes());
        }
        const expectedModel = new Model(options).fit(convertRows(points), targetValues, { sampleWeights: weights });
        for (const method of ["predict", "predictProba"])
          expect(model[method]?.(queries)).toEqual(expectedModel[method]?.(queries));
        expect(model.classes).toEqual(expectedModel.classes);
      }
    },
  );

  test("that fails changes nothing", () => {
    const classifier = new KnnClassifier({ metric: "cosine", classWeights: "balanced" }).fit(points, labels);
    const regressor = new KnnRegressor().fit(points, targets).partialFit([points[0]], [1]);
    const before = [classifier.toBytes(), regressor.toBytes()];
    expect(() => classifier.partialFit([[1, 2]], ["a"])).toThrow(matchError("dimension-mismatch", { row: 0 }));
    expect(() => classifier.partialFit(queries.slice(0, 2), ["a", null])).toThrow(
      matchError("invalid-type", { parameter: "labels", row: 1 }),
    );
    expect(() => classifier.partialFit([queries[0]], ["a"], { sampleWeights: [-1] })).toThrow(
      matchError("out-of-range", { parameter: "sampleWeights", row: 0 }),
    );
    expect(() => regressor.partialFit([queries[0]], [[1, 2]])).toThrow(
      matchError("dimension-mismatch", { parameter: "targets" }),
    );
    expect([classifier.toBytes(), regressor.toBytes()]).toEqual(before);
  });

  test("updates centroids, and accepts new classes", () => {
    const model = new NearestCentroid().partialFit([[0], [2]], ["b", "b"]).partialFit([[10], [-5]], ["b", "a"]);
    expect([model.classes, toRows(model.centroids), model.predict([[-1]])]).toEqual([["a", "b"], [[-5], [4]], ["a"]]);
    expect(() => new NearestCentroid({ metric: "manhattan" }).partialFit([[0]], [1])).toThrow(
      matchError("unsupported-option", { parameter: "metric" }),
    );
  });

  test("of a pipeline refits the transformers, and does not change clones or the steps passed", () => {
    const original = pipeline(new StandardScaler(), new KnnClassifier({ k: 1 })).partialFit([[0], [2]], ["a", "b"]);
    const [clone, wrapper] = [original.clone(), pipeline(original)];
    wrapper.partialFit([[50]], ["d"]);
    original.partialFit([[100]], ["c"]);
    expect([original, clone, wrapper].map((model) => model.predict([[90]])[0])).toEqual(["c", "b", "d"]);
    expect(original.explain([90])[0].distance).toBeCloseTo(10 / Math.sqrt(10_004 / 3 - 34 ** 2), 12);
  });
});

describe("predictAsync()", () => {
  const pool = new WorkerPool({ workers: 2 });
  afterAll(() => pool.close());
  const [largePoints, largeQueries] = [generatePoints("normal", 1000, 8, 1), generatePoints("normal", 4000, 8, 2)];
  const fitLargeModel = () =>
    new KnnClassifier({ k: 50 }).fit(
      largePoints,
      Array.from({ length: 1000 }, (_, i) => i % 3),
    );

  test.each(FITTED.filter(({ step }) => step.predict))("of a $kind equals predict()", async ({ step, input }) => {
    expect(await step.predictAsync(input)).toEqual(step.predict(input));
    expect(await step.predictAsync(input, { pool })).toEqual(step.predict(input));
  });

  describe.each([
    ["on this thread", undefined],
    ["on a pool", pool],
  ])("%s", (_, pool) => {
    test("reports progress, and predicts from the rows that were fitted at the call", async () => {
      const model = fitLargeModel();
      const expected = model.predict(largeQueries);
      const progressValues = [];
      const result = model.predictAsync(largeQueries, { pool, onProgress: ({ done }) => progressValues.push(done) });
      expect(progressValues).not.toContain(4000);
      model.partialFit(largePoints, new Array(1000).fill(false));
      expect(await result).toEqual(expected);
      expect([progressValues.length > 1, progressValues.at(-1), progressValues]).toEqual([
        true,
        4000,
        progressValues.toSorted((a, b) => a - b),
      ]);
    });

    test("rejects with the reason of a signal that times out", async () => {
      await expect(
        fitLargeModel().predictAsync(largeQueries, { pool, signal: AbortSignal.timeout(1) }),
      ).rejects.toThrow(expect.objectContaining({ name: "TimeoutError" }));
    });
  });

  test("rejects its promise for invalid arguments, and never throws synchronously", async () => {
    await expect(new KnnClassifier().predictAsync(queries)).rejects.toThrow(matchError("not-fitted"));
    await expect(FITTED[0].step.predictAsync(queries, { pool: 2 })).rejects.toThrow(
      matchError("invalid-type", { parameter: "pool" }),
    );
    const customMetricModel = new KnnClassifier({ metric: (a, b) => Math.abs(a[0] - b[0]) }).fit(points, labels);
    await expect(customMetricModel.predictAsync(queries, { pool })).rejects.toThrow(
      expect.objectContaining({ parameter: "metric" }),
    );
  });
});

test.each([SelectBest, SelectByL1])("%o takes its task from the pipeline's model", (Selector) => {
  const [selector] = pipeline(new Selector(), new KnnRegressor()).fit(points, targets).steps;
  expect(selector.scores).toEqual(new Selector({ task: "regression" }).fit(points, targets).scores);
});
