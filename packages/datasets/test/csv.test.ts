import {
  findColumn,
  findNumericColumns,
  parseNumberColumn,
  readCsv,
  tableToMatrix,
  textColumn,
} from "@knnkit/datasets/csv";
import { expect, test } from "vitest";
import { expectError } from "./expect-error";

const CLEAN_CSV = "name,mass,length\nAda,3750,39.1\nBo,NA,-0.5\nCy,1200.25,\n";

const VARIANTS = {
  "a clean file": CLEAN_CSV,
  "a byte-order mark": `\uFEFF${CLEAN_CSV}`,
  CRLF: CLEAN_CSV.replaceAll("\n", "\r\n"),
  "mixed line ends": CLEAN_CSV.replace("\n", "\r\n"),
  tabs: CLEAN_CSV.replaceAll(",", "\t"),
  "semicolons and decimal commas": CLEAN_CSV.replaceAll(",", ";").replaceAll(".", ","),
  "grouped thousands": "name;mass;length\nAda;3.750;39,1\nBo;n/a;−0,5\nCy;1.200,25;-\n",
  "quotes and stray spaces": ' name ,"mass",length\n"Ada","3,750", 39.1\nBo , #N/A,-.5\nCy,"1,200.25",""',
  "empty rows": `\n${CLEAN_CSV.replace("Bo", ",,\n\nBo")},,\n`,
  "a title": `Birds; counted in May\n\n${CLEAN_CSV}`,
  "a padded title": `Birds,,\n,,\n${CLEAN_CSV}`,
  "padding columns": CLEAN_CSV.replaceAll("\n", ",,,,\n"),
  "another letter case": CLEAN_CSV.replace("name,mass", "NAME,Mass"),
};

test.each(Object.entries(VARIANTS))("readCsv() gives the same table for %s", (_, text) => {
  const table = readCsv(Buffer.from(text));
  expect(textColumn(table, "name")).toEqual(["Ada", "Bo", "Cy"]);
  expect(findColumn(table, "mass")).toBe(1);
  expect(tableToMatrix(table)).toEqual({
    data: Float64Array.of(3750, 39.1, NaN, -0.5, 1200.25, NaN),
    rows: 3,
    cols: 2,
  });
});

test("parseNumberColumn() reports the line of a typo, counting blank rows and quoted line breaks", () => {
  const table = readCsv('note,x\n"two\nlines",1\n\nb,2\nc,3o\nd,4');
  expect(findNumericColumns(table)).toEqual([1]);
  expectError(() => parseNumberColumn(table, "x"), { code: "invalid-number", line: 6, column: "x" });
});

test("parseNumberColumn() on an ambiguous decimal mark requires the decimal option", () => {
  const text = "a;b\n1.234;5\n2.500;6";
  expectError(() => parseNumberColumn(readCsv(text), "a"), {
    code: "ambiguous-decimal-mark",
    line: 2,
    parameter: "decimal",
  });
  expect([...parseNumberColumn(readCsv(text, { decimal: "," }), "a")]).toEqual([1234, 2500]);
  expect([...parseNumberColumn(readCsv(text, { decimal: "." }), "a")]).toEqual([1.234, 2.5]);
});

test("readCsv() keeps the first row of a file without a header", () => {
  expect(readCsv("5.1,3.5,a\n4.9,3,b").rows).toHaveLength(2);
  expect(readCsv("5.1,,,\n4.9,3,1,2\n1,2,3,4").rows).toHaveLength(3);
  expect(readCsv("land,2020,2021\nx,1,2", { header: true }).columns).toEqual(["land", "2020", "2021"]);
  expect(readCsv(",x\n0,7\n1,8").columns).toEqual(["column 1", "x"]);
});

test("readCsv() requires the encoding option for text that is not UTF-8", () => {
  const bytes = Buffer.from("name,x\ncaf\xe9 \x80,1", "latin1");
  expectError(() => readCsv(bytes), { code: "invalid-encoding", parameter: "encoding" });
  expect(readCsv(bytes, { encoding: "windows-1252" }).rows[0][0]).toBe("café €");
});

test.each([
  ["", { code: "empty-input" }],
  ["a,b\n1,2\n3\n4,5", { code: "length-mismatch", line: 3 }],
  ["a,b\n1,2\n3,4,5\n6,7", { code: "length-mismatch", line: 3 }],
  ['a,b\n1,"2\n3,4', { code: "invalid-quote", line: 2 }],
  ["0,1,2\n5,3,9", { code: "ambiguous-header", line: 1, parameter: "header" }],
  ["mass\n1,5\n2,5\n3,5", { code: "header-mismatch", line: 2 }],
  ["a,b\nx,1\ny,2\nTotal,3", { code: "totals-row", line: 4 }],
])("readCsv() rejects %j", (text, fields) => {
  expectError(() => readCsv(text), fields);
});

test("findColumn() rejects an unknown or repeated name", () => {
  const table = readCsv("a,a,b\n4,2,3");
  expectError(() => findColumn(table, "c"), { code: "unknown-column", column: "c" });
  expectError(() => findColumn(table, "a"), { code: "duplicate-column", column: "a" });
});
