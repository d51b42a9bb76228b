export { loadBreastCancer } from "./breast-cancer";
export type { Bytes } from "./bytes";
export {
  type Chunks,
  type Column,
  type CsvOptions,
  type DateOptions,
  type DateOrder,
  type DecimalMark,
  findColumn,
  findNumericColumns,
  isDateColumn,
  type JsonLinesOptions,
  type PositionUnit,
  parseDateColumn,
  parseNumberColumn,
  type RowLocation,
  readCsv,
  readJsonLines,
  streamCsv,
  streamJsonLines,
  type Table,
  type TableCell,
  tableToMatrix,
  textColumn,
  vectorColumn,
  writeCsv,
} from "./csv";
export type { Dataset, LabeledPoints } from "./dataset";
export { loadDiabetes } from "./diabetes";
export { loadDigits } from "./digits";
export { readTable, streamTable, type TableFileOptions } from "./files";
export {
  type BlobsOptions,
  type CirclesOptions,
  type DistributionOptions,
  type GeneratorOptions,
  type MoonsOptions,
  makeBlobs,
  makeCircles,
  makeMoons,
  makeNormal,
  makeUniform,
} from "./generators";
export { readIdx } from "./idx";
export { loadIris } from "./iris";
export { readNpy } from "./npy";
export { loadPenguinRecords, loadPenguins, type Penguin } from "./penguins";
export { type SplitOptions, type SplitSubset, trainTestSplit } from "./split";
export { loadWine } from "./wine";
