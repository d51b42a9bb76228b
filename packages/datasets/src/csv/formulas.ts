// A spreadsheet evaluates a CSV cell that starts with an operator, so the writer prefixes an apostrophe and the reader
// removes it. Text that already has such a prefix gets another, which makes the two inverse.

/** Matches a cell that starts with an operator, after any apostrophes, unless it is a number or only dashes. */
export const FORMULA_PATTERN: RegExp = /^'*(?![-+][$€£¥]?[\d.,][\d.,' ]*(?:[eE][-+]?\d+)?%?$|-+$)[=+\-@\t\r]/;

/** Removes the apostrophe that `writeCsv` puts before a formula. */
export function unescapeFormula(cell: string): string {
  return cell.startsWith("'") && FORMULA_PATTERN.test(cell) ? cell.slice(1) : cell;
}
