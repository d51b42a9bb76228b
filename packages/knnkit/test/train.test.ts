// The command's own work: flags, files and formatting. packages/tabular tests the models.
import { readCsv } from "@knnkit/datasets";
import { TableModel, trainTableModel } from "@knnkit/tabular";
import { expect, test } from "vitest";
import {
  expectCommandError,
  formatCsv,
  readBytes,
  readText,
  runCommand,
  runJsonCommand,
  writeFile,
} from "./run-command";

const createRows = (count, createRow) => Array.from({ length: count }, (_, row) => createRow(row));
const SMALL_CSV = formatCsv([["v", "y"], ...createRows(12, (row) => [row * 1.5, row % 2 ? "a" : "b"])]);
writeFile("small.csv", SMALL_CSV);
writeFile("typo.csv", SMALL_CSV.replace("4.5", "4.5o"));
writeFile("latin.csv", Buffer.from(SMALL_CSV.replaceAll("a", "é"), "latin1"));
writeFile("years.csv", "2020,2021\n5,3\n");

test("without arguments, it prints the accuracy, confusion matrix and time for the penguins", () => {
  const { stdout, status } = runCommand("");
  expect(status).toBe(0);
  const counts = ["Adelie", "Chinstrap", "Gentoo"].map((name) =>
    stdout
      .match(new RegExp(`^│ ${name} .*`, "m"))[0]
      .split("│")
      .slice(2, 5)
      .map(Number),
  );
  expect(counts.map(([a, b, c]) => a + b + c)).toEqual([152, 68, 124]);
  const accuracy = (counts[0][0] + counts[1][1] + counts[2][2]) / 344;
  expect(accuracy).toBeGreaterThanOrEqual(0.98);
  expect(stdout).toContain(`accuracy ${accuracy.toFixed(4)} ±`);
  expect(stdout).toContain(`baseline accuracy ${(152 / 344).toFixed(4)}`);
  expect(stdout).toMatch(/time [\d.]+ s/);
});

test("--json and --out give the summary and the model of trainTableModel()", async () => {
  const summary = runJsonCommand("train small.csv -t y --impute mean --no-column-weights --seed 3 --out small.knn");
  const table = readCsv(SMALL_CSV);
  const expected = await trainTableModel(table, { target: "y", impute: "mean", columnWeights: false, seed: 3 });
  expect(summary).toEqual(expected.summary);
  expect(TableModel.fromBytes(readBytes("small.knn")).predict(table)).toEqual(expected.predict(table));
});

test("warnings name flags, and the report escapes the table's text", () => {
  const table = formatCsv([
    ["<b>v", "y"],
    ...createRows(30, (row) => [(row % 2) + row / 100, row % 2 ? "<script>" : "b"]),
  ]);
  expect(runJsonCommand("train -t y -k 1 --report report.html", table).warnings).toEqual([
    expect.stringContaining("--ignore"),
  ]);
  expect(readText("report.html")).toContain("&lt;script&gt;");
  expect(readText("report.html")).not.toMatch(/<script|<b>v/);
});

test.each([
  ["train small.csv", /--target: one of "v", "y"/],
  ["train absent.csv -t y", /absent.csv: no such file/],
  ["train typo.csv -t y", /typo.csv: line 5, column "v": "4.5o".*--category/],
  ["train latin.csv -t y", /--encoding/],
  ["train years.csv -t 1", /--header or --no-header/],
  ["train small.csv -t y -k 500", /: -k .*500/],
  ["train small.csv -t y --out ./small.csv", /is an input/],
  ["train small.csv -t y --out a --report a", /two outputs/],
  ["train small.csv -t y --out absent/a", /absent: no such file/],
  ["fashion --folder .", /train-images-idx3-ubyte/],
])("`%s` fails with one line", (commandLine, pattern) => {
  expectCommandError(runCommand(commandLine), pattern);
  expect(readText("small.csv")).toBe(SMALL_CSV);
});

test("predict adds the probabilities or the interval that the model gives in code", () => {
  const table = readCsv(SMALL_CSV);
  const readAddedColumns = (commandLine) => {
    const { columns, rows } = readCsv(runCommand(commandLine).stdout);
    return [columns.slice(-2), rows.map((cells) => cells.slice(-2).map(Number))];
  };
  expect(runJsonCommand("train small.csv -t y -k 3 --out classes.knn")).toMatchObject({
    logLoss: expect.any(Number),
    auc: expect.any(Number),
  });
  const classResults = TableModel.fromBytes(readBytes("classes.knn")).predict(table);
  expect(readAddedColumns("predict classes.knn small.csv --probabilities")).toEqual([
    ["probability_a", "probability_b"],
    classResults.map(({ probabilities }) => probabilities.map(({ probability }) => expect.closeTo(probability, 7))),
  ]);
  expect(
    runJsonCommand("train small.csv -t v --task regression --validation time --out numbers.knn").validation.method,
  ).toBe("time");
  const numberResults = TableModel.fromBytes(readBytes("numbers.knn")).predict(table, { interval: 0.8 });
  expect(readAddedColumns("predict numbers.knn small.csv --interval 0.8")).toEqual([
    ["lower", "upper"],
    numberResults.map(({ lower, upper }) => [lower, upper]),
  ]);
  expectCommandError(runCommand("predict numbers.knn small.csv --probabilities"), /--probabilities/);
  expectCommandError(runCommand("predict numbers.knn small.csv --interval 90%"), /--interval/);
});
