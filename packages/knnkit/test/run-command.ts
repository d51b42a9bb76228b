// Runs the built command in a temporary directory.
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect } from "vitest";

export const COMMAND_PATH = join(import.meta.dirname, "../dist/cli.js");
export const directory = mkdtempSync(join(tmpdir(), "knnkit-"));
afterAll(() => rmSync(directory, { recursive: true }));

export const writeFile = (name, content) => writeFileSync(join(directory, name), content);
export const readBytes = (name) => readFileSync(join(directory, name));
export const readText = (name) => readBytes(name).toString();
export const formatCsv = (rows) => rows.map((cells) => `${cells.join(",")}\n`).join("");

export function runCommand(commandLine, input = "") {
  const options = { cwd: directory, input, encoding: "utf8", maxBuffer: 2 ** 26 };
  return spawnSync(process.execPath, [COMMAND_PATH, ...commandLine.split(" ").filter(Boolean)], options);
}

export function runJsonCommand(commandLine, input) {
  const { status, stdout, stderr } = runCommand(`${commandLine} --json`, input);
  expect(status, stderr).toBe(0);
  return JSON.parse(stdout);
}

/** Asserts exit status 1 and one line on standard error, which names the path, position or flag in `pattern`. */
export function expectCommandError({ status, stdout, stderr }, pattern) {
  expect(stderr).toMatch(pattern);
  expect([status, stdout, stderr.trim().split("\n").length]).toEqual([1, "", 1]);
}
