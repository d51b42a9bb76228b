import {
  isDateColumn,
  parseDateColumn,
  parseNumberColumn,
  readCsv,
  readJsonLines,
  streamCsv,
  streamJsonLines,
  textColumn,
  writeCsv,
} from "@knnkit/datasets/csv";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { expectError } from "./expect-error";

function* splitIntoChunks(text, size) {
  const bytes = Buffer.from(text);
  for (let offset = 0; offset < bytes.length; offset += size) yield bytes.subarray(offset, offset + size);
}

async function collectBatches(stream) {
  const tables = [];
  for await (const table of stream) tables.push(table);
  return tables;
}

const ROW_COUNT = 20_000;
const PADDING = "é".repeat(60);

test.each([1013, 65_536])("streamCsv() gives every row and line from chunks of %i bytes", async (size) => {
  const body = Array.from({ length: ROW_COUNT }, (_, row) => `${row};"${PADDING}\r\n""x"""\r\n`);
  const tables = await collectBatches(streamCsv(splitIntoChunks(`\uFEFFTitle\r\nn;note\r\n${body.join("")}`, size)));
  expect(tables.length).toBeGreaterThan(2);
  const actual = tables.flatMap(({ rows, lines }) => rows.map((cells, row) => `${lines[row]} ${cells}`));
  expect(actual.join()).toBe(body.map((_, row) => `${3 + 2 * row} ${row},${PADDING}\n"x"`).join());
});

test("a later batch keeps the decimal mark and the date order of the first", async () => {
  const text = `n;day;note\n1,5;13/01/2024;x\n${`1.250;02/01/1970;${PADDING}\n`.repeat(ROW_COUNT)}`;
  const tables = await collectBatches(streamCsv(splitIntoChunks(text, 65_536)));
  expect(tables.map((table) => [parseNumberColumn(table, 0).at(-1), parseDateColumn(table, 1).at(-1)]).at(-1)).toEqual([
    1250, 1,
  ]);
});

test("JSON Lines become a table, whole or streamed", async () => {
  const text = '{"a":1.5,"b":"x"}\r\n\n{"b":null,"c":true}';
  const rows = [
    [1.5, "x", ""],
    ["", "", true],
  ];
  expect(readJsonLines(text)).toMatchObject({ columns: ["a", "b", "c"], rows, lines: [1, 3] });
  expect(await collectBatches(streamJsonLines(splitIntoChunks(text, 3)))).toEqual([readJsonLines(text)]);
  expectError(() => readJsonLines('{"a":1}\n[2]'), { code: "invalid-json", line: 2 });
  expectError(() => readJsonLines('{"id":12345678901234567891}'), { code: "unsafe-integer", line: 1 });
});

test("parseNumberColumn() agrees with Number()", () => {
  const cell = fc.stringMatching(/^-?\d{1,10}(\.\d{1,10})?$/);
  const property = fc.property(fc.array(cell, { minLength: 1 }), (cells) => {
    expect([...parseNumberColumn(readCsv(`x\n${cells.join("\n")}`), 0)]).toEqual(cells.map(Number));
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test("parseNumberColumn() parses spreadsheet formats", () => {
  const table = readCsv('x\n"$1,200.50"\n-€3\n(4.5)\n6-\n12.5%');
  expect([...parseNumberColumn(table, 0)]).toEqual([1200.5, -3, -4.5, -6, 0.125]);
});

test("textColumn() composes accents", () => {
  expect(textColumn(readCsv("x\nRe\u0302ve"), 0)).toEqual(["R\u00eave"]);
});

test.each(["-,-", "(none),[mm]"])("the row of units %s is skipped", (units) => {
  expect(readCsv(`name,length\n${units}\nAda,1`).rows).toEqual([["Ada", "1"]]);
});

test.each([
  ["2024-03-15", 0],
  ["2024/3/15", 0],
  ["15.03.2024", 0],
  ["3/15/24", 0],
  ["15-Mar-24", 0],
  ["March 15, 2024", 0],
  ["2024-03-15T08:00:00+02:00", 0.25],
  ["3/15/2024 6:00 PM", 0.75],
  ["2024-03-15 12:00:00 UTC", 0.5],
])("%s is a date", (cell, dayFraction) => {
  const table = readCsv(`day,n\n"${cell}",1`);
  expect(isDateColumn(table, 0)).toBe(true);
  expect(parseDateColumn(table, 0)[0]).toBe(Date.UTC(2024, 2, 15) / 86_400_000 + dayFraction);
});

test("parseDateColumn() reports the line of an ambiguous or invalid date", () => {
  const table = readCsv("day\n01/02/1970");
  expectError(() => parseDateColumn(table, 0), { code: "ambiguous-date-order", line: 2, parameter: "dateOrder" });
  expect([
    parseDateColumn(table, 0, { dateOrder: "dmy" })[0],
    parseDateColumn(table, 0, { dateOrder: "mdy" })[0],
  ]).toEqual([31, 1]);
  expectError(() => parseDateColumn(readCsv("day\n2024-02-29\n2023-02-29"), 0), { code: "invalid-date", line: 3 });
});

test("writeCsv() quotes, and escapes formulas but not numbers", () => {
  expect(writeCsv([["a,b", 'c"', "-1.5", -2, "-", "=A1", "-1+A1", "@x"]])).toBe(
    `"a,b","c""",-1.5,-2,-,"'=A1","'-1+A1","'@x"\n`,
  );
});
