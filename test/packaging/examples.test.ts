// Every example in the docs is a whole program, run against the installed tarballs. The comments that follow its calls
// of console.log are what it must print. An example that needs a server is fenced as `typescript`, and is only compiled.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { transformSync } from "esbuild";
import { expect, inject, test } from "vitest";
import { listPackages, ROOT } from "../../scripts/workspace";
import { runNode, runTool } from "./run";

const pages = [
  "README.md",
  ...readdirSync(join(ROOT, "docs")).flatMap((name) => (name.endsWith(".md") ? `docs/${name}` : [])),
  ...listPackages().map(({ directory }) => relative(ROOT, join(directory, "README.md"))),
];
const directory = join(inject("tempDirectory"), "user/examples");
mkdirSync(directory, { recursive: true });

const examples = pages.flatMap((page) =>
  Array.from(
    readFileSync(join(ROOT, page), "utf8").matchAll(/^```([tj]s|typescript)\n(.*?)^```$/gms),
    ([, language, code], i) => {
      const name = `${page.replace(/\W/g, "-")}-${i + 1}`;
      writeFileSync(join(directory, `${name}.mts`), code);
      writeFileSync(join(directory, `${name}.mjs`), transformSync(code, { loader: "ts" }).code);
      return { name, code, isRunnable: language !== "typescript" };
    },
  ),
);

const normalizeWhitespace = (text) => text.trim().split(/\s+/).join(" ");

test.concurrent.each(examples.filter(({ isRunnable }) => isRunnable))(
  "$name prints the output in its comments",
  async ({ name, code }) => {
    const comments = Array.from(code.matchAll(/console\.log\(.*\);((?:\s\/\/ .*)+)/g), ([, lines]) => lines);
    expect(comments).not.toEqual([]);
    expect(normalizeWhitespace(await runNode(directory, `${name}.mjs`))).toBe(
      normalizeWhitespace(comments.join("").replace(/\s\/\/ /g, " ")),
    );
  },
);

test("the examples compile with strict TypeScript", async () => {
  const flags = ["--noEmit", "--strict", "--module", "nodenext", "--target", "es2022"];
  expect(await runTool(directory, "tsc", ...flags, ...examples.map(({ name }) => `${name}.mts`))).toBe("");
});
