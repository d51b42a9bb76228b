// Warnings and progress bars, on standard error.
import type { OnProgress } from "@knnkit/core";
import { SingleBar } from "cli-progress";
import { toSingleLine } from "../format/text";

/** Prints each warning on one line. */
export function printWarnings(warnings: readonly string[]): void {
  for (const warning of warnings) console.error(`warning: ${toSingleLine(warning)}`);
}

/** Runs `action` with a progress bar, which is drawn only if standard error is a terminal. */
export async function withProgress<Result>(
  label: string,
  action: (onProgress: OnProgress) => Promise<Result>,
): Promise<Result> {
  const format = `${label} {bar} {percentage}%`;
  const bar = new SingleBar({ format, stream: process.stderr, clearOnComplete: true, linewrap: true });
  try {
    return await action(({ done, total }) => {
      if (!bar.isActive) bar.start(1, 0);
      bar.update(done / total);
    });
  } finally {
    bar.stop();
  }
}

/** Like `withProgress`, but draws no bar if rows go to the terminal, as they do without an `outputPath`. */
export function withOutputProgress<Result>(
  label: string,
  outputPath: string | undefined,
  action: (onProgress?: OnProgress) => Promise<Result>,
): Promise<Result> {
  return outputPath === undefined && process.stdout.isTTY ? action() : withProgress(label, action);
}
