// How the training table wrote its cells. A model applies this to new rows, which are often too few to show it.
import type { DateOrder, DecimalMark } from "@knnkit/datasets/csv";
import { findTableDecimalMark, getInferredDateOrder } from "@knnkit/datasets/internal";
import type { CellOptions } from "../options";
import type { InputTable } from "./input";

/** The conventions of a table. Each is absent if the table did not show it. */
export interface CellConventions {
  readonly delimiter?: string;
  readonly decimal?: DecimalMark;
  readonly dateOrder?: DateOrder;
  /** The markers that the `na` option gave. */
  readonly missingValues?: readonly string[];
}

/** Returns the conventions of a table whose columns have been parsed. */
export function findConventions(table: InputTable, options: CellOptions): CellConventions {
  return {
    delimiter: table.delimiter,
    // The mark of a typed format, such as JSON, says nothing of how its owner writes text.
    decimal: findTableDecimalMark(table.isTyped ? { ...table, decimal: options.decimal } : table),
    dateOrder: options.dateOrder ?? getInferredDateOrder(table),
    missingValues: table.missingValues,
  };
}

/** Returns `table` with `conventions` for whatever its options and its own cells leave open. */
export function applyConventions(table: InputTable, conventions: CellConventions = {}): InputTable {
  const { delimiter, decimal, dateOrder, missingValues } = conventions;
  // A file with semicolons is probably from another locale than a training file with decimal points and none.
  const isOtherLocale = decimal === "." && table.delimiter === ";" && delimiter !== ";";
  const fallbacks = { decimal: isOtherLocale ? undefined : decimal, dateOrder };
  return { ...table, fallbacks, missingValues: table.missingValues ?? missingValues };
}
