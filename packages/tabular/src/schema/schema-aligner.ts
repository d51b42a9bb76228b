// Parses new rows by the schema of a model.
import type { Matrix } from "@knnkit/core";
import { createRangeError } from "@knnkit/core/internal";
import { findColumn, parseDateColumn, parseNumberColumn } from "@knnkit/datasets/csv";
import { getRowLocation, isHeaderless, readTimeColumn, readVectorColumn } from "@knnkit/datasets/internal";
import { createValueCheck, type RowFinding, type ValueCheck } from "../diagnostics/query-checks";
import type { CellOptions } from "../options";
import { applyConventions } from "./conventions";
import { extractDatePart } from "./date-parts";
import { extractElement, type FeatureRow, type FeatureValues, isPresent, toFeatureRows } from "./features";
import type { InputTable } from "./input";
import { findErrorRows, readCategories } from "./missing-values";
import type { FeatureSchema, TableSchema } from "./schema";

/** Returns the index in `table` of the training column `name`: by name or, if there is no header, by position. */
export function findSchemaColumn(table: InputTable, { columnNames, target }: TableSchema, name: string): number {
  if (table.positionUnit === "row" || !isHeaderless(table)) return findColumn(table, name);
  const columnCount = table.columns.length;
  const names =
    columnCount === columnNames.length - 1 ? columnNames.filter((other) => other !== target.name) : columnNames;
  if (names.length === columnCount && names.includes(name)) return names.indexOf(name);
  throw createRangeError(
    "dimension-mismatch",
    `a table without column names must have the ${columnNames.length} training columns or, for prediction, all but the target; got ${columnCount}`,
  );
}

/** Reports the spreadsheet errors in the column of `feature`. */
function findErrorCells(table: InputTable, columnIndex: number, { name: column }: FeatureSchema): RowFinding[] {
  return findErrorRows(table, columnIndex).map((rowIndex) => {
    const fields = {
      column,
      value: String(table.rows[rowIndex][columnIndex]),
      count: 1,
      ...getRowLocation(table, rowIndex),
    };
    return { rowIndex, finding: { code: "spreadsheet-errors", ...fields } };
  });
}

/** Converts tables to the feature rows of a model. */
export class SchemaAligner {
  /** The parts of a date or a vector have no check: each would repeat a warning about one cell. */
  private readonly checks: (ValueCheck | undefined)[];
  private readonly categorySets: ReadonlySet<string>[];
  /** The indices of the features, by the `columns` array that the batches of one file share. */
  private readonly columnIndices = new WeakMap<readonly string[], number[]>();

  constructor(private readonly schema: TableSchema) {
    const { features } = schema;
    this.checks = features.map((feature) =>
      feature.source && feature.source.part !== "hours" ? undefined : createValueCheck(feature),
    );
    this.categorySets = features.map((feature) => new Set(feature.type === "category" ? feature.categories : []));
  }

  /** Returns the feature rows of `input`, and its values that differ from the training data. Other columns are ignored. */
  alignTable(input: InputTable, { dateOrder }: CellOptions): { rows: FeatureRow[]; findings: RowFinding[] } {
    const { features, conventions } = this.schema;
    const table = applyConventions(input, conventions);
    const columnIndices =
      this.columnIndices.get(table.columns) ??
      features.map(({ name, source }) => findSchemaColumn(table, this.schema, source?.column ?? name));
    this.columnIndices.set(table.columns, columnIndices);

    // The features of one column share its parsed dates or vectors.
    const dates: Float64Array[] = [];
    const vectors: Matrix[] = [];
    const readValues = (columnIndex: number, featureIndex: number): FeatureValues => {
      const { type, source } = features[featureIndex];
      if (source?.part === "hours") return readTimeColumn(table, columnIndex);
      if (source?.part === "element") {
        vectors[columnIndex] ??= readVectorColumn(table, columnIndex, source.length);
        return extractElement(vectors[columnIndex], source.index);
      }
      if (source || type === "date") {
        dates[columnIndex] ??= parseDateColumn(table, columnIndex, { dateOrder });
        return source ? extractDatePart(dates[columnIndex], source.part) : dates[columnIndex];
      }
      return type === "number"
        ? parseNumberColumn(table, columnIndex)
        : readCategories(table, columnIndex, this.categorySets[featureIndex]);
    };
    const findings: RowFinding[] = [];
    const columns = columnIndices.map((columnIndex, i) => {
      const values = readValues(columnIndex, i);
      this.checks[i]?.(values, { table, columnIndex }, findings);
      if (columnIndex === columnIndices[i - 1]) return values;
      for (const finding of findErrorCells(table, columnIndex, features[i]))
        if (!isPresent(values[finding.rowIndex])) findings.push(finding);
      return values;
    });
    return { rows: toFeatureRows(columns), findings };
  }
}
