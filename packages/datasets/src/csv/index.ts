export type { DecimalMark, TableCell } from "./cells";
export type { Chunks } from "./chunks";
export { type Column, findColumn, findNumericColumns, parseNumberColumn, tableToMatrix, textColumn } from "./columns";
export { type DateOptions, isDateColumn, parseDateColumn } from "./dates";
export { type JsonLinesOptions, readJsonLines, streamJsonLines } from "./json-lines";
export { type CsvOptions, readCsv, streamCsv } from "./read";
export type { DateOrder, PositionUnit, RowLocation, Table } from "./table";
export { vectorColumn } from "./vectors";
export { writeCsv } from "./write";
