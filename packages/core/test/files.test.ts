import { spawnSync } from "node:child_process";
import { chmodSync, lstatSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, relative } from "node:path";
import { fileURLToPath } from "node:url";
import { loadFile, saveFile } from "@knnkit/core/node";
import { buildSync } from "esbuild";
import { afterEach, beforeEach, expect, test } from "vitest";

let directory = "";
let path = "";

beforeEach(() => {
  directory = mkdtempSync(join(tmpdir(), "knnkit-"));
  path = join(directory, "saved");
});
afterEach(() => rmSync(directory, { recursive: true }));

async function* generateAndFail() {
  yield "half";
  throw new Error("interrupted");
}

test("saveFile() replaces a file atomically, through a link and with its permissions", async () => {
  const link = join(directory, "link");
  await saveFile(path, Uint8Array.of(1, 2));
  chmodSync(path, 0o600);
  symlinkSync(path, link);
  await expect(saveFile(link, generateAndFail())).rejects.toThrow("interrupted");
  expect([...(await loadFile(path))]).toEqual([1, 2]);
  await saveFile(link, "new");
  expect(readFileSync(path, "utf8")).toBe("new");
  expect([statSync(path).mode & 0o777, lstatSync(link).isSymbolicLink()]).toEqual([0o600, true]);
  expect(readdirSync(directory)).toEqual(["link", "saved"]);
});

test("saveFile() applies overlapping calls in call order, under any spelling of the path and after a failure", async () => {
  const results = await Promise.allSettled([
    saveFile(path, new Uint8Array(8_000_000)),
    saveFile(path, generateAndFail()),
    saveFile(relative(".", path), "newest"),
  ]);
  expect(results.map(({ status }) => status)).toEqual(["fulfilled", "rejected", "fulfilled"]);
  expect(readFileSync(path, "utf8")).toBe("newest");
});

test("saveFile() removes the temporary file of a killed process", async () => {
  const contents = `import { saveFile } from "./node";
    await saveFile(process.argv[2], (async function* () { yield "half"; process.kill(process.pid, "SIGKILL"); })());`;
  const resolveDir = fileURLToPath(new URL("../src", import.meta.url));
  const [script] = buildSync({
    stdin: { contents, resolveDir },
    bundle: true,
    platform: "node",
    format: "esm",
    write: false,
  }).outputFiles;
  expect(spawnSync(process.execPath, ["-", path], { input: script.text }).signal).toBe("SIGKILL");
  expect(readdirSync(directory)).toEqual(["saved.knnkit.part"]);
  await saveFile(path, "whole");
  expect(readdirSync(directory)).toEqual(["saved"]);
});

test("saveFile() refuses a missing directory", async () => {
  await expect(saveFile(join(path, "child"), "")).rejects.toMatchObject({ code: "ENOENT" });
});
