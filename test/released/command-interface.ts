// Reads the interface of a `knnkit` command: its options from --help, and the keys of its --json output.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { QUERY_TABLE, TRAINING_TABLE } from "../saved/cases/command.ts";

const SUBCOMMANDS = ["train", "predict", "evaluate", "search", "demo", "fashion"];

/** Lists each option, with whether it takes a value, and also its short form and each of its choices. */
function parseOptions(helpText) {
  return helpText.split(/^ {2}(?=-)/m).flatMap((entry) => {
    const [, short, long, bracket] = entry.match(/^(-\w, )?(--[\w-]+)(?: ([<[]))?/) ?? [];
    if (!long) return [];
    const choices = entry.match(/\(choices:((?:\s+"[^"]*",?)+)/)?.[1].match(/"[^"]*"/g) ?? [];
    return [
      long + { "<": " <required>", "[": " [optional]", none: "" }[bracket ?? "none"],
      ...(short ? [short + long] : []),
      ...choices.map((choice) => `${long} ${choice}`),
    ];
  });
}

/** Lists each leaf of a JSON value as "path: type", such as ".classes[].recall: number". */
function listKeyPaths(value, path = "") {
  if (Array.isArray(value)) return [`${path}: array`, ...value.flatMap((item) => listKeyPaths(item, `${path}[]`))];
  if (typeof value !== "object" || value === null) return [`${path}: ${value === null ? "null" : typeof value}`];
  return Object.entries(value).flatMap(([key, item]) => listKeyPaths(item, `${path}.${key}`));
}

/** Maps each invocation to the options or keys that it prints. `runCommand` must run the command in `directory`. */
export async function readCommandInterface(runCommand, directory) {
  writeFileSync(join(directory, "training.csv"), TRAINING_TABLE);
  writeFileSync(join(directory, "queries.csv"), QUERY_TABLE);
  const entries = {};
  const readHelp = async (...names) => {
    entries[[...names, "--help"].join(" ")] = parseOptions((await runCommand(...names, "--help")).stdout);
  };
  const readJsonKeys = async (invocation) => {
    const { stdout } = await runCommand(...invocation.split(" "));
    entries[invocation] = [...new Set(listKeyPaths(JSON.parse(stdout)))];
  };
  for (const names of [[], ...SUBCOMMANDS.map((name) => [name])]) await readHelp(...names);
  for (const target of ["grade", "price"]) {
    await readJsonKeys(`train training.csv --target ${target} -k 3 --out ${target}.knn --json`);
    await readJsonKeys(`evaluate ${target}.knn queries.csv --json`);
  }
  return entries;
}
