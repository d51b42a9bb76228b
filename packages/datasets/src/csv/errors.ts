// Errors in a table. Besides the usual fields, one in a text file has the `line`, counting from 1.
import type { KnnkitError } from "@knnkit/core";
import { createRangeError, type ErrorDetails, formatValue } from "@knnkit/core/internal";
import type { TableCell } from "./cells";
import { formatRowLocation, getRowLocation, type Table } from "./table";

/** The end of a message. One that mentions the option that resolves the error is a function of that option's name. */
type Problem = string | ((optionName: string | undefined) => string);

function createLocatedError(code: string, prefix: string, problem: Problem, details: ErrorDetails): KnnkitError {
  return createRangeError(
    code,
    ({ parameter }) => `${prefix} ${typeof problem === "string" ? problem : problem(parameter)}`,
    details,
  );
}

/** Creates the error "line `line` `problem`". */
export function createLineError(code: string, line: number, problem: Problem, details: ErrorDetails = {}): KnnkitError {
  return Object.assign(createLocatedError(code, `line ${line}`, problem, details), { line });
}

/** Creates an error that names the position, column and value of a cell, followed by `problem`. */
export function createCellError(
  code: string,
  { table, rowIndex, columnIndex }: { table: Table<TableCell>; rowIndex: number; columnIndex: number },
  problem: Problem,
  parameter?: string,
): KnnkitError {
  const location = getRowLocation(table, rowIndex);
  const column = table.columns[columnIndex];
  const cell = formatValue(table.rows[rowIndex][columnIndex]);
  const prefix = `${formatRowLocation(location)}, column ${formatValue(column)}: ${cell}`;
  return Object.assign(createLocatedError(code, prefix, problem, { column, parameter }), location);
}
