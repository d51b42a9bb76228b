import { gzipSync } from "node:zlib";
import { createRandom } from "@knnkit/core";
import { parseNumberColumn, readCsv, textColumn, vectorColumn, writeCsv } from "@knnkit/datasets/csv";
import { readTable, streamTable } from "@knnkit/datasets/files";
import { writeTable } from "@knnkit/datasets/internal";
import * as fc from "fast-check";
import { strFromU8, unzipSync, zipSync } from "fflate";
import { parquetWriteBuffer } from "hyparquet-writer";
import Papa from "papaparse";
import { expect, test } from "vitest";
import writeWorkbook from "write-excel-file/universal-single-thread";
import { expectError } from "./expect-error";

const COLUMNS = ["name", "mass", "day"];
const ROWS = [
  ["Zoë", 1.5, "2024-03-15"],
  ["+ve", "", "2024-03-16"],
];
const CSV = "name,mass,day\nZoë,1.5,2024-03-15\n+ve,,2024-03-16\n";
const RECORDS = ROWS.map(([name, mass, day]) => ({ name, mass: mass || null, day }));
const SHEET = [
  COLUMNS,
  ...RECORDS.map(({ name, mass, day }) => [name, mass, { value: new Date(day), format: "d/m/yy" }]),
];
const DIALECT = { delimiter: ",", decimal: ".", newline: "\n", hasByteOrderMark: false };

const createWorkbook = async (...sheets) =>
  new Uint8Array(await (await writeWorkbook(sheets.map(([sheet, data]) => ({ sheet, data }))).toBlob()).arrayBuffer());
const writeBytes = async (batch, format) =>
  Buffer.concat(
    (await Array.fromAsync(writeTable([{ dialect: DIALECT, ...batch }], format))).map((chunk) => Buffer.from(chunk)),
  );

function expectSampleTable(table) {
  expect([table.columns, textColumn(table, 0), [...parseNumberColumn(table, 1)], textColumn(table, 2)]).toEqual([
    COLUMNS,
    ["Zoë", "+ve"],
    [1.5, Number.NaN],
    ["2024-03-15", "2024-03-16"],
  ]);
}

test.each([
  ["a Blob of CSV", () => new Blob([CSV])],
  ["gzip", () => gzipSync(CSV)],
  ["gzip of several members", () => Buffer.concat([gzipSync(CSV.slice(0, 20)), gzipSync(CSV.slice(20))])],
  ["UTF-16LE", () => Buffer.from(`\uFEFF${CSV}`, "utf16le")],
  ["UTF-16BE", () => Buffer.from(`\uFEFF${CSV}`, "utf16le").swap16()],
  ["a JSON array", () => JSON.stringify(RECORDS, null, 2)],
  ["a JSON array in UTF-16", () => Buffer.from(`\uFEFF${JSON.stringify(RECORDS)}`, "utf16le")],
  ["a JSON array of rows", () => JSON.stringify([COLUMNS, ...ROWS])],
  ["a JSON array with Python's NaN", () => JSON.stringify(RECORDS).replace("null", "NaN")],
  ["JSON Lines with NaN", () => RECORDS.map((record) => JSON.stringify(record).replace("null", "NaN")).join("\n")],
  [
    "a workbook with a cover and a title",
    () => createWorkbook(["Cover", [["Survey"]]], ["Data", [["Birds"], [], ...SHEET]]),
  ],
  [
    "Parquet",
    () => {
      const getValues = (name) => RECORDS.map((record) => (name === "day" ? new Date(record.day) : record[name]));
      return parquetWriteBuffer({
        columnData: COLUMNS.map((name) => ({ name, data: getValues(name) })),
        rowGroupSize: 1,
      });
    },
  ],
])("readTable() reads %s", async (_, createInput) => expectSampleTable(await readTable(await createInput())));

test.each(["csv", "json", "jsonl", "xlsx", "parquet"])(
  "readTable() reads back what writeTable() writes as %s",
  async (format) => {
    expectSampleTable(await readTable(await writeBytes({ columns: COLUMNS, rows: ROWS }, format)));
  },
);

test("writeTable() writes numbers from CSV as numbers, and codes and formulas as text", async () => {
  const rows = [
    ["1.5", "02134", "=1+1"],
    ["NA", "94111", "x"],
  ];
  const batch = { columns: ["mass", "zip", "note"], rows, untypedColumnCount: 3 };
  expect(JSON.parse(await writeBytes(batch, "json"))).toEqual([
    { mass: 1.5, zip: "02134", note: "=1+1" },
    { mass: null, zip: "94111", note: "x" },
  ]);
  const workbook = await writeBytes(batch, "xlsx");
  expect(strFromU8(unzipSync(workbook)["xl/worksheets/sheet1.xml"])).not.toContain("<f>");
  expect((await readTable(workbook)).rows[0]).toEqual([1.5, "02134", "=1+1"]);
});

test("readTable() selects a sheet by name or number", async () => {
  const workbook = await createWorkbook(
    [
      "First",
      [
        ["a", "b"],
        [1, 2],
      ],
    ],
    ["Second", SHEET],
  );
  expect(await readTable(workbook)).toMatchObject({ rows: [[1, 2]], sheets: ["First", "Second"] });
  for (const sheet of ["second", 2]) expectSampleTable(await readTable(workbook, { sheet }));
  await expect(readTable(workbook, { sheet: "Third" })).rejects.toMatchObject({
    code: "unknown-sheet",
    parameter: "sheet",
  });
});

function createOversizedWorkbook() {
  const random = createRandom(1);
  const workbook = Buffer.from(
    zipSync({ "xl/workbook.xml": Uint8Array.from({ length: 2 ** 20 }, () => random.integer(256)) }),
  );
  // The uncompressed size of the entry, in the central directory.
  workbook.writeUInt32LE(2 ** 30, workbook.lastIndexOf("PK\x01\x02") + 24);
  return workbook;
}

test.each([
  ["gzip that expands 1,000 times", () => gzipSync("12,34\n".repeat(3_000_000)), "limit-exceeded"],
  ["a workbook of 1 GiB", createOversizedWorkbook, "limit-exceeded"],
  ["truncated gzip", () => gzipSync(CSV).subarray(0, -12), "invalid-format"],
  [
    "truncated Parquet",
    async () => (await writeBytes({ columns: COLUMNS, rows: ROWS }, "parquet")).subarray(0, -9),
    "invalid-format",
  ],
  ["a ZIP archive", () => zipSync({ "table.csv": Buffer.from(CSV) }), "unsupported-format"],
  ["an .xls workbook", () => Buffer.from("d0cf11e0a1b11ae1", "hex"), "unsupported-format"],
])("readTable() rejects %s", async (_, createInput, code) => {
  await expect(readTable(await createInput())).rejects.toMatchObject({ code });
});

test("readTable() and streamTable() reject an unknown option", async () => {
  for (const promise of [readTable(CSV, { typo: 1 }), streamTable([CSV], { typo: 1 }).next()])
    await expect(promise).rejects.toMatchObject({ code: "unknown-option", parameter: "typo" });
});

test("streamTable() yields rows before it has read a gzip file to its end", async () => {
  const member = gzipSync(Array.from({ length: 20_000 }, (_, row) => `${row},${Math.sin(row)}\n`).join(""));
  let memberCount = 0;
  function* generateChunks() {
    yield gzipSync("row,value\n");
    while (memberCount++ < 100) yield member;
  }
  for await (const { columns } of streamTable(generateChunks())) {
    expect([columns, memberCount < 10]).toEqual([["row", "value"], true]);
    break;
  }
  expect.assertions(1);
});

test.each([
  ['size, color\n1, "red"\n2, "Ash, North"\n', ["size", "color"], ["1|red", "2|Ash, North"]],
  ['"w","h"\n"1",1.5,20\n"7",2.5,30\n', ["column 1", "w", "h"], ["1|1.5|20", "7|2.5|30"]],
  ['"w" "h"\n"1" 1.5 "a b"\n"2" 2.5 "c"\n', ["column 1", "w", "h"], ["1|1.5|a b", "2|2.5|c"]],
  ["1.5e+00 -2.0e+01\n2.5e+00 3.0e+01\n", ["column 1", "column 2"], ["1.5e+00|-2.0e+01", "2.5e+00|3.0e+01"]],
  ["# w h\n  1.5   20 \n 12.5    3\n", ["w", "h"], ["1.5|20", "12.5|3"]],
  ["body mass\n12 kg\n14 kg\n", ["body mass"], ["12 kg", "14 kg"]],
  ["day\n4 Sep 2024\n5 Sep 2024\n", ["day"], ["4 Sep 2024", "5 Sep 2024"]],
])("readCsv() reads %j", (text, columns, rows) => {
  const table = readCsv(text);
  expect([table.columns, table.rows.map((cells) => cells.join("|"))]).toEqual([columns, rows]);
});

test("readCsv() reads back the cells that Papa Parse and writeCsv() write", () => {
  const cell = fc.string({ unit: fc.constantFrom(..."ab1é ,\"\n'+=") }).map((text) => text.trim());
  const property = fc.property(fc.array(fc.tuple(fc.constant("x"), cell, cell), { maxLength: 4 }), (rows) => {
    const read = (text) => readCsv(`a,b,c\n${text}`, { delimiter: ",", header: true }).rows;
    expect(read(writeCsv(rows))).toEqual(rows);
    const unescapedRows = rows.filter((cells) => !cells.some((text) => text.startsWith("'")));
    expect(read(Papa.unparse(unescapedRows, { newline: "\n" }))).toEqual(unescapedRows);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test("parseNumberColumn() parses currency codes, suffixes, accounting zeros and spreadsheet errors", () => {
  const cells = ["USD 8.5", "-8.5 EUR", "US$ 3", "$8.6K", "1.2M", "$2B", "$ -", "($1.5k)", "#DIV/0!"];
  expect([...parseNumberColumn(readCsv(`x\n${cells.join("\n")}`), 0)]).toEqual([
    8.5,
    -8.5,
    3,
    8600,
    1.2e6,
    2e9,
    0,
    -1500,
    Number.NaN,
  ]);
  for (const cell of ["12B", "12m", "ABC 12", "0x00000000000000ff"])
    expectError(() => parseNumberColumn(readCsv(`x\n1\n${cell}`), 0), { code: "invalid-number", line: 3 });
});

test("vectorColumn() parses JSON and NumPy lists, and reports one of another length", () => {
  const text = 'v,n\n"[1, 2.5]",1\n[ 3. -4e-1],2\n,3\n';
  expect(vectorColumn(readCsv(text), "v")).toEqual({
    data: Float64Array.of(1, 2.5, 3, -0.4, NaN, NaN),
    rows: 3,
    cols: 2,
  });
  expectError(() => vectorColumn(readCsv(`${text}[1],4`), "v"), { code: "dimension-mismatch", line: 5 });
});

test("readCsv() keeps apart the short cells of a long file, whether or not they repeat", () => {
  const random = createRandom(2);
  const createCell = (radix) =>
    Array.from({ length: 2 + random.integer(8) }, () => "aÿĀ0123456789"[random.integer(radix)]).join("");
  const rows = Array.from({ length: 30_000 }, (_, row) => [
    createCell(row < 10_000 ? 3 : 13),
    createCell(row < 10_000 ? 2 : 13),
  ]);
  expect(readCsv(`a,b\n${rows.join("\n")}`).rows.join("\n")).toBe(rows.join("\n"));
});

test("readTable() keeps the error values of a sheet, and rejects a sheet with a distant cell", async () => {
  const entries = unzipSync(await createWorkbook(["Data", SHEET]));
  const path = "xl/worksheets/sheet1.xml";
  const replaceCell = (xml) =>
    zipSync({ ...entries, [path]: Buffer.from(strFromU8(entries[path]).replace(/<c r="B2".*?<\/c>/, xml)) });
  expect((await readTable(replaceCell('<c r="B2" t="e"><v>#DIV/0!</v></c>'))).rows[0][1]).toBe("#DIV/0!");
  await expect(readTable(replaceCell('<c r="XFD1000000"><v>1</v></c>'))).rejects.toMatchObject({
    code: "limit-exceeded",
  });
});
