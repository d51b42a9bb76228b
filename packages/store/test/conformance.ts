// The behavior that every backend shares. The oracle is a Map, a scan, and mingo's implementation of MongoDB queries.
import { createRandom } from "@knnkit/core";
import { KnnClassifier, KnnRegressor } from "@knnkit/models";
import { Query } from "mingo";
import { expect, test } from "vitest";

const sumOver = (a, term) => a.reduce((sum, _, j) => sum + term(j), 0);
const computeDot = (a, b) => sumOver(a, (j) => a[j] * b[j]);
const DISTANCES = {
  euclidean: (a, b) => Math.sqrt(sumOver(a, (j) => (a[j] - b[j]) ** 2)),
  manhattan: (a, b) => sumOver(a, (j) => Math.abs(a[j] - b[j])),
  innerProduct: (a, b) => -computeDot(a, b),
  cosine: (a, b) => 1 - computeDot(a, b) / Math.sqrt(computeDot(a, a) * computeDot(b, b)),
};

export function createRecords(count, dimensions, seed = 0) {
  const random = createRandom(seed);
  return Array.from({ length: count }, (_, i) => ({
    id: `record-${i}`,
    vector: Float32Array.from({ length: dimensions }, random.normal),
    metadata: { group: i % 10, rank: i },
  }));
}

export function scanRecords(records, vector, { k, where = {}, metric = "euclidean" }) {
  const query = new Query(where);
  return [...records]
    .filter(({ metadata }) => query.test(metadata))
    .map(({ id, metadata, vector: stored }) => ({ id, distance: DISTANCES[metric](vector, stored), metadata }))
    .sort((a, b) => a.distance - b.distance || Buffer.compare(Buffer.from(a.id), Buffer.from(b.id)))
    .slice(0, k);
}

export const getIds = (hits) => hits.map(({ id }) => id);

/** The mean fraction of the true 10 nearest that `collection` finds. */
export async function measureRecall(collection, records, queries, where) {
  const matching = records.filter(
    (
      (query) =>
      ({ metadata }) =>
        query.test(metadata)
    )(new Query(where ?? {})),
  );
  let foundCount = 0;
  for (const { vector } of queries) {
    const expected = new Set(getIds(scanRecords(matching, vector, { k: 10 })));
    const ids = getIds(await collection.search(vector, { where }));
    expect(ids).toHaveLength(10);
    foundCount += ids.filter((id) => expected.has(id)).length;
  }
  return foundCount / (10 * queries.length);
}

/** Generators of ids, metadata and conditions over few values, so that conditions match and distances tie. */
function createGenerators(seed) {
  const random = createRandom(seed);
  const pick = (choices) => choices[random.integer(choices.length)];
  const repeat = (maxCount, generate) => Array.from({ length: random.integer(maxCount + 1) }, generate);
  const pickScalar = () => pick([-1, 0, 1.5, 2, "a", "b", "2", true, false]);
  const pickValue = () =>
    pick([pickScalar, pickScalar, () => null, () => repeat(2, pickScalar), () => ({ inner: pickScalar() })])();
  const createMetadata = () => {
    const fields = { x: pickValue(), y: pickValue(), nested: { z: pickValue() } };
    return Object.fromEntries(Object.entries(fields).filter(() => random.uniform() < 0.8));
  };
  const createWhere = (depth = 0) => {
    if (depth < 2 && random.uniform() < 0.3)
      return { [pick(["$and", "$or"])]: [createWhere(depth + 1), createWhere(depth + 1)] };
    const createOperand = pick([
      pickValue,
      () => ({ [pick(["$eq", "$ne"])]: pickValue() }),
      () => ({ [pick(["$gt", "$gte"])]: pickScalar(), ...pick([{}, { [pick(["$lt", "$lte"])]: pickScalar() }]) }),
      () => ({ [pick(["$in", "$nin"])]: repeat(3, () => pick([pickScalar(), pickScalar(), null])) }),
      () => ({ $exists: pick([true, false]) }),
    ]);
    return { [pick(["x", "y", "nested.z"])]: createOperand() };
  };
  const createId = () => pick(["", "a", "B", "é", "\uffff", "😀"]) + random.integer(40);
  const createVector = () => Float32Array.from({ length: 3 }, () => random.integer(5) - 2);
  return { random, repeat, createMetadata, createWhere, createId, createVector };
}

const DOCUMENTS = {
  scalar: { tags: "x", scores: { 0: 1 }, "a\"b'; --": 1 },
  list: { tags: ["x", "y"], authors: [{ name: "Ada", age: 36 }, { name: "Bo" }], scores: [1, 5] },
  nested: { tags: [["x", "y"]], authors: { age: 36, name: "Ada" }, scores: [[1]] },
  nulls: { tags: null, authors: [], scores: {} },
  empty: {},
};

/** From the MongoDB manual's pages on querying arrays, embedded documents and null. */
const WHERE_CASES = [
  [{}, ["empty", "list", "nested", "nulls", "scalar"]],
  [{ tags: "x" }, ["list", "scalar"]],
  [{ tags: ["x", "y"] }, ["list", "nested"]],
  [{ tags: ["y", "x"] }, []],
  [{ tags: null }, ["empty", "nulls"]],
  [{ tags: { $ne: "x" } }, ["empty", "nested", "nulls"]],
  [{ tags: { $in: [] } }, []],
  [{ tags: { $in: [["x", "y"], null] } }, ["empty", "list", "nested", "nulls"]],
  [{ "authors.name": "Ada" }, ["list", "nested"]],
  [{ "authors.1.name": "Bo" }, ["list"]],
  [{ authors: { name: "Ada", age: 36 } }, ["list", "nested"]],
  [{ authors: { name: "Ada" } }, []],
  [{ authors: [] }, ["nulls"]],
  [{ scores: {} }, ["nulls"]],
  [{ scores: { $gt: 2, $lt: 4 } }, ["list"]],
  [{ "scores.0": { $exists: true } }, ["list", "nested", "scalar"]],
  [{ "scores.1": 5 }, ["list"]],
  [{ "a\"b'; --": 1 }, ["scalar"]],
  [{ constructor: { $exists: true } }, []],
];

/** Defines the tests. `createEmpty(options)` makes a collection, whose distances may be off by `tolerance`. */
export function defineConformanceTests(createEmpty, tolerance = 1e-12) {
  const expectHits = (actual, expected) =>
    expect(actual).toEqual(
      expected.map((hit) => ({ ...hit, distance: expect.closeTo(hit.distance, -Math.log10(tolerance)) })),
    );

  test.each(["euclidean", "manhattan"])("random operations agree with a Map and a scan, by %s", async (metric) => {
    const { random, repeat, createMetadata, createWhere, createId, createVector } = createGenerators(
      metric.charCodeAt(0),
    );
    await using collection = await createEmpty({ dimensions: 3, metric });
    const expected = new Map();
    const findMatches = (where) => getIds(scanRecords(expected.values(), [0, 0, 0], { k: Infinity, where }));
    for (let step = 0; step < 80; step++) {
      const records = repeat(12, () => ({ id: createId(), vector: createVector(), metadata: createMetadata() }));
      await collection.upsert(records);
      for (const record of records) expected.set(record.id, record);
      const ids = repeat(4, createId);
      expect(await collection.get(ids)).toEqual(ids.map((id) => expected.get(id)));
      const where = createWhere();
      if (step % 5 === 0) expect(await collection.delete(ids)).toBe(ids.filter((id) => expected.delete(id)).length);
      if (step % 29 === 0)
        expect(await collection.delete({ where })).toBe(findMatches(where).filter((id) => expected.delete(id)).length);
      if (step % 40 === 25) await collection.optimize();
      expect([await collection.count(), await collection.count({ where })], JSON.stringify(where)).toEqual([
        expected.size,
        findMatches(where).length,
      ]);
      const [vectors, options] = [
        [createVector(), createVector()],
        { k: 1 + random.integer(12), where: step % 3 ? where : undefined },
      ];
      const results = await collection.searchBatch(vectors, options);
      for (const [i, vector] of vectors.entries())
        expectHits(results[i], scanRecords(expected.values(), vector, { ...options, metric }));
      expect(await collection.search(vectors[0], options)).toEqual(results[0]);
    }
  });

  test.each(["cosine", "innerProduct"])("search() agrees with a scan by %s", async (metric) => {
    const [records, [{ vector }]] = [createRecords(300, 20), createRecords(1, 20, 1)];
    await using collection = await createEmpty({ dimensions: 20, metric });
    await collection.upsert(records);
    expectHits(await collection.search(vector), scanRecords(records, vector, { k: 10, metric }));
    expect(await collection.search(vector, { k: 1000, where: { group: 3 } })).toHaveLength(30);
  });

  test("where has MongoDB's meaning for arrays, paths and null", async () => {
    await using collection = await createEmpty({ dimensions: 1 });
    await collection.upsert(Object.entries(DOCUMENTS).map(([id, metadata]) => ({ id, vector: [0], metadata })));
    for (const [where, ids] of WHERE_CASES)
      expect(getIds(await collection.search([0], { where })), JSON.stringify(where)).toEqual(ids);
  });

  test("predict() gives the models' vote, with shared votes at the k-th distance", async () => {
    const { createVector, random } = createGenerators(1);
    const records = Array.from({ length: 200 }, (_, i) => ({
      id: String(i),
      vector: createVector(),
      metadata: { topic: "abc"[random.integer(3)], price: { net: random.integer(100) } },
    }));
    await using collection = await createEmpty({ dimensions: 3, metric: "manhattan" });
    await collection.upsert([...records, { id: "unlabeled", vector: [0, 0, 0], metadata: { topic: null } }]);
    const [points, queries] = [records.map(({ vector }) => vector), Array.from({ length: 12 }, createVector)];
    for (const weights of ["uniform", "distance"]) {
      const options = { k: 4, weights, metric: "manhattan" };
      const classifier = new KnnClassifier(options).fit(
        points,
        records.map(({ metadata }) => metadata.topic),
      );
      expect(await collection.predict(queries, { field: "topic", k: 4, weights })).toEqual(classifier.predict(queries));
      const regressor = new KnnRegressor(options).fit(
        points,
        records.map(({ metadata }) => metadata.price.net),
      );
      expect(await collection.predict(queries, { field: "price.net", k: 4, weights, task: "regression" })).toEqual(
        Array.from(regressor.predict(queries), (value) => expect.closeTo(value, 9)),
      );
    }
    await expect(collection.predict(queries, { field: "absent" })).rejects.toMatchObject({ code: "empty-input" });
    await expect(collection.predict(queries, { field: "topic", task: "regression" })).rejects.toMatchObject({
      code: "invalid-type",
    });
  });

  test("an invalid call is refused by name and writes nothing", async () => {
    await using collection = await createEmpty({ dimensions: 2 });
    const original = { id: "a", vector: Float32Array.of(1, 2), metadata: { n: 1 } };
    await collection.upsert([original]);
    const upsert = (fields) => () =>
      collection.upsert([
        { id: "a", vector: [3, 4] },
        { id: "b", vector: [5, 6], ...fields },
      ]);
    const deleteWhere = (where) => () => collection.delete({ where });
    const cases = [
      [upsert({ vector: [1] }), { code: "dimension-mismatch", row: 1 }],
      [upsert({ vector: [1, NaN] }), { code: "out-of-range", row: 1, column: 1 }],
      [upsert({ vector: [1e39, 0] }), { code: "out-of-range", row: 1, column: 0 }],
      [upsert({ id: 7 }), { code: "invalid-type", parameter: "id", row: 1 }],
      [upsert({ id: "\ud800" }), { code: "out-of-range", parameter: "id" }],
      [upsert({ meta: {} }), { code: "unknown-option", parameter: "meta" }],
      [upsert({ metadata: [] }), { code: "invalid-type", parameter: "metadata" }],
      [upsert({ metadata: { a: [new Date()] } }), { code: "not-json", row: 1, column: "metadata.a[0]" }],
      [upsert({ metadata: { a: undefined } }), { code: "not-json", column: "metadata.a" }],
      [upsert({ metadata: { a: NaN } }), { code: "not-json" }],
      [deleteWhere(undefined), { code: "not-json", parameter: "where" }],
      [deleteWhere({ n: undefined }), { code: "not-json", column: "where.n" }],
      [deleteWhere({ n: { $regex: "1" } }), { code: "unknown-operator", column: "$regex" }],
      [deleteWhere({ $not: { n: 2 } }), { code: "unknown-operator", column: "$not" }],
      [deleteWhere({ n: { $ne: { m: { $gt: 1 } } } }), { code: "unknown-operator", column: "$gt" }],
      [deleteWhere({ $and: [] }), { code: "invalid-type", parameter: "where.$and" }],
      [deleteWhere({ n: { $nin: 2 } }), { code: "invalid-type", parameter: "where.n.$nin" }],
      [() => collection.delete("a"), { code: "invalid-type" }],
      [() => collection.search([1, 2], { filter: {} }), { code: "unknown-option", parameter: "filter" }],
      [() => collection.search([1, 2], { k: 0 }), { code: "out-of-range", parameter: "k" }],
      [() => collection.searchBatch([[1, 2, 3]]), { code: "dimension-mismatch" }],
    ];
    for (const [call, fields] of cases) await expect(call()).rejects.toMatchObject(fields);
    expect(await collection.get(["a", "b"])).toEqual([original, undefined]);
  });

  test("writes take effect in call order, share nothing with the caller, and complete before close()", async () => {
    const collection = await createEmpty({ dimensions: 1 });
    const record = { id: "a", vector: [1], metadata: { list: [1] } };
    const writes = [
      collection.upsert([{ ...record, vector: [9] }]),
      collection.delete(["a"]),
      collection.upsert([record]),
    ];
    record.vector[0] = 2;
    record.metadata.list.push(2);
    expect(await Promise.all(writes)).toEqual([undefined, 1, undefined]);
    (await collection.search([0]))[0].metadata.list.push(3);
    expect(await collection.search([0])).toEqual([{ id: "a", distance: 1, metadata: { list: [1] } }]);
    expect(await Promise.all([collection.delete(["a"]), collection.close()])).toEqual([1, undefined]);
    await expect(collection.count()).rejects.toMatchObject({ code: "closed" });
  });
}
