// Every input becomes a `Table` here, so that records and files follow the same rules.
import type { Table, TableCell } from "@knnkit/datasets/csv";
import { recordsToTable } from "@knnkit/datasets/internal";
import type { CellOptions } from "../options";

/** Records, whose keys are the columns, or a table from a reader such as `readCsv`. */
export type TableInput = readonly object[] | Table<TableCell>;

/** A table whose cells may have any type. */
export type InputTable = Table<TableCell>;

function isTable(input: TableInput): input is InputTable {
  const { columns, rows, lines } = Object(input);
  return [columns, rows, lines].every(Array.isArray);
}

/** Converts `input` to a table. */
export function toInputTable(input: TableInput, { decimal, na }: CellOptions): InputTable {
  const table = isTable(input) ? input : recordsToTable(input, "records");
  const missingValues =
    na === undefined ? table.missingValues : [...new Set([na].flat().map((marker) => marker.trim()))];
  return { ...table, decimal: decimal ?? table.decimal, missingValues };
}
