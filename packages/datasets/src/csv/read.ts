// The CSV reader: splits text by the inferred delimiter, and builds tables of the records.
import { checkBoolean, checkChoice, checkOptions } from "@knnkit/core";
import { createValueError } from "@knnkit/core/internal";
import type { Bytes } from "../bytes";
import { CellInterner } from "./cell-interner";
import { DECIMAL_MARKS, type DecimalMark } from "./cells";
import { type Chunks, checkRecordLength, parseChunks, parseFile } from "./chunks";
import { findDelimiter } from "./delimiter";
import { createLineError } from "./errors";
import { collapseSpaces, splitRecords } from "./split";
import type { Table, TableParser } from "./table";
import { TableBuilder } from "./table-builder";

/** The options of `readCsv`. All but `encoding` are inferred from the file by default. */
export interface CsvOptions {
  /** The text between cells. */
  readonly delimiter?: string;
  /** The decimal mark of the numbers. */
  readonly decimal?: DecimalMark;
  /** Whether the table starts with column names. */
  readonly header?: boolean;
  /** The encoding of bytes, as `TextDecoder` names it. Default: UTF-16 after its byte-order mark, or else UTF-8. */
  readonly encoding?: string;
}

/** The names of the options in `CsvOptions`. */
export const CSV_OPTION_NAMES = ["delimiter", "decimal", "header", "encoding"] as const;

/** Validates the values of the options in `CsvOptions`. */
export function checkCsvOptions({ delimiter, decimal, header }: CsvOptions): void {
  if (decimal !== undefined) checkChoice("decimal", decimal, DECIMAL_MARKS);
  if (header !== undefined) checkBoolean("header", header);
  if (delimiter !== undefined && (typeof delimiter !== "string" || !/^[^"\r\n]+$/.test(delimiter)))
    throw createValueError("delimiter", "text without quotes or line breaks", delimiter);
}

/** A shorter text does not repay the allocation of an interner. */
const MIN_INTERNED_TEXT_LENGTH = 2 ** 16;

class CsvParser implements TableParser {
  /** The text of the unterminated record, which starts on `line`. */
  private pendingText = "";
  private line = 1;
  private interner: CellInterner | undefined;
  private builder: TableBuilder<string> | undefined;

  constructor(
    owner: string,
    private readonly options: CsvOptions,
  ) {
    checkOptions(owner, options, CSV_OPTION_NAMES);
    checkCsvOptions(options);
  }

  push(newText: string, isLast: boolean): Table | undefined {
    const { header, decimal } = this.options;
    let text = this.pendingText + newText;
    this.builder ??= new TableBuilder(this.options.delimiter ?? findDelimiter(text), {
      header,
      startsWithQuotedLines: /^".*\n"/.test(text),
    });
    const { delimiter } = this.builder;
    if (delimiter === " " && this.options.delimiter === undefined) text = collapseSpaces(isLast ? `${text}\n` : text);
    if (text.length >= MIN_INTERNED_TEXT_LENGTH) this.interner ??= new CellInterner();
    const { records, pendingText, line, quoteError } = splitRecords(text, delimiter, this.line, isLast, this.interner);
    if (quoteError) throw createLineError("invalid-quote", line, `has a misplaced quote (${quoteError})`);
    [this.pendingText, this.line] = [checkRecordLength(pendingText, line), line];
    const table = this.builder.addRecords(records, isLast);
    return table && { ...table, decimal };
  }
}

/** Reads a CSV or TSV file into a table. It skips blank rows, a title above the header and a row of units below it. */
export function readCsv(input: string | Bytes, options: CsvOptions = {}): Table {
  return parseFile(new CsvParser("readCsv", options), input, options.encoding);
}

/** Reads a file of any length as `readCsv` does, in batches of rows. The layout is inferred from the first megabyte. */
export function streamCsv(chunks: Chunks, options: CsvOptions = {}): AsyncGenerator<Table> {
  return parseChunks(new CsvParser("streamCsv", options), chunks, options.encoding);
}
