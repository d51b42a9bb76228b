// The score must hold on new data: how rows are held out, and the warnings about a score that will not.
import { createRandom } from "@knnkit/core";
import { trainTableModel } from "@knnkit/tabular";
import { expect, test } from "vitest";
import { createRecords, createRows, FIXED_OPTIONS } from "./records";

const trainSummary = async (records, options) => (await trainTableModel(records, { target: "y", ...options })).summary;
const formatDay = (day) => new Date(Date.UTC(2024, 0, 1 + day)).toISOString().slice(0, 10);
const shuffle = (records) => Array.from(createRandom(2).permutation(records.length), (row) => records[row]);
const findDiagnostics = ({ diagnostics }, expectedCode) => diagnostics.filter(({ code }) => code === expectedCode);

const SAMPLES = createRecords(60, (_, drawNormal) => ({
  u: drawNormal(),
  v: drawNormal(),
  y: drawNormal() > 0 ? "a" : "b",
}));
const createVisits = (column) =>
  createRecords(180, (row, drawNormal) => ({ [column]: `P${row % 60}`, ...SAMPLES[row % 60], pulse: drawNormal() }));
let price = 100;
const RANDOM_WALK = createRecords(100, (day, drawNormal) => {
  price += 0.3 + drawNormal();
  return { date: formatDay(day), y: price };
});

test.each(["patient_id", "subject", "tag"])(
  "the rows of each entity in the column %s are held out together",
  async (column) => {
    const { score, validation, columns } = await trainSummary(
      createVisits(column),
      column === "tag" ? {} : FIXED_OPTIONS,
    );
    expect(validation).toEqual({ method: "grouped", reason: "repeated-entity", column });
    expect(columns[0]).toMatchObject({ type: "excluded", reason: "group" });
    expect(score).toBeLessThan(0.7);
  },
);

test("copies are held out together, and are not reported as leakage, unless validation is shuffled", async () => {
  const copies = [...SAMPLES, ...SAMPLES, ...SAMPLES];
  const summary = await trainSummary(copies);
  expect(summary.validation).toEqual({ method: "grouped", reason: "copied-rows" });
  expect(summary.score).toBeLessThan(0.7);
  expect(findDiagnostics(summary, "target-leakage")).toEqual([]);
  expect((await trainSummary(copies, { ...FIXED_OPTIONS, validation: "shuffled" })).score).toBeGreaterThan(0.9);
});

test("a category that decides the class, and rows that repeat by chance, are not groups", async () => {
  const records = createRows(240, (row) => ({ product: `p${row % 40}`, size: (row >> 3) % 3, y: SAMPLES[row % 40].y }));
  expect(await trainSummary(records, FIXED_OPTIONS)).toMatchObject({ validation: { method: "shuffled" } });
});

test.each([
  ["sorted-by-time", RANDOM_WALK, {}],
  ["sorted-by-time", RANDOM_WALK.toReversed(), { ...FIXED_OPTIONS, scoring: "holdout" }],
  ["serial-correlation", shuffle(RANDOM_WALK), FIXED_OPTIONS],
  ["option", RANDOM_WALK, { ...FIXED_OPTIONS, time: "date" }],
])("a random walk is validated forward in time, for the reason %s", async (reason, records, options) => {
  const summary = await trainSummary(records, options);
  expect(summary.validation).toEqual({ method: "time", reason, column: "date" });
  expect(summary.score).toBeLessThan(0.2);
  expect(findDiagnostics(summary, "target-leakage")).toEqual([]);
});

test("a date that orders neither the rows nor the target is no time series, unless the option says so", async () => {
  const records = shuffle(SAMPLES.map((record, day) => ({ date: formatDay(day), ...record })));
  expect((await trainSummary(records, FIXED_OPTIONS)).validation.method).toBe("shuffled");
  const { validation } = await trainSummary(records, { ...FIXED_OPTIONS, validation: "time" });
  expect(validation).toEqual({ method: "time", reason: "option", column: "date" });
});

test("in a dated table, entities that keep one target are held out together", async () => {
  const records = createVisits("patient").map((record, day) => ({ ...record, date: formatDay(day) }));
  expect((await trainSummary(records, FIXED_OPTIONS)).validation).toMatchObject({
    method: "grouped",
    column: "patient",
  });
});

test("a weekly pattern is forecast", async () => {
  const records = createRecords(120, (day, drawNormal) => ({
    date: formatDay(day),
    y: (day % 7 > 4 ? 170 : 100) + 4 * drawNormal(),
  }));
  const { score, validation } = await trainSummary(records);
  expect(validation.method).toBe("time");
  expect(score).toBeGreaterThan(0.9);
});

test("evaluate() reports later dates, which ranks do not make training rows", async () => {
  const model = await trainTableModel(RANDOM_WALK.slice(0, 75), { ...FIXED_OPTIONS, target: "y", scale: "rank" });
  expect(model.evaluate(RANDOM_WALK.slice(75)).diagnostics).toMatchObject([
    { code: "date-past-range", column: "date", count: 25 },
  ]);
  expect(model.evaluate(RANDOM_WALK.slice(0, 20)).diagnostics).toMatchObject([{ code: "training-rows", count: 20 }]);
});

test("leakage is reported by presence and for a nearly perfect flag, but not for a strong measurement", async () => {
  const records = createRecords(120, (row, drawNormal) => ({
    cancelled: row % 3 ? null : formatDay((37 * row) % 100),
    refund: Number((row % 3 === 0) !== (row % 40 === 1)),
    usage: (row % 3 ? 3 : 0) + drawNormal(),
    y: row % 3 ? "no" : "yes",
  }));
  expect(findDiagnostics(await trainSummary(records, FIXED_OPTIONS), "target-leakage")).toMatchObject([
    { column: "cancelled", evidence: "presence" },
    { column: "refund", evidence: "value" },
  ]);
});

test("a class that is never predicted is reported, and balanced predicts it", async () => {
  const records = createRecords(160, (row, drawNormal) => ({
    u: drawNormal() + (row % 16 ? 0 : 0.7),
    y: row % 16 ? "no" : "yes",
  }));
  expect(findDiagnostics(await trainSummary(records), "class-never-predicted")).toMatchObject([
    { column: "y", value: "yes" },
  ]);
  expect((await trainSummary(records, { balanced: true })).classes[1].recall).toBeGreaterThan(0.2);
});

test.each([
  [{ validation: "grouped" }, { code: "missing-option", parameter: "group" }],
  [
    { validation: "shuffled", time: "u" },
    { code: "conflicting-options", parameter: "time" },
  ],
  [{ time: "absent" }, { code: "unknown-column" }],
  [
    { blend: true, k: 3 },
    { code: "conflicting-options", parameter: "k" },
  ],
  [{ interval: 0.9 }, { code: "unknown-option", parameter: "interval" }],
])("trainTableModel() rejects the options %j", async (options, fields) => {
  await expect(trainSummary(SAMPLES, options)).rejects.toMatchObject(fields);
});
