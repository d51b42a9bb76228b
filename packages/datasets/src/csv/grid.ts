import type { TableCell } from "./cells";
import { toCell } from "./records";
import type { Table } from "./table";
import { TableBuilder } from "./table-builder";

/** Converts rows of typed values, such as a worksheet, to a table. Its layout is inferred as that of a CSV file is. */
export function gridToTable(grid: readonly (readonly unknown[])[], header?: boolean): Table<TableCell> {
  const records = grid
    .map((values, row) => ({ cells: values.map((value) => toCell(value, { row })), line: row + 1 }))
    .filter(({ cells }) => cells.some((cell) => cell !== ""));
  return {
    ...(new TableBuilder<TableCell>(",", { header }).addRecords(records, true) as Table<TableCell>),
    isTyped: true,
  };
}
