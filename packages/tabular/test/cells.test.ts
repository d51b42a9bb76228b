import { readCsv } from "@knnkit/datasets/csv";
import { TableModel, trainTableModel } from "@knnkit/tabular";
import { prepareDataset } from "@knnkit/tabular/internal";
import { expect, test } from "vitest";

const OPTIONS = { target: "y", k: 1, weights: "uniform", metric: "euclidean", scale: "none", columnWeights: false };
const INDICES = [...Array(40).keys()];

const createRecords = (getCell) => INDICES.map((i) => ({ x: getCell(i), y: i < 20 ? "low" : "high" }));
const prepareRecords = (getCell, options) => prepareDataset(createRecords(getCell), { target: "y", ...options });
const trainAndReload = async (input, options) =>
  TableModel.fromBytes((await trainTableModel(input, { ...OPTIONS, ...options })).toBytes());
const predictLabels = (model, input) => model.predict(input).map(({ prediction }) => prediction);
const listCodes = ({ findings }) => findings.map(({ code }) => code);

test.each([
  ["a currency code", (i) => `USD ${i}.5`, (i) => i + 0.5],
  ["a suffix", (i) => `$${i}.5K`, (i) => 1000 * i + 500],
  ["an accounting dash", (i) => (i % 4 ? `$ ${i}.5` : "$ -"), (i) => (i % 4 ? i + 0.5 : 0)],
  ["a time", (i) => `${i >> 1}:${i % 2 ? 30 : "00"}`, (i) => i / 2],
  ["a 12-hour time", (i) => (i % 2 ? "12:30 AM" : "1:15 pm"), (i) => (i % 2 ? 0.5 : 13.25)],
  ["a spreadsheet error", (i) => (i % 4 ? i + 0.5 : "#DIV/0!"), (i) => (i % 4 ? i + 0.5 : Number.NaN)],
])("a column with %s is numeric", (_, getCell, getExpected) => {
  const dataset = prepareRecords(getCell);
  expect(dataset.trainingSet.rows).toEqual(INDICES.map((i) => [getExpected(i)]));
  expect(listCodes(dataset).includes("spreadsheet-errors")).toBe(getCell(0) === "#DIV/0!");
  expect(listCodes(dataset)).not.toContain("numbers-with-unit");
});

test.each([
  ["codes with a leading zero", ["02134", "94111"]],
  ["a few names with a suffix", ["4K", "8K"]],
  ["region codes with NA", ["EU", "NA", "AS"]],
])("%s are categories", (_, categories) => {
  const { schema } = prepareRecords((i) => categories[i % categories.length]);
  expect(schema.features).toMatchObject([{ type: "category", categories }]);
});

test("amounts in several currencies are reported", () => {
  expect(listCodes(prepareRecords((i) => `${i % 2 ? "USD" : "EUR"} ${i % 8}.5`))).toContain("mixed-currencies");
});

test("NA is a class among region codes, unless na names it", async () => {
  const records = INDICES.map((i) => ({ x: i % 4, y: ["EU", "NA", "AS", "SA"][i % 4] }));
  expect((await trainAndReload(records)).evaluate(records)).toMatchObject({ rows: 40, score: 1 });
  expect(prepareDataset(records, { target: "y", na: "NA" }).trainingSet.targets).toHaveLength(30);
  const answers = records.map(({ x }) => ({ x, y: ["yes", "NA", "no", "no"][x] }));
  expect(prepareDataset(answers, { target: "y" }).trainingSet.targets).toHaveLength(30);
  expect(prepareDataset(answers, { target: "y", na: [] }).trainingSet.targets).toHaveLength(40);
});

test("a date gives its weekday, month and time of day if the dates repeat those periods", () => {
  const records = Array.from({ length: 60 }, (_, i) => ({
    x: new Date(Date.UTC(2024, 0, 1 + 10 * i, i % 24, 30)),
    y: i % 2,
  }));
  expect(prepareDataset(records, { target: "y" }).trainingSet.rows[4].slice(1)).toEqual(["Sat", "Feb", 4.5]);
  expect(prepareDataset(records.slice(0, 30), { target: "y" }).schema.features.map(({ name }) => name)).toEqual([
    "x",
    "x (weekday)",
    "x (time of day)",
  ]);
});

test("a saved model parses vectors and times as training did", async () => {
  const model = await trainAndReload(createRecords((i) => Float32Array.of(i / 2, i % 3)));
  expect(predictLabels(model, [{ x: [1, 2] }, { x: "[18, 0]" }])).toEqual(["low", "high"]);
  expect(() => model.predict([{ x: [1, 2, 3] }])).toThrow(
    expect.objectContaining({ code: "dimension-mismatch", row: 0 }),
  );
  const timeModel = await trainAndReload(createRecords((i) => `${i >> 1}:00`));
  expect(predictLabels(timeModel, [{ x: "3:00 AM" }, { x: "3:00 PM" }])).toEqual(["low", "high"]);
});

test("a saved model applies the date order of training, unless the new cells show another", async () => {
  const model = await trainAndReload(createRecords((i) => `${(i % 20) + 1}/${i < 20 ? "02" : "11"}/2024`));
  expect(predictLabels(model, [{ x: "11/02/2024" }])).toEqual(["low"]);
  expect(predictLabels(model, [{ x: "11/02/2024" }, { x: "02/14/2024" }])).toEqual(["high", "low"]);
});

test("a saved model applies the decimal mark and the missing markers of training", async () => {
  const table = readCsv(`x;y\n${INDICES.map((i) => `${i},5;${i < 20 ? "low" : "high"}`).join("\n")}`);
  const model = await trainAndReload(table, { na: "-999" });
  const newTable = readCsv("x;note\n1,250;a\n-999;b\n#REF!;c");
  const [number, marker, error] = model.predict(newTable);
  expect([number.prediction, number.warnings, marker.warnings]).toEqual(["low", [], []]);
  expect(error.warnings).toMatchObject([{ code: "spreadsheet-errors", column: "x", line: 4 }]);
});
