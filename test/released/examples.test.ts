// A program that follows the released docs must keep working. To break one on purpose, give the upgrade step in a
// changeset and apply that step to its code in fixtures/examples.json.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import examples from "./fixtures/examples.json" with { type: "json" };
import { bundleSources, createTemporaryDirectory, runScript } from "./source-bundle.ts";

const directory = createTemporaryDirectory();
const entryPoints = Object.fromEntries(examples.map(({ name }) => [name, join(directory, `${name}.mts`)]));
for (const { name, code } of examples) writeFileSync(entryPoints[name], code);
await bundleSources(entryPoints, directory);

test.concurrent.for(examples)("released example $name prints the same output", async ({ name, output }) => {
  expect((await runScript(directory, `${name}.mjs`)).stdout).toBe(output);
});
