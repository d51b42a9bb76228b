// Models that the released `knnkit train --out` wrote. If one fails, fix the loader: never regenerate or edit its fixture.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { bundleCommand, createTemporaryDirectory } from "../released/source-bundle.ts";
import { COMMAND_CASES, QUERY_TABLE } from "./cases/command.ts";
import { readExpected, readFixture } from "./fixture-files.ts";
import { withTolerance } from "./tolerance.ts";

const EXPECTED = readExpected("command");
const directory = createTemporaryDirectory();
const runCommand = await bundleCommand(directory);
writeFileSync(join(directory, "queries.csv"), QUERY_TABLE);

/** Splits CSV text that has no quoted cell, and parses its numbers. */
const parseCells = (text) => text.split("\n").map((line) => line.split(",").map((cell) => Number(cell) || cell));

/** The wording of a warning may change, but not the columns and values that it quotes. */
const getQuotedTexts = (stderr) => stderr.split("\n").map((line) => line.match(/"[^"]*"/g)?.toSorted() ?? []);

test.concurrent.for(COMMAND_CASES)("predict and evaluate read format 1 model $name", async ({ name }) => {
  const { predictions, warnings, evaluation } = EXPECTED[name];
  writeFileSync(join(directory, `${name}.knn`), readFixture("command", name));

  const predicted = await runCommand("predict", `${name}.knn`, "queries.csv", "--neighbors");
  expect(parseCells(predicted.stdout)).toEqual(withTolerance(parseCells(predictions)));
  expect(getQuotedTexts(predicted.stderr)).toEqual(getQuotedTexts(warnings));

  const evaluated = await runCommand("evaluate", `${name}.knn`, "queries.csv", "--json");
  const { warnings: _, ...scores } = evaluation;
  expect(JSON.parse(evaluated.stdout)).toMatchObject(withTolerance(scores));
});
