import type { DecimalMark, TableCell } from "./cells";

/** Rows of cells under column names. `parseNumberColumn`, `parseDateColumn`, `textColumn` and `tableToMatrix` parse the cells. */
export interface Table<CellType extends TableCell = string> {
  /** The column names. An unnamed column is "column N", counting from 1. */
  readonly columns: readonly string[];
  /** The cells, without leading and trailing whitespace. Every row has one for each column. */
  readonly rows: readonly (readonly CellType[])[];
  /** The line of the file on which each row starts, counting from 1. See also `positionUnit`. */
  readonly lines: readonly number[];
  /** With "row", the table is not from a text file, and `lines` holds zero-based row indices. Default: "line". */
  readonly positionUnit?: PositionUnit;
  /** The text between cells. */
  readonly delimiter: string;
  /** The decimal mark, if the caller or the file format specifies one. */
  readonly decimal?: DecimalMark;
  /** The markers of a missing value besides an empty cell. In text, they replace the defaults, such as NA. */
  readonly missingValues?: readonly string[];
  /** How cells that have two readings are parsed, if no other cell decides it. */
  readonly fallbacks?: { readonly decimal?: DecimalMark; readonly dateOrder?: DateOrder };
  /** Whether the file format gives the type of each cell, so that a string of digits is text. */
  readonly isTyped?: boolean;
  /** For a workbook, the names of the sheets that have cells, starting with the one that was read. */
  readonly sheets?: readonly string[];
}

/** Whether 01/02/2024 starts with the day or with the month. */
export type DateOrder = "dmy" | "mdy";

/** How the source of a table numbers its rows: by line of a text file, from 1, or by array index, from 0. */
export type PositionUnit = "line" | "row";

/** The position of a row in its source. Exactly one field is present. */
export interface RowLocation {
  /** The line of the file, counting from 1. */
  readonly line?: number;
  /** The index in the array of records, counting from 0. */
  readonly row?: number;
}

/** Parses the text of a file, chunk by chunk, into tables that share one `columns` array. */
export interface TableParser<CellType extends TableCell = string> {
  /** Returns the rows that are complete so far, if any. The last chunk returns a table even if it has no rows. */
  push(text: string, isLast: boolean): Table<CellType> | undefined;
}

/** Returns the position in its source of the row at `rowIndex`. */
export function getRowLocation(
  table: Pick<Table, "positionUnit"> & { lines: ArrayLike<number> },
  rowIndex: number,
): RowLocation {
  return { [table.positionUnit ?? "line"]: table.lines[rowIndex] };
}

/** Formats a position as "line 3" or "row 1". */
export function formatRowLocation({ line, row }: RowLocation): string {
  return line === undefined ? `row ${row}` : `line ${line}`;
}

/** Returns the name of the unnamed column at `columnIndex`. */
export function getDefaultColumnName(columnIndex: number): string {
  return `column ${columnIndex + 1}`;
}

/** Whether no column of `table` has a name of its own. */
export function isHeaderless({ columns }: Table<TableCell>): boolean {
  return columns.every((name) => /^column \d+$/.test(name));
}
