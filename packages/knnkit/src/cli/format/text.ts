// Text that is safe to print on a terminal.
import Table from "cli-table3";

/** Replaces line breaks and other control characters, with which a cell could send commands to the terminal. */
export function toSingleLine(text: string): string {
  return text.replace(/\s*\p{Cc}[\s\p{Cc}]*/gu, " ").trim();
}

/** Formats a table whose first `textColumnCount` columns are left-aligned, and whose others are right-aligned. */
export function formatTable(
  header: readonly string[],
  rows: readonly (readonly unknown[])[],
  textColumnCount = 1,
): string {
  const colAligns = header.map((_, column) => (column < textColumnCount ? "left" : "right"));
  const table = new Table({
    head: header.map(toSingleLine),
    colAligns,
    style: { head: [], border: [], compact: true },
  });
  table.push(...rows.map((cells) => cells.map((cell) => toSingleLine(String(cell)))));
  return table.toString();
}

/** Formats the time since `startTime`, a value of `performance.now()`. */
export function formatElapsedTime(startTime: number): string {
  return `time ${((performance.now() - startTime) / 1000).toFixed(2)} s`;
}
