// The command's own work: flags, streams and formatting. packages/tabular tests the models.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { readCsv } from "@knnkit/datasets";
import { trainTableModel } from "@knnkit/tabular";
import { expect, test, vi } from "vitest";
import { FRUIT_OPTIONS, FRUIT_RECORDS } from "../../tabular/test/records";
import {
  COMMAND_PATH,
  directory,
  expectCommandError,
  formatCsv,
  readText,
  runCommand,
  runJsonCommand,
  writeFile,
} from "./run-command";

const trainingTable = readCsv(formatCsv([Object.keys(FRUIT_RECORDS[0]), ...FRUIT_RECORDS.map(Object.values)]));
writeFile("fruit.knn", (await trainTableModel(trainingTable, FRUIT_OPTIONS)).toBytes());

const HEADER = "grams,skin,picked\n";
const getAddedCells = (text) => readCsv(text, { header: true }).rows.map((cells) => cells.slice(3));
const listTemporaryFiles = () => readdirSync(directory).filter((name) => name.endsWith(".part"));

test.each([
  ["CSV with semicolons and a title", "\uFEFFFruit\r\n\r\ngrams;skin;picked\r\n165,0;smooth;2024/09/04\r\n", ","],
  ["JSON Lines", '{"grams":165,"skin":"smooth","picked":"2024-09-04T00:00:00Z"}\n', "."],
])("predict --neighbors adds the prediction, its share and the neighbors to %s", (_, input, mark) => {
  const { stdout, stderr } = runCommand("predict fruit.knn --neighbors", input);
  const share = (1 / 30 + 1 / 42) / (1 / 30 + 1 / 40 + 1 / 42);
  expect(getAddedCells(stdout)).toEqual([
    ["apple", share.toFixed(4).replace(".", mark), "5", "apple", "30", "6", "orange", "40", "4", "apple", "42"],
  ]);
  expect(stderr).toBe("");
});

test("predict escapes formulas, keeps a column named prediction, and warns on standard error", () => {
  const { stdout, stderr } = runCommand("predict fruit.knn", "grams,skin,picked,prediction\n100,=1+1,,-2.5\n");
  expect(stdout).toBe(`grams,skin,picked,prediction,prediction_2,share\n100,"'=1+1",,-2.5,apple,1\n`);
  expect(stderr).toMatch(/^warning: .*"skin".*line 2: "=1\+1"/);
});

const MANY_ROWS = Array.from({ length: 60_000 }, (_, row) => [row % 3 ? 101 : 230, "smooth", "2024-09-02", row]);
const LONG_CSV = formatCsv([["grams", "skin", "picked", "row"], ...MANY_ROWS]);

test("predict writes every row of a long table in order", () => {
  expect(runCommand("predict fruit.knn -o long.csv", LONG_CSV).status).toBe(0);
  const expectedRows = MANY_ROWS.map((cells, row) => [...cells, row % 3 ? "apple" : "orange", 1]);
  expect(readText("long.csv")).toBe(formatCsv([["grams,skin,picked,row,prediction,share"], ...expectedRows]));
});

test("an error in the last batch leaves the output file unchanged", () => {
  writeFile("out.csv", "old");
  expectCommandError(
    runCommand("predict fruit.knn -o out.csv", `${LONG_CSV}1o0,smooth,,0\n`),
    /line 60002, column "grams"/,
  );
  expect([readText("out.csv"), listTemporaryFiles()]).toEqual(["old", []]);
});

test.skipIf(process.platform === "win32")("an interrupt leaves no temporary file", async () => {
  const child = spawn(process.execPath, [COMMAND_PATH, "predict", "fruit.knn", "-o", "never.csv"], { cwd: directory });
  await vi.waitFor(() => expect(listTemporaryFiles()).toHaveLength(1), 60_000);
  child.kill("SIGINT");
  await once(child, "exit");
  expect(readdirSync(directory).filter((name) => name.includes("never"))).toEqual([]);
});

test("evaluate --json prints the score", () => {
  const input = "grams,skin,picked,fruit\n101,smooth,,apple\n103,smooth,,orange\n";
  expect(runJsonCommand("evaluate fruit.knn", input)).toMatchObject({
    rows: 2,
    score: 0.5,
    baseline: 0.5,
    warnings: [],
  });
});

writeFile("dates.csv", `${HEADER}100,smooth,02/09/2024\n`);

test.each([
  ["predict dates.csv fruit.knn", /dates.csv: .*not a model/],
  ["predict fruit.knn dates.csv", /dates.csv: line 2.*--date-order/],
  ["predict fruit.knn dates.csv --neighbors 4", /--neighbors .*4/],
  ["predict fruit.knn dates.csv -o fruit.knn", /is an input/],
])("`%s` fails with one line", (commandLine, pattern) => expectCommandError(runCommand(commandLine), pattern));
