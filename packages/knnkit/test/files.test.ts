import { gunzipSync } from "node:zlib";
import { readCsv, readTable } from "@knnkit/datasets";
import { trainTableModel } from "@knnkit/tabular";
import { expect, test } from "vitest";
import { expectCommandError, readBytes, readText, runCommand, writeFile } from "./run-command";

const TRAINING_ROWS = Array.from({ length: 12 }, (_, i) => `${i},5;${i < 6 ? "+ve" : "-ve"}`);
const OPTIONS = { target: "y", k: 1, weights: "uniform", metric: "euclidean" };
writeFile("model.knn", (await trainTableModel(readCsv(`x;y\n${TRAINING_ROWS.join("\n")}`), OPTIONS)).toBytes());
writeFile("new.csv", "\uFEFFx;zip\r\n1,250;02134\r\n");

test("predict keeps the dialect of CSV, and its labels read back unchanged", async () => {
  runCommand("predict model.knn new.csv --out out.csv.gz");
  expect(gunzipSync(readBytes("out.csv.gz")).toString()).toMatch(
    /^\uFEFFx;zip;prediction;share\r\n1,250;02134;"'\+ve";[\d,]+\r\n$/,
  );
  expect((await readTable(readBytes("out.csv.gz"))).rows[0][2]).toBe("+ve");
});

test("predict writes a workbook, which it reads with --sheet", () => {
  runCommand("predict model.knn new.csv --out out.xlsx");
  runCommand("predict model.knn out.xlsx --sheet 1 --out out.json");
  expect(JSON.parse(readText("out.json"))).toMatchObject([
    { x: 1.25, zip: "02134", prediction: "+ve", prediction_2: "+ve" },
  ]);
});

test("predict refuses a format that it cannot write", () => {
  expectCommandError(runCommand("predict model.knn new.csv --out out.xls"), /--out.*\.xls/);
});

test("search uses a column of vectors as the points", () => {
  const input = '{"year":2020,"embedding":[0,0]}\n{"year":1990,"embedding":[3,4]}\n';
  expect(runCommand("search - -k 1", input).stdout).toBe("query,rank,id,distance\n0,1,1,5\n1,1,0,5\n");
});
