// Records the examples in the user docs of commit 88473e8 with their output, and the interface of its command:
//
//   node test/released/generate-fixtures.ts BUILT_CHECKOUT
import { execFileSync } from "node:child_process";
import { globSync, mkdirSync, mkdtempDisposableSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { getReleasedDirectory } from "./checkout.ts";
import { readCommandInterface } from "./command-interface.ts";

const releasedDirectory = getReleasedDirectory();
const findReleased = (...patterns) => globSync(patterns, { cwd: releasedDirectory }).sort();
const readReleased = (path) => readFileSync(join(releasedDirectory, path), "utf8");
using directory = mkdtempDisposableSync(join(tmpdir(), "knnkit-"));

function runNode(...nodeArguments) {
  const env = { ...process.env, FORCE_COLOR: "0" };
  return execFileSync(process.execPath, nodeArguments, { cwd: directory.path, encoding: "utf8", env });
}

function writeFixture(fileName, value) {
  writeFileSync(new URL(`fixtures/${fileName}`, import.meta.url), `${JSON.stringify(value, null, 1)}\n`);
}

mkdirSync(join(directory.path, "node_modules/@knnkit"), { recursive: true });
for (const manifest of findReleased("packages/*/package.json")) {
  const link = join(directory.path, "node_modules", JSON.parse(readReleased(manifest)).name);
  symlinkSync(join(releasedDirectory, dirname(manifest)), link, "junction");
}

const examples = findReleased("README.md", "docs/*.md", "packages/*/README.md").flatMap((page) =>
  Array.from(readReleased(page).matchAll(/^```[tj]s\n(.*?)^```$/gms), ([, code], position) => {
    const name = `${page.replace(/\W/g, "-")}-${position + 1}`;
    writeFileSync(join(directory.path, `${name}.mts`), code);
    return { name, code, output: runNode(`${name}.mts`) };
  }),
);
writeFixture("examples.json", examples);

const commandPath = join(releasedDirectory, "packages/knnkit/dist/cli.js");
const runCommand = (...commandArguments) => ({ stdout: runNode(commandPath, ...commandArguments) });
writeFixture("command.json", await readCommandInterface(runCommand, directory.path));
