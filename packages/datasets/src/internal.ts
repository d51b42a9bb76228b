// What the other knnkit packages build on. It is not public API, and may change in any release.

export { findAmountCurrencies } from "./csv/amounts";
export { DECIMAL_MARKS, isSpreadsheetError } from "./csv/cells";
export { formatColumnNames, isNumericColumn } from "./csv/columns";
export { DATE_ORDERS, getInferredDateOrder } from "./csv/dates";
export { findTableDecimalMark } from "./csv/decimal-mark";
export { createCellError } from "./csv/errors";
export { recordsToTable } from "./csv/records";
export { formatRowLocation, getDefaultColumnName, getRowLocation, isHeaderless } from "./csv/table";
export { isTimeColumn, readTimeColumn } from "./csv/times";
export { findVectorLength, readVectorColumn } from "./csv/vectors";
export { checkGzipTrailer, transformChunks } from "./files/gzip";
export { concatBatches, type OpenedFile, openFile, toBatches } from "./files/read";
export { type OutputBatch, type OutputFormat, type TextDialect, writeTable } from "./files/write";
