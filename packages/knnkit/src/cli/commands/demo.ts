// `knnkit demo`: writes the guided tour of the plots.
import type { Command } from "commander";
import { toSingleLine } from "../format/text";
import { checkOutputPaths, writeOutput } from "../io/output";
import { withProgress } from "../io/terminal";

async function runDemo({ out }: { out: string }): Promise<void> {
  checkOutputPaths([out], []);
  const { tourHtml } = await import("@knnkit/plot");
  await writeOutput(out, await withProgress("drawing", async (onProgress) => tourHtml({ onProgress })));
  console.log(toSingleLine(`wrote ${out}; open it in a browser`));
}

/** Adds `demo`. */
export function addDemoCommand(program: Command): void {
  program
    .command("demo")
    .description("write a guided tour of k-nearest neighbors, as one HTML file")
    .option("-o, --out <file>", "the output file", "knnkit-tour.html")
    .action(runDemo);
}
