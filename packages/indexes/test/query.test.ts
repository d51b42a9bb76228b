import { createRandom, sliceRows, toRows } from "@knnkit/core";
import { BruteForce } from "@knnkit/indexes";
import { describeLayout, refineCandidates } from "@knnkit/indexes/internal";
import { BIT_CODES, EUCLIDEAN } from "@knnkit/kernels";
import { bitHamming, cosine, euclidean, minkowski } from "@knnkit/metrics";
import { describe, expect, test } from "vitest";
import { FlatSegment } from "../src/exact/flat/flat-segment";
import { buildKdSegment } from "../src/exact/kdtree/kd-segment";
import { searchAllowedRows } from "../src/query/allowed-rows";
import { planSearch } from "../src/query/search-plan";
import { generatePoints } from "./reference";
import { collectResults, createParameters, scanExactly } from "./segment-search";

const toPairs = ({ ids, distances }) => Array.from(ids, (id, i) => [id, distances[i]]);

describe("planSearch()", () => {
  const storage = { size: 10_000, formula: EUCLIDEAN, transform: { norm: EUCLIDEAN, preservesOrder: true } };
  const generator = { chunkSize: 2048, groupSize: 2048, extraCandidateCapacity: 10 };
  const bitset = { k: 10, filter: () => true, filterSelectivity: 0.5, allowedBits: new Uint32Array(313) };
  const createPlan = (parameters, properties) =>
    planSearch(storage, { ...generator, ...properties }, createParameters(parameters), 5000, 10);

  test("speculates for k, and finalizes in the kernel", () => {
    expect(createPlan({ k: 10 })).toMatchObject({
      speculativeK: 10,
      speculativeCapacity: 30,
      canFinalizeInKernel: true,
    });
  });

  test("oversamples for a filter of known selectivity, unless the generator tests its bits", () => {
    // (10 + 3√5) / 0.5 = 33.4
    expect(createPlan(bitset)).toMatchObject({ speculativeK: 34, appliesFilter: true });
    expect(createPlan(bitset, { testsAllowedBits: true })).toMatchObject({ speculativeK: 10, appliesFilter: false });
  });

  test("does not speculate for a callback or a radius", () => {
    const callback = { ...bitset, filterSelectivity: 0, hasCallbackFilter: true };
    expect(createPlan(callback, { testsAllowedBits: true })).toMatchObject({ speculativeK: 0, appliesFilter: true });
    expect(createPlan({ radius: 1 }).speculativeK).toBe(0);
  });

  test("keeps the whole group of a generator that cannot speculate", () => {
    expect(createPlan({ k: 10 }, { extraCandidateCapacity: 0 }).exactGroupSize).toBe(2048);
  });
});

describe("refineCandidates()", () => {
  const points = generatePoints("grid", 600, 5, 1, Float32Array);
  const queries = generatePoints("grid", 4, 5, 2);

  test.each([euclidean, cosine, minkowski(3)])("gives the exact top k of each query's list: metric %#", (metric) => {
    const random = createRandom(1);
    const lists = [500, 0, 3, 40].map((count) => Array.from(random.permutation(600).subarray(0, count)));
    const candidates = { rows: Uint32Array.from(lists.flat()), offsets: [0, 500, 500, 503, 543] };
    const { storage } = FlatSegment.buildFromMatrix(points, metric);
    const parameters = createParameters({ k: 7 });
    expect(collectResults((handler) => refineCandidates(storage, queries, candidates, parameters, handler))).toEqual(
      toRows(queries).map((query, i) =>
        scanExactly(points, metric, query, { k: 7, filter: (id) => lists[i].includes(id) }),
      ),
    );
  });

  test("refuses a row outside the segment", () => {
    const { storage } = FlatSegment.buildFromMatrix(points, euclidean);
    const candidates = { rows: Uint32Array.of(600) };
    expect(() =>
      collectResults((handler) => refineCandidates(storage, queries, candidates, createParameters({}), handler)),
    ).toThrow(expect.objectContaining({ parameter: "rows" }));
  });
});

test("searchAllowedRows() finds local ids in a segment that reorders its rows", () => {
  const points = generatePoints("normal", 320, 3, 1);
  const queries = generatePoints("normal", 3, 3, 2);
  const filter = (id) => id % 32 === 0 || id % 32 === 31;
  const parameters = createParameters({ k: 5, allowedBits: new Uint32Array(10).fill(0x80000001), allowedCount: 20 });
  const { storage } = buildKdSegment(points, euclidean);
  expect(collectResults((handler) => searchAllowedRows(storage, queries, parameters, handler))).toEqual(
    toRows(queries).map((query) => scanExactly(points, euclidean, query, { k: 5, filter })),
  );
});

describe.each([
  ["normal", 64, "euclidean"],
  ["correlated", 40, "cosine"],
  ["normal", 9, "manhattan"],
])("BruteForce over %s data of %i dimensions by %s", (shape, dimension, metric) => {
  const points = generatePoints(shape, 3001, dimension, 1, Float32Array);
  const queries = generatePoints(shape, 19, dimension, 2);
  const index = new BruteForce(points, { metric }).prepare();

  test.each([0.999, 0.5, 0.2, 0.01, 0.001])("is exact when include allows %f of the ids", (fraction) => {
    const include = createRandom(1).sample(points.rows, Math.ceil(fraction * points.rows));
    const allowed = new Set(include);
    for (const filter of [undefined, (id) => id % 3 > 0]) {
      const options = { k: 5, filter: (id) => allowed.has(id) && (!filter || filter(id)) };
      const expected = toRows(queries).map((query) => scanExactly(points, index.metric, query, options));
      for (const queryCount of [19, 5, 1]) {
        const results = index.searchBatch(sliceRows(queries, 0, queryCount), 5, { include, filter });
        expect(Array.from(results, toPairs)).toEqual(expected.slice(0, queryCount));
      }
    }
  });
});

test.each([
  [1, Uint8Array],
  [13, Float64Array],
  [128, Uint8Array],
])("BruteForce scans bit codes for bitHamming on %i bytes", (cols, ArrayType) => {
  const random = createRandom(cols);
  const points = { data: new ArrayType(700 * cols).map(() => random.integer(256)), rows: 700, cols };
  const queries = sliceRows(points, 0, 9);
  const index = new BruteForce(points, { metric: "bitHamming" }).prepare();
  expect(describeLayout(index)[0].codes.codeType).toBe(BIT_CODES);
  expect(Array.from(index.searchBatch(queries, 6), toPairs)).toEqual(
    toRows(queries).map((query) => scanExactly(points, bitHamming, query, { k: 6 })),
  );
});
