export { readTable, streamTable, type TableFileOptions } from "./read";
