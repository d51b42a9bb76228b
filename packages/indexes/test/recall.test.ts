// The requested recall holds for data with copies, and for queries that are unlike the points.
import { createRandom, sliceRows, toMatrix, toRows } from "@knnkit/core";
import { BruteForce, Hnsw, Ivf, Lsh } from "@knnkit/indexes";
import { describeLayout } from "@knnkit/indexes/internal";
import { loadIndex } from "@knnkit/indexes/load";
import { WorkerPool } from "@knnkit/indexes/parallel";
import { describe, expect, test } from "vitest";
import { ANN_CLASSES, computeRecall, getCache } from "./ann-helpers";

const DIMENSION = 32;
const POINT_COUNT = 2400;
const QUERY_COUNT = 500;
const MIN_RECALL = 0.93;

/** Creates seeded rows. `getValue` receives the random generator, the row and the column. */
function createRows(rows, seed, getValue) {
  const random = createRandom(seed);
  const data = new Float32Array(rows * DIMENSION).map((_, i) =>
    getValue(random, Math.floor(i / DIMENSION), i % DIMENSION),
  );
  return { data, rows, cols: DIMENSION };
}

const createGaussianRows = (rows, seed) => createRows(rows, seed, (random) => random.normal());
const originals = createGaussianRows(POINT_COUNT, 1).data;
const gaussianQueries = createGaussianRows(QUERY_COUNT, 2);

/** Rows at a distance of about `noise` in each coordinate from one of `centerCount` Gaussian centers. */
function createCopies(centerCount, noise, rows = POINT_COUNT, seed = 3) {
  return createRows(
    rows,
    seed,
    (random, i, j) => originals[(i % centerCount) * DIMENSION + j] + noise * random.normal(),
  );
}

/** Rows with most of their variance in a few columns. Gaussian queries need a far higher budget than rows like these. */
const createAnisotropicRows = (rows, seed) => createRows(rows, seed, (random, _, j) => random.normal() / (1 + j));
const anisotropicPoints = createAnisotropicRows(POINT_COUNT, 9);
const similarQueries = createAnisotropicRows(QUERY_COUNT, 10);
/** Clusters of 100 points. */
const clusters = createCopies(24, 0.4);
/** Each is like the mean of ten points. */
const meanQueries = createRows(QUERY_COUNT, 5, (random) => random.normal() / Math.sqrt(10));

const searchOneByOne = (index, queries, k, options) => toRows(queries).map((query) => index.search(query, k, options));

function expectRecallInBatchAndSingly(Index, points, queries, metric) {
  const exactResults = new BruteForce(points, { metric }).searchBatch(queries, 100);
  const index = new Index(points, { metric, fallback: false });
  for (const k of [1, 10, 100]) {
    const bytes = index.prepare({ k }).toBytes();
    const batchRecall = computeRecall(loadIndex(bytes).searchBatch(queries, k), exactResults, k);
    expect(batchRecall, `batch, k = ${k}`).toBeGreaterThanOrEqual(MIN_RECALL);
    const singleRecall = computeRecall(searchOneByOne(loadIndex(bytes), queries, k), exactResults, k);
    expect(singleRecall, `single queries, k = ${k}`).toBeGreaterThanOrEqual(MIN_RECALL);
  }
}

test("Hnsw reaches the recall for Gaussian queries of non-negative points, by inner product", () => {
  const points = { ...clusters, data: clusters.data.map(Math.abs) };
  expectRecallInBatchAndSingly(Hnsw, points, gaussianQueries, "innerProduct");
});

describe.each(ANN_CLASSES)("$name", ({ Index, budgetOption }) => {
  test.each([
    ["points that are stored twice", createCopies(300, 0, 600), gaussianQueries, "cosine"],
    ["12 copies of each point", createCopies(50, 0, 600), gaussianQueries, "cosine"],
    ["20 near copies of each point", createCopies(30, 0.3, 600), gaussianQueries, "cosine"],
    ["queries that are means of points", createCopies(8, 0.4, 800), meanQueries, "euclidean"],
  ])("reaches the recall for %s", (_, points, queries, metric) => {
    expectRecallInBatchAndSingly(Index, points, queries, metric);
  });

  const preparedBytes = new Index(anisotropicPoints, { fallback: false }).prepare({ k: 10 }).toBytes();
  const storedBudget = loadIndex(preparedBytes).effortFor(10);
  const exactIndex = new BruteForce(anisotropicPoints);
  const exactShiftedResults = exactIndex.searchBatch(gaussianQueries, 10);
  const computeShiftedRecall = (results) => computeRecall(results, exactShiftedResults, 10);

  // Ivf scans more lists for a query that is far from all centroids, so these queries need no higher budget there.
  const testBudgetIncrease = test.skipIf(Index === Ivf);

  testBudgetIncrease("the budget of the stored points is too low for Gaussian queries", () => {
    const index = new Index(anisotropicPoints, { fallback: false, [budgetOption]: storedBudget });
    expect(computeShiftedRecall(index.searchBatch(gaussianQueries, 10))).toBeLessThan(0.9);
  });

  test.each([
    ["one-hot queries", createRows(QUERY_COUNT, 11, (random, i, j) => (j === i % DIMENSION) * (1 + random.uniform()))],
    ["queries from one region", createRows(QUERY_COUNT, 12, (random, _, j) => (j % 8 ? random.normal() : 2) / (1 + j))],
  ])("reaches the recall for %s that arrive after others", (_, queries) => {
    const index = loadIndex(preparedBytes);
    index.searchBatch(similarQueries, 10);
    const recall = computeRecall(searchOneByOne(index, queries, 10), exactIndex.searchBatch(queries, 10), 10);
    expect(recall).toBeGreaterThanOrEqual(MIN_RECALL);
  });

  test("reaches the recall with a filter that correlates with position", () => {
    const options = { filter: (id) => anisotropicPoints.data[id * DIMENSION + 3] > 0 };
    const results = searchOneByOne(loadIndex(preparedBytes), similarQueries, 10, options);
    const exactResults = exactIndex.searchBatch(similarQueries, 10, options);
    expect(computeRecall(results, exactResults, 10)).toBeGreaterThanOrEqual(MIN_RECALL);
  });

  test.each([
    ["one at a time", searchOneByOne],
    ["in a batch", (index, queries, k) => index.searchBatch(queries, k)],
  ])("the first queries, %s, expose a low budget that their distances do not show", (_, search) => {
    const [points, k] = [createGaussianRows(POINT_COUNT, 1), 10];
    const exactResults = new BruteForce(points).searchBatch(gaussianQueries, k);
    const budget = new Index(points, { fallback: false, recall: 0.88 }).effortFor(k);
    const fixedResults = new Index(points, { fallback: false, [budgetOption]: budget }).searchBatch(gaussianQueries, k);
    expect(computeRecall(fixedResults, exactResults, k)).toBeLessThan(MIN_RECALL);
    const index = new Index(points, { fallback: false }).prepare({ k });
    // The histograms stay those of these queries, so only exact results can show the loss.
    getCache(index).state.calibration.monitors[0].profiles[0].plan.budget = budget;
    expect(computeRecall(search(index, gaussianQueries, k), exactResults, k)).toBeGreaterThanOrEqual(MIN_RECALL);
    expect(index.effortFor(k)).toBeGreaterThan(budget);
  });

  test("calibration holds out near copies", () => {
    const points = createCopies(120, 0.3);
    const budget = new Index(points, { fallback: false }).effortFor(1);
    const results = new Index(points, { fallback: false, [budgetOption]: budget }).searchBatch(gaussianQueries, 1);
    expect(computeRecall(results, new BruteForce(points).searchBatch(gaussianQueries, 1), 1)).toBeGreaterThan(0.9);
  });

  testBudgetIncrease("the budget follows a change of distribution, and returns afterwards", () => {
    const index = loadIndex(preparedBytes);
    searchOneByOne(index, similarQueries, 10);
    expect(index.effortFor(10)).toBe(storedBudget);
    expect(computeShiftedRecall(searchOneByOne(index, gaussianQueries, 10))).toBeGreaterThanOrEqual(MIN_RECALL);
    expect(index.effortFor(10)).toBeGreaterThan(storedBudget);
    for (let i = 0; i < 10; i++) index.searchBatch(similarQueries, 10);
    expect(index.effortFor(10)).toBeLessThan(1.5 * storedBudget);
    expect(computeShiftedRecall(index.searchBatch(gaussianQueries, 10))).toBeGreaterThanOrEqual(MIN_RECALL);
  });

  test.each([4, 10])("reaches the recall when one query in %s is unlike the points", (step) => {
    const [shiftedRows, similarRows] = [toRows(gaussianQueries), toRows(similarQueries)];
    const queries = similarRows.map((row, i) => (i % step ? row : shiftedRows[i]));
    const results = searchOneByOne(loadIndex(preparedBytes), toMatrix(queries), 10);
    expect(computeRecall(results, exactIndex.searchBatch(queries, 10), 10)).toBeGreaterThanOrEqual(MIN_RECALL);
  });

  test("the same calls give the same results, truncated by maxDistance too", () => {
    const results = searchOneByOne(loadIndex(preparedBytes), gaussianQueries, 10);
    const maxDistance = results[0].distances[4];
    const truncatedResults = searchOneByOne(loadIndex(preparedBytes), gaussianQueries, 10, { maxDistance });
    expect(truncatedResults.map(({ ids }) => ids)).toEqual(
      results.map(({ ids, distances }) => ids.filter((_, i) => distances[i] <= maxDistance)),
    );
  });

  test("reaches the recall with a filter, and after add() and remove()", () => {
    const [index, reference] = [loadIndex(preparedBytes), new BruteForce(anisotropicPoints)];
    const filter = (id) => id % 5 < 3;
    const exactFiltered = reference.searchBatch(gaussianQueries, 10, { filter });
    const filteredRecall = computeRecall(index.searchBatch(gaussianQueries, 10, { filter }), exactFiltered, 10);
    expect(filteredRecall).toBeGreaterThanOrEqual(MIN_RECALL);
    for (const each of [index, reference]) {
      each.add(createAnisotropicRows(500, 6));
      each.remove(createRandom(7).sample(POINT_COUNT, 400));
    }
    const recall = computeRecall(
      searchOneByOne(index, gaussianQueries, 10),
      reference.searchBatch(gaussianQueries, 10),
      10,
    );
    expect(recall).toBeGreaterThanOrEqual(MIN_RECALL);
  });

  test.each([500, 50])("workers reach the recall in batches of %s", async (batchSize) => {
    await using pool = new WorkerPool({ workers: 2 });
    const index = loadIndex(preparedBytes);
    const results = [];
    for (let start = 0; start < QUERY_COUNT; start += batchSize) {
      results.push(...(await pool.searchBatch(index, sliceRows(gaussianQueries, start, start + batchSize), 10)));
    }
    expect(computeShiftedRecall(results)).toBeGreaterThanOrEqual(MIN_RECALL);
  });

  testBudgetIncrease("prepare({ queries }) calibrates on the queries, and toBytes() keeps that", () => {
    const index = loadIndex(loadIndex(preparedBytes).prepare({ k: 10, queries: gaussianQueries }).toBytes());
    const budget = index.effortFor(10);
    expect(budget).toBeGreaterThan(storedBudget);
    expect(computeShiftedRecall(index.searchBatch(gaussianQueries, 10))).toBeGreaterThanOrEqual(MIN_RECALL);
    expect(index.effortFor(10)).toBe(budget);
  });

  test("a calibrated k serves lower ones without another calibration", () => {
    const index = loadIndex(preparedBytes);
    for (const k of [4, 5]) {
      const recall = computeRecall(
        searchOneByOne(index, similarQueries, k),
        exactIndex.searchBatch(similarQueries, k),
        k,
      );
      expect(recall).toBeGreaterThanOrEqual(MIN_RECALL);
    }
    expect(describeLayout(index)[0].calibratedKs).toEqual([10]);
  });

  test("isolated points find themselves at the lowest budget", () => {
    const points = createRows(POINT_COUNT, 8, (random, i, j) =>
      i < 100 ? 3 * random.normal() : clusters.data[i * DIMENSION + j],
    );
    const { ids } = new Index(points, { fallback: false, [budgetOption]: 1 }).searchBatch(points, 1);
    expect(ids.every((id, row) => id === row)).toBe(true);
  });

  test("a point finds its copies with the lowest ids that are not removed", () => {
    const points = createCopies(24, 0);
    const index = new Index(points, { fallback: false, [budgetOption]: 1 });
    index.remove([0, 24, 72]);
    expect(Array.from(index.search(toRows(points)[0], 3).ids)).toEqual([48, 96, 120]);
  });
});

test("the search is exact where no budget reaches the recall, also without the fallback", () => {
  // The differences within a cluster are far below the resolution of the codes.
  const [points, queries] = [createCopies(2, 1e-5), createCopies(2, 1e-5, 100, 4)];
  const index = new Lsh(points, { fallback: false });
  expect(index.searchBatch(queries, 10)).toEqual(new BruteForce(points).searchBatch(queries, 10));
  expect(index.effortFor(10)).toBeUndefined();
});

test("single queries use the graph where only a batch is cheaper to scan", () => {
  const points = createGaussianRows(12_000, 1);
  const index = new Hnsw(points, { recall: 0.8 });
  const exactResults = new BruteForce(points).searchBatch(gaussianQueries, 10);
  expect(index.searchBatch(gaussianQueries, 10)).toEqual(exactResults);
  expect(computeRecall(searchOneByOne(index, gaussianQueries, 10), exactResults, 10)).toBeLessThan(0.9);
});
