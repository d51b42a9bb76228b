// Turns the records of a CSV file or a worksheet into tables, by the layout that the first records show.
import { createRangeError, formatValue } from "@knnkit/core/internal";
import type { TableCell } from "./cells";
import { createLineError } from "./errors";
import { assertNotTotalsRow, findHeader, type HeaderOptions, hasTotalsLabel, SAMPLE_RECORD_COUNT } from "./layout";
import type { SourceRecord } from "./split";
import { getDefaultColumnName, type Table } from "./table";

const MIN_ROWS_WITH_TOTALS = 3;

interface ColumnLayout {
  readonly columns: string[];
  /** The index in a record of each column. */
  readonly cellIndices: number[];
  /** The indices of the columns with neither a name nor a value, with which spreadsheets pad their rows. */
  readonly paddingIndices: number[];
}

function createColumnLayout(names: readonly string[], records: readonly SourceRecord<TableCell>[]): ColumnLayout {
  const isUsed = names.map((name, i) => name !== "" || records.some(({ cells }) => (cells[i] ?? "") !== ""));
  const cellIndices = [...names.keys()].filter((i) => isUsed[i]);
  const paddingIndices = [...names.keys()].filter((i) => !isUsed[i]);
  return { columns: cellIndices.map((i) => names[i] || getDefaultColumnName(i)), cellIndices, paddingIndices };
}

function toTextRecord({ cells, line }: SourceRecord<TableCell>): SourceRecord {
  return { cells: cells.map(String), line };
}

/** Builds the batches of one table. */
export class TableBuilder<CellType extends TableCell> {
  /** Records are buffered until there are enough to infer the layout. */
  private bufferedRecords: SourceRecord<CellType>[] = [];
  private layout: ColumnLayout | undefined;
  private rowCount = 0;
  private totalsLabelCount = 0;
  private lastRecord: SourceRecord<CellType> | undefined;

  constructor(
    readonly delimiter: string,
    private readonly options: HeaderOptions,
  ) {}

  /** Returns the rows among `records`, or undefined while there are too few to infer the layout. */
  addRecords(records: SourceRecord<CellType>[], isLast: boolean): Table<CellType> | undefined {
    if (!this.layout) {
      this.bufferedRecords = this.bufferedRecords.concat(records);
      if (!isLast && this.bufferedRecords.length < SAMPLE_RECORD_COUNT) return undefined;
      if (this.bufferedRecords.length === 0) throw createRangeError("empty-input", "the file is empty");
      const sample = this.bufferedRecords.slice(0, 2 * SAMPLE_RECORD_COUNT).map(toTextRecord);
      const { names, dataStart } = findHeader(sample, this.options);
      records = this.bufferedRecords.splice(0).slice(dataStart);
      this.layout = createColumnLayout(names, records);
    }
    this.checkForTotalsRow(records, isLast);
    const { delimiter } = this;
    const { columns, cellIndices, paddingIndices } = this.layout;
    const cellCount = cellIndices[cellIndices.length - 1] + 1;
    const rows = records.map(({ cells, line }) => {
      if (cells.length === cellCount && cellCount === cellIndices.length) return cells;
      if (cells.length < cellCount || cells.findLastIndex((cell) => cell !== "") >= cellCount) {
        const problem = `must have ${cellCount} cells, separated by ${formatValue(delimiter)}; got ${cells.length}`;
        throw createLineError("length-mismatch", line, problem);
      }
      const column = paddingIndices.find((index) => (cells[index] ?? "") !== "");
      if (column === undefined) return cellIndices.map((index) => cells[index]);
      throw createLineError("unnamed-column", line, `has a value in column ${column + 1}, which has no name`, {
        column,
      });
    });
    return { columns, rows, lines: records.map(({ line }) => line), delimiter };
  }

  /** Only the last row can be a row of totals, and only if no other row has such a label. */
  private checkForTotalsRow(records: readonly SourceRecord<CellType>[], isLast: boolean): void {
    this.rowCount += records.length;
    this.totalsLabelCount += records.filter(hasTotalsLabel).length;
    this.lastRecord = records.at(-1) ?? this.lastRecord;
    if (!isLast || this.rowCount < MIN_ROWS_WITH_TOTALS || this.totalsLabelCount !== 1) return;
    if (this.lastRecord && hasTotalsLabel(this.lastRecord)) assertNotTotalsRow(toTextRecord(this.lastRecord));
  }
}
