// Parquet, through hyparquet and hyparquet-writer, which load on first use.
import { createRangeError } from "@knnkit/core/internal";
import type { TableCell } from "../csv/cells";
import { toCell } from "../csv/records";
import type { Table } from "../csv/table";
import { checkExpandedSize, runDecoder } from "./limits";

const MAX_PARQUET_MEBIBYTES = 1024;
/** Run-length encoding stores any number of equal values in a few bytes, so the values are limited too. */
const MAX_VALUE_COUNT = 100_000_000;
const BATCH_ROW_COUNT = 4096;

/** Reads a Parquet file in batches of rows, decoding one row group at a time. It yields at least one batch. */
export async function* readParquet(bytes: Uint8Array<ArrayBuffer>): AsyncGenerator<Table<TableCell>> {
  const { parquetMetadata, parquetReadObjects, parquetSchema } = await import("hyparquet");
  const file = bytes.buffer;
  const metadata = await runDecoder("Parquet", () => parquetMetadata(file));
  const chunks = metadata.row_groups.flatMap((group) => group.columns.flatMap((column) => column.meta_data ?? []));
  const sumField = (name: "total_uncompressed_size" | "num_values"): number =>
    chunks.reduce((sum, chunk) => sum + Number(chunk[name]), 0);
  checkExpandedSize("the Parquet file", sumField("total_uncompressed_size"), MAX_PARQUET_MEBIBYTES);
  if (sumField("num_values") > MAX_VALUE_COUNT) {
    const message = `the Parquet file holds ${sumField("num_values")} values, above the limit of ${MAX_VALUE_COUNT}; split it`;
    throw createRangeError("limit-exceeded", message);
  }
  const hasOtherCodec = chunks.some(({ codec }) => codec !== "SNAPPY" && codec !== "UNCOMPRESSED");
  const compressors = hasOtherCodec ? (await import("hyparquet-compressors")).compressors : undefined;
  const columns = parquetSchema(metadata).children.map(({ element }) => element.name);
  const emptyTable = { columns, rows: [], lines: [], positionUnit: "row", delimiter: ",", isTyped: true } as const;
  let rowStart = 0;
  for (const group of metadata.row_groups.filter(({ num_rows }) => num_rows > 0)) {
    const rowEnd = rowStart + Number(group.num_rows);
    const records = await runDecoder("Parquet", () =>
      parquetReadObjects({ file, metadata, compressors, rowStart, rowEnd }),
    );
    for (let offset = 0; offset < records.length; offset += BATCH_ROW_COUNT) {
      const batch = records.slice(offset, offset + BATCH_ROW_COUNT);
      const lines = batch.map((_, index) => rowStart + offset + index);
      const rows = batch.map((record, i) => columns.map((column) => toCell(record[column], { row: lines[i], column })));
      yield { ...emptyTable, rows, lines };
    }
    rowStart = rowEnd;
  }
  if (rowStart === 0) yield emptyTable;
}

/** Writes a Parquet file. A column is DOUBLE or BOOLEAN if all its values are, and otherwise STRING. */
export async function writeParquet(
  columns: readonly string[],
  rows: readonly (readonly TableCell[])[],
): Promise<Uint8Array> {
  const { parquetWriteBuffer } = await import("hyparquet-writer");
  const columnData = columns.map((name, columnIndex) => {
    const data = rows.map(({ [columnIndex]: cell }) => (cell === "" ? null : cell));
    const hasType = (type: string): boolean => data.every((cell) => cell === null || typeof cell === type);
    if (hasType("number")) return { name, type: "DOUBLE" as const, data };
    if (hasType("boolean")) return { name, type: "BOOLEAN" as const, data };
    return { name, type: "STRING" as const, data: data.map((cell) => (cell === null ? null : String(cell))) };
  });
  return new Uint8Array(parquetWriteBuffer({ columnData }));
}
