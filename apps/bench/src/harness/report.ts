// The result of a job, and the formatting of numbers and tables.
import { availableParallelism, cpus, totalmem } from "node:os";
import Table from "cli-table3";

/** A label and a duration in milliseconds, if it was measured. */
export type TimingEntry = readonly [label: string, ms: number | undefined];

/** The result of one job. */
export interface Report {
  /** The default output. */
  readonly text: string;
  /** The output for `--json`. */
  readonly data: object;
  /** knnkit's times, which `--baseline` compares by label. */
  readonly timings: readonly TimingEntry[];
  /** False if knnkit failed or returned an incorrect result. */
  readonly passed: boolean;
}

/** Describes the CPU, the memory and the platform in one line. */
export function describeMachine(): string {
  const memory = `${Math.round(totalmem() / 2 ** 30)} GiB`;
  return `${cpus()[0]?.model}, ${availableParallelism()} cores, ${memory}, ${process.platform} ${process.arch}`;
}

/** Formats a number with at least three significant digits, and undefined as a dash. */
export function formatNumber(value: number | undefined): string {
  if (value === undefined) return "-";
  return value.toLocaleString("en-US", value < 100 ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: 0 });
}

/** Formats a byte count in megabytes. */
export function formatMegabytes(bytes: number | undefined): string {
  return formatNumber(bytes === undefined ? undefined : bytes / 1e6);
}

/** Formats a table whose first column is left-aligned, and the others right-aligned. */
export function formatTable(header: string[], rows: readonly string[][]): string {
  const colAligns = header.map((_, column) => (column === 0 ? "left" : "right"));
  const table = new Table({ head: header, colAligns, style: { head: [], border: [], compact: true } });
  table.push(...rows);
  return table.toString();
}

/** Prints the current step to standard error, if that is a terminal. */
export function logProgress(step: string): void {
  if (process.stderr.isTTY) console.error(`running ${step}`);
}
