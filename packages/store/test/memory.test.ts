import { readFileSync } from "node:fs";
import { getDataSection } from "@knnkit/core/internal";
import { createCollection, loadCollection } from "@knnkit/store";
import { expect, test } from "vitest";
import { createRecords, defineConformanceTests, getIds, measureRecall, scanRecords } from "./conformance";
import { FIXTURE_OPTIONS, FIXTURE_RECORDS } from "./fixture-records";

defineConformanceTests(createCollection);

test("searches stay exact while compaction overlaps upserts and deletes", async () => {
  await using collection = createCollection({ dimensions: 12 });
  const expected = new Map();
  const queries = createRecords(8, 12, 99).map(({ vector }) => vector);
  for (let round = 0; round < 12; round++) {
    const records = createRecords(12_000, 12, round).slice(500 * round, 6000 + 500 * round);
    await collection.upsert(records);
    for (const record of records) expected.set(record.id, record);
    await collection.delete({ where: { group: round } });
    for (const { id, metadata } of expected.values()) if (metadata.group === round) expected.delete(id);
    const options = { k: 5, where: round % 2 ? { rank: { $gte: 3000 } } : undefined };
    const [hits] = await collection.searchBatch(queries, options);
    expect(getIds(hits)).toEqual(getIds(scanRecords(expected.values(), queries[0], options)));
    if (round === 6) await collection.optimize();
  }
  await collection.optimize();
  expect(await collection.get([...expected.keys()].slice(-50))).toEqual([...expected.values()].slice(-50));
  expect(await collection.count({ where: {} })).toBe(expected.size);
});

test("search() reaches the requested recall, with and without a filter", async () => {
  const [records, queries] = [createRecords(11_000, 12), createRecords(60, 12, 1)];
  await using collection = createCollection({ dimensions: 12, recall: 0.9 });
  await collection.upsert(records);
  await collection.optimize();
  for (const where of [undefined, { group: 4 }, { rank: { $lt: 20 } }]) {
    expect(await measureRecall(collection, records, queries, where)).toBeGreaterThanOrEqual(0.88);
  }
});

test("toBytes() writes the frozen format, without deleted records, and loadCollection() reads it", async () => {
  const collection = createCollection(FIXTURE_OPTIONS);
  await collection.upsert([...FIXTURE_RECORDS, { id: "deleted", vector: [7, 7, 7] }]);
  await collection.delete(["deleted"]);
  const frozen = readFileSync(new URL("fixtures/collection-v2.knn", import.meta.url));
  expect(getDataSection(collection.toBytes())).toEqual(getDataSection(new Uint8Array(frozen)));
  const loaded = loadCollection(frozen);
  expect(loaded).toMatchObject(FIXTURE_OPTIONS);
  expect(await loaded.get(getIds(FIXTURE_RECORDS))).toEqual(FIXTURE_RECORDS);
  expect(await loadCollection(createCollection({ dimensions: 2 }).toBytes()).search([0, 0])).toEqual([]);
  expect(() => loadCollection(frozen.subarray(0, -16))).toThrow(expect.objectContaining({ fault: "truncated" }));
});

test.each([
  [{}, "dimensions"],
  [{ dimensions: 2, metric: "mahalanobis" }, "metric"],
  [{ dimensions: 2, metric: "hamming", recall: 0.9 }, "metric"],
  [{ dimensions: 3, metric: "haversine" }, "dimensions"],
  [{ dimensions: 2, recall: 95 }, "recall"],
  [{ dimensions: 2, dimension: 2 }, "dimension"],
])("createCollection() refuses %o", (options, parameter) => {
  expect(() => createCollection(options)).toThrow(expect.objectContaining({ parameter }));
});
