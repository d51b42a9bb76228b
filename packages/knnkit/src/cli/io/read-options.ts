// The flags that say how a table is read, which every command that reads one includes.
import type { DateOptions, TableFileOptions } from "@knnkit/datasets";
import { OPTION_CHOICES } from "@knnkit/tabular/internal";
import { type Command, Option } from "commander";

/** How a table is read. */
export interface ReadOptions extends TableFileOptions, DateOptions {
  /** The markers of a missing value. */
  readonly na?: string | readonly string[];
}

/** The formats that are read, for the help text of an argument. */
export const INPUT_FORMATS = "a CSV, TSV, JSON, JSON Lines, .xlsx, Parquet or NPY file, gzipped or not";

/** The help text of `--out` for a table. */
export const OUTPUT_DESCRIPTION =
  "a .csv, .tsv, .json, .jsonl, .xlsx or .parquet file; add .gz to compress (default: CSV on standard output)";

/** Adds the options of `ReadOptions`. */
export function addReadOptions(command: Command): Command {
  const dateOrder = new Option("--date-order <order>", "whether 01/02/2024 starts with the day or the month");
  return command
    .optionsGroup("Reading tables (by default, inferred from the file):")
    .option("--sheet <name>", "the name or number of a workbook's sheet (default: the first with a table)")
    .option("--encoding <name>", "such as windows-1252 (default: UTF-8, or UTF-16 after its byte-order mark)")
    .option("--delimiter <text>", 'the text between cells, or "tab"', (text) =>
      /^(tab|\\t)$/.test(text) ? "\t" : text,
    )
    .addOption(new Option("--decimal <mark>", "the decimal mark").choices(OPTION_CHOICES.decimal))
    .addOption(dateOrder.choices(OPTION_CHOICES.dateOrder))
    .option(
      "--na <markers>",
      'the markers of a missing value, separated by commas, or "" for none (default: NA, N/A, null, ? and others)',
      (text: string, previous: string[] = []) => [...previous, ...text.split(",")],
    )
    .option("--header", "the first row holds column names")
    .option("--no-header", "the first row is data");
}
