// Markers of a missing value that need more than the cell to interpret.
import { textColumn } from "@knnkit/datasets/csv";
import { getRowLocation, isSpreadsheetError } from "@knnkit/datasets/internal";
import type { Finding } from "../diagnostics/diagnostic";
import type { InputTable } from "./input";

/** Among such codes, NA is North America or Namibia. */
const REGION_CODE_PATTERN = /^([A-Z]{2}|EMEA|APAC|APJ|LATAM|MENA|MEA|ANZ|DACH|ROW)$/;
const MIN_REGION_CODE_COUNT = 2;

/** Returns a column as text. A cell that is one of `categories` is a value, even if it looks like a marker. */
export function readCategories(
  table: InputTable,
  columnIndex: number,
  categories: ReadonlySet<string>,
): (string | null)[] {
  const values = textColumn(table, columnIndex);
  for (let row = values.indexOf(null); row >= 0; row = values.indexOf(null, row + 1)) {
    const cell = String(table.rows[row][columnIndex]);
    if (categories.has(cell) && !table.missingValues?.includes(cell)) values[row] = cell;
  }
  return values;
}

/** Whether a column has the cell NA as one of its codes. The `na` option overrides this. */
export function hasNaCode({ rows, missingValues }: InputTable, columnIndex: number): boolean {
  if (missingValues || !rows.some((cells) => cells[columnIndex] === "NA")) return false;
  const codes = [...new Set(rows.map((cells) => String(cells[columnIndex])))].filter(
    (cell) => cell !== "" && cell !== "NA",
  );
  return codes.length >= MIN_REGION_CODE_COUNT && codes.every((code) => REGION_CODE_PATTERN.test(code));
}

/** Returns a training column as text, with NA as a value where it is a code. */
export function inferCategories(table: InputTable, columnIndex: number): (string | null)[] {
  return readCategories(table, columnIndex, new Set(hasNaCode(table, columnIndex) ? ["NA"] : []));
}

/** Returns the indices of the rows whose cell is a spreadsheet error, such as #DIV/0!. */
export function findErrorRows({ rows }: InputTable, columnIndex: number): number[] {
  const rowIndices: number[] = [];
  for (let row = 0; row < rows.length; row++) {
    const cell = rows[row][columnIndex];
    if (typeof cell === "string" && (cell[0] === "#" || cell[0] === "E") && isSpreadsheetError(cell))
      rowIndices.push(row);
  }
  return rowIndices;
}

/** Reports the spreadsheet errors of a column, which are missing values, and an NA that is not one. */
export function findMarkerFindings(table: InputTable, columnIndex: number): Finding[] {
  const column = table.columns[columnIndex];
  const errorRows = findErrorRows(table, columnIndex);
  const findings: Finding[] = hasNaCode(table, columnIndex) ? [{ code: "na-category", column }] : [];
  if (errorRows.length === 0) return findings;
  const value = String(table.rows[errorRows[0]][columnIndex]);
  return [
    ...findings,
    { code: "spreadsheet-errors", column, value, count: errorRows.length, ...getRowLocation(table, errorRows[0]) },
  ];
}
