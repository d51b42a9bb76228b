// Importing the library, fitting iris and classifying one row, in a new process. Node's own start-up is excluded.
import { execFileSync } from "node:child_process";
import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { buildSync } from "esbuild";
import { withTemporaryDirectory } from "../harness/arrays";
import { getCheckoutPath } from "../harness/paths";
import { formatNumber, formatTable, type Report } from "../harness/report";
import type { Settings } from "./job";

const UMBRELLA_IMPORT = `export { KnnClassifier, loadIris } from "knnkit";`;
const SUBPATH_IMPORTS = `export { KnnClassifier } from "@knnkit/models/classifier";
export { loadIris } from "@knnkit/datasets/iris";`;
const IMPORT_STYLES = [
  { name: "knnkit", contents: UMBRELLA_IMPORT, bundle: false },
  { name: "subpaths", contents: SUBPATH_IMPORTS, bundle: false },
  { name: "a bundle", contents: UMBRELLA_IMPORT, bundle: true },
];

const PROGRAM = `const start = performance.now();
const { KnnClassifier, loadIris } = await import(process.argv[1]);
const importMs = performance.now() - start;
const { points, labels } = loadIris();
const [label] = new KnnClassifier().fit(points, labels).predict([[5, 3.4, 1.5, 0.2]]);
console.log(JSON.stringify({ importMs, totalMs: performance.now() - start, label }));`;

/** Measures the time to the first prediction for each import style. */
export async function runStartJob({ node, maxRunCount }: Settings): Promise<Report> {
  const results = await withTemporaryDirectory({}, async (directory) => {
    const packageDirectory = getCheckoutPath("packages/knnkit");
    mkdirSync(join(directory, "node_modules"));
    symlinkSync(packageDirectory, join(directory, "node_modules/knnkit"), "junction");
    symlinkSync(join(packageDirectory, "node_modules/@knnkit"), join(directory, "node_modules/@knnkit"), "junction");
    const outfile = join(directory, "entry.mjs");
    return IMPORT_STYLES.map(({ name, contents, bundle }) => {
      const stdin = { contents, resolveDir: directory };
      buildSync({ stdin, outfile, bundle, tsconfigRaw: "{}", format: "esm", minify: true, logLevel: "error" });
      const args = ["--input-type=module", "--eval", PROGRAM, pathToFileURL(outfile).href];
      const runs = Array.from({ length: maxRunCount }, () =>
        JSON.parse(execFileSync(node, args, { encoding: "utf8" })),
      );
      return { name, ...runs.sort((a, b) => a.totalMs - b.totalMs)[0] };
    });
  });
  const rows = results.map(({ name, importMs, totalMs }) => [name, formatNumber(importMs), formatNumber(totalMs)]);
  return {
    text: `iris: from the import to the first prediction\n${formatTable(["", "import ms", "total ms"], rows)}`,
    data: { results },
    timings: results.map(({ name, totalMs }) => [name, totalMs]),
    passed: results.every(({ label }) => label === "setosa"),
  };
}
