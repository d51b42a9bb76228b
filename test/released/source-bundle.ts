// Bundles the current sources, so that tests of whole programs need no build.
import { execFile } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { build } from "esbuild";
import { afterAll } from "vitest";

const ROOT = join(import.meta.dirname, "../..");

/** Creates a directory that is deleted after the calling test file. */
export function createTemporaryDirectory() {
  const directory = mkdtempSync(join(tmpdir(), "knnkit-"));
  afterAll(() => rmSync(directory, { recursive: true }));
  return directory;
}

/** Writes NAME.mjs in `outputDirectory` for each entry of `entryPoints`, which maps a name to a source path. */
export async function bundleSources(entryPoints, outputDirectory) {
  await build({
    entryPoints,
    outdir: outputDirectory,
    outExtension: { ".js": ".mjs" },
    absWorkingDir: ROOT,
    tsconfig: join(ROOT, "tsconfig.json"),
    bundle: true,
    splitting: true,
    format: "esm",
    platform: "node",
    // Dependencies in CommonJS call require() for Node's own modules.
    banner: { js: 'const require = process.getBuiltinModule("node:module").createRequire(import.meta.url);' },
  });
}

/** Runs a script with Node in `directory`. Resolves to `{ stdout, stderr }`, and rejects unless it exits with 0. */
export function runScript(directory, ...scriptArguments) {
  return promisify(execFile)(process.execPath, scriptArguments, {
    cwd: directory,
    env: { ...process.env, FORCE_COLOR: "0" },
  });
}

/** Bundles the `knnkit` command, and returns a function that runs it in `directory` with the given arguments. */
export async function bundleCommand(directory) {
  await bundleSources({ cli: "packages/knnkit/src/cli.ts" }, directory);
  return (...commandArguments) => runScript(directory, "cli.mjs", ...commandArguments);
}
