import { checkNoOptions } from "@knnkit/core/internal";
import loadPapaParse from "../lazy/papaparse";
import type { TableCell } from "./cells";
import { FORMULA_PATTERN } from "./formulas";

/** Like `writeCsv`, with each row ending in `newline`. */
export function formatCsvRows(rows: readonly (readonly TableCell[])[], delimiter: string, newline: string): string {
  if (rows.length === 0) return "";
  // Numbers need no quoting, unless the delimiter may occur in one.
  if (/^[,;|\t]$/.test(delimiter) && rows.every((cells) => cells.every((cell) => typeof cell === "number")))
    return rows.map((cells) => cells.join(delimiter) + newline).join("");
  return (
    loadPapaParse().unparse(rows as unknown[][], { delimiter, newline, escapeFormulae: FORMULA_PATTERN }) + newline
  );
}

/** Formats rows as CSV text, each ending in "\n". A cell that a spreadsheet would evaluate gets a leading apostrophe. */
export function writeCsv(rows: readonly (readonly TableCell[])[], delimiter = ",", ...extraArguments: never[]): string {
  checkNoOptions("writeCsv", typeof delimiter === "string" ? extraArguments : [delimiter]);
  return formatCsvRows(rows, delimiter, "\n");
}
