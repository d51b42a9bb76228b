// JSON Lines as a table, so that its columns are typed by the same rules as those of a CSV file.
import { checkOptions } from "@knnkit/core";
import { createRangeError, formatValue } from "@knnkit/core/internal";
import type { Bytes } from "../bytes";
import type { TableCell } from "./cells";
import { type Chunks, checkRecordLength, parseChunks, parseFile } from "./chunks";
import { createLineError } from "./errors";
import type { CsvOptions } from "./read";
import type { Table, TableParser } from "./table";

/** The options of `readJsonLines`. */
export type JsonLinesOptions = Pick<CsvOptions, "encoding">;

/** Parses JSON in which NaN, as Python's `json` module writes a missing number, stands for null. */
export function parseJson(text: string, reviver?: (key: string, value: unknown) => unknown): unknown {
  const replaceToken = (token: string): string => (token === "NaN" ? "null" : token);
  return JSON.parse(text.includes("NaN") ? text.replace(/"[^"\\]*(?:\\.[^"\\]*)*"|NaN/g, replaceToken) : text, reviver);
}

function parseRecord(text: string, line: number): object {
  let record: unknown;
  try {
    record = parseJson(text);
  } catch (cause) {
    throw createLineError("invalid-json", line, `must hold one JSON object (${(cause as Error).message})`, { cause });
  }
  if (typeof record === "object" && record !== null && !Array.isArray(record)) return record;
  throw createLineError("invalid-json", line, `must hold one JSON object; got ${formatValue(record)}`);
}

function toCell(value: unknown, lineText: string, line: number): TableCell {
  if (typeof value === "string") return value.trim();
  if (typeof value === "object") return value === null ? "" : JSON.stringify(value);
  // Such a number is an identifier, which rounding would turn into another.
  if (Number.isInteger(value) && !Number.isSafeInteger(value) && /:\s*-?\d{16,}\s*[,}]/.test(lineText))
    throw createLineError("unsafe-integer", line, "holds an integer that float64 cannot represent; put it in quotes");
  return value as number | boolean;
}

class JsonLinesParser implements TableParser<TableCell> {
  /** The text of the unterminated line. */
  private pendingText = "";
  private line = 1;
  private readonly columnIndices = new Map<string, number>();
  private columns: string[] | undefined;

  constructor(owner: string, options: JsonLinesOptions) {
    checkOptions(owner, options, ["encoding"]);
  }

  push(text: string, isLast: boolean): Table<TableCell> | undefined {
    const lineTexts = (this.pendingText + text).split("\n");
    this.pendingText = isLast ? "" : checkRecordLength(lineTexts.pop() as string, this.line + lineTexts.length);
    const [sparseRows, lines]: [TableCell[][], number[]] = [[], []];
    for (const lineText of lineTexts) {
      const line = this.line++;
      if (lineText.trim() === "") continue;
      const cells: TableCell[] = [];
      for (const [key, value] of Object.entries(parseRecord(lineText, line)))
        cells[this.columnIndices.get(key) ?? this.addColumn(key, line)] = toCell(value, lineText, line);
      sparseRows.push(cells);
      lines.push(line);
    }
    if (this.columnIndices.size === 0 && isLast) throw createRangeError("empty-input", "the file is empty");
    if (lines.length === 0 && !isLast) return undefined;
    this.columns ??= [...this.columnIndices.keys()];
    const { columns } = this;
    const rows = sparseRows.map((cells) => columns.map((_, index) => cells[index] ?? ""));
    return { columns, rows, lines, delimiter: ",", decimal: ".", isTyped: true };
  }

  private addColumn(key: string, line: number): number {
    if (this.columns) {
      const problem = `has the key ${formatValue(key)}, which the first rows lack; add it to line 1 with the value null`;
      throw createLineError("unknown-column", line, problem, { column: key });
    }
    return this.columnIndices.set(key, this.columnIndices.size).size - 1;
  }
}

/** Reads a file with one JSON object on each line. The keys are the columns, and an absent key is an empty cell. */
export function readJsonLines(input: string | Bytes, options: JsonLinesOptions = {}): Table<TableCell> {
  return parseFile(new JsonLinesParser("readJsonLines", options), input, options.encoding);
}

/** Reads a file of any length as `readJsonLines` does, in batches of rows. The first megabyte defines the columns. */
export function streamJsonLines(chunks: Chunks, options: JsonLinesOptions = {}): AsyncGenerator<Table<TableCell>> {
  return parseChunks(new JsonLinesParser("streamJsonLines", options), chunks, options.encoding);
}
