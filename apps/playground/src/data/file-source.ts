import { createRangeError } from "@knnkit/core/internal";
import { readTable, type TableFileOptions } from "@knnkit/datasets";
import { createSource, type Source } from "./source";

const MAX_FILE_MEGABYTES = 50;

/** A file that the user opened. It keeps one source for each set of options, so that returning to one keeps its edits. */
export class TableFile {
  /** The sheets of a workbook, once it has been read, starting with the default one. */
  sheetNames: readonly string[] = [];
  private readonly sourceByOptions = new Map<string, Source>();

  constructor(readonly file: File) {}

  /** Parses the file. */
  async readSource(options: TableFileOptions): Promise<Source> {
    if (this.file.size > MAX_FILE_MEGABYTES * 1e6)
      throw createRangeError("limit-exceeded", `the file must be at most ${MAX_FILE_MEGABYTES} MB`);
    const key = JSON.stringify(options);
    const source = this.sourceByOptions.get(key) ?? createSource(await readTable(this.file, options));
    if (options.sheet === undefined) this.sheetNames = source.table.sheets ?? [];
    this.sourceByOptions.set(key, source);
    return source;
  }
}
