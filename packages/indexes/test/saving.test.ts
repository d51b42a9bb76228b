import { LoadError, readContainer, sliceRows, toRows, writeContainer } from "@knnkit/core";
import { decodeSection, encodeSection, getDataSection } from "@knnkit/core/internal";
import { BallTree, BruteForce, Hnsw, KdTree } from "@knnkit/indexes";
import { describeLayout, deserializeIndex, serializeIndex } from "@knnkit/indexes/internal";
import { loadIndex } from "@knnkit/indexes/load";
import { describe, expect, test } from "vitest";
import { damage } from "../../core/test/damage";
import { APPROXIMATE, INDEXES, METRICS, SPARSE } from "./indexes";
import { expectErrorFields, expectExact, generatePoints } from "./reference";

const CORRUPTION_COUNT = Number(process.env.KNNKIT_DAMAGED ?? 300);

/** Applies `edit` to the saved data, and writes it again with a valid checksum. */
function rewriteData(kind, bytes, edit) {
  const data = readContainer(bytes.slice(), { [kind]: (saved) => saved });
  edit(data);
  return writeContainer(kind, data);
}

describe.each([...INDEXES, ...APPROXIMATE, SPARSE])("$name", ({ create }) => {
  test("fromBytes() loads every size from a misaligned view, and keeps no reference to the bytes", () => {
    const queries = generatePoints("normal", 4, 3, 0);
    for (const rowCount of [0, 1, 2, 3, 7, 8, 31, 32, 33, 63, 64, 65, 70]) {
      const index = create(generatePoints("normal", rowCount, 3, rowCount, rowCount % 2 ? Float32Array : Float64Array));
      const bytes = Buffer.concat([Buffer.alloc(3), index.toBytes()]).subarray(3);
      const loaded = index.constructor.fromBytes(bytes);
      bytes.fill(255);
      expect([loaded.kind, loaded.size]).toEqual([index.kind, rowCount]);
      expect(loaded.searchBatch(queries, 5)).toEqual(index.searchBatch(queries, 5));
    }
  });

  test.each([40, 600])("toBytes() does not depend on the coordinates of a removed point, among %s", (rowCount) => {
    const files = [1e6, -0.123].map((coordinate) => {
      const points = generatePoints("correlated", rowCount, 12, 1);
      points.data.fill(coordinate, 7 * 12, 8 * 12);
      const index = create(points).prepare();
      index.add([new Array(12).fill(coordinate), new Array(12).fill(0.1)]);
      index.remove([7, rowCount]);
      return index.toBytes();
    });
    expect(Buffer.compare(files[0], files[1])).toBe(0);
  });

  test("the data section does not depend on the segments or on what they have built", () => {
    const points = generatePoints("correlated", 700, 12, 1, Float32Array);
    const [whole, incremental] = [create(points).prepare(), create(sliceRows(points, 0, 660))];
    for (const row of toRows(points).slice(660)) incremental.add([row]);
    for (const index of [whole, incremental]) index.remove([5, 690]);
    expect(describeLayout(incremental).length).toBeGreaterThan(describeLayout(whole).length);
    expect(Buffer.compare(getDataSection(whole.toBytes()), getDataSection(incremental.toBytes()))).toBe(0);
  });

  test.each([{ layoutVersion: 1_000_000 }, { type: "future-structure" }])("rebuilds a cache with %o", (format) => {
    const index = create(generatePoints("correlated", 600, 12, 1));
    const bytes = rewriteData(index.kind, index.toBytes(), ({ caches }) => {
      caches.caches = caches.caches.map((cache) => ({ ...cache, ...format, bytes: new DataView(new ArrayBuffer(5)) }));
    });
    const queries = generatePoints("correlated", 9, 12, 2);
    expect(loadIndex(bytes).searchBatch(queries, 5)).toEqual(index.searchBatch(queries, 5));
  });

  test("toBytes() rejects notes", () => {
    expectErrorFields(() => create([[1]]).toBytes({ notes: 1 }), { code: "unknown-option", parameter: "notes" });
  });
});

describe.each(INDEXES)("$name", ({ create, refuses }) => {
  const metricNames = Object.keys(METRICS).filter((name) => name !== "caller" && !refuses.includes(name));
  test.each(metricNames)("saves the metric %s", (name) => {
    const index = create(generatePoints("normal", 90, 2, 1), { metric: METRICS[name] });
    const queries = generatePoints("normal", 4, 2, 0);
    expect(loadIndex(index.toBytes()).searchBatch(queries, 5)).toEqual(index.searchBatch(queries, 5));
  });
});

test("the data follows the documented schema", () => {
  const index = new KdTree(toRows({ data: Float64Array.of(1, 2, 3, 4, 5, 6), rows: 3, cols: 2 }), { leafSize: 4 });
  index.remove(1);
  const { caches: _, ...data } = readContainer(index.toBytes(), { KdTree: (saved) => saved });
  expect(data).toEqual({
    options: { leafSize: 4, split: "variance" },
    metric: { name: "euclidean" },
    dimension: 2,
    nextId: 3,
    ids: Uint32Array.of(0, 2),
    vectors: { elementType: "uint8", values: new DataView(Uint8Array.of(1, 2, 5, 6).buffer) },
  });
});

test("a known cache is restored, and does not repeat the vectors", () => {
  const points = generatePoints("correlated", 5000, 64, 1);
  const index = new BruteForce(points).prepare();
  const bytes = index.toBytes();
  expect(describeLayout(loadIndex(bytes))).toEqual(describeLayout(index));
  expect(describeLayout(index)).not.toEqual(describeLayout(new BruteForce(points)));
  expect(bytes.length).toBeLessThan(2 * points.data.byteLength);
  expectExact(loadIndex(bytes), points, generatePoints("correlated", 5, 64, 2), 5);
});

test("toBytes() of an exact index does not depend on earlier queries", () => {
  const points = generatePoints("correlated", 9000, 64, 1);
  const [index, queried] = [new BruteForce(points), new BruteForce(points)];
  queried.searchBatch(generatePoints("normal", 30, 64, 3), 5);
  expect(Buffer.compare(queried.prepare().toBytes(), index.prepare().toBytes())).toBe(0);
});

test("loading an approximate index builds nothing", () => {
  const points = generatePoints("normal", 600, 12, 1);
  const index = new Hnsw(points, { fallback: false, ef: 10, seed: 1 });
  // A rebuild would use this seed, and so give another graph.
  const bytes = rewriteData("Hnsw", index.toBytes(), ({ options }) => Object.assign(options, { seed: 2, m: 16 }));
  expect(loadIndex(bytes).searchBatch(points, 10)).toEqual(index.searchBatch(points, 10));
});

test("toBytes() inside a callback saves the index without disturbing the search", () => {
  const index = new KdTree(generatePoints("normal", 200, 2, 1));
  index.remove(3);
  const expected = index.search([0, 0], 5);
  let bytes = null;
  const filter = () => {
    bytes ??= index.toBytes();
    return true;
  };
  expect(index.search([0, 0], 5, { filter })).toEqual(expected);
  expect(loadIndex(bytes).search([0, 0], 5)).toEqual(expected);
});

test("deserializeIndex() accepts the result of serializeIndex() without a container", () => {
  const points = generatePoints("normal", 90, 2, 1);
  expectExact(deserializeIndex({ KdTree }, serializeIndex(new KdTree(points))), points, sliceRows(points, 0, 4), 3);
});

test.each([BruteForce, BallTree])("%o needs a caller's metric again", (Index) => {
  const index = new Index(generatePoints("normal", 90, 2, 1), { metric: METRICS.caller });
  expectErrorFields(() => loadIndex(index.toBytes()), { fault: "needs-function" });
  expect(loadIndex(index.toBytes(), { metric: METRICS.caller }).search([0, 0], 5)).toEqual(index.search([0, 0], 5));
});

test("fromBytes() rejects the bytes of another class", () => {
  expectErrorFields(() => KdTree.fromBytes(new BruteForce([[1]]).toBytes()), { fault: "other-kind" });
});

/** Corrupts the data for an even seed, and the content of a cache for an odd one. */
function corruptData(data, seed) {
  const [cache] = data.caches.caches;
  if (cache && seed % 2) cache.bytes = encodeSection(damage(decodeSection(cache.bytes), seed));
  else Object.assign(data, damage({ ...data, caches: 0 }, seed), { caches: data.caches });
}

test("corrupt content with a valid checksum loads and searches, or is a LoadError", () => {
  const points = generatePoints("lowRank", 1100, 12, 1, Float32Array);
  const queries = generatePoints("lowRank", 5, 12, 2);
  const indexes = [...INDEXES, ...APPROXIMATE, SPARSE].flatMap(({ create }) =>
    ["euclidean", "cosine"].map((metric) => create(points, { metric })),
  );
  indexes.push(new BruteForce(points, { metric: "manhattan" }), new KdTree(points, { metric: "mahalanobis" }));
  const files = indexes.map((index, i) => {
    index.add(queries);
    index.remove([3, 500]);
    index.toBytes();
    return { kind: index.kind, bytes: (i % 4 ? index.prepare() : index).toBytes() };
  });
  const outcomeCounts = { searched: 0, rejected: 0 };
  for (let seed = 0; seed < CORRUPTION_COUNT; seed++) {
    const { kind, bytes } = files[(seed >> 1) % files.length];
    const corruptBytes = rewriteData(kind, bytes, (data) => corruptData(data, seed));
    try {
      const index = loadIndex(corruptBytes);
      index.searchBatch(queries, 5);
      index.withinBatch(queries, 0.5);
      if (seed % 7 === 0) index.add(points);
      outcomeCounts.searched++;
    } catch (error) {
      // Valid content may still have values for which the metric overflows.
      if (!(error instanceof LoadError))
        expect(error, `seed ${seed}`).toMatchObject({ name: "RangeError", code: expect.any(String) });
      outcomeCounts.rejected++;
    }
  }
  expect(Math.min(outcomeCounts.searched, outcomeCounts.rejected)).toBeGreaterThan(CORRUPTION_COUNT / 10);
});
