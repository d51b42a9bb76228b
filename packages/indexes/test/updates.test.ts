import { toRows } from "@knnkit/core";
import { BallTree, Hnsw, KdTree } from "@knnkit/indexes";
import { describeLayout } from "@knnkit/indexes/internal";
import { loadIndex } from "@knnkit/indexes/load";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { INDEXES, SPARSE } from "./indexes";
import { expectErrorFields, generatePoints, scanExactly, toPlainResult } from "./reference";

const MUTATION_ERROR = { name: "TypeError", code: "mutation-in-callback" };

const operationLists = fc.array(
  fc.record({
    action: fc.constantFrom("add", "add", "add", "remove", "remove", "save"),
    count: fc.constantFrom(1, 1, 2, 7, 40, 400),
    shape: fc.constantFrom("normal", "normal", "grid", "huge", "zeros"),
    Type: fc.constantFrom(Float64Array, Float32Array, Int8Array),
    seed: fc.nat(),
  }),
  { minLength: 5, maxLength: 25 },
);

describe.each([...INDEXES, SPARSE])("$name", ({ create }) => {
  test.each(["euclidean", "cosine"])("matches a scan after adds, removes, saves and loads, by %s", (metric) => {
    const property = fc.property(operationLists, (operations) => {
      let index = create([], { metric });
      const rows = [];
      for (const { action, count, shape, Type, seed } of operations) {
        const liveIds = rows.flatMap((row, id) => (row ? [id] : []));
        if (action === "add") {
          const points = generatePoints(shape, count, 3, seed, Type);
          expect(index.add(points)).toBe(rows.length);
          rows.push(...toRows(points));
        } else if (action === "remove") {
          const ids = liveIds.filter((_, i) => (i + seed) % liveIds.length < count);
          index.remove(ids);
          for (const id of ids) rows[id] = undefined;
        } else index = loadIndex(index.toBytes());

        const queries = toRows(generatePoints("grid", 5, 3, seed));
        const filter = (id) => id % 2 === 0;
        expect(index.size).toBe(rows.filter(Boolean).length);
        expect(Array.from(index.searchBatch(queries, 4), toPlainResult)).toEqual(
          queries.map((query) => scanExactly(rows, index.metric, query, { k: 4 })),
        );
        expect(toPlainResult(index.search(queries[0], 6, { filter }))).toEqual(
          scanExactly(rows, index.metric, queries[0], { k: 6, filter }),
        );
        expect(index.countWithin(queries[1], 1)).toBe(
          scanExactly(rows, index.metric, queries[1], { maxDistance: 1 }).ids.length,
        );
      }
      const graph = index.neighborGraph(2);
      expect(graph.length).toBe(rows.length);
      for (let id = 0; id < rows.length; id += 37) {
        const others = { k: rows[id] ? 2 : 0, filter: (other) => other !== id };
        expect(toPlainResult(graph.at(id))).toEqual(scanExactly(rows, index.metric, rows[id] ?? [0, 0, 0], others));
      }
    });
    fc.assert(property, { seed: 1, numRuns: 12 });
  });

  test("changes nothing when a call fails", () => {
    const index = create(generatePoints("normal", 100, 2, 1));
    index.remove(3);
    const before = index.toBytes();
    expectErrorFields(
      () =>
        index.add([
          [1, 2],
          [3, Number.NaN],
        ]),
      { row: 1, column: 1 },
    );
    expectErrorFields(() => index.add([[1, 2, 3]]), { code: "dimension-mismatch" });
    expectErrorFields(() => index.add([[1, 2]], { ids: [7] }), { code: "unknown-option" });
    expectErrorFields(() => index.remove([5, 3]), { code: "unknown-id", parameter: "ids[1]" });
    expectErrorFields(() => index.remove([5, 100]), { code: "unknown-id", parameter: "ids[1]" });
    expectErrorFields(() => index.remove("5"), { code: "invalid-type" });
    for (const mutate of [() => index.add([[0, 0]]), () => index.remove(5)]) {
      expectErrorFields(() => index.search([0, 0], 1, { filter: mutate }), MUTATION_ERROR);
      expectErrorFields(() => index.searchBatch([[0, 0]], 1, { onProgress: mutate }), MUTATION_ERROR);
    }
    expect(index.toBytes()).toEqual(before);
  });

  test("reclaims the space of removed points, and never reuses an id", () => {
    const index = create(generatePoints("normal", 2000, 4, 1));
    const full = index.toBytes().length;
    for (let id = 0; id < 1950; id++) index.remove(id);
    expect(index.toBytes().length).toBeLessThan(full / 10);
    index.remove(Array.from({ length: 50 }, (_, i) => 1950 + i));
    expect([index.size, index.add([[1, 2, 3, 4]])]).toEqual([0, 2000]);
  });
});

test.each([
  ["onProgress", (callback) => new Hnsw([], { fallback: false, onProgress: callback })],
  ["metric", (callback) => new BallTree([], { metric: (a, b) => callback() ?? Math.abs(a[0] - b[0]) })],
])("add() and remove() are refused inside the %s callback of a build", (_, createIndex) => {
  let mutate = null;
  const index = createIndex(() => mutate?.());
  index.add(generatePoints("normal", 100, 1, 1));
  for (mutate of [() => index.add([[0]]), () => index.remove(0)]) {
    expectErrorFields(() => index.add(generatePoints("normal", 100, 1, 2)), MUTATION_ERROR);
  }
  expect([index.size, index.nextId]).toEqual([100, 100]);
});

test("removing each nearest point does not let the tombstones around the query accumulate", () => {
  const index = new KdTree(generatePoints("uniform", 20_000, 2, 1));
  // The query moves a little, so that the cache of a repeated query does not serve it.
  for (let i = 0; i < 4000; i++) index.remove(index.search([0.5 + i * 1e-9, 0.5], 1).ids[0]);
  const [{ size, liveCount }] = describeLayout(index);
  expect(liveCount).toBe(16_000);
  expect(size - liveCount).toBeLessThan(1000);
});
