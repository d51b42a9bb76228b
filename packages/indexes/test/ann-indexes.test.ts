// The behavior that every approximate index shares. recall.test.ts covers difficult data and queries.
import { createRandom, sliceRows, toRows } from "@knnkit/core";
import { BruteForce, Ivf, measureRecall } from "@knnkit/indexes";
import { describeLayout } from "@knnkit/indexes/internal";
import { loadIndex } from "@knnkit/indexes/load";
import { WorkerPool } from "@knnkit/indexes/parallel";
import { describe, expect, test } from "vitest";
import { ANN_CLASSES, computeRecall, corruptWord, getCache } from "./ann-helpers";
import { expectErrorFields, generatePoints, SHAPES, toPlainResult } from "./reference";

const points = generatePoints("normal", 2600, 24, 1);
const queries = generatePoints("normal", 1000, 24, 2);
const smallBatch = sliceRows(queries, 0, 100);
const [query, otherQuery] = toRows(smallBatch);
const exactIndex = new BruteForce(points);

describe.each(ANN_CLASSES)("$name", ({ name, Index, createFactory, budgetOption }) => {
  const createIndex = (options = {}) => new Index(points, { fallback: false, ...options });
  const index = createIndex();
  const fixedIndex = createIndex({ [budgetOption]: 10 });

  test.each([1, 10, 100])("searchBatch() reaches each requested recall, and little more, at k = %s", (k) => {
    const exactResults = exactIndex.searchBatch(queries, k);
    const budgets = [0.8, 0.99].map((recall) => {
      index.recall = recall;
      const actual = computeRecall(index.searchBatch(queries, k), exactResults, k);
      expect(actual).toBeGreaterThanOrEqual(recall - 0.01);
      // Holding a point out of a graph removes paths to its nearest neighbor, so the budget of k = 1 is conservative.
      if (index.effortFor(k) > k) expect(actual).toBeLessThan(recall + (k === 1 ? 0.15 : 0.09));
      return index.effortFor(k);
    });
    expect(budgets[0]).toBeLessThanOrEqual(budgets[1]);
    expect(budgets[1]).toBeLessThan(Index === Ivf ? 10_000 : 1000);
  });

  test("measureRecall() agrees with an exact index", () => {
    const expected = computeRecall(fixedIndex.searchBatch(queries, 10), exactIndex.searchBatch(queries, 10), 10);
    expect(measureRecall(fixedIndex, queries, 10)).toBe(expected);
    expect(expected).toBeLessThan(1);
  });

  test.each(Object.keys(SHAPES))("searchBatch() reaches the default recall on %s points", (shape) => {
    const [shapePoints, shapeQueries] = [generatePoints(shape, 600, 12, 1), generatePoints(shape, 300, 12, 2)];
    const results = new Index(shapePoints, { fallback: false }).searchBatch(shapeQueries, 5);
    expect(results.ids.length).toBe(1500);
    expect(computeRecall(results, new BruteForce(shapePoints).searchBatch(shapeQueries, 5), 5)).toBeGreaterThanOrEqual(
      0.94,
    );
  });

  test.each([2, 7, 50, 500])("searchBatch() reaches the recall with a filter that passes one id in %s", (step) => {
    index.recall = 0.9;
    const filter = (id) => id % step === 1;
    const [results, exactResults] = [index, exactIndex].map((each) => each.searchBatch(smallBatch, 5, { filter }));
    expect(results.offsets).toEqual(exactResults.offsets);
    expect(results.ids.every(filter)).toBe(true);
    expect(computeRecall(results, exactResults, 5)).toBeGreaterThanOrEqual(0.89);
  });

  test("searchBatch() reaches the recall after add() and remove()", () => {
    const [updated, reference] = [new Index([], { fallback: false }), new BruteForce([])];
    for (const each of [updated, reference]) {
      for (let start = 0; start < 1500; start += 250) each.add(sliceRows(points, start, start + 250));
      each.remove(createRandom(3).sample(1500, 270));
    }
    const recall = computeRecall(updated.searchBatch(queries, 10), reference.searchBatch(queries, 10), 10);
    expect(recall).toBeGreaterThanOrEqual(0.94);
  });

  test("a query whose candidates all fail the filter is searched exactly", () => {
    const rows = toRows(points);
    const filter = (id) => rows[id][0] < 0;
    const shiftedQueries = toRows(smallBatch).map((row, i) => row.with(0, i % 2 ? 50 : 0));
    const progress = [];
    const results = fixedIndex.searchBatch(shiftedQueries, 10, {
      filter,
      onProgress: ({ done }) => progress.push(done),
    });
    expect(results.ids.length).toBe(1000);
    expect(toPlainResult(results.at(1))).toEqual(toPlainResult(exactIndex.search(shiftedQueries[1], 10, { filter })));
    expect(progress.at(-1)).toBe(100);
  });

  test("radius searches, a large k and a recall of 1 are exact", () => {
    index.recall = 1;
    expect(fixedIndex.withinBatch(smallBatch, 5)).toEqual(exactIndex.withinBatch(smallBatch, 5));
    expect(fixedIndex.search(query, 2000)).toEqual(exactIndex.search(query, 2000));
    expect(index.searchBatch(smallBatch, 10)).toEqual(exactIndex.searchBatch(smallBatch, 10));
  });

  test("the fallback is exact for few points, few dimensions and noise", () => {
    expect(new Index(sliceRows(points, 0, 1000)).effortFor(10)).toBeUndefined();
    expect(new Index(generatePoints("uniform", 5000, 2, 1)).effortFor(10)).toBeUndefined();
    expect(new Index(generatePoints("normal", 5000, 64, 1)).effortFor(10)).toBeUndefined();
  });

  test("maxDistance truncates the result", () => {
    const { ids, distances } = toPlainResult(fixedIndex.search(query, 10));
    expect(toPlainResult(fixedIndex.search(query, 10, { maxDistance: distances[3] })).ids).toEqual(ids.slice(0, 4));
  });

  test("a seed gives the same bytes, and a loaded index keeps its calibration and its results", () => {
    const original = createIndex({ seed: 5 });
    original.recall = 0.8;
    const bytes = original.prepare().toBytes();
    expect(Buffer.compare(createIndex({ seed: 5, recall: 0.8 }).prepare().toBytes(), bytes)).toBe(0);
    const results = original.searchBatch(smallBatch, 10);
    expect(createIndex({ seed: 6, recall: 0.8 }).searchBatch(smallBatch, 10)).not.toEqual(results);
    const loaded = loadIndex(bytes);
    expect([loaded.recall, describeLayout(loaded)[0].calibratedKs]).toEqual([0.8, [10]]);
    expect(loaded.searchBatch(smallBatch, 10)).toEqual(results);
    // An exact search adds the scan's codes to the block.
    expect(original.searchExactly(smallBatch, 10)).toEqual(exactIndex.searchBatch(smallBatch, 10));
    const loadedWithCodes = Index.fromBytes(original.toBytes());
    expect(loadedWithCodes.searchExactly(smallBatch, 10)).toEqual(exactIndex.searchBatch(smallBatch, 10));
    expect(loadedWithCodes.searchBatch(smallBatch, 10)).toEqual(results);
  });

  test("loading rejects a cycle in the row hash table", () => {
    const corrupt = new Index(sliceRows(points, 0, 256), { fallback: false, [budgetOption]: 10 });
    const { storage } = getCache(corrupt);
    corruptWord(storage, storage.codesOffset - 4, 256);
    expectErrorFields(() => loadIndex(corrupt.toBytes()), { name: "LoadError" });
  });

  test("a filter may search again, or throw, while a long candidate list is flushed", () => {
    index.recall = 0.95;
    const expected = toPlainResult(index.search(query, 600));
    const nestedFilter = () => index.search(otherQuery, 3).ids.length === 3;
    index.prepare({ k: 3 });
    expect(toPlainResult(index.search(query, 600, { filter: nestedFilter }))).toEqual(expected);
    let callCount = 0;
    const throwingFilter = () => ++callCount < 150 || JSON.parse("{");
    expect(() => index.search(query, 600, { filter: throwingFilter })).toThrow(SyntaxError);
    expect(toPlainResult(index.search(query, 600))).toEqual(expected);
  });

  test("workers return the index's results, also after the recall changes", async () => {
    await using pool = new WorkerPool({ workers: 2 });
    // The block is large enough to be shared and not copied.
    const largeIndex = new Index(generatePoints("normal", 14_000, 24, 1), { fallback: false });
    for (const recall of [0.7, 0.95]) {
      largeIndex.recall = recall;
      expect(await pool.searchBatch(largeIndex, smallBatch, 10)).toEqual(largeIndex.searchBatch(smallBatch, 10));
    }
  });

  test("a build reports ascending progress", () => {
    const events = [];
    const onProgress = (progress) => events.push(progress);
    new Index(generatePoints("normal", 5000, 8, 1), { fallback: false, [budgetOption]: 10, onProgress });
    expect(events.length).toBeGreaterThan(1);
    expect(events.every(({ done }, i) => i === 0 || done > events[i - 1].done)).toBe(true);
    expect(events.at(-1)).toEqual({ done: 5000, total: 5000 });
  });

  test.each([
    ["add", (target) => target.add([query])],
    ["remove", (target) => target.remove(0)],
    ["the recall setter", (target) => Object.assign(target, { recall: 0.5 })],
  ])("%s inside the onProgress of a build is an error, and changes nothing", (_, mutate) => {
    let onProgress = () => {};
    const target = new Index(smallBatch, { fallback: false, onProgress: () => onProgress() });
    onProgress = () => mutate(target);
    expectErrorFields(() => target.add(smallBatch), { code: "mutation-in-callback" });
    expect([target.size, target.recall]).toEqual([100, 0.95]);
  });

  test("the factory builds with the model's metric", () => {
    const built = createFactory({ recall: 0.9 })(smallBatch, { metric: "cosine" });
    expect([built.kind, built.recall, built.metric.name]).toEqual([name, 0.9, "cosine"]);
    expectErrorFields(() => createFactory({ metric: "cosine" }), { code: "unknown-option" });
  });

  test.each([
    [{ recall: 95 }, { code: "out-of-range", parameter: "recall" }],
    [{ [budgetOption]: 0 }, { code: "out-of-range", parameter: budgetOption }],
    [{ metric: "hamming" }, { code: "unsupported-metric", parameter: "metric" }],
    [{ metric: () => 0 }, { code: "unsupported-metric", parameter: "metric" }],
  ])("the constructor rejects %o", (options, fields) => {
    expectErrorFields(() => new Index(smallBatch, options), fields);
  });

  test("measureRecall() rejects an exact index and an empty batch", () => {
    expectErrorFields(() => measureRecall(exactIndex, smallBatch, 1), { code: "invalid-type", parameter: "index" });
    expectErrorFields(() => measureRecall(fixedIndex, [], 1), { code: "empty-input" });
  });
});
