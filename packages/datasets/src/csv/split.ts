// Splits CSV text into records. Cells that are bare, or quoted on one line with no quote inside, are sliced and trimmed
// in one pass. Text with any other quoting, or with a delimiter of several characters, goes to Papa Parse.
import loadPapaParse from "../lazy/papaparse";
import type { CellInterner } from "./cell-interner";
import type { TableCell } from "./cells";
import { unescapeFormula } from "./formulas";

/** A record that is not blank, with its cells trimmed. */
export interface SourceRecord<CellType extends TableCell = string> {
  readonly cells: CellType[];
  readonly line: number;
}

/** The complete records of a text. */
export interface SplitResult {
  readonly records: SourceRecord[];
  /** The text of the unterminated record. */
  readonly pendingText: string;
  /** The line on which `pendingText` starts or, with a `quoteError`, the line of that error. */
  readonly line: number;
  readonly quoteError?: string;
}

const [NEWLINE_CODE, SPACE_CODE, QUOTE_CODE, APOSTROPHE_CODE, TILDE_CODE] = [10, 32, 34, 39, 126];

function cleanCell(cell: string): string {
  return unescapeFormula(cell.trim());
}

/** Returns undefined if the text needs the full parser. Unless `isLast`, the text after the last newline is pending. */
function splitSimpleRecords(
  text: string,
  delimiter: string,
  line: number,
  isLast: boolean,
  interner?: CellInterner,
): SplitResult | undefined {
  const delimiterCode = delimiter.charCodeAt(0);
  const records: SourceRecord[] = [];
  let [start, cellCount] = [0, 0];
  for (; start < text.length; line++) {
    let lineEnd = text.indexOf("\n", start);
    if (lineEnd < 0 && !isLast) break;
    if (lineEnd < 0) lineEnd = text.length;
    const cells = new Array<string>(cellCount);
    let hasValue = false;
    for (cellCount = 0; start <= lineEnd; ) {
      let first = start < lineEnd ? text.charCodeAt(start) : NEWLINE_CODE;
      let end = start;
      let next: number;
      if (first === QUOTE_CODE) {
        end = text.indexOf('"', ++start);
        if (end < 0 || end >= lineEnd || (end + 1 < lineEnd && text.charCodeAt(end + 1) !== delimiterCode))
          return undefined;
        first = text.charCodeAt(start);
        next = end + 2;
      } else {
        while (end < lineEnd && text.charCodeAt(end) !== delimiterCode) end++;
        next = end + 1;
      }
      let cell = interner ? interner.sliceCell(text, start, end) : text.slice(start, end);
      if (end > start) {
        const last = text.charCodeAt(end - 1);
        if (first <= APOSTROPHE_CODE || first > TILDE_CODE || last <= SPACE_CODE || last > TILDE_CODE) {
          cell = cleanCell(cell);
          if (cell.startsWith('"')) return undefined;
          hasValue ||= cell !== "";
        } else hasValue = true;
      }
      cells[cellCount++] = cell;
      start = next;
    }
    if (cells.length > cellCount) cells.length = cellCount;
    if (hasValue) records.push({ cells, line });
  }
  return { records, pendingText: text.slice(start), line };
}

/** Removes the spaces before a quoted cell, as in `1, "red"`, which Papa Parse would read as a bare cell. */
function removeSpacesBeforeQuotes(text: string, delimiter: string, isLast: boolean): string {
  if (!text.includes(' "') || delimiter.includes(" ")) return text;
  const boundary = `${delimiter.replace(/[^\w]/g, "\\$&")}|\\n`;
  const opened = '"[^"]*(?:""[^"]*)*';
  const closed = `"(?= *(?:${boundary}|$))${isLast ? "" : "|$"}`;
  return text.replace(new RegExp(`(?<=^|${boundary})(?:(${opened}(?:"|$))| +(${opened}(?:${closed})))`, "g"), "$1$2");
}

function splitQuotedRecords(rawText: string, delimiter: string, line: number, isLast: boolean): SplitResult {
  const text = removeSpacesBeforeQuotes(rawText, delimiter, isLast);
  // `fastMode` splits with `String.split`, which is slower for short cells.
  const parser = new (loadPapaParse().Parser)({ delimiter, newline: "\n", fastMode: false });
  const { data, errors, meta } = parser.parse(text, 0, !isLast);
  const records: SourceRecord[] = [];
  for (let row = 0; row < data.length; row++) {
    if (row === errors[0]?.row) return { records, pendingText: "", line, quoteError: errors[0].message };
    const cells: string[] = data[row];
    const record = { cells, line: line++ };
    for (let i = 0; i < cells.length; i++) {
      if (cells[i].includes("\n")) line += cells[i].split("\n").length - 1;
      cells[i] = cleanCell(cells[i]);
    }
    if (cells.some(Boolean)) records.push(record);
  }
  return { records, pendingText: isLast ? "" : text.slice(meta.cursor), line };
}

/** Splits `text`, which starts on `line`, into records. Unless `isLast`, its last record may be unterminated. */
export function splitRecords(
  text: string,
  delimiter: string,
  line: number,
  isLast: boolean,
  interner?: CellInterner,
): SplitResult {
  const result = delimiter.length === 1 ? splitSimpleRecords(text, delimiter, line, isLast, interner) : undefined;
  return result ?? splitQuotedRecords(text, delimiter, line, isLast);
}

/** Leaves one space between the cells of a table that is aligned with spaces, and none around its lines. */
export function collapseSpaces(text: string): string {
  return text.replace(/("[^"]*(?:"|$))|(?<=^|[\n ]) +| +(?=\n)/g, "$1");
}
