import { loadPenguinRecords, readCsv, writeCsv } from "@knnkit/datasets";
import { trainTableModel } from "@knnkit/tabular";
import { expect, test } from "vitest";
import { createRecords, createRows, FIXED_OPTIONS } from "./records";

const trainSummary = async (records, options) => (await trainTableModel(records, { target: "y", ...options })).summary;
const SMALL_RECORDS = createRows(12, (row) => ({ v: 1.5 * row, y: row % 2 ? "a" : "b" }));

test.each(["nested", "holdout"])("tuning does not raise the %s score of pure noise", async (scoring) => {
  const records = createRecords(400, (row, drawNormal) => ({ y: row % 2 ? "a" : "b", ...createRows(6, drawNormal) }));
  const { score, baseline } = await trainSummary(records, { scoring });
  expect(baseline).toBe(0.5);
  expect(Math.abs(score - 0.5)).toBeLessThan(scoring === "nested" ? 0.07 : 0.14);
});

test("regression learns which column determines the target", async () => {
  const records = createRecords(300, (_, drawNormal) => {
    const values = createRows(5, drawNormal);
    return { ...values, y: 10 * values[0] + drawNormal() };
  });
  const summary = await trainSummary(records);
  expect(summary).toMatchObject({ task: "regression", rows: 300, columnWeights: true });
  expect(summary.score).toBeGreaterThan(0.95);
  expect(summary.columns[0].importance).toBeGreaterThan(0.9);
});

test("typed records, records of strings and a CSV table give the same summary", async () => {
  const records = loadPenguinRecords().map((penguin, row) => ({
    ...penguin,
    seen: new Date(Date.UTC(2024, 0, row % 50)),
    tagged: row % 3 === 0,
  }));
  const rows = records.map((record) =>
    Object.values(record).map((value) => String(value?.toISOString?.() ?? value ?? "")),
  );
  const names = Object.keys(records[0]);
  const options = { ...FIXED_OPTIONS, target: "species" };
  const expected = await trainSummary(readCsv(writeCsv([names, ...rows])), options);
  expect(expected.columns.slice(-3)).toMatchObject([
    { type: "date" },
    { type: "category", categoryCount: 7 },
    { type: "category", categoryCount: 2 },
  ]);
  expect(await trainSummary(records, options)).toEqual(expected);
  expect(
    await trainSummary(
      rows.map((cells) => Object.fromEntries(names.map((name, i) => [name, cells[i]]))),
      options,
    ),
  ).toEqual(expected);
});

test("column types are inferred, and duplicates and leakage are reported", async () => {
  const records = createRows(60, (row) => ({
    "": row,
    CustomerId: 7 * row,
    "Sample Number": 1 + (row % 20),
    note: `text ${row}`,
    shop_id: row % 4,
    weight: 1000 + 13 * row,
    day: `2024-03-${1 + (row % 28)}`,
    planet: "Earth",
    leak: `c${row % 3}`,
    y: row % 3,
  }));
  records.push({ ...records[0], "": 60 }, { ...records[1], "": 61, y: "NA" });
  const { task, columns, diagnostics, warnings } = await trainSummary(records, { ...FIXED_OPTIONS, target: "Y" });
  expect(task).toBe("classification");
  expect(columns.map(({ type, reason }) => reason ?? type)).toEqual([
    ...["identifier", "identifier", "identifier", "free-text"],
    ...["category", "number", "date", "category", "constant", "category"],
  ]);
  expect(diagnostics).toMatchObject([
    { code: "missing-target", column: "y", count: 1 },
    { code: "duplicate-rows", count: 1, row: 60, original: { row: 0 } },
    { code: "target-leakage", column: "leak" },
  ]);
  expect(warnings).toEqual(diagnostics.map(({ message }) => message));
});

test("a column that counts the rows is excluded, unless its type is declared", async () => {
  const records = SMALL_RECORDS.map((record, row) => ({ position: row, ...record }));
  expect((await trainSummary(records, FIXED_OPTIONS)).columns[0]).toMatchObject({
    type: "excluded",
    reason: "row-number",
  });
  expect((await trainSummary(records, { ...FIXED_OPTIONS, number: "position" })).columns[0].type).toBe("number");
});

test.each(["median", "mean", "mode"])("the treatment of a column names the imputation by %s", async (impute) => {
  const { columns } = await trainSummary(SMALL_RECORDS.with(3, { y: "a" }), { ...FIXED_OPTIONS, impute });
  expect(columns[0]).toMatchObject({ missingCount: 1, treatment: expect.stringContaining(impute) });
});

test("numbers that are written with a unit are reported", async () => {
  const records = SMALL_RECORDS.map((record, row) => ({ ...record, mass: `${row} kg` }));
  expect((await trainSummary(records, FIXED_OPTIONS)).diagnostics).toMatchObject([
    { code: "numbers-with-unit", column: "mass", unit: "kg" },
  ]);
});

test("group holds out the rows of a subject together", async () => {
  const records = createRows(120, (row) => ({
    subject: `s${row >> 2}`,
    x: (row >> 2) + row / 1000,
    y: (row >> 2) % 2 ? "a" : "b",
  }));
  expect((await trainSummary(records, { ...FIXED_OPTIONS, ignore: ["subject"] })).score).toBeGreaterThan(0.95);
  expect((await trainSummary(records, { ...FIXED_OPTIONS, group: "subject" })).score).toBeLessThan(0.3);
});

test("balanced raises the recall of a rare class", async () => {
  const records = createRecords(300, (row, drawNormal) =>
    row % 15 ? { v: drawNormal(), y: "common" } : { v: 1.5 + drawNormal(), y: "rare" },
  );
  const computeRecall = async (balanced) =>
    (await trainSummary(records, { k: 25, weights: "uniform", balanced })).classes[1].recall;
  expect(await computeRecall(true)).toBeGreaterThan((await computeRecall(false)) + 0.3);
});

test("spellings of a category are merged, unless letter case is significant", async () => {
  const records = createRecords(60, (row, drawNormal) => ({
    sex: ["male", "MALE", "Male.", "female"][row % 4],
    gene: ["AABB", "AaBb", "aabb"][row % 3],
    v: drawNormal(),
    y: ["yes", "Yes", "no"][(row >> 2) % 3],
  }));
  const { columns, classes, diagnostics } = await trainSummary(records, FIXED_OPTIONS);
  expect(columns).toMatchObject([{ categoryCount: 2 }, { categoryCount: 3 }, { type: "number" }]);
  expect(classes).toMatchObject([
    { label: "no", rows: 20 },
    { label: "yes", rows: 40 },
  ]);
  expect(diagnostics).toMatchObject([
    { code: "merged-spellings", column: "y" },
    { code: "merged-spellings", column: "sex", value: "MALE", canonicalValue: "male" },
    { code: "distinct-spellings", column: "gene" },
  ]);
});

test("any SearchExecutor runs the searches, and progress increases to the total", async () => {
  let searchCount = 0;
  const pool = {
    async searchBatch(index, points, k, { signal: _, ...options } = {}) {
      searchCount++;
      return index.searchBatch(points, k, options);
    },
  };
  const events = [];
  const summary = await trainSummary(SMALL_RECORDS, { pool, onProgress: (event) => events.push(event) });
  expect(summary).toEqual(await trainSummary(SMALL_RECORDS));
  expect(searchCount).toBeGreaterThan(0);
  expect(events.slice(1).every(({ done }, i) => done > events[i].done)).toBe(true);
  expect(events.at(-1).done).toBe(events[0].total);
});

test("signal aborts training at the next round", async () => {
  const controller = new AbortController();
  const rounds = [];
  function onProgress({ done }) {
    rounds.push(done);
    if (done > 0) controller.abort();
  }
  await expect(trainSummary(SMALL_RECORDS, { signal: controller.signal, onProgress })).rejects.toMatchObject({
    name: "AbortError",
  });
  expect(rounds).toHaveLength(2);
});

test.each([
  [{ target: undefined }, { code: "missing-option", parameter: "target" }],
  [{ target: "z" }, { code: "unknown-column", column: "z" }],
  [{ metrik: "cosine" }, { code: "unknown-option", parameter: "metrik" }],
  [{ metric: "haversine" }, { code: "out-of-range", parameter: "metric" }],
  [{ k: 500 }, { code: "out-of-range", parameter: "k" }],
  [{ ignore: [1] }, { code: "invalid-type", parameter: "ignore" }],
  [{ pool: {} }, { code: "invalid-type", parameter: "pool" }],
  [{ ignore: "v" }, { code: "no-features" }],
  [{ group: "y" }, { code: "conflicting-options", parameter: "group", column: "y" }],
  [
    { target: "v", balanced: true },
    { code: "unsupported-option", parameter: "balanced" },
  ],
])("trainTableModel() rejects the options %j", async (options, fields) => {
  await expect(trainSummary(SMALL_RECORDS, options)).rejects.toMatchObject(fields);
});

test.each([
  [
    "a typo",
    SMALL_RECORDS.with(3, { v: "4.5o", y: "a" }),
    { code: "invalid-number", row: 3, column: "v", parameter: "category" },
  ],
  [
    "an infinite number",
    SMALL_RECORDS.with(3, { v: Infinity, y: "a" }),
    { code: "invalid-number", row: 3, column: "v" },
  ],
  ["a function as a cell", SMALL_RECORDS.with(3, { v: Math.abs }), { code: "invalid-type", row: 3, column: "v" }],
  ["null as a record", SMALL_RECORDS.with(3, null), { code: "invalid-type", parameter: "records", row: 3 }],
  ["a string", "v,y", { code: "invalid-type", parameter: "records" }],
  ["no records", [], { code: "empty-input" }],
  ["five records", SMALL_RECORDS.slice(0, 5), { code: "too-few-rows" }],
  ["one class", SMALL_RECORDS.filter(({ y }) => y === "a"), { code: "constant-target", column: "y" }],
  [
    "a target of free text",
    createRows(40, (row) => ({ v: row / 3, y: `name ${row}` })),
    { code: "too-many-classes", parameter: "task" },
  ],
])("trainTableModel() rejects %s", async (_, records, fields) => {
  await expect(trainSummary(records)).rejects.toMatchObject(fields);
});
