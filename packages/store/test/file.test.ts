import { spawn } from "node:child_process";
import { once } from "node:events";
import {
  copyFileSync,
  existsSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { createRandom } from "@knnkit/core";
import { openCollection } from "@knnkit/store/node";
import { buildSync } from "esbuild";
import { afterAll, expect, test } from "vitest";
import { createRecords, defineConformanceTests, getIds, measureRecall } from "./conformance";
import { FIXTURE_OPTIONS, FIXTURE_RECORDS } from "./fixture-records";

const KILL_COUNT = Number(process.env.KNNKIT_KILLS ?? 4);
const rootDirectory = mkdtempSync(join(tmpdir(), "knnkit-"));
afterAll(() => rmSync(rootDirectory, { recursive: true }));

const createPath = () => join(mkdtempSync(join(rootDirectory, "collection-")), "documents.db");

/** The bytes of the file and of any journal beside it. */
function readAllBytes(path) {
  const directory = join(path, "..");
  return Buffer.concat(readdirSync(directory).map((name) => readFileSync(join(directory, name))));
}

function runSql(path, sql) {
  using database = new DatabaseSync(path);
  return database.prepare(sql).all();
}

async function createFile(records, options) {
  const path = createPath();
  await using collection = await openCollection(path, options);
  await collection.upsert(records);
  await collection.optimize();
  return path;
}

defineConformanceTests((options) => openCollection(createPath(), options));

test("openCollection() reads a file of schema version 1, whose index cache it may not know", async () => {
  const path = createPath();
  copyFileSync(new URL("fixtures/collection-v1.db", import.meta.url), path);
  await using collection = await openCollection(path, FIXTURE_OPTIONS);
  expect(await collection.get(getIds(FIXTURE_RECORDS))).toEqual(FIXTURE_RECORDS);
  expect(getIds(await collection.search([0, -1, 1]))).toEqual(["é😀", "", "a"]);
});

test("openCollection() takes omitted settings from the file, and refuses different ones and a second opener", async () => {
  const path = await createFile(FIXTURE_RECORDS, FIXTURE_OPTIONS);
  await expect(openCollection(path, { dimensions: 4 })).rejects.toMatchObject({ code: "settings-mismatch" });
  await expect(openCollection(path, { metric: "euclidean" })).rejects.toMatchObject({ parameter: "metric" });
  await using collection = await openCollection(path);
  expect(collection).toMatchObject({ dimensions: 3, metric: "cosine", recall: undefined });
  await expect(openCollection(path)).rejects.toMatchObject({ code: "locked" });
  await expect(openCollection(`${path}.new`)).rejects.toMatchObject({ parameter: "dimensions" });
  expect(existsSync(`${path}.new`)).toBe(false);
});

const records = createRecords(300, 32);
const flipVectorBit = (path) => {
  const bytes = readFileSync(path);
  bytes[bytes.indexOf(Buffer.from(records[200].vector.buffer))] ^= 1;
  writeFileSync(path, bytes);
};

test.each([
  ["text", "foreign", (path) => writeFileSync(path, "species,island\n".repeat(100))],
  ["another application's database", "foreign", (path) => runSql(path, "PRAGMA application_id = 0")],
  ["a later schema", "newer", (path) => runSql(path, "PRAGMA user_version = 2")],
  ["a truncated file", "altered", (path) => writeFileSync(path, readFileSync(path).subarray(0, -20_000))],
  ["a missing table", "altered", (path) => runSql(path, "DROP TABLE records")],
  ["a missing record", "altered", (path) => runSql(path, "DELETE FROM records WHERE slot = 7")],
  ["a changed bit", "altered", flipVectorBit],
])("openCollection() refuses %s and leaves the file unchanged", async (_, fault, corrupt) => {
  const path = await createFile(records, { dimensions: 32 });
  corrupt(path);
  const before = readAllBytes(path);
  await expect(openCollection(path, { dimensions: 32 })).rejects.toMatchObject({ name: "LoadError", fault });
  expect(readAllBytes(path).equals(before)).toBe(true);
});

test("a cached index is reused, and rebuilt when it is damaged or stale", async () => {
  const [many, queries, options] = [
    createRecords(11_000, 12),
    createRecords(30, 12, 1),
    { dimensions: 12, recall: 0.9 },
  ];
  const path = await createFile(many, options);
  const countCaches = () => runSql(path, "SELECT id FROM index_cache").length;
  async function reopen(expected) {
    await using collection = await openCollection(path, options);
    expect(await collection.count({ where: {} })).toBe(expected.length);
    expect(await measureRecall(collection, expected, queries.slice(0, 7))).toBeGreaterThan(0.8);
  }
  await reopen(many);
  expect(countCaches()).toBe(1);
  const intact = readFileSync(path);
  runSql(path, "UPDATE index_cache SET bytes = x'00'");
  await reopen(many);
  expect(countCaches()).toBe(0);
  writeFileSync(path, intact);
  runSql(path, "UPDATE records SET bytes = zeroblob(length(bytes)) WHERE slot = 0");
  await reopen(many.slice(1));
  expect(countCaches()).toBe(0);
});

test.each([4, 100, 5000])(
  "deleted and replaced records of %i dimensions leave the file, which stops growing",
  async (dimensions) => {
    const path = createPath();
    await using collection = await openCollection(path, { dimensions, recall: 0.9 });
    const live = new Map();
    const [removed, sizes] = [[], []];
    for (let round = 0; round < 24; round++) {
      const batch = createRecords(Math.min(200, 60_000 / dimensions), dimensions, round)
        .filter(({ vector }) => vector[0] > -0.5)
        .map((record) => ({
          ...record,
          metadata: { secret: `${round}/${record.id}/`, isDeleted: record.vector[1] > 0.5 },
        }));
      await collection.upsert(batch);
      if (round % 8 === 0) await collection.optimize();
      await collection.delete({ where: { isDeleted: true } });
      for (const record of batch) {
        if (live.has(record.id)) removed.push(live.get(record.id));
        live.delete(record.id);
        if (record.metadata.isDeleted) removed.push(record);
        else live.set(record.id, record);
      }
      sizes.push(statSync(path).size);
    }
    const bytes = readAllBytes(path);
    const isInFile = ({ vector, metadata }) =>
      bytes.includes(Buffer.from(vector.buffer, 0, 12)) || bytes.includes(`"${metadata.secret}"`);
    expect(getIds(removed.filter(isInFile))).toEqual([]);
    expect([...live.values()].every(isInFile)).toBe(true);
    expect(sizes.at(-1)).toBeLessThanOrEqual(1.5 * sizes[9]);
  },
);

test("records that SQLite could move between pages leave no copy behind", async () => {
  const [path, random] = [createPath(), createRandom(96)];
  await using collection = await openCollection(path, { dimensions: 96 });
  const createMetadata = (id) => ({ text: `<${id}>${"x".repeat(random.integer(2000))}` });
  let live = createRecords(5000, 96).map((record) => ({ ...record, metadata: createMetadata(record.id) }));
  await collection.upsert(live);
  for (let round = 0; round < 30; round++) {
    const [deleted, kept] = [[], []];
    for (const record of live) (random.uniform() < 0.1 ? deleted : kept).push(record);
    await collection.delete(getIds(deleted));
    live = kept;
  }
  const idsInFile = readAllBytes(path)
    .toString("latin1")
    .match(/(?<=<)record-\d+(?=>)/g);
  expect(idsInFile.sort()).toEqual(getIds(live).sort());
});

/** Runs write-batches.ts until it ends or `shouldKill` accepts its count of acknowledged batches, and checks the file. */
async function runWriter(path, shellPrefix, shouldKill) {
  const script = join(rootDirectory, "write-batches.mjs");
  const entryPoints = [join(import.meta.dirname, "write-batches.ts")];
  if (!existsSync(script)) buildSync({ entryPoints, bundle: true, platform: "node", format: "esm", outfile: script });
  const child = spawn("sh", ["-c", `${shellPrefix} exec "$@"`, "sh", process.execPath, script, path]);
  let output = "";
  child.stdout.on("data", (chunk) => {
    output += chunk;
    if (shouldKill(output.split("\n").length)) child.kill("SIGKILL");
  });
  await once(child, "close");
  const lastAcknowledged = Number(output.match(/^\d+$/gm).at(-1));
  await using collection = await openCollection(path);
  const lastBatch = (await collection.get(["shared-0"]))[0].metadata.batch;
  expect(lastBatch - lastAcknowledged).toBeOneOf([0, 1]);
  expect([await collection.count(), await collection.count({ where: { batch: lastBatch } })]).toEqual([
    50 * lastBatch + 50,
    100,
  ]);
  return { output, lastBatch, lastAcknowledged };
}

test("a killed writer loses no acknowledged batch, and leaves none partial", {
  timeout: 30_000 * KILL_COUNT,
}, async () => {
  const path = createPath();
  for (let kill = 0; kill < KILL_COUNT; kill++) await runWriter(path, "", (lineCount) => lineCount > 1 + (kill % 5));
});

test("a write that does not fit on the disk fails whole, in the file and in memory", async () => {
  const { output, lastBatch, lastAcknowledged } = await runWriter(
    createPath(),
    "trap '' XFSZ; ulimit -f 2000;",
    () => false,
  );
  expect(lastBatch).toBe(lastAcknowledged);
  expect(output.trim().split("\n").at(-1)).toBe(`storage-failed ${50 * lastBatch + 50} ${lastBatch}`);
});
